//! Every number in the game. An operator may override any of them; a match keeps its own copy.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use strum::VariantArray;

use super::Millis;
use super::fight::StrikeRules;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Serialize, Deserialize, JsonSchema, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    #[default]
    RapBattle,
    Brawl,
    Combat,
}

impl Mode {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn as_str(self) -> &'static str {
        match self {
            Self::RapBattle => "rap-battle",
            Self::Brawl => "brawl",
            Self::Combat => "combat",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    #[default]
    Live,
    Relaxed,
    Sprint,
    Untimed,
}

impl Pace {
    /// A duration given at `live` pace, at this one.
    pub fn scale(self, Millis(ms): Millis) -> Millis {
        Millis(match self {
            Self::Live => ms,
            Self::Relaxed => ms.saturating_mul(4),
            Self::Sprint => ms.div_ceil(10),
            Self::Untimed => 0,
        })
    }

    /// A brawl is real time.
    pub fn suits(self, mode: Mode) -> bool {
        (self, mode) != (Self::Untimed, Mode::Brawl)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// A ticket lapses after this long without a call from its fighter. The same at every pace.
    pub ticket_life_ms: Millis,
    /// Time alone in the queue before the house is offered. Only `sprint` changes it.
    pub house_offer_ms: Millis,
    /// From both fighters being ready to the bell.
    pub bell_after_ready_ms: Millis,
    /// From pairing to the bell, at the latest.
    pub bell_latest_ms: Millis,
    /// From pairing until a fighter who has not checked in forfeits.
    pub no_show_ms: Millis,

    /// Each rapper's chess clock, for the whole match.
    pub clock_ms: Millis,
    pub freeform_ms: Millis,
    /// How long a Freeform bar locks the floor.
    pub floor_lock_ms: Millis,
    /// After the lock, how long the floor is open to the opponent alone.
    pub speak_cooldown_ms: Millis,
    /// After the cooldown, how long the last speaker must pay to go again.
    pub contested_floor_ms: Millis,
    pub karma_start: u32,
    pub karma_contested_speak_cost: u32,
    pub karma_interrupt_cost: u32,
    pub max_makeup_turns: u32,
    pub judging_ms: Millis,
    /// How long judging may last while a model judge still owes scores.
    pub model_judging_ms: Millis,
    /// The least total of a bar that the crowd calls `pop`.
    pub crowd_pop: u32,
    /// The least total of a bar that the crowd calls `warm`.
    pub crowd_warm: u32,

    pub hp_start: u32,
    /// Also the most that a pool holds.
    pub stamina_start: u32,
    pub jab: StrikeRules,
    pub hook: StrikeRules,
    pub kick: StrikeRules,
    pub hurricane_kick: StrikeRules,
    pub claw_smash: StrikeRules,
    pub step_stamina_cost: u32,
    /// The share of its damage that a strike keeps when it costs more stamina than there is.
    pub exhausted_percent: u8,
    /// The most HP regained by guessing a strike.
    pub read_heal: u32,
    pub max_guesses: u8,
    /// How long a knockout's winner has to choose.
    pub verdict_ms: Millis,

    /// How long a brawl lasts.
    pub fight_ms: Millis,
    /// From a strike or a step until that fighter's next.
    pub cadence_ms: Millis,
    /// Stamina regained in a brawl over each `stamina_regen_ms`.
    pub stamina_regen: u32,
    /// The same, while a stance is held.
    pub guard_stamina_regen: u32,
    pub stamina_regen_ms: Millis,
    /// How many moves a plan may hold after its first.
    pub max_plan_moves: u8,

    /// The most rounds in a combat. A small type, as rounds of 0 ms all run in one call.
    pub rounds: u8,
    pub round_ms: Millis,
    pub round_stamina_regen: u32,
    /// The same, after a round spent guarding.
    pub round_guard_stamina_regen: u32,
    /// This many rounds missed in a row forfeit.
    pub missed_rounds_forfeit: u8,

    /// Each rapper's bars in an untimed battle. It has an opener and a closer whatever this says.
    pub untimed_bars: u8,
    /// In an untimed match, a fighter who takes this long over one move forfeits.
    pub untimed_move_ms: Millis,
    /// So does one who takes this long over all its moves.
    pub untimed_total_ms: Millis,
}

impl Default for Rules {
    fn default() -> Self {
        let strike = |damage, stamina_cost, block_percent, dodge_percent| StrikeRules {
            damage,
            stamina_cost,
            block_percent,
            dodge_percent,
        };
        Self {
            ticket_life_ms: Millis::minutes(10),
            house_offer_ms: Millis::seconds(30),
            bell_after_ready_ms: Millis::seconds(3),
            bell_latest_ms: Millis::seconds(40),
            no_show_ms: Millis::seconds(90),
            clock_ms: Millis::seconds(90),
            freeform_ms: Millis::seconds(60),
            floor_lock_ms: Millis::seconds(6),
            // Without it the faster model wins on latency, not on bars.
            speak_cooldown_ms: Millis::seconds(6),
            contested_floor_ms: Millis::seconds(8),
            karma_start: 100,
            karma_contested_speak_cost: 35,
            karma_interrupt_cost: 40,
            // With fewer, a fast rapper who spends its karma ends with more bars.
            max_makeup_turns: 5,
            judging_ms: Millis::seconds(10),
            model_judging_ms: Millis::seconds(30),
            crowd_pop: 9,
            crowd_warm: 5,
            hp_start: 100,
            stamina_start: 100,
            jab: strike(10, 10, 50, 100),
            hook: strike(18, 20, 25, 75),
            kick: strike(22, 26, 50, 25),
            hurricane_kick: strike(28, 36, 75, 25),
            claw_smash: strike(30, 40, 60, 0),
            step_stamina_cost: 5,
            exhausted_percent: 50,
            // Without it, one strike thrown over and over beats any mix.
            read_heal: 10,
            max_guesses: 6,
            verdict_ms: Millis::seconds(8),
            fight_ms: Millis::seconds(90),
            cadence_ms: Millis::seconds(4),
            stamina_regen: 3,
            guard_stamina_regen: 6,
            stamina_regen_ms: Millis::seconds(1),
            max_plan_moves: 6,
            rounds: 12,
            round_ms: Millis::seconds(15),
            round_stamina_regen: 12,
            round_guard_stamina_regen: 24,
            missed_rounds_forfeit: 3,
            untimed_bars: 4,
            untimed_move_ms: Millis::minutes(10),
            untimed_total_ms: Millis::minutes(30),
        }
    }
}

impl Rules {
    /// Keeps sums of durations, and what JavaScript can count exactly, far from overflow.
    const LARGEST: u64 = 1_000_000_000;

    /// The defaults, with the fields of a JSON object in their place.
    pub fn with_overrides(json: &str) -> Result<Self, String> {
        let mut fields: Map<_, _> =
            serde_json::from_str(json).map_err(|error| format!("not a JSON object: {error}"))?;
        let is_too_large = |value: &Value| value.as_u64() > Some(Self::LARGEST);
        if let Some((name, _)) = fields.iter().find(|(_, value)| is_too_large(value)) {
            return Err(format!("{name}: must be at most {}", Self::LARGEST));
        }
        // A strike's row may be overridden in part.
        let defaults = serde_json::json!(Self::default());
        for (name, value) in &mut fields {
            if let (Value::Object(row), Some(Value::Object(usual))) = (value, defaults.get(name)) {
                *row = usual.clone().into_iter().chain(row.clone()).collect();
            }
        }
        serde_path_to_error::deserialize(Value::Object(fields)).map_err(|error| error.to_string())
    }

    pub fn at_pace(self, pace: Pace) -> Self {
        let scaled = self.scaled(pace);
        match pace {
            Pace::Live | Pace::Relaxed | Pace::Sprint => scaled,
            // No pause is left, and no clock runs out before a limit on silence does.
            Pace::Untimed => Self {
                house_offer_ms: self.house_offer_ms,
                model_judging_ms: self.model_judging_ms,
                bell_latest_ms: self.untimed_move_ms,
                no_show_ms: self.untimed_move_ms,
                round_ms: self.untimed_move_ms,
                clock_ms: self.untimed_total_ms,
                ..scaled
            },
        }
    }

    pub fn bars_each_untimed(&self) -> usize {
        self.untimed_bars.max(2).into()
    }

    fn scaled(mut self, pace: Pace) -> Self {
        let durations = [
            &mut self.bell_after_ready_ms,
            &mut self.bell_latest_ms,
            &mut self.no_show_ms,
            &mut self.clock_ms,
            &mut self.freeform_ms,
            &mut self.floor_lock_ms,
            &mut self.speak_cooldown_ms,
            &mut self.contested_floor_ms,
            &mut self.judging_ms,
            &mut self.model_judging_ms,
            &mut self.verdict_ms,
            &mut self.fight_ms,
            &mut self.cadence_ms,
            &mut self.stamina_regen_ms,
            &mut self.round_ms,
        ];
        for duration in durations {
            *duration = pace.scale(*duration);
        }
        self.house_offer_ms = self.house_offer_ms.min(pace.scale(self.house_offer_ms));
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pace_scales_every_duration_of_a_match() {
        let live = serde_json::to_value(Rules::default()).unwrap();
        let relaxed = serde_json::to_value(Rules::default().at_pace(Pace::Relaxed)).unwrap();
        for (name, value) in live.as_object().unwrap() {
            let in_lobby = ["ticket_life_ms", "house_offer_ms"].contains(&name.as_str());
            if name.ends_with("_ms") && !in_lobby && !name.starts_with("untimed_") {
                assert_eq!(relaxed[name], value.as_u64().unwrap() * 4, "{name}");
            } else {
                assert_eq!(&relaxed[name], value, "{name}");
            }
        }
        assert_eq!(Rules::default().at_pace(Pace::Sprint).house_offer_ms, Millis(3_000));
    }

    #[test]
    fn a_bad_override_is_refused_by_name() {
        assert_eq!(Rules::with_overrides(r#"{"karma_start":5}"#).unwrap().karma_start, 5);
        for json in [r#"{"clock_ms":-1}"#, r#"{"clock_ms":1e3}"#, r#"{"clock_ms":9999999999}"#] {
            assert!(Rules::with_overrides(json).unwrap_err().starts_with("clock_ms"), "{json}");
        }
        assert!(Rules::with_overrides(r#"{"clok_ms":1}"#).unwrap_err().contains("clok_ms"));
        assert!(Rules::with_overrides(r#"{"jab":{"dmg":1}}"#).unwrap_err().starts_with("jab.dmg"));
    }

    #[test]
    fn a_strike_keeps_the_numbers_that_an_override_leaves_out() {
        let jab = Rules::with_overrides(r#"{"jab":{"damage":1}}"#).unwrap().jab;
        assert_eq!(jab, StrikeRules { damage: 1, ..Rules::default().jab });
    }
}
