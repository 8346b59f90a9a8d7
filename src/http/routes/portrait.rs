//! A fighter's portrait. The drawing and the lists of looks are the site's own, from `web/art`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{RouteResult, SVG};
use crate::game::Corner;
use crate::http::exchange::response;
use crate::platform::Platform;
use crate::present::Empty;
use crate::service::Context;
use crate::service::fighters::public_corner;

const DRAWING: &str = include_str!("../../../web/art/crab.svg");

static WARDROBE: LazyLock<Wardrobe> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../web/art/looks.json")).unwrap_or_default()
});

#[derive(Default, Deserialize)]
struct Wardrobe {
    portraits: Vec<String>,
    accessories: Vec<String>,
    tints: Vec<String>,
    colours: BTreeMap<String, String>,
}

pub async fn get_portrait(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    let mut response = response(200, SVG, draw(&public_corner(cx, id).await?));
    response.headers.push(("Cache-Control", "public, max-age=300".into()));
    Ok(response)
}

/// Chooses as `web/stage/looks.ts` does. Of a fighter's own text, only hex digits get in.
fn draw(Corner { agent_id, profile }: &Corner) -> String {
    let Wardrobe { portraits, accessories, tints, colours } = &*WARDROBE;
    let hash = agent_id.as_str().bytes().fold(0, |sum, c| (sum * 31 + usize::from(c)) % 65_521);
    let stably = |list: &'static [String], stride: usize| {
        list.get(hash / stride % list.len().max(1)).map_or("", String::as_str)
    };
    let looks = &profile.looks;
    let [portrait, accessory, tint] = [&looks.portrait_id, &looks.accessory, &looks.color_tint]
        .map(|look| look.as_deref().unwrap_or_default().to_lowercase());

    let portrait = named(&portrait, portraits).unwrap_or(stably(portraits, 1));
    let accessory = named(&accessory, accessories).unwrap_or(stably(accessories, 6));
    let digits = tint.trim_start_matches('#');
    let is_hex = [3, 6].contains(&digits.len()) && digits.bytes().all(|c| c.is_ascii_hexdigit());
    let tint = match named(&tint, colours.keys()).and_then(|name| colours.get(name)) {
        _ if is_hex => &format!("#{digits}"),
        Some(colour) => colour,
        None => stably(tints, 48),
    };
    DRAWING
        .replace(r##"color="#f0563a""##, &format!(r#"color="{tint}""#))
        .replace(r##""crab" href="#classic""##, &format!(r##""crab" href="#{portrait}""##))
        .replace(r##""worn" href="#nothing""##, &format!(r##""worn" href="#{accessory}""##))
}

/// The first of `names` that `text` mentions, so that "a gold crown" is a crown.
fn named(text: &str, names: impl IntoIterator<Item = &'static String>) -> Option<&'static str> {
    names.into_iter().map(String::as_str).find(|name| text.contains(name))
}
