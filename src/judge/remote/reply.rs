//! Reads a chat model's reply. None of its text is kept: only its four numbers, under the gates.

use serde_json::{Map, Value};

use crate::judge::gate::gated;
use crate::judge::mark::{Mark, scorecard};
use crate::judge::{Entry, Scorecard};

/// How much of an endpoint's own words the operator's log gets.
const QUOTED_CHARS: usize = 400;
/// How many opening braces, from the end of an answer, may start its scores.
const OBJECTS_TRIED: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub status: u16,
    /// The `Retry-After` header.
    pub retry_after_seconds: Option<f64>,
    pub body: String,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Failure {
    #[error("the endpoint is busy: {said}")]
    Busy { said: String, retry_after_seconds: Option<f64> },
    /// Something in the request is not accepted, so it is no use to send the same again.
    #[error("the endpoint refused the request: {0}")]
    Refused(String),
    #[error("the endpoint failed: {0}")]
    Failed(String),
    #[error("the model ran out of tokens before it answered")]
    CutOff,
    #[error("the model did not answer with four integers from 0 to 3")]
    NotScores,
}

impl Reply {
    /// The binding throws, with one of Cloudflare's own codes. 3040 is "out of capacity".
    pub fn of_workers_ai_error(body: String) -> Self {
        Self {
            status: if body.contains("3040") { 429 } else { 400 },
            retry_after_seconds: None,
            body,
        }
    }

    pub fn scorecard(&self, entry: &Entry, model: &str) -> Result<Scorecard, Failure> {
        let marks = marks_in(&self.answer()?).ok_or(Failure::NotScores)?;
        Ok(scorecard(gated(entry, |_, _| Ok::<_, Failure>(marks))?, model))
    }

    fn answer(&self) -> Result<String, Failure> {
        let body: Value = serde_json::from_str(&self.body).unwrap_or_default();
        // Cloudflare's REST API wraps its answer, and some gateways put an error inside a 200.
        let body = body.get("result").filter(|result| result.is_object()).unwrap_or(&body);
        let inner_status = body.pointer("/error/code").and_then(Value::as_u64);
        let status = inner_status.filter(|_| self.status == 200).unwrap_or(self.status.into());
        let said = format!("{status} {}", self.body.chars().take(QUOTED_CHARS).collect::<String>());
        let places = ["/choices/0/message/content", "/response", "/output"];
        let content = places.into_iter().find_map(|place| body.pointer(place));
        let is_cut_off =
            body.pointer("/choices/0/finish_reason").is_some_and(|why| why == "length");
        match (status, content.map(text_of)) {
            (429 | 503 | 529, _) => {
                Err(Failure::Busy { said, retry_after_seconds: self.retry_after_seconds })
            }
            (400 | 422, _) => Err(Failure::Refused(said)),
            // Numbers in unfinished thinking are no verdict.
            (200, Some(text)) if is_cut_off && !text.trim_start().starts_with('{') => {
                Err(Failure::CutOff)
            }
            (200, Some(text)) if text.contains("<th") && !text.contains("</th") => {
                Err(Failure::CutOff)
            }
            (200, Some(text)) => Ok(text),
            _ => Err(Failure::Failed(said)),
        }
    }
}

/// Content is a string, a list of parts of which some are thinking, or in JSON mode the object itself.
fn text_of(content: &Value) -> String {
    match (content, content.get("type").and_then(Value::as_str)) {
        (Value::String(text), _) => text.clone(),
        (Value::Array(parts), _) => parts.iter().map(text_of).collect(),
        (_, Some("text" | "output_text" | "message")) => {
            content.get("text").or(content.get("content")).map(text_of).unwrap_or_default()
        }
        (_, Some(_)) => String::new(),
        (_, None) => content.to_string(),
    }
}

/// The last object that holds the scores, as thinking, a sentence or a code fence may surround it.
fn marks_in(answer: &str) -> Option<[Mark; 4]> {
    let verdict = answer.rsplit("</th").next()?;
    verdict.rmatch_indices('{').take(OBJECTS_TRIED).find_map(|(start, _)| {
        let mut values = serde_json::Deserializer::from_str(verdict.get(start..)?).into_iter();
        let object: Map<String, Value> = values.next()?.ok()?;
        let mark = |name| {
            let (_, value) = object.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
            let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
            let mut words = (0..).zip(["absent", "weak", "good", "outstanding"]);
            let (score, word) = words.find(|&(score, _)| f64::from(score) == number)?;
            Some(Mark::new(score, format!("The model found it {word}.")))
        };
        Some([mark("bars")?, mark("flow")?, mark("burn")?, mark("callback")?])
    })
}
