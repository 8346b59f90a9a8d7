//! Long lists, a page at a time. A cursor holds the position of a page's last entry, so a late page
//! costs no more than the first, and new entries move nothing from one page to the next.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::platform::Fault;
use crate::present::ApiError;

const USUAL_PAGE: i64 = 20;
const LONGEST_PAGE: i64 = 100;

#[derive(Default, Deserialize, JsonSchema)]
pub struct Paging {
    /// The `next` of the page before.
    pub after: Option<String>,
    /// Up to 100, default 20.
    pub limit: Option<i64>,
}

pub struct Page<T> {
    pub entries: Vec<T>,
    pub next: Option<String>,
}

impl Paging {
    pub fn first(limit: i64) -> Self {
        Self { after: None, limit: Some(limit) }
    }

    /// `read` gives up to so many entries that follow a position, each with its own.
    pub async fn read<Position: Serialize + DeserializeOwned, T>(
        &self,
        read: impl AsyncFnOnce(Option<Position>, u64) -> Result<Vec<(Position, T)>, Fault>,
    ) -> Result<Page<T>, ApiError> {
        let size = page_size(self.limit, USUAL_PAGE);
        let mut rows = read(self.after.as_deref().map(position).transpose()?, size + 1).await?;
        let has_more = rows.len() as u64 > size;
        rows.truncate(size as usize);
        let last = rows.last().filter(|_| has_more).map(|(last, _)| serde_json::to_vec(last));
        let next = last.transpose()?.map(|json| BASE64_URL_SAFE_NO_PAD.encode(json));
        Ok(Page { entries: rows.into_iter().map(|(_, entry)| entry).collect(), next })
    }
}

pub fn page_size(limit: Option<i64>, default: i64) -> u64 {
    limit.unwrap_or(default).clamp(1, LONGEST_PAGE) as u64
}

fn position<T: DeserializeOwned>(cursor: &str) -> Result<T, ApiError> {
    let json = BASE64_URL_SAFE_NO_PAD.decode(cursor.trim()).unwrap_or_default();
    serde_json::from_slice(&json)
        .map_err(|_| ApiError::argument("after", "must be the `next` of a page of this list"))
}
