//! A way into a site's database that goes round the server.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::{AnyConnection, AssertSqlSafe, Connection};

use crate::site::Site;

impl Site {
    pub fn with_database<T>(&self, task: impl AsyncFnOnce(&mut AnyConnection) -> T) -> T {
        sqlx::any::install_default_drivers();
        let url = self.postgres.as_ref().map_or_else(|| self.sqlite_url(), |it| it.url());
        tokio::runtime::Runtime::new().unwrap().block_on(async {
            let mut connection = AnyConnection::connect(&url).await.unwrap();
            let outcome = task(&mut connection).await;
            connection.close().await.unwrap();
            outcome
        })
    }

    pub fn execute(&self, sql: &str) {
        let sql = sqlx::raw_sql(AssertSqlSafe(sql.to_owned()));
        self.with_database(async |connection| sql.execute(connection).await.unwrap());
    }

    /// Of a query that gives one column of text.
    pub fn column(&self, sql: &'static str) -> Vec<String> {
        let query = sqlx::query_scalar(sql);
        self.with_database(async |connection| query.fetch_all(connection).await.unwrap())
    }

    fn sqlite_url(&self) -> String {
        std::fs::create_dir_all(self.path("data")).unwrap();
        let file = self.path("data/circuitmind.sqlite");
        format!("sqlite:{}?mode=rwc", utf8_percent_encode(file.to_str().unwrap(), NON_ALPHANUMERIC))
    }
}
