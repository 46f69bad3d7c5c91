//! How things stand with the server, its daily leaderboard, and the replay that is being watched.

use circuitmind_career::protocol::Entry;
use circuitmind_sim::{TICKS_PER_SECOND, clock};
use serde_json::{Value, json};

use crate::content::Content;
use crate::online::{Connection, Online, Prospect};
use crate::playback::{Playback, SPEEDS};
use crate::run::Run;

pub fn status(online: &Online, content: &Content) -> Value {
    let (connection, cause) = match online.connection() {
        Connection::Connecting => ("connecting", None),
        Connection::Connected => ("connected", None),
        Connection::Offline(cause) => ("offline", Some(cause)),
        Connection::SignedOut => ("signed-out", None),
    };
    let practice = match online.prospect(content) {
        Prospect::Practice(reason) => Some(reason),
        Prospect::Ready | Prospect::Soon => None,
    };
    json!({
        "address": online.address().to_string(),
        "name": online.name(),
        "connection": connection,
        "cause": cause,
        "unconfirmed": online.unconfirmed(),
        "seeds": online.seeds(),
        "practice": practice,
        "fetching": online.fetching(),
        "moveCode": online.move_code(),
        "dailyUnderWay": online.daily_under_way(),
    })
}

pub fn leaderboard(online: &Online) -> Option<Value> {
    let board = online.standings.board.as_ref()?;
    let entry = |entry: &Entry| {
        json!({
            "rank": entry.rank,
            "name": entry.name,
            "won": entry.won,
            "rooms": entry.rooms,
            "kills": entry.kills,
            "time": clock(entry.ticks),
            "replay": entry.replay,
        })
    };
    Some(json!({
        "day": board.day,
        "seed": board.seed.map(|seed| seed.to_string()),
        "previous": board.previous,
        "next": board.next,
        "entries": board.entries.iter().map(entry).collect::<Value>(),
        "own": board.own.as_ref().map(entry),
        "fetching": online.standings.fetching.as_ref().map(|entry| &entry.replay),
        "starting": online.is_asking_for_daily(),
    }))
}

/// In whole seconds, so that the page is not laid out again at every frame.
pub fn playback(playback: &Playback, run: &Run) -> Value {
    json!({
        "title": playback.title,
        "paused": playback.paused,
        "ended": playback.has_ended(),
        "speed": playback.speed,
        "speeds": SPEEDS,
        "seconds": run.state.tick.min(playback.last_tick) / TICKS_PER_SECOND,
        "length": playback.last_tick / TICKS_PER_SECOND,
    })
}
