//! The ways in which the platform fails, and telling them apart by the text of an error.

use serde::{Deserialize, Serialize};

use crate::game::Millis;
use crate::judge::sense::ModelError;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Fault {
    /// The call may or may not have had its effect, and may be repeated if that is safe.
    #[error("{0}")]
    Retryable(String),
    #[error("overloaded")]
    Overloaded,
    #[error("the database is not migrated")]
    Unmigrated,
    #[error("{0}")]
    Misconfigured(String),
    /// One of the free plan's daily quotas.
    #[error("{message}")]
    QuotaSpent { message: String, returns_in: Millis },
    #[error("{message}")]
    Storage { message: String, problem: StorageProblem },
    #[error("{0}")]
    Broken(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum StorageProblem {
    Full,
    ReadOnly,
    Failing,
}

impl Fault {
    /// Sorts a database error by its text, which is all that D1 gives.
    pub fn of_database(message: String, now: Millis) -> Self {
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| message.contains(phrase));
        if let Some(lasting) = Self::lasting(&message, now) {
            lasting
        } else if says(&["no such table", "no such column"]) {
            Self::Unmigrated
        } else if says(&["overloaded"]) {
            Self::Overloaded
        } else if says(&["Network connection lost", "reset", "transient"]) {
            Self::Retryable(message)
        } else {
            Self::Broken(message)
        }
    }

    /// What a trial write to the local disk failed with.
    pub fn of_disk(message: String) -> Self {
        let problem = match message.split(':').next() {
            Some("ENOSPC" | "EDQUOT") => StorageProblem::Full,
            Some("EROFS" | "EACCES" | "EPERM") => StorageProblem::ReadOnly,
            _ => StorageProblem::Failing,
        };
        Self::Storage { message, problem }
    }

    /// The fault that an error of D1 or of an object reports, if no retry can help with it.
    pub fn lasting(message: &str, now: Millis) -> Option<Self> {
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| message.contains(phrase));
        if says(&["free tier"]) {
            // Quotas return at 00:00 UTC.
            let returns_in = now.next_multiple_after(Millis::days(1)) - now;
            return Some(Self::QuotaSpent { message: message.into(), returns_in });
        }
        let problem = if says(&["disk is full", "maximum DB size", "account storage limit"]) {
            StorageProblem::Full
        } else if says(&["readonly database"]) {
            StorageProblem::ReadOnly
        } else {
            return None;
        };
        Some(Self::Storage { message: message.into(), problem })
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        Self::Broken(error.to_string())
    }
}

impl From<ModelError> for Fault {
    fn from(error: ModelError) -> Self {
        Self::Broken(error.to_string())
    }
}
