// What Cloudflare bills for.
export interface Bill {
  workerRequests: number;
  MatchRequests: number;
  LobbyRequests: number;
  objectSeconds: number;
  objectRowsRead: number;
  objectRowsWritten: number;
  d1RowsRead: number;
  d1RowsWritten: number;
}
