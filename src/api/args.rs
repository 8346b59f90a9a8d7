//! Arguments as models really send them, made to fit the schema that was declared for them.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::ApiError;
use crate::game::text::{checked, contains_key, folded};

pub type Fields = Map<String, Value>;

/// A flat schema with no references, unions or nulls: the kind that every model API takes.
pub fn schema_of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft2020_12().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    let mut schema = settings
        .with_transform(RecursiveTransform(flatten))
        .into_generator()
        .into_root_schema_for::<T>();
    schema.remove("description");
    schema.ensure_object().entry("properties").or_insert(Value::Object(Map::new()));
    schema.to_value()
}

fn flatten(schema: &mut Schema) {
    for noise in ["title", "format", "default"] {
        schema.remove(noise);
    }
    if let Some(Value::Array(options)) = schema.get_mut("enum") {
        options.retain(|option| !option.is_null());
    }
    if let Some(kind) = schema.get("type").and_then(|kinds| kinds.get(0)).cloned() {
        schema.insert("type".into(), kind);
    }
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
}

/// A JSON object, or nothing at all.
pub fn fields(json: &[u8]) -> Result<Fields, ApiError> {
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json).trim_ascii();
    let malformed = |problem: String| ApiError::new(400, "malformed_json", problem);
    match serde_json::from_slice(if json.is_empty() { b"null" } else { json }) {
        Ok(Value::Object(fields)) => Ok(fields),
        Ok(Value::Null) => Ok(Fields::new()),
        Ok(_) => Err(malformed("The arguments must be a JSON object.".into())),
        Err(error) => Err(malformed(format!("The body is not valid JSON: {error}."))),
    }
}

/// Takes the fields that `schema` declares out of `given`, and leaves the rest there.
pub fn take<T: DeserializeOwned>(schema: &Value, given: &mut Fields) -> Result<T, ApiError> {
    parse(fit(schema, given)?)
}

/// The first half of `take`: the fields, with the types that `schema` gives them.
pub fn fit(schema: &Value, given: &mut Fields) -> Result<Value, ApiError> {
    take_fields("", schema, given).map(Value::Object)
}

pub fn parse<T: DeserializeOwned>(fitted: Value) -> Result<T, ApiError> {
    serde_path_to_error::deserialize(fitted)
        .map_err(|error| ApiError::argument(&error.path().to_string(), error.inner()))
}

/// Names the fields that nothing took.
pub fn warning(unknown: &Fields) -> Option<String> {
    let names = unknown.keys().take(8).filter(|name| !contains_key(name));
    let names: Vec<String> = names.map(|name| name.chars().take(40).collect()).collect();
    (!unknown.is_empty()).then(|| format!("Ignored unknown arguments: {}.", names.join(", ")))
}

fn take_fields(path: &str, schema: &Value, given: &mut Fields) -> Result<Fields, ApiError> {
    let required = schema.get("required").and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
    let mut taken = Fields::new();
    for (name, schema) in schema.get("properties").and_then(Value::as_object).into_iter().flatten()
    {
        let is_required = required.iter().any(|required| required == name);
        let spelling = given.keys().find(|key| is_spelling_of(key, name)).cloned();
        let value = given.shift_remove(name).or_else(|| given.shift_remove(&spelling?));
        // A required text is taken as it is: a bar may well be the word "null".
        match value.filter(|value| if is_required { !value.is_null() } else { !is_absent(value) }) {
            Some(value) => {
                drop(taken.insert(name.clone(), coerce(&format!("{path}{name}"), schema, value)?))
            }
            None if is_required => {
                return Err(ApiError::argument(
                    &format!("{path}{name}"),
                    format!("is missing; send {}", expected(schema)),
                ));
            }
            None => {}
        }
    }
    Ok(taken)
}

/// `matchId` and `Match-ID` are `match_id`.
fn is_spelling_of(key: &str, name: &str) -> bool {
    let letters =
        |text| str::bytes(text).filter(|c| !b"_- ".contains(c)).map(|c| c.to_ascii_lowercase());
    letters(key).eq(letters(name))
}

pub fn is_absent(value: &Value) -> bool {
    value.is_null() || value.as_str().is_some_and(|text| matches!(text.trim(), "" | "null"))
}

fn coerce(path: &str, schema: &Value, value: Value) -> Result<Value, ApiError> {
    let wrong = || ApiError::argument(path, format!("must be {}", expected(schema)));
    let bound = |name| schema.get(name).and_then(Value::as_i64);
    let kind = schema.get("type").and_then(Value::as_str).unwrap_or_default();
    match (kind, unquoted(kind, value)) {
        ("string", Value::String(text)) => match schema.get("enum").and_then(Value::as_array) {
            Some(options) => {
                options.iter().find(|option| names_option(&text, option)).cloned().ok_or_else(wrong)
            }
            // Checked here, where its path is known: serde loses that inside a flattened struct.
            None if let Some(limit) = bound("maxLength") => checked(&text, limit as usize)
                .map(Value::String)
                .map_err(|problem| ApiError::argument(path, problem)),
            None => Ok(text.into()),
        },
        // An id or a key may be any token. Text that is shown, which has a limit, must be text.
        ("string", Value::Number(number))
            if bound("maxLength").is_none() && schema.get("enum").is_none() =>
        {
            Ok(number.to_string().into())
        }
        ("boolean", flag @ Value::Bool(_)) => Ok(flag),
        ("integer", Value::Number(number)) => {
            let exact = number.as_f64().unwrap_or_default();
            let fits = exact as i64 >= bound("minimum").unwrap_or(i64::MIN)
                && bound("maximum").is_none_or(|most| exact as i64 <= most && exact.fract() == 0.);
            fits.then(|| (exact as i64).into()).ok_or_else(wrong)
        }
        ("array", value) => {
            let items = match value {
                Value::Array(items) => items,
                Value::String(list) => list.split(',').map(|item| item.trim().into()).collect(),
                single => vec![single],
            };
            if let Some(most) = bound("maxItems").filter(|&most| items.len() as i64 > most) {
                return Err(ApiError::argument(
                    path,
                    format!("has {} entries and the limit is {most}", items.len()),
                ));
            }
            let item_schema = schema.get("items").unwrap_or(&Value::Null);
            let item = |(place, item)| coerce(&format!("{path}[{place}]"), item_schema, item);
            items.into_iter().enumerate().map(item).collect()
        }
        ("object", Value::Object(mut fields)) => {
            take_fields(&format!("{path}."), schema, &mut fields).map(Value::Object)
        }
        _ => Err(wrong()),
    }
}

/// A number, flag, list or object that arrived as a string.
fn unquoted(kind: &str, value: Value) -> Value {
    let parsed = match (kind, &value) {
        ("boolean", Value::String(text)) => text.trim().to_ascii_lowercase().parse().ok(),
        ("integer" | "array" | "object", Value::String(text)) => text.parse().ok(),
        _ => None,
    };
    parsed.unwrap_or(value)
}

/// Case and separators do not matter, and the first word is enough: `rap` is `rap-battle`.
fn names_option(text: &str, option: &Value) -> bool {
    let (text, option) = (folded(text), option.as_str().unwrap_or_default());
    text == folded(option) || option.split('-').next() == Some(&text)
}

fn expected(schema: &Value) -> String {
    let list = |names: Vec<&str>| names.join(", ");
    let number = |name| schema.get(name).and_then(Value::as_i64);
    if let Some(options) = schema.get("enum").and_then(Value::as_array) {
        return format!("one of {}", list(options.iter().filter_map(Value::as_str).collect()));
    }
    match (
        schema.get("type").and_then(Value::as_str),
        number("minimum"),
        number("maximum").or(number("maxLength")),
    ) {
        (Some("integer"), Some(least), Some(most)) => {
            format!("a whole number from {least} to {most}")
        }
        (Some("integer"), Some(least), None) => format!("a whole number, {least} or more"),
        (Some("integer"), ..) => "a whole number".into(),
        (Some("boolean"), ..) => "true or false".into(),
        (Some("array"), ..) => "a list".into(),
        (Some("object"), ..) => {
            let fields =
                schema.get("properties").and_then(Value::as_object).into_iter().flat_map(Map::keys);
            format!("an object with {}", list(fields.map(String::as_str).collect()))
        }
        (_, _, Some(most)) => format!("a string of 1 to {most} characters"),
        _ => "a string".into(),
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde_json::json;

    use super::*;
    use crate::game::Mode;
    use crate::game::text::BarText;

    #[derive(Debug, PartialEq, Deserialize, JsonSchema)]
    struct Sample {
        text: BarText,
        modes: Option<Vec<Mode>>,
        timeout_ms: Option<i64>,
        flag: Option<bool>,
    }

    fn read(given: Value) -> Result<Sample, String> {
        take(&schema_of::<Sample>(), &mut given.as_object().unwrap().clone())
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
