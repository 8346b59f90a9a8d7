//! How a request reaches an object, and its reply comes back. Every request is safe to repeat.
//!
//! Each direction sends one frame: a head line, then a body. A request's head is its name, and its
//! body is its arguments as JSON. A reply's head is a `Result` as JSON, and its body is usually empty.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::platform::{Address, Fault, Platform, explained, retrying};

pub trait Reply: Serialize + DeserializeOwned {
    /// A long text that travels as the frame's body, so that it is neither escaped nor parsed.
    fn body(&mut self) -> Option<&mut String> {
        None
    }
}

impl Reply for () {}
impl<T: Serialize + DeserializeOwned> Reply for Option<T> {}
impl<T: Serialize + DeserializeOwned> Reply for Vec<T> {}
impl<T: Serialize + DeserializeOwned, E: Serialize + DeserializeOwned> Reply for Result<T, E> {}

/// Declares each request of an object once: its arguments, its reply, and what the object does.
/// That gives a method of `$client` which sends it, and an arm of the `serve` that answers it.
macro_rules! requests {
    ($client:ident => $host:ident: $machine:ty; $($(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty),*) -> $reply:ty $handler:block)*) => {
        pub struct $client<'a, P>(&'a P, Address<'a>);

        impl<P: Platform> $client<'_, P> {
            $($(#[$doc])*
            pub async fn $name(self, $($argument: &$type),*) -> Result<$reply, Fault> {
                let arguments = serde_json::to_string(&($($argument,)*))?;
                request::send(self.0, self.1, stringify!($name), &arguments).await
            })*
        }

        pub async fn serve($host: &Rc<Host<$machine, impl ObjectPlatform>>, frame: &str) -> Result<String, Fault> {
            match request::split(frame) {
                $((stringify!($name), arguments) => {
                    let ($($argument,)*): ($($type,)*) = serde_json::from_str(arguments)?;
                    request::reply_frame::<$reply>(async $handler.await)
                })*
                (name, _) => Err(Fault::Broken(format!("there is no request `{name}`"))),
            }
        }
    };
}
pub(super) use requests;

pub async fn send<R: Reply>(
    platform: &impl Platform,
    to: Address<'_>,
    name: &str,
    arguments: &str,
) -> Result<R, Fault> {
    let request = join(name, arguments);
    let attempt = async || {
        let frame = platform.send(to, &request).await?;
        let (head, body) = split(&frame);
        let mut reply = serde_json::from_str::<Result<R, Fault>>(head)??;
        if let Some(text) = reply.body() {
            text.push_str(body);
        }
        Ok(reply)
    };
    match retrying(platform, attempt).await {
        Err(fault) => Err(explained(platform, fault).await),
        reply => reply,
    }
}

/// A fault is sent as a reply too, because a thrown error would lose its kind on the way.
pub fn reply_frame<R: Reply>(mut reply: Result<R, Fault>) -> Result<String, Fault> {
    let body = reply.as_mut().ok().and_then(R::body).map(std::mem::take).unwrap_or_default();
    Ok(join(&serde_json::to_string(&reply)?, &body))
}

pub fn split(frame: &str) -> (&str, &str) {
    frame.split_once('\n').unwrap_or((frame, ""))
}

fn join(head: &str, body: &str) -> String {
    [head, "\n", body].concat()
}
