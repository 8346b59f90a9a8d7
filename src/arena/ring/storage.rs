//! A match in rows: its charter, one row for each step of its log, and its settlement.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::settlement::Settlement;
use super::{Bout, Charter, Receipt, Ring};
use crate::arena::archive::Archive;
use crate::arena::{Rows, to_json};
use crate::game::Record;

const CHARTER: &str = "charter";
const SETTLED: &str = "settled";
const STEP: &str = "step/";

/// All that one call or alarm added, in one row, so that it is stored whole or not at all.
#[derive(Serialize, Deserialize)]
struct Step<'a> {
    records: Cow<'a, [Record]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    receipt: Option<Receipt>,
}

/// How much of the match is in storage.
#[derive(Default)]
pub struct Stored {
    steps: usize,
    records: usize,
    events: usize,
    receipt: Option<Receipt>,
    charter_is_stale: bool,
}

impl Stored {
    pub fn next_seq(&self) -> usize {
        self.events
    }

    pub fn charter_changed(&mut self) {
        self.charter_is_stale = true;
    }
}

impl Ring {
    pub fn restore(rows: &Rows) -> serde_json::Result<Self> {
        let row = |wanted| rows.iter().find(|(key, _)| key == wanted).map(|(_, value)| value);
        let Some(charter) = row(CHARTER) else { return Ok(Self::default()) };
        let charter: Charter = serde_json::from_str(charter)?;
        let (mut log, mut receipts, mut steps) = (Vec::new(), Vec::new(), 0);
        for (_, value) in rows.iter().filter(|(key, _)| key.starts_with(STEP)) {
            let step: Step = serde_json::from_str(value)?;
            log.extend(step.records.into_owned());
            receipts.extend(step.receipt);
            steps += 1;
        }
        let game =
            Archive::new(charter.setup.clone(), log).hiding(charter.hidden.clone()).into_match();
        let mut bout = Bout::new(charter, game);
        bout.stored = Stored {
            steps,
            records: bout.game.log().len(),
            events: bout.game.next_seq(),
            ..Stored::default()
        };
        for receipt in receipts {
            bout.allowances[receipt.slot].count(receipt.cost);
            bout.receipts[receipt.slot].insert(receipt.key.clone(), receipt);
        }
        if let Some(settled) = row(SETTLED) {
            bout.settlement = Settlement::restore(serde_json::from_str(settled)?);
        }
        Ok(Self { bout: Some(bout), wiped: false })
    }
}

impl Bout {
    pub(super) fn issue(&mut self, receipt: Receipt) {
        self.receipts[receipt.slot].insert(receipt.key.clone(), receipt.clone());
        self.stored.receipt = Some(receipt);
    }

    pub(super) fn take_writes(&mut self) -> Vec<(String, Option<String>)> {
        let (stored, mut writes) = (&mut self.stored, Vec::new());
        if std::mem::take(&mut stored.charter_is_stale) {
            writes.push((CHARTER.into(), Some(to_json(&self.charter))));
        }
        let records = self.game.log().get(stored.records..).unwrap_or_default();
        let step = Step { records: records.into(), receipt: stored.receipt.take() };
        // An action that logged nothing changed nothing, so it is safe to repeat without a receipt.
        if !records.is_empty() {
            writes.push((format!("{STEP}{:09}", stored.steps), Some(to_json(&step))));
            stored.steps += 1;
            (stored.records, stored.events) = (self.game.log().len(), self.game.next_seq());
        }
        writes.extend(
            self.settlement
                .take_unstored()
                .map(|settled| (SETTLED.into(), Some(to_json(&settled)))),
        );
        writes
    }
}
