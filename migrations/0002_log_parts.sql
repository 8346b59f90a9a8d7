-- What is left of a long log after the part in matches.archive.
-- start is the place in the log of a part's first record. Parts may overlap: text that is hidden
-- between two tries at settling moves the cuts.
CREATE TABLE log_parts (
  match_id TEXT NOT NULL,
  start INTEGER NOT NULL,
  length INTEGER NOT NULL,
  records TEXT NOT NULL, -- JSON
  PRIMARY KEY (match_id, start, length)
);
