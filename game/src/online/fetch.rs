//! HTTP in a browser.

use anyhow::{Result, anyhow};
use circuitmind_career::protocol::ROUTE_HEADER;
use http::{Method, StatusCode};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{AbortSignal, Headers, RequestInit, RequestRedirect, Response};

use super::address::Address;
use super::client::{Answer, Request};

#[derive(Clone)]
pub(super) struct Agent;

impl Agent {
    pub fn new(_: &Address) -> Self {
        Self
    }

    /// Returns at once, and calls `done` between two frames.
    pub fn exchange(
        &self,
        url: String,
        request: Request,
        done: impl FnOnce(Result<Answer>) + 'static,
    ) {
        // A page is never told why.
        let unexplained = |_| anyhow!("the browser got no answer that it would pass on");
        spawn_local(async move { done(fetch(&url, &request).await.map_err(unexplained)) });
    }
}

async fn fetch(url: &str, request: &Request) -> Result<Answer, JsValue> {
    let headers = Headers::new()?;
    request.headers().iter().try_for_each(|(name, value)| headers.set(name, value))?;
    let options = RequestInit::new();
    options.set_method(request.method.as_str());
    options.set_headers(&headers);
    options.set_redirect(RequestRedirect::Error);
    let milliseconds = request.time_allowed().as_millis() as u32;
    options.set_signal(Some(&AbortSignal::timeout_with_u32(milliseconds)));
    if request.method != Method::GET {
        options.set_body(&JsValue::from_str(&request.body));
    }
    let asked = web_sys::window().ok_or(JsValue::NULL)?.fetch_with_str_and_init(url, &options);
    let response: Response = JsFuture::from(asked).await?.dyn_into()?;
    let body = JsFuture::from(response.array_buffer()?).await?;
    Ok(Answer {
        status: StatusCode::from_u16(response.status()).map_err(JsError::from)?,
        is_from_a_route: response.headers().has(ROUTE_HEADER)?,
        body: js_sys::Uint8Array::new(&body).to_vec(),
    })
}
