//! The daily run: one seed and one plain start for everybody, and a leaderboard of their replays.

use std::io::Read;

use axum::Json;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use circuitmind_career::Tally;
use circuitmind_career::protocol::{Entry, Leaderboard, Ticket};
use circuitmind_sim::Start;
use flate2::read::GzDecoder;

use super::Shared;
use super::request::{Segment, token_in};
use super::tickets::Run;
use crate::database::{Account, Change, Database};
use crate::failure::{Answer, Failure};
use crate::secrets::TokenHash;
use crate::verify::Proof;
use crate::{clock, secrets};

const ENTRIES_SHOWN: i64 = 50;
/// No two people time this many kills alike.
const FEWEST_TELLING_KILLS: usize = 12;

/// An account gets the same ticket all day, until it has been paid for.
pub async fn issue(backend: Shared, token: TokenHash) -> Answer<(StatusCode, Json<Ticket>)> {
    let day = clock::today();
    let request_key = format!("daily {day}");
    let ticket = Ticket {
        id: secrets::new_run_id(),
        seed: choose_seed(&backend.database, &day).await?,
        rules_hash: backend.shelf.game.rules.hash(),
        start: Start::default(),
        day: Some(day),
    };
    let change = Change::begin(&backend.database, &token).await?;
    match Run::issue(change, &request_key, ticket).await? {
        Run { ticket, replay_hash: None } => Ok((StatusCode::CREATED, Json(ticket))),
        _ => Err(Failure::conflict("today's daily run has been played; the next is at 00:00 UTC")),
    }
}

async fn seed_of(database: &Database, day: &str) -> Answer<Option<u64>> {
    let query = sqlx::query_scalar("SELECT seed FROM daily_seeds WHERE day = $1").bind(day);
    Ok(query.fetch_optional(&database.readers).await?.map(|seed: i64| seed as u64))
}

/// Whichever copy of the server is asked first chooses for them all.
async fn choose_seed(database: &Database, day: &str) -> Answer<u64> {
    loop {
        if let Some(seed) = seed_of(database, day).await? {
            return Ok(seed);
        }
        let sql = "INSERT INTO daily_seeds (day, seed) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        sqlx::query(sql).bind(day).bind(secrets::new_seed()).execute(&database.writers).await?;
    }
}

/// Wins come first, the quickest first. The rest go by rooms, and then by kills.
fn score(tally: &Tally, ticks: u32) -> i64 {
    const WIN: i64 = 1 << 62;
    if tally.won {
        WIN - i64::from(ticks)
    } else {
        (i64::from(tally.rooms) << 32) + i64::from(tally.kills)
    }
}

pub async fn enter(change: &mut Change, run: &str, day: &str, proof: Proof) -> Answer<()> {
    refuse_a_copy(change, day, &proof.kill_ticks).await?;
    let tally = Tally { ledger: Default::default(), ..proof.tally };
    let sql = "INSERT INTO leaderboard (run, day, account, score, made_at, tally, ticks, replay) \
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8)";
    sqlx::query(sql)
        .bind(run)
        .bind(day)
        .bind(change.account.id)
        .bind(score(&tally, proof.ticks))
        .bind(clock::now())
        .bind(serde_json::to_string(&tally)?)
        .bind(i64::from(proof.ticks))
        .bind(proof.gzipped)
        .execute(change.connection())
        .await?;
    Ok(())
}

/// Stores when its first 12 kills came, its first 24, and so on. It is judged by the most of those
/// within three quarters of it, so a new ending does not disguise a copy.
async fn refuse_a_copy(change: &mut Change, day: &str, kill_ticks: &[u32]) -> Answer<()> {
    let judged = (kill_ticks.len() * 3 / 4).max(FEWEST_TELLING_KILLS);
    let counts = std::iter::successors(Some(FEWEST_TELLING_KILLS), |count| Some(count * 2));
    for opening in counts.map_while(|count| kill_ticks.get(..count)) {
        let hash = blake3::hash(format!("{opening:?}").as_bytes()).to_string();
        let sql = "INSERT INTO openings (day, hash) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        let stored = sqlx::query(sql).bind(day).bind(hash).execute(change.connection()).await?;
        if stored.rows_affected() == 0 && 2 * opening.len() > judged {
            return Err(Failure::unverified("it is a copy of a run that is on the leaderboard"));
        }
    }
    Ok(())
}

pub async fn todays_leaderboard(backend: Shared, headers: HeaderMap) -> Answer<Json<Leaderboard>> {
    leaderboard(backend, Segment(clock::today()), headers).await
}

pub async fn leaderboard(
    backend: Shared,
    Segment(day): Segment,
    headers: HeaderMap,
) -> Answer<Json<Leaderboard>> {
    let database = &backend.database;
    let misspelt = |_| Failure::bad_request("write a day as 2027-01-31");
    let day = day.parse::<jiff::civil::Date>().map_err(misspelt)?.to_string();
    let seed = match day == clock::today() {
        true => Some(choose_seed(database, &day).await?),
        false => seed_of(database, &day).await?,
    };
    let sql = "SELECT run, name, tally, ticks FROM leaderboard JOIN accounts ON id = account \
        WHERE day = $1 ORDER BY score DESC, made_at, run LIMIT $2";
    let query = sqlx::query_as(sql).bind(&day).bind(ENTRIES_SHOWN);
    let rows = query.fetch_all(&database.readers).await?;
    let entries = (1..).zip(rows).map(|(rank, row)| entry(rank, row)).collect::<Answer<_>>()?;
    let own = match token_in(&headers) {
        Some(token) => own_entry(database, &Account::read(database, &token).await?, &day).await?,
        None => None,
    };
    let sql = "SELECT (SELECT MAX(day) FROM daily_seeds WHERE day < $1), \
        (SELECT MIN(day) FROM daily_seeds WHERE day > $1)";
    let (previous, next) = sqlx::query_as(sql).bind(&day).fetch_one(&database.readers).await?;
    Ok(Json(Leaderboard { day, seed, previous, next, entries, own }))
}

async fn own_entry(database: &Database, account: &Account, day: &str) -> Answer<Option<Entry>> {
    let sql = "SELECT run, tally, ticks, (SELECT COUNT(*) FROM leaderboard AS other \
        WHERE other.day = own.day AND other.score >= own.score \
        AND (other.score > own.score OR (other.made_at, other.run) <= (own.made_at, own.run))) \
        FROM leaderboard AS own WHERE day = $1 AND account = $2";
    let query = sqlx::query_as(sql).bind(day).bind(account.id);
    let row: Option<(String, String, i64, i64)> = query.fetch_optional(&database.readers).await?;
    let name = account.name.as_str().to_owned();
    row.map(|(run, tally, ticks, rank)| entry(rank as u64, (run, name, tally, ticks))).transpose()
}

fn entry(rank: u64, (run, name, tally, ticks): (String, String, String, i64)) -> Answer<Entry> {
    let Tally { won, rooms, kills, .. } = serde_json::from_str(&tally)?;
    Ok(Entry { rank, name, won, rooms, kills, ticks: ticks as u32, replay: run })
}

/// Only a leaderboard's replays are kept, and anyone may watch those.
pub async fn replay(backend: Shared, Segment(id): Segment) -> Answer<impl IntoResponse> {
    let query = sqlx::query_scalar("SELECT replay FROM leaderboard WHERE run = $1").bind(id);
    let gzipped: Option<Vec<u8>> = query.fetch_optional(&backend.database.readers).await?;
    let gzipped = gzipped.ok_or_else(|| Failure::not_found("no leaderboard has this replay"))?;
    let mut json = Vec::new();
    GzDecoder::new(gzipped.as_slice()).read_to_end(&mut json).map_err(Failure::internal)?;
    Ok(([(header::CONTENT_TYPE, "application/json")], json))
}
