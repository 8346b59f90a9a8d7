//! Lasting connections. Each ends in a hibernatable socket, so an idle one keeps no object awake.

use std::rc::Rc;

use serde_json::to_string as to_json;
use wasm_bindgen::prelude::*;
use worker::{Method, Request, Response, Result, WebSocket, WebSocketPair, web_sys};

use super::cloud::Cloud;
use super::object_platform::Object;
use super::tasks::settled;
use super::{convert, js};
use crate::http::streams::{
    self, KEEP_ALIVE, MOST_LISTENERS, MOST_PHONES, MOST_SPECTATORS, Stream,
};
use crate::http::{self};
use crate::objects::Host;
use crate::objects::lobby::Lobby;
use crate::objects::match_object::{MatchObject, SPECTATORS};
use crate::objects::room::{PHONES, RoomObject};
use crate::platform::{Address, ObjectPlatform, explained};
use crate::present::{ApiError, Frame};
use crate::service::log_failure;

const TOO_MANY_SOCKETS: &str = "Too many connections are open; try again later.";

pub async fn open(
    cloud: Cloud,
    request: &http::Request<'_>,
    stream: Stream,
) -> Result<web_sys::Response> {
    let (address, path) = match &stream {
        Stream::Spectator { match_id, since_seq } => {
            (Address::Match(match_id), since_seq.to_string())
        }
        Stream::Phone(event) => (Address::Room(event), String::new()),
        Stream::Notifications(session) => (Address::Lobby, session.as_str().into()),
    };
    let mut upgrade = Request::new(&format!("http://object/{path}"), Method::Get)?;
    upgrade.headers_mut()?.set("Upgrade", "websocket")?;
    let stub = cloud.stub(address).map_err(|fault| fault.to_string())?;
    let response: web_sys::Response = match settled(stub.fetch(upgrade.inner())).await {
        Ok(response) => response.unchecked_into(),
        Err(error) => {
            let error = ApiError::from(explained(&cloud, js::fault(error)).await);
            log_failure(&cloud, &error);
            return convert::error(error);
        }
    };
    match (&stream, response.status()) {
        (Stream::Spectator { .. } | Stream::Phone(_), 101) => Ok(response),
        (Stream::Notifications(_), 101) => {
            relay(&Response::from(response).websocket().ok_or("no socket")?)
        }
        (Stream::Spectator { .. }, 404) => replay(http::serve(&cloud, request).await),
        _ => convert::error(ApiError::new(503, "too_many_sockets", TOO_MANY_SOCKETS)),
    }
}

/// The backlog is sent in the same instant as the socket is accepted, so no event falls between.
pub async fn accept_spectator(
    host: &Rc<Host<MatchObject, Object>>,
    since_seq: &str,
) -> Result<Response> {
    let backlog = |object: &mut MatchObject, now| {
        Some(to_json(&Frame::of(object.game()?, since_seq.parse().ok()?, now)))
    };
    match host.step(backlog).await.map_err(|fault| fault.to_string())? {
        Some(backlog) => accept(host.object(), SPECTATORS, MOST_SPECTATORS, Some(&backlog?)),
        None => Response::error("No such match", 404),
    }
}

/// A session has one stream: opening another closes the last.
pub async fn accept_listener(host: &Rc<Host<Lobby, Object>>, session: &str) -> Result<Response> {
    host.object().close_sockets(session);
    let response = accept(host.object(), session, MOST_LISTENERS, None)?;
    host.step(|lobby, now| lobby.greet(session, now)).await.map_err(|fault| fault.to_string())?;
    Ok(response)
}

pub async fn accept_phone(host: &Rc<Host<RoomObject, Object>>, _: &str) -> Result<Response> {
    let view = host.step(|room, now| to_json(&room.phone_view(now))).await;
    accept(host.object(), PHONES, MOST_PHONES, Some(&view.map_err(|fault| fault.to_string())??))
}

pub fn close(socket: &WebSocket) -> Result<()> {
    socket.close(Some(1000), None::<&str>).or(Ok(()))
}

fn accept(object: &Object, tag: &str, most: u32, greeting: Option<&str>) -> Result<Response> {
    if object.socket_count() >= most {
        return Response::error("Too many sockets", 503);
    }
    let WebSocketPair { client, server } = WebSocketPair::new()?;
    object.accept(server.as_ref(), tag)?;
    greeting.map_or(Ok(()), |text| server.send_with_str(text))?;
    Response::from_websocket(client)
}

/// A match that is only in the archive has one frame to send, and no more to come.
fn replay(frame: http::Response) -> Result<web_sys::Response> {
    if frame.status != 200 {
        return convert::respond(frame);
    }
    let WebSocketPair { client, server } = WebSocketPair::new()?;
    server.accept()?;
    server.send_with_str(frame.body)?;
    close(&server)?;
    Response::from_websocket(client).map(Into::into)
}

/// The Lobby's socket as server-sent events.
fn relay(socket: &WebSocket) -> Result<web_sys::Response> {
    fn event_of(pushed: JsValue) -> JsValue {
        pushed.as_string().and_then(|pushed| streams::event(&pushed)).into()
    }
    thread_local!(static EVENT_OF: Closure<dyn Fn(JsValue) -> JsValue> = Closure::new(event_of));
    let body =
        EVENT_OF.with(|event_of| js::relay(socket.as_ref(), event_of, KEEP_ALIVE.0 as f64))?;
    let response = web_sys::Response::new_with_opt_readable_stream(Some(&body))?;
    response.headers().set("Content-Type", "text/event-stream")?;
    response.headers().set("Cache-Control", "no-store, no-transform")?;
    Ok(response)
}
