//! The two Durable Objects, and the RPC call that reaches them through `entry.ts`.

use wasm_bindgen::prelude::*;
use worker::{
    DurableObject, Env, Request, Response, Result, State, WebSocket, WebSocketIncomingMessage,
    durable_object,
};

#[wasm_bindgen(js_sys = worker::js_sys, wasm_bindgen_futures = worker::wasm_bindgen_futures)]
extern "C" {
    type RpcStub;

    #[wasm_bindgen(method, catch)]
    async fn call(this: &RpcStub, message: &str) -> std::result::Result<JsValue, JsValue>;
}

/// Sends one message to the object `name` of the namespace `binding`, and returns its reply.
pub async fn call(env: &Env, binding: &str, name: &str, message: &str) -> Result<String> {
    let stub: RpcStub = env.durable_object(binding)?.get_by_name(name)?.into_rpc();
    stub.call(message).await?.as_string().ok_or_else(|| "the object's reply is not a string".into())
}

#[durable_object]
pub struct Match {
    state: State,
}

#[wasm_bindgen(js_sys = worker::js_sys, wasm_bindgen_futures = worker::wasm_bindgen_futures)]
impl Match {
    pub async fn call(&self, message: String) -> std::result::Result<String, JsValue> {
        let calls = self.state.storage().get::<u32>("calls").await?.unwrap_or(0) + 1;
        self.state.storage().put("calls", calls).await?;
        Ok(serde_json::json!({ "message": message, "calls": calls }).to_string())
    }
}

// The crate's default WebSocket handlers panic.
impl DurableObject for Match {
    fn new(state: State, _env: Env) -> Self {
        Self { state }
    }

    async fn fetch(&self, _request: Request) -> Result<Response> {
        Response::error("Not found", 404)
    }

    async fn alarm(&self) -> Result<Response> {
        Response::empty()
    }

    async fn websocket_message(
        &self,
        _socket: WebSocket,
        _message: WebSocketIncomingMessage,
    ) -> Result<()> {
        Ok(())
    }

    async fn websocket_close(
        &self,
        socket: WebSocket,
        _code: usize,
        _reason: String,
        _clean: bool,
    ) -> Result<()> {
        socket.close(Some(1000), None::<&str>)
    }

    async fn websocket_error(&self, _socket: WebSocket, _error: worker::Error) -> Result<()> {
        Ok(())
    }
}

#[durable_object]
pub struct Lobby {
    env: Env,
}

#[wasm_bindgen(js_sys = worker::js_sys, wasm_bindgen_futures = worker::wasm_bindgen_futures)]
impl Lobby {
    pub async fn call(&self, message: String) -> std::result::Result<String, JsValue> {
        Ok(call(&self.env, "MATCH", "echo", &message).await?)
    }
}

impl DurableObject for Lobby {
    fn new(_state: State, env: Env) -> Self {
        Self { env }
    }

    async fn fetch(&self, _request: Request) -> Result<Response> {
        Response::error("Not found", 404)
    }
}
