//! Which requests may write, going by their Host and Origin. Uses nothing else in the crate.
//!
//! A server on plain `http:` is taken to be on someone's own machine, where any web page could
//! otherwise reach it, directly or by DNS rebinding. A deployed one grants nothing by cookie, so it
//! can take any secure origin. `/api/account` takes only the arena's own.

use url::{Host, Url};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "This server takes no writes with the {header} `{value}`. Its operator can list the host in ALLOWED_HOSTS."
)]
pub struct Forbidden {
    header: &'static str,
    value: String,
}

/// Checks a request to `url`. `allowed_hosts` gives the operator's comma-separated list, and is read only if needed.
pub fn check(
    url: &Url,
    origin: Option<&str>,
    allowed_hosts: impl Fn() -> String,
) -> Result<(), Forbidden> {
    let deployed = url.scheme() == "https";
    let trusted =
        |url: &Url| is_loopback(url) || allowed_hosts().split(',').any(|entry| names(entry, url));
    if !deployed && !trusted(url) {
        return Err(Forbidden { header: "Host", value: url.host_str().unwrap_or_default().into() });
    }
    match origin {
        Some(origin)
            if !Url::parse(origin)
                .is_ok_and(|from| (deployed && from.scheme() == "https") || trusted(&from)) =>
        {
            Err(Forbidden { header: "Origin", value: origin.into() })
        }
        _ => Ok(()),
    }
}

/// The address that the caller used, given the one at which a tunnel passed its request on.
pub fn through_tunnel(mut public: Url, url: &Url) -> Url {
    public.set_path(url.path());
    public.set_query(url.query());
    public
}

fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

/// An entry is a host; a scheme or a port written with it is ignored.
fn names(entry: &str, url: &Url) -> bool {
    let host = entry.split_once("://").map_or(entry, |(_, rest)| rest).trim();
    Url::parse(&format!("http://{host}")).is_ok_and(|listed| listed.host() == url.host())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refused(url: &str, origin: Option<&str>, allowed: &str) -> Option<&'static str> {
        check(&Url::parse(url).unwrap(), origin, || allowed.into())
            .err()
            .map(|forbidden| forbidden.header)
    }

    #[test]
    fn a_local_server_takes_only_loopback() {
        for local in ["http://localhost:8787", "http://127.0.0.1:1", "http://[::1]:8787"] {
            assert_eq!(refused(local, None, ""), None);
            assert_eq!(refused(local, Some("http://localhost:3000"), ""), None);
            for foreign in ["https://site.example", "http://localhost.site.example", "null", ""] {
                assert_eq!(refused(local, Some(foreign), ""), Some("Origin"));
            }
        }
        assert_eq!(refused("http://site.example", Some("http://site.example"), ""), Some("Host"));
    }

    #[test]
    fn a_deployed_server_takes_secure_and_loopback_origins() {
        for origin in [None, Some("https://site.example"), Some("http://localhost:6274")] {
            assert_eq!(refused("https://arena.example/mcp", origin, ""), None);
        }
        assert_eq!(
            refused("https://arena.example/mcp", Some("http://site.example"), ""),
            Some("Origin")
        );
    }

    #[test]
    fn the_operator_can_list_hosts_however_they_are_written() {
        let listed = "Arena.example:8787 , https://site.example/";
        assert_eq!(
            refused("http://arena.example:8787", Some("https://site.example"), listed),
            None
        );
        assert_eq!(refused("http://other.example", None, listed), Some("Host"));
    }
}
