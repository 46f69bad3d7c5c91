//! A run's life: its seed is issued, it starts, and its replay is verified and paid for.

use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::http::StatusCode;
use circuitmind_career::protocol::{LARGEST_REPLAY, NamedCareer, Ticket};
use circuitmind_career::{Shop, start as start_of};

use super::request::{IdempotencyKey, Segment, read_body};
use super::tickets::Run;
use super::{Shared, daily};
use crate::database::{Account, Change};
use crate::failure::{Answer, Failure};
use crate::secrets::{self, TokenHash};
use crate::verify::{Claim, ENDED_OTHERWISE, Judgement, Proof};

pub async fn issue(
    backend: Shared,
    token: TokenHash,
    IdempotencyKey(key): IdempotencyKey,
) -> Answer<(StatusCode, Json<Ticket>)> {
    let game = &backend.shelf.game;
    let stock = backend.shelf.stock(&backend.database).await?;
    let change = Change::begin(&backend.database, &token).await?;
    let ticket = Ticket {
        id: secrets::new_run_id(),
        seed: secrets::new_seed() as u64,
        rules_hash: game.rules.hash(),
        start: start_of(&stock.shop, &game.tree, &change.account.career),
        day: None,
    };
    let request_key = format!("key {}", key.as_ref().unwrap_or(&ticket.id));
    Ok((StatusCode::CREATED, Json(Run::issue(change, &request_key, ticket).await?.ticket)))
}

/// Notes what the account begins with now, so that it may change before the run ends.
/// Only the first time counts, so a late retry does no harm.
pub async fn start(
    backend: Shared,
    token: TokenHash,
    Segment(id): Segment,
) -> Answer<Json<Ticket>> {
    let stock = backend.shelf.stock(&backend.database).await?;
    let mut change = Change::begin(&backend.database, &token).await?;
    let account = change.account.id;
    let Run { mut ticket, replay_hash } = Run::read(change.connection(), account, &id).await?;
    let present = start_of(&stock.shop, &backend.shelf.game.tree, &change.account.career);
    let is_open = ticket.day.is_none() && replay_hash.is_none();
    if is_open && Run::start(&mut change, &id, &present).await? {
        ticket.start = present;
        change.commit("start", &id).await?;
    }
    Ok(Json(ticket))
}

/// Nothing is locked while the replay is verified.
pub async fn finish(
    backend: Shared,
    token: TokenHash,
    Segment(id): Segment,
    body: Body,
) -> Answer<Json<NamedCareer>> {
    let database = &backend.database;
    let game = &backend.shelf.game;
    let account = Account::read(database, &token).await?;
    let _turn = backend.verifiers.wait_for_turn(account.id).await?;
    let Run { ticket, replay_hash } = Run::read(&database.readers, account.id, &id).await?;
    let replay = read_body(body, LARGEST_REPLAY).await?;
    let stock = backend.shelf.stock(database).await?;
    let career = &account.career;
    let claim = Claim {
        ticket,
        present_start: start_of(&stock.shop, &game.tree, career),
        idle_nodes: (game.tree.nodes.iter())
            .filter(|node| node.is_unlocked(career) && !game.tree.is_in_force(node, career))
            .map(|node| node.id.clone())
            .collect(),
        paid_replay_hash: replay_hash,
        todays_rules: game.rules.clone(),
        time_allowed: Duration::from_millis(backend.limits.verify_time),
    };
    let account = match backend.verifiers.judge(claim, replay, &backend.metrics).await? {
        Judgement::Repeated => Account::read(database, &token).await?,
        Judgement::Verified(proof) => pay(&backend, &token, &id, proof, &stock.shop).await?,
    };
    Ok(Json(account.named_career()))
}

async fn pay(
    backend: &Shared,
    token: &TokenHash,
    id: &str,
    proof: Proof,
    shop: &Shop,
) -> Answer<Account> {
    let mut change = Change::begin(&backend.database, token).await?;
    let account = change.account.id;
    // Another copy of the server may have paid while this one was verifying.
    let Run { ticket, replay_hash } = Run::read(change.connection(), account, id).await?;
    match replay_hash {
        Some(paid) if paid == proof.replay_hash => return Ok(change.account),
        Some(_) => return Err(Failure::unverified(ENDED_OTHERWISE)),
        None => {}
    }
    sqlx::query("UPDATE runs SET replay_hash = $2 WHERE id = $1")
        .bind(id)
        .bind(&proof.replay_hash)
        .execute(change.connection())
        .await?;
    let payout = shop.settle(&proof.tally, &mut change.account.career);
    if let Some(day) = &ticket.day {
        daily::enter(&mut change, id, day, proof).await?;
    }
    let account = change.commit("run", id).await?;
    backend.metrics.runs_paid.inc();
    backend.metrics.credits_paid.inc_by(payout.total());
    Ok(account)
}
