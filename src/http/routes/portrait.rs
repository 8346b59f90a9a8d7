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
    let mut response = response(200, SVG, drawing);
    response.headers.push(("Cache-Control", "public, max-age=300".into()));
    Ok(response)
}
