//! What is checked before an action reaches the rules: repeats, versions, dry runs and limits.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::to_string as to_json;

use super::{Act, HostedMatch, allowance};
use crate::game::rap::CrowdView;
use crate::game::{Accepted, Match, Millis, Reason, Refusal, Slot};
use crate::identity::Hash;
use crate::present::{Acted, ApiError};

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

impl HostedMatch {
    pub(super) fn act(
        &mut self,
        viewer: Option<Slot>,
        act: &Act,
        now: Millis,
    ) -> Result<Acted, ApiError> {
        let (seq, dry_run) = (self.game.next_seq(), act.dry_run);
        let acted = |result, crowd| Acted {
            result,
            crowd,
            at: now,
            seq,
            since_seq: act.since_seq,
            dry_run,
            is_repeat: false,
            replayed: None,
        };
        let Some(slot) = viewer else {
            return Ok(acted(Err(Reason::NotAParticipant.into()), None));
        };
        // Only hashes are kept: a careless key could hold a secret.
        let (key, fingerprint) = (short_hash(&act.idempotency_key), fingerprint(act)?);
        match self.receipts[slot].get(&key).filter(|_| !dry_run) {
            Some(receipt) if receipt.fingerprint == fingerprint => {
                return Ok(self.replay(receipt, act));
            }
            Some(_) => {
                let problem =
                    "was already used with other arguments; use a new key for each new action";
                return Err(ApiError::argument("idempotency_key", problem));
            }
            None => {}
        }
        let (crowd, first) = (crowd(&self.game, slot), self.game.log().len());
        let result = self.attempt(slot, act, now);
        if !dry_run && let Ok((accepted, cost)) = result.clone() {
            self.play(now);
            let records = first..self.game.log().len();
            self.issue(Receipt { slot, key, cost, fingerprint, accepted, at: now, records });
        }
        Ok(acted(result.map(|(accepted, _)| accepted), crowd))
    }

    /// The action's result, and how much of the fighter's allowance it used.
    fn attempt(
        &mut self,
        slot: Slot,
        act: &Act,
        now: Millis,
    ) -> Result<(Accepted, usize), Refusal> {
        let is_stale = act.expected_version.is_some_and(|version| !self.game.is_current(version));
        if !act.dry_run {
            let presence = self.game.presence_of(&act.command);
            self.game.attend(slot, presence, now);
            self.play(now);
        }
        if is_stale {
            return Err(Reason::StaleMatchState.into());
        }
        if self.game.outcome().is_none() && self.game.repeats_preparation(slot, &act.command) {
            return Ok((Accepted::Done, 0));
        }
        let rehearsal = self.game.rehearse(slot, &act.command, now);
        let is_free = allowance::is_free(&self.game, slot, &act.command, &rehearsal);
        let cost = if is_free { allowance::cost(&act.command) } else { 0 };
        let mut allowance = self.allowances[slot];
        if is_free {
            // Past the cap a refused bar is no longer logged, but its caller still gets the rule's reason.
            let or_own_reason = |limit: Refusal| {
                rehearsal.clone().err().filter(|_| limit.retry_after.is_none()).unwrap_or(limit)
            };
            allowance.spend(cost, self.charter.rate_limits, now).map_err(or_own_reason)?;
        }
        if act.dry_run {
            return rehearsal.map(|accepted| (accepted, cost));
        }
        self.allowances[slot] = allowance;
        let accepted = self.game.apply(slot, &act.command, now)?;
        if let (Accepted::Spoken { .. }, Some(verse)) = (&accepted, act.command.verse()) {
            self.game.withdraw_held(slot, verse, now);
        }
        Ok((accepted, cost))
    }

    /// Whether `slot` did this very action here, no earlier than `since`.
    pub(super) fn has_done(&self, slot: Slot, act: &Act, since: Millis) -> bool {
        self.receipts[slot].get(&short_hash(&act.idempotency_key)).is_some_and(|receipt| {
            since <= receipt.at && fingerprint(act).is_ok_and(|ours| ours == receipt.fingerprint)
        })
    }

    /// Repeats are rare, so the first answer is not kept: the log is folded again up to it.
    fn replay(&self, receipt: &Receipt, act: &Act) -> Acted {
        let fold = |length| {
            Match::restore(self.game.setup().clone(), self.game.log().iter().take(length).cloned())
        };
        let before = fold(receipt.records.start);
        Acted {
            result: Ok(receipt.accepted.clone()),
            crowd: crowd(&before, receipt.slot),
            at: receipt.at,
            seq: before.next_seq(),
            since_seq: act.since_seq,
            dry_run: false,
            is_repeat: !act.minted,
            replayed: Some(Box::new(fold(receipt.records.end))),
        }
    }
}

fn crowd(game: &Match, slot: Slot) -> Option<CrowdView> {
    game.rap().map(|rap| rap.crowd(slot))
}

fn fingerprint(act: &Act) -> serde_json::Result<String> {
    Ok(short_hash(&to_json(&act.command)?))
}

fn short_hash(text: &str) -> String {
    Hash::of("receipt", text).as_str().get(..24).unwrap_or_default().into()
}
