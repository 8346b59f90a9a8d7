//! What the players were told, checked against what the arena kept.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde_json::{Value, json};

use super::{Fighters, Tally};
use crate::game::verify::verify;
use crate::game::{Event, Match, Millis, Phase, Slot};
use crate::sim::World;
use crate::store::matches::{self, ArchivedMatch};

#[derive(Default)]
pub struct Ledger {
    pub invites: Vec<Value>,
    pub repairs: usize,
    pub outages: Vec<Range<Millis>>,
    /// By match id.
    told: BTreeMap<String, Told>,
}

#[derive(Default)]
struct Told {
    events: Vec<Value>,
    next_seq: u64,
    /// Bars and captions that were acknowledged as public.
    texts: Vec<String>,
    actions: usize,
}

impl Ledger {
    pub fn note(&mut self, tool: &str, arguments: &Value, result: &Value) {
        self.invites.extend(result.get("invite").cloned());
        let Some(match_id) = result.get("match_id").and_then(Value::as_str) else { return };
        let told = self.told.entry(match_id.into()).or_default();
        told.events
            .extend(result.get("events").and_then(Value::as_array).into_iter().flatten().cloned());
        told.next_seq =
            told.next_seq.max(result.get("next_seq").and_then(Value::as_u64).unwrap_or(0));
        if result.get("ok") == Some(&json!(true)) {
            let (status, is_caption) = (result.get("status"), tool == "expression");
            let text =
                arguments.get(if is_caption { "name" } else { "text" }).and_then(Value::as_str);
            told.texts.extend(
                text.filter(|_| is_caption || status == Some(&json!("spoken"))).map(Into::into),
            );
            told.actions += usize::from(is_caption || status.is_some());
        }
    }
}

pub fn ensure(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), String> {
    holds.then_some(()).ok_or_else(otherwise)
}

pub async fn check(world: &World, ledger: &Ledger, fighters: &Fighters) -> Result<Tally, String> {
    let left = world.stored();
    ensure(left.is_empty(), || {
        format!("these objects are stuck, as they still hold rows: {:?}", left.keys())
    })?;
    let mut games = BTreeMap::new();
    let (mut stored, mut next) = (Vec::new(), Some(0));
    while let Some(n) = next {
        let page = matches::after(world, n, 100).await.map_err(|fault| fault.to_string())?;
        stored.extend(page.matches);
        next = page.next;
    }
    for ArchivedMatch { archive, .. } in stored {
        let match_id = archive.setup.match_id.to_string();
        verify(archive.clone(), &crate::sim::Skimmer)
            .map_err(|flaw| format!("{match_id}: {flaw}"))?;
        games.insert(match_id, archive.into_match());
    }
    let logged = world.logged();
    let made = logged.iter().filter_map(|line| line.get("match_id")?.as_str());
    for match_id in made.chain(ledger.told.keys().map(String::as_str)) {
        ensure(games.contains_key(match_id), || format!("{match_id} never settled"))?;
    }
    for (game, told) in
        games.iter().filter_map(|(match_id, game)| Some((game, ledger.told.get(match_id)?)))
    {
        nothing_is_lost_or_doubled(game, told)?;
    }
    // No outage here is as long as an untimed match may overlook.
    let (untimed, timed): (Vec<_>, Vec<_>) = games.values().partition(|it| it.setup().is_untimed());
    timed.iter().try_for_each(|game| outages_cost_little(game, &ledger.outages))?;
    nobody_is_in_two_matches(games.values())?;
    each_result_counts_once(world, games.len())?;
    super::brackets::check(world, &games)?;
    let acknowledged = ledger.told.values().map(|told| told.actions).sum();
    let mut tally = Tally {
        matches: games.len(),
        untimed: untimed.len(),
        acknowledged,
        repairs: ledger.repairs,
        ..Tally::default()
    };
    for (agent_id, credentials) in fighters {
        let credentials = credentials.take();
        if let Some(deleted_at) = credentials.deleted_at {
            never_paired_after(deleted_at, agent_id, games.values())?;
        }
        tally.add(Tally { revocations: credentials.revocations, ..Tally::default() });
    }
    Ok(tally)
}

/// At most 5 s of each outage passes on the fighters' clocks, or 5% of a longer clock.
fn outages_cost_little(game: &Match, outages: &[Range<Millis>]) -> Result<(), String> {
    let stops_the_clocks =
        |event: &Event| matches!(event, Event::Phase { phase: Phase::Judging | Phase::Verdict });
    let stop = game.events_since(0).find(|numbered| stops_the_clocks(numbered.event));
    let stopped_at = stop.map_or(game.last_at(), |numbered| numbered.at_ms);
    let most = Millis(game.setup().rules.fight_ms.0 / 20).max(Millis::seconds(5));
    for outage in outages {
        let (from, to) = (outage.start.max(game.setup().paired_at_ms), outage.end.min(stopped_at));
        let cost = game.events_since(0).fold(to - from, |cost, numbered| match *numbered.event {
            Event::Paused { duration_ms } => {
                cost - (numbered.at_ms.min(to) - (numbered.at_ms - duration_ms).max(from))
            }
            _ => cost,
        });
        ensure(cost <= most, || {
            format!("the outage {outage:?} cost {} {cost}", game.setup().match_id)
        })?;
    }
    Ok(())
}

fn never_paired_after<'a>(
    deleted_at: Millis,
    agent_id: &str,
    mut games: impl Iterator<Item = &'a Match>,
) -> Result<(), String> {
    let is_in = |game: &Match| {
        Slot::BOTH.iter().any(|&slot| game.setup().corners[slot].agent_id.as_str() == agent_id)
    };
    ensure(!games.any(|game| game.setup().paired_at_ms > deleted_at && is_in(game)), || {
        format!("{agent_id} was paired after it was deleted")
    })
}

fn nothing_is_lost_or_doubled(game: &Match, told: &Told) -> Result<(), String> {
    ensure(told.next_seq <= game.next_seq() as u64, || {
        "the log is shorter than a player saw it".into()
    })?;
    for seen in &told.events {
        let kept = seen.get("seq").and_then(Value::as_u64).and_then(|seq| game.event(seq as usize));
        ensure(*seen == json!(kept), || format!("a player saw {seen}, but the log has {kept:?}"))?;
    }
    let mut texts = BTreeSet::new();
    for numbered in game.events_since(0) {
        let text = match numbered.event {
            Event::Bar(bar) => &bar.text,
            Event::Taunt { text, .. } | Event::Expression { name: text, .. } => text,
            _ => continue,
        };
        ensure(texts.insert(text) || !text.contains(" mark "), || format!("{text:?} was doubled"))?;
    }
    told.texts.iter().try_for_each(|text| {
        ensure(texts.contains(text), || format!("{text:?} was acknowledged and lost"))
    })
}

fn nobody_is_in_two_matches<'a>(games: impl Iterator<Item = &'a Match>) -> Result<(), String> {
    let mut spells = Vec::new();
    for game in games {
        let setup = game.setup();
        ensure(setup.corners.a.agent_id != setup.corners.b.agent_id, || {
            format!("{} has one fighter twice", setup.match_id)
        })?;
        let agents = Slot::BOTH
            .map(|slot| &setup.corners[slot].agent_id)
            .into_iter()
            .filter(|id| id.house_slug().is_none());
        spells.extend(agents.map(|agent_id| (agent_id, setup.paired_at_ms, game.last_at())));
    }
    spells.sort();
    spells.iter().zip(spells.iter().skip(1)).try_for_each(
        |((agent_id, _, ended), (next, began, _))| {
            ensure(agent_id != next || ended <= began, || {
                format!("{agent_id} was in two matches at {}", began.0)
            })
        },
    )
}

/// A deleted fighter has no rows left, so its seats are not counted.
fn each_result_counts_once(world: &World, matches: usize) -> Result<(), String> {
    let differences = world.inspect(
        "WITH seats AS (SELECT summary, rating_effect FROM matches, json_each(summary, '$.fighters')
           WHERE value ->> 'agent_id' NOT IN (SELECT agent_id FROM fighters WHERE status = 'deleted'))
         SELECT (SELECT count(*) FROM appearances) - count(*) AS appearances,
           (SELECT total(wins + losses + draws) FROM standings)
             - total(summary ->> 'outcome_reason' != 'no_contest') AS records,
           (SELECT count(*) FROM ratings) - count(rating_effect -> 'changed') AS ratings,
           (SELECT total(rated_matches) FROM standings) - count(rating_effect -> 'changed') AS rated
         FROM seats",
    );
    let differences = differences.map_err(|fault| fault.to_string())?;
    let is_even = differences
        .iter()
        .filter_map(Value::as_object)
        .flatten()
        .all(|(_, off)| off.as_f64() == Some(0.));
    ensure(is_even, || format!("over {matches} matches the counts are off by {differences:?}"))
}
