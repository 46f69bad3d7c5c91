//! Listening, and stopping cleanly.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio::sync::oneshot;

use crate::database::Database;
use crate::limits::Limits;
use crate::routes::{self, Backend};

/// How long requests that are under way are given to finish.
const GRACE: Duration = Duration::from_secs(10);
const TIDYING_INTERVAL: Duration = Duration::from_secs(10);

pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    backend: Arc<Backend>,
}

impl Server {
    pub async fn bind(address: SocketAddr, database: Database, limits: Limits) -> Result<Self> {
        let backend = Arc::new(Backend::new(database, limits).await?);
        let listener = TcpListener::bind(address).await;
        let listener = listener.with_context(|| format!("cannot listen on {address}"))?;
        Ok(Self { address: listener.local_addr()?, listener, backend })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// After `stop`, takes no more requests, and answers those that it has.
    pub async fn serve(self, stop: impl Future<Output = ()>) -> Result<()> {
        let Self { listener, address, backend } = self;
        tracing::info!(%address, version = env!("CARGO_PKG_VERSION"), "started");
        let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
        let service =
            routes::router(backend.clone()).into_make_service_with_connect_info::<SocketAddr>();
        let (close, closing) = oneshot::channel::<()>();
        let serving = axum::serve(listener, service).with_graceful_shutdown(async {
            closing.await.ok();
        });
        let patience = async {
            stop.await;
            tracing::info!("stopping");
            drop(close);
            tokio::time::sleep(GRACE).await;
        };
        let tidying = async {
            loop {
                tokio::time::sleep(TIDYING_INTERVAL).await;
                backend.rates.forget_the_idle();
            }
        };
        tokio::select! {
            outcome = serving => outcome?,
            () = patience => tracing::warn!("some requests were cut off"),
            () = tidying => {}
        }
        tracing::info!("stopped");
        Ok(())
    }
}
