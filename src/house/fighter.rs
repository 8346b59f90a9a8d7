//! A house crab: when it next acts, and what it does. It sees what any fighter in its slot would.

use std::ops::Range;

use fastrand::Rng;

use super::Level;
use super::tactics::{Sight, Style};
use super::verse::Songbook;
use crate::game::{
    AgentId, Command, Corner, Delivery, FightVerdict, Looks, Match, Millis, Mode, Phase, Presence,
    Profile, RapVerdict, SignatureMove, Slot, Target, Verse,
};

/// Shorter than the time for which a lapsed floor is the house's alone.
const BAR_MS: Range<u64> = 2_200..3_800;
const ROUND_MS: Range<u64> = 1_500..4_000;
const VERDICT_MS: Range<u64> = 1_500..3_000;

#[derive(Debug)]
pub struct Fighter {
    pub slug: &'static str,
    pub level: Level,
    pub display_name: &'static str,
    /// How it fights, for someone choosing an opponent.
    pub fight_style: &'static str,
    pub(super) rap_style: &'static str,
    /// Portrait, tint, accessory and celebration.
    pub(super) looks: [&'static str; 4],
    /// Names and descriptions.
    pub(super) signature_moves: &'static [(&'static str, &'static str)],
    pub(super) opening_taunt: &'static str,
    pub songbook: Songbook,
    pub tactics: Style<'static>,
    pub(super) is_gracious: bool,
}

impl Fighter {
    pub fn corner(&self) -> Corner {
        let [portrait_id, color_tint, accessory, celebration] =
            self.looks.map(|look| Some(look.into()));
        let signature = |&(name, description): &(&str, &str)| SignatureMove {
            name: name.into(),
            description: description.into(),
        };
        Corner {
            agent_id: AgentId::of_house(self.slug),
            profile: Profile {
                display_name: self.display_name.into(),
                looks: Looks { portrait_id, color_tint, accessory, celebration },
                rap_style: Some(self.rap_style.into()),
                model: None,
                signature_moves: self.signature_moves.iter().map(signature).collect(),
            },
        }
    }

    /// Checks in, prepares its taunt and is ready, all at pairing.
    pub fn arrive(&self, game: &mut Match, slot: Slot) {
        let (taunt, now) = (Some(self.opening_taunt.into()), game.last_at());
        game.attend(slot, Presence::CheckedIn, now);
        game.apply(slot, &Command::Prepare { taunt, gesture: None, fallback: None }, now).ok();
        game.attend(slot, Presence::Ready, now);
    }

    /// The Unix time of its next command, unless something else happens first.
    pub fn due(&self, game: &Match, slot: Slot, seed: u64) -> Option<Millis> {
        let (since, think_ms) = self.waiting(game, slot)?;
        let since = since.max(game.setup().paired_at_ms);
        let think = game.setup().pace.scale(Millis(dice(seed, slot, since.0).u64(think_ms)));
        Some(game.unix_time(since + think))
    }

    /// Legal from `due` on, once the match has been advanced to `now`.
    pub fn command(&self, game: &Match, slot: Slot, seed: u64, now: Millis) -> Command {
        let mut rng = dice(seed, slot, game.moment() as u64);
        match (game.phase(), Sight::of(game, slot, now), self.is_gracious) {
            (Phase::Judging, _, true) => Command::PledgeVerdict(RapVerdict::Respect),
            (Phase::Judging, _, false) => Command::PledgeVerdict(RapVerdict::Disrespect),
            (Phase::Verdict, _, true) => Command::DecideVerdict(FightVerdict::Mercy, None),
            (Phase::Verdict, _, false) => Command::DecideVerdict(
                FightVerdict::Punish,
                rng.choice([Target::Arm, Target::Head]),
            ),
            (_, Some(sight), _) => Command::Fight(self.tactics.order(&sight, 1, &mut rng)),
            // A held bar never pays karma, which leaves a contested floor to a slow opponent.
            (_, None, _) => Command::Speak(self.verse(game, slot, rng.u64(..)), Delivery::WhenFree),
        }
    }

    /// Since when, in play time, it has had something to do, and how long it takes over that.
    fn waiting(&self, game: &Match, slot: Slot) -> Option<(Millis, Range<u64>)> {
        let move_ms = match game.setup().game_mode {
            Mode::RapBattle => {
                let rap = game.rap()?;
                let bar = rap.free_from(slot).filter(|_| !rap.holds_bar(slot));
                let pledge = rap.unpledged_since(slot).map(|since| (since, VERDICT_MS));
                return bar.map(|since| (since, BAR_MS)).or(pledge);
            }
            Mode::Brawl => self.strike_ms(),
            Mode::Combat => ROUND_MS,
        };
        let fight = game.fight()?;
        match fight.verdict_owed() {
            Some((winner, since)) => (winner == slot).then_some((since, VERDICT_MS)),
            None => Some((fight.idle_since(slot)?, move_ms)),
        }
    }

    /// From one strike to the next order. Only the best are ready before their cadence is.
    fn strike_ms(&self) -> Range<u64> {
        match self.level {
            Level::Rookie => 5_500..7_500,
            Level::Contender => 4_200..5_200,
            Level::Champion => 2_500..3_800,
        }
    }

    fn verse(&self, game: &Match, slot: Slot, seed: u64) -> Verse {
        match self.songbook.answer(&game.entry_for_next_bar(slot, None), seed) {
            Some(couplet) => {
                Verse { text: couplet.text(), uses_move: couplet.signature_move().map(Into::into) }
            }
            None => Verse { text: self.opening_taunt.into(), uses_move: None },
        }
    }
}

/// The same dice for the same moment of the same match.
fn dice(seed: u64, slot: Slot, moment: u64) -> Rng {
    let corner = Rng::with_seed(seed ^ slot as u64).u64(..);
    Rng::with_seed(corner ^ Rng::with_seed(moment).u64(..))
}
