// Draws layered materials again, where they are what the G-buffer shows, for what it cannot hold.
#import common/layers_buffer
#import common/mesh

@fragment
fn main(fragment: Fragment, @builtin(front_facing) front: bool) -> PackedLayers {
    return pack_layers(layers_of(fragment, front));
}
