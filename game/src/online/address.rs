//! Where a server is.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use http::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// Its URL, with a scheme and no last slash. An account's token is sent to no other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    url: String,
    pub is_loopback: bool,
}

impl Address {
    /// No two addresses share one.
    pub fn folder_name(&self) -> String {
        const UNSAFE: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-');
        let encoded = utf8_percent_encode(&self.url, UNSAFE).to_string();
        encoded.replacen("%3A%2F%2F", "_", 1).replace("%3A", "_")
    }
}

impl FromStr for Address {
    type Err = &'static str;

    /// With no scheme, a name is reached by HTTPS, and `localhost` or a number by HTTP.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const ADVICE: &str = "write an address such as https://example.org or 127.0.0.1:4747";
        let text = text.trim();
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let uri: Uri = format!("http://{rest}").parse().map_err(|_| ADVICE)?;
        let authority = uri.authority().ok_or(ADVICE)?.as_str().to_ascii_lowercase();
        let host = uri.host().ok_or(ADVICE)?.to_ascii_lowercase();
        let is_plain = authority == host || uri.port().is_some() && !authority.contains('@');
        if host.is_empty() || !is_plain || uri.query().is_some() {
            return Err(ADVICE);
        }
        let number = host.trim_matches(['[', ']']).parse::<IpAddr>().ok();
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            "http" => "http",
            "" if host == "localhost" || number.is_some() => "http",
            "https" | "" => "https",
            _ => return Err(ADVICE),
        };
        Ok(Self {
            url: format!("{scheme}://{authority}{}", uri.path().trim_end_matches('/')),
            is_loopback: host == "localhost" || number.is_some_and(|it| it.is_loopback()),
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.url)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_means_the_same_however_it_is_typed() {
        for (typed, meant, folder) in [
            (" 127.0.0.1:4747 ", "http://127.0.0.1:4747", "http_127.0.0.1_4747"),
            ("HTTP://LocalHost:80/", "http://localhost:80", "http_localhost_80"),
            ("Example.org", "https://example.org", "https_example.org"),
            ("example.org/../a_b/", "https://example.org/../a_b", "https_example.org%2F..%2Fa%5Fb"),
            ("[::1]:9", "http://[::1]:9", "http_%5B__1%5D_9"),
        ] {
            let address: Address = typed.parse().unwrap();
            assert_eq!([address.to_string(), address.folder_name()], [meant, folder]);
        }
        for typed in ["", "ftp://a", "a b", "me:secret@a:1", "a:port", "a:99999", "a/?b", ":80"] {
            assert!(typed.parse::<Address>().is_err(), "{typed}");
        }
    }
}
