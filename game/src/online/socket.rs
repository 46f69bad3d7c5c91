//! HTTP on a desktop. This is the only file of the game that opens a socket.

use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use circuitmind_career::protocol::ROUTE_HEADER;
use ureq::tls::TlsConfig;

use super::address::Address;
use super::client::{Answer, Request};

const CONNECTING: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub(super) struct Agent(ureq::Agent);

impl Agent {
    pub fn new(address: &Address) -> Self {
        #[expect(deprecated, reason = "it lacks post-quantum key exchange, and cross-compiles")]
        let ring = Arc::new(rustls::crypto::ring::default_provider());
        let config = ureq::Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(ring).build())
            .proxy(ureq::Proxy::try_from_env().filter(|_| !address.is_loopback))
            .user_agent(concat!("circuitmind/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_resolve(Some(CONNECTING))
            .timeout_connect(Some(CONNECTING));
        Self(config.build().into())
    }

    /// Returns at once, and calls `done` on another thread.
    pub fn exchange(
        &self,
        url: String,
        request: Request,
        done: impl FnOnce(Result<Answer>) + Send + 'static,
    ) {
        let agent = self.clone();
        std::thread::spawn(move || done(agent.wait_for(&url, &request)));
    }

    fn wait_for(&self, url: &str, request: &Request) -> Result<Answer> {
        let mut head = http::Request::builder().method(&request.method).uri(url);
        for (name, value) in request.headers() {
            head = head.header(name, value);
        }
        let timed = self
            .0
            .configure_request(head.body(request.body.as_bytes())?)
            .timeout_recv_response(Some(request.patience))
            .timeout_global(Some(request.time_allowed()));
        let (head, reader) = self.0.run(timed.build())?.into_parts();
        let mut body = Vec::new();
        reader.into_reader().take(request.largest_answer as u64 + 1).read_to_end(&mut body)?;
        let is_from_a_route = head.headers.contains_key(ROUTE_HEADER);
        Ok(Answer { status: head.status, is_from_a_route, body })
    }
}
