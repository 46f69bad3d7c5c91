//! The `runs` table: each seed that has been issued, and whether it has been paid for.

use circuitmind_career::protocol::Ticket;
use circuitmind_sim::Start;
use sqlx::AnyExecutor;

use crate::database::Change;
use crate::failure::{Answer, Failure};

/// So that nobody shops for a lucky seed without end.
const MOST_OPEN_RUNS: i64 = 1000;

pub struct Run {
    pub ticket: Ticket,
    /// Of the replay that was paid for, if one has been.
    pub replay_hash: Option<String>,
}

type RunRow = (String, i64, String, String, Option<String>, Option<String>);

impl Run {
    /// Another account's run is as unknown as one that never was.
    pub async fn read(connection: impl AnyExecutor<'_>, account: i64, id: &str) -> Answer<Self> {
        let sql = "SELECT id, seed, rules_hash, start, day, replay_hash FROM runs \
            WHERE account = $1 AND id = $2";
        let row = sqlx::query_as(sql).bind(account).bind(id).fetch_optional(connection).await?;
        Self::of_row(row.ok_or_else(|| Failure::not_found("this account has no such run"))?)
    }

    /// Stores `ticket`, unless `request_key` has had one already. Then it gives that.
    pub async fn issue(mut change: Change, request_key: &str, ticket: Ticket) -> Answer<Self> {
        let account = change.account.id;
        let sql = "SELECT id, seed, rules_hash, start, day, replay_hash FROM runs \
            WHERE account = $1 AND request_key = $2";
        let earlier = sqlx::query_as(sql).bind(account).bind(request_key);
        if let Some(row) = earlier.fetch_optional(change.connection()).await? {
            return Self::of_row(row);
        }
        let sql = "SELECT COUNT(*) FROM runs WHERE account = $1 AND replay_hash IS NULL";
        let open: i64 =
            sqlx::query_scalar(sql).bind(account).fetch_one(change.connection()).await?;
        if open >= MOST_OPEN_RUNS {
            return Err(Failure::conflict(format!(
                "this account has {MOST_OPEN_RUNS} unfinished runs; finish one first"
            )));
        }
        let sql = "INSERT INTO runs (id, account, request_key, seed, rules_hash, start, day) \
            VALUES ($1, $2, $3, $4, $5, $6, $7)";
        sqlx::query(sql)
            .bind(&ticket.id)
            .bind(account)
            .bind(request_key)
            .bind(ticket.seed as i64)
            .bind(&ticket.rules_hash)
            .bind(serde_json::to_string(&ticket.start)?)
            .bind(ticket.day.clone())
            .execute(change.connection())
            .await?;
        change.commit("seed", &ticket.id).await?;
        Ok(Self { ticket, replay_hash: None })
    }

    /// False if it has been started already.
    pub async fn start(change: &mut Change, id: &str, start: &Start) -> Answer<bool> {
        let sql = "UPDATE runs SET start = $2, started = $3 WHERE id = $1 AND started IS NULL";
        let query = sqlx::query(sql).bind(id).bind(serde_json::to_string(start)?);
        let query = query.bind(change.entry_number());
        Ok(query.execute(change.connection()).await?.rows_affected() == 1)
    }

    /// After a refund, only the run that was started last keeps its nodes.
    /// Otherwise a stock of tickets would go on using a tree whose price had been spent again.
    pub async fn forget_starts(change: &mut Change) -> Answer<()> {
        let sql = "UPDATE runs SET start = '{}' \
            WHERE account = $1 AND replay_hash IS NULL AND start <> '{}' AND (started IS NULL \
            OR started < (SELECT MAX(started) FROM runs WHERE account = $1))";
        sqlx::query(sql).bind(change.account.id).execute(change.connection()).await?;
        Ok(())
    }

    fn of_row((id, seed, rules_hash, start, day, replay_hash): RunRow) -> Answer<Self> {
        let start = serde_json::from_str(&start)?;
        Ok(Self { ticket: Ticket { id, seed: seed as u64, rules_hash, start, day }, replay_hash })
    }
}
