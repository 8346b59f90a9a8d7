//! The hint and the next call in a brawl or a combat.

use fastrand::Rng;

use super::guide::{Calls, WAIT_MS};
use super::{Form, Guide, NextCall, ToolName};
use crate::game::fight::{FightView, Move, Order};
use crate::game::view::Situation;
use crate::game::{Millis, Phase, Reason, Refusal, Rules};
use crate::house::tactics::{Sight, Style};

/// Sound play that guesses nothing and learns nothing: that much is left to the agent.
const SUGGESTED: Style<'static> =
    Style { reads: false, memory: 0.0, wariness: 0.0, ..Style::SHARP };
/// With less time than this to the bell, a slow agent's next call is better spent on a move.
const TIME_TO_PREPARE: Millis = Millis::seconds(24);
const ABSENT: &str = "Your opponent has not checked in, and forfeits unless it does within";

pub struct FightGuide<'a> {
    pub calls: Calls<'a>,
    pub seen: &'a Situation<'a>,
    /// The caller's own, so that its opponent cannot work out what it was advised.
    pub seed: u32,
    pub now: Millis,
}

impl FightGuide<'_> {
    pub fn in_brawl(&self, fight: &FightView) -> Guide {
        match self.before_or_after() {
            Some(guide) => guide,
            None if self.is_opponent_absent() => {
                self.plan(fight).preceded_by(&format!("{ABSENT} {}.", self.left()))
            }
            None => self.plan(fight),
        }
    }

    pub fn in_combat(&self, fight: &FightView) -> Guide {
        let (wait, left) = (|| self.calls.wait(), self.left());
        match self.before_or_after() {
            Some(guide) => guide,
            _ if self.is_opponent_absent() => wait().because(format!("{ABSENT} {left}; wait.")),
            _ if self.seen.your_turn => {
                self.suggestion().with("wait_ms", WAIT_MS).because(format!(
                    "Commit a move within {left}{}",
                    how_to_commit(self.calls.form, fight.round)
                ))
            }
            _ if self.seen.phase == Phase::Waiting => wait().because(format!(
                "Waiting marks you ready, and returns when the first round opens, within {left}."
            )),
            _ if fight.round.is_none() => {
                wait().because("Waiting checks you in, which opens the first round.")
            }
            _ => wait().because("Your move is in and hidden; wait for the round to resolve."),
        }
    }

    /// Preparing and the verdict are the same in both modes.
    fn before_or_after(&self) -> Option<Guide> {
        let (calls @ Calls { game, slot, .. }, left) = (self.calls, self.left());
        let has_time = left >= game.setup().pace.scale(TIME_TO_PREPARE);
        Some(match self.seen.phase {
            Phase::Verdict if self.seen.your_turn => (calls.to(ToolName::decide_verdict).with("verdict", "mercy"))
                .because(format!("You won by knockout: choose mercy or punish within {left}; it is only for show.")),
            Phase::Verdict => calls.wait().because("You were knocked out; wait a moment for the result."),
            Phase::Waiting if has_time && !game.has_prepared(slot) && !game.is_ready(slot) => (calls.to(ToolName::prepare_for_match))
                .because("You are checked in; prepare_for_match shows your opponent, the moves and the rules."),
            _ => return None,
        })
    }

    /// A plan is renewed long before it runs out, so that a slow agent never misses a strike.
    fn plan(&self, fight: &FightView) -> Guide {
        let (rules, is_early) = (&self.calls.game.setup().rules, self.seen.phase == Phase::Waiting);
        let state = match (fight.plan.len(), self.seen.may_strike) {
            (planned, _) if planned >= rules.max_plan_moves.max(1).into() => {
                let start =
                    if is_early { "starts by itself at the bell" } else { "plays by itself" };
                let hint = format!("Your plan {start}; wait, or send another to replace it.");
                return self.calls.wait().because(hint);
            }
            (0, Some(true)) => "You can strike now".into(),
            (0, _) if is_early => "A plan marks you ready, which brings on the bell".into(),
            (0, _) => "You have no plan, and lose a strike whenever you are late".into(),
            (planned, _) => format!(
                "Your plan has {planned} left{}",
                self.calls
                    .form
                    .pick(", so renew it now", ". You can wait, or renew it in good time")
            ),
        };
        let guessing = match self.calls.form == Form::Lean && !fight.predictions.is_empty() {
            true => "",
            false => {
                ", and add predict_opponent (their next strikes, in order) to heal when you are right"
            }
        };
        self.suggestion()
            .with("wait_ms", WAIT_MS.min(2 * rules.cadence_ms.0))
            .because(format!("{state}: send this plan or your own{guessing}."))
    }

    pub fn suggestion(&self) -> NextCall {
        let (Calls { game, slot, form }, mut call) = (self.calls, self.calls.to(ToolName::gesture));
        // Only the news tells a lean caller what happened while it was thinking.
        if form == Form::Lean {
            call = call.with("since_seq", self.seen.next_seq);
        }
        let Some(sight) = Sight::of(game, slot, self.now) else { return call };
        let mut rng = Rng::with_seed(u64::from(self.seed) << 32 ^ game.moment() as u64);
        let moves = usize::from(game.setup().rules.max_plan_moves) + 1;
        match SUGGESTED.order(&sight, moves, &mut rng) {
            Order { first, then: Some(then), .. } => call.with("name", first).with("then", then),
            Order { first, .. } => call.with("name", first),
        }
    }

    fn is_opponent_absent(&self) -> bool {
        let Calls { game, slot, .. } = self.calls;
        game.phase() == Phase::Fighting && !game.has_checked_in(slot.other())
    }

    fn left(&self) -> Millis {
        self.seen.time_remaining_ms.unwrap_or_default()
    }
}

/// The end of a sentence that asks for a combat move. A lean caller is told how only once.
pub fn how_to_commit(form: Form, round: Option<u8>) -> &'static str {
    match (form, round) {
        (Form::Full, _) => {
            ": send this one or another from legal_moves, and add predict_opponent (the strike you expect) to heal if you are right."
        }
        (Form::Lean, Some(1)) => {
            ": in each round, send this one or your own, and add predict_opponent."
        }
        (Form::Lean, _) => ".",
    }
}

pub fn cause(rules: &Rules, seen: &Situation, refusal: Refusal) -> String {
    let menu = || {
        let names: Vec<_> =
            seen.legal_moves.iter().flatten().map(|legal| legal.name.name()).collect();
        if names.is_empty() {
            "no move is legal now".into()
        } else {
            format!("legal now are {}", names.join(", "))
        }
    };
    match refusal.reason {
        Reason::ActionCadence => format!(
            "Your next strike or step is {} away, though block, dodge and taunt work now, and a gesture with `then` is queued",
            refusal.retry_after.unwrap_or_default()
        ),
        Reason::MatchNotStarted => "The bell has not rung".into(),
        Reason::OpponentNotReady => {
            "Your opponent has not checked in, so nothing can land yet".into()
        }
        Reason::MatchOver => "The fight has ended in a knockout".into(),
        Reason::OutOfRange => format!("That move does not work at this range; {}", menu()),
        Reason::UnknownMove => {
            format!("The moves are {}; {}", Move::ALL.map(Move::name).join(", "), menu())
        }
        Reason::PlanTooLong => format!("`then` holds at most {} moves", rules.max_plan_moves),
        Reason::TooManyGuesses => {
            format!("`predict_opponent` holds at most {} strikes", rules.max_guesses)
        }
        Reason::AlreadyCommitted => "Your move for this round is already in".into(),
        Reason::NotTheWinner => "The verdict belongs to the knockout's winner".into(),
        _ => "That cannot be done now".into(),
    }
}
