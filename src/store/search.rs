//! Finding fighters by the start of any word of a name, or of an id.

use serde::Deserialize;
use serde_json::json;

use super::{all, sql};
use crate::game::text::folded;
use crate::game::{AgentId, Corner};
use crate::league::records::Listed;
use crate::platform::{Fault, Platform, Statement};

/// Each word costs rows written.
const WORDS_SEARCHED: usize = 8;
/// Starts the one term of each fighter that an empty search finds. No folded text holds it.
const WHOLE_NAME: &str = " ";

/// The term that a fighter was found by, and its id.
pub type Cursor = (String, AgentId);

/// Folded: its id, and its name from each word on. So "Sonnet 4.5" finds `claude-sonnet-4-5`.
fn terms(agent_id: &AgentId, name: &str) -> Vec<String> {
    let words: Vec<_> = name.split(|c: char| folded(&c.to_string()).is_empty()).collect();
    let words: Vec<_> = words.into_iter().filter(|word| !word.is_empty()).map(folded).collect();
    let tails = (0..words.len().min(WORDS_SEARCHED)).filter_map(|first| words.get(first..));
    let whole = [WHOLE_NAME.to_owned() + &folded(name), folded(agent_id.as_str())];
    tails.map(<[String]>::concat).chain(whole).collect()
}

/// Whether a search would find a fighter who is not in the database.
pub fn finds(search: &str, corner: &Corner) -> bool {
    let start = start_of_terms(search);
    terms(&corner.agent_id, &corner.profile.display_name).iter().any(|it| it.starts_with(&start))
}

fn start_of_terms(search: &str) -> String {
    Some(folded(search)).filter(|start| !start.is_empty()).unwrap_or(WHOLE_NAME.into())
}

/// To follow a write that may have given the fighter this name. If it did not, these do nothing.
pub(super) fn index(agent_id: &AgentId, name: &str) -> [Statement; 2] {
    macro_rules! if_so_named {
        ($statement:literal) => {
            sql!(
                concat!(
                    $statement,
                    " EXISTS (SELECT 1 FROM fighters
                              WHERE agent_id = ?1 AND name_shape IS NOT NULL AND profile ->> 'display_name' = ?2)"
                ),
                agent_id,
                name,
                json!(terms(agent_id, name)).to_string(),
            )
        };
    }
    [
        if_so_named!(
            "DELETE FROM search_terms WHERE agent_id = ?1 AND instr(?3, json_quote(term)) = 0 AND"
        ),
        if_so_named!(
            "INSERT OR IGNORE INTO search_terms SELECT value, ?1 FROM json_each(?3) WHERE"
        ),
    ]
}

pub(super) fn forget(agent_id: &AgentId) -> Statement {
    sql!("DELETE FROM search_terms WHERE agent_id = ?1", agent_id)
}

/// In the order of their terms. A fighter with several that fit comes once, at the first.
pub async fn fighters(
    db: &impl Platform,
    search: &str,
    after: Option<Cursor>,
    limit: u64,
) -> Result<Vec<(Cursor, Listed)>, Fault> {
    #[derive(Deserialize)]
    struct Row {
        term: String,
        #[serde(flatten)]
        fighter: Listed,
    }
    let start = start_of_terms(search);
    let after = after.map(|(term, agent_id)| (term, agent_id.to_string())).unwrap_or_default();
    let (term, agent_id) = after.max((start.clone(), String::new()));
    let query = sql!(
        "SELECT term, agent_id, profile ->> 'display_name' AS display_name, profile ->> 'model' AS model
         FROM search_terms AS found CROSS JOIN fighters USING (agent_id)
         WHERE (term, found.agent_id) > (?3, ?4) AND term < ?2 AND status = 'active'
           AND NOT EXISTS (SELECT 1 FROM search_terms INDEXED BY search_terms_by_fighter
                           WHERE agent_id = found.agent_id AND term >= ?1 AND term < found.term)
         ORDER BY term, found.agent_id LIMIT ?5",
        start, format!("{start}{}", char::MAX), term, agent_id, limit,
    );
    let placed = |Row { term, fighter }| ((term, fighter.agent_id.clone()), fighter);
    Ok(all(db, query).await?.into_iter().map(placed).collect())
}
