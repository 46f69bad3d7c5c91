//! Hanging up on a client that is still sending would lose it the answer, or its connection.
//! So whatever a route leaves of a body is read and thrown away.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::header;
use http_body::{Frame, SizeHint};

const LONGEST_DRAINING: Duration = Duration::from_secs(2);

pub fn drain_when_dropped(request: Request) -> Request {
    let is_coming = !request.headers().contains_key(header::EXPECT);
    request.map(|body| Body::new(Draining { body, is_coming }))
}

pub async fn next_chunk(body: &mut Body) -> Option<Result<Bytes, axum::Error>> {
    let frame = poll_fn(|context| Pin::new(&mut *body).poll_frame(context)).await?;
    Some(frame.map(|frame| frame.into_data().unwrap_or_default()))
}

struct Draining {
    body: Body,
    /// False while the client waits to be asked for it, which reading does.
    is_coming: bool,
}

impl HttpBody for Draining {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        self.is_coming = true;
        Pin::new(&mut self.body).poll_frame(context)
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

impl Drop for Draining {
    fn drop(&mut self) {
        let mut body = std::mem::take(&mut self.body);
        if self.is_coming && !body.is_end_stream() {
            let discard = async move { while let Some(Ok(_)) = next_chunk(&mut body).await {} };
            tokio::spawn(tokio::time::timeout(LONGEST_DRAINING, discard));
        }
    }
}
