//! The three Durable Objects. `entry.ts` makes their `call` reachable by RPC.

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use worker::WebSocketIncomingMessage as Message;
use worker::{DurableObject, Env, Request, Response, Result, State, WebSocket, durable_object};

use super::object_platform::Object;
use super::{sockets, tasks};
use crate::objects::{Host, lobby, match_object, room};

macro_rules! object {
    ($class:ident, $machine:ty, $serve:path, $accept:path) => {
        #[durable_object]
        pub struct $class {
            host: Rc<Host<$machine, Object>>,
        }

        #[wasm_bindgen]
        impl $class {
            pub fn call(&self, message: String) -> std::result::Result<JsValue, JsValue> {
                let host = self.host.clone();
                tasks::run(async move {
                    Ok($serve(&host, &message).await.map_err(|fault| fault.to_string())?.into())
                })
            }
        }

        // Each handler is written out, as the crate's defaults panic.
        impl DurableObject for $class {
            fn new(state: State, env: Env) -> Self {
                Self { host: Host::new(Object::new(state, env)) }
            }

            async fn fetch(&self, request: Request) -> Result<Response> {
                $accept(&self.host, request.path().trim_start_matches('/')).await
            }

            async fn alarm(&self) -> Result<Response> {
                self.host.on_alarm().await.map_err(|fault| fault.to_string())?;
                Response::empty()
            }

            /// Sockets only listen. One that talks would keep the object awake at our cost.
            async fn websocket_message(&self, socket: WebSocket, _: Message) -> Result<()> {
                sockets::close(&socket)
            }

            async fn websocket_close(
                &self,
                socket: WebSocket,
                _: usize,
                _: String,
                _: bool,
            ) -> Result<()> {
                sockets::close(&socket)
            }

            async fn websocket_error(&self, _: WebSocket, _: worker::Error) -> Result<()> {
                Ok(())
            }
        }
    };
}

object!(Match, match_object::MatchObject, match_object::serve, sockets::accept_spectator);
object!(Lobby, lobby::Lobby, lobby::serve, sockets::accept_listener);
object!(Room, room::RoomObject, room::serve, sockets::accept_phone);
