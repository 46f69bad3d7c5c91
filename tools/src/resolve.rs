//! `ferrite resolve`: a scene file as JSON for `tools/peer-bevy`.
//! Hidden, since the two change together.

use ferrite::asset::Error;
use ferrite::terminal;

use crate::scene_args::SceneArgs;

pub fn run(args: SceneArgs) -> anyhow::Result<()> {
    let (file, view) = args.open()?;
    let resolved = file.resolved(&view).map_err(|cause| Error::new(&args.scene, cause))?;
    Ok(terminal::print(&serde_json::to_string(&resolved)?)?)
}
