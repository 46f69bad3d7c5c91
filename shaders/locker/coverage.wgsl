// Notes whether the model shows at all, before anything is laid beneath it.

var<storage, read_write> is_seen: atomic<u32>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if source(ferrite_pixel(id.xy).uv).a >= 0.5 / 255.0 {
        atomicStore(&is_seen, 1u);
    }
}
