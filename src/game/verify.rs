//! Checks an exported match: each fact is turned back into its cause and played on the real rules.

use serde_json::json;

use super::archive::{Archive, FORMAT};
use super::fight::Order;
use super::rap::Via;
use super::{
    Command, Delivery, Event, Fact, Match, Millis, Outcome, Presence, Record, Secret, Slot,
    Verdict, Verse, Vote,
};
use crate::judge::sense::Reader;
use crate::judge::{self, Scorecard};

#[derive(Debug, PartialEq)]
pub struct Verified {
    pub outcome: Outcome,
    pub rescored: usize,
    /// Scores that are taken as they stand: by a model, by another version of the embedded judge,
    /// or in a match with hidden text.
    pub trusted: usize,
    /// Taken as it stands too.
    pub vote: Option<Vote>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Flaw {
    #[error("it is in format {0}, and this version reads up to {FORMAT}")]
    Format(u32),
    #[error("event {seq} differs: the log has {logged}, but {but}")]
    Differs { seq: usize, logged: String, but: String },
    #[error("the log ends after {0} events, with no result")]
    Unfinished(usize),
}

struct Replay<'a> {
    reader: &'a dyn Reader,
    game: Match,
    has_hidden_text: bool,
    rescored: usize,
    trusted: usize,
}

pub fn verify(archive: Archive, reader: &dyn Reader) -> Result<Verified, Flaw> {
    let Archive { format, setup, log, hidden, .. } = archive.published();
    if format > FORMAT {
        return Err(Flaw::Format(format));
    }
    let mut replay = Replay {
        reader,
        game: Match::new(setup),
        has_hidden_text: !hidden.is_empty(),
        rescored: 0,
        trusted: 0,
    };
    let mut seq = 0;
    for (place, logged) in log.iter().enumerate() {
        // One cause can have several facts, which are then already there to compare.
        let caused = if replay.game.log().len() > place { Ok(()) } else { replay.cause(logged) };
        let compared = caused.and_then(|()| match replay.game.log().get(place) {
            Some(replayed) if replayed == logged => Ok(()),
            Some(replayed) => Err(format!("the rules give {}", json!(replayed))),
            None => Err("nothing would have caused it".into()),
        });
        compared.map_err(|but| Flaw::Differs { seq, logged: json!(logged).to_string(), but })?;
        seq += usize::from(matches!(logged.fact, Fact::Event(_)));
    }
    let outcome = replay.game.outcome().filter(|_| replay.game.log().len() == log.len());
    Ok(Verified {
        outcome: outcome.ok_or(Flaw::Unfinished(seq))?,
        rescored: replay.rescored,
        trusted: replay.trusted,
        vote: replay.game.vote(),
    })
}

impl Replay<'_> {
    fn cause(&mut self, Record { at_ms, fact }: &Record) -> Result<(), String> {
        let (at, game) = (*at_ms, &mut self.game);
        let deadline = game.next_deadline().filter(|&deadline| deadline <= at);
        match fact {
            _ if game.outcome().is_some() => return Err("the match was over".into()),
            Fact::Event(Event::Paused { duration_ms })
                if deadline.is_none_or(|deadline| at - *duration_ms <= deadline) =>
            {
                game.pause(at - *duration_ms, at)
            }
            _ if deadline.is_some_and(|deadline| deadline < at) => game.step(),
            Fact::Event(Event::BarScored { bar, card, .. }) => self.score(*bar, card, at)?,
            Fact::Event(Event::RoomVoted { vote, .. }) => game.take_vote(*vote, at),
            Fact::Event(Event::Aborted) => game.abort(at),
            Fact::Event(Event::CheckedIn { slot }) => game.attend(*slot, Presence::CheckedIn, at),
            Fact::Secret(Secret::Told { slot }) => game.attend(*slot, Presence::Told, at),
            Fact::Secret(Secret::Ready { slot }) => game.attend(*slot, Presence::Ready, at),
            Fact::Event(_) if deadline.is_some() => game.step(),
            _ => match command_behind(fact) {
                Some((slot, command)) => {
                    game.apply(slot, &command, at).map_err(|refusal| {
                        format!("the rules refuse it: {}", json!(refusal.reason))
                    })?;
                }
                None => game.step(),
            },
        }
        Ok(())
    }

    fn score(&mut self, bar: usize, logged: &Scorecard, at: Millis) -> Result<(), String> {
        let entry = self.game.entry_for_bar(bar).ok_or("there is no such bar")?;
        let judge::Scores { bars, flow, burn, callback } = logged.scores;
        let is_ours = logged.judge == judge::EMBEDDED && logged.judge_version == judge::VERSION;
        let card = if is_ours && !self.has_hidden_text {
            self.rescored += 1;
            let rescore = || match judge::could_score(&entry, logged, self.reader)? {
                true => Ok(logged.clone()),
                false => judge::score(&entry, self.reader),
            };
            rescore().map_err(|error| error.to_string())?
        } else if bars.max(flow).max(burn).max(callback) <= 3 {
            self.trusted += 1;
            logged.clone()
        } else {
            return Err("no score is above 3".into());
        };
        self.game.score(bar, card, at);
        Ok(())
    }
}

fn command_behind(fact: &Fact) -> Option<(Slot, Command)> {
    let event = match fact.clone() {
        Fact::Event(event) => event,
        Fact::Secret(secret) => return command_behind_secret(secret),
    };
    let slot = if let Event::Restyled { slot, .. } = event { slot } else { event.actor()? };
    let command = match event {
        Event::Bar(bar) => {
            let verse = Verse { text: bar.text, uses_move: bar.uses_move };
            if bar.via == Via::Interrupt {
                Command::Interrupt(verse)
            } else {
                Command::Speak(verse, Delivery::Now)
            }
        }
        Event::Taunt { text, .. } => Command::Speak(Verse { text, uses_move: None }, Delivery::Now),
        Event::Gesture { name, .. } => Command::Gesture { name },
        Event::Expression { name, .. } => Command::Expression { name },
        Event::Restyled { looks, .. } => Command::Restyle(looks),
        Event::Conceded { reason, .. } => Command::Concede { reason },
        Event::Verdict { verdict: Verdict::Fight(verdict), target, .. } => {
            Command::DecideVerdict(verdict, target)
        }
        other => Command::Fight(Order::just(other.played()?.1)),
    };
    Some((slot, command))
}

fn command_behind_secret(secret: Secret) -> Option<(Slot, Command)> {
    match secret {
        Secret::Prepared { slot, taunt, gesture, fallback } => {
            Some((slot, Command::Prepare { taunt, gesture, fallback }))
        }
        Secret::Held { slot, verse } => Some((slot, Command::Speak(verse, Delivery::WhenFree))),
        Secret::Pledged { slot, verdict } => Some((slot, Command::PledgeVerdict(verdict))),
        Secret::Ordered { slot, order } => Some((slot, Command::Fight(order))),
        _ => None,
    }
}
