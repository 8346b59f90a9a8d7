//! The model judge: what to ask a chat model, and how to read its reply. The caller makes the call.

mod reply;
mod request;

pub use reply::{Failure, Reply};
pub use request::{Api, Request};
