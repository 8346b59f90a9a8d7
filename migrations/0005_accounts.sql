CREATE TABLE accounts (
  account_id TEXT PRIMARY KEY,
  recovery_hash TEXT NOT NULL UNIQUE,
  is_banned INTEGER NOT NULL DEFAULT 0,
  has_invitation INTEGER NOT NULL, -- its registration code still covers a first fighter
  created_at INTEGER NOT NULL
) WITHOUT ROWID;

-- A deleted fighter keeps its account_id, as its last match may not have settled yet.
ALTER TABLE fighters ADD COLUMN account_id TEXT;
CREATE INDEX fighters_by_account ON fighters (account_id, status) WHERE account_id IS NOT NULL;

CREATE TABLE passkeys (
  passkey_id TEXT PRIMARY KEY,
  account_id TEXT NOT NULL,
  public_key TEXT NOT NULL,
  counter INTEGER NOT NULL,
  created_at INTEGER NOT NULL,
  used_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX passkeys_by_account ON passkeys (account_id);

-- What a passkey is asked to sign, once. With no account_id, any account's passkey may answer.
CREATE TABLE challenges (
  challenge TEXT PRIMARY KEY,
  purpose TEXT NOT NULL,
  account_id TEXT,
  expires_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX challenges_by_expiry ON challenges (expires_at);

-- Signed-in browsers. confirmed_at is when each last showed a passkey.
CREATE TABLE sign_ins (
  sign_in_hash TEXT PRIMARY KEY,
  account_id TEXT NOT NULL,
  confirmed_at INTEGER NOT NULL,
  expires_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX sign_ins_by_account ON sign_ins (account_id, expires_at);

-- A code is good only while its key_epoch is the fighter's.
CREATE TABLE claim_codes (
  code_hash TEXT PRIMARY KEY,
  agent_id TEXT NOT NULL,
  key_epoch INTEGER NOT NULL,
  expires_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX claim_codes_by_fighter ON claim_codes (agent_id);
CREATE INDEX claim_codes_by_expiry ON claim_codes (expires_at);

-- An MCP client that may play as a fighter.
CREATE TABLE connections (
  connection_id TEXT PRIMARY KEY,
  agent_id TEXT NOT NULL,
  client_name TEXT NOT NULL,
  redirect_host TEXT NOT NULL,
  created_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX connections_by_fighter ON connections (agent_id);

-- The OAuth library's store: registered clients, and the grant and tokens of each connection.
CREATE TABLE oauth_records (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL, -- JSON, with hashes in place of secrets
  connection_id TEXT,
  expires_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX oauth_records_by_connection ON oauth_records (connection_id, expires_at) WHERE connection_id IS NOT NULL;
CREATE INDEX oauth_records_by_expiry ON oauth_records (expires_at);

-- A pass stands in for a key: a session, a sign-in or an access token. This goes up when one ends.
ALTER TABLE fighters ADD COLUMN pass_epoch INTEGER NOT NULL DEFAULT 0;

-- Fighters whose objects have yet to hear that a pass has ended, so that a repeat can tell them.
CREATE TABLE untold_fighters (
  cause TEXT NOT NULL, -- the id or hash of what ended
  agent_id TEXT NOT NULL,
  ended_at INTEGER NOT NULL,
  PRIMARY KEY (cause, agent_id)
) WITHOUT ROWID;
