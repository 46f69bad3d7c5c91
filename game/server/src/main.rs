//! The `circuitmind-server` command.

use std::io::Write;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use circuitmind_server::{Audit, Database, Limits, Location, Published, Server};
use clap::{Parser, Subcommand};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

const EXAMPLES: &str = "\
Examples:
  circuitmind-server                                    Serve from SQLite, to this machine alone
  circuitmind-server --database postgres://host/game    One of any number of copies
  circuitmind-server publish winter-skins               Add a pack to the shop
  circuitmind --server http://127.0.0.1:4747            Play on it

Exit status: 0 on success, 1 for bad input, 2 for a bad command line.";

/// CircuitMind's backend: careers, verified runs, a daily leaderboard and published skins.
/// With no command, serves until it is told to stop.
#[derive(Parser)]
#[command(name = "circuitmind-server", version, after_help = EXAMPLES)]
struct Cli {
    /// An address and a port, or a port alone. Port 0 picks a free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:4747", value_parser = address)]
    listen: SocketAddr,
    /// Where SQLite is kept [default: the system's folder for application data]
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Use PostgreSQL, at postgres://USER:PASSWORD@HOST/NAME
    #[arg(long, global = true, value_name = "URL")]
    #[arg(env = "CIRCUITMIND_DATABASE", hide_env_values = true)]
    database: Option<String>,
    /// Log only failures, and not every request
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Add a folder's skins and prices to the shop. Running servers offer them at once
    Publish { dir: PathBuf },
    /// Check that every balance equals its ledger
    Audit,
    /// Copy SQLite to a new file, whether or not a server is running
    Backup { file: PathBuf },
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let port = text.strip_prefix("localhost:").unwrap_or(text).parse::<u16>();
    let on_loopback = port.map(|port| SocketAddr::from(([127, 0, 0, 1], port)));
    on_loopback.or_else(|_| text.parse()).map_err(|_| "write IP:PORT, such as 0.0.0.0:4747")
}

#[tokio::main]
async fn main() -> ExitCode {
    match run(Cli::parse()).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            say(std::io::stderr(), &format!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

async fn run(cli: Cli) -> Result<()> {
    let location = match (&cli.database, &cli.data_dir) {
        (Some(url), _) => Location::Postgres(url.clone()),
        (None, Some(folder)) => Location::Sqlite(folder.clone()),
        (None, None) => Location::Sqlite(usual_data_folder()?),
    };
    if matches!(cli.command, Some(Command::Publish { .. })) && location.is_yet_to_be_made() {
        let warning = format!("warning: {} is new, so no server is using it", location.name());
        say(std::io::stderr(), &warning);
    }
    let database = match cli.command {
        Some(Command::Audit | Command::Backup { .. }) => Database::open_existing(&location).await?,
        _ => Database::open(&location).await?,
    };
    let outcome = match &cli.command {
        None => serve(&cli, &database).await,
        Some(Command::Publish { dir }) => {
            circuitmind_server::publish(&database, dir).await.map(report_publication)
        }
        Some(Command::Audit) => database.audit().await.and_then(report_audit),
        Some(Command::Backup { file }) => database.back_up(file).await,
    };
    database.close().await;
    outcome
}

fn usual_data_folder() -> Result<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "circuitmind-server");
    Ok(folders.context("there is no home folder; give --data-dir")?.data_dir().to_owned())
}

async fn serve(cli: &Cli, database: &Database) -> Result<()> {
    // A reader that falls behind costs lines of the log, and never holds up a request.
    let (log, _flush_when_dropped) = tracing_appender::non_blocking(std::io::stderr());
    let own = if cli.quiet { Level::WARN } else { Level::INFO };
    let filter = Targets::new().with_target("circuitmind_server", own).with_default(Level::ERROR);
    let lines = tracing_subscriber::fmt::layer().json().flatten_event(true).with_target(false);
    tracing_subscriber::registry().with(lines.with_writer(log)).with(filter).init();

    let stop = stop_signal()?;
    let server = Server::bind(cli.listen, database.clone(), cli.limits.clone()).await?;
    say(std::io::stdout(), &format!("listening on http://{}", server.address()));
    server.serve(stop).await
}

/// It listens from now on, so a signal that follows the first line of output is not missed.
#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}

fn report_publication(Published { warnings, changes }: Published) {
    for warning in warnings {
        say(std::io::stderr(), &format!("warning: {warning}"));
    }
    if changes.is_empty() {
        say(std::io::stdout(), "The shop has all of this already.");
    }
    for change in changes {
        say(std::io::stdout(), &change);
    }
}

fn report_audit(Audit { accounts, faults }: Audit) -> Result<()> {
    for fault in &faults {
        say(std::io::stdout(), fault);
    }
    ensure!(faults.is_empty(), "{} of {accounts} balances differ from their ledgers", faults.len());
    say(std::io::stdout(), &format!("{accounts} accounts: every balance equals its ledger"));
    Ok(())
}

/// A file's or a skin's name cannot add a line, or drive the terminal.
fn say(mut stream: impl Write, line: &str) {
    let shown = |character: char| match character.is_control() {
        true => character.escape_default().to_string(),
        false => character.to_string(),
    };
    writeln!(stream, "{}", line.chars().map(shown).collect::<String>()).ok();
}
