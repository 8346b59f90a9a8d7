//! JSON-RPC messages, borrowed from the request body, and the errors that answer them.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, MapDeserializer};
use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json, value::RawValue};

pub const PARSE_ERROR: i32 = -32700;
pub const INVALID_REQUEST: i32 = -32600;
pub const METHOD_NOT_FOUND: i32 = -32601;
pub const INVALID_PARAMS: i32 = -32602;
pub const INTERNAL_ERROR: i32 = -32603;
pub const RESOURCE_NOT_FOUND: i32 = -32002;
pub const HEADER_MISMATCH: i32 = -32020;
pub const UNSUPPORTED_VERSION: i32 = -32022;

/// A JSON-RPC error and the HTTP status that carries it.
pub struct RpcError {
    pub status: u16,
    code: i32,
    message: String,
    data: Option<Value>,
}

impl RpcError {
    pub fn new(status: u16, code: i32, message: impl Into<String>) -> Self {
        Self { status, code, message: message.into(), data: None }
    }

    pub fn not_json(why: impl Display) -> Self {
        Self::new(400, PARSE_ERROR, format!("The body is not JSON: {why}."))
    }

    pub fn with_data(self, data: Value) -> Self {
        Self { data: Some(data), ..self }
    }

    /// The reply. Without an `id` the key is left out: some clients refuse `null`.
    pub fn reply(&self, id: Option<&RawValue>) -> String {
        let id = id.map(|id| format!(r#""id":{id},"#)).unwrap_or_default();
        let data = self.data.as_ref().map(|data| format!(r#","data":{data}"#)).unwrap_or_default();
        let (code, message) = (self.code, json!(self.message));
        format!(r#"{{"jsonrpc":"2.0",{id}"error":{{"code":{code},"message":{message}{data}}}}}"#)
    }
}

pub enum Message<'a> {
    Call(Call<'a>),
    /// A notification, or a response: accepted and not answered.
    Quiet,
    Invalid {
        id: Option<&'a RawValue>,
        error: RpcError,
    },
}

pub struct Call<'a> {
    pub id: &'a RawValue,
    pub method: Cow<'a, str>,
    pub params: Params<'a>,
    pub meta: Meta<'a>,
}

/// The members of `params` that any method reads. Types are checked where each is used.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub struct Params<'a> {
    pub name: Option<&'a RawValue>,
    pub uri: Option<&'a RawValue>,
    pub arguments: Option<&'a RawValue>,
    pub cursor: Option<&'a RawValue>,
    #[serde(rename = "protocolVersion")]
    pub version: Option<&'a RawValue>,
    #[serde(rename = "_meta")]
    meta: Option<Object<Meta<'a>>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub struct Meta<'a> {
    #[serde(rename = "io.modelcontextprotocol/protocolVersion")]
    pub version: Option<&'a RawValue>,
    #[serde(rename = "io.modelcontextprotocol/clientCapabilities")]
    pub capabilities: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a, P: Deserialize<'de>"))]
struct Envelope<'a, P> {
    jsonrpc: Option<&'a RawValue>,
    #[serde(default, deserialize_with = "even_null")]
    id: Option<&'a RawValue>,
    method: Option<&'a RawValue>,
    params: Option<P>,
    #[serde(default, deserialize_with = "even_null")]
    result: Option<&'a RawValue>,
    error: Option<&'a RawValue>,
}

fn even_null<'de, D: Deserializer<'de>>(member: D) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(member).map(Some)
}

impl<'a> Message<'a> {
    /// A good message is read in one pass. A bad one is read again, for what it has right.
    pub fn read(json: &'a str) -> Self {
        if let Ok(Object(envelope)) = serde_json::from_str::<Object<Envelope<_>>>(json) {
            return Self::of(envelope, |params| {
                Some(params.map(Object::inner).unwrap_or_default())
            });
        }
        if let Err(error) = serde_json::from_str::<IgnoredAny>(json) {
            return Self::Invalid { id: None, error: RpcError::not_json(error) };
        }
        match serde_json::from_str::<Object<Envelope<IgnoredAny>>>(json) {
            Ok(Object(envelope)) => Self::of(envelope, |_| None),
            Err(_) => invalid(None, "A message must be a JSON-RPC object with no repeated keys."),
        }
    }

    fn of<P>(envelope: Envelope<'a, P>, params: fn(Option<P>) -> Option<Params<'a>>) -> Self {
        let id =
            envelope.id.filter(|id| id.get().starts_with(|c| matches!(c, '"' | '-' | '0'..='9')));
        if text(envelope.jsonrpc).as_deref() != Some("2.0") {
            return invalid(id, r#"`jsonrpc` must be "2.0"."#);
        }
        if envelope.method.is_none() && (envelope.result.is_some() || envelope.error.is_some()) {
            return Self::Quiet;
        }
        let Some(method) = text(envelope.method) else {
            return invalid(id, "`method` must be a string.");
        };
        if envelope.id.is_none() {
            return Self::Quiet;
        }
        let Some(id) = id else { return invalid(None, "`id` must be a string or a number.") };
        let Some(mut params) = params(envelope.params) else {
            return invalid(
                Some(id),
                "`params` and `_meta` must be objects with no repeated keys.",
            );
        };
        let meta = params.meta.take().map(Object::inner).unwrap_or_default();
        Self::Call(Call { id, method, params, meta })
    }
}

fn invalid<'a>(id: Option<&'a RawValue>, why: &str) -> Message<'a> {
    Message::Invalid { id, error: RpcError::new(400, INVALID_REQUEST, why) }
}

pub fn is_object(json: &RawValue) -> bool {
    json.get().starts_with('{')
}

/// A struct that is read only from an object. Serde would also fill one from an array.
struct Object<T>(T);

impl<T> Object<T> {
    fn inner(self) -> T {
        self.0
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_any(Object(PhantomData)).map(Self)
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Object<PhantomData<T>> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, members: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(members))
    }

    /// PHP and Lua write an empty object as `[]`.
    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<T, A::Error> {
        match items.next_element()? {
            None => T::deserialize(MapDeserializer::new(std::iter::empty::<((), ())>())),
            Some(IgnoredAny) => Err(Error::invalid_type(Unexpected::Seq, &self)),
        }
    }
}

/// A member's text if it is a string, borrowed unless it holds escapes.
pub fn text(member: Option<&RawValue>) -> Option<Cow<'_, str>> {
    #[derive(Deserialize)]
    struct Text<'a>(#[serde(borrow)] Cow<'a, str>);
    serde_json::from_str(member?.get()).ok().map(|Text(text)| text)
}
