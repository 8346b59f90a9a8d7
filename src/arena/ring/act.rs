//! An action's way to the rules: repeats, stale versions, dry runs and rate limits.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Act, Bout, allowance};
use crate::arena::to_json;
use crate::game::rap::CrowdView;
use crate::game::{Accepted, Match, Millis, Reason, Refusal, Slot};
use crate::league::credentials::Hash;

pub struct Acted {
    pub outcome: Outcome,
    /// The crowd as it was before the action: an ack tells of the bar before, not of its own.
    pub crowd: Option<CrowdView>,
    /// When the action was decided: for a repeat, the time of the first call.
    pub at: Millis,
    /// The action's place in the log: the `seq` that was next when it first came.
    pub seq: usize,
    /// For a repeat: the match as it stood just after the first call.
    pub replayed: Option<Box<Match>>,
}

pub enum Outcome {
    Accepted(Accepted),
    Refused(Refusal),
    /// The idempotency key was used before, with other arguments.
    KeyReused,
}

/// Stored with an accepted action's records, so that a repeat can be answered as the first was.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Receipt {
    pub slot: Slot,
    pub key: String,
    /// What it took of the fighter's allowance.
    pub cost: usize,
    fingerprint: String,
    accepted: Accepted,
    at: Millis,
    /// The action's records, and those that followed at once.
    records: Range<usize>,
}

impl Bout {
    pub(super) fn act(&mut self, viewer: Option<Slot>, act: &Act, now: Millis) -> Acted {
        let seq = self.game.next_seq();
        let turned_away = |outcome| Acted { outcome, crowd: None, at: now, seq, replayed: None };
        let Some(slot) = viewer else {
            return turned_away(Outcome::Refused(Reason::NotAParticipant.into()));
        };
        // Only hashes are kept: a careless key could hold a secret.
        let (key, fingerprint) = (digest(&act.idempotency_key), digest(&to_json(&act.command)));
        match self.receipts[slot].get(&key).filter(|_| !act.dry_run) {
            Some(receipt) if receipt.fingerprint == fingerprint => return self.replay(receipt),
            Some(_) => return turned_away(Outcome::KeyReused),
            None => {}
        }
        let (crowd, first) = (crowd(&self.game, slot), self.game.log().len());
        let outcome = match self.attempt(slot, act, now) {
            Ok((accepted, cost)) => {
                if !act.dry_run {
                    self.play(now);
                    let records = first..self.game.log().len();
                    self.issue(Receipt {
                        slot,
                        key,
                        cost,
                        fingerprint,
                        accepted: accepted.clone(),
                        at: now,
                        records,
                    });
                }
                Outcome::Accepted(accepted)
            }
            Err(refusal) => Outcome::Refused(refusal),
        };
        Acted { outcome, crowd, at: now, seq, replayed: None }
    }

    /// What the action came to, and what it drew on the fighter's allowance.
    fn attempt(
        &mut self,
        slot: Slot,
        act: &Act,
        now: Millis,
    ) -> Result<(Accepted, usize), Refusal> {
        let is_stale = act.expected_version.is_some_and(|version| version != self.game.next_seq());
        if !act.dry_run {
            let presence = self.game.presence_of(&act.command);
            self.game.attend(slot, presence, now);
            self.play(now);
        }
        if is_stale {
            return Err(Reason::StaleMatchState.into());
        }
        let rehearsal = self.game.rehearse(slot, &act.command, now);
        let is_free = allowance::is_free(&self.game, slot, &act.command, &rehearsal);
        let cost = if is_free { allowance::cost(&act.command) } else { 0 };
        let mut allowance = self.allowances[slot];
        if is_free {
            // Past the cap a refused bar is no longer logged, but still hears its true reason.
            let or_own_reason = |limit: Refusal| {
                rehearsal.clone().err().filter(|_| limit.retry_after.is_none()).unwrap_or(limit)
            };
            allowance.spend(cost, self.charter.rate_limits, now).map_err(or_own_reason)?;
        }
        if act.dry_run {
            return rehearsal.map(|accepted| (accepted, cost));
        }
        self.allowances[slot] = allowance;
        self.game.apply(slot, &act.command, now).map(|accepted| (accepted, cost))
    }

    /// Repeats are rare, so the first answer is not kept: the log is folded again up to it.
    fn replay(&self, receipt: &Receipt) -> Acted {
        let fold = |length| {
            Match::restore(self.game.setup().clone(), self.game.log().iter().take(length).cloned())
        };
        let before = fold(receipt.records.start);
        Acted {
            outcome: Outcome::Accepted(receipt.accepted.clone()),
            crowd: crowd(&before, receipt.slot),
            at: receipt.at,
            seq: before.next_seq(),
            replayed: Some(Box::new(fold(receipt.records.end))),
        }
    }
}

fn crowd(game: &Match, slot: Slot) -> Option<CrowdView> {
    game.rap().map(|rap| rap.crowd(slot))
}

fn digest(text: &str) -> String {
    Hash::of("receipt", text).as_str().get(..24).unwrap_or_default().into()
}
