//! Starting the game with a weapon in hand.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;

use anyhow::{Context, anyhow};

/// Starts the game, and hears if it fails.
pub struct Game {
    program: PathBuf,
    failures: (mpsc::Sender<anyhow::Error>, mpsc::Receiver<anyhow::Error>),
}

impl Game {
    /// With no program named, the `circuitmind` beside this one, or else on the PATH.
    pub fn new(program: Option<PathBuf>) -> Self {
        let name = format!("circuitmind{}", std::env::consts::EXE_SUFFIX);
        let beside = std::env::current_exe()
            .ok()
            .map(|own| own.with_file_name(&name))
            .filter(|file| file.exists());
        Self { program: program.or(beside).unwrap_or(name.into()), failures: mpsc::channel() }
    }

    pub fn start(
        &self,
        project: &Path,
        weapon: &str,
        context: &egui::Context,
    ) -> anyhow::Result<()> {
        let mut command = Command::new(&self.program);
        command.arg("--mods").arg(project).arg(format!("--weapon={weapon}"));
        let started = command.stdin(Stdio::null()).stderr(Stdio::piped()).spawn();
        let child = started.with_context(|| {
            format!("cannot start {}; --game says where it is", self.program.display())
        })?;
        let failures = self.failures.0.clone();
        let context = context.clone();
        std::thread::spawn(move || {
            if let Some(output) =
                child.wait_with_output().ok().filter(|output| !output.status.success())
            {
                let said = String::from_utf8_lossy(&output.stderr);
                let cause = said.rsplit_once("error: ").map_or(&*said, |(_, cause)| cause);
                failures
                    .send(anyhow!("the game stopped ({}): {}", output.status, cause.trim()))
                    .ok();
                context.request_repaint();
            }
        });
        Ok(())
    }

    pub fn poll(&self) -> anyhow::Result<()> {
        self.failures.1.try_recv().map_or(Ok(()), Err)
    }
}
