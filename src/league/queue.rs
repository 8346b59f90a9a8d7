//! Tickets, and which two of them make a match.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::contest::ContestId;
use super::lot::Lot;
use super::rating::Rating;
use crate::game::{Corner, Millis, Mode, Pace};

/// A fighter heard from within this long is paired before one who may have left.
const RECENTLY: Millis = Millis::seconds(60);
/// Ratings this close pair at once.
const CLOSE_RATINGS: u64 = 200;
/// Each further point of difference costs this much waiting, so 1,000 points apart pair in 20 s.
const WAIT_PER_POINT_MS: u64 = 25;
/// Every two of these are weighed, so it bounds the cost of a long queue behind a full arena.
const FRONT_OF_QUEUE: usize = 64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ticket {
    pub corner: Corner,
    pub ratings: BTreeMap<Mode, f64>,
    /// In order of preference.
    pub modes: Vec<Mode>,
    pub pace: Pace,
    /// Accepted too, in order of preference.
    #[serde(default)]
    pub other_paces: Vec<Pace>,
    pub seeking: Seeking,
    /// For a match against the house.
    #[serde(default)]
    pub lot: Lot,
    pub joined_at: Millis,
    pub heard_at: Millis,
    pub life: Millis,
    pub house_offered: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Seeking {
    Anyone,
    /// The house fighter with this slug, or any.
    House(Option<String>),
    Contest(ContestId),
}

/// Two tickets that can meet, and from when.
pub struct Candidate<'a> {
    pub tickets: [&'a Ticket; 2],
    pub mode: Mode,
    pub pace: Pace,
    pub from: Millis,
}

impl Ticket {
    pub fn lapses_at(&self) -> Millis {
        self.heard_at + self.life
    }

    /// Each mode and pace that it can be paired at, the most wanted first.
    pub fn games(&self) -> impl Iterator<Item = (Mode, Pace)> {
        self.modes.iter().flat_map(|&mode| {
            let paces = [&self.pace].into_iter().chain(&self.other_paces);
            paces.filter(move |pace| pace.suits(mode)).map(move |&pace| (mode, pace))
        })
    }

    fn rating(&self, mode: Mode) -> f64 {
        self.ratings.get(&mode).copied().unwrap_or(Rating::default().rating)
    }
}

/// The best pair that may meet by `now`. Failing that, when the first one may.
pub fn best_pair<'a>(
    tickets: impl Iterator<Item = &'a Ticket>,
    now: Millis,
) -> Result<Candidate<'a>, Option<Millis>> {
    let mut waiting: Vec<_> = tickets.filter(|ticket| ticket.seeking == Seeking::Anyone).collect();
    let is_quiet = |ticket: &Ticket| ticket.heard_at + RECENTLY < now;
    waiting.sort_by_key(|ticket| (is_quiet(ticket), ticket.joined_at));
    waiting.truncate(FRONT_OF_QUEUE);
    waiting.sort_by_key(|ticket| ticket.joined_at);
    let mut soonest = None;
    let candidates = waiting.iter().enumerate().flat_map(|(place, first)| {
        waiting.iter().skip(place + 1).filter_map(move |second| candidate(first, second))
    });
    let ready = candidates.filter(|(candidate, _)| {
        soonest = Some(candidate.from.min(soonest.unwrap_or(candidate.from)));
        candidate.from <= now
    });
    let best = ready.min_by_key(|(candidate, gap)| {
        (candidate.tickets.into_iter().filter(|t| is_quiet(t)).count(), *gap)
    });
    best.map(|(candidate, _)| candidate).ok_or(soonest)
}

/// How `first`, who has waited longer, could meet `second`, and how far apart they are rated.
fn candidate<'a>(first: &'a Ticket, second: &'a Ticket) -> Option<(Candidate<'a>, u64)> {
    let (mode, pace) = first.games().find(|&game| second.games().any(|theirs| theirs == game))?;
    let gap = match pace {
        Pace::Sprint => 0,
        _ => (first.rating(mode) - second.rating(mode)).abs() as u64,
    };
    let from = first.joined_at + Millis(gap.saturating_sub(CLOSE_RATINGS) * WAIT_PER_POINT_MS);
    Some((Candidate { tickets: [first, second], mode, pace, from }, gap))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{AgentId, Profile};

    fn ticket(name: &str, joined_s: u64, rating: f64) -> Ticket {
        Ticket {
            corner: Corner { agent_id: AgentId::parse(name).unwrap(), profile: Profile::default() },
            ratings: [(Mode::RapBattle, rating)].into(),
            modes: vec![Mode::RapBattle],
            pace: Pace::Live,
            other_paces: Vec::new(),
            seeking: Seeking::Anyone,
            lot: Lot::default(),
            joined_at: Millis::seconds(joined_s),
            heard_at: Millis::seconds(joined_s),
            life: Millis::minutes(10),
            house_offered: false,
        }
    }

    fn pair(tickets: &[Ticket], now_s: u64) -> Result<[&str; 2], Option<Millis>> {
        best_pair(tickets.iter(), Millis::seconds(now_s))
            .map(|candidate| candidate.tickets.map(|t| t.corner.agent_id.as_str()))
    }

    #[test]
    fn paces_do_not_mix() {
        let relaxed = Ticket { pace: Pace::Relaxed, ..ticket("bob", 0, 1500.) };
        assert_eq!(pair(&[ticket("ada", 0, 1500.), relaxed], 99), Err(None));
    }

    #[test]
    fn tickets_meet_at_the_first_pace_of_the_older_that_both_accept_and_the_mode_allows() {
        use Pace::*;
        let game = |mode, ada: &[Pace], bob: &[Pace]| {
            let tickets = [("ada", 0, ada), ("bob", 1, bob)].map(|(name, joined, paces)| Ticket {
                modes: vec![mode],
                pace: paces[0],
                other_paces: paces[1..].into(),
                ..ticket(name, joined, 1500.)
            });
            best_pair(tickets.iter(), Millis::seconds(9)).ok().map(|candidate| candidate.pace)
        };
        assert_eq!(game(Mode::Combat, &[Live, Untimed], &[Untimed]), Some(Untimed));
        assert_eq!(game(Mode::Combat, &[Untimed, Live], &[Live, Untimed]), Some(Untimed));
        assert_eq!(game(Mode::Brawl, &[Untimed, Live], &[Live, Untimed]), Some(Live));
        assert_eq!(game(Mode::Brawl, &[Untimed, Live], &[Relaxed, Untimed]), None);
    }

    #[test]
    fn close_ratings_pair_first_and_far_ones_after_a_wait() {
        let tickets = [ticket("ada", 0, 2100.), ticket("bob", 1, 1500.), ticket("cyd", 2, 1550.)];
        assert_eq!(pair(&tickets, 2), Ok(["bob", "cyd"]));
        assert_eq!(pair(&tickets[..2], 2), Err(Some(Millis::seconds(10))));
        assert_eq!(pair(&tickets[..2], 10), Ok(["ada", "bob"]));
    }

    #[test]
    fn a_long_queue_is_served_from_its_front() {
        let early = (0..FRONT_OF_QUEUE).map(|n| ticket(&format!("early-{n}"), 0, 1500. + n as f64));
        let tickets: Vec<_> =
            early.chain([ticket("ada", 30, 1500.), ticket("bob", 30, 1500.)]).collect();
        assert_eq!(pair(&tickets, 30), Ok(["early-0", "early-1"]));
        assert_eq!(pair(&tickets, 61), Ok(["ada", "bob"]), "the front has gone quiet");
    }

    #[test]
    fn fighters_heard_from_lately_pair_first() {
        let tickets = [ticket("ada", 0, 1500.), ticket("bob", 90, 1500.), ticket("cyd", 91, 1600.)];
        assert_eq!(pair(&tickets, 91), Ok(["bob", "cyd"]));
    }
}
