//! Every route. docs/server-api.md describes them.

mod accounts;
mod career;
mod catalogue;
mod cross_origin;
mod daily;
mod draining;
mod gate;
mod request;
mod runs;
mod tickets;

use std::sync::Arc;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::{get, post, put};
use axum::{Json, Router, middleware};
use serde_json::{Value, json};

use crate::database::Database;
use crate::failure::{Answer, Failure};
use crate::limits::{Limits, Rates};
use crate::metrics::Metrics;
use crate::shelf::Shelf;
use crate::verifiers::Verifiers;

/// What the routes share. All that outlasts a request is in the database.
pub struct Backend {
    pub rates: Rates,
    database: Database,
    shelf: Shelf,
    verifiers: Verifiers,
    packs: catalogue::PackCache,
    limits: Limits,
    metrics: Metrics,
}

type Shared = State<Arc<Backend>>;

impl Backend {
    pub async fn new(database: Database, limits: Limits) -> anyhow::Result<Self> {
        Ok(Self {
            rates: Rates::new(&limits),
            shelf: Shelf::new(&database).await?,
            verifiers: Verifiers::new(limits.verifiers)?,
            packs: catalogue::PackCache::default(),
            metrics: Metrics::default(),
            database,
            limits,
        })
    }
}

pub fn router(backend: Arc<Backend>) -> Router {
    Router::new()
        .route("/health", get(health))
        .route("/metrics", get(metrics))
        .route("/v1/accounts", post(accounts::open))
        .route("/v1/account/name", put(accounts::rename))
        .route("/v1/account/move-code", post(accounts::make_move_code))
        .route("/v1/account/move", post(accounts::arrive))
        .route("/v1/catalogue", get(catalogue::catalogue))
        .route("/v1/packs/{hash}", get(catalogue::pack))
        .route("/v1/career", get(career::career))
        .route("/v1/ledger", get(career::ledger))
        .route("/v1/commands", post(career::command))
        .route("/v1/runs", post(runs::issue))
        .route("/v1/runs/{id}", put(runs::finish))
        .route("/v1/runs/{id}/start", post(runs::start))
        .route("/v1/daily", get(daily::todays_leaderboard).post(daily::issue))
        .route("/v1/daily/{day}", get(daily::leaderboard))
        .route("/v1/replays/{id}", get(daily::replay))
        .fallback(async || Failure::not_found("there is no such route"))
        .method_not_allowed_fallback(async || {
            Failure::new(StatusCode::METHOD_NOT_ALLOWED, "this route takes another method")
        })
        .layer(middleware::from_fn_with_state(backend.clone(), gate::gate))
        .layer(middleware::from_fn(cross_origin::let_pages_in))
        .with_state(backend)
}

async fn health(backend: Shared) -> Answer<Json<Value>> {
    sqlx::query("SELECT 1").execute(&backend.database.readers).await?;
    Ok(Json(json!({ "status": "ok", "version": env!("CARGO_PKG_VERSION") })))
}

async fn metrics(backend: Shared) -> impl IntoResponse {
    let format = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, format)], backend.metrics.to_text())
}
