//! SQLite or PostgreSQL. Every statement in the crate is written to suit both.

mod change;
mod migrations;
mod upkeep;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use sqlx::AnyPool;
use sqlx::any::{AnyConnectOptions, AnyPoolOptions};
use sqlx::{ConnectOptions, Connection, Executor};

pub use self::change::{Account, Change};
pub use self::upkeep::Audit;

const SQLITE_FILE: &str = "circuitmind.sqlite";
/// A commit is on the disk before it is acknowledged, and readers never wait for it.
const SQLITE_SETTINGS: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL";
/// A copy that hangs, or is cut off, gives up its locks.
const POSTGRES_SETTINGS: &str =
    "SET idle_in_transaction_session_timeout = '10s'; SET lock_timeout = '30s'";
const LONGEST_WAIT_FOR_A_CONNECTION: Duration = Duration::from_secs(5);
/// One that has been idle for longer is tried first, in case the database has restarted.
const LONGEST_TRUST_IN_A_CONNECTION: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub enum Location {
    /// In this folder.
    Sqlite(PathBuf),
    /// At this URL, which may hold a password.
    Postgres(String),
}

/// Two pools, so that a queue of changes holds up no reading.
#[derive(Clone)]
pub struct Database {
    pub(crate) readers: AnyPool,
    pub(crate) writers: AnyPool,
    is_sqlite: bool,
}

impl Database {
    /// Makes it if need be, and brings its schema up to date.
    pub async fn open(location: &Location) -> Result<Self> {
        // Migrations take no lock of their own on SQLite.
        let _turn = match location {
            Location::Sqlite(folder) => {
                Some(lock(folder).with_context(|| folder.display().to_string())?)
            }
            Location::Postgres(_) => None,
        };
        let database = Self::connect(location).await?;
        migrations::migrate(&database.writers).await.with_context(|| location.name())?;
        Ok(database)
    }

    /// As it is, so that a backup can be taken before an upgrade.
    pub async fn open_existing(location: &Location) -> Result<Self> {
        ensure!(!location.is_yet_to_be_made(), "{}: there is no such file", location.name());
        Self::connect(location).await
    }

    async fn connect(location: &Location) -> Result<Self> {
        sqlx::any::install_default_drivers();
        let is_sqlite = matches!(location, Location::Sqlite(_));
        let options = location.options().with_context(|| location.name())?;
        let settings = if is_sqlite { SQLITE_SETTINGS } else { POSTGRES_SETTINGS };
        let pool = |connections| {
            AnyPoolOptions::new()
                .max_connections(connections)
                .acquire_timeout(LONGEST_WAIT_FOR_A_CONNECTION)
                .test_before_acquire(false)
                .before_acquire(|connection, known| {
                    let is_fresh = known.idle_for < LONGEST_TRUST_IN_A_CONNECTION;
                    Box::pin(async move { Ok(is_fresh || connection.ping().await.is_ok()) })
                })
                .after_connect(move |connection, _| {
                    Box::pin(async move { connection.execute(settings).await.map(drop) })
                })
                .connect_lazy_with(options.clone())
        };
        // A pool would keep trying, and then say only that it had timed out.
        let first = async {
            let mut connection = options.connect().await?;
            connection.execute(settings).await?;
            connection.close().await
        };
        first.await.map_err(|error| match error.as_database_error() {
            Some(refusal) => anyhow!("{}: {}", location.name(), refusal.message()),
            None => anyhow!("{}: {error}", location.name()),
        })?;
        // SQLite takes one writer at a time, and a queue here is fairer than its retries.
        let writers = pool(if is_sqlite { 1 } else { 8 });
        Ok(Self { readers: pool(4), writers, is_sqlite })
    }

    /// Waits for whatever is under way.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
    }
}

impl Location {
    pub fn is_yet_to_be_made(&self) -> bool {
        matches!(self, Self::Sqlite(folder) if !folder.join(SQLITE_FILE).exists())
    }

    /// What messages call it. They never give a URL, for the sake of its password.
    pub fn name(&self) -> String {
        match self {
            Self::Sqlite(folder) => folder.join(SQLITE_FILE).display().to_string(),
            Self::Postgres(_) => "--database".into(),
        }
    }

    fn options(&self) -> Result<AnyConnectOptions> {
        let url = match self {
            Self::Sqlite(folder) => sqlite_url(&folder.join(SQLITE_FILE))?,
            Self::Postgres(url) => {
                ensure!(
                    url.starts_with("postgres://") || url.starts_with("postgresql://"),
                    "write postgres://USER:PASSWORD@HOST/NAME, or give --data-dir for SQLite"
                );
                url.clone()
            }
        };
        Ok(url.parse::<AnyConnectOptions>()?.disable_statement_logging())
    }
}

/// Makes the folder if need be, for this user alone. The lock lasts as long as the file is open.
fn lock(folder: &Path) -> std::io::Result<File> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    let file = File::create(folder.join("circuitmind.lock"))?;
    file.lock()?;
    Ok(file)
}

fn sqlite_url(file: &Path) -> Result<String> {
    let file = std::path::absolute(file)?;
    let path = file.to_str().context("its path is not Unicode")?;
    let path = percent_encoding::utf8_percent_encode(path, percent_encoding::NON_ALPHANUMERIC);
    Ok(format!("sqlite:{path}?mode=rwc"))
}
