-- How many spectators picked each corner of a finished battle. Picks change no result.
ALTER TABLE matches ADD COLUMN picks_a INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN picks_b INTEGER NOT NULL DEFAULT 0;
