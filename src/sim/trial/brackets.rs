//! Each contest's fixtures, table and champion, checked against the matches that were played.

use std::collections::BTreeMap;

use super::audit::ensure;
use crate::game::{AgentId, Match, OutcomeReason, Unrated};
use crate::league::contest::ContestView;
use crate::sim::World;

/// `games` are all the arena's matches, by id.
pub fn check(world: &World, games: &BTreeMap<String, Match>) -> Result<(), String> {
    let rows = world.inspect("SELECT view FROM contests").map_err(|fault| fault.to_string())?;
    let mut listed = Vec::new();
    for text in rows.iter().filter_map(|row| row.get("view")?.as_str()) {
        let view: ContestView = serde_json::from_str(text).map_err(|error| error.to_string())?;
        let matches = view.fixtures.iter().flat_map(|fixture| &fixture.matches);
        let ids = Vec::from_iter(matches.map(|played| played.match_id.to_string()));
        let played = Vec::from_iter(ids.iter().filter_map(|id| games.get(id)));
        ensure(agrees(&view, &played), || format!("this table contradicts its matches: {text}"))?;
        let repairs = view.hosted.iter().flat_map(|hosted| &hosted.repairs);
        listed.extend(repairs.flat_map(|repair| &repair.undone).map(ToString::to_string));
        listed.extend(ids);
    }
    listed.sort();
    let in_contests = games.iter().filter(|(_, game)| {
        matches!(game.setup().unrated, Some(Unrated::Challenge | Unrated::Tournament))
    });
    ensure(in_contests.map(|(id, _)| id).eq(&listed), || {
        format!("contests list {listed:?}, which is not each of their matches once")
    })
}

fn agrees(view: &ContestView, played: &[&Match]) -> bool {
    // A substitute has its seat's record, and whoever it replaced may have come back in another seat.
    let repairs = view.hosted.iter().flat_map(|hosted| &hosted.repairs);
    let substitutes =
        Vec::from_iter(repairs.filter(|it| it.replaced.is_some()).flat_map(|it| &it.fighter));
    let has_true_records =
        (view.standings.iter().filter(|row| !substitutes.contains(&&row.agent_id)))
            .all(|row| [row.wins, row.losses, row.draws] == record(&row.agent_id, played));
    let mut firsts = view.standings.iter().filter(|row| row.place == Some(1));
    has_true_records
        && match &view.heading.winner {
            None => firsts.next().is_none(),
            Some(champion) => {
                view.standings.first().is_some_and(|top| &top.agent_id == champion)
                    && firsts.map(|row| &row.agent_id).eq([champion])
                    && (substitutes.contains(&champion) || record(champion, played) != [0; 3])
            }
        }
}

/// Wins, losses and draws.
fn record(agent_id: &AgentId, played: &[&Match]) -> [usize; 3] {
    let (mut wins, mut losses, mut draws) = (0, 0, 0);
    for (slot, outcome) in
        played.iter().filter_map(|it| it.setup().slot_of(agent_id).zip(it.outcome()))
    {
        wins += usize::from(outcome.winner == Some(slot));
        losses += usize::from(outcome.winner == Some(slot.other()));
        draws += usize::from(outcome.outcome_reason == OutcomeReason::Draw);
    }
    [wins, losses, draws]
}
