//! Hourly limits on the calls that write to the database or run the judge. `RATE_LIMITS=off` lifts them.

use std::net::IpAddr;

use super::{Context, Stop};
use crate::game::{AgentId, Millis};
use crate::identity::Hash;
use crate::platform::{Fault, Platform};
use crate::present::{Guide, RefusalFields};
use crate::store::tallies::{self, Quota};

pub struct Limit {
    of: &'static str,
    per_hour: u32,
}

/// Enough for a few full tournaments from one machine.
pub const NEW_FIGHTERS: Limit = Limit { of: "new fighters from your address", per_hour: 200 };
pub const PROFILE_CHANGES: Limit = Limit { of: "profile changes", per_hour: 120 };
pub const NEW_KEYS: Limit = Limit { of: "new keys", per_hour: 20 };
pub const CONTESTS: Limit = Limit { of: "challenges and tournaments", per_hour: 120 };
/// A whole room may share one address.
pub const GUESTS: Limit = Limit { of: "places taken from your address", per_hour: 300 };
pub const PRACTICE_BARS: Limit = Limit { of: "practice bars from your address", per_hour: 600 };
pub const JUDGE_CHECKS: Limit = Limit { of: "judge checks from your address", per_hour: 30 };
pub const PICKS: Limit = Limit { of: "picks from your address", per_hour: 30 };
pub const SESSIONS: Limit = Limit { of: "sessions", per_hour: 300 };
pub const CLAIM_LINKS: Limit = Limit { of: "claim links", per_hour: 20 };
pub const ACCOUNT_STEPS: Limit =
    Limit { of: "sign-ins and consents from your address", per_hour: 300 };
pub const CLIENTS: Limit = Limit { of: "OAuth clients from your address", per_hour: 200 };
/// A request may name its client by an https address, which the OAuth library then fetches.
pub const CLIENT_LOOKUPS: Limit = Limit { of: "look-ups of OAuth clients", per_hour: 300 };
pub const TOKENS: Limit = Limit { of: "access tokens", per_hour: 120 };

impl Limit {
    /// Takes one from a fighter's limit or, with none, from that of the caller's address.
    /// If none is left it writes nothing, and gives the wait.
    pub async fn draw<P: Platform>(
        &self,
        cx: &Context<'_, P>,
        fighter: Option<&AgentId>,
    ) -> Result<Option<Millis>, Fault> {
        let Some(network) = limited_network(cx)? else { return Ok(None) };
        let name = Hash::of(self.of, &fighter.map_or(network, AgentId::to_string));
        let quota = Quota { limit: self.per_hour, window: Millis::seconds(60 * 60) };
        tallies::draw(cx.platform, name.as_str(), quota).await
    }

    /// As `draw`, and refuses the call if none is left.
    pub async fn enforce<P: Platform>(
        &self,
        cx: &Context<'_, P>,
        fighter: Option<&AgentId>,
    ) -> Result<(), Stop> {
        let Some(wait) = self.draw(cx, fighter).await? else { return Ok(()) };
        let hint =
            format!("Too many {} this hour, so nothing was done; try again in {wait}.", self.of);
        Err(cx.refuse(RefusalFields::throttled(wait), Guide::carry_on(fighter, hint)))
    }
}

/// The caller's address as limits count it, unless they are lifted.
pub fn limited_network(cx: &Context<'_, impl Platform>) -> Result<Option<String>, Fault> {
    let address = || network(&cx.transport.client_address().unwrap_or_default());
    Ok(cx.platform.settings()?.rate_limits.then(address))
}

/// One IPv6 customer has a whole /64.
fn network(address: &str) -> String {
    match address.trim().parse::<IpAddr>().map(|address| address.to_canonical()) {
        Ok(IpAddr::V6(address)) => format!("{:x}/64", address.to_bits() >> 64),
        Ok(address) => address.to_string(),
        Err(_) => String::new(),
    }
}
