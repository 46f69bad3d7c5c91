//! Frames in the Trace Event format, which Perfetto and chrome://tracing open.

use std::path::Path;

use serde_json::{Value, json};

use super::report::label;
use super::{Recording, Report, Sample};
use crate::asset;

#[derive(Clone, Copy, Debug)]
enum Track {
    Frames = 1,
    Cpu,
    Gpu,
}

impl Recording {
    /// `report` gives the adapter and the settings, which the trace keeps as its metadata.
    pub fn save_trace(&self, report: &Report, path: &Path) -> Result<(), asset::Error> {
        asset::write_atomically(path, self.trace(report).to_string())
    }

    pub(crate) fn trace(&self, report: &Report) -> Value {
        let Report { adapter, scene, size, settings, edited_shaders, .. } = report;
        let name = |(track, name): (Track, &str)| {
            let tid = track as u32;
            let args = json!({ "name": name });
            json!({ "ph": "M", "name": "thread_name", "pid": 1, "tid": tid, "args": args })
        };
        let mut events = [(Track::Frames, "Frames"), (Track::Cpu, "CPU"), (Track::Gpu, "GPU")]
            .map(name)
            .to_vec();
        let mut clock = 0.0;
        for (frame, sample) in self.samples.iter().enumerate() {
            add_frame(&mut events, frame, sample, clock);
            clock += f64::from(sample.frame_ms);
        }
        let about = json!({
            "adapter": adapter,
            "scene": scene,
            "size": size,
            "settings": settings,
            "edited_shaders": edited_shaders,
        });
        json!({ "displayTimeUnit": "ms", "otherData": about, "traceEvents": events })
    }
}

/// Lengths are measured, and so is a pass's place in its view on the GPU.
/// Other places are not: the two clocks are not synchronised, so the views are laid out to end when
/// the frame's submission did, and when the wait for it did.
fn add_frame(events: &mut Vec<Value>, frame: usize, sample: &Sample, clock: f64) {
    let mut span = |track: Track, name: &str, start_ms: f32, ms: f32, args: Value| {
        let start = (clock + f64::from(start_ms)) * 1e3;
        let length = f64::from(ms) * 1e3;
        events.push(json!({
            "ph": "X",
            "name": name,
            "pid": 1,
            "tid": track as u32,
            "ts": start,
            "dur": length,
            "args": args,
        }));
    };
    let about = json!({ "frame": frame, "note": sample.note, "allocations": sample.allocations });
    span(Track::Frames, "frame", 0.0, sample.frame_ms, about);
    span(Track::Cpu, "record and submit", 0.0, sample.cpu_ms, json!({}));

    let recording: f32 = sample.views.iter().map(|(_, profile)| profile.cpu_ms).sum();
    let mut cpu = (sample.cpu_ms - recording).max(0.0);
    let mut gpu = (sample.frame_ms - sample.gpu_ms().unwrap_or(0.0)).max(0.0);
    for (view, profile) in &sample.views {
        let mut recorded = cpu;
        for pass in &profile.passes {
            let name = label(view, &pass.name);
            span(Track::Cpu, &name, recorded, pass.cpu_ms, json!({}));
            recorded += pass.cpu_ms;
            if let Some((start, ms)) = pass.start_ms.zip(pass.gpu_ms) {
                span(
                    Track::Gpu,
                    &name,
                    gpu + start,
                    ms,
                    json!({ "draws": pass.draws, "triangles": pass.triangles }),
                );
            }
        }
        cpu += profile.cpu_ms;
        gpu += profile.gpu_ms.unwrap_or(0.0);
    }
}
