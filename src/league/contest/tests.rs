use std::collections::{BTreeMap, HashSet};

use crate::game::{Mode, OutcomeReason, Pace};
use crate::league::contest::fixtures::DecidedBy;
use crate::league::contest::*;
use crate::league::lot::Lot;

pub fn agent(seed: usize) -> AgentId {
    AgentId::parse(&format!("crab{seed:02}")).unwrap()
}

pub fn open(kind: Kind) -> Contest {
    let id = Invite::from_bytes([1; 32]).contest_id();
    Contest::new(Terms {
        id,
        kind,
        mode: Mode::RapBattle,
        pace: Pace::Live,
        lot: Lot::default(),
        creator: Creator::Fighter(agent(0)),
        network: None,
        name: None,
        expires_at: Millis(9),
    })
}

fn full(kind: Kind) -> Contest {
    let mut contest = open(kind);
    (0..contest.size()).for_each(|seed| contest.enter(&agent(seed), "name"));
    contest
}

/// Plays to the end, and returns every pair that met.
fn play(
    contest: &mut Contest,
    mut winner: impl FnMut(&[AgentId; 2]) -> Option<AgentId>,
) -> Vec<[AgentId; 2]> {
    let mut met = Vec::new();
    while !contest.is_over() {
        let (fixture, pair) =
            contest.ready_pairs().pop().expect("a running contest has a match to play");
        let id = MatchId::from_bits(met.len() as u64);
        contest.begin(fixture, id.clone());
        let winner = winner(&pair);
        let reason = if winner.is_some() { OutcomeReason::Judged } else { OutcomeReason::Draw };
        contest.record(&id, winner.as_ref(), reason, &[]);
        met.push(pair);
    }
    met
}

fn last_seed(pair: &[AgentId; 2]) -> Option<AgentId> {
    pair.iter().max().cloned()
}

#[test]
fn a_knockout_of_any_size_takes_one_match_for_each_loser() {
    for size in 2..=MAX_ENTRANTS {
        let mut contest = full(Kind::Tournament { format: Format::Knockout, size, best_of: 1 });
        assert_eq!(play(&mut contest, last_seed).len(), size - 1);
        let view = contest.view();
        assert_eq!(view.heading.winner, Some(agent(size - 1)));
        assert_eq!(view.standings[0].agent_id, agent(size - 1));
        assert_eq!(view.fixtures.last().unwrap().round, size.next_power_of_two().ilog2() as usize);
    }
}

#[test]
fn in_a_round_robin_everyone_meets_everyone_once() {
    for size in [2, 3, 4, 5, 8, 13] {
        let mut contest = full(Kind::Tournament { format: Format::RoundRobin, size, best_of: 1 });
        let met = play(&mut contest, last_seed);
        let distinct: HashSet<_> = met.iter().map(|[a, b]| (a.min(b), a.max(b))).collect();
        assert_eq!((met.len(), distinct.len()), (size * (size - 1) / 2, met.len()));
        let wins: Vec<_> = contest.view().standings.iter().map(|placing| placing.wins).collect();
        assert_eq!(wins, (0..size).rev().collect::<Vec<_>>());
    }
}

#[test]
fn a_drawn_knockout_match_is_replayed_twice_and_then_goes_by_seed() {
    let mut contest = full(Kind::Tournament { format: Format::Knockout, size: 2, best_of: 1 });
    assert_eq!(play(&mut contest, |_| None).len(), 3);
    assert_eq!(contest.view().fixtures[0].decided_by, Some(DecidedBy::Seeding));
    assert_eq!(contest.heading().winner, Some(agent(0)));
    let records = contest.view().standings.into_iter().map(|it| (it.wins, it.losses, it.draws));
    assert!(records.eq([(0, 0, 3); 2]), "going through on seeding is no win");
}

#[test]
fn a_series_stops_once_it_cannot_be_turned() {
    let series = || full(Kind::Challenge { best_of: 5, opponent: None });
    assert_eq!(play(&mut series(), last_seed).len(), 3);
    let mut level = series();
    assert_eq!(play(&mut level, |_| None).len(), 5);
    assert_eq!(level.heading().winner, None);
}

#[test]
fn a_challenge_admits_only_whom_it_names_and_dies_with_its_creator() {
    let mut contest = open(Kind::Challenge { best_of: 1, opponent: Some(agent(1)) });
    contest.enter(&agent(0), "name");
    assert_eq!(
        (
            contest.admits(&agent(1), &Entry::default()),
            contest.admits(&agent(2), &Entry::default())
        ),
        (Ok(()), Err(Closed::ForAnother))
    );
    contest.withdraw(&agent(0));
    assert_eq!(contest.status(), Status::Cancelled);
}

/// Wins, losses and draws, as the fighters' own records would have them.
type Records = BTreeMap<AgentId, [usize; 3]>;

fn assert_agrees(view: &ContestView, records: &Records, seed: u64) {
    for row in &view.standings {
        let record = records.get(&row.agent_id).copied().unwrap_or_default();
        assert_eq!([row.wins, row.losses, row.draws], record, "seed {seed}");
        assert!(!row.withdrawn || row.place.is_none(), "seed {seed}");
    }
    let placed = || view.standings.iter().filter(|row| row.place.is_some());
    assert!(placed().map(|row| row.place).is_sorted(), "seed {seed}");
    if view.heading.format == Format::RoundRobin {
        assert!(placed().rev().map(|row| row.points).is_sorted(), "seed {seed}");
    }
    let score: usize = view.fixtures.iter().flat_map(|fixture| fixture.score).sum();
    assert_eq!(score, records.values().map(|[wins, ..]| wins).sum::<usize>(), "seed {seed}");
    if view.heading.status != Status::Complete {
        return assert_eq!(view.heading.winner, None, "seed {seed}");
    }
    let firsts = placed().filter(|row| row.place == Some(1)).map(|row| &row.agent_id);
    assert!(firsts.eq(&view.heading.winner), "seed {seed}");
    if let Some(champion) = &view.heading.winner {
        assert!(
            *champion == view.standings[0].agent_id && records.contains_key(champion),
            "seed {seed}"
        );
    }
    if view.heading.format == Format::Knockout {
        let last = view.fixtures.last().unwrap().winner.clone();
        assert_eq!(view.heading.winner, last.filter(|it| records.contains_key(it)), "seed {seed}");
    }
    assert_eq!(view.clone().counted(), *view, "seed {seed}: it reads the same from the archive");
}

#[test]
fn whatever_befalls_a_contest_it_ends_and_its_table_agrees_with_its_matches() {
    for seed in 0..600 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut contest = full(match rng.u8(..3) {
            0 => Kind::Challenge { best_of: rng.usize(1..=MAX_BEST_OF), opponent: None },
            1 => Kind::Tournament { format: Format::Knockout, size: rng.usize(2..18), best_of: 1 },
            _ => {
                Kind::Tournament { format: Format::RoundRobin, size: rng.usize(2..10), best_of: 1 }
            }
        });
        let (mut live, mut records) = (Vec::<(MatchId, [AgentId; 2])>::new(), Records::new());
        // In some contests nearly everything goes wrong.
        let odds = rng.u8(5..16);
        while !contest.is_over() {
            for (fixture, pair) in contest.ready_pairs() {
                assert!(pair.iter().all(|agent_id| contest.is_in(agent_id)), "seed {seed}");
                assert!(
                    live.iter().all(|(_, playing)| !playing.iter().any(|p| pair.contains(p))),
                    "seed {seed}"
                );
                let id = MatchId::from_bits(rng.u64(..));
                contest.begin(fixture, id.clone());
                live.push((id, pair));
            }
            let (id, mut pair) = live.swap_remove(rng.usize(..live.len()));
            if rng.u8(..odds) == 0 {
                contest.withdraw(&agent(rng.usize(..contest.size())));
            }
            rng.shuffle(&mut pair);
            // Each of the two gains one in this column of its record.
            let (reason, columns, absent) = match rng.u8(..odds) {
                0 => (OutcomeReason::NoContest, None, &pair[..]),
                1 => (OutcomeReason::NoContest, None, &pair[..0]),
                2 => (OutcomeReason::NoShowForfeit, Some([0, 1]), &pair[1..]),
                3 | 4 => (OutcomeReason::Draw, Some([2, 2]), &pair[..0]),
                _ => (OutcomeReason::Judged, Some([0, 1]), &pair[..0]),
            };
            contest.record(&id, (columns == Some([0, 1])).then_some(&pair[0]), reason, absent);
            for (agent_id, column) in pair.iter().zip(columns.into_iter().flatten()) {
                records.entry(agent_id.clone()).or_default()[column] += 1;
            }
            assert_agrees(&contest.view(), &records, seed);
        }
        assert!(
            live.is_empty() && contest.entrants().all(|agent_id| !contest.is_in(agent_id)),
            "seed {seed}"
        );
    }
}
