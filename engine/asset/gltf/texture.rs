//! Images, and how materials lay them on.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{Affine2, Vec2};
use gltf::json::texture::{Info, MagFilter, Sampler, WrappingMode};
use gltf::json::validation::Checked::Valid;
use rayon::prelude::*;

use super::adapt::ABSENT;
use super::document::extension;
use super::{Import, buffer, item, uri};
use crate::asset::error::{Context, ensure};
use crate::asset::{Image, Map, Wrap, codec, limits};

/// By their index in the file.
pub type Images = BTreeMap<usize, Arc<Image>>;

/// `KHR_texture_basisu` or `EXT_texture_webp`.
#[derive(serde::Deserialize)]
struct Alternative {
    source: usize,
}

/// An image that is yet to be decoded.
struct Encoded<'a> {
    index: usize,
    /// What to call it in a message.
    name: String,
    bytes: Cow<'a, [u8]>,
    size: [u32; 2],
}

impl Import<'_> {
    /// Decodes the images that these uses need, once all their headers are known to fit the limits.
    pub(super) fn images<'a>(
        &self,
        uses: impl Iterator<Item = &'a Info>,
        side: u32,
    ) -> Result<Images, String> {
        let wanted = uses.map(|used| self.sources(used)).collect::<Result<BTreeSet<_>, _>>()?;
        let mut chosen = BTreeMap::new();
        for sources in wanted {
            self.choose(&sources, &mut chosen)?;
        }
        for encoded in chosen.values() {
            let [width, height] = codec::fitted(encoded.size, side);
            self.budget.spend(width as usize * height as usize, 4)?;
        }
        let (huge, usual): (Vec<_>, Vec<_>) = chosen
            .into_values()
            .partition(|Encoded { size, .. }| size[0] * size[1] > limits::TEXTURE_SIDE.pow(2));
        let decode = |Encoded { index, name, bytes, .. }: &Encoded| {
            Ok((*index, Arc::new(Image::decode_texture(bytes, side).within(name)?)))
        };
        // Decoding takes scratch memory, so only a few run at once, and the huge ones alone.
        let batches = usual.chunks(4).chain(huge.chunks(1));
        batches.flat_map(|batch| batch.par_iter().map(decode).collect::<Vec<_>>()).collect()
    }

    /// Adds the first of a texture's images that is there and has a good header.
    fn choose<'a>(
        &'a self,
        sources: &[usize],
        chosen: &mut BTreeMap<usize, Encoded<'a>>,
    ) -> Result<(), String> {
        let Some((&index, fallbacks)) = sources.split_first() else { return Ok(()) };
        if chosen.contains_key(&index) {
            return Ok(());
        }
        match self.measured(index) {
            Ok(encoded) => _ = chosen.insert(index, encoded),
            Err(cause) if fallbacks.is_empty() => return Err(cause),
            Err(cause) => {
                self.warn(format!("{cause}; its fallback is used"));
                self.choose(fallbacks, chosen)?;
            }
        }
        Ok(())
    }

    fn measured(&self, index: usize) -> Result<Encoded<'_>, String> {
        let bytes = self.encoded(index).within(format_args!("image {index}"))?;
        let name = self.image_name(index);
        let size = codec::measure(&bytes).within(&name)?;
        Ok(Encoded { index, name, bytes, size })
    }

    fn image_name(&self, index: usize) -> String {
        match &self.document.images[index].uri {
            Some(uri) if uri::names_a_file(uri) == Ok(true) => {
                format!("image {:?}", uri::decoded(uri))
            }
            _ => format!("image {index}"),
        }
    }

    /// The images that a texture offers, best first.
    fn sources(&self, used: &Info) -> Result<Vec<usize>, String> {
        let index = used.index.value();
        let texture = item(&self.document.textures, index, "texture")?;
        let others = texture.extensions.as_ref().map(|extensions| &extensions.others);
        let mut sources = Vec::new();
        for name in ["EXT_texture_webp", "KHR_texture_basisu"] {
            let found = extension(others, name).within(format_args!("texture {index}"))?;
            sources.extend(found.map(|Alternative { source }| source));
        }
        sources.extend(Some(texture.source.value()).filter(|&source| source != ABSENT));
        Ok(sources)
    }

    fn encoded(&self, index: usize) -> Result<Cow<'_, [u8]>, String> {
        let image = item(&self.document.images, index, "image")?;
        match (image.buffer_view, &image.uri) {
            (Some(view), _) => Ok(Cow::Borrowed(item(&self.views, view.value(), "buffer view")?)),
            (None, Some(uri)) => buffer::read_uri(uri, self.linked, self.budget),
            (None, None) => Err("it has neither a URI nor a buffer view".into()),
        }
    }

    pub(super) fn map(&self, used: Option<&Info>, images: &Images) -> Result<Option<Map>, String> {
        let Some(used) = used else { return Ok(None) };
        let Some(image) = self.sources(used)?.iter().find_map(|index| images.get(index)) else {
            self.warn(format!(
                "texture {} has no image in a supported format, and was left out",
                used.index.value()
            ));
            return Ok(None);
        };
        let sampler = match self.document.textures[used.index.value()].sampler {
            Some(sampler) => item(&self.document.samplers, sampler.value(), "sampler")?,
            None => &Sampler::default(),
        };
        let placed = used.extensions.as_ref().and_then(|known| known.texture_transform.clone());
        let placed = placed.unwrap_or_default();
        let uv_set = placed.tex_coord.unwrap_or(used.tex_coord);
        if uv_set > 1 {
            self.warn(format!(
                "only two UV sets are kept, so TEXCOORD_0 stands in for TEXCOORD_{uv_set}"
            ));
        }
        // The angle is anticlockwise in a picture whose v runs down.
        let angle = -placed.rotation.0;
        let scale = Vec2::from(placed.scale.0);
        let transform = Affine2::from_scale_angle_translation(scale, angle, placed.offset.0.into());
        ensure!(transform.is_finite(), "a texture transform is too large");
        let wrap = [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
            Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
            Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
            _ => Wrap::Repeat,
        });
        let texture = image.clone().into();
        let nearest = sampler.mag_filter == Some(Valid(MagFilter::Nearest));
        Ok(Some(Map { texture, uv_set: u8::from(uv_set == 1), transform, wrap, nearest }))
    }
}
