//! A page's sound: the mix, queued a little ahead in Web Audio.
//!
//! cpal's own backend queues too little to outlast a slow frame, cannot be resumed after the first
//! click, and plays on in a hidden tab.

use kira::backend::{Backend, Renderer};
use wasm_bindgen::prelude::*;
use web_sys::{AudioContext, AudioContextOptions, AudioContextState, Window};

use super::SAMPLE_RATE;

const RATE: f64 = SAMPLE_RATE as f64;
const BLOCK_FRAMES: usize = 1024;
/// A frame that takes longer than this leaves a gap.
const AHEAD_SECONDS: f64 = 0.09;
const TOP_UP_MS: i32 = 10;

pub struct Device {
    window: Window,
    context: AudioContext,
    /// The interval's number, and what it calls.
    timer: Option<(i32, Closure<dyn FnMut()>)>,
}

#[derive(Default)]
pub struct NoSettings;

struct Stream {
    window: Window,
    context: AudioContext,
    mix: Renderer,
    /// Where the next block starts. Whole frames, so that blocks meet with no click.
    next_frame: f64,
}

impl Backend for Device {
    type Settings = NoSettings;
    type Error = String;

    fn setup(_: NoSettings, _: usize) -> Result<(Self, u32), String> {
        let window = web_sys::window().ok_or("a worker has no sound")?;
        let options = AudioContextOptions::new();
        options.set_sample_rate(RATE as f32);
        let context = AudioContext::new_with_context_options(&options).map_err(describe)?;
        Ok((Self { window, context, timer: None }, SAMPLE_RATE))
    }

    fn start(&mut self, mix: Renderer) -> Result<(), String> {
        let window = self.window.clone();
        let mut stream = Stream { window, context: self.context.clone(), mix, next_frame: 0.0 };
        let top_up = Closure::<dyn FnMut()>::new(move || _ = stream.top_up());
        let callback = top_up.as_ref().unchecked_ref();
        let timer =
            self.window.set_interval_with_callback_and_timeout_and_arguments_0(callback, TOP_UP_MS);
        self.timer = Some((timer.map_err(describe)?, top_up));
        Ok(())
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.timer.iter().for_each(|(timer, _)| self.window.clear_interval_with_handle(*timer));
        _ = self.context.close();
    }
}

impl Stream {
    /// In a hidden tab it queues nothing, so the sound stops there and later goes on.
    fn top_up(&mut self) -> Result<(), JsValue> {
        if self.window.document().is_some_and(|document| document.hidden()) {
            return Ok(());
        }
        if self.context.state() != AudioContextState::Running {
            // A page may make sound only once it has been clicked or typed in.
            if self.window.navigator().user_activation().has_been_active() {
                _ = self.context.resume()?;
            }
            return Ok(());
        }
        let now = (self.context.current_time() * RATE).ceil();
        if self.next_frame < now {
            self.next_frame = now + BLOCK_FRAMES as f64;
        }
        while self.next_frame < now + AHEAD_SECONDS * RATE {
            self.queue_block()?;
        }
        Ok(())
    }

    fn queue_block(&mut self) -> Result<(), JsValue> {
        let mut frames = [[0.0; 2]; BLOCK_FRAMES];
        self.mix.on_start_processing();
        self.mix.process(frames.as_flattened_mut(), 2);
        let buffer = self.context.create_buffer(2, BLOCK_FRAMES as u32, RATE as f32)?;
        for ear in 0..2 {
            buffer.copy_to_channel(&frames.map(|frame| frame[ear]), ear as i32)?;
        }
        let source = self.context.create_buffer_source()?;
        source.set_buffer(Some(&buffer));
        source.connect_with_audio_node(&self.context.destination())?;
        source.start_with_when(self.next_frame / RATE)?;
        self.next_frame += BLOCK_FRAMES as f64;
        Ok(())
    }
}

fn describe(error: JsValue) -> String {
    format!("{error:?}")
}
