//! Opening an account, naming it, and moving it to another computer.

use axum::http::StatusCode;
use axum::{Extension, Json};
use circuitmind_career::protocol::{
    Arrival, Credentials, MoveCode, NamedCareer, NewAccount, NewName,
};

use super::Shared;
use super::request::JsonBody;
use crate::database::{Account, Change};
use crate::failure::{Answer, Failure};
use crate::limits::Network;
use crate::secrets::TokenHash;
use crate::{clock, secrets};

const MOVE_CODE_MINUTES: u32 = 15;

pub async fn open(
    backend: Shared,
    Extension(network): Extension<Network>,
    JsonBody(NewAccount { name, token }): JsonBody<NewAccount>,
) -> Answer<(StatusCode, Json<Credentials>)> {
    backend.rates.signup.admit(&network)?;
    let token = token.unwrap_or_else(secrets::new_token);
    let hash = TokenHash::of(token.expose());
    if let Some(change) = Change::open(&backend.database, &hash, &name).await? {
        change.commit("open", "").await?;
    }
    Ok((StatusCode::CREATED, Json(Credentials { token })))
}

pub async fn rename(
    backend: Shared,
    token: TokenHash,
    JsonBody(NewName { name }): JsonBody<NewName>,
) -> Answer<Json<NamedCareer>> {
    let mut change = Change::begin(&backend.database, &token).await?;
    if std::mem::replace(&mut change.account.name, name.clone()) == name {
        return Ok(Json(change.account.named_career()));
    }
    Ok(Json(change.commit("rename", name.as_str()).await?.named_career()))
}

/// It takes the place of any earlier code.
pub async fn make_move_code(
    backend: Shared,
    token: TokenHash,
) -> Answer<(StatusCode, Json<MoveCode>)> {
    let code = secrets::new_move_code();
    let mut change = Change::begin(&backend.database, &token).await?;
    let sql = "INSERT INTO move_codes (account, code_hash, expires_at) VALUES ($1, $2, $3) \
        ON CONFLICT (account) DO UPDATE SET code_hash = $2, expires_at = $3";
    sqlx::query(sql)
        .bind(change.account.id)
        .bind(secrets::hash_of_move_code(&code))
        .bind(clock::now() + i64::from(MOVE_CODE_MINUTES) * 60_000)
        .execute(change.connection())
        .await?;
    change.commit("move_code", "").await?;
    Ok((StatusCode::CREATED, Json(MoveCode { code, minutes: MOVE_CODE_MINUTES })))
}

/// The account gets a new token, and its old one stops working.
pub async fn arrive(
    backend: Shared,
    Extension(network): Extension<Network>,
    JsonBody(Arrival { code, token }): JsonBody<Arrival>,
) -> Answer<Json<Credentials>> {
    backend.rates.signup.admit(&network)?;
    let token = token.unwrap_or_else(secrets::new_token);
    let hash = TokenHash::of(token.expose());
    if !give_token(&backend, &secrets::hash_of_move_code(&code), &hash).await? {
        // If the token is the account's already, this is a second try after a lost answer.
        let unknown = || Failure::not_found("that code is mistyped, used or too old");
        Account::find(&backend.database, &hash).await?.ok_or_else(unknown)?;
    }
    Ok(Json(Credentials { token }))
}

/// False if the code is no good.
async fn give_token(backend: &Shared, code_hash: &str, token: &TokenHash) -> Answer<bool> {
    let Some(mut change) = Change::by_move_code(&backend.database, code_hash).await? else {
        return Ok(false);
    };
    // Another request may have used it while this one waited for the account.
    let spending = sqlx::query("DELETE FROM move_codes WHERE code_hash = $1").bind(code_hash);
    if spending.execute(change.connection()).await?.rows_affected() == 0 {
        return Ok(false);
    }
    let sql = "UPDATE accounts SET token_hash = $2 \
        WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM accounts WHERE token_hash = $2)";
    let giving = sqlx::query(sql).bind(change.account.id).bind(&token.0);
    if giving.execute(change.connection()).await?.rows_affected() == 0 {
        return Err(Failure::conflict("a move needs a token that no account has"));
    }
    change.commit("move", "").await?;
    Ok(true)
}
