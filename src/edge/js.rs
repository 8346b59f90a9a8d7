//! Bindings that the `worker` crate lacks, or has only in a form that panics or must be awaited.
//! Those that return a promise are awaited through `tasks::settled`.

use std::cell::RefCell;
use std::collections::BTreeMap;

use wasm_bindgen::prelude::*;
use worker::js_sys::{Array, Date, JSON, JsString, Promise, Reflect};
use worker::web_sys::{ReadableStream, Request, WebSocket};

use crate::game::Millis;
use crate::platform::Fault;

#[wasm_bindgen]
extern "C" {
    type TextEncoder;
    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;
    #[wasm_bindgen(method, js_name = encodeInto)]
    fn encode_into(this: &TextEncoder, text: &JsString, bytes: &mut [u8]) -> Encoded;

    type Encoded;
    #[wasm_bindgen(method, getter)]
    fn written(this: &Encoded) -> usize;

    pub type Headers;
    #[wasm_bindgen(method, catch)]
    fn get(this: &Headers, name: &JsValue) -> Result<Option<String>, JsValue>;

    pub type Namespace;
    #[wasm_bindgen(method, catch, js_name = getByName)]
    pub fn stub(this: &Namespace, name: &str, options: &JsValue) -> Result<Stub, JsValue>;

    pub type Stub;
    #[wasm_bindgen(method, catch)]
    pub fn fetch(this: &Stub, request: &Request) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    pub fn call(this: &Stub, message: &str) -> Result<JsValue, JsValue>;

    pub type State;
    #[wasm_bindgen(method, getter)]
    pub fn storage(this: &State) -> Storage;
    #[wasm_bindgen(method, catch, js_name = waitUntil)]
    pub fn wait_until(this: &State, task: &Promise) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = acceptWebSocket)]
    pub fn accept(this: &State, socket: &WebSocket, tags: Vec<String>) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = getWebSockets)]
    pub fn sockets(this: &State, tag: Option<&str>) -> Result<Array, JsValue>;

    // Writes with no await between them commit together, so their promises are left alone.
    pub type Storage;
    #[wasm_bindgen(method, getter)]
    pub fn kv(this: &Storage) -> Kv;
    #[wasm_bindgen(method, catch, js_name = getAlarm)]
    pub fn alarm(this: &Storage) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = setAlarm)]
    pub fn set_alarm(this: &Storage, unix_ms: f64) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = deleteAlarm)]
    pub fn delete_alarm(this: &Storage) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = deleteAll)]
    pub fn delete_all(this: &Storage) -> Result<(), JsValue>;

    /// The synchronous key-value table of an object's SQLite storage.
    pub type Kv;
    #[wasm_bindgen(method, catch)]
    pub fn list(this: &Kv) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    pub fn put(this: &Kv, key: &str, value: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    pub fn delete(this: &Kv, key: &str) -> Result<(), JsValue>;

    pub type Database;
    #[wasm_bindgen(method, catch)]
    pub fn prepare(this: &Database, sql: &str) -> Result<Prepared, JsValue>;
    #[wasm_bindgen(method, catch)]
    pub fn batch(this: &Database, statements: Vec<Prepared>) -> Result<JsValue, JsValue>;

    pub type Prepared;
    #[wasm_bindgen(method, catch, variadic)]
    pub fn bind(this: &Prepared, params: &JsValue) -> Result<Prepared, JsValue>;
    #[wasm_bindgen(method, catch)]
    pub fn all(this: &Prepared) -> Result<JsValue, JsValue>;

    pub type Network;
    #[wasm_bindgen(method, catch)]
    pub fn read(this: &Network, context: &str, bar: &str) -> Result<Vec<f32>, JsValue>;

    pub type Ai;
    #[wasm_bindgen(method, catch)]
    pub fn run(this: &Ai, model: &str, input: &JsValue) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(catch, js_namespace = Array, js_name = from)]
    pub fn array_from(iterable: &JsValue) -> Result<Array, JsValue>;
    #[wasm_bindgen(js_name = String)]
    pub fn describe(value: &JsValue) -> String;
}

// The paths are from `build/bindings/`, where wasm-bindgen writes.
#[wasm_bindgen(raw_module = "../../web/stage/looks.ts")]
extern "C" {
    #[wasm_bindgen(catch, js_name = costumeOf)]
    pub fn costume_of(corner: &JsValue) -> Result<JsValue, JsValue>;
}

#[wasm_bindgen(raw_module = "../../src/edge/libraries.ts")]
extern "C" {
    #[wasm_bindgen(catch, js_name = askLibrary)]
    pub fn ask_library(call: &JsValue, read: &Prepared) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = loadNetwork)]
    pub fn load_network(assets: &JsValue, size: usize) -> Result<JsValue, JsValue>;
}

#[wasm_bindgen(raw_module = "../../src/edge/relay.ts")]
extern "C" {
    #[wasm_bindgen(catch)]
    pub fn relay(
        socket: &WebSocket,
        event_of: &Closure<dyn Fn(JsValue) -> JsValue>,
        keep_alive_ms: f64,
    ) -> Result<ReadableStream, JsValue>;
}

pub fn now() -> Millis {
    Millis(Date::now() as u64)
}

pub fn get(object: &JsValue, name: &str) -> Result<JsValue, JsValue> {
    Reflect::get(object, &interned(name))
}

pub fn header(headers: &Headers, name: &str) -> Option<String> {
    headers.get(&interned(name)).ok().flatten()
}

/// Each name crosses into JavaScript once, and is kept for good, so it must never be a caller's text.
fn interned(name: &str) -> JsValue {
    thread_local!(static NAMES: RefCell<BTreeMap<String, JsValue>> = RefCell::default());
    NAMES.with_borrow_mut(|names| match names.get(name) {
        Some(interned) => interned.clone(),
        None => names.entry(name.into()).or_insert(name.into()).clone(),
    })
}

pub fn from_json(value: &impl serde::Serialize) -> Result<JsValue, JsValue> {
    JSON::parse(&serde_json::to_string(value).map_err(|error| error.to_string())?)
}

pub fn to_json(value: &JsValue) -> Result<String, JsValue> {
    Ok(JSON::stringify(value)?.as_string().unwrap_or_default())
}

/// Saves 2% of a read over `JsValue::as_string`, which copies a character at a time.
pub fn text(value: &JsValue) -> Option<String> {
    thread_local!(static ENCODER: TextEncoder = TextEncoder::new());
    let text = value.dyn_ref::<JsString>()?;
    // No UTF-16 unit takes more than three bytes.
    let mut bytes = vec![0; 3 * text.length() as usize];
    let encoded = ENCODER.with(|encoder| encoder.encode_into(text, &mut bytes));
    bytes.truncate(encoded.written());
    String::from_utf8(bytes).ok()
}

/// The runtime flags the errors that are worth a retry, and those that a retry would make worse.
pub fn fault(error: JsValue) -> Fault {
    let has = |flag| get(&error, flag).is_ok_and(|value| value.is_truthy());
    let message = describe(&error);
    if let Some(lasting) = Fault::lasting(&message, now()) {
        lasting
    } else if has("overloaded") {
        Fault::Overloaded
    } else if has("retryable") || has("durableObjectReset") {
        Fault::Retryable(message)
    } else {
        Fault::Broken(message)
    }
}

pub fn worker_fault(error: worker::Error) -> Fault {
    Fault::Broken(error.to_string())
}
