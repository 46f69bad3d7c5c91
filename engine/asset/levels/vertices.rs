//! What the simplifier must keep besides the shape, as numbers for each vertex.

use std::collections::HashMap;

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};

use crate::asset::Geometry;

// A change of one, over a patch, counts as moving the surface by this share of the patch's width.
const NORMAL_WEIGHT: f32 = 0.5;
const UV_WEIGHT: f32 = 2.0;
const COLOR_WEIGHT: f32 = 1.0;
const MOTION_WEIGHT: f32 = 20.0;

pub(super) struct Vertices {
    /// Vertex after vertex, a value for each weight.
    pub values: Vec<f32>,
    pub weights: Vec<f32>,
    /// The mesh's indices, with one vertex standing for all that are the same.
    pub indices: Vec<u32>,
}

impl Vertices {
    pub fn of(geometry: &Geometry) -> Self {
        let motion = motion(geometry);
        let lists: [(&[f32], usize, f32); 5] = [
            (bytemuck::cast_slice(&geometry.normals), 3, NORMAL_WEIGHT),
            (bytemuck::cast_slice::<Vec2, _>(&geometry.uvs[0]), 2, UV_WEIGHT),
            (bytemuck::cast_slice(&geometry.uvs[1]), 2, UV_WEIGHT),
            (bytemuck::cast_slice::<Vec4, _>(&geometry.colors), 4, COLOR_WEIGHT),
            (bytemuck::cast_slice(&motion), 3, MOTION_WEIGHT),
        ];
        let lists = || lists.iter().filter(|(list, ..)| !list.is_empty());
        let of_vertex = |vertex: usize| {
            lists().flat_map(move |&(list, width, _)| &list[vertex * width..][..width]).copied()
        };
        let weights: Vec<_> = lists().flat_map(|&(_, width, weight)| vec![weight; width]).collect();
        let values: Vec<_> = (0..geometry.positions.len()).flat_map(of_vertex).collect();

        let mut first_like = HashMap::new();
        let standing_in: Vec<u32> = (geometry.positions.iter().zip(0..))
            .map(|(position, vertex)| {
                let own = &values[vertex as usize * weights.len()..][..weights.len()];
                let key = (bytemuck::bytes_of(position), bytemuck::cast_slice::<_, u8>(own));
                *first_like.entry(key).or_insert(vertex)
            })
            .collect();
        let indices = geometry.indices.iter().map(|&vertex| standing_in[vertex as usize]).collect();
        Self { values, weights, indices }
    }
}

/// How each vertex moves, for the mesh's size, when every joint turns and every morph applies.
/// At rest an elbow is as plain as the arm, and only this tells them apart.
fn motion(geometry: &Geometry) -> Vec<Vec3> {
    if geometry.joints.is_empty() && geometry.morphs.is_empty() {
        return Vec::new();
    }
    let pulls = |vertex: usize| {
        let both = geometry.joints.get(vertex).zip(geometry.weights.get(vertex));
        both.into_iter()
            .flat_map(|(joints, weights)| joints.iter().copied().zip(weights.to_array()))
    };
    let mut middles: HashMap<u16, Vec4> = HashMap::new();
    for (vertex, position) in geometry.positions.iter().enumerate() {
        for (joint, weight) in pulls(vertex) {
            *middles.entry(joint).or_default() += position.extend(1.0) * weight;
        }
    }
    let moved = |(vertex, &position): (usize, &Vec3)| {
        let turned = pulls(vertex).filter(|&(_, weight)| weight > 0.0).map(|(joint, weight)| {
            let middle = middles[&joint].xyz() / middles[&joint].w;
            scattered(joint.into()).cross(position - middle) * weight
        });
        let morphed = geometry.morphs.iter().enumerate().filter_map(|(index, morph)| {
            Some(*morph.positions.get(vertex)? * (1.0 + scattered(index).x / 2.0))
        });
        turned.chain(morphed).sum::<Vec3>() / geometry.bounds.size().max_element()
    };
    geometry.positions.iter().enumerate().map(moved).collect()
}

/// A direction that is unlike those of the numbers around (Roberts's R3 sequence).
fn scattered(number: usize) -> Vec3 {
    let point = (Vec3::new(0.819_172_5, 0.671_043_6, 0.549_700_5) * (number + 1) as f32).fract();
    (point - 0.5).normalize_or(Vec3::X)
}
