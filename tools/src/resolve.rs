//! `ferrite resolve`: a scene file as JSON for `tools/peer-bevy`. Hidden, since the two change together.

use std::io::Write;

use ferrite::asset::Error;

use crate::scene_args::SceneArgs;

pub fn run(args: SceneArgs) -> anyhow::Result<()> {
    let (file, view) = args.open()?;
    let resolved = file.resolved(&view).map_err(|cause| Error::new(&args.scene, cause))?;
    Ok(std::io::stdout().write_all(&serde_json::to_vec(&resolved)?)?)
}
