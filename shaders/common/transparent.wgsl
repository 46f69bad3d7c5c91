// What the forward pass writes.

struct Transparent {
    // Premultiplied.
    @location(0) light: vec4f,
    // How little temporal anti-aliasing should trust earlier frames here: the motion vectors are of
    // what lies behind.
    @location(1) unsteady: vec4f,
}
