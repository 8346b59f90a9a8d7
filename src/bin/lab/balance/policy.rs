//! What a simulated agent does with what its fighter can see.

use std::fmt;

use fastrand::Rng;
use pinchline::game::fight::{Choice, Move, Order};
use pinchline::game::rap::Opening;
use pinchline::game::view::SpeakReason;
use pinchline::game::{Action, Command, Delivery, Event, Match, Millis, Pair, Phase, Slot, Verse};
use pinchline::house::Fighter;
use pinchline::house::tactics::{Sight, Style};
use pinchline::judge::sense::Model;
use pinchline::judge::{self, Scorecard, Scores};

use super::sim::{Agent, Call, Until};

#[derive(Clone)]
pub enum Policy {
    Rap(Rapper),
    Fight(Tactics),
    /// The same moves over and over, with the sharp style's stances and guesses.
    Cycle(Vec<Move>),
    House(&'static Fighter),
}

#[derive(Clone, Copy, Debug)]
pub struct Rapper {
    /// The chance of each of a bar's twelve points.
    pub skill: f32,
    pub holds: Holds,
    pub contests: bool,
    pub interrupts: bool,
    /// Whether it lets the opponent open Freeform, so as to have a bar to answer.
    pub yields: bool,
    pub after_a_bar: Until,
}

/// When a rapper who cannot speak leaves a bar with the match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holds {
    Never,
    /// Once it has a bar to answer.
    Answers,
    /// Whenever it has none there, and again once it has a bar to answer.
    Always,
}

/// A `Style` that owns its habits, so that a search can change them.
#[derive(Clone)]
pub struct Tactics {
    pub traits: Style<'static>,
    pub leans: Vec<(Move, f32)>,
    pub suspects: Vec<(Move, f32)>,
}

impl Tactics {
    pub fn sharp() -> Self {
        Self::of(Style::SHARP)
    }

    pub fn of(traits: Style<'static>) -> Self {
        Self { traits, leans: traits.leans.into(), suspects: traits.suspects.into() }
    }

    fn style(&self) -> Style<'_> {
        Style { leans: &self.leans, suspects: &self.suspects, ..self.traits }
    }
}

impl Agent {
    pub fn call(&self, game: &Match, slot: Slot, now: Millis, rng: &mut Rng) -> Call {
        let wait = |until| Call { command: None, until };
        let (mut sight, style) = match (&self.policy, Sight::of(game, slot, now)) {
            (Policy::Rap(rapper), _) => return rapper.call(game, slot, now),
            (Policy::Fight(tactics), Some(sight)) => (sight, tactics.style()),
            (Policy::Cycle(_), Some(sight)) => (sight, Style::SHARP),
            _ => return wait(Until::CanAct),
        };
        let until = if !sight.has_rounds { Until::AnyEvent } else { Until::CanAct };
        if sight.has_rounds && !game.can_act(slot, now) {
            return wait(until);
        }
        sight.lag = (self.response_ms / sight.rules.cadence_ms.0.max(1)).min(6) as usize;
        // Whoever is back within a cadence needs no plan beyond its next strike.
        let strikes = if sight.lag == 0 { 1 } else { usize::from(sight.rules.max_plan_moves) + 1 };
        let mut order = style.order(&sight, strikes, rng);
        if let Policy::Cycle(moves) = &self.policy {
            follow(moves, &mut order, game, slot, &sight);
        }
        Call { command: Some(Command::Fight(order)), until }
    }
}

/// Puts the cycle's next move in place of the order's strike.
fn follow(cycle: &[Move], order: &mut Order, game: &Match, slot: Slot, sight: &Sight<'_>) {
    let is_brawl = !sight.has_rounds;
    let played = game.events_since(0).filter_map(|numbered| numbered.event.played());
    let done = played.filter(|(by, played)| *by == slot && !(is_brawl && played.is_free())).count();
    let next = cycle.iter().cycle().nth(done).copied();
    let next = next.filter(|next| is_brawl || next.works_at(sight.view.range));
    let place = order.then.iter_mut().flatten().next().unwrap_or(&mut order.first);
    *place = next.map_or(Choice::among([]), Choice::Just);
}

impl Rapper {
    fn call(self, game: &Match, slot: Slot, now: Millis) -> Call {
        let seen = game.situation(Some(slot), now);
        let heard = speakers(game).filter(|&by| by != slot).count();
        let verse = Verse { text: heard.to_string(), uses_move: None };
        let is_contested =
            seen.may_speak_reason == SpeakReason::Yes(Opening::ContestedFloorAffordable);
        let has_held = seen.rap.is_some_and(|rap| rap.bar_held);
        let owes_answer = speakers(game).last() == Some(slot.other());
        let can_interrupt =
            || game.details(Some(slot), now).legal_actions.contains(&Action::Interrupt);
        let is_opening_floor = seen.phase == Phase::Freeform
            && seen.time_remaining_ms == Some(game.setup().rules.freeform_ms);
        let command = match self.holds {
            _ if self.yields && is_opening_floor => {
                return Call { command: None, until: Until::News };
            }
            _ if self.interrupts && can_interrupt() => Command::Interrupt(verse),
            Holds::Never if seen.may_speak && (self.contests || !is_contested) => {
                Command::Speak(verse, Delivery::IfAvailable)
            }
            _ if is_contested && self.contests => Command::Speak(verse, Delivery::IfAvailable),
            Holds::Answers | Holds::Always if owes_answer || (seen.may_speak && !has_held) => {
                Command::Speak(verse, Delivery::WhenFree)
            }
            Holds::Always if !has_held => Command::Speak(verse, Delivery::WhenFree),
            _ => return Call { command: None, until: Until::News },
        };
        Call { command: Some(command), until: self.after_a_bar }
    }
}

fn speakers(game: &Match) -> impl Iterator<Item = Slot> {
    bars(game).map(|(slot, _)| slot)
}

fn bars(game: &Match) -> impl Iterator<Item = (Slot, &str)> {
    game.events_since(0).filter_map(|numbered| match numbered.event {
        Event::Bar(bar) => Some((bar.slot, bar.text.as_str())),
        _ => None,
    })
}

/// A model of the judge. A simulated bar's text is how many of the opponent's bars its writer had
/// heard, and one that missed the latest loses a point of Callback.
/// The house writes real bars, which the real judge scores.
pub fn score(game: &Match, place: usize, agents: Pair<&Agent>, rng: &mut Rng) -> Scorecard {
    let Some((slot, text)) = bars(game).nth(place) else { return Scorecard::default() };
    let Policy::Rap(rapper) = agents[slot].policy else {
        let score = |entry| judge::score(&entry, Model::built_in().ok()?).ok();
        return game.entry_for_bar(place).and_then(score).unwrap_or_default();
    };
    let is_stale = text.parse() != Ok(speakers(game).take(place).filter(|&by| by != slot).count());
    let [bars, flow, burn, callback] =
        [(); 4].map(|()| (0..3).map(|_| u8::from(rng.f32() < rapper.skill)).sum::<u8>());
    let scores = Scores { bars, flow, burn, callback: callback.saturating_sub(is_stale.into()) };
    Scorecard { scores, ..Scorecard::default() }
}

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flag = |is_set: bool, name: &str| is_set.then(|| name.to_owned());
        let parts: Vec<String> = match self {
            Self::House(fighter) => vec![fighter.display_name.into()],
            Self::Cycle(moves) => moves.iter().map(Move::to_string).collect(),
            Self::Rap(rapper) => {
                let holds = Some(format!("holds {:?}", rapper.holds).to_lowercase());
                let flags = [
                    holds,
                    flag(rapper.contests, "contests"),
                    flag(rapper.interrupts, "interrupts"),
                    flag(rapper.yields, "yields"),
                ];
                flags.into_iter().flatten().collect()
            }
            Self::Fight(tactics) => {
                let Style { leans, suspects, thrift, memory, wariness, guards, reads, hedges } =
                    tactics.style();
                let leans = leans.iter().map(|(played, weight)| format!("{played} +{weight:.2}"));
                let suspects = suspects
                    .iter()
                    .map(|(played, weight)| format!("suspects {played} +{weight:.2}"));
                let numbers =
                    format!("thrift {thrift:.2}, memory {memory:.2}, wariness {wariness:.2}");
                let flags = [
                    flag(!guards, "no guard"),
                    flag(!reads, "no reads"),
                    flag(!hedges, "no hedges"),
                ];
                leans.chain(suspects).chain([numbers]).chain(flags.into_iter().flatten()).collect()
            }
        };
        f.write_str(&parts.join(", "))
    }
}
