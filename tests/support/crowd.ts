// Fills D1 with a long history, behind the server's back, by multiplying one real match.
import { eventually, paired } from "./battle.ts";
import { d1In } from "./server.ts";

/** Gives two real fighters. The first has a tenth of all the matches, and a rating from each. */
export async function crowd(url: string, data: string, fighters: number, matches: number) {
  const query = d1In(data);
  const { a, b } = await paired(url);
  await a.play("query_match_state");
  await b.play("concede_match");
  await eventually(
    () => query("SELECT n FROM matches"),
    (rows) => rows.length,
  );
  const upTo = (last: number, sql: string, ...parameters: string[]) =>
    query(
      `WITH RECURSIVE seq(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM seq WHERE i < ${last}) ${sql}`,
      ...parameters,
    );
  const who = `iif(i % 10 = 0, ?, 'filler-' || (i % ${fighters}))`;
  upTo(
    fighters,
    `INSERT INTO fighters (agent_id, key_hash, profile, created_at)
     SELECT 'filler-' || i, 'key' || i,
       (SELECT json_set(profile, '$.display_name', 'Filler ' || i) FROM fighters LIMIT 1), i FROM seq`,
  );
  upTo(
    fighters,
    `INSERT INTO search_terms SELECT value || i, 'filler-' || i FROM seq, json_each('["", "filler", " filler"]')`,
  );
  upTo(
    fighters,
    `INSERT INTO contests SELECT i, 't_' || i, 1, json_object('tournament_id', 't_' || i, 'is_challenge', json('false'),
       'format', 'knockout', 'game_mode', 'brawl', 'pace', 'live', 'best_of', 1, 'size', 4, 'entered', 4,
       'status', 'complete', 'invite_expires_at_ms', i * 86400000, 'winner', 'filler-' || i), '{}' FROM seq`,
  );
  upTo(fighters, "INSERT INTO sessions SELECT 'session' || i, 'filler-' || i, 0, i FROM seq");
  upTo(
    fighters,
    `INSERT INTO standings SELECT 'filler-' || i, value, 5, 5, 0, 10, 1000 + i % 997, 80, 0.06, 5 + i % 6
     FROM seq, json_each('["rap-battle", "brawl", "combat"]')`,
  );
  // Only the first pages need an id of their own and a whole log, which keeps the file small.
  upTo(
    matches,
    `INSERT INTO matches (n, match_id, completed_at, summary, rating_effect, archive)
     SELECT i, 'filler-' || i, i, iif(i <= 200, json_set(summary, '$.match_id', 'filler-' || i), summary),
       rating_effect, iif(i <= 200, archive, '')
     FROM seq, (SELECT * FROM matches LIMIT 1)`,
  );
  upTo(matches, `INSERT INTO appearances SELECT ${who}, i, 'filler-' || i FROM seq`, a.id);
  upTo(
    matches,
    `INSERT INTO ratings SELECT ${who}, 'rap-battle', i, 'filler-' || i, ?, i, 1500, 80 FROM seq`,
    a.id,
    b.id,
  );
  query("UPDATE standings SET rated_matches = ? WHERE agent_id = ?", matches, a.id);
  return { veteran: a, rival: b };
}
