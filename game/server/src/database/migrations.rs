//! The schema's versions. One that has been released is never edited: add another.

use anyhow::{Result, anyhow};
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{AnyPool, SqlStr};

const MIGRATIONS: [(&str, &str); 3] = [
    ("careers", include_str!("../../migrations/1-careers.sql")),
    ("daily", include_str!("../../migrations/2-daily.sql")),
    ("packs", include_str!("../../migrations/3-packs.sql")),
];

/// Each step is a transaction. On PostgreSQL, copies that start together take turns.
pub async fn migrate(pool: &AnyPool) -> Result<()> {
    let migration = |(version, (name, sql)): (i64, (&'static str, &'static str))| {
        let sql = SqlStr::from_static(sql);
        Migration::new(version, name.into(), MigrationType::Simple, sql, false)
    };
    let migrator = Migrator::with_migrations((1..).zip(MIGRATIONS).map(migration).collect());
    migrator.run(pool).await.map_err(|error| match error {
        MigrateError::VersionMissing(version) => anyhow!(
            "it is from a newer server (schema {version}; this one knows {}), so it is left alone",
            MIGRATIONS.len()
        ),
        // Its text has all of its causes already.
        other => anyhow!("{other}"),
    })
}
