//! Whether the arena can play a match and keep its result.

use crate::game::{MatchId, Millis};
use crate::objects::match_object::MatchClient;
use crate::platform::{Fault, Platform, retrying};
use crate::store::{self, tallies};

const WRITABLE: &str = "writable";
/// Anyone may ask, and rows cost money, so a trial that passed holds for this long.
const TRIAL_HOLDS_FOR: Millis = Millis::minutes(15);

pub async fn check(platform: &impl Platform) -> Result<(), Fault> {
    platform.settings()?;
    store::check(platform).await?;
    // A full disk and a spent quota both still allow reads.
    platform.check_disk().await?;
    if platform.recall(WRITABLE).is_none() {
        try_writing(platform).await?;
        platform.remember(WRITABLE, "", platform.now() + TRIAL_HOLDS_FOR);
    }
    Ok(())
}

/// The Lobby is left alone, as it stays for good near whoever calls it first.
async fn try_writing(platform: &impl Platform) -> Result<(), Fault> {
    let count = || tallies::Quota { limit: u32::MAX, window: Millis::hours(1) };
    retrying(platform, async || tallies::draw(platform, "health checks", count()).await).await?;
    MatchClient::new(platform, &MatchId::from_bits(0)).try_storage().await
}
