//! What `/metrics` tells Prometheus.

use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
pub struct RequestLabels {
    pub method: &'static str,
    /// Its pattern, so that no client can add a label.
    pub route: String,
    pub status: u16,
}

pub struct Metrics {
    pub request_seconds: Family<RequestLabels, Histogram, fn() -> Histogram>,
    pub verify_seconds: Histogram,
    pub verify_queue: Gauge,
    pub runs_paid: Counter,
    pub credits_paid: Counter,
    registry: Registry,
}

/// From half a millisecond to 16 seconds.
fn seconds() -> Histogram {
    Histogram::new(exponential_buckets(0.0005, 2.0, 16))
}

impl Default for Metrics {
    fn default() -> Self {
        let mut metrics = Self {
            request_seconds: Family::new_with_constructor(seconds),
            verify_seconds: seconds(),
            verify_queue: Gauge::default(),
            runs_paid: Counter::default(),
            credits_paid: Counter::default(),
            registry: Registry::with_prefix("circuitmind"),
        };
        let registry = &mut metrics.registry;
        registry.register("request_seconds", "Time to answer", metrics.request_seconds.clone());
        registry.register("verify_seconds", "Time to verify", metrics.verify_seconds.clone());
        registry.register("verify_queue", "Replays in hand", metrics.verify_queue.clone());
        registry.register("runs_paid", "Runs verified and paid for", metrics.runs_paid.clone());
        registry.register("credits_paid", "Credits paid for runs", metrics.credits_paid.clone());
        metrics
    }
}

impl Metrics {
    pub fn to_text(&self) -> String {
        let mut page = String::new();
        text::encode(&mut page, &self.registry).expect("a string takes any text");
        page
    }
}
