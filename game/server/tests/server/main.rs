//! `circuitmind-server`, as real processes on loopback, on SQLite and on PostgreSQL.
//! Needs PostgreSQL's programs, which tools/test installs.
#![cfg(unix)]

/// Makes two tests of each function that takes a [`site::Site`].
macro_rules! on_both_databases {
    ($($test:ident),+ $(,)?) => {
        mod on_sqlite {
            $(#[test] fn $test() { super::$test(crate::site::Site::sqlite()) })+
        }
        mod on_postgres {
            $(#[test] fn $test() { super::$test(crate::site::Site::postgres()) })+
        }
    };
}

mod accounts;
mod client;
mod commands;
mod crashes;
mod daily;
mod limits;
mod migrations;
mod operating;
mod play;
mod postgres;
mod progress;
mod publishing;
mod runs;
mod site;
mod sql;
