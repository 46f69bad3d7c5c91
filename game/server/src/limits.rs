//! How much a client may ask for. Each copy of the server counts for itself.

use std::hash::Hash;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;

use axum::http::StatusCode;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::failure::{Answer, Failure};
use crate::secrets::TokenHash;

/// A client that has been quiet may use this many seconds', or minutes', allowance at once.
const BURST: NonZeroU32 = NonZeroU32::new(5).unwrap();

#[derive(Clone, clap::Parser)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Requests a second with one token. 0 is no limit
    #[arg(long, value_name = "N", default_value_t = 100)]
    pub account_rate: u32,
    /// Requests a second from one address. 0 is no limit
    #[arg(long, value_name = "N", default_value_t = 5000)]
    pub address_rate: u32,
    /// New accounts and tries of a move code, a minute, from one address. 0 is no limit
    #[arg(long, value_name = "N", default_value_t = 120)]
    pub signup_rate: u32,
    /// Take a client's address from the end of X-Forwarded-For. Give it only behind a proxy
    #[arg(long)]
    pub behind_proxy: bool,
    /// Threads that verify replays, at the lowest priority [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub verifiers: Option<u16>,
    /// Processor time that one replay may take to verify
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 10_000)]
    pub verify_time: u64,
}

impl Default for Limits {
    fn default() -> Self {
        clap::Parser::parse_from(["limits"])
    }
}

pub struct Rates {
    pub account: Rate<TokenHash>,
    pub address: Rate<Network>,
    pub signup: Rate<Network>,
}

impl Rates {
    pub fn new(limits: &Limits) -> Self {
        Self {
            account: Rate::new(limits.account_rate, Quota::per_second, "a second for an account"),
            address: Rate::new(limits.address_rate, Quota::per_second, "a second for an address"),
            signup: Rate::new(limits.signup_rate, Quota::per_minute, "sign-ups a minute"),
        }
    }

    pub fn forget_the_idle(&self) {
        self.account.forget_the_idle();
        self.address.forget_the_idle();
        self.signup.forget_the_idle();
    }
}

pub struct Rate<Key: Clone + Hash + Eq> {
    limiter: Option<DefaultKeyedRateLimiter<Key>>,
    refusal: String,
}

impl<Key: Clone + Hash + Eq> Rate<Key> {
    fn new(count: u32, per: fn(NonZeroU32) -> Quota, unit: &str) -> Self {
        let quota = |count: NonZeroU32| per(count).allow_burst(count.saturating_mul(BURST));
        Self {
            limiter: NonZeroU32::new(count).map(quota).map(RateLimiter::keyed),
            refusal: format!("too many requests: the limit is {count} {unit}"),
        }
    }

    pub fn admit(&self, key: &Key) -> Answer<()> {
        let Some(limiter) = &self.limiter else { return Ok(()) };
        limiter.check_key(key).map_err(|later| {
            let seconds = later.wait_time_from(limiter.clock().now()).as_secs() + 1;
            Failure::new(StatusCode::TOO_MANY_REQUESTS, &self.refusal).retry_after(seconds)
        })
    }

    fn forget_the_idle(&self) {
        if let Some(limiter) = &self.limiter {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

/// An IPv4 address, or the first half of an IPv6 one, since a household is given all of the rest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Network(IpAddr);

impl From<IpAddr> for Network {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            version_4 => version_4,
        })
    }
}
