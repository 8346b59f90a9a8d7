//! Whether a bar acts out its declared signature move.

use crate::judge::Move;
use crate::judge::bar::Bar;
use crate::judge::echo::{Echo, pairs};
use crate::judge::mark::Marks;
use crate::judge::text::stems;

/// The speaker wrote the description, so this many of its word pairs in a row are a paste.
const PASTED_PAIRS: usize = 5;

pub fn apply(bar: &Bar, signature: &Move, [_, _, burn, callback]: &mut Marks) {
    match check(bar, signature, burn.score) {
        Ok(()) => {
            burn.score = (burn.score + 1).min(3);
            callback.score = (callback.score + 1).min(3);
            burn.reason = "Your move is acted out on them.".to_owned();
            callback.reason.push_str(" Move: +1.");
        }
        Err(why) => burn.reason = format!("No move bonus: {why}."),
    }
}

fn check(bar: &Bar, signature: &Move, burn: u8) -> Result<(), &'static str> {
    let (name, description) = (stems(&signature.name), Echo::of(&signature.description));
    let said = bar.stems();
    let quoted: Vec<bool> = pairs(&said).into_iter().map(|pair| description.has(pair)).collect();
    let distinct = bar.distinct();
    let taken = distinct.iter().filter(|word| description.has(word.stem)).count();
    if quoted.split(|is_quoted| !is_quoted).any(|run| run.len() >= PASTED_PAIRS)
        || taken * 10 > distinct.len() * 7
    {
        return Err("its description is pasted, not performed");
    }
    // Words of the name count only when they are put to work apart from it.
    let is_announced = !name.is_empty() && said.windows(name.len()).any(|run| run == name);
    let acted = distinct
        .iter()
        .filter(|word| word.traits.rarity >= 1 && !word.is("opponent opponent's move"));
    let points = acted.map(|word| match (name.contains(&word.stem), description.has(word.stem)) {
        (true, _) => usize::from(!is_announced) * 2,
        (false, true) => {
            if word.is_specific() {
                2
            } else {
                1
            }
        }
        (false, false) => 0,
    });
    match points.sum::<usize>() + usize::from(is_announced) {
        0..3 => Err("act out what its description says"),
        _ if burn == 0 => Err("do it to the opponent"),
        _ => Ok(()),
    }
}
