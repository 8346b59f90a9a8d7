//! Feeds requests to the real interface, on a platform with no objects and an empty database.

use futures::FutureExt;
use pinchline::game::Millis;
use pinchline::http::{self, Request};
use pinchline::judge::remote::Reply;
use pinchline::judge::sense::Reader;
use pinchline::platform::{Address, Fault, ModelJudge, Platform, Statement};
use serde_json::Value;
use serde_json::value::RawValue;

struct Offline;

/// Panics if the interface does, or if a reply that claims to be JSON is not.
pub fn serve(method: &str, path: &str, headers: &[(&str, &str)], body: &[u8]) {
    let Ok(url) = url::Url::parse(&format!("https://arena.test/{path}")) else { return };
    let header = |wanted: &str| {
        let found = headers.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
        found.map(|(_, value)| value.trim().to_owned())
    };
    let request = Request { method, url: &url, header: &header, body };
    let response = http::serve(&Offline, &request).now_or_never().expect("nothing waits offline");
    if response.headers.iter().any(|(_, value)| value == "application/json") {
        serde_json::from_str::<&RawValue>(&response.body).expect("the reply is JSON");
    }
}

/// The text before the first line break, and the bytes after it.
pub fn head_and_body(input: &[u8]) -> Option<(&str, &[u8])> {
    let mut parts = input.splitn(2, |&byte| byte == b'\n');
    Some((str::from_utf8(parts.next()?).ok()?, parts.next().unwrap_or_default()))
}

impl Platform for Offline {
    fn now(&self) -> Millis {
        Millis(1_800_000_000_000)
    }

    fn random(&self) -> Result<[u8; 32], Fault> {
        Ok([7; 32])
    }

    fn var(&self, name: &str) -> Option<String> {
        (name == "BLOCKED_WORDS").then(|| "kelp, sea slug".into())
    }

    fn var_names(&self) -> Vec<String> {
        Vec::new()
    }

    fn print(&self, _: &Value) {}

    async fn sleep(&self, _: Millis) {}

    async fn send(&self, _: Address<'_>, _: &str) -> Result<String, Fault> {
        Err(Fault::Overloaded)
    }

    async fn query(&self, _: Statement) -> Result<String, Fault> {
        Ok("[]".into())
    }

    async fn transact(&self, _: Vec<Statement>) -> Result<Vec<String>, Fault> {
        Err(Fault::Overloaded)
    }

    async fn reader(&self) -> Result<&'static dyn Reader, Fault> {
        Err(Fault::Overloaded)
    }

    async fn ask_model(&self, _: &ModelJudge, _: &Value) -> Result<Reply, Fault> {
        Err(Fault::Overloaded)
    }
}
