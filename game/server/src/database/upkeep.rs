//! What an operator does to the database: auditing it and backing it up.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use circuitmind_career::Career;

use super::Database;

const ACCOUNTS_AT_A_TIME: i64 = 1000;

#[derive(Default)]
pub struct Audit {
    pub accounts: usize,
    /// One line for each account whose figures differ.
    pub faults: Vec<String>,
}

impl Database {
    /// Each account is read with its ledger in one statement, so servers may go on serving.
    pub async fn audit(&self) -> Result<Audit> {
        let sql = "SELECT id, career, credits, \
            (SELECT CAST(COALESCE(SUM(amount), 0) AS BIGINT) FROM ledger WHERE account = id) \
            FROM accounts WHERE id > $1 ORDER BY id LIMIT $2";
        let mut audit = Audit::default();
        let mut last = -1_i64;
        loop {
            let query = sqlx::query_as(sql).bind(last).bind(ACCOUNTS_AT_A_TIME);
            let rows: Vec<(i64, String, i64, i64)> = query.fetch_all(&self.readers).await?;
            if rows.is_empty() {
                return Ok(audit);
            }
            for (id, career, balance, ledger) in rows {
                last = id;
                audit.accounts += 1;
                let career: Career =
                    serde_json::from_str(&career).with_context(|| format!("account {id}"))?;
                let paid = career.owned.values().chain(career.nodes.values());
                let spent: i64 = paid.copied().map(i64::from).sum();
                let unspent = career.records.credits_earned as i64 - spent;
                if [career.credits as i64, ledger, unspent] != [balance; 3] {
                    audit.faults.push(format!(
                        "account {id}: the balance is {balance}, the career says {}, the ledger \
                         comes to {ledger}, and earnings less purchases to {unspent}",
                        career.credits
                    ));
                }
            }
        }
    }

    /// The file appears whole, or not at all.
    pub async fn back_up(&self, file: &Path) -> Result<()> {
        ensure!(self.is_sqlite, "this backs up SQLite; for PostgreSQL, use pg_dump");
        self.copy_to(file).await.with_context(|| file.display().to_string())
    }

    async fn copy_to(&self, file: &Path) -> Result<()> {
        ensure!(!file.exists(), "it is there already, and a backup replaces nothing");
        let file = std::path::absolute(file)?;
        let draft = tempfile::NamedTempFile::new_in(file.parent().context("it has no folder")?)?;
        let path = draft.path().to_str().context("its path is not Unicode")?;
        sqlx::query("VACUUM INTO $1").bind(path).execute(&self.readers).await?;
        draft.as_file().sync_all()?;
        draft.persist_noclobber(&file)?;
        Ok(())
    }
}
