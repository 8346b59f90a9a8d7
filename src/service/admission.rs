//! Who may make a fighter or an account, and under what name.

use super::{Context, Stop, limits};
use crate::game::AgentId;
use crate::game::text::HIDDEN;
use crate::house;
use crate::identity::{Hash, RegistrationCode};
use crate::moderation::likeness::{imitates, outline};
use crate::platform::{Fault, Platform};
use crate::present::ApiError;
use crate::store::{accounts, fighters, moderation};

/// Spends one of the address's new fighters or, where registration is closed, one use of a code.
/// The code that made an account covers its first fighter too.
pub async fn admit(cx: &Context<'_, impl Platform>) -> Result<(), Stop> {
    if cx.platform.settings()?.open_registration {
        return limits::NEW_FIGHTERS.enforce(cx, None).await;
    }
    match cx.sign_in() {
        Some(sign_in) if accounts::spend_invitation(cx.platform, &sign_in).await? => Ok(()),
        _ => Ok(require_code(cx, moderation::spend_code).await.map(drop)?),
    }
}

/// Whether the new account took a use of a code.
pub async fn admit_account(cx: &Context<'_, impl Platform>) -> Result<bool, ApiError> {
    require_code(cx, moderation::spend_code).await
}

/// Fails if `admit_account` would, but spends nothing.
pub async fn check_invited(cx: &Context<'_, impl Platform>) -> Result<(), ApiError> {
    require_code(cx, moderation::has_code).await.map(drop)
}

/// Whether registration is closed. If it is, the call's code must pass `is_good`.
async fn require_code<P: Platform>(
    cx: &Context<'_, P>,
    is_good: impl AsyncFn(&P, &Hash) -> Result<bool, Fault>,
) -> Result<bool, ApiError> {
    if cx.platform.settings()?.open_registration {
        return Ok(false);
    }
    let hint = match cx.registration_code.as_deref().map(RegistrationCode::parse) {
        Some(code) if is_good(cx.platform, &code.hash()).await? => return Ok(true),
        Some(_) => {
            "That `registration_code` is wrong, used up or expired; ask this arena's operator for another."
        }
        None => {
            "This arena makes new fighters by invitation. Send the same call with the extra argument \
            `registration_code` (it starts with reg_) from its operator, or send the `fighter_key` that you have."
        }
    };
    Err(ApiError::new(403, "registration_closed", hint))
}

/// Fighters may have the very same name, but not a disguised copy of another's. A plain ASCII name
/// is never the imitation of a fancier one, so nobody can squat on it with a look-alike.
pub async fn check_name(
    cx: &Context<'_, impl Platform>,
    name: &str,
    owner: Option<&AgentId>,
) -> Result<(), ApiError> {
    check_not_the_house("display_name", name)?;
    let alike = fighters::names_like(cx.platform, name, owner).await?;
    if alike.iter().any(|other| imitates(name, other)) && alike.iter().all(|other| other != name) {
        return Err(taken("display_name", "another fighter's name"));
    }
    Ok(())
}

pub fn check_not_the_house(field: &str, name: &str) -> Result<(), ApiError> {
    let outlined = outline(name).replace("house", "");
    let is_house = house::ROSTER.iter().any(|fighter| outline(fighter.display_name) == outlined);
    if is_house || name == HIDDEN {
        Err(taken(field, "a name that is the house's"))
    } else {
        Ok(())
    }
}

fn taken(field: &str, what: &str) -> ApiError {
    let hint = format!("`{field}` could be mistaken for {what}; choose one that looks different.");
    ApiError::new(400, "name_taken", hint)
}
