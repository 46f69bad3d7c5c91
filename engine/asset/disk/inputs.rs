//! Keeps a command from writing over what it read.
//!
//! Scenes name models and models name textures, so only the code that reads knows what the inputs
//! are. It notes them here, for the whole process.
//! Nothing is noted until a command asks, so other programs save wherever they like.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use soft_canonicalize::soft_canonicalize;

use super::is_project;
use crate::asset::error::{Context, Error, ensure};

static INPUTS: OnceLock<Mutex<Inputs>> = OnceLock::new();

/// By their real paths.
#[derive(Default)]
struct Inputs {
    files: HashSet<PathBuf>,
    /// No output inside one of these may be led out of it by a link.
    enclosures: HashSet<PathBuf>,
}

/// From now on, [`write_atomically`](super::write_atomically) refuses any file that this process
/// has read.
pub fn protect_inputs() {
    INPUTS.get_or_init(Mutex::default);
}

/// Checks all of a command's outputs before it writes any, so that a refusal changes nothing.
pub fn check_outputs(outputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), Error> {
    let Some(inputs) = inputs() else { return Ok(()) };
    let mut earlier = HashSet::new();
    for output in outputs {
        let output = output.as_ref();
        let real = soft_canonicalize(output).in_file(output)?;
        inputs.check(output, &real).in_file(output)?;
        if !earlier.insert(real) {
            let cause = "two of this command's outputs are this one file; name another";
            return Err(Error::new(output, cause));
        }
    }
    Ok(())
}

/// For a file that is not read through this crate.
pub fn note_input(file: &Path) {
    if let Some(mut inputs) = inputs() {
        inputs.files.extend(file.canonicalize());
    }
}

/// For a pack, or a folder in which the command chooses the names.
pub fn keep_outputs_inside(folder: &Path) {
    if let Some(mut inputs) = inputs() {
        inputs.enclosures.extend(folder.canonicalize());
    }
}

fn inputs() -> Option<MutexGuard<'static, Inputs>> {
    Some(INPUTS.get()?.lock().unwrap_or_else(PoisonError::into_inner))
}

impl Inputs {
    fn check(&self, output: &Path, real: &Path) -> Result<(), String> {
        ensure!(
            !self.files.contains(real),
            "this command reads that file, so it will not write over it; name another"
        );
        // An output that seems to be in a mod must not be sent elsewhere by a link that came with
        // the mod.
        let output = std::path::absolute(output).map_err(|error| error.to_string())?;
        let descent = output.ancestors().take_while(|path| !path.ends_with(Component::ParentDir));
        for folder in descent.filter_map(|path| path.parent()?.canonicalize().ok()) {
            let encloses = |root: &&Path| self.enclosures.contains(*root) || is_project(root);
            if let Some(root) =
                folder.ancestors().take_while(|root| !real.starts_with(root)).find(encloses)
            {
                let root = root.display();
                let real = real.display();
                return Err(format!(
                    "a link in {root} leads out of it, to {real}; name that place if you mean it"
                ));
            }
        }
        Ok(())
    }
}
