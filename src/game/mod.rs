//! The rules: a command and the time in, events out, and a view for each viewer.
//! Uses only `judge`'s score types: no I/O, clock or randomness.

pub mod archive;
mod clock;
mod command;
mod event;
pub mod fight;
mod ids;
mod match_state;
mod profile;
pub mod rap;
mod rules;
mod seat;
mod setup;
mod silence;
mod slot;
pub mod text;
mod time;
pub mod verify;
pub mod view;
mod vote;

#[cfg(test)]
pub mod script;

pub use command::{Accepted, Action, Command, Delivery, Reason, Refusal, Verse};
pub use event::{
    Event, Fact, FightVerdict, Numbered, Outcome, OutcomeReason, Phase, RapVerdict, Record, Secret,
    Target, Verdict,
};
pub use ids::{AgentId, MatchId, letters};
pub use match_state::{Match, Presence};
pub use profile::{Looks, Profile, SignatureMove};
pub use rules::{Mode, Pace, Rules};
pub use seat::Chance;
pub use setup::{Billing, Corner, Setup, Unrated};
pub use slot::{Pair, Sides, Slot};
pub use time::{Millis, soonest};
pub use vote::{Decider, Vote};
