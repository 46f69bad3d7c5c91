//! A database, and the servers that run on it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use crate::client::Client;
use crate::postgres::{Postgres, signal};

pub struct Site {
    pub postgres: Option<Postgres>,
    folder: tempfile::TempDir,
}

impl Site {
    pub fn sqlite() -> Self {
        let folder = tempfile::Builder::new().prefix("serveur d'été? 100% ").tempdir().unwrap();
        Self { postgres: None, folder }
    }

    pub fn postgres() -> Self {
        Self { postgres: Some(Postgres::start()), ..Self::sqlite() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_circuitmind-server"));
        command.current_dir(&self.folder).env_remove("CIRCUITMIND_DATABASE").args(args);
        match &self.postgres {
            Some(postgres) => command.args(["--database", &postgres.url()]),
            None => command.args(["--data-dir", "data"]),
        };
        command
    }

    /// What it printed: on success its output, and otherwise its error.
    pub fn run(&self, args: &[&str]) -> Result<String, String> {
        let output = self.command(args).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        match output.status.code() {
            Some(0) => Ok(text(output.stdout)),
            Some(1) => Err(text(output.stderr)),
            _ => panic!("{args:?}: {output:?}"),
        }
    }

    pub fn serve(&self, args: &[&str]) -> Server {
        let log = tempfile::NamedTempFile::new_in(&self.folder).unwrap().into_temp_path();
        let mut command = self.command(args);
        command.args(["--listen", "0"]).stdout(Stdio::piped()).stderr(File::create(&log).unwrap());
        let mut process = command.spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let url = line.trim().strip_prefix("listening on ");
        let url = url.unwrap_or_else(|| panic!("{}", fs::read_to_string(&log).unwrap()));
        assert!(url.starts_with("http://127.0.0.1:"), "{url}");
        Server { stranger: Client::new(url), process, log }
    }

    /// Writes the files into the folder `pack`, and publishes it.
    pub fn publish(&self, pack: &str, files: &[(&str, &str)]) -> Result<String, String> {
        for (path, text) in files {
            write(&self.path(pack).join(path), text);
        }
        self.run(&["publish", pack])
    }

    #[track_caller]
    pub fn assert_balances_equal_ledgers(&self, accounts: usize) {
        let wanted = format!("{accounts} accounts: every balance equals its ledger\n");
        assert_eq!(self.run(&["audit"]), Ok(wanted));
    }
}

pub fn write(file: &Path, content: impl AsRef<[u8]>) {
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, content).unwrap();
}

/// Dropping it kills it, with no warning.
pub struct Server {
    /// A client with no token.
    pub stranger: Client,
    pub process: Child,
    log: tempfile::TempPath,
}

impl Server {
    pub fn ask_to_stop(&self) {
        signal(&self.process, "TERM");
    }

    /// Waits for a clean exit, and gives the log.
    pub fn wait(mut self) -> String {
        assert!(self.process.wait().unwrap().success());
        fs::read_to_string(&self.log).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
