//! How text looks to a reader, whatever characters it is made of.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::game::{Corner, Pair};

const JOINERS: [char; 4] = ['\u{200c}', '\u{200d}', '\u{fe0e}', '\u{fe0f}'];
/// As `shape` writes them.
const SMALL_CAPITALS: &str = "ᴀʙᴄᴅᴇꜰɢʜɪᴊĸʟʍɴᴏᴘꞯʀꜱᴛᴜᴠᴡxʏᴢ";
const BLANK_BRAILLE: char = '\u{2800}';

/// Whether a character is blank or invisible.
pub fn is_unseen(c: char) -> bool {
    is_gap(c) || (!c.is_ascii() && shape(c.encode_utf8(&mut [0; 4])).is_empty())
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c.is_control() || c == BLANK_BRAILLE
}

/// Single spaces, and no invisible characters but those that emoji and some scripts are spelt with.
pub fn one_line(text: &str) -> String {
    let clean = |word: &str| {
        let mut kept = String::new();
        for c in word.chars() {
            if !is_unseen(c) || kept.chars().next_back().is_some_and(|last| joins(last, c)) {
                kept.push(c);
            }
        }
        kept
    };
    let words: Vec<_> = text.split(is_gap).map(clean).filter(|word| !word.is_empty()).collect();
    words.join(" ").nfc().collect()
}

/// Tags spell the flags of Scotland, Wales and England.
fn joins(last: char, unseen: char) -> bool {
    let is_tag = |c| ('\u{e0020}'..='\u{e007f}').contains(&c);
    let is_keycap = unseen == '\u{fe0f}' && (last.is_ascii_digit() || "#*".contains(last));
    is_keycap
        || (JOINERS.contains(&unseen) && !last.is_ascii())
        || (is_tag(unseen) && (last == '🏴' || is_tag(last)))
}

/// Unicode's NFKC, which turns styled letters and digits into plain ones. ASCII is plain already.
pub fn compatible(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfkc().collect() }
}

/// The same for two texts that could be mistaken for each other: their skeleton, by Unicode's
/// UTS #39. Case and accents can be seen, so they count.
pub fn shape(text: &str) -> String {
    unicode_security::skeleton(&compatible(text)).collect()
}

/// The letters that a text would be read as: lower case, with no accents or invisible characters,
/// and Latin wherever a character looks Latin.
pub fn plain(text: &str) -> String {
    let is_accent = |c: &char| matches!(c, '\u{300}'..='\u{36f}' | '\u{1ab0}'..='\u{1aff}' | '\u{1dc0}'..='\u{1dff}' | '\u{20d0}'..='\u{20ff}');
    let mut plain = String::with_capacity(text.len());
    for c in compatible(text).chars() {
        match c {
            _ if is_gap(c) => plain.push(' '),
            _ if c.is_ascii() || (is_unspaced(c) && c.is_alphabetic() && !is_unseen(c)) => {
                plain.push(c.to_ascii_lowercase())
            }
            _ => match shape(c.encode_utf8(&mut [0; 4]))
                .chars()
                .filter(|c| !is_accent(c))
                .collect::<String>()
                .as_str()
            {
                // UTS #39 files every I under l, and every m under rn.
                "l" if c.is_uppercase() && !"ĹĻĽŁ".contains(c) => plain.push('i'),
                "rn" => plain.push('m'),
                shape => plain.extend(shape.chars().map(undressed).flat_map(char::to_lowercase)),
            },
        }
    }
    plain
}

/// Small capitals and letters in black circles or squares, which UTS #39 leaves alone.
fn undressed(c: char) -> char {
    let alphabets = [('🅐'..='🅩'), ('🅰'..='🆉')];
    let place =
        alphabets.into_iter().find_map(|mut letters| letters.position(|letter| letter == c));
    let place = place.or_else(|| SMALL_CAPITALS.chars().position(|letter| letter == c));
    place.and_then(|place| ('a'..='z').nth(place)).unwrap_or(c)
}

/// Thai, Lao, Chinese, Japanese and Korean, where no space need mark the end of a word.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{2e80}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
}

/// As `shape`, but blind to case, accents and spacing too, and to all but letters and digits.
pub fn outline(text: &str) -> String {
    caseless_shape(text).chars().filter(|c| c.is_alphanumeric()).collect()
}

fn caseless_shape(text: &str) -> String {
    shape(&plain(text).replace('i', "l")).to_lowercase()
}

/// Whether `name`, which has the same `shape` as `other`, is a disguised copy of it. Honest names
/// can look alike too, as "AI" and "Al" do, so a word that differs must also be oddly spelt.
pub fn imitates(name: &str, other: &str) -> bool {
    // As in "CIaw", "C1aw" and "R0ck".
    let hides_a_letter = |word: &str| {
        word.as_bytes().array_windows().any(|[before, sign, after]| {
            before.is_ascii_alphabetic() && b"I1|0".contains(sign) && after.is_ascii_lowercase()
        })
    };
    name.split(' ').zip(other.split(' ')).any(|(ours, theirs)| {
        ours != theirs && (!ours.is_ascii() || (theirs.is_ascii() && hides_a_letter(ours)))
    })
}

/// Numbers two names that read the same. The number comes first, as a long name is cut at its end.
pub fn tell_apart(corners: &mut Pair<Corner>) {
    // Emoji and signs such as the + of "C++" do tell names apart.
    let is_punctuation = |c| " -_.,:;!?'()[]".contains(c);
    let reading =
        |corner: &Corner| caseless_shape(&corner.profile.display_name).replace(is_punctuation, "");
    if reading(&corners.a) == reading(&corners.b) {
        corners.a.profile.display_name.insert_str(0, "(1) ");
        corners.b.profile.display_name.insert_str(0, "(2) ");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_loses_its_breaks_and_what_cannot_be_seen() {
        for dressed in [
            "Ada\r\n\tClaw ",
            "A\u{200b}d\u{200d}a\u{a0}\u{202e}Claw\u{e0041}",
            "\u{3164} Ada\u{2800}Claw",
        ] {
            assert_eq!(one_line(dressed), "Ada Claw", "{dressed:?}");
        }
    }

    #[test]
    fn dressed_letters_read_as_plain_ones() {
        for dressed in ["ＩＭ ＣＲＡＢ", "Ím çrâb", "ΙΜ СRАВ", "ɪᴍ ᴄʀᴀʙ", "🅸🅼 🅒🅡🅐🅑", "𝓲𝓶 𝔠𝔯𝔞𝔟"]
        {
            assert_eq!(plain(dressed), "im crab", "{dressed}");
        }
        assert_eq!(plain("ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡxʏᴢ"), String::from_iter('a'..='z'));
    }
}
