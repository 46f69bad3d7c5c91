//! A real server in this process, and a proxy in front of it whose weather a test controls.
//! The game's unit tests use this file too.

use std::collections::{HashMap, HashSet};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use circuitmind_server::{Database, Limits, Location, Server};

const DELAY: Duration = Duration::from_millis(300);

/// A skin that no build of the game has, at 25 credits.
pub const MOSS: [(&str, &str); 2] = [
    (
        "skins/moss.skin.toml",
        "name = 'Moss'\nmodel = 'models/weapons/pulse-pistol.glb'\n\
         [materials.shell]\nalbedo = '#22cc22'\n",
    ),
    ("shop/moss.toml", "version = 1\n[skins]\nMoss = 25\n"),
];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Weather {
    #[default]
    Clear,
    /// Every reply is late. On each route the first is lost, and so is every fifth after it.
    Poor,
    /// Requests get through, and replies wait for other weather.
    Frozen,
    /// Nothing gets through.
    Down,
    /// Every request goes to the wrong path, as through a proxy that is set up badly.
    Misrouted,
}

#[derive(Default)]
struct Traffic {
    weather: Weather,
    /// How many requests have come, by their first line.
    requests: HashMap<String, usize>,
    /// The clients that are waiting for a frozen reply, and have not given up.
    waiting: HashSet<SocketAddr>,
}

pub struct Backend {
    /// The proxy's.
    pub url: String,
    traffic: Arc<Mutex<Traffic>>,
    database: Database,
    runtime: tokio::runtime::Runtime,
    folder: tempfile::TempDir,
}

impl Backend {
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let location = Location::Sqlite(folder.path().join("data"));
        let database = runtime.block_on(Database::open(&location)).unwrap();
        let loopback = SocketAddr::from(([127, 0, 0, 1], 0));
        let server = Server::bind(loopback, database.clone(), Limits::default());
        let server = runtime.block_on(server).unwrap();
        let upstream = server.address();
        runtime.spawn(server.serve(std::future::pending()));

        let proxy = TcpListener::bind(loopback).unwrap();
        let url = format!("http://{}", proxy.local_addr().unwrap());
        let traffic = Arc::<Mutex<Traffic>>::default();
        let shared = traffic.clone();
        std::thread::spawn(move || {
            for client in proxy.incoming().flatten() {
                let traffic = shared.clone();
                std::thread::spawn(move || relay(client, upstream, &traffic));
            }
        });
        Self { url, traffic, database, runtime, folder }
    }

    pub fn set_weather(&self, weather: Weather) {
        self.traffic.lock().unwrap().weather = weather;
    }

    /// How many requests have begun so.
    pub fn requests(&self, start: &str) -> usize {
        let requests = &self.traffic.lock().unwrap().requests;
        requests.iter().filter(|(line, _)| line.starts_with(start)).map(|(_, count)| count).sum()
    }

    pub fn waiting(&self) -> HashSet<SocketAddr> {
        self.traffic.lock().unwrap().waiting.clone()
    }

    pub fn publish(&self, files: &[(&str, &str)]) {
        let pack = self.folder.path().join("pack");
        for (path, text) in files {
            ferrite::asset::write_atomically(pack.join(path), text).unwrap();
        }
        self.runtime.block_on(circuitmind_server::publish(&self.database, &pack)).unwrap();
    }
}

fn relay(client: TcpStream, upstream: SocketAddr, traffic: &Mutex<Traffic>) -> io::Result<()> {
    let weather = || traffic.lock().unwrap().weather;
    let mut client = BufReader::new(client);
    let mut server = BufReader::new(TcpStream::connect(upstream)?);
    loop {
        let (line, mut request) = read_message(&mut client)?;
        let count =
            *traffic.lock().unwrap().requests.entry(line).and_modify(|it| *it += 1).or_insert(1);
        if weather() == Weather::Down {
            return Ok(());
        }
        if weather() == Weather::Misrouted {
            request = b"GET /elsewhere HTTP/1.1\r\nhost: a\r\n\r\n".into();
        }
        server.get_mut().write_all(&request)?;
        let (_, reply) = read_message(&mut server)?;
        wait_for_a_thaw(client.get_ref(), traffic)?;
        if weather() == Weather::Poor {
            std::thread::sleep(DELAY);
            if count % 5 == 1 {
                return Ok(());
            }
        }
        client.get_mut().write_all(&reply)?;
    }
}

/// Or for the client to hang up.
fn wait_for_a_thaw(client: &TcpStream, traffic: &Mutex<Traffic>) -> io::Result<()> {
    let address = client.peer_addr()?;
    client.set_read_timeout(Some(Duration::from_millis(5)))?;
    while traffic.lock().unwrap().weather == Weather::Frozen && client.peek(&mut [0]).is_err() {
        traffic.lock().unwrap().waiting.insert(address);
    }
    traffic.lock().unwrap().waiting.remove(&address);
    client.set_read_timeout(None)
}

/// One HTTP message: its first line, and all of it.
fn read_message(stream: &mut BufReader<TcpStream>) -> io::Result<(String, Vec<u8>)> {
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        if stream.read_line(&mut head)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut message = head.clone().into_bytes();
    stream.take(length.unwrap_or(0)).read_to_end(&mut message)?;
    Ok((head.lines().next().unwrap_or_default().to_owned(), message))
}
