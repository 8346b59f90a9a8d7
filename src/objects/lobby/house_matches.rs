//! Matches between two house fighters, which anyone may ask for with no key.

use super::Lobby;
use super::pairing::Booking;
use crate::game::{MatchId, Millis, Mode, Pace, Rules};
use crate::house;
use crate::league::lot::Lot;
use crate::league::position::LobbyRefusal;
use crate::objects::bucket::Rate;

/// For each mode and occasion.
const RATE: Rate = Rate { burst: 20, refill: Millis::minutes(10) };

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    Exhibition,
    /// For `pinchline check`: over in seconds, and never listed or archived.
    Check,
}

impl Lobby {
    /// One of a mode and occasion at a time: whoever asks while it runs is sent to watch it.
    pub(super) fn house_match(
        &mut self,
        mode: Mode,
        occasion: Occasion,
        now: Millis,
    ) -> Result<MatchId, LobbyRefusal> {
        let is_check = occasion == Occasion::Check;
        let mut alike = self.pairings.values().filter(|it| it.is_check == is_check);
        if let Some(live) = alike.find_map(|it| it.as_house_match(mode)) {
            return Ok(live.clone());
        }
        let mut cast: Vec<_> = house::ROSTER.iter().collect();
        self.rng.shuffle(&mut cast);
        let corners = match cast.as_slice() {
            [first, second, ..] if self.has_room_for_a_match() => [first.corner(), second.corner()],
            _ => return Err(LobbyRefusal::ArenaFull),
        };
        let (buckets, pace) = match occasion {
            Occasion::Exhibition => (&mut self.exhibitions, Pace::Live),
            Occasion::Check => (&mut self.checks, Pace::Sprint),
        };
        if self.settings.rate_limits {
            let bucket = buckets.get(&mode).copied().unwrap_or_default();
            buckets.insert(mode, bucket.drawn(&RATE, now).map_err(LobbyRefusal::TooOften)?);
        }
        let booking = Booking { corners, mode, pace, lot: Lot::default(), contest: None };
        let match_id = self.book(booking, now);
        if is_check && let Some(pairing) = self.pairings.edit(&match_id) {
            pairing.turn_into_check(check_rules());
        }
        Ok(match_id)
    }
}

/// Not the operator's rules, under which a match may take any time.
fn check_rules() -> Rules {
    Rules {
        // Time for a spectator's socket to open, and then to see that an alarm rings the bell.
        bell_after_ready_ms: Millis(2_500),
        freeform_ms: Millis(1_500),
        fight_ms: Millis(3_000),
        rounds: 6,
        ..Rules::default().at_pace(Pace::Sprint)
    }
}
