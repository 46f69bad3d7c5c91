//! glTF 2.0 import. Nothing in a file is trusted: every index is looked up, and every size is
//! checked before use.
//!
//! The `gltf` crate parses the container and the document. Accessors are decoded here, since its
//! readers handle neither quantised nor compressed ones.

mod accessor;
mod adapt;
mod animation;
mod buffer;
mod document;
mod draco;
mod fixtures;
mod glb;
mod layers;
mod material;
mod mesh;
mod meshopt;
mod node;
mod specular_glossiness;
pub(super) mod stand_in;
mod text;
mod texture;
mod uri;

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;

use gltf::json::Root;

use super::error::{Context, Error, ensure};
use super::limits::{self, Budget};
use super::{Model, disk};
pub(crate) use uri::file_name;

const EXTENSIONS: &[&str] = &[
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    // These change nothing that is drawn.
    "KHR_node_hoverability",
    "KHR_node_selectability",
    "KHR_xmp_json_ld",
];

/// Reads a file by itself, with no settings, and whatever it names beside it.
pub(super) fn open(path: &Path) -> Result<Model, Error> {
    let bytes = disk::read(path, limits::FILE_BYTES).in_file(path)?;
    let linked = |uri: &str| {
        let name = file_name(uri, |name| path.with_file_name(name).exists());
        disk::read(&path.with_file_name(name), limits::FILE_BYTES).map(Cow::Owned)
    };
    import_and_log(path, &bytes, &linked)
}

impl Model {
    /// Reads a `.glb`, or a `.gltf` that holds its data in data URIs, with no file system.
    /// `name` stands for the file in errors and logged [`warnings`](Self::warnings).
    ///
    /// The limits are those of [`open`](Self::open). A model that needs other files is refused:
    /// load that from a [`Pack::embedded`](super::Pack::embedded).
    ///
    /// ```
    /// use ferrite::asset::Model;
    ///
    /// // Or `include_bytes!("ship.glb")`.
    /// let bytes = br#"{
    ///     "asset": { "version": "2.0" },
    ///     "nodes": [{ "mesh": 0 }],
    ///     "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
    ///     "accessors": [{ "bufferView": 0, "type": "VEC3", "componentType": 5121, "count": 3 }],
    ///     "bufferViews": [{ "buffer": 0, "byteLength": 12, "byteStride": 4 }],
    ///     "buffers": [{ "uri": "data:;base64,AAAAAAEAAAAAAQAA", "byteLength": 12 }]
    /// }"#;
    /// let model = Model::from_bytes("triangle.gltf", bytes)?;
    /// assert_eq!(model.triangles(), 1);
    /// # Ok::<(), ferrite::asset::Error>(())
    /// ```
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        const ADVICE: &str = "a model made from bytes has no other files; \
            export it as one .glb, or put them all in a Pack::embedded";
        limits::at_most(bytes.len(), limits::FILE_BYTES, "bytes").in_file(name)?;
        import_and_log(name.as_ref(), bytes, &|_| Err(std::io::Error::other(ADVICE)))
    }
}

fn import_and_log(file: &Path, bytes: &[u8], linked: Linked) -> Result<Model, Error> {
    let model = import(bytes, linked, limits::TEXTURE_SIDE).in_file(file)?;
    model.warnings.iter().for_each(|warning| tracing::warn!("{}: {warning}", file.display()));
    Ok(model)
}

/// Reads a file that the model names, given its URI.
pub(crate) type Linked<'a> = &'a dyn Fn(&str) -> std::io::Result<Cow<'static, [u8]>>;

/// What every stage of one import shares.
struct Import<'a> {
    document: &'a Root,
    views: Vec<Cow<'a, [u8]>>,
    /// In all the views together.
    data_bytes: usize,
    linked: Linked<'a>,
    budget: &'a Budget,
    warnings: RefCell<Vec<String>>,
}

pub(crate) fn import(bytes: &[u8], linked: Linked, texture_side: u32) -> Result<Model, String> {
    let document::Parsed { document, fixtures, binary } = document::parse(bytes)?;
    let unsupported = |name: &&String| !EXTENSIONS.contains(&name.as_str());
    if let Some(name) = document.extensions_required.iter().find(unsupported) {
        return Err(format!("it requires the extension {name}, which is not supported"));
    }
    let budget = &Budget::default();
    budget.spend(bytes.len(), 1)?;
    let buffers = buffer::buffers(&document, binary.as_deref(), linked, budget)?;
    let views = buffer::views(&document, &buffers, budget)?;
    let data_bytes = views.iter().map(|view| view.len()).sum();
    let import = Import {
        document: &document,
        views,
        data_bytes,
        linked,
        budget,
        warnings: RefCell::default(),
    };
    for name in document.extensions_used.iter().filter(unsupported) {
        import.warn(format!("the optional extension {name} is not supported, and was ignored"));
    }

    let tree = node::Tree::new(&document)?;
    let mut model = Model { materials: import.materials(texture_side)?, ..Model::default() };
    import.place_nodes(&tree, &mut model)?;
    import.check_visibility()?;
    import.mount_fixtures(fixtures, &tree, &mut model)?;
    model.animations = import.animations(&tree, &model.nodes)?;
    model.warnings = import.warnings.into_inner();
    let draws = model.nodes.iter().any(|node| !node.primitives.is_empty());
    ensure!(
        draws,
        "there is nothing to draw: no mesh in its scene has POSITION data and is visible"
    );
    Ok(model)
}

/// The URIs of the buffers and images that a model keeps in other files. `None` if it is broken.
pub(crate) fn linked_files(bytes: &[u8]) -> Option<Vec<String>> {
    let document = document::parse(bytes).ok()?.document;
    let buffers = document.buffers.iter().map(|buffer| &buffer.uri);
    let uris = buffers.chain(document.images.iter().map(|image| &image.uri));
    let files = uris.flatten().filter(|uri| uri::names_a_file(uri) == Ok(true));
    let by_name: BTreeMap<_, _> = files.map(|uri| (uri::decoded(uri), uri.clone())).collect();
    Some(by_name.into_values().collect())
}

impl Import<'_> {
    fn requires(&self, extension: &str) -> bool {
        self.document.extensions_required.iter().any(|name| name == extension)
    }

    /// A fault in an extension is an error only if the file requires it.
    fn unless_faulty<T>(
        &self,
        extension: &str,
        read: Result<T, String>,
    ) -> Result<Option<T>, String> {
        match read {
            Err(cause) if !self.requires(extension) => {
                self.leave_out(cause);
                Ok(None)
            }
            read => read.map(Some),
        }
    }

    fn leave_out(&self, cause: String) {
        self.warn(format!("{cause}; it was left out"));
    }

    fn warn(&self, warning: String) {
        const MOST: usize = 100;
        let mut warnings = self.warnings.borrow_mut();
        if warnings.len() < MOST && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
}

/// Follows an index found in the file.
fn item<'a, T>(list: &'a [T], index: usize, kind: &str) -> Result<&'a T, String> {
    list.get(index)
        .ok_or_else(|| format!("{kind} {index} does not exist (the file has {})", list.len()))
}

/// Converts each entry of a list, and says which one failed.
fn each<'a, T, U>(
    list: &'a [T],
    kind: &str,
    mut convert: impl FnMut(usize, &'a T) -> Result<U, String>,
) -> Result<Vec<U>, String> {
    list.iter()
        .enumerate()
        .map(|(index, entry)| convert(index, entry).within(format_args!("{kind} {index}")))
        .collect()
}

fn name_or_number(name: Option<&str>, kind: &str, index: usize) -> String {
    name.filter(|name| !name.is_empty()).map_or_else(|| format!("{kind}-{index}"), String::from)
}
