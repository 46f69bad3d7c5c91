//! Images, and how materials lay them on.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::sync::Arc;

use glam::{Affine2, Vec2};
use gltf::json::texture::{Info, MagFilter, Sampler, WrappingMode};
use gltf::json::validation::Checked::Valid;
use rayon::prelude::*;

use super::adapt::ABSENT;
use super::document::extension;
use super::{Import, buffer, item, stand_in, uri};
use crate::asset::error::{Context, ensure};
use crate::asset::{Image, Map, Wrap, codec, limits};

const KTX2: &str = "KHR_texture_basisu";

/// By their index in the file: each that was tried, or what is wrong with it.
pub type Images = BTreeMap<usize, Result<Arc<Image>, String>>;

/// The images that a texture offers.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Sources {
    best_first: Vec<usize>,
    /// It has only a KTX2 image, which the file does not require.
    is_dispensable: bool,
}

impl Sources {
    /// The best that is not known to be faulty.
    fn hope(&self, images: &Images) -> Option<usize> {
        self.best_first.iter().copied().find(|index| images.get(index).is_none_or(Result::is_ok))
    }

    /// Its last image, if every one is faulty.
    fn lost(&self, images: &Images) -> Option<usize> {
        self.best_first.last().copied().filter(|_| self.hope(images).is_none())
    }

    /// Fails if the texture must have an image, and is lost.
    fn check(&self, images: &Images) -> Result<(), String> {
        let last = self.lost(images).filter(|_| !self.is_dispensable);
        last.map_or(Ok(()), |last| images[&last].clone().map(drop))
    }
}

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
    /// Decodes each texture's best image, and then the fallbacks of those that were faulty.
    pub(super) fn images<'a>(
        &self,
        needed: impl Iterator<Item = &'a Info>,
        dispensable: impl Iterator<Item = Info>,
        side: u32,
    ) -> Result<Images, String> {
        let needed = needed.map(|used| self.sources(used)).collect::<Result<BTreeSet<_>, _>>()?;
        let others: BTreeSet<_> = dispensable.filter_map(|used| self.sources(&used).ok()).collect();
        let check = |images: &Images| needed.iter().try_for_each(|sources| sources.check(images));
        let mut images = Images::new();
        let mut missing = BTreeSet::new();
        loop {
            let hopes = needed.iter().chain(&others).filter_map(|sources| sources.hope(&images));
            let untried: BTreeSet<_> = hopes.filter(|index| !images.contains_key(index)).collect();
            if untried.is_empty() {
                return check(&images).map(|()| images);
            }
            let mut measured = Vec::new();
            for index in untried {
                match self.measured(index) {
                    Ok(encoded) => measured.push(encoded),
                    Err(cause) => {
                        missing.extend(self.is_missing(index).then_some(index));
                        images.insert(index, Err(cause));
                    }
                }
            }
            for sources in needed.iter().chain(&others) {
                self.stand_in_if_missing(sources, &missing, &mut images);
            }
            check(&images)?;
            images.extend(self.decoded(measured, side)?);
        }
    }

    fn is_missing(&self, image: usize) -> bool {
        let uri = self.document.images.get(image).and_then(|image| image.uri.as_deref());
        let file = uri.filter(|uri| uri::names_a_file(uri) == Ok(true)).map(self.linked);
        matches!(file, Some(Err(error)) if error.kind() == ErrorKind::NotFound)
    }

    /// Only once no fallback is left.
    fn stand_in_if_missing(&self, sources: &Sources, missing: &BTreeSet<usize>, to: &mut Images) {
        if let Some(last) = sources.lost(to).filter(|last| missing.contains(last))
            && let Some(Err(cause)) = to.insert(last, Ok(stand_in::image()))
        {
            self.warn(cause + stand_in::REMARK);
        }
    }

    /// Decodes none until all their headers are known to fit the limits.
    fn decoded(&self, measured: Vec<Encoded>, side: u32) -> Result<Images, String> {
        for encoded in &measured {
            let [width, height] = codec::fitted(encoded.size, side);
            self.budget.spend(width as usize * height as usize, 4)?;
        }
        let (huge, usual): (Vec<_>, Vec<_>) = measured
            .into_iter()
            .partition(|Encoded { size, .. }| size[0] * size[1] > limits::TEXTURE_SIDE.pow(2));
        let decode = |Encoded { index, name, bytes, .. }: &Encoded| {
            (*index, Image::decode_texture(bytes, side).within(name).map(Arc::new))
        };
        // Decoding takes scratch memory, so only a few run at once, and the huge ones alone.
        let batches = usual.chunks(4).chain(huge.chunks(1));
        Ok(batches.flat_map(|batch| batch.par_iter().map(decode).collect::<Vec<_>>()).collect())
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

    fn sources(&self, used: &Info) -> Result<Sources, String> {
        let index = used.index.value();
        let texture = item(&self.document.textures, index, "texture")?;
        let others = texture.extensions.as_ref().map(|extensions| &extensions.others);
        let alternative = |name| {
            let found = extension(others, name).within(format_args!("texture {index}: {name}"));
            found.map(|found| found.map(|Alternative { source }| source))
        };
        let webp = alternative("EXT_texture_webp")?;
        let ktx2 = self.unless_faulty(KTX2, alternative(KTX2))?.flatten();
        let plain = Some(texture.source.value()).filter(|&source| source != ABSENT);
        Ok(Sources {
            best_first: [webp, ktx2, plain].into_iter().flatten().collect(),
            is_dispensable: webp.or(plain).is_none() && !self.requires(KTX2),
        })
    }

    /// The best of a texture's images that is sound, with a warning for each better one.
    fn image<'a>(&self, used: &Info, images: &'a Images) -> Result<Option<&'a Arc<Image>>, String> {
        let sources = self.sources(used)?;
        sources.check(images)?;
        for tried in sources.best_first.iter().filter_map(|index| images.get(index)) {
            match tried {
                Ok(image) => return Ok(Some(image)),
                Err(cause) if sources.is_dispensable => self.leave_out(cause.clone()),
                Err(cause) => self.warn(format!("{cause}; its fallback is used")),
            }
        }
        Ok(None)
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
        let Some(image) = self.image(used, images)? else {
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
