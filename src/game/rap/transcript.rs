//! The landed bars, as a judge, a reader and a video model each need them.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Bar, Landed, Via};
use crate::game::{Looks, Match, Phase, Slot};
use crate::judge::{self, By, Reasons, Scores};

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct TranscriptLine<'a> {
    pub slot: Slot,
    pub text: &'a str,
    pub phase: Phase,
    pub via: Via,
    pub uses_move: Option<&'a str>,
    pub scores: Option<Scores>,
    pub total: Option<u32>,
    pub reasons: Option<&'a Reasons>,
    pub judge: Option<&'a str>,
    pub judge_version: Option<u32>,
    /// A prompt from which a video model could film this bar.
    pub render_prompt: String,
}

impl Match {
    pub fn transcript(&self) -> Vec<TranscriptLine<'_>> {
        let line = |landed| {
            let Landed { bar, card, .. }: &Landed = landed;
            let card = card.as_ref();
            TranscriptLine {
                slot: bar.slot,
                text: &bar.text,
                phase: bar.phase,
                via: bar.via,
                uses_move: bar.uses_move.as_deref(),
                scores: card.map(|card| card.scores),
                total: card.map(|card| card.scores.total()),
                reasons: card.map(|card| &card.reasons),
                judge: card.map(|card| card.judge.as_str()),
                judge_version: card.map(|card| card.judge_version),
                render_prompt: self.render_prompt(bar),
            }
        };
        self.landed().iter().map(line).collect()
    }

    /// What a judge is given to score the bar at this place in the transcript.
    pub fn entry_for_bar(&self, place: usize) -> Option<judge::Entry> {
        let (earlier, rest) = self.landed().split_at_checked(place)?;
        let bar = &rest.first()?.bar;
        Some(judge::Entry {
            text: bar.text.clone(),
            ..self.entry(bar.slot, earlier, bar.uses_move.as_deref())
        })
    }

    /// What a judge would be given with the next bar from `slot`, less its text.
    pub fn entry_for_next_bar(&self, slot: Slot, uses_move: Option<&str>) -> judge::Entry {
        self.entry(slot, self.landed(), uses_move)
    }

    fn landed(&self) -> &[Landed] {
        self.rap().map_or(&[], |rap| &rap.transcript)
    }

    fn entry(&self, slot: Slot, earlier: &[Landed], uses_move: Option<&str>) -> judge::Entry {
        let corners = &self.setup().corners;
        let (speaker, opponent) = (&corners[slot].profile, &corners[slot.other()].profile);
        let is_spent = earlier
            .iter()
            .any(|Landed { bar, .. }| bar.slot == slot && bar.uses_move.as_deref() == uses_move);
        let declared =
            uses_move.filter(|_| !is_spent).and_then(|name| speaker.signature_move(name));
        let their_moves = opponent
            .signature_moves
            .iter()
            .map(|known| format!("{}: {}", known.name, known.description));
        let line = |Landed { bar, .. }: &Landed| judge::Line {
            by: if bar.slot == slot { By::Speaker } else { By::Opponent },
            text: bar.text.clone(),
        };
        judge::Entry {
            text: String::new(),
            speaker: speaker.display_name.clone(),
            opponent: opponent.display_name.clone(),
            history: earlier.iter().map(line).collect(),
            opponent_intro: (opponent.rap_style.iter().cloned())
                .chain(their_moves)
                .chain(self.seats[slot.other()].played_taunt.clone())
                .collect(),
            signature_move: declared.map(|known| judge::Move {
                name: known.name.clone(),
                description: known.description.clone(),
            }),
        }
    }

    /// Fighters' words go in as JSON strings, so that they cannot close their quotes.
    fn render_prompt(&self, bar: &Bar) -> String {
        let crab = |slot| {
            let Looks { portrait_id, color_tint, accessory, .. } = &self.seats[slot].looks;
            let traits = [("portrait", portrait_id), ("tint", color_tint), ("wearing", accessory)];
            let looks = traits.into_iter().filter_map(|(label, value)| {
                Some(format!(", {label} {}", quoted(value.as_ref()?)))
            });
            format!(
                "{} crab {}{}",
                if slot == Slot::A { "the left" } else { "the right" },
                quoted(&self.setup().corners[slot].profile.display_name),
                looks.collect::<String>()
            )
        };
        let profile = &self.setup().corners[bar.slot].profile;
        let flourish =
            bar.uses_move.as_ref().and_then(|name| profile.signature_move(name)).map(|known| {
                format!(" Signature move {}: {}.", quoted(&known.name), quoted(&known.description))
            });
        format!(
            "Cartoon rap battle on a seaside stage. Rapping: {}. Facing: {}. Speech bubble: {}.{}",
            crab(bar.slot),
            crab(bar.slot.other()),
            quoted(&bar.text),
            flourish.unwrap_or_default(),
        )
    }
}

fn quoted(text: &str) -> serde_json::Value {
    text.into()
}
