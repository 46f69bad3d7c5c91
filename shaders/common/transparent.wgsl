// What the forward pass writes, and what its parts read of each other.

// A mesh's edges still need several frames, so it asks for less than a particle does.
const MESH_UNSTEADINESS = 0.2;

// Whether transparent meshes are already lit in no order, so that the two below hold something.
override AMONG_GLASS: bool = false;

// Of the nearest transparent mesh: its depth, or 0, and the share of each colour that it stops.
var nearest_depth: texture_depth_2d;
var nearest_opacity: texture_2d<f32>;

struct Transparent {
    // Premultiplied.
    @location(0) light: vec4f,
    // How little temporal anti-aliasing should trust earlier frames here: the motion vectors are of
    // what lies behind.
    @location(1) unsteady: vec4f,
}
