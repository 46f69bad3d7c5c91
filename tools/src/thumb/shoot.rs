//! Drawing a picture that is to be kept, which is never a blank one.

use anyhow::bail;
use ferrite::asset::Image;
use ferrite::locker::{Framing, Locker, Recipe, Subject};
use ferrite::render::Renderer;

/// `watch` hears how much is done, from 0 to 1, and stops the work by returning false.
pub fn still(
    locker: &mut Locker,
    renderer: &mut Renderer,
    subject: &Subject,
    recipe: &Recipe,
    watch: impl FnMut(f32) -> bool,
) -> anyhow::Result<Image> {
    locker.finish(renderer, subject, recipe, Framing::Still, watch)?;
    let picture = renderer.read(locker.view())?;
    match locker.why_blank(renderer, recipe, &picture)? {
        Some(cause) => bail!(cause),
        None => Ok(picture),
    }
}

/// One full turn. A flat model may vanish in some of its frames, but not in all.
pub fn turntable(
    locker: &mut Locker,
    renderer: &mut Renderer,
    subject: &Subject,
    recipe: &Recipe,
    count: u32,
    mut report: impl FnMut(f32),
) -> anyhow::Result<Vec<Image>> {
    let mut frames = Vec::new();
    let mut blanks = Vec::new();
    for frame in 0..count {
        let yaw = recipe.yaw - 360.0 * frame as f32 / count as f32;
        let turned = recipe.clone().with(|recipe| recipe.yaw = yaw);
        report(frame as f32 / count as f32);
        locker.finish(renderer, subject, &turned, Framing::Turning, |_| true)?;
        let picture = renderer.read(locker.view())?;
        blanks.extend(locker.why_blank(renderer, &turned, &picture)?);
        frames.push(picture);
    }
    if blanks.len() == frames.len() {
        bail!(blanks.remove(0));
    }
    Ok(frames)
}
