//! The arguments that a tool or a route declares: as JSON Schema for callers, and typed for us.

use std::fmt;

use indexmap::IndexMap;
use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use serde::Deserialize;
use serde_json::{Map, Value};

/// The `&'static Schema` of a type, worked out on first use.
macro_rules! schema_of {
    ($arguments:ty) => {{
        use std::sync::LazyLock;

        use $crate::http::schema::Schema;
        static SCHEMA: LazyLock<Schema> =
            LazyLock::new(|| Schema::new(<$arguments as schemars::JsonSchema>::json_schema));
        &*SCHEMA
    }};
}
pub(super) use schema_of;

pub struct Schema {
    /// Flat, with no references, unions or nulls: the kind that every model API takes.
    pub json: Value,
    pub shape: Shape,
}

/// What a value must be. It displays as that, in words.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Shape {
    #[serde(rename = "type")]
    pub kind: Kind,
    pub description: String,
    #[serde(rename = "enum")]
    pub options: Option<Vec<String>>,
    /// Only text that is shown to others has one.
    pub max_length: Option<usize>,
    pub minimum: Option<i64>,
    pub maximum: Option<i64>,
    pub items: Option<Box<Shape>>,
    pub max_items: Option<usize>,
    pub properties: IndexMap<String, Shape>,
    pub required: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    String,
    Integer,
    Boolean,
    Array,
    #[default]
    Object,
}

impl Schema {
    pub fn new(describe: fn(&mut SchemaGenerator) -> schemars::Schema) -> Self {
        let settings = SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
        let mut schema = describe(&mut settings.into_generator());
        RecursiveTransform(flatten).transform(&mut schema);
        schema.remove("description");
        schema.ensure_object().entry("properties").or_insert(Value::Object(Map::new()));
        let json = schema.to_value();
        let shape = Shape::deserialize(&json);
        debug_assert!(shape.is_ok(), "Shape cannot read {json}");
        Self { shape: shape.unwrap_or_default(), json }
    }
}

fn flatten(schema: &mut schemars::Schema) {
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

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind, self.minimum, self.maximum) {
            _ if let Some(options) = &self.options => write!(f, "one of {}", options.join(", ")),
            _ if let Some(most) = self.max_length => {
                write!(f, "a string of 1 to {most} characters")
            }
            (Kind::String, ..) => write!(f, "a string"),
            (Kind::Integer, Some(least), Some(most)) => {
                write!(f, "a whole number from {least} to {most}")
            }
            (Kind::Integer, Some(least), None) => write!(f, "a whole number, {least} or more"),
            (Kind::Integer, ..) => write!(f, "a whole number"),
            (Kind::Boolean, ..) => write!(f, "true or false"),
            (Kind::Array, ..) => write!(f, "a list"),
            (Kind::Object, ..) => {
                let names = Vec::from_iter(self.properties.keys().map(String::as_str));
                write!(f, "an object with {}", names.join(", "))
            }
        }
    }
}
