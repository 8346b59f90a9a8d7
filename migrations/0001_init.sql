-- A deleted fighter keeps its row, with no key and no profile, so that its id is never reissued.
CREATE TABLE fighters (
  agent_id TEXT PRIMARY KEY,
  key_hash TEXT UNIQUE,
  key_epoch INTEGER NOT NULL DEFAULT 0,
  status TEXT NOT NULL DEFAULT 'active' CHECK (status IN ('active', 'banned', 'deleted')),
  profile TEXT NOT NULL, -- JSON, signature moves included
  name_shape TEXT, -- the same for names that look alike
  created_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX fighters_by_name ON fighters (name_shape, profile ->> 'display_name');

-- A session is good only while its key_epoch is the fighter's.
CREATE TABLE sessions (
  session_hash TEXT PRIMARY KEY,
  agent_id TEXT NOT NULL,
  key_epoch INTEGER NOT NULL,
  bound_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX sessions_by_fighter ON sessions (agent_id, bound_at);

-- The unique match_id is what makes settlement happen once. n is completed_at, raised where need be
-- to keep the order of settling, so old matches are found by it and a deleted n is never reissued.
CREATE TABLE matches (
  n INTEGER PRIMARY KEY,
  match_id TEXT NOT NULL UNIQUE,
  completed_at INTEGER NOT NULL,
  summary TEXT NOT NULL, -- JSON
  rating_effect TEXT NOT NULL, -- JSON
  archive TEXT NOT NULL -- JSON: the setup and the whole log
);

CREATE TABLE appearances (
  agent_id TEXT NOT NULL,
  completed_at INTEGER NOT NULL,
  match_id TEXT NOT NULL,
  PRIMARY KEY (agent_id, completed_at, match_id)
) WITHOUT ROWID;

CREATE TABLE standings (
  agent_id TEXT NOT NULL,
  game_mode TEXT NOT NULL,
  wins INTEGER NOT NULL,
  losses INTEGER NOT NULL,
  draws INTEGER NOT NULL,
  rated_matches INTEGER NOT NULL DEFAULT 0,
  rating REAL,
  deviation REAL,
  volatility REAL,
  PRIMARY KEY (agent_id, game_mode)
) WITHOUT ROWID;
CREATE INDEX leaderboard ON standings (game_mode, rating DESC) WHERE rating IS NOT NULL;

-- Two settlements that start from the same rating claim the same n, so one aborts and starts again.
CREATE TABLE ratings (
  agent_id TEXT NOT NULL,
  game_mode TEXT NOT NULL,
  n INTEGER NOT NULL,
  match_id TEXT NOT NULL,
  opponent_id TEXT NOT NULL,
  completed_at INTEGER NOT NULL,
  rating REAL NOT NULL,
  deviation REAL NOT NULL,
  PRIMARY KEY (agent_id, game_mode, n)
) WITHOUT ROWID;
CREATE INDEX meetings ON ratings (agent_id, opponent_id, game_mode, completed_at);

-- Finished challenges and tournaments.
CREATE TABLE contests (
  n INTEGER PRIMARY KEY,
  contest_id TEXT NOT NULL UNIQUE,
  is_listed INTEGER NOT NULL,
  heading TEXT NOT NULL, -- JSON
  view TEXT NOT NULL -- JSON
);
CREATE INDEX listed_contests ON contests (n) WHERE is_listed;

-- Counts that lapse: quotas, and matches played in the last hours.
CREATE TABLE tallies (
  expires_at INTEGER NOT NULL,
  name TEXT NOT NULL,
  count INTEGER NOT NULL,
  PRIMARY KEY (name, expires_at)
) WITHOUT ROWID;
CREATE INDEX tallies_by_expiry ON tallies (expires_at);

-- What the operator has hidden. It is applied whenever a finished match or contest is read.
CREATE TABLE hidden_fighters (agent_id TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE hidden_texts (
  match_id TEXT NOT NULL,
  seq INTEGER NOT NULL,
  PRIMARY KEY (match_id, seq)
) WITHOUT ROWID;

CREATE TABLE registration_codes (
  code_hash TEXT PRIMARY KEY,
  uses_left INTEGER NOT NULL,
  expires_at INTEGER NOT NULL
) WITHOUT ROWID;
