//! The site's pages that people share. Each is the same shell, with a title and description for previews.

use super::{HTML, RouteResult};
use crate::game::Mode;
use crate::http::Response;
use crate::http::exchange::response;
use crate::platform::Platform;
use crate::present::{ApiError, Empty, Preview};
use crate::service::fighters::public_corner;
use crate::service::play::{self, parse_match_id};
use crate::service::{Context, contests, log_failure};

const SHELL: &str = include_str!("../../../web/page.html");
const POLICY: &str = include_str!("../../../web/csp.txt");

pub async fn match_page(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    Ok(page(cx, async {
        let Preview { listing, is_over } = play::preview(cx.platform, &parse_match_id(id)?).await?;
        let [a, b] =
            [listing.fighters.a, listing.fighters.b].map(|corner| corner.profile.display_name);
        let how = if is_over { "the replay" } else { "it live" };
        let description = format!("{a} meets {b} in a {}. Watch {how}.", noun(listing.game_mode));
        Ok((format!("{a} vs {b}"), description))
    })
    .await)
}

pub async fn fighter_page(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    Ok(page(cx, async {
        let name = public_corner(cx, id).await?.profile.display_name;
        let description = format!("The record, signature moves and recent matches of {name}.");
        Ok((name, description))
    })
    .await)
}

pub async fn tournament_page(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    Ok(page(cx, async {
        let heading = contests::named(cx, id, Default::default()).await?.view.heading;
        let kind = if heading.is_challenge { "challenge" } else { "tournament" };
        let title = format!("A {} {kind}", noun(heading.game_mode));
        Ok((title, format!("Follow the fixtures and standings of {} crabs.", heading.size)))
    })
    .await)
}

pub async fn missing(cx: &Context<'_, impl Platform>) -> Response {
    page(cx, async { Err(ApiError::new(404, "not_found", "There is no such page.")) }).await
}

/// A failure is a page too, as a person is reading.
async fn page(
    cx: &Context<'_, impl Platform>,
    preview: impl Future<Output = Result<(String, String), ApiError>>,
) -> Response {
    let (status, (title, description)) = match preview.await {
        Ok(preview) => (200, preview),
        Err(error) => {
            log_failure(cx.platform, &error);
            (error.status, ("Nothing here".into(), error.hint.to_string()))
        }
    };
    // Split, so that a name which holds a placeholder is not itself filled in.
    let fill = |piece| match piece {
        "title" => html_escape::encode_safe(&format!("{title} · Pinchline")).into_owned(),
        "description" => html_escape::encode_safe(&description).into_owned(),
        markup => markup.to_owned(),
    };
    let mut response = response(status, HTML, SHELL.split('%').map(fill).collect());
    response.headers.push(("Content-Security-Policy", POLICY.trim().into()));
    response
}

fn noun(mode: Mode) -> String {
    mode.as_str().replace('-', " ")
}
