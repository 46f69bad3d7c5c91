//! One moment of a scene file, as it looks when the scene has been moving up to it.

use super::{Renderer, TEMPORAL_FRAMES};
use crate::render::{AntiAliasing, Error, Show, View};
use crate::scene::SceneFile;

const FRAME_SECONDS: f32 = 1.0 / 60.0;

impl Renderer {
    /// What `ferrite render` draws. The file must be at `time` already.
    #[doc(hidden)]
    pub fn render_moment(
        &mut self,
        file: &mut SceneFile,
        view: &mut View,
        time: f32,
    ) -> Result<(), Error> {
        let settings = view.settings;
        let is_temporal =
            settings.anti_aliasing == AntiAliasing::Taa || settings.render_scale < 1.0;
        let lead_in = match settings.show {
            Show::Motion => 1,
            Show::Final if is_temporal && !settings.reference.enabled => TEMPORAL_FRAMES,
            _ => 0,
        };
        // Whatever takes many frames is finished first, and those frames are then forgotten.
        if lead_in == 0 || settings.bounced_light.enabled {
            if lead_in > 0 {
                view.settings.anti_aliasing = AntiAliasing::Off;
                view.settings.render_scale = 1.0;
            }
            view.camera = file.camera;
            self.render_still(&file.scene, view)?;
            view.settings = settings;
        }
        for frames_before in (0..=lead_in).rev().filter(|_| lead_in > 0) {
            file.set_time(time - frames_before as f32 * FRAME_SECONDS);
            view.camera = file.camera;
            self.render(&file.scene, view)?;
        }
        Ok(())
    }
}
