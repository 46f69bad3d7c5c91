//! The game's effects and music, synthesised from oscillators and noise.

mod effects;
mod instruments;
mod music;
mod sources;
mod stereo;
#[cfg(test)]
mod tests;
mod wave;

use std::num::NonZero;

use effects::{Effect, Space};
use vorbis_rs::{VorbisBitrateManagementStrategy, VorbisEncoderBuilder};
use wave::{RATE, Wave};

use crate::Product;

/// A loop has no transient at its join to hide the codec's error behind.
const LOOP_QUALITY: f32 = 1.0;

pub fn products() -> Vec<Product> {
    let mut products: Vec<Product> = Vec::new();
    for (effect, quality) in effects::all() {
        products.push((
            format!("audio/effects/{}.ogg", effect.0),
            Box::new(move || effect_file(&effect, quality)),
        ));
    }
    for song in music::ALL {
        let path = format!("audio/music/{}.ogg", song.name);
        products.push((path, Box::new(move || ogg(&song.render().0, song.quality))));
    }
    products
}

fn effect_file(effect @ Effect(_, _, space, ..): &Effect, quality: f32) -> Vec<u8> {
    let channels = effect.render().0;
    match space {
        Space::Hall => ogg(&channels, quality),
        Space::Dry | Space::Room => ogg(&channels[..1], quality),
        Space::Loop => ogg(&channels[..1], LOOP_QUALITY),
    }
}

fn ogg(channels: &[Wave], target_quality: f32) -> Vec<u8> {
    let encode = || -> anyhow::Result<Vec<u8>> {
        let rate = NonZero::try_from(RATE as u32)?;
        let count = NonZero::try_from(channels.len() as u8)?;
        let mut encoder = VorbisEncoderBuilder::new_with_serial(rate, count, Vec::new(), 1)
            .bitrate_management_strategy(VorbisBitrateManagementStrategy::QualityVbr {
                target_quality,
            })
            .build()?;
        let length = channels[0].0.len();
        for start in (0..length).step_by(4096) {
            let block: Vec<_> = channels
                .iter()
                .map(|channel| &channel.0[start..length.min(start + 4096)])
                .collect();
            encoder.encode_audio_block(block)?;
        }
        Ok(encoder.finish()?)
    };
    encode().expect("one or two channels of equal length can always be encoded")
}
