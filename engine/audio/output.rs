//! Where the mix goes: to the system's default device, or to whoever asks for the next frames.

use device::Device;
use kira::backend::{Backend, Renderer};

use super::{Frame, SAMPLE_RATE};

pub enum Destination {
    Device,
    Memory,
}

pub enum Output {
    Device(Box<Device>),
    Memory(Option<Box<Renderer>>),
}

impl Output {
    /// A device pulls frames by itself, so it has none to give.
    pub fn render(&mut self, count: usize) -> Vec<Frame> {
        let Self::Memory(Some(renderer)) = self else { return Vec::new() };
        let mut frames = vec![[0.0; 2]; count];
        renderer.on_start_processing();
        renderer.process(frames.as_flattened_mut(), 2);
        frames
    }
}

impl Backend for Output {
    type Settings = Destination;
    type Error = String;

    fn setup(destination: Destination, buffer_size: usize) -> Result<(Self, u32), String> {
        match destination {
            Destination::Device => Device::setup(Default::default(), buffer_size)
                .map(|(device, sample_rate)| (Self::Device(Box::new(device)), sample_rate))
                .map_err(|error| error.to_string()),
            Destination::Memory => Ok((Self::Memory(None), SAMPLE_RATE)),
        }
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), String> {
        match self {
            Self::Device(device) => device.start(renderer).map_err(|error| error.to_string())?,
            Self::Memory(slot) => *slot = Some(Box::new(renderer)),
        }
        Ok(())
    }
}

#[cfg(target_family = "wasm")]
use super::web_audio as device;

#[cfg(any(all(feature = "sound", not(target_family = "wasm")), windows, target_os = "macos"))]
mod device {
    pub use kira::backend::cpal::CpalBackend as Device;
}

#[cfg(not(any(feature = "sound", windows, target_os = "macos", target_family = "wasm")))]
mod device {
    use kira::backend::{Backend, Renderer};

    /// This build has none.
    pub enum Device {}

    impl Backend for Device {
        type Settings = Option<Self>;
        type Error = &'static str;

        fn setup(_: Self::Settings, _: usize) -> Result<(Self, u32), Self::Error> {
            Err("this build lacks the `sound` feature, which needs libasound2-dev")
        }

        fn start(&mut self, _: Renderer) -> Result<(), Self::Error> {
            match *self {}
        }
    }
}
