//! A PostgreSQL of a test's own. It listens on a socket in its folder, and on no port.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

/// PostgreSQL will not run as root.
const NOBODY: u32 = 65534;

pub struct Postgres {
    process: Child,
    folder: tempfile::TempDir,
}

impl Postgres {
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        if is_roots(folder.path()) {
            std::os::unix::fs::chown(&folder, Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let mut initdb = program("initdb", folder.path());
        initdb.args(["--no-sync", "--auth=trust", "--username=game", "-E", "UTF8", "--locale=C"]);
        let output = initdb.output().expect("PostgreSQL is needed; tools/test installs it");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Self { process: serve(folder.path()), folder }
    }

    pub fn url(&self) -> String {
        format!("postgres://game@localhost/postgres?host={}", self.folder.path().display())
    }

    pub fn stop(&mut self) {
        if let Ok(None) = self.process.try_wait() {
            signal(&self.process, "INT");
            self.process.wait().unwrap();
        }
    }

    pub fn start_again(&mut self) {
        self.process = serve(self.folder.path());
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.stop();
    }
}

pub fn signal(process: &Child, name: &str) {
    Command::new("sh").args(["-c", &format!("kill -s {name} {}", process.id())]).status().unwrap();
}

fn is_roots(folder: &Path) -> bool {
    folder.metadata().unwrap().uid() == 0
}

/// Debian keeps these off the path.
fn program(name: &str, folder: &Path) -> Command {
    let versions = std::fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let files = versions.map(|version| version.path().join("bin").join(name));
    let file = files.filter(|file| file.exists()).max();
    let mut command = Command::new(file.unwrap_or_else(|| PathBuf::from(name)));
    command.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
    command.current_dir(folder).env("PGDATA", folder.join("data"));
    if folder.metadata().unwrap().uid() == NOBODY {
        command.uid(NOBODY).gid(NOBODY);
    }
    command
}

fn serve(folder: &Path) -> Child {
    let mut postgres = program("postgres", folder);
    postgres.args(["-c", "listen_addresses=", "-k"]).arg(folder).stderr(Stdio::piped());
    let mut process = postgres.spawn().unwrap();
    let mut log = BufReader::new(process.stderr.take().unwrap()).lines().map_while(Result::ok);
    let is_ready =
        log.by_ref().inspect(|line| println!("{line}")).any(|it| it.contains("is ready"));
    assert!(is_ready, "PostgreSQL did not start");
    std::thread::spawn(move || log.for_each(drop));
    process
}
