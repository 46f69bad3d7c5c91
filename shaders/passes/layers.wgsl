// Draws layered materials again, where they are what the G-buffer shows, for what it cannot hold.
#import common/layers_buffer
#import common/mesh

@fragment
fn main(fragment: Fragment, @builtin(front_facing) front: bool) -> PackedLayers {
    let paint = surface_of(fragment, vec3f(0.0), front);
    return pack_layers(layers_under(paint, layers_of(fragment, front)));
}
