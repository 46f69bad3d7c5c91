//! Primitives compressed with `KHR_draco_mesh_compression`.

use std::collections::BTreeMap;

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::validation::Checked::Valid;

use super::accessor::{Floats, component_type, normalize};
use super::document::extension;
use super::{Import, item};
use crate::asset::error::{Context, ensure};
use crate::asset::limits;

#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Compressed {
    buffer_view: usize,
    /// Draco's own id for each.
    attributes: BTreeMap<String, usize>,
}

impl Compressed {
    pub fn of(primitive: &Primitive) -> Result<Option<Self>, String> {
        let others = primitive.extensions.as_ref().map(|extensions| &extensions.others);
        extension(others, "KHR_draco_mesh_compression")
    }
}

pub struct Decoded<'a> {
    mesh: Mesh,
    ids: &'a BTreeMap<String, usize>,
}

impl Import<'_> {
    pub(super) fn draco<'a>(&self, compressed: &'a Compressed) -> Result<Decoded<'a>, String> {
        let most = limits::DRACO_TRIANGLES as u64;
        let ceilings = DecodeLimits::default()
            .with_max_faces(most)
            .with_max_points(most)
            .with_max_decoded_bytes(64 * most);
        let bytes = item(&self.views, compressed.buffer_view, "buffer view")?;
        let mut buffer = DecoderBuffer::new(bytes).with_limits(ceilings);
        let mut mesh = Mesh::new();
        MeshDecoder::new()
            .decode(&mut buffer, &mut mesh)
            .within("its Draco data cannot be decoded")?;
        self.budget.spend(mesh.num_faces(), 12)?;
        Ok(Decoded { mesh, ids: &compressed.attributes })
    }

    /// An attribute that Draco does not hold is read in the ordinary way.
    pub(super) fn draco_attribute(
        &self,
        draco: &Decoded,
        primitive: &Primitive,
        semantic: &Semantic,
    ) -> Result<Option<Floats>, String> {
        let name = semantic.to_string();
        let accessor = primitive.attributes.get(&Valid(semantic.clone()));
        let Some((&id, accessor)) = draco.ids.get(&name).zip(accessor) else {
            return self.attribute(primitive, semantic);
        };
        let accessor = item(&self.document.accessors, accessor.value(), "accessor")?;
        let attribute = u32::try_from(id).ok().and_then(|id| draco.mesh.attribute_by_unique_id(id));
        let attribute =
            attribute.ok_or_else(|| format!("its Draco data has no attribute {id} for {name}"))?;
        let count = draco.mesh.num_points();
        let width = usize::from(attribute.num_components());
        ensure!(width > 0, "{name} has no components");
        self.budget.spend(count, 4 * width)?;
        let mut values = attribute.read_f32s(count, width);
        if accessor.normalized && attribute.data_type().is_integral() {
            let component = component_type(accessor)?;
            values.iter_mut().for_each(|value| *value = normalize(component, *value));
        }
        Floats::new(width, values).map(Some).within(name)
    }
}

impl Decoded<'_> {
    pub fn triangles(&self) -> Vec<u32> {
        self.mesh.faces().as_flattened().iter().map(|point| point.0).collect()
    }
}
