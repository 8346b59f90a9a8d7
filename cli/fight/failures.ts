// The two ways in which an entrant fails. Any other error ends the run.

/** Its own doing, such as a refusal or a crash. It loses the match by this. */
export class Fault extends Error {}

/** Its API's doing. A match that this spoils is played again. */
export class Outage extends Error {
  /** The API's HTTP status, if it answered. */
  status?: number;
  /** Whether the same request may work later. */
  isPassing = true;
  retryAfterMs = 0;

  constructor(
    message: string,
    details: Partial<Pick<Outage, "status" | "isPassing" | "retryAfterMs">> = {},
  ) {
    super(message);
    Object.assign(this, details);
  }
}
