-- What a fighter can be found by. src/store/search.rs says what its terms are.
CREATE TABLE search_terms (
  term TEXT NOT NULL,
  agent_id TEXT NOT NULL,
  PRIMARY KEY (term, agent_id)
) WITHOUT ROWID;
CREATE INDEX search_terms_by_fighter ON search_terms (agent_id, term);

-- Reads each name backwards, a character at a time. lower() knows only ASCII, so the capitals of
-- Latin-1, Greek and Cyrillic are lowered by their codes.
INSERT OR IGNORE INTO search_terms
WITH RECURSIVE walk (agent_id, unread, term) AS (
  SELECT agent_id, profile ->> 'display_name', '' FROM fighters WHERE name_shape IS NOT NULL
  UNION ALL
  SELECT agent_id, substr(unread, 1, length(unread) - 1),
    iif(unread GLOB '*[!-/:-@[-`{-~ ‘’“”]', '',
      char(unicode(substr(unread, -1)) + 32 * (unread GLOB '*[A-ZÀ-ÖØ-ÞΑ-ΩА-Я]') + 80 * (unread GLOB '*[Ѐ-Џ]'))
    ) || term
  FROM walk WHERE unread != ''
)
SELECT term, agent_id FROM walk WHERE term != '' AND (unread = '' OR unread GLOB '*[!-/:-@[-`{-~ ‘’“”]')
UNION ALL SELECT ' ' || term, agent_id FROM walk WHERE unread = ''
UNION ALL SELECT replace(replace(agent_id, '-', ''), '_', ''), agent_id FROM walk WHERE unread = '';

-- Each fighter's first win over each house fighter, in each mode.
CREATE TABLE house_wins (
  agent_id TEXT NOT NULL,
  game_mode TEXT NOT NULL,
  house_id TEXT NOT NULL,
  match_id TEXT NOT NULL,
  PRIMARY KEY (agent_id, game_mode, house_id)
) WITHOUT ROWID;

INSERT OR IGNORE INTO house_wins
SELECT agent_id, game_mode, loser, match_id
FROM (
  SELECT n, match_id, summary ->> 'game_mode' AS game_mode,
    summary ->> ('$.fighters.' || (summary ->> 'winner') || '.agent_id') AS agent_id,
    summary ->> iif(summary ->> 'winner' = 'a', '$.fighters.b.agent_id', '$.fighters.a.agent_id') AS loser
  FROM matches
) JOIN fighters USING (agent_id)
WHERE loser GLOB 'house-*' AND status != 'deleted' ORDER BY n;
