//! The site's pages that people share. Each is the same shell, with a title and description for previews.

use super::HTML;
use super::fighters::public_corner;
use super::matches::spectate;
use crate::api::answer::{Empty, response};
use crate::api::context::Context;
use crate::api::{ApiError, Response, tools};
use crate::arena::ring::Ask;
use crate::game::{Corner, Mode, Pair, Phase};
use crate::platform::{Fault, Platform};

const SHELL: &str = include_str!("../../../web/page.html");
const POLICY: &str = include_str!("../../../web/csp.txt");

/// What a preview needs of a match's public state.
#[derive(serde::Deserialize)]
struct Bill {
    game_mode: Mode,
    phase: Phase,
    fighters: Pair<Corner>,
}

pub async fn match_page<P: Platform>(
    cx: &Context<'_, P>,
    id: &str,
    _: Empty,
) -> Result<Response, ApiError> {
    Ok(page(cx, async {
        let state = spectate(cx, id, Ask::Watch { since_seq: None }).await?;
        let bill: Bill = serde_json::from_str(&state.body).map_err(Fault::from)?;
        let [a, b] = [bill.fighters.a, bill.fighters.b].map(|corner| corner.profile.display_name);
        let how = if bill.phase == Phase::Complete { "the replay" } else { "it live" };
        let description = format!("{a} meets {b} in a {}. Watch {how}.", noun(bill.game_mode));
        Ok((format!("{a} vs {b}"), description))
    })
    .await)
}

pub async fn fighter_page<P: Platform>(
    cx: &Context<'_, P>,
    id: &str,
    _: Empty,
) -> Result<Response, ApiError> {
    Ok(page(cx, async {
        let name = public_corner(cx, id).await?.profile.display_name;
        let description = format!("The record, signature moves and recent matches of {name}.");
        Ok((name, description))
    })
    .await)
}

pub async fn tournament_page<P: Platform>(
    cx: &Context<'_, P>,
    id: &str,
    _: Empty,
) -> Result<Response, ApiError> {
    Ok(page(cx, async {
        let heading = tools::named_contest(cx, id).await?.heading;
        let kind = if heading.is_challenge { "challenge" } else { "tournament" };
        let title = format!("A {} {kind}", noun(heading.game_mode));
        Ok((title, format!("Follow the fixtures and standings of {} crabs.", heading.size)))
    })
    .await)
}

pub async fn missing<P: Platform>(cx: &Context<'_, P>) -> Response {
    page(cx, async { Err(ApiError::new(404, "not_found", "There is no such page.")) }).await
}

/// A failure is a page too, as a person is reading.
async fn page<P: Platform>(
    cx: &Context<'_, P>,
    preview: impl Future<Output = Result<(String, String), ApiError>>,
) -> Response {
    let (status, (title, description)) = match preview.await {
        Ok(preview) => (200, preview),
        Err(error) => {
            error.log(cx.platform);
            (error.status, ("Nothing here".into(), error.hint.to_string()))
        }
    };
    // Split, so that a name which holds a placeholder is not itself filled in.
    let fill = |piece| match piece {
        "title" => html_escape::encode_safe(&format!("{title} · Pinchline")).into_owned(),
        "description" => html_escape::encode_safe(&description).into_owned(),
        markup => markup.to_owned(),
    };
    let mut response = response(status, None, HTML, SHELL.split('%').map(fill).collect());
    response.headers.push(("Content-Security-Policy", POLICY.trim().into()));
    response
}

fn noun(mode: Mode) -> String {
    mode.as_str().replace('-', " ")
}
