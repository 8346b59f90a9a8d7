-- For an hour, what turns a caller's secret into its new fighter's key, so that a repeat of the call
-- gets the same key. Without the row, the secret gives nothing.
CREATE TABLE key_salts (
  request_hash TEXT PRIMARY KEY,
  salt TEXT NOT NULL,
  expires_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX key_salts_by_expiry ON key_salts (expires_at);
