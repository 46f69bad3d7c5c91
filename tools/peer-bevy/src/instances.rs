//! The scene's meshes and their copies, as Bevy's ordinary meshes or as meshlets.

use std::collections::HashMap;

use anyhow::Result;
use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoCpuCulling;
use bevy::light::NotShadowCaster;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::pbr::experimental::meshlet::{
    MESHLET_DEFAULT_VERTEX_POSITION_QUANTIZATION_FACTOR, MeshletMesh, MeshletMesh3d,
};
use bevy::prelude::*;

use crate::materials::Materials;
use crate::mode::{Mode, Switch};
use crate::motion;
use crate::resolved::{self, Instance, Scene};

pub fn spawn(world: &mut World, scene: &Scene, mode: &Mode, anisotropy: u16) -> Result<()> {
    // Meshlets cannot be cut out or blended, and have no vertex colours.
    let is_meshlet = |instance: &Instance| {
        let material = &scene.materials[instance.material];
        mode.contains(&Switch::Meshlets)
            && material.cutoff.is_none()
            && !material.blended
            && scene.meshes[instance.mesh].colors.is_empty()
    };
    let mut maker = Materials::new(scene, anisotropy);
    let mut materials = HashMap::new();
    let mut meshes = HashMap::new();
    let mut meshlets = HashMap::new();
    for instance in &scene.instances {
        let source = &scene.meshes[instance.mesh];
        let has_second_uvs = !is_meshlet(instance) && !source.second_uvs.is_empty();
        let material = once(&mut materials, (instance.material, has_second_uvs), || {
            maker.add(world, &scene.materials[instance.material], has_second_uvs)
        })?;
        let mut entity = if is_meshlet(instance) {
            let add = || Ok(world.add_asset(meshlet_mesh(source)?));
            let mesh = once(&mut meshlets, instance.mesh, add)?;
            world.spawn(MeshletMesh3d(mesh))
        } else {
            let mesh = once(&mut meshes, instance.mesh, || Ok(world.add_asset(mesh(source))))?;
            world.spawn(Mesh3d(mesh))
        };
        entity.insert(MeshMaterial3d(material));
        if mode.contains(&Switch::GpuCulling) {
            entity.insert(NoCpuCulling);
        }
        if !instance.casts_shadows {
            entity.insert(NotShadowCaster);
        }
        let rest = Transform::from_matrix(Mat4::from_cols_array(&instance.transform));
        motion::place(entity, rest, &instance.motion);
    }
    Ok(())
}

fn once<Key: Eq + std::hash::Hash, Value: Clone>(
    made: &mut HashMap<Key, Value>,
    key: Key,
    make: impl FnOnce() -> Result<Value>,
) -> Result<Value> {
    let value = made.get(&key).cloned().map_or_else(make, Ok)?;
    Ok(made.entry(key).or_insert(value).clone())
}

fn bare_mesh(source: &resolved::Mesh) -> Mesh {
    let short: Result<_, _> = source.indices.iter().map(|&index| u16::try_from(index)).collect();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::all())
        .with_inserted_indices(
            short.map_or_else(|_| Indices::U32(source.indices.clone()), Indices::U16),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, source.positions.clone())
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, source.normals.clone())
}

fn mesh(source: &resolved::Mesh) -> Mesh {
    let mut mesh = bare_mesh(source);
    let uv_sets = [(Mesh::ATTRIBUTE_UV_0, &source.uvs), (Mesh::ATTRIBUTE_UV_1, &source.second_uvs)];
    for (attribute, uvs) in uv_sets.into_iter().filter(|(_, uvs)| !uvs.is_empty()) {
        mesh.insert_attribute(attribute, uvs.clone());
    }
    // Bevy applies a normal map, a decal's too, only to meshes with tangents.
    if !source.tangents.is_empty() && !source.uvs.is_empty() {
        mesh.insert_attribute(Mesh::ATTRIBUTE_TANGENT, source.tangents.clone());
    }
    if !source.colors.is_empty() {
        mesh.insert_attribute(Mesh::ATTRIBUTE_COLOR, source.colors.clone());
    }
    mesh
}

fn meshlet_mesh(source: &resolved::Mesh) -> Result<MeshletMesh> {
    let mut uvs = source.uvs.clone();
    uvs.resize(source.positions.len(), [0.0; 2]);
    let mesh = bare_mesh(source).with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs);
    Ok(MeshletMesh::from_mesh(&mesh, MESHLET_DEFAULT_VERTEX_POSITION_QUANTIZATION_FACTOR)?)
}
