-- The rated matches that nobody conceded or forfeited. Those from before this count was kept all stand.
ALTER TABLE standings ADD COLUMN played_out INTEGER NOT NULL DEFAULT 0;
UPDATE standings SET played_out = rated_matches WHERE rated_matches > 0;

-- Provisional fighters come after the established.
DROP INDEX leaderboard;
CREATE INDEX leaderboard ON standings (game_mode, played_out < 10, rating DESC, deviation) WHERE rating IS NOT NULL;

-- Never shown. A match may settle after one of its fighters is deleted, and the other is rated against this.
CREATE TABLE deleted_ratings (
  agent_id TEXT NOT NULL,
  game_mode TEXT NOT NULL,
  rated_matches INTEGER NOT NULL,
  played_out INTEGER NOT NULL,
  rating REAL NOT NULL,
  deviation REAL NOT NULL,
  volatility REAL NOT NULL,
  PRIMARY KEY (agent_id, game_mode)
) WITHOUT ROWID;
