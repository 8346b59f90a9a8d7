//! A request as it arrives, and a result or an error as a response.

use url::{Position, Url};

use crate::game::Millis;
use crate::mcp::{self, Headers, Response};
use crate::present::{ApiError, Form, Rendered};
use crate::service::Transport;
use crate::service::accounts::connections::{AccessToken, RESOURCE_PATH};

pub const JSON: &str = "application/json";

pub struct Request<'a> {
    /// In upper case.
    pub method: &'a str,
    pub url: &'a Url,
    pub header: Headers<'a>,
    pub body: &'a [u8],
}

#[derive(Clone, Copy)]
pub struct HttpTransport<'a> {
    pub request: &'a Request<'a>,
    /// Set only for a call over MCP.
    pub mcp: Option<&'a mcp::Context<'a>>,
    /// Set only at `/mcp/me`.
    pub token: Option<&'a AccessToken>,
}

impl<'a> HttpTransport<'a> {
    pub fn new(request: &'a Request<'a>) -> Self {
        Self { request, mcp: None, token: None }
    }
}

impl Transport for HttpTransport<'_> {
    fn origin(&self) -> String {
        let url = self.request.url;
        [url.scheme(), "://", &url[Position::BeforeHost..Position::AfterPort]].concat()
    }

    fn bearer_token(&self) -> Option<String> {
        let header = (self.request.header)("Authorization")?;
        let (scheme, token) = header.trim().split_once(' ')?;
        scheme.eq_ignore_ascii_case("bearer").then(|| token.trim().to_owned())
    }

    fn access_token(&self) -> Option<&AccessToken> {
        self.token
    }

    fn form(&self) -> Form {
        if is_lean(self.request.url) { Form::Lean } else { Form::Full }
    }

    fn session_id(&self) -> Option<String> {
        self.mcp.filter(|_| self.token.is_none())?.session()
    }

    fn client_address(&self) -> Option<String> {
        (self.request.header)("CF-Connecting-IP")
    }

    fn wait_budget(&self) -> Option<Millis> {
        self.mcp?.wait_budget_ms.map(Millis)
    }
}

pub fn is_mcp(url: &Url) -> bool {
    matches!(url.path(), "/mcp" | "/mcp/") || is_lean(url)
}

pub fn is_lean(url: &Url) -> bool {
    matches!(url.path(), "/mcp/lean" | "/mcp/lean/") || needs_sign_in(url)
}

pub fn needs_sign_in(url: &Url) -> bool {
    matches!(url.path().strip_prefix(RESOURCE_PATH), Some("" | "/"))
}

pub fn response(status: u16, content_type: &str, body: String) -> Response {
    Response { status, headers: vec![("Content-Type", content_type.into())], body }
}

impl From<Rendered> for Response {
    fn from(Rendered { status, retry_after, body, .. }: Rendered) -> Self {
        let mut response = response(status, JSON, body);
        let seconds = retry_after.map(|wait| wait.0.div_ceil(1_000));
        response.headers.extend(seconds.map(|seconds| ("Retry-After", seconds.to_string())));
        response
    }
}

impl From<ApiError> for Response {
    fn from(error: ApiError) -> Self {
        let (status, body) = (error.status, serde_json::json!(error.body()).to_string());
        Rendered { ok: false, status, retry_after: error.retry_after(), body }.into()
    }
}
