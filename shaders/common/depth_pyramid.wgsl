// The farthest depth in tiles of 4, 16, 64 and 256 pixels, and whether that hides a box.
#import common/depth

const LEVELS = 4u;
const NARROWING = 4;
// A box is tested at the finest level where it covers no more tiles than this.
const MOST_TILES = 256;

// Which one `find_farthest` fills.
override LEVEL: u32 = 0u;

struct PyramidUniform {
    // The width and the height in tiles, and where the first lies.
    levels: array<vec4u, LEVELS>,
}

var<uniform> pyramid: PyramidUniform;
var<storage, read_write> farthest_depths: array<f32>;

fn tile_index(level: u32, tile: vec2i) -> u32 {
    let shape = pyramid.levels[level];
    let inside = min(vec2u(tile), shape.xy - 1u);
    return shape.z + inside.y * shape.x + inside.x;
}

@compute @workgroup_size(8, 8)
fn find_farthest(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= pyramid.levels[LEVEL].xy) {
        return;
    }
    var farthest = 1.0;
    for (var index = 0; index < NARROWING * NARROWING; index++) {
        let finer = vec2i(id.xy) * NARROWING + vec2i(index % NARROWING, index / NARROWING);
        if LEVEL == 0u {
            farthest = min(farthest, textureLoad(depth, min(finer, vec2i(view.size_px) - 1), 0));
        } else {
            farthest = min(farthest, farthest_depths[tile_index(max(LEVEL, 1u) - 1u, finer)]);
        }
    }
    farthest_depths[tile_index(LEVEL, vec2i(id.xy))] = farthest;
}

// `center` is relative to the camera.
fn is_hidden(center: vec3f, reach: vec3f) -> bool {
    var low = vec3f(1e9);
    var high = vec3f(-1e9);
    for (var corner = 0u; corner < 8u; corner++) {
        let signs = vec3f((vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u)) * 2.0 - 1.0;
        let clip = view.clip_from_relative * vec4f(center + reach * signs, 1.0);
        // A corner behind the camera comes out with a huge depth, which nothing hides.
        let ndc = clip.xyz / max(clip.w, 1e-9);
        let place = vec3f(saturate(ndc.xy * vec2f(0.5, -0.5) + 0.5) * (view.size_px - 0.01), ndc.z);
        low = min(low, place);
        high = max(high, place);
    }
    var level = 0u;
    var first = vec2i(low.xy) / NARROWING;
    var last = vec2i(high.xy) / NARROWING;
    while level + 1u < LEVELS && (last.x - first.x + 1) * (last.y - first.y + 1) > MOST_TILES {
        level++;
        first /= NARROWING;
        last /= NARROWING;
    }
    // The margin keeps a flat thing that faces the camera from hiding itself through rounding.
    let nearest = high.z * 1.0001;
    var hidden = true;
    for (var y = first.y; y <= last.y && hidden; y++) {
        for (var x = first.x; x <= last.x && hidden; x++) {
            hidden = nearest < farthest_depths[tile_index(level, vec2i(x, y))];
        }
    }
    return hidden;
}
