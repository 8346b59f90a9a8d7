//! What the arena asks of its two JavaScript libraries, one for passkeys and one for OAuth.
//! `edge/sign-in.ts` answers. Neither library stores anything: it hands its writes back.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Fault, Platform};
use crate::game::Millis;

/// `server` holds the options of the OAuth library, and `query` is that of an authorization request.
#[derive(Serialize)]
#[serde(tag = "call", rename_all = "snake_case")]
pub enum LibraryCall<'a> {
    /// Gives the `Passkey`.
    VerifyNewPasskey { ceremony: Ceremony<'a> },
    /// Gives its new counter.
    VerifyPasskey { ceremony: Ceremony<'a>, passkey: &'a Passkey },
    /// Gives a `Served`.
    Serve { server: Value, request: OAuthRequest<'a> },
    /// Gives the `Applicant`.
    Describe { server: Value, query: &'a str },
    /// Gives an `Approved`.
    Approve { server: Value, query: &'a str, connection_id: &'a str },
    /// Gives a `Validated`.
    Validate { server: Value, token: &'a str },
}

/// A browser's answer to a challenge, and what that must match.
#[derive(Serialize)]
pub struct Ceremony<'a> {
    pub credential: &'a Value,
    pub challenge: &'a str,
    pub origin: String,
    pub host: String,
}

#[derive(Serialize, Deserialize)]
pub struct Passkey {
    pub passkey_id: String,
    pub public_key: String,
    pub counter: u32,
}

#[derive(Serialize)]
pub struct OAuthRequest<'a> {
    pub method: &'a str,
    pub url: String,
    pub headers: Vec<(&'a str, String)>,
    pub body: &'a str,
}

#[derive(Deserialize)]
pub struct Served {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: String,
    pub writes: Vec<OAuthRecord>,
    /// The connection that the library would end: its client gave a token up, or used a code twice.
    pub withdrawn: Option<String>,
}

#[derive(Deserialize)]
pub struct OAuthRecord {
    pub name: String,
    pub value: String,
    pub connection_id: Option<String>,
    pub expires_at: Millis,
}

/// The client behind an authorization request. It chose all of this text itself.
#[derive(Serialize, Deserialize, schemars::JsonSchema)]
pub struct Applicant {
    pub client_name: String,
    /// The domain that publishes its name, if one does.
    pub client_domain: Option<String>,
    /// Where its access will be sent.
    pub redirect_host: String,
    /// Whether that is a program on the person's own computer.
    pub is_local: bool,
    /// Where to go to turn it down.
    pub deny_url: String,
}

#[derive(Deserialize)]
pub struct Approved {
    pub redirect_to: String,
    pub writes: Vec<OAuthRecord>,
}

#[derive(Deserialize)]
pub struct Validated {
    pub connection_id: String,
    pub expires_at: Millis,
}

impl LibraryCall<'_> {
    /// The inner error is the library's reason for refusing.
    pub async fn send<T: DeserializeOwned>(
        &self,
        platform: &impl Platform,
    ) -> Result<Result<T, String>, Fault> {
        Ok(serde_json::from_str(&platform.ask_library(self).await?)?)
    }
}
