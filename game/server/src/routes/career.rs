//! Reading a career and its ledger, and carrying out commands.

use axum::Json;
use axum::extract::Query;
use axum::extract::rejection::QueryRejection;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use circuitmind_career::protocol::{NamedCareer, Problem};
use circuitmind_career::{Command, Order};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Shared;
use super::request::{IdempotencyKey, JsonBody};
use super::tickets::Run;
use crate::clock;
use crate::database::{Account, Change};
use crate::failure::{Answer, Failure};
use crate::secrets::TokenHash;

const ENTRIES_ON_A_PAGE: i64 = 1000;

pub async fn career(backend: Shared, token: TokenHash) -> Answer<Json<NamedCareer>> {
    let Account { name, career, .. } = Account::read(&backend.database, &token).await?;
    Ok(Json(NamedCareer { name, career }))
}

#[derive(Deserialize)]
pub struct Page {
    #[serde(default)]
    after: i64,
}

pub async fn ledger(
    backend: Shared,
    token: TokenHash,
    page: Result<Query<Page>, QueryRejection>,
) -> Answer<Json<Value>> {
    let after = page.map_err(Failure::bad_request)?.after;
    let account = Account::read(&backend.database, &token).await?;
    let sql = "SELECT number, made_at, kind, subject, amount, balance FROM ledger \
        WHERE account = $1 AND number > $2 ORDER BY number LIMIT $3";
    let query = sqlx::query_as(sql).bind(account.id).bind(after).bind(ENTRIES_ON_A_PAGE);
    let rows: Vec<(i64, i64, String, String, i64, i64)> =
        query.fetch_all(&backend.database.readers).await?;
    let entry = |(number, time, kind, subject, amount, balance)| {
        json!({
            "number": number,
            "time": time,
            "kind": kind,
            "subject": subject,
            "amount": amount,
            "balance": balance,
        })
    };
    Ok(Json(json!({ "entries": rows.into_iter().map(entry).collect::<Value>() })))
}

/// The answer is stored with the change, refusal or not, and a key that comes again gets it again.
pub async fn command(
    backend: Shared,
    token: TokenHash,
    IdempotencyKey(key): IdempotencyKey,
    JsonBody(order): JsonBody<Order>,
) -> Answer<Response> {
    let stock = backend.shelf.stock(&backend.database).await?;
    let command = serde_json::to_string(&order)?;
    let mut change = Change::begin(&backend.database, &token).await?;
    let key =
        key.ok_or_else(|| Failure::bad_request("a command needs an Idempotency-Key header"))?;

    let account = &mut change.account;
    let outcome = order.apply(&stock.shop, &backend.shelf.game.tree, &mut account.career);
    let (status, body) = match &outcome {
        Ok(()) => (StatusCode::OK, serde_json::to_string(&account.named_career())?),
        Err(refusal) => {
            (StatusCode::CONFLICT, serde_json::to_string(&Problem { error: refusal.to_string() })?)
        }
    };
    let sql = "INSERT INTO answers (account, request_key, command, status, body, made_at) \
        VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING";
    let stored = sqlx::query(sql)
        .bind(account.id)
        .bind(&key)
        .bind(&command)
        .bind(i64::from(status.as_u16()))
        .bind(&body)
        .bind(clock::now())
        .execute(change.connection())
        .await?;
    if stored.rows_affected() == 0 {
        return earlier_answer(change, &key, &command).await;
    }
    if outcome.is_ok() {
        if matches!(order.command, Command::Refund(_) | Command::ResetTree {}) {
            Run::forget_starts(&mut change).await?;
        }
        let (kind, subject) = ledger_words(&order.command);
        change.commit(kind, &subject).await?;
    } else {
        change.commit_unchanged().await?;
    }
    Ok(json_text(status, body))
}

async fn earlier_answer(mut change: Change, key: &str, command: &str) -> Answer<Response> {
    let sql = "SELECT command, status, body FROM answers WHERE account = $1 AND request_key = $2";
    let query = sqlx::query_as(sql).bind(change.account.id).bind(key);
    let (earlier, status, body): (String, i64, String) =
        query.fetch_one(change.connection()).await?;
    if earlier != command {
        return Err(Failure::conflict("this Idempotency-Key was used for another command"));
    }
    Ok(json_text(StatusCode::from_u16(status as u16).map_err(Failure::internal)?, body))
}

fn ledger_words(command: &Command) -> (&'static str, String) {
    let (kind, subject): (_, &dyn ToString) = match command {
        Command::Buy(id) => ("buy", id),
        Command::Equip(id) => ("equip", id),
        Command::PutAway(id) => ("put_away", id),
        Command::Unlock(id) => ("unlock", id),
        Command::Hold(id) => ("hold", id),
        Command::Tier(tier) => ("tier", tier),
        Command::Refund(id) => ("refund", id),
        Command::ResetTree {} => ("reset_tree", &""),
        Command::Stick { sticker, .. } => ("stick", sticker),
        Command::Peel { sticker, .. } => ("peel", sticker),
    };
    (kind, subject.to_string())
}

fn json_text(status: StatusCode, body: String) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], body).into_response()
}
