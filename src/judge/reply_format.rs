//! The JSON schema that holds a model's answer to four scores. Without one, a small model echoes its input.
//! Plain structs, not a `Value`: on its way to a Workers AI binding, a `Value` would become a JavaScript `Map`.

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ResponseFormat {
    r#type: &'static str,
    json_schema: Dialect,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
enum Dialect {
    OpenAi { name: &'static str, strict: bool, schema: Schema },
    WorkersAi(Schema),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
struct Schema {
    r#type: &'static str,
    properties: Properties,
    required: [&'static str; 4],
    additional_properties: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Properties {
    bars: Score,
    flow: Score,
    burn: Score,
    callback: Score,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
struct Score {
    r#type: &'static str,
    r#enum: [u8; 4],
}

impl ResponseFormat {
    /// Workers AI's model names start with `@`.
    pub fn for_model(model: &str) -> Self {
        let score = Score { r#type: "integer", r#enum: [0, 1, 2, 3] };
        let schema = Schema {
            r#type: "object",
            properties: Properties { bars: score, flow: score, burn: score, callback: score },
            required: ["bars", "flow", "burn", "callback"],
            additional_properties: false,
        };
        let json_schema = match model.starts_with('@') {
            true => Dialect::WorkersAi(schema),
            false => Dialect::OpenAi { name: "scores", strict: true, schema },
        };
        ResponseFormat { r#type: "json_schema", json_schema }
    }
}
