//! What every request passes through: the rate limits, the log and the metrics.

use std::net::{IpAddr, SocketAddr};
use std::time::Instant;

use axum::extract::{ConnectInfo, MatchedPath, Request};
use axum::http::{HeaderMap, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use circuitmind_career::protocol::ROUTE_HEADER;

use super::draining::drain_when_dropped;
use super::request::token_in;
use super::{Backend, Shared};
use crate::failure::{Answer, Failure};
use crate::limits::Network;
use crate::metrics::RequestLabels;

const METHODS: [&str; 4] = ["GET", "HEAD", "POST", "PUT"];

/// The log has the route's pattern, and nothing that the client wrote, so no token can get there.
pub async fn gate(
    backend: Shared,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    let began = Instant::now();
    let mut request = drain_when_dropped(request);
    let method = METHODS.into_iter().find(|name| request.method() == name).unwrap_or("other");
    let route = request.extensions().get::<MatchedPath>().cloned();
    let forwarded = backend.limits.behind_proxy.then(|| forwarded_for(request.headers()));
    let network = Network::from(forwarded.flatten().unwrap_or(peer.ip()));
    request.extensions_mut().insert(network);

    let mut response = match admit(&backend, network, request.headers()) {
        Ok(()) if request.method().is_safe() => next.run(request).await,
        // A task of its own, so that a client that hangs up cannot stop a change halfway.
        Ok(()) => tokio::spawn(next.run(request))
            .await
            .unwrap_or_else(|panic| Failure::internal(panic).into_response()),
        Err(refusal) => refusal.into_response(),
    };
    let headers = response.headers_mut();
    if route.is_some() {
        headers.insert(ROUTE_HEADER, 1.into());
    }
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));

    let route = route.as_ref().map_or("other", MatchedPath::as_str).to_owned();
    let status = response.status().as_u16();
    let time = began.elapsed();
    tracing::info!(method, route, status, microseconds = time.as_micros() as u64, "request");
    let labels = RequestLabels { method, route, status };
    backend.metrics.request_seconds.get_or_create(&labels).observe(time.as_secs_f64());
    response
}

fn admit(backend: &Backend, network: Network, headers: &HeaderMap) -> Answer<()> {
    backend.rates.address.admit(&network)?;
    token_in(headers).map_or(Ok(()), |token| backend.rates.account.admit(&token))
}

/// The last is the one that our own proxy added. Any before it are the client's word.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let list = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
    list.rsplit(',').next()?.trim().parse().ok()
}
