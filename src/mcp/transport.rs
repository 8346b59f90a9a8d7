//! Streamable HTTP: HTTP methods, sessions, batches, and the framing of a reply.

use std::fmt::Display;

use serde_json::value::RawValue;

use super::era::{Era, OLDEST, VERSION_HEADER};
use super::message::{INVALID_REQUEST, Message, RpcError};
use super::{Context, Headers, Request, Response, SESSION_HEADER, Server, methods, session};

pub const MAX_BATCH: usize = 16;
pub const BATCH_WAIT_MS: u64 = 20_000;

/// Answers one HTTP request to the endpoint. Checking `Origin`, CORS and capping the body are the caller's.
pub async fn serve(server: &impl Server, request: Request<'_>) -> Response {
    match request.method {
        "POST" => frame(post(server, &request).await, request.header),
        "GET" | "DELETE" if let Err(error) = Era::claimed(request.header) => {
            frame(refuse(&error, None), request.header)
        }
        "DELETE" if let Some(id) = session(request.header) => {
            reply(if server.end_session(&id).await { 204 } else { 503 }, String::new())
        }
        _ => Response {
            headers: vec![("Allow", "POST, DELETE, OPTIONS".into())],
            ..reply(405, String::new())
        },
    }
}

fn reply(status: u16, body: String) -> Response {
    Response { status, headers: Vec::new(), body }
}

fn refuse(error: &RpcError, id: Option<&RawValue>) -> Response {
    reply(error.status, error.reply(id))
}

async fn post(server: &impl Server, request: &Request<'_>) -> Response {
    let not_json = |why: &dyn Display| refuse(&RpcError::not_json(why), None);
    match str::from_utf8(request.body) {
        Ok(json) if json.trim_ascii_start().starts_with('[') => match serde_json::from_str(json) {
            Ok(messages) => Box::pin(batch(server, messages, request.header)).await,
            Err(error) => not_json(&error),
        },
        Ok(json) => single(server, json, request.header, None).await,
        Err(error) => not_json(&error),
    }
}

/// Answers one message, which has a wait budget if it came in a batch.
async fn single(
    server: &impl Server,
    json: &str,
    header: Headers<'_>,
    wait_budget_ms: Option<u64>,
) -> Response {
    let call = match Message::read(json) {
        Message::Call(call) => call,
        Message::Quiet => return reply(202, String::new()),
        Message::Invalid { id, error } => return refuse(&error, id),
    };
    let opens_session = call.method == "initialize";
    let answer = async {
        if opens_session && wait_budget_ms.is_some() {
            let why = "`initialize` cannot be part of a batch.";
            return Err(RpcError::new(400, INVALID_REQUEST, why));
        }
        let context = Context { wait_budget_ms, era: Era::of(&call, header)?, header };
        methods::answer(server, &call, &context).await
    };
    match answer.await {
        Ok(body) if opens_session && let Some(id) = server.new_session() => {
            Response { headers: vec![(SESSION_HEADER, id)], ..reply(200, body) }
        }
        Ok(body) => reply(200, body),
        Err(error) => refuse(&error, Some(call.id)),
    }
}

/// Runs the messages in order, so that a batch can act and then wait.
async fn batch(server: &impl Server, messages: Vec<&RawValue>, header: Headers<'_>) -> Response {
    let invalid = |why| refuse(&RpcError::new(400, INVALID_REQUEST, why), None);
    if header(VERSION_HEADER).is_some_and(|version| version.trim() != OLDEST) {
        return invalid(format!("Only revision {OLDEST} has batches; send one message a request."));
    }
    if !(1..=MAX_BATCH).contains(&messages.len()) {
        return invalid(format!(
            "A batch holds 1 to {MAX_BATCH} messages; this one has {}.",
            messages.len()
        ));
    }
    let deadline = server.now_ms() + BATCH_WAIT_MS;
    let mut replies = Vec::new();
    for message in messages {
        let budget = deadline.saturating_sub(server.now_ms());
        replies.push(single(server, message.get(), header, Some(budget)).await.body);
    }
    replies.retain(|body| !body.is_empty());
    if replies.is_empty() {
        reply(202, String::new())
    } else {
        reply(200, format!("[{}]", replies.join(",")))
    }
}

/// JSON, unless the client accepts only an event stream: then the same JSON as one event.
fn frame(mut response: Response, header: Headers) -> Response {
    if response.body.is_empty() {
        return response;
    }
    let only_stream = |accept: String| {
        let offers = |kind| accept.split(',').any(|offer| offer.trim_start().starts_with(kind));
        !offers("application/json") && !offers("*/*") && offers("text/event-stream")
    };
    if response.status == 200 && header("Accept").is_some_and(only_stream) {
        response.body =
            format!("event: message\ndata: {}\n\n", response.body.replace(['\r', '\n'], " "));
        response.headers.push(("Content-Type", "text/event-stream".into()));
    } else {
        response.headers.push(("Content-Type", "application/json".into()));
    }
    response
}
