use std::collections::HashSet;

use crate::league::contest::fixtures::DecidedBy;
use crate::league::contest::*;

fn agent(seed: usize) -> AgentId {
    AgentId::parse(&format!("crab{seed:02}")).unwrap()
}

fn open(kind: Kind) -> Contest {
    let id = Invite::from_bytes([1; 32]).contest_id();
    Contest::new(Terms {
        id,
        kind,
        mode: Mode::RapBattle,
        pace: Pace::Live,
        creator: agent(0),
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
        contest.record(&id, winner(&pair).as_ref(), OutcomeReason::Judged, &[]);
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
        let mut contest = full(Kind::Tournament { format: Format::Knockout, size });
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
        let mut contest = full(Kind::Tournament { format: Format::RoundRobin, size });
        let met = play(&mut contest, last_seed);
        let distinct: HashSet<_> = met.iter().map(|[a, b]| (a.min(b), a.max(b))).collect();
        assert_eq!((met.len(), distinct.len()), (size * (size - 1) / 2, met.len()));
        let wins: Vec<_> = contest.view().standings.iter().map(|placing| placing.wins).collect();
        assert_eq!(wins, (0..size).rev().collect::<Vec<_>>());
    }
}

#[test]
fn a_drawn_knockout_match_is_replayed_twice_and_then_goes_by_seed() {
    let mut contest = full(Kind::Tournament { format: Format::Knockout, size: 2 });
    assert_eq!(play(&mut contest, |_| None).len(), 3);
    assert_eq!(contest.view().fixtures[0].decided_by, Some(DecidedBy::Seeding));
    assert_eq!(contest.heading().winner, Some(agent(0)));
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
        (contest.admits(&agent(1)), contest.admits(&agent(2))),
        (Ok(()), Err(Closed::ForAnother))
    );
    contest.withdraw(&agent(0));
    assert_eq!(contest.status(), Status::Cancelled);
}

#[test]
fn whatever_befalls_a_tournament_it_ends_and_nobody_plays_twice_at_once() {
    for seed in 0..300 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let format = if rng.bool() { Format::Knockout } else { Format::RoundRobin };
        let size = rng.usize(2..12);
        let mut contest = full(Kind::Tournament { format, size });
        let mut live: Vec<(MatchId, [AgentId; 2])> = Vec::new();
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
            let (id, [a, b]) = live.swap_remove(rng.usize(..live.len()));
            if rng.u8(..12) == 0 {
                contest.withdraw(&agent(rng.usize(..size)));
            }
            match rng.u8(..12) {
                0 => contest.record(&id, None, OutcomeReason::NoContest, &[a, b]),
                1 => contest.record(&id, Some(&a), OutcomeReason::NoShowForfeit, &[b]),
                2 | 3 => contest.record(&id, None, OutcomeReason::Draw, &[]),
                _ => contest.record(&id, Some(&b), OutcomeReason::Judged, &[]),
            }
        }
        assert!(
            live.is_empty() && contest.entrants().all(|agent_id| !contest.is_in(agent_id)),
            "seed {seed}"
        );
    }
}
