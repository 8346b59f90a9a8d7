//! Hiding text for the operator. No rule reads a text, so the match replays as it was played.

use super::likeness::tell_apart;
use crate::game::archive::{Archive, Hiding};
use crate::game::fight::Move;
use crate::game::text::HIDDEN;
use crate::game::{AgentId, Corner, Event, Fact, Looks, Match, Pair, Profile, Secret, Slot};
use crate::judge::Reasons;
use crate::judge::language::text::fold;

pub fn hide(mut archive: Archive, hidings: impl IntoIterator<Item = Hiding>) -> Archive {
    for hiding in hidings {
        let words = match &hiding {
            Hiding::Text(seq) => archive.hide_text(*seq),
            Hiding::Fighter(agent_id) => archive.hide_fighter(agent_id),
        };
        let Some(words) = words else { continue };
        archive.hide_quotes_of(&fold(&words));
        if !archive.hidden.contains(&hiding) {
            archive.hidden.push(hiding);
        }
    }
    archive
}

impl Archive {
    fn hide_text(&mut self, seq: usize) -> Option<String> {
        let hidden = text_of(self.events().nth(seq)?)?.clone();
        let texts = self.log.iter_mut().flat_map(|record| match &mut record.fact {
            Fact::Event(event) => Vec::from_iter(text_of(event)),
            Fact::Secret(Secret::Held { verse, .. }) => vec![&mut verse.text],
            Fact::Secret(Secret::Prepared { taunt, gesture, fallback, .. }) => {
                [taunt, gesture, fallback].into_iter().flatten().collect()
            }
            Fact::Secret(_) => Vec::new(),
        });
        texts.filter(|text| **text == hidden).for_each(|text| *text = HIDDEN.into());
        Some(hidden)
    }

    fn hide_fighter(&mut self, agent_id: &AgentId) -> Option<String> {
        let own = self.setup.slot_of(agent_id)?;
        for record in &mut self.log {
            match &mut record.fact {
                Fact::Event(Event::Restyled { slot, looks }) if *slot == own => {
                    *looks = Looks::default()
                }
                Fact::Event(Event::Bar(bar)) if bar.slot == own => bar.uses_move = None,
                Fact::Secret(Secret::Held { slot, verse }) if *slot == own => {
                    verse.uses_move = None
                }
                _ => {}
            }
        }
        let Profile { display_name, rap_style, signature_moves, .. } =
            self.setup.corners[own].profile.clone();
        hide_corner(&mut self.setup.corners, agent_id);
        let moves = signature_moves.into_iter().flat_map(|known| [known.name, known.description]);
        Some([display_name].into_iter().chain(rap_style).chain(moves).collect::<Vec<_>>().join(" "))
    }

    /// A judge's reasons may quote the hidden words, so such reasons are hidden too.
    fn hide_quotes_of(&mut self, words: &str) {
        let is_quote =
            |piece: &str| piece.starts_with(char::is_alphanumeric) && words.contains(piece);
        for event in self.events() {
            let Event::BarScored { card, .. } = event else { continue };
            let Reasons { bars, flow, burn, callback } = &mut card.reasons;
            for reason in [bars, flow, burn, callback] {
                if reason.split('\'').skip(1).any(is_quote) {
                    *reason = HIDDEN.into();
                }
            }
        }
    }

    fn events(&mut self) -> impl Iterator<Item = &mut Event> {
        self.log.iter_mut().filter_map(|record| match &mut record.fact {
            Fact::Event(event) => Some(event),
            Fact::Secret(_) => None,
        })
    }
}

pub fn has_text(game: &Match, seq: usize) -> bool {
    game.event(seq).is_some_and(|numbered| text_of(&mut numbered.event.clone()).is_some())
}

/// The words that a fighter put in this event. A fight's taunt is a move, and has none.
fn text_of(event: &mut Event) -> Option<&mut String> {
    match event {
        Event::Bar(bar) => Some(&mut bar.text),
        Event::Gesture { name, opening: false, .. } if name == Move::Taunt.name() => None,
        Event::Taunt { text, .. }
        | Event::Gesture { name: text, .. }
        | Event::Expression { name: text, .. } => Some(text),
        Event::Conceded { reason, .. } => reason.as_mut(),
        _ => None,
    }
}

pub fn hide_corner(corners: &mut Pair<Corner>, agent_id: &AgentId) {
    for slot in Slot::BOTH {
        if &corners[slot].agent_id == agent_id {
            corners[slot].profile = Profile::hidden();
            tell_apart(corners);
        }
    }
}
