//! What the arena needs from the world. `edge` gives it on Cloudflare, and `sim` in memory.
#![allow(async_fn_in_trait, reason = "Workers are single-threaded, so no future need be Send")]

mod fault;
mod known_matches;
mod operator_log;
mod settings;
mod sign_in;

use std::rc::Rc;

use futures::future::LocalBoxFuture;
use serde::Deserialize;
use serde_json::Value;

pub use fault::{Fault, StorageProblem};
pub use known_matches::{KnownMatch, KnownMatches};
pub use operator_log::LogEvent;
pub use settings::{ModelJudge, Settings, WordFilter, lan_host, public_url};
pub use sign_in::{
    Applicant, Approved, Ceremony, LibraryCall, OAuthRecord, OAuthRequest, Passkey, Served,
    Validated,
};

use crate::game::{Corner, MatchId, Millis};
use crate::judge::remote::Reply;
use crate::judge::sense::Reader;
use crate::league::contest::ContestId;
use crate::league::region::Region;

#[derive(Clone, Copy)]
pub enum Address<'a> {
    Lobby,
    Match(&'a MatchId),
    /// The first message to a match, which settles where in the world it is held.
    NewMatch(&'a MatchId, Option<Region>),
    Room(&'a ContestId),
}

/// An object's storage: text under text keys, in key order.
pub type Rows = Vec<(String, String)>;

#[derive(Clone)]
pub struct Statement {
    pub sql: &'static str,
    pub params: Vec<Value>,
}

/// A fighter's looks as they are drawn. Each is one of the site's own names, or a colour in hex.
#[derive(Deserialize)]
pub struct Costume {
    pub portrait: String,
    pub accessory: String,
    pub tint: String,
}

pub trait Platform {
    fn now(&self) -> Millis;

    /// Fit for secrets.
    fn random(&self) -> Result<[u8; 32], Fault>;

    /// An operator's variable or secret.
    fn var(&self, name: &str) -> Option<String>;

    /// The name of everything that `var` can read.
    fn var_names(&self) -> Vec<String>;

    /// One line of the log. `LogEvent` gives it its shape.
    fn print(&self, line: &Value);

    /// Where the request being served came from, if that is known.
    fn region(&self) -> Option<Region> {
        None
    }

    /// Keeps a text for later requests to this isolate. A platform is free to forget it.
    fn remember(&self, _key: &'static str, _text: &str, _until: Millis) {}

    fn recall(&self, _key: &str) -> Option<String> {
        None
    }

    /// Shared by the requests to this isolate. A platform is free to forget these too.
    fn known_matches(&self) -> Rc<KnownMatches> {
        Rc::default()
    }

    /// Asks the site's `costumeOf`, so that a portrait and the stage cannot differ.
    fn costume(&self, _: &Corner) -> Result<Costume, Fault> {
        Err(Fault::Broken("this platform cannot run the site's code".into()))
    }

    /// The reply of the passkey or OAuth library, as JSON.
    async fn ask_library(&self, _: &LibraryCall<'_>) -> Result<String, Fault> {
        Err(Fault::Broken("this platform has no libraries for signing in".into()))
    }

    async fn sleep(&self, duration: Millis);

    /// One message to an object, and its reply.
    async fn send(&self, to: Address<'_>, message: &str) -> Result<String, Fault>;

    /// The rows, as a JSON array of objects.
    async fn query(&self, statement: Statement) -> Result<String, Fault>;

    /// Runs all the statements or none, and gives the rows of each. After a fault it may be either.
    async fn transact(&self, statements: Vec<Statement>) -> Result<Vec<String>, Fault>;

    /// Fails if the arena runs on a disk of the operator's own, and that cannot be written.
    async fn check_disk(&self) -> Result<(), Fault> {
        Ok(())
    }

    /// The embedded judge's model. Only an object has the CPU time to run it.
    async fn reader(&self) -> Result<&'static dyn Reader, Fault>;

    /// One request to the model judge.
    async fn ask_model(&self, judge: &ModelJudge, request: &Value) -> Result<Reply, Fault>;

    fn log(&self, event: LogEvent) {
        self.print(&event.line(self.now()));
    }

    fn settings(&self) -> Result<Settings, Fault> {
        let spelling = self.var_names().iter().try_for_each(|name| settings::check_spelling(name));
        spelling.and_then(|()| Settings::read(&|name| self.var(name))).map_err(Fault::Misconfigured)
    }
}

/// What a Durable Object has besides: its storage, its alarm and its sockets.
pub trait ObjectPlatform: 'static {
    type Platform: Platform;

    fn platform(&self) -> &Self::Platform;

    fn rows(&self) -> Result<Rows, Fault>;

    /// Durable before any reply, message or push that follows it leaves the object.
    fn write(&self, writes: &[(String, Option<String>)]) -> Result<(), Fault>;

    /// Deletes every row, and the alarm.
    fn wipe(&self) -> Result<(), Fault>;

    async fn alarm(&self) -> Result<Option<Millis>, Fault>;

    fn set_alarm(&self, at: Option<Millis>) -> Result<(), Fault>;

    fn has_socket(&self, tag: &str) -> bool;

    fn push(&self, tag: &str, text: &str);

    fn close_sockets(&self, tag: &str);

    fn spawn(&self, task: LocalBoxFuture<'static, ()>);
}

/// Runs a call that is safe to repeat, and repeats it after a passing fault.
pub async fn retrying<T>(
    platform: &impl Platform,
    mut call: impl AsyncFnMut() -> Result<T, Fault>,
) -> Result<T, Fault> {
    for pause in [Millis(25), Millis(200)] {
        match call().await {
            Err(Fault::Retryable(_)) => platform.sleep(pause).await,
            result => return result,
        }
    }
    call().await
}

/// The disk's own fault, if it is behind this one. The local runtime seldom passes that on.
pub async fn explained(platform: &impl Platform, fault: Fault) -> Fault {
    match fault {
        Fault::Retryable(_) | Fault::Broken(_) => {
            Box::pin(platform.check_disk()).await.err().unwrap_or(fault)
        }
        _ => fault,
    }
}

/// Sixty-four of the platform's random bits.
pub fn random_bits(platform: &impl Platform) -> Result<u64, Fault> {
    let [a, b, c, d, e, f, g, h, ..] = platform.random()?;
    Ok(u64::from_le_bytes([a, b, c, d, e, f, g, h]))
}
