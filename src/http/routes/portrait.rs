//! A fighter's portrait: the site's own drawing, in the costume that the site would choose.

use super::{RouteResult, SVG};
use crate::http::exchange::response;
use crate::platform::{Costume, Platform};
use crate::present::Empty;
use crate::service::Context;
use crate::service::fighters::corner_unless_left;

const DRAWING: &str = include_str!("../../../web/art/crab.svg");

pub async fn get_portrait(cx: &Context<'_, impl Platform>, id: &str, _: Empty) -> RouteResult {
    let Costume { portrait, accessory, tint } = match corner_unless_left(cx, id).await? {
        Some(corner) => cx.platform.costume(&corner)?,
        None => Costume {
            portrait: "ghost".into(),
            accessory: "nothing".into(),
            tint: "#9199a8".into(),
        },
    };
    let drawing = DRAWING
        .replace(r##"color="#f0563a""##, &format!(r#"color="{tint}""#))
        .replace(r##""crab" href="#classic""##, &format!(r##""crab" href="#{portrait}""##))
        .replace(r##""worn" href="#nothing""##, &format!(r##""worn" href="#{accessory}""##));
    let mut response = response(200, SVG, without_unused_parts(&drawing).unwrap_or(drawing));
    response.headers.push(("Cache-Control", "public, max-age=300".into()));
    Ok(response)
}

/// A browser builds every part, worn or not, and a list shows dozens of portraits.
fn without_unused_parts(drawing: &str) -> Option<String> {
    let (head, rest) = drawing.split_once("<defs>")?;
    let (parts, tail) = rest.split_once("</defs>")?;
    let mut unused = Vec::<String>::new();
    for line in parts.lines() {
        if line.starts_with("    <") && !line.starts_with("    </") {
            unused.push(String::new());
        }
        if let Some(part) = unused.last_mut() {
            part.push_str(line.trim());
        }
    }
    let (mut kept, mut wanted) = (String::new(), ids_used_by(tail));
    while let Some(id) = wanted.pop() {
        let attribute = format!(r#" id="{id}""#);
        if let Some(part) = unused.extract_if(.., |part| part.contains(&attribute)).next() {
            wanted.extend(ids_used_by(&part));
            kept.push_str(&part);
        }
    }
    Some(format!("{head}<defs>{kept}</defs>{tail}"))
}

fn ids_used_by(markup: &str) -> Vec<String> {
    let links = markup.split(r##"href="#"##).skip(1);
    links.filter_map(|link| Some(link.split_once('"')?.0.into())).collect()
}
