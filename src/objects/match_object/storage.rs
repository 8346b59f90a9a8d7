//! A match in rows: its charter, one row for each step of its log, its pulse and its settlement.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::to_string as to_json;

use super::outage::OutageWatch;
use super::settlement::Settlement;
use super::{Charter, HostedMatch, MatchObject, Receipt};
use crate::game::Record;
use crate::game::archive::Archive;
use crate::moderation::hiding::hide;
use crate::objects::machine::Writes;
use crate::platform::Rows;

const CHARTER: &str = "charter";
const PULSE: &str = "pulse";
const SETTLED: &str = "settled";
const STEP: &str = "step/";

/// All that one call or alarm added, in one row, so that it is stored whole or not at all.
#[derive(Serialize, Deserialize)]
struct StepRow<'a> {
    records: Cow<'a, [Record]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    receipt: Option<Receipt>,
}

/// How much of the match is in storage.
#[derive(Default)]
pub struct StoredSoFar {
    steps: usize,
    records: usize,
    events: usize,
    receipt: Option<Receipt>,
    charter_is_stale: bool,
}

impl StoredSoFar {
    pub fn next_seq(&self) -> usize {
        self.events
    }

    pub fn charter_changed(&mut self) {
        self.charter_is_stale = true;
    }
}

impl MatchObject {
    pub fn restore(rows: &Rows) -> serde_json::Result<Self> {
        let row = |wanted| rows.iter().find(|(key, _)| key == wanted).map(|(_, value)| value);
        let Some(charter) = row(CHARTER) else { return Ok(Self::default()) };
        let charter: Charter = serde_json::from_str(charter)?;
        let (mut log, mut receipts, mut steps) = (Vec::new(), Vec::new(), 0);
        for (_, value) in rows.iter().filter(|(key, _)| key.starts_with(STEP)) {
            let step: StepRow = serde_json::from_str(value)?;
            log.extend(step.records.into_owned());
            receipts.extend(step.receipt);
            steps += 1;
        }
        let game =
            hide(Archive::new(charter.setup.clone(), log), charter.hidden.clone()).into_match();
        let mut hosted = HostedMatch::new(charter, game);
        hosted.stored = StoredSoFar {
            steps,
            records: hosted.game.log().len(),
            events: hosted.game.next_seq(),
            ..StoredSoFar::default()
        };
        for receipt in receipts {
            hosted.allowances[receipt.slot].count(receipt.cost);
            hosted.receipts[receipt.slot].insert(receipt.key.clone(), receipt);
        }
        if let Some(pulsed_at) = row(PULSE) {
            hosted.outages = OutageWatch::restore(serde_json::from_str(pulsed_at)?);
        }
        if let Some(settled) = row(SETTLED) {
            hosted.settlement = Settlement::restore(serde_json::from_str(settled)?);
        }
        Ok(Self { hosted: Some(hosted), ..Self::default() })
    }
}

impl HostedMatch {
    pub(super) fn issue(&mut self, receipt: Receipt) {
        self.receipts[receipt.slot].insert(receipt.key.clone(), receipt.clone());
        self.stored.receipt = Some(receipt);
    }

    pub(super) fn take_writes(&mut self) -> serde_json::Result<Writes> {
        let (stored, mut writes) = (&mut self.stored, Vec::new());
        if std::mem::take(&mut stored.charter_is_stale) {
            writes.push((CHARTER.into(), Some(to_json(&self.charter)?)));
        }
        let records = self.game.log().get(stored.records..).unwrap_or_default();
        let step = StepRow { records: records.into(), receipt: stored.receipt.take() };
        // An action that logged nothing changed nothing, so it is safe to repeat without a receipt.
        if !records.is_empty() {
            writes.push((format!("{STEP}{:09}", stored.steps), Some(to_json(&step)?)));
            stored.steps += 1;
            (stored.records, stored.events) = (self.game.log().len(), self.game.next_seq());
        }
        if let Some(pulsed_at) = self.outages.take_unstored() {
            writes.push((PULSE.into(), Some(to_json(&pulsed_at)?)));
        }
        if let Some(settled) = self.settlement.take_unstored() {
            writes.push((SETTLED.into(), Some(to_json(&settled)?)));
        }
        Ok(writes)
    }
}
