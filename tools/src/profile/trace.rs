//! Frames in the Trace Event format, which Perfetto and chrome://tracing open.

use serde_json::{Value, json};

use super::Sample;

const CPU: u32 = 1;
const GPU: u32 = 2;

/// The two clocks are not synchronised, so each frame's passes are laid out to end when the wait for them did.
pub(super) fn json(samples: &[Sample]) -> Value {
    let track = |id, name| json!({ "ph": "M", "name": "thread_name", "pid": 1, "tid": id, "args": { "name": name } });
    let span = |track, name: &str, start_ms: f64, ms: f32, args: Value| json!({ "ph": "X", "name": name, "pid": 1, "tid": track, "ts": start_ms * 1e3, "dur": ms * 1e3, "args": args });
    let (mut events, mut clock) = (vec![track(CPU, "CPU"), track(GPU, "GPU")], 0.0);
    for (frame, Sample { frame_ms, cpu_ms, profile }) in samples.iter().enumerate() {
        events.push(span(CPU, "record and submit", clock, *cpu_ms, json!({ "frame": frame })));
        let gpu_start = clock + f64::from((frame_ms - profile.gpu_ms.unwrap_or(0.0)).max(0.0));
        events.extend(profile.passes.iter().filter_map(|pass| {
            let counts = json!({ "draws": pass.draws, "triangles": pass.triangles });
            Some(span(GPU, &pass.name, gpu_start + f64::from(pass.start_ms?), pass.gpu_ms?, counts))
        }));
        clock += f64::from(*frame_ms);
    }
    json!({ "displayTimeUnit": "ms", "traceEvents": events })
}
