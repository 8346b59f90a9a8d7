//! Arguments as models really send them, made to fit the schema that was declared for them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde::de::value::MapDeserializer;
use serde_json::Value;

use super::schema::{Kind, Schema, Shape, schema_of};
use crate::game::text::folded;
use crate::moderation::keys::contains_key;
use crate::moderation::text::checked;
use crate::platform::Platform;
use crate::present::ApiError;
use crate::service::{CommonArguments, Context, screen};

const FILLER_WORDS: [&str; 5] = ["null", "none", "nil", "undefined", "n/a"];

/// Arguments as they were sent.
pub type Fields = BTreeMap<String, Value>;

/// Arguments with the names and types that their schema gives them.
type Fitted<'a> = Vec<(&'a str, Value)>;

/// What is wrong with a value. Its path is built as the error returns, so a good value builds none.
struct Misfit {
    path: String,
    problem: String,
}

/// In no tool's schema, as few arenas need it. The refusal that wants it names it.
#[derive(Deserialize, JsonSchema)]
struct Unlisted {
    registration_code: Option<String>,
}

/// Named, as each use of `schema_of!` works its schema out afresh.
pub const COMMON: fn() -> &'static Schema = || schema_of!(CommonArguments);

/// Reads a call's own arguments and the common ones, screens its text, and notes what is left over.
pub fn read<T: DeserializeOwned>(
    cx: &mut Context<'_, impl Platform>,
    shape: &Shape,
    mut given: Fields,
) -> Result<T, ApiError> {
    let own = fit(shape, &mut given)?;
    cx.common = take(&COMMON().shape, &mut given)?;
    cx.registration_code =
        take::<Unlisted>(&schema_of!(Unlisted).shape, &mut given)?.registration_code;
    cx.warning = warning(&given);
    let mut texts = Vec::new();
    for (field, value) in &own {
        public_texts(shape.properties.get(*field), value, &mut |text| texts.push((*field, text)));
    }
    screen::texts(cx, &texts)?;
    parse(own)
}

/// A JSON object, or nothing at all.
pub fn fields(json: &[u8]) -> Result<Fields, ApiError> {
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json).trim_ascii();
    let fields = serde_json::from_slice(if json.is_empty() { b"null" } else { json });
    fields.map(Option::unwrap_or_default).map_err(|error| {
        let problem = match error.is_data() {
            true => "The arguments must be a JSON object.".into(),
            false => format!("The body is not valid JSON: {error}."),
        };
        ApiError::new(400, "malformed_json", problem)
    })
}

/// Takes the fields that `shape` declares out of `given`, and leaves the rest there.
pub fn take<T: DeserializeOwned>(shape: &Shape, given: &mut Fields) -> Result<T, ApiError> {
    parse(fit(shape, given)?)
}

/// As `take`, but leaves the fields as JSON.
fn fit<'a>(shape: &'a Shape, given: &mut Fields) -> Result<Fitted<'a>, ApiError> {
    take_fields(shape, given).map_err(|misfit| ApiError::argument(&misfit.path, misfit.problem))
}

fn parse<T: DeserializeOwned>(fitted: Fitted) -> Result<T, ApiError> {
    serde_path_to_error::deserialize(MapDeserializer::new(fitted.into_iter()))
        .map_err(|error| ApiError::argument(&error.path().to_string(), error.inner()))
}

/// Names the fields that nothing took.
fn warning(unknown: &Fields) -> Option<String> {
    let names = unknown.keys().take(8).filter(|name| !contains_key(name));
    let names: Vec<String> = names.map(|name| name.chars().take(40).collect()).collect();
    (!unknown.is_empty()).then(|| format!("Ignored unknown arguments: {}.", names.join(", ")))
}

/// Moves the field `alias` to `name`, unless that was sent too.
pub fn rename(given: &mut Fields, alias: &str, name: &str) {
    let is_sent = given.iter().any(|(key, value)| is_spelling_of(key, name) && !is_absent(value));
    if !is_sent && let Some(value) = remove(given, alias) {
        given.insert(name.into(), value);
    }
}

fn public_texts<'a>(shape: Option<&Shape>, value: &'a Value, found: &mut dyn FnMut(&'a str)) {
    let Some(shape) = shape else { return };
    match value {
        Value::String(text) if shape.max_length.is_some() => found(text),
        Value::Array(items) => {
            items.iter().for_each(|item| public_texts(shape.items.as_deref(), item, found))
        }
        Value::Object(fields) => fields
            .iter()
            .for_each(|(name, value)| public_texts(shape.properties.get(name), value, found)),
        _ => {}
    }
}

fn take_fields<'a>(shape: &'a Shape, given: &mut Fields) -> Result<Fitted<'a>, Misfit> {
    let mut taken = Vec::new();
    for (name, field) in &shape.properties {
        let is_required = shape.required.contains(name);
        // A required text is taken as it is: a bar may well be the word "null".
        let counts =
            |value: &Value| if is_required { !value.is_null() } else { !is_filler(field, value) };
        let value = match remove(given, name).filter(counts) {
            Some(value) => coerce(field, value),
            None if is_required => Err(Misfit::new(format!("is missing; send {field}"))),
            None => continue,
        };
        taken.push((name.as_str(), value.map_err(|misfit| misfit.inside(name))?));
    }
    Ok(taken)
}

fn remove(given: &mut Fields, name: &str) -> Option<Value> {
    given.remove(name).or_else(|| {
        let spelling = given.keys().find(|key| is_spelling_of(key, name))?.clone();
        given.remove(&spelling)
    })
}

/// `matchId` and `Match-ID` are `match_id`.
fn is_spelling_of(key: &str, name: &str) -> bool {
    let letters =
        |text| str::bytes(text).filter(|c| !b"_- ".contains(c)).map(|c| c.to_ascii_lowercase());
    letters(key).eq(letters(name))
}

fn is_absent(value: &Value) -> bool {
    value.is_null() || value.as_str().is_some_and(|text| matches!(text.trim(), "" | "null"))
}

/// What a framework puts in an option that it does not use, where that cannot have been meant.
fn is_filler(shape: &Shape, value: &Value) -> bool {
    let is_free_text = shape.kind == Kind::String && shape.max_length.is_some();
    match value {
        _ if is_absent(value) => true,
        Value::String(_) if is_free_text => false,
        Value::String(text) if text.trim() == "0" => is_filler(shape, &0.into()),
        Value::String(text) => {
            FILLER_WORDS.iter().any(|word| text.trim().eq_ignore_ascii_case(word))
        }
        Value::Number(number) if number.as_f64() == Some(0.) => match shape.kind {
            Kind::Integer => shape.minimum > Some(0),
            Kind::String => false,
            _ => true,
        },
        Value::Bool(false) => shape.kind != Kind::Boolean,
        // An empty list can be meant: it clears the one before.
        Value::Array(items) if items.is_empty() => shape.kind != Kind::Array,
        Value::Array(items) => {
            items.iter().all(|item| is_filler(shape.items.as_deref().unwrap_or(shape), item))
        }
        Value::Object(fields) => fields.values().all(is_absent),
        _ => false,
    }
}

fn coerce(shape: &Shape, value: Value) -> Result<Value, Misfit> {
    let wrong = || Misfit::new(format!("must be {shape}"));
    match (shape.kind, unquoted(shape.kind, value)) {
        (Kind::String, Value::String(text)) => match (&shape.options, shape.max_length) {
            (Some(options), _) => {
                let option = options.iter().find(|option| names_option(&text, option));
                option.map(|option| option.as_str().into()).ok_or_else(wrong)
            }
            // Checked here, where its path is known: serde loses that inside a flattened struct.
            (None, Some(limit)) => checked(&text, limit).map(Value::String).map_err(Misfit::new),
            (None, None) => Ok(text.into()),
        },
        // An id or a key may be any token. Text that is shown, which has a limit, must be text.
        (Kind::String, Value::Number(number))
            if shape.max_length.is_none() && shape.options.is_none() =>
        {
            Ok(number.to_string().into())
        }
        (Kind::Boolean, flag @ Value::Bool(_)) => Ok(flag),
        (Kind::Integer, Value::Number(number)) => {
            let exact = number.as_f64().unwrap_or_default();
            let fits = exact as i64 >= shape.minimum.unwrap_or(i64::MIN)
                && shape.maximum.is_none_or(|most| exact as i64 <= most && exact.fract() == 0.);
            fits.then(|| (exact as i64).into()).ok_or_else(wrong)
        }
        (Kind::Array, value) if let Some(item_shape) = &shape.items => {
            let items = match value {
                Value::Array(items) => items,
                Value::String(list) => list.split(',').map(|item| item.trim().into()).collect(),
                single => vec![single],
            };
            let count = items.len();
            if let Some(most) = shape.max_items.filter(|&most| count > most) {
                return Err(Misfit::new(format!("has {count} entries and the limit is {most}")));
            }
            let item = |(place, item)| {
                coerce(item_shape, item).map_err(|misfit| misfit.inside(&format!("[{place}]")))
            };
            items.into_iter().enumerate().map(item).collect()
        }
        (Kind::Object, Value::Object(fields)) => {
            let fitted = take_fields(shape, &mut fields.into_iter().collect());
            fitted.map(Value::from_iter).map_err(|misfit| misfit.inside("."))
        }
        _ => Err(wrong()),
    }
}

/// A number, flag, list or object that arrived as a string.
fn unquoted(kind: Kind, value: Value) -> Value {
    let parsed = match (kind, &value) {
        (Kind::Boolean, Value::String(text)) => text.trim().to_ascii_lowercase().parse().ok(),
        (Kind::Integer | Kind::Array | Kind::Object, Value::String(text)) => text.parse().ok(),
        _ => None,
    };
    parsed.unwrap_or(value)
}

/// Case and separators do not matter, and the first word is enough: `rap` is `rap-battle`.
fn names_option(text: &str, option: &str) -> bool {
    let text = folded(text);
    text == folded(option) || option.split('-').next() == Some(&text)
}

impl Misfit {
    fn new(problem: impl ToString) -> Self {
        Self { path: String::new(), problem: problem.to_string() }
    }

    fn inside(self, outer: &str) -> Self {
        Self { path: format!("{outer}{}", self.path), ..self }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    use crate::game::Mode;
    use crate::moderation::text::BarText;

    #[derive(Debug, PartialEq, Deserialize, JsonSchema)]
    struct Sample {
        text: BarText,
        modes: Option<Vec<Mode>>,
        timeout_ms: Option<i64>,
        flag: Option<bool>,
    }

    fn read(given: Value) -> Result<Sample, String> {
        take(&schema_of!(Sample).shape, &mut serde_json::from_value(given).unwrap())
            .map_err(|error| error.hint.into())
    }

    #[test]
    fn loose_input_gives_the_same_result_as_clean_input() {
        let clean = read(
            json!({ "text": "hi", "modes": ["rap-battle"], "timeout_ms": 1500, "flag": true }),
        );
        assert!(clean.is_ok());
        for modes in [json!("RAP"), json!("[\"Rap Battle\"]"), json!([" rap_battle"])] {
            assert_eq!(
                read(
                    json!({ "Text": " hi\r\n", "modes": modes, "timeoutMs": " 1500.0", "flag": "True" })
                ),
                clean
            );
        }
        assert_eq!(
            read(json!({ "text": "hi", "modes": "", "timeout_ms": "null", "flag": null })),
            read(json!({ "text": "hi" }))
        );
    }

    #[test]
    fn a_filler_is_absent_only_where_it_cannot_be_meant() {
        let bare = read(json!({ "text": "hi" }));
        for filler in [json!("None"), json!("undefined"), json!({}), json!([""]), json!([null])] {
            let filled =
                json!({ "text": "hi", "modes": filler, "timeout_ms": filler, "flag": filler });
            assert_eq!(read(filled), bare);
        }
        assert_eq!(
            read(json!({ "text": "hi", "modes": 0, "timeout_ms": false, "flag": [] })),
            bare
        );
        let meant =
            read(json!({ "text": "none", "modes": [], "timeout_ms": "0", "flag": false })).unwrap();
        assert_eq!(
            (meant.text.as_str(), meant.modes, meant.timeout_ms, meant.flag),
            ("none", Some(Vec::new()), Some(0), Some(false))
        );
    }

    #[test]
    fn a_bar_is_never_reinterpreted() {
        for text in ["null", "[1, 2]", "123", "true", "{\"a\": 1}"] {
            assert_eq!(read(json!({ "text": text })).unwrap().text.as_str(), text);
        }
    }

    #[test]
    fn an_error_names_the_field_and_what_would_be_right() {
        let error = |given| read(given).unwrap_err();
        assert_eq!(error(json!({})), "`text` is missing; send a string of 1 to 400 characters.");
        assert_eq!(error(json!({ "text": 5 })), "`text` must be a string of 1 to 400 characters.");
        assert_eq!(
            error(json!({ "text": "x".repeat(401) })),
            "`text` has 401 characters and the limit is 400; shorten it."
        );
        assert_eq!(
            error(json!({ "text": "x", "timeout_ms": "soon" })),
            "`timeout_ms` must be a whole number."
        );
        assert!(
            error(json!({ "text": "x", "modes": "chess" }))
                .starts_with("`modes[0]` must be one of rap-battle")
        );
    }
}
