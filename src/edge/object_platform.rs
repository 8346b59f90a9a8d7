//! `ObjectPlatform`, inside a Durable Object.

use std::cell::Cell;

use futures::future::LocalBoxFuture;
use wasm_bindgen::{JsCast, JsValue};
use worker::wasm_bindgen_futures::future_to_promise;
use worker::web_sys::WebSocket;
use worker::{Env, State, WebSocketRequestResponsePair};

use super::cloud::Cloud;
use super::js::{self, fault};
use super::tasks::settled;
use crate::game::Millis;
use crate::platform::{Fault, ObjectPlatform, Rows};

pub struct Object {
    cloud: Cloud,
    state: js::State,
    storage: js::Storage,
    kv: js::Kv,
    /// Until one is accepted, the runtime need not be asked for sockets at each event.
    has_had_socket: Cell<bool>,
}

impl Object {
    pub fn new(state: State, env: Env) -> Self {
        // The runtime answers a socket's keep-alive itself, so the object can stay asleep.
        if let Ok(keep_alive) = WebSocketRequestResponsePair::new("ping", "pong") {
            state.set_websocket_auto_response(&keep_alive);
        }
        let state: js::State = state._inner().unchecked_into();
        let storage = state.storage();
        let has_had_socket = state.sockets(None).is_ok_and(|open| open.length() > 0).into();
        Self { cloud: Cloud::new(env, None), kv: storage.kv(), storage, state, has_had_socket }
    }

    pub fn accept(&self, socket: &WebSocket, tag: &str) -> Result<(), JsValue> {
        self.has_had_socket.set(true);
        self.state.accept(socket, vec![tag.into()])
    }

    pub fn socket_count(&self) -> u32 {
        self.state.sockets(None).map_or(0, |sockets| sockets.length())
    }

    fn open_sockets(&self, tag: &str) -> impl Iterator<Item = WebSocket> {
        let sockets = self.state.sockets(Some(tag)).into_iter().flatten();
        let sockets = sockets.map(JsCast::unchecked_into::<WebSocket>);
        sockets.filter(|socket| socket.ready_state() == WebSocket::OPEN)
    }
}

impl ObjectPlatform for Object {
    type Platform = Cloud;

    fn platform(&self) -> &Cloud {
        &self.cloud
    }

    fn rows(&self) -> Result<Rows, Fault> {
        let rows = self.kv.list().and_then(|rows| js::array_from(&rows)).map_err(fault)?;
        Ok(serde_json::from_str(&js::to_json(&rows).map_err(fault)?)?)
    }

    fn write(&self, writes: &[(String, Option<String>)]) -> Result<(), Fault> {
        let write = |(key, value): &(String, Option<String>)| match value {
            Some(value) => self.kv.put(key, value),
            None => self.kv.delete(key),
        };
        writes.iter().try_for_each(write).map_err(fault)
    }

    fn wipe(&self) -> Result<(), Fault> {
        self.storage.delete_all().map_err(fault)
    }

    async fn alarm(&self) -> Result<Option<Millis>, Fault> {
        let alarm = settled(self.storage.alarm()).await.map_err(fault)?;
        Ok(alarm.as_f64().map(|at| Millis(at as u64)))
    }

    fn set_alarm(&self, at: Option<Millis>) -> Result<(), Fault> {
        at.map_or_else(|| self.storage.delete_alarm(), |at| self.storage.set_alarm(at.0 as f64))
            .map_err(fault)
    }

    fn has_socket(&self, tag: &str) -> bool {
        self.has_had_socket.get() && self.open_sockets(tag).next().is_some()
    }

    /// One socket that fails must not keep the text from the rest.
    fn push(&self, tag: &str, text: &str) {
        self.open_sockets(tag).for_each(|socket| drop(socket.send_with_str(text)));
    }

    fn close_sockets(&self, tag: &str) {
        self.open_sockets(tag).for_each(|socket| drop(socket.close_with_code(1000)));
    }

    fn spawn(&self, task: LocalBoxFuture<'static, ()>) {
        let task = future_to_promise(async {
            task.await;
            Ok(JsValue::UNDEFINED)
        });
        self.state.wait_until(&task).ok();
    }
}
