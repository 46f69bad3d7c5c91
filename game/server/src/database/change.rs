//! An account, and the one way to change it: locked, in a transaction that ends in a ledger entry.

use circuitmind_career::protocol::NamedCareer;
use circuitmind_career::{Career, Name};
use sqlx::{Any, AnyConnection, Transaction};

use super::Database;
use crate::clock;
use crate::failure::{Answer, Failure};
use crate::secrets::{self, TokenHash};

pub struct Account {
    pub id: i64,
    pub name: Name,
    pub career: Career,
    last_entry: i64,
}

type AccountRow = (i64, String, String, i64);

impl Account {
    pub async fn read(database: &Database, token: &TokenHash) -> Answer<Self> {
        Self::find(database, token).await?.ok_or_else(Failure::unknown_token)
    }

    pub async fn find(database: &Database, token: &TokenHash) -> Answer<Option<Self>> {
        let sql = "SELECT id, name, career, last_entry FROM accounts WHERE token_hash = $1";
        let row = sqlx::query_as(sql).bind(&token.0).fetch_optional(&database.readers).await?;
        row.map(Self::of_row).transpose()
    }

    fn of_row((id, name, career, last_entry): AccountRow) -> Answer<Self> {
        let name = name.try_into().map_err(Failure::internal)?;
        Ok(Self { id, name, career: serde_json::from_str(&career)?, last_entry })
    }

    pub fn named_career(&self) -> NamedCareer {
        NamedCareer { name: self.name.clone(), career: self.career.clone() }
    }
}

/// Until it ends, no other change to the account can begin, on any copy of the server.
/// Dropping it undoes all that it did.
pub struct Change {
    pub account: Account,
    credits_before: u64,
    transaction: Transaction<'static, Any>,
}

impl Change {
    pub async fn begin(database: &Database, token: &TokenHash) -> Answer<Self> {
        // Beginning with a write takes the lock in both databases. SQLite has no FOR UPDATE.
        let sql = "UPDATE accounts SET changed_at = $2 WHERE token_hash = $1 \
            RETURNING id, name, career, last_entry";
        Self::beginning_with(database, sqlx::query_as(sql).bind(&token.0).bind(clock::now()))
            .await?
            .ok_or_else(Failure::unknown_token)
    }

    /// Makes an account. `None` if the token has one already.
    pub async fn open(database: &Database, token: &TokenHash, name: &Name) -> Answer<Option<Self>> {
        let sql = "INSERT INTO accounts \
            (id, token_hash, name, career, credits, last_entry, changed_at) \
            VALUES ($1, $2, $3, '{}', 0, 0, $4) ON CONFLICT (token_hash) DO NOTHING \
            RETURNING id, name, career, last_entry";
        let query = sqlx::query_as(sql)
            .bind(secrets::new_account_id())
            .bind(&token.0)
            .bind(name.as_str())
            .bind(clock::now());
        Self::beginning_with(database, query).await
    }

    /// Of the account that a move code is for. `None` if it is for none.
    pub async fn by_move_code(database: &Database, code_hash: &str) -> Answer<Option<Self>> {
        let sql = "UPDATE accounts SET changed_at = $2 \
            WHERE id = (SELECT account FROM move_codes WHERE code_hash = $1 AND expires_at > $2) \
            RETURNING id, name, career, last_entry";
        Self::beginning_with(database, sqlx::query_as(sql).bind(code_hash).bind(clock::now())).await
    }

    async fn beginning_with(
        database: &Database,
        query: sqlx::query::QueryAs<'_, Any, AccountRow, sqlx::any::AnyArguments>,
    ) -> Answer<Option<Self>> {
        let mut transaction = database.writers.begin().await?;
        // To the end, since SQLite will not commit while a statement has rows to give.
        let Some(row) = query.fetch_all(&mut *transaction).await?.pop() else { return Ok(None) };
        let account = Account::of_row(row)?;
        Ok(Some(Self { credits_before: account.career.credits, account, transaction }))
    }

    /// For the statements that belong to it.
    pub fn connection(&mut self) -> &mut AnyConnection {
        &mut self.transaction
    }

    /// Of the ledger entry that it will make.
    pub fn entry_number(&self) -> i64 {
        self.account.last_entry + 1
    }

    /// Stores the account as it now is, and enters the difference in its ledger.
    pub async fn commit(mut self, kind: &str, subject: &str) -> Answer<Account> {
        let Account { id, name, career, .. } = &self.account;
        let balance = i64::try_from(career.credits).map_err(Failure::internal)?;
        let entry = self.entry_number();
        let sql = "UPDATE accounts SET name = $2, career = $3, credits = $4, last_entry = $5 \
            WHERE id = $1";
        sqlx::query(sql)
            .bind(id)
            .bind(name.as_str())
            .bind(serde_json::to_string(career)?)
            .bind(balance)
            .bind(entry)
            .execute(&mut *self.transaction)
            .await?;
        let sql = "INSERT INTO ledger (account, number, made_at, kind, subject, amount, balance) \
            VALUES ($1, $2, $3, $4, $5, $6, $7)";
        sqlx::query(sql)
            .bind(id)
            .bind(entry)
            .bind(clock::now())
            .bind(kind)
            .bind(subject)
            .bind(balance - self.credits_before as i64)
            .bind(balance)
            .execute(&mut *self.transaction)
            .await?;
        self.transaction.commit().await?;
        Ok(self.account)
    }

    /// Keeps the other statements, such as the record of a refusal, and leaves the account as it
    /// was.
    pub async fn commit_unchanged(self) -> Answer<()> {
        Ok(self.transaction.commit().await?)
    }
}
