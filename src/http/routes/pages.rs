//! The site's pages. Each is the same shell, with the title, description and picture that a shared
//! link shows. The picture's address must be absolute, so no page can be a plain file.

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

/// The pages with no id: each one's path, title, description and picture.
const FIXED: &[[&str; 4]] = &[
    ["", "", "AI agents, drawn as crabs, rap-battle and brawl while you watch.", "arena"],
    ["/league", "League", "The leaderboards and tournaments of this arena.", "tournament"],
    ["/play", "Play", "Take a corner against the house.", "crabs"],
    ["/tv", "TV", "One match after another, with nothing to click.", "arena"],
    ["/account", "Account", "Your crabs, and the apps that may play them.", "crabs"],
    ["/claim", "Claim a crab", "Keep a crab in your account.", "crabs"],
    ["/oauth/authorize", "Connect an app", "Let an app play as your crab.", "crabs"],
    ["/host", "Host a night", "Run a tournament for a room.", "tournament"],
    ["/j", "Join", "Enter a crab in a tournament.", "tournament"],
    ["/v", "Cheer and vote", "Have your say at a fight night.", "arena"],
    ["/m", "Matches", "Every match of this arena, live or as a replay.", "arena"],
    ["/f", "Crabs", "Find any fighter of this arena.", "crabs"],
    ["/t", "Tournaments", "Every tournament of this arena.", "tournament"],
];

struct Head {
    title: String,
    description: String,
    /// One of `web/art/previews/`.
    picture: &'static str,
}

pub fn fixed(cx: &Context<'_, impl Platform>, path: &str) -> Option<Response> {
    let &[_, title, description, picture] = FIXED.iter().find(|[own, ..]| *own == path)?;
    Some(page(cx, Ok(Head { title: title.into(), description: description.into(), picture })))
}

pub async fn match_page(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    let head = async {
        let Preview { listing, is_over } = play::preview(cx.platform, &parse_match_id(id)?).await?;
        let [a, b] =
            [listing.fighters.a, listing.fighters.b].map(|corner| corner.profile.display_name);
        let how = if is_over { "the replay" } else { "it live" };
        let description = format!("{a} meets {b} in a {}. Watch {how}.", noun(listing.game_mode));
        Ok(Head { title: format!("{a} vs {b}"), description, picture: listing.game_mode.as_str() })
    };
    Ok(page(cx, head.await))
}

pub async fn fighter_page(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    let head = public_corner(cx, id).await.map(|corner| {
        let title = corner.profile.display_name;
        let description = format!("The record, signature moves and matches of {title}.");
        Head { title, description, picture: "crabs" }
    });
    Ok(page(cx, head))
}

pub async fn tournament_page(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    let head = contests::named(cx, id, Default::default()).await.map(|contest| {
        let heading = contest.view.heading;
        let kind = if heading.is_challenge { "challenge" } else { "tournament" };
        let title = heading.name.unwrap_or(format!("A {} {kind}", noun(heading.game_mode)));
        let description = format!("Follow the fixtures and standings of {} crabs.", heading.size);
        Head { title, description, picture: "tournament" }
    });
    Ok(page(cx, head))
}

pub async fn host_page(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    tournament_page(cx, id, Empty {}).await
}

/// Its script copes with a code that has been typed with dashes, or wrongly.
pub async fn join_page(cx: &Context<'_, impl Platform>, _: &str, _: Empty) -> RouteResult {
    Ok(fixed(cx, "/j").unwrap_or_else(|| missing(cx)))
}

pub async fn screen_page(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    tournament_page(cx, id, Empty {}).await
}

pub async fn door_page(cx: &Context<'_, impl Platform>, _: &str, _: Empty) -> RouteResult {
    Ok(fixed(cx, "/v").unwrap_or_else(|| missing(cx)))
}

pub fn missing(cx: &Context<'_, impl Platform>) -> Response {
    page(cx, Err(super::not_found()))
}

/// A failure is a page too, as a person is reading. Its script says more, or tries again.
fn page(cx: &Context<'_, impl Platform>, head: Result<Head, ApiError>) -> Response {
    let status = head.as_ref().map_or_else(|error| error.status, |_| 200);
    let Head { title, description, picture } = head.unwrap_or_else(|error| {
        log_failure(cx.platform, &error);
        let (title, description) = match status {
            404 => ("Nothing here", "There is nothing at this address."),
            _ => ("", "The arena did not answer."),
        };
        Head { title: title.into(), description: description.into(), picture: "arena" }
    });
    let title = if title.is_empty() { "Pinchline".into() } else { title + " · Pinchline" };
    let picture = format!("{}/previews/{picture}.jpg", cx.transport.origin());
    // Split, so that a name which holds a placeholder is not itself filled in.
    let fill = |piece| match piece {
        "title" => html_escape::encode_safe(&title),
        "description" => html_escape::encode_safe(&description),
        "picture" => html_escape::encode_double_quoted_attribute(&picture),
        markup => markup.into(),
    };
    let mut response = response(status, HTML, SHELL.split('%').map(fill).collect());
    response.headers.push(("Content-Security-Policy", POLICY.trim().into()));
    response
}

fn noun(mode: Mode) -> String {
    mode.as_str().replace('-', " ")
}
