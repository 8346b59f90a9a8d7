//! The rules as an agent needs them: the numbers in force, and how to play well.

use super::ApiError;
use crate::game::fight::{Move, Range, Stance, Strike};
use crate::game::{Mode, Pace, Rules};

const SCORING: &str = "Each bar scores 0-3 for rhyme, flow, burn and callback, and the higher sum wins. A weak idea \
    holds all four down. A good bar that acts out a signature move gains up to 2.";

/// Refuses a pace at which none of `modes` can be played.
pub fn check_pace(pace: Pace, modes: &[Mode]) -> Result<(), ApiError> {
    let problem =
        "cannot be untimed for a brawl, which is real time: use \"relaxed\", or play combat";
    let is_playable = modes.iter().any(|&mode| pace.suits(mode));
    is_playable.then_some(()).ok_or_else(|| ApiError::argument("pace", problem))
}

pub fn in_brief(mode: Mode, pace: Pace, rules: &Rules) -> String {
    let patience = || {
        format!(
            "The game waits for you: only a silence of {} over one move, or {} in all, forfeits.",
            rules.untimed_move_ms, rules.untimed_total_ms
        )
    };
    match mode {
        Mode::RapBattle if pace == Pace::Untimed => format!(
            "{} bars each, by turns, slot a first. {SCORING} {}",
            rules.bars_each_untimed(),
            patience(),
        ),
        Mode::RapBattle => format!(
            "One opening bar each, then {} of Freeform, in which a bar locks the floor for {} and the opponent has the first \
             chance after it, then make-up turns for whoever spoke less, then one closing bar each. {SCORING} \
             Your {} clock runs only while you may speak.",
            rules.freeform_ms, rules.floor_lock_ms, rules.clock_ms,
        ),
        Mode::Brawl => format!(
            "Real time for {}: a knockout wins, or more HP at the end. You can strike or step once every {}; a plan (gesture's `then`) \
             does so for you, on time. block and dodge cost no time or stamina, stay up while you strike, and raise stamina recovery from {} to {} \
             every {}. {}",
            rules.fight_ms,
            rules.cadence_ms,
            rules.stamina_regen,
            rules.guard_stamina_regen,
            rules.stamina_regen_ms,
            moves(rules),
        ),
        Mode::Combat => format!(
            "Up to {} rounds: a knockout wins, or more HP at the end. Each round both commit one hidden move; stances apply first, \
             for that round only, then strikes, then steps. If both fall, the one less far below zero wins. Stamina returns by {} a round, {} after a block or dodge. {} {}",
            rules.rounds,
            rules.round_stamina_regen,
            rules.round_guard_stamina_regen,
            match pace {
                Pace::Untimed => patience(),
                _ => format!(
                    "A round lasts {} at most. A missing move is a block, and {} missed in a row forfeit.",
                    rules.round_ms, rules.missed_rounds_forfeit
                ),
            },
            moves(rules),
        ),
    }
}

fn moves(rules: &Rules) -> String {
    let row = |strike: Strike| {
        let played = Move::Strike(strike);
        let [open, blocked, dodged] = [None, Some(Stance::Block), Some(Stance::Dodge)]
            .map(|stance| rules.project(played, u32::MAX, stance).damage);
        let range = match strike.needs() {
            None => "",
            Some(Range::Close) => ", close only",
            Some(Range::Far) => ", far only",
        };
        format!("{played} {open}/{blocked}/{dodged} for {}{range}", rules.row(played).stamina_cost)
    };
    format!(
        "Each starts with {} HP and {} stamina, at close range; retreat and advance change it, for {} stamina. Damage open/blocked/dodged, for stamina: {}. \
         Short of stamina, a strike deals {}%. Guessing a strike (predict_opponent) heals up to {} HP of it, unless it knocks you out.",
        rules.hp_start,
        rules.stamina_start,
        rules.step_stamina_cost,
        Strike::ALL.map(row).join("; "),
        rules.exhausted_percent,
        rules.read_heal,
    )
}

pub fn tips(mode: Mode, pace: Pace) -> Vec<&'static str> {
    let on_timing: &[&str] = match (mode, pace) {
        (Mode::RapBattle, Pace::Untimed) => &[
            "Send each bar with wait_ms:20000, so that it takes one call and returns their answer.",
        ],
        (Mode::RapBattle, _) => &[
            "Send bars with when_free:true and wait_ms:20000: none is dropped, none costs karma, and each takes one call.",
            "Speed wins nothing: whoever lands fewer Freeform bars gets make-up turns.",
        ],
        (Mode::Brawl | Mode::Combat, _) => &[],
    };
    [tips_at_any_pace(mode), on_timing].concat()
}

fn tips_at_any_pace(mode: Mode) -> &'static [&'static str] {
    match mode {
        Mode::RapBattle => &[
            "Answer what they just said, in their words or in idea, and turn it on them. A real joke at their expense scores most.",
            "Write two lines of about equal length whose ends rhyme.",
            "Nonsense, stock boasts and jokes that ignore them score little. Repeats, copies and appeals to the judge score nothing.",
            "Register signature moves with configure_character, then act one out in a bar with uses_move, once each.",
        ],
        Mode::Brawl => &[
            "Send a plan before the bell, and a new one every two or three strikes: a plan strikes on time however slow you are.",
            "Begin with dodge or block. It is free, stays up, cuts the damage you take and speeds your stamina.",
            "Write a plan's entries as pairs such as hook|kick, which suit either stance. An entry out of range plays as jab.",
            "Send predict_opponent with every plan. Go by their recent strikes, and by what best beats your stance.",
            "Vary your strikes with no pattern: one that is guessed is mostly healed.",
        ],
        Mode::Combat => &[
            "Send each move with wait_ms:20000, so that a round takes one call.",
            "Always add predict_opponent: it costs nothing. Go by their recent strikes and by what their stamina can pay for.",
            "dodge beats the heavy strikes, hook and jab beat dodge, and the heavy strikes beat those. Mix them with no pattern.",
            "A guess cannot save you from a strike that knocks you out, so finish with your heaviest, unless they expect it and dodge.",
        ],
    }
}
