//! A client that knows only docs/server-api.md.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use serde_json::{Value, json};
use ureq::http::{HeaderMap, Request};

#[derive(Clone)]
pub struct Client {
    pub url: String,
    pub token: Option<String>,
    agent: ureq::Agent,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Reply {
    #[track_caller]
    pub fn json(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        assert_eq!(self.headers["content-type"], "application/json");
        serde_json::from_str(&self.text).unwrap()
    }

    #[track_caller]
    pub fn assert_refused(&self, status: u16, reason: &str) {
        assert!(self.json(status)["error"].as_str().unwrap().contains(reason), "{}", self.text);
    }
}

impl Client {
    pub fn new(url: &str) -> Self {
        let config = ureq::Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false)
            // A limit on the whole request would start a thread for each, to resolve its host.
            .timeout_recv_response(Some(Duration::from_secs(120)));
        Self { url: url.to_owned(), token: None, agent: config.build().into() }
    }

    /// At this client's server, with the other's token.
    pub fn acting_as(&self, other: &Self) -> Self {
        Self { token: other.token.clone(), ..self.clone() }
    }

    pub fn with_token(&self, token: &str) -> Self {
        Self { token: Some(token.to_owned()), ..self.clone() }
    }

    /// `route` is such as `GET /v1/career`.
    pub fn try_send(
        &self,
        route: &str,
        headers: &[(&str, &str)],
        body: &str,
    ) -> Result<Reply, ureq::Error> {
        let (method, path) = route.split_once(' ').unwrap();
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        if let Some(token) = &self.token {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        for (name, value) in headers {
            request = request.header(*name, *value);
        }
        let (head, mut body) = self.agent.run(request.body(body)?)?.into_parts();
        Ok(Reply {
            status: head.status.into(),
            headers: head.headers,
            text: body.read_to_string()?,
        })
    }

    pub fn send(&self, route: &str, body: impl ToString) -> Reply {
        self.try_send(route, &[], &body.to_string()).unwrap()
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        self.send(&format!("GET {path}"), "").json(200)
    }

    #[track_caller]
    pub fn sign_up(&self, name: &str) -> Self {
        let answer = self.send("POST /v1/accounts", json!({ "name": name })).json(201);
        self.with_token(answer["token"].as_str().unwrap())
    }

    pub fn command_with_key(&self, key: &str, command: &Value) -> Reply {
        let key = [("idempotency-key", key)];
        self.try_send("POST /v1/commands", &key, &command.to_string()).unwrap()
    }

    pub fn command(&self, command: Value) -> Reply {
        static KEYS: AtomicU64 = AtomicU64::new(0);
        self.command_with_key(&KEYS.fetch_add(1, Ordering::Relaxed).to_string(), &command)
    }

    #[track_caller]
    pub fn credits(&self) -> u64 {
        self.get("/v1/career")["credits"].as_u64().unwrap()
    }

    /// The ids of the catalogue's skins that have this price.
    pub fn skins_at(&self, price: u64) -> Vec<String> {
        let catalogue = self.get("/v1/catalogue");
        let wares = catalogue["wares"].as_array().unwrap().iter();
        let skins = wares.filter(|ware| ware["kind"] == "skin" && ware["price"] == price);
        skins.map(|ware| ware["id"].as_str().unwrap().to_owned()).collect()
    }
}

/// Calls `task` on that many threads, which all begin together.
pub fn at_once<T: Send>(count: usize, task: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let start = std::sync::Barrier::new(count);
    let task = |number| {
        start.wait();
        task(number)
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..count).map(|number| scope.spawn(move || task(number))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}
