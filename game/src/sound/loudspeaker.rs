//! The audio device.

use std::sync::Arc;

use ferrite::audio::Mixer;

use super::speaker::Speaker;
use super::{SoundQueue, Table};

/// It takes each frame's sounds.
pub struct Loudspeaker(Box<dyn FnMut(SoundQueue, Arc<Table>)>);

impl Loudspeaker {
    /// Behind a thread, since opening it and decoding music both take longer than a frame.
    #[cfg(not(target_family = "wasm"))]
    pub fn open() -> Self {
        let (sender, frames) = std::sync::mpsc::channel::<(SoundQueue, Arc<Table>)>();
        std::thread::spawn(move || {
            let Some(mut speaker) = on_the_device() else { return };
            for (sounds, table) in frames {
                speaker.play(sounds, &table);
            }
        });
        // With no device, nothing is listening.
        Self(Box::new(move |sounds, table| _ = sender.send((sounds, table))))
    }

    #[cfg(target_family = "wasm")]
    pub fn open() -> Self {
        let mut speaker = on_the_device();
        Self(Box::new(move |sounds, table| {
            if let Some(speaker) = &mut speaker {
                speaker.play(sounds, &table);
            }
        }))
    }

    pub fn end_frame(&mut self, sounds: SoundQueue, table: &Arc<Table>) {
        self.0(sounds, table.clone());
    }
}

fn on_the_device() -> Option<Speaker> {
    let mixer = Mixer::new();
    if let Some(cause) = mixer.device_error() {
        tracing::info!("playing without sound: {cause}");
        return None;
    }
    Some(Speaker::new(mixer))
}
