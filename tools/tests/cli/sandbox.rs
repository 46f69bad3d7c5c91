//! A folder in which to run a command and see what it touched. The game's tests use it too.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Sandbox {
    folder: tempfile::TempDir,
    program: &'static str,
}

pub struct Outcome {
    pub printed: String,
    /// On standard error.
    pub said: String,
}

impl Sandbox {
    pub fn new(program: &'static str) -> Self {
        Self { folder: tempfile::tempdir().unwrap(), program }
    }

    pub fn at(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.room_for(path), bytes).unwrap();
    }

    pub fn text(&self, path: &str) -> String {
        fs::read_to_string(self.at(path)).unwrap()
    }

    #[cfg(unix)]
    pub fn link(&self, path: &str, target: impl AsRef<Path>) {
        let link = self.room_for(path);
        fs::remove_file(&link).ok();
        std::os::unix::fs::symlink(target, link).unwrap();
    }

    pub fn copy_in(&self, source: &Path, folder: &str) {
        for (path, bytes) in files_under(source) {
            self.write(&format!("{folder}/{path}"), bytes);
        }
    }

    /// Every file's content, but for caches.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let mut files = files_under(&self.at(folder));
        files.retain(|path, _| !path.contains(".ferrite/"));
        files
    }

    /// As installed in a container: with no checkout to read from, no display, and nobody logged
    /// in.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(self.program);
        command.args(line.split(' ')).current_dir(self.folder.path());
        for variable in ["FERRITE_ROOT", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"] {
            command.env_remove(variable);
        }
        command
    }

    #[track_caller]
    pub fn run(&self, status: i32, line: &str) -> Outcome {
        outcome(status, &mut self.command(line))
    }

    /// The command must fail, name the file, and change nothing.
    #[track_caller]
    pub fn refuses(&self, line: &str, file: &str) {
        let before = self.files("");
        let Outcome { said, .. } = self.run(1, line);
        assert!(
            said.lines().any(|line| line.starts_with("error: ") && line.contains(file)),
            "{line}: {said}"
        );
        assert!(self.files("") == before, "{line} changed a file");
    }

    /// Its exit status, once the reader of both its outputs has gone.
    pub fn run_unheard(&self, line: &str) -> Option<i32> {
        let (_, writer) = std::io::pipe().unwrap();
        let outputs = [writer.try_clone().unwrap(), writer];
        let [stdout, stderr] = outputs.map(Stdio::from);
        self.command(line).stdout(stdout).stderr(stderr).status().unwrap().code()
    }

    fn room_for(&self, path: &str) -> PathBuf {
        let file = self.at(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        file
    }
}

#[track_caller]
pub fn outcome(status: i32, command: &mut Command) -> Outcome {
    let output = command.output().unwrap();
    let [printed, said] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(status), "{command:?}\n{printed}{said}");
    Outcome { printed, said }
}

/// A link counts as the path that it holds.
fn files_under(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if let Ok(target) = entry.path().read_link() {
            files.insert(name, target.into_os_string().into_encoded_bytes());
        } else if entry.path().is_dir() {
            files.extend(
                files_under(&entry.path())
                    .into_iter()
                    .map(|(path, bytes)| (format!("{name}/{path}"), bytes)),
            );
        } else {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    files
}
