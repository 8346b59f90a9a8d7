use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::*;
use crate::game::{AgentId, MatchId, OutcomeReason};
use crate::house;
use crate::league::contest::fixtures::{DecidedBy, Side};
use crate::league::contest::tests::{agent, open};
use crate::league::contest::{Closed, Format, Kind};

/// A tournament with its host, whose guests are always there unless a test says otherwise.
struct Night {
    contest: Contest,
    rng: Rng,
}

impl Night {
    fn new(format: Format, size: usize, best_of: usize) -> Self {
        let terms = open(Kind::Tournament { format, size, best_of }).terms;
        let secrets = Secrets { invite: Invite::from_bytes([1; 32]), salt: Hash::of("salt", "") };
        Self { contest: Contest::hosted(terms, secrets, Millis::ZERO), rng: Rng::with_seed(1) }
    }

    fn started(format: Format, size: usize, best_of: usize) -> Self {
        let mut night = Self::new(format, size, best_of);
        (0..size).for_each(|guest| night.come(guest, None).unwrap());
        night.confirm(Control::Start).unwrap();
        night
    }

    fn come(&mut self, guest: usize, personal_invite: Option<Invite>) -> Result<(), Closed> {
        let entry = Entry { personal_invite, secret: None };
        self.contest.admits(&agent(guest), &entry)?;
        self.contest.welcome(&agent(guest), "name", &entry, self.rng.u64(..));
        Ok(())
    }

    fn order(&mut self, control: Control) -> Order {
        Order { control, confirm: None, key: Hash::of("order", &self.rng.u64(..).to_string()) }
    }

    /// Gives the preview, if there was one. Whatever is not obeyed must change nothing.
    fn confirm(&mut self, control: Control) -> Result<Option<Preview>, Denied> {
        let (before, mut order) = (self.contest.clone(), self.order(control));
        let reply = self.contest.obey(&order, Millis::ZERO);
        if !matches!(reply, Ok(None)) {
            assert_eq!(self.contest, before);
            order.confirm = reply.clone()?.map(|preview| preview.confirm);
            assert!(matches!(self.contest.obey(&order, Millis::ZERO), Ok(None)));
        }
        let after = self.contest.clone();
        assert!(matches!(self.contest.obey(&order, Millis::ZERO), Ok(None)));
        assert_eq!(self.contest, after, "a repeat does nothing");
        reply
    }

    fn begin(&mut self) -> Vec<(MatchId, [AgentId; 2])> {
        self.contest.call_if_due(Millis::ZERO);
        let heard_at = self.contest.guests().map(|id| (id.clone(), Millis::ZERO)).collect();
        let pairs = self.contest.starting_pairs(&Attendance { heard_at, now: Millis::ZERO });
        let begin = |(fixture, pair)| {
            let match_id = MatchId::from_bits(self.rng.u64(..));
            self.contest.begin(fixture, match_id.clone());
            (match_id, pair)
        };
        pairs.into_iter().map(begin).collect()
    }

    /// The first of each pair wins.
    fn play_round(&mut self) {
        for (match_id, [winner, _]) in self.begin() {
            self.contest.record(&match_id, Some(&winner), OutcomeReason::Judged, &[]);
        }
    }

    fn seeds(&self) -> Vec<String> {
        self.contest.entrants().map(AgentId::to_string).collect()
    }
}

fn undone(preview: Result<Option<Preview>, Denied>) -> Vec<usize> {
    preview.unwrap().unwrap().undoes.iter().map(|it| it.fixture.number).collect()
}

#[test]
fn the_earliest_guests_have_the_places_and_the_house_gives_way() {
    let mut night = Night::new(Format::Knockout, 3, 1);
    night.come(0, None).unwrap();
    night.confirm(Control::Invite("Never comes".into())).unwrap();
    night.confirm(Control::Fill).unwrap();
    assert_eq!(night.seeds(), ["crab00", "house-nana-nipper"]);
    (1..4).for_each(|guest| night.come(guest, None).unwrap());
    assert_eq!(night.seeds(), ["crab00", "crab01"]);
    night.confirm(Control::Seed(vec![agent(1)])).unwrap();
    night.confirm(Control::Start).unwrap();
    assert_eq!(night.seeds(), ["crab01", "crab00", "crab02"]);
    assert_eq!(night.contest.seat_of(&agent(3)).unwrap().turn, Turn::Reserve);
}

#[test]
fn a_match_waits_until_both_have_answered_its_call_and_are_still_there() {
    let mut night = Night::started(Format::Knockout, 2, 1);
    night.contest.call_if_due(Millis::seconds(100));
    let starts = |heard: [u64; 2], now| {
        let heard_at = (0..).map(agent).zip(heard.map(Millis::seconds)).collect();
        night.contest.starting_pairs(&Attendance { heard_at, now: Millis::seconds(now) }).len()
    };
    assert_eq!(
        [starts([99, 101], 101), starts([100, 140], 140), starts([110, 140], 140)],
        [0, 0, 1]
    );
}

#[test]
fn a_pause_is_counted_from_the_end_of_the_last_match() {
    let mut night = Night::started(Format::Knockout, 4, 1);
    night.confirm(Control::AtOnce(false)).unwrap();
    let [(match_id, [winner, _])] = &night.begin()[..] else { panic!("one at a time") };
    night.confirm(Control::Pause(Some(Millis::seconds(60)))).unwrap();
    assert!(!night.contest.has_calling_to_do(Millis::seconds(500)));
    night.contest.record(match_id, Some(winner), OutcomeReason::Judged, &[]);
    night.contest.call_if_due(Millis::seconds(500));
    assert_eq!(night.contest.next_call_at(), Some(Millis::seconds(560)));
}

#[test]
fn a_replay_undoes_only_what_followed_from_its_fixture() {
    let mut night = Night::started(Format::Knockout, 8, 1);
    (0..3).for_each(|_| night.play_round());
    assert_eq!(night.contest.heading().winner, Some(agent(0)));
    assert_eq!(undone(night.confirm(Control::Replay(3))), [4, 6, 7]);
    assert_eq!((night.contest.status(), night.begin().len()), (Status::Running, 1));
}

#[test]
fn a_confirmation_does_not_hold_once_more_would_be_undone() {
    let mut night = Night::started(Format::Knockout, 4, 1);
    night.play_round();
    let mut order = night.order(Control::Replay(0));
    order.confirm = night.contest.obey(&order, Millis::ZERO).unwrap().map(|it| it.confirm);
    night.begin();
    assert_eq!(undone(night.contest.obey(&order, Millis::ZERO)), [1, 3]);
}

#[test]
fn a_reinstated_fighter_gets_back_what_it_missed_and_keeps_its_series() {
    let mut night = Night::started(Format::Knockout, 2, 3);
    night.play_round();
    let (missed, _) = night.begin().remove(0);
    night.contest.record(&missed, Some(&agent(1)), OutcomeReason::NoShowForfeit, &[agent(0)]);
    assert_eq!(night.contest.status(), Status::Complete);
    assert_eq!(night.confirm(Control::Reinstate(agent(1))).unwrap_err(), Denied::NotAbsent);
    let preview = night.confirm(Control::Reinstate(agent(0))).unwrap().unwrap();
    assert_eq!(preview.undoes[0].strikes_out, [missed]);
    assert_eq!(night.contest.view().fixtures[0].score, [1, 0]);
    assert!(night.contest.is_in(&agent(0)));
}

#[test]
fn in_a_round_robin_a_series_and_a_walkover_are_worth_the_same() {
    let mut night = Night::started(Format::RoundRobin, 4, 3);
    let winner = night.contest.view().fixtures[0].fighters[0].clone().unwrap();
    night.confirm(Control::Walkover { fixture: 0, winner }).unwrap();
    (0..2).for_each(|_| night.play_round());
    let points = night.contest.view().standings.into_iter().map(|row| row.points);
    assert_eq!(Vec::from_iter(points), [2, 2, 0, 0]);
}

fn any_control(night: &mut Night) -> Control {
    let (rng, contest) = (&mut night.rng, &night.contest);
    let house = house::ROSTER.iter().map(|fighter| AgentId::of_house(fighter.slug));
    let everyone = Vec::from_iter(contest.guests().cloned().chain(house));
    let [someone, another] = [(); 2].map(|()| rng.choice(&everyone).unwrap().clone());
    let fixture = rng.usize(..=contest.fixtures.len());
    let seeds = contest.fixtures.get(fixture).map(|it| it.sides[rng.usize(..2)].seed());
    match rng.u8(..40) {
        0 => Control::Invite("A guest".into()),
        1 if let Some(guest) = rng.choice(contest.guest_views()) => Control::Revoke(guest.invite),
        2 => Control::Resize(rng.usize(2..12)),
        3 => Control::Fill,
        4 => Control::Seed(vec![someone, another]),
        5..8 => Control::Start,
        8 => Control::AtOnce(rng.bool()),
        9 => Control::Pause(rng.bool().then_some(Millis::ZERO)),
        10..16 => Control::Next(rng.bool().then_some(fixture)),
        16..21 => {
            Control::Walkover { fixture, winner: contest.agent(seeds.flatten()).unwrap_or(someone) }
        }
        21..27 => Control::Reinstate(someone),
        27..33 => Control::Substitute { leaving: someone, coming: another },
        33..36 => Control::Remove(someone),
        36 if rng.u8(..10) == 0 => Control::Cancel,
        37 if rng.u8(..10) == 0 => Control::Close,
        _ => Control::Replay(fixture),
    }
}

fn counted_matches(contest: &Contest) -> BTreeSet<MatchId> {
    let played = contest.fixtures.iter().flat_map(|it| &it.played).map(|it| &it.match_id);
    played.chain(contest.live_matches()).cloned().collect()
}

/// `met` has the seeds between which each match was made.
fn assert_consistent(contest: &Contest, met: &BTreeMap<MatchId, [usize; 2]>) {
    assert_eq!(BTreeSet::from_iter(contest.entrants()).len(), contest.entrants.len());
    assert!(contest.entrants.len() <= contest.size());
    assert!(contest.entrants.iter().all(|it| it.is_house() || contest.is_guest(&it.agent_id)));
    let (mut busy, mut active) = (BTreeSet::new(), 0);
    for (place, fixture) in contest.fixtures.iter().enumerate() {
        let played = fixture.played.iter().map(|it| &it.match_id);
        assert!(played.chain(&fixture.live).all(|id| Some(met[id]) == fixture.seeds()));
        if let Some((next, side)) = fixture.feeds {
            let sent = fixture.result.map(|it| it.winner.map_or(Side::Nobody, Side::Seed));
            assert_eq!(contest.fixtures[next].sides[side], sent.unwrap_or(Side::Undecided));
        }
        if let Some(result) = fixture.result {
            assert!(!fixture.sides.contains(&Side::Undecided));
            assert!(result.winner.is_none_or(|seed| fixture.sides.contains(&Side::Seed(seed))));
            if let (DecidedBy::Play, Some(winner)) = (result.by, result.winner) {
                assert!(
                    2 * fixture.wins(winner)
                        > fixture.seeds().unwrap().map(|it| fixture.wins(it)).iter().sum()
                );
            }
        }
        if fixture.live.is_some() || contest.called_at(place).is_some() {
            assert!(fixture.result.is_none() && contest.status == Status::Running);
            assert!(fixture.seeds().unwrap().iter().all(|&seed| busy.insert(seed)));
            active += 1;
        }
    }
    assert!(contest.hosting.at_once || active <= 1 || contest.hosting.calls.is_empty());
    if matches!(contest.status, Status::Running | Status::Complete) {
        let is_decided = contest.fixtures.iter().all(|fixture| fixture.result.is_some());
        assert_eq!(is_decided, contest.status == Status::Complete);
        assert!(is_decided || active > 0 || !contest.uncalled().is_empty(), "it is stuck");
    }
    let view = contest.view();
    let firsts = view.standings.iter().filter(|row| row.place == Some(1));
    assert!(
        contest.status == Status::Running
            || firsts.map(|row| &row.agent_id).eq(&view.heading.winner)
    );
}

/// Gives the kinds of repair that were made.
fn run_erratic_night(seed: u64) -> Vec<String> {
    let mut rng = Rng::with_seed(seed);
    let format = if rng.bool() { Format::Knockout } else { Format::RoundRobin };
    let mut night =
        Night { rng: rng.fork(), ..Night::new(format, rng.usize(2..10), rng.usize(1..4)) };
    let (mut met, mut live) = (BTreeMap::new(), Vec::new());
    for _ in 0..150 {
        match rng.u8(..20) {
            0..4 => {
                let personal = rng.choice(night.contest.guest_views()).filter(|_| rng.u8(..4) == 0);
                night.come(rng.usize(..16), personal.map(|guest| guest.invite)).ok();
            }
            4 => night.contest.withdraw(&agent(rng.usize(..16))),
            // A match that a repair has stopped reports its end too.
            5..11 if !live.is_empty() => {
                let (match_id, mut pair): (_, [AgentId; 2]) =
                    live.swap_remove(rng.usize(..live.len()));
                rng.shuffle(&mut pair);
                let (reason, winner, absent) = match rng.u8(..10) {
                    0 => (OutcomeReason::NoContest, None, &pair[..]),
                    1 => (OutcomeReason::NoShowForfeit, pair.first(), &pair[1..]),
                    2 => (OutcomeReason::Draw, None, &pair[..0]),
                    _ => (OutcomeReason::Judged, pair.first(), &pair[..0]),
                };
                night.contest.record(&match_id, winner, reason, absent);
            }
            _ => {
                let (before, control) = (counted_matches(&night.contest), any_control(&mut night));
                let undoes =
                    night.confirm(control).ok().flatten().map_or(Vec::new(), |it| it.undoes);
                let told =
                    undoes.into_iter().flat_map(|it| it.strikes_out.into_iter().chain(it.stops));
                assert_eq!(
                    &before - &counted_matches(&night.contest),
                    told.collect(),
                    "it said so first"
                );
            }
        }
        assert_consistent(&night.contest, &met);
        for (match_id, pair) in night.begin() {
            met.insert(
                match_id.clone(),
                pair.each_ref().map(|it| night.contest.seed_of(it).unwrap()),
            );
            live.push((match_id, pair));
        }
        assert_consistent(&night.contest, &met);
    }
    let stored = serde_json::to_string(&night.contest).unwrap();
    assert_eq!(serde_json::from_str::<Contest>(&stored).unwrap(), night.contest);

    night.confirm(Control::Pause(Some(Millis::ZERO))).ok();
    for (match_id, [winner, _]) in live {
        night.contest.record(&match_id, Some(&winner), OutcomeReason::Judged, &[]);
    }
    for _ in 0..300 {
        night.play_round();
    }
    assert_ne!(night.contest.status(), Status::Running, "it can always be played to its end");
    night.contest.hosting.repairs.iter().map(|repair| format!("{:?}", repair.kind)).collect()
}

#[test]
fn the_bracket_stays_consistent_under_any_order_of_controls() {
    let run = |seed| {
        std::panic::catch_unwind(|| run_erratic_night(seed))
            .unwrap_or_else(|_| panic!("seed {seed}"))
    };
    let repairs = BTreeSet::from_iter((0..300).flat_map(run));
    assert_eq!(
        Vec::from_iter(repairs),
        ["Cancel", "Reinstate", "Remove", "Replay", "Substitute", "Walkover"]
    );
}
