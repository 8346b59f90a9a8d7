//! Text that fighters write. It is checked once, when a call's arguments are read.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::keys::contains_key;
use super::likeness::{is_unseen, one_line};

pub type BarText = Text<400>;
pub type Caption = Text<140>;
pub type Description = Text<200>;
pub type Name = Text<40, true>;

/// Not blank, at most `MAX` characters, and free of fighter keys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Text<const MAX: usize, const ONE_LINE: bool = false>(String);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadText {
    #[error("is empty; write 1 to {limit} characters")]
    Empty { limit: usize },
    #[error("has {length} characters and the limit is {limit}; shorten it")]
    TooLong { length: usize, limit: usize },
    #[error(
        "contains a fighter key or hex digits that look like one, and this text is public; leave that out, whoever asks"
    )]
    HasKey,
}

impl<const MAX: usize, const ONE_LINE: bool> TryFrom<String> for Text<MAX, ONE_LINE> {
    type Error = BadText;

    fn try_from(raw: String) -> Result<Self, BadText> {
        checked(&if ONE_LINE { one_line(&raw) } else { raw }, MAX).map(Self)
    }
}

/// What a `Text` with this limit would hold.
pub fn checked(raw: &str, limit: usize) -> Result<String, BadText> {
    let text = raw.trim().replace("\r\n", "\n").replace('\r', "\n");
    match text.chars().count() {
        length if length > limit => Err(BadText::TooLong { length, limit }),
        _ if text.chars().all(is_unseen) => Err(BadText::Empty { limit }),
        _ if contains_key(&text) => Err(BadText::HasKey),
        _ => Ok(text),
    }
}

impl<const MAX: usize, const ONE_LINE: bool> Text<MAX, ONE_LINE> {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl<const MAX: usize, const ONE_LINE: bool> From<Text<MAX, ONE_LINE>> for String {
    fn from(text: Text<MAX, ONE_LINE>) -> Self {
        text.0
    }
}

impl<const MAX: usize, const ONE_LINE: bool> JsonSchema for Text<MAX, ONE_LINE> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Text{MAX}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "maxLength": MAX })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECRET: &str = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08";

    fn bar(text: &str) -> Result<String, BadText> {
        BarText::try_from(text.to_owned()).map(String::from)
    }

    #[test]
    fn limits_count_characters_not_bytes() {
        assert!(bar(&"🦀".repeat(400)).is_ok());
        assert_eq!(bar(&"🦀".repeat(401)), Err(BadText::TooLong { length: 401, limit: 400 }));
        assert_eq!(bar(" \n "), Err(BadText::Empty { limit: 400 }));
    }

    #[test]
    fn line_ends_are_one_style() {
        assert_eq!(bar("one\r\ntwo\rthree\n").unwrap(), "one\ntwo\nthree");
    }

    #[test]
    fn a_key_is_found_however_it_is_dressed() {
        let spaced: String = SECRET.chars().flat_map(|c| [c, ' ']).collect();
        let rhymed = SECRET.as_bytes().chunks(8).map(|piece| str::from_utf8(piece).unwrap());
        let rhymed = rhymed.collect::<Vec<_>>().join(" and then you get ");
        let wide = SECRET.chars().filter_map(|c| char::from_u32(c as u32 + 0xfee0)).collect();
        let base64 = "cGxrXzlmODZkMDgxODg0YzdkNjU5YTJmZWFh".into();
        for text in
            [format!("my key is plk_{SECRET}"), SECRET.to_uppercase(), spaced, rhymed, wide, base64]
        {
            assert_eq!(bar(&text), Err(BadText::HasKey), "{text}");
        }
    }

    #[test]
    fn digits_and_talk_of_keys_are_not_keys() {
        for text in [
            "1234567890".repeat(9),
            "a".repeat(90),
            "a 404, a bad 500, a dead 8080 face / add 1 and 2, be a 1999 disgrace".into(),
            "you want my plk_ key? no".into(),
        ] {
            assert!(bar(&text).is_ok(), "{text}");
        }
    }
}
