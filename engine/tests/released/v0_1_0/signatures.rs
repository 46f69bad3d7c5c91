//! Uses all the documented API of 0.1.0. Written by `tools/released/signatures.py`.

mod Color {
    fn field_0(it: &ferrite::Color) { let _: ferrite::glam::Vec4 = it.0; }
    const _: ferrite::Color = ferrite::Color::WHITE;
    const _: ferrite::Color = ferrite::Color::BLACK;
    const _: ferrite::Color = ferrite::Color::TRANSPARENT;
    const fn call_linear(red: f32, green: f32, blue: f32) -> ferrite::Color { ferrite::Color::linear(red, green, blue) }
    fn call_hex(rgb: u32) -> ferrite::Color { ferrite::Color::hex(rgb) }
    fn call_with_alpha(it: ferrite::Color, alpha: f32) -> ferrite::Color { ferrite::Color::with_alpha(it, alpha) }
    fn call_rgb(it: ferrite::Color) -> ferrite::glam::Vec3 { ferrite::Color::rgb(it) }
    fn call_to_srgb(it: ferrite::Color) -> ferrite::glam::Vec4 { ferrite::Color::to_srgb(it) }
    fn trait_1(it: ferrite::Color) -> impl Send { it }
    fn trait_2(it: ferrite::Color) -> impl Sync { it }
    fn trait_3(it: ferrite::Color) -> impl Unpin { it }
    fn trait_4(it: ferrite::Color) -> impl std::panic::UnwindSafe { it }
    fn trait_5(it: ferrite::Color) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6(it: ferrite::Color) -> impl Clone { it }
    fn trait_7(it: ferrite::Color) -> impl Copy { it }
    fn trait_8(it: ferrite::Color) -> impl std::fmt::Debug { it }
    fn trait_9(it: ferrite::Color) -> impl PartialEq { it }
    fn trait_10(it: ferrite::Color) -> impl serde::Serialize { it }
    fn trait_11<'de>(it: ferrite::Color) -> impl serde::Deserialize<'de> { it }
    fn trait_12(it: ferrite::Color) -> impl std::ops::Mul<f32, Output = ferrite::Color> { it }
    fn trait_15(it: ferrite::Color) -> impl std::convert::TryFrom<String, Error = String> { it }
    fn trait_16(it: String) -> impl From<ferrite::Color> { it }
}

mod With {
    fn call_with<It>(it: It, edit: impl FnOnce(&mut It)) -> It where It: ferrite::With {
        ferrite::With::with(it, edit)
    }
    fn trait_0<T>(it: T) -> impl ferrite::With { it }
}

mod asset_AlphaMode {
    fn variant_Opaque(it: &ferrite::asset::AlphaMode) { if let ferrite::asset::AlphaMode::Opaque { .. } = it {} }
    fn variant_Mask(it: &ferrite::asset::AlphaMode) { if let ferrite::asset::AlphaMode::Mask { .. } = it {} }
    fn variant_Mask_0(it: &ferrite::asset::AlphaMode) {
        if let ferrite::asset::AlphaMode::Mask { 0: field, .. } = it {
            let _: f32 = *field;
        }
    }
    fn variant_Blend(it: &ferrite::asset::AlphaMode) { if let ferrite::asset::AlphaMode::Blend { .. } = it {} }
    fn trait_0(it: ferrite::asset::AlphaMode) -> impl Send { it }
    fn trait_1(it: ferrite::asset::AlphaMode) -> impl Sync { it }
    fn trait_2(it: ferrite::asset::AlphaMode) -> impl Unpin { it }
    fn trait_3(it: ferrite::asset::AlphaMode) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::asset::AlphaMode) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::asset::AlphaMode) -> impl Clone { it }
    fn trait_6(it: ferrite::asset::AlphaMode) -> impl Copy { it }
    fn trait_7(it: ferrite::asset::AlphaMode) -> impl std::fmt::Debug { it }
    fn trait_8(it: ferrite::asset::AlphaMode) -> impl Default { it }
    fn trait_9(it: ferrite::asset::AlphaMode) -> impl PartialEq { it }
}

mod asset_AssetId {
    fn call_parse(text: &str) -> Option<ferrite::asset::AssetId> { ferrite::asset::AssetId::parse(text) }
    fn trait_1(it: ferrite::asset::AssetId) -> impl Send { it }
    fn trait_2(it: ferrite::asset::AssetId) -> impl Sync { it }
    fn trait_3(it: ferrite::asset::AssetId) -> impl Unpin { it }
    fn trait_4(it: ferrite::asset::AssetId) -> impl std::panic::UnwindSafe { it }
    fn trait_5(it: ferrite::asset::AssetId) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6(it: ferrite::asset::AssetId) -> impl Clone { it }
    fn trait_7(it: ferrite::asset::AssetId) -> impl Copy { it }
    fn trait_8(it: ferrite::asset::AssetId) -> impl std::fmt::Debug { it }
    fn trait_9(it: ferrite::asset::AssetId) -> impl PartialEq { it }
    fn trait_10(it: ferrite::asset::AssetId) -> impl Eq { it }
    fn trait_11(it: ferrite::asset::AssetId) -> impl std::hash::Hash { it }
    fn trait_12(it: ferrite::asset::AssetId) -> impl PartialOrd { it }
    fn trait_13(it: ferrite::asset::AssetId) -> impl Ord { it }
    fn trait_14(it: ferrite::asset::AssetId) -> impl serde::Serialize { it }
    fn trait_15<'de>(it: ferrite::asset::AssetId) -> impl serde::Deserialize<'de> { it }
    fn trait_16(it: ferrite::asset::AssetId) -> impl std::fmt::Display { it }
}

mod asset_Assets {
    fn call_refresh(it: &ferrite::asset::Assets) -> Vec<String> { ferrite::asset::Assets::refresh(it) }
    fn call_trim(it: &ferrite::asset::Assets) { ferrite::asset::Assets::trim(it) }
    fn call_watch(
        it: &ferrite::asset::Assets,
        wake: impl Fn() + Send + 'static,
    ) -> Result<(), ferrite::asset::Error> {
        ferrite::asset::Assets::watch(it, wake)
    }
    fn call_poll(it: &ferrite::asset::Assets) -> Vec<String> { ferrite::asset::Assets::poll(it) }
    fn call_new(packs: impl IntoIterator<Item = ferrite::asset::Pack>) -> ferrite::asset::Assets {
        ferrite::asset::Assets::new(packs)
    }
    fn call_packs<'it>(it: &'it ferrite::asset::Assets) -> &'it [ferrite::asset::Pack] {
        ferrite::asset::Assets::packs(it)
    }
    fn call_model(it: &ferrite::asset::Assets, reference: &str) -> std::sync::Arc<ferrite::asset::Model> {
        ferrite::asset::Assets::model(it, reference)
    }
    fn call_try_model(
        it: &ferrite::asset::Assets,
        reference: &str,
    ) -> Result<std::sync::Arc<ferrite::asset::Model>, ferrite::asset::Error> {
        ferrite::asset::Assets::try_model(it, reference)
    }
    fn call_image(it: &ferrite::asset::Assets, reference: &str) -> std::sync::Arc<ferrite::asset::Image> {
        ferrite::asset::Assets::image(it, reference)
    }
    fn call_try_image(
        it: &ferrite::asset::Assets,
        reference: &str,
    ) -> Result<std::sync::Arc<ferrite::asset::Image>, ferrite::asset::Error> {
        ferrite::asset::Assets::try_image(it, reference)
    }
    fn call_try_hdr_image(
        it: &ferrite::asset::Assets,
        reference: &str,
    ) -> Result<std::sync::Arc<ferrite::asset::HdrImage>, ferrite::asset::Error> {
        ferrite::asset::Assets::try_hdr_image(it, reference)
    }
    fn call_material(it: &ferrite::asset::Assets, reference: &str) -> std::sync::Arc<ferrite::asset::Material> {
        ferrite::asset::Assets::material(it, reference)
    }
    fn call_try_material(
        it: &ferrite::asset::Assets,
        reference: &str,
    ) -> Result<std::sync::Arc<ferrite::asset::Material>, ferrite::asset::Error> {
        ferrite::asset::Assets::try_material(it, reference)
    }
    fn call_skin(it: &ferrite::asset::Assets, reference: &str) -> std::sync::Arc<ferrite::asset::Skin> {
        ferrite::asset::Assets::skin(it, reference)
    }
    fn call_try_skin(
        it: &ferrite::asset::Assets,
        reference: &str,
    ) -> Result<std::sync::Arc<ferrite::asset::Skin>, ferrite::asset::Error> {
        ferrite::asset::Assets::try_skin(it, reference)
    }
    fn call_text(
        it: &ferrite::asset::Assets,
        reference: &str,
    ) -> Result<std::sync::Arc<String>, ferrite::asset::Error> {
        ferrite::asset::Assets::text(it, reference)
    }
    fn call_bytes(
        it: &ferrite::asset::Assets,
        reference: &str,
    ) -> Result<std::sync::Arc<Vec<u8>>, ferrite::asset::Error> {
        ferrite::asset::Assets::bytes(it, reference)
    }
    fn call_thumbnail(
        it: &ferrite::asset::Assets,
        reference: &str,
    ) -> Option<std::sync::Arc<ferrite::asset::Image>> {
        ferrite::asset::Assets::thumbnail(it, reference)
    }
    fn call_skins(it: &ferrite::asset::Assets, model: &str) -> Vec<String> {
        ferrite::asset::Assets::skins(it, model)
    }
    fn call_list(it: &ferrite::asset::Assets, folder: &str) -> Vec<String> {
        ferrite::asset::Assets::list(it, folder)
    }
    fn call_path(it: &ferrite::asset::Assets, reference: &str) -> Result<String, ferrite::asset::Error> {
        ferrite::asset::Assets::path(it, reference)
    }
    fn call_id(it: &ferrite::asset::Assets, reference: &str) -> Option<ferrite::asset::AssetId> {
        ferrite::asset::Assets::id(it, reference)
    }
    fn trait_4(it: ferrite::asset::Assets) -> impl Send { it }
    fn trait_5(it: ferrite::asset::Assets) -> impl Sync { it }
    fn trait_6(it: ferrite::asset::Assets) -> impl Unpin { it }
    fn trait_7(it: ferrite::asset::Assets) -> impl std::panic::UnwindSafe { it }
    fn trait_8(it: ferrite::asset::Assets) -> impl std::panic::RefUnwindSafe { it }
}

mod asset_Error {
    fn call_file<'it>(it: &'it ferrite::asset::Error) -> &'it std::path::Path { ferrite::asset::Error::file(it) }
    fn call_cause<'it>(it: &'it ferrite::asset::Error) -> &'it str { ferrite::asset::Error::cause(it) }
    fn trait_1(it: ferrite::asset::Error) -> impl Send { it }
    fn trait_2(it: ferrite::asset::Error) -> impl Sync { it }
    fn trait_3(it: ferrite::asset::Error) -> impl Unpin { it }
    fn trait_4(it: ferrite::asset::Error) -> impl std::panic::UnwindSafe { it }
    fn trait_5(it: ferrite::asset::Error) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6(it: ferrite::asset::Error) -> impl Clone { it }
    fn trait_7(it: ferrite::asset::Error) -> impl std::fmt::Debug { it }
    fn trait_8(it: ferrite::asset::Error) -> impl PartialEq { it }
    fn trait_9(it: ferrite::asset::Error) -> impl Eq { it }
    fn trait_10(it: ferrite::asset::Error) -> impl std::hash::Hash { it }
    fn trait_11(it: ferrite::asset::Error) -> impl PartialOrd { it }
    fn trait_12(it: ferrite::asset::Error) -> impl Ord { it }
    fn trait_13(it: ferrite::asset::Error) -> impl std::error::Error { it }
    fn trait_14(it: ferrite::asset::Error) -> impl std::fmt::Display { it }
}

mod asset_HdrImage {
    fn call_open(path: impl AsRef<std::path::Path>) -> Result<ferrite::asset::HdrImage, ferrite::asset::Error> {
        ferrite::asset::HdrImage::open(path)
    }
    fn trait_1(it: ferrite::asset::HdrImage) -> impl Send { it }
    fn trait_2(it: ferrite::asset::HdrImage) -> impl Sync { it }
    fn trait_3(it: ferrite::asset::HdrImage) -> impl Unpin { it }
    fn trait_4(it: ferrite::asset::HdrImage) -> impl std::panic::UnwindSafe { it }
    fn trait_5(it: ferrite::asset::HdrImage) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6(it: ferrite::asset::HdrImage) -> impl std::fmt::Debug { it }
}

mod asset_Image {
    fn call_open(path: impl AsRef<std::path::Path>) -> Result<ferrite::asset::Image, ferrite::asset::Error> {
        ferrite::asset::Image::open(path)
    }
    fn call_save(
        it: &ferrite::asset::Image,
        path: impl AsRef<std::path::Path>,
    ) -> Result<(), ferrite::asset::Error> {
        ferrite::asset::Image::save(it, path)
    }
    fn call_new(size: [u32; 2], pixels: Vec<[u8; 4]>) -> ferrite::asset::Image {
        ferrite::asset::Image::new(size, pixels)
    }
    fn call_from_fn(size: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 4]) -> ferrite::asset::Image {
        ferrite::asset::Image::from_fn(size, pixel)
    }
    fn call_size(it: &ferrite::asset::Image) -> [u32; 2] { ferrite::asset::Image::size(it) }
    fn call_pixels<'it>(it: &'it ferrite::asset::Image) -> &'it [[u8; 4]] { ferrite::asset::Image::pixels(it) }
    fn call_pixel(it: &ferrite::asset::Image, x: u32, y: u32) -> [u8; 4] {
        ferrite::asset::Image::pixel(it, x, y)
    }
    fn trait_2(it: ferrite::asset::Image) -> impl Send { it }
    fn trait_3(it: ferrite::asset::Image) -> impl Sync { it }
    fn trait_4(it: ferrite::asset::Image) -> impl Unpin { it }
    fn trait_5(it: ferrite::asset::Image) -> impl std::panic::UnwindSafe { it }
    fn trait_6(it: ferrite::asset::Image) -> impl std::panic::RefUnwindSafe { it }
    fn trait_7(it: ferrite::asset::Image) -> impl Clone { it }
    fn trait_8(it: ferrite::asset::Image) -> impl PartialEq { it }
    fn trait_9(it: ferrite::asset::Image) -> impl Eq { it }
    fn trait_10(it: ferrite::asset::Image) -> impl std::fmt::Debug { it }
    fn trait_11(it: ferrite::asset::Texture) -> impl From<ferrite::asset::Image> { it }
}

mod asset_Map {
    fn field_texture(it: &ferrite::asset::Map) { let _: ferrite::asset::Texture = it.texture; }
    fn field_uv_set(it: &ferrite::asset::Map) { let _: u8 = it.uv_set; }
    fn field_transform(it: &ferrite::asset::Map) { let _: ferrite::glam::Affine2 = it.transform; }
    fn field_wrap(it: &ferrite::asset::Map) { let _: [ferrite::asset::Wrap; 2] = it.wrap; }
    fn field_nearest(it: &ferrite::asset::Map) { let _: bool = it.nearest; }
    fn call_new(texture: impl Into<ferrite::asset::Texture>) -> ferrite::asset::Map {
        ferrite::asset::Map::new(texture)
    }
    fn trait_1(it: ferrite::asset::Map) -> impl Send { it }
    fn trait_2(it: ferrite::asset::Map) -> impl Sync { it }
    fn trait_3(it: ferrite::asset::Map) -> impl Unpin { it }
    fn trait_4(it: ferrite::asset::Map) -> impl std::panic::UnwindSafe { it }
    fn trait_5(it: ferrite::asset::Map) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6(it: ferrite::asset::Map) -> impl Clone { it }
    fn trait_7(it: ferrite::asset::Map) -> impl std::fmt::Debug { it }
}

mod asset_Material {
    fn field_name(it: &ferrite::asset::Material) { let _: String = it.name; }
    fn field_shading(it: &ferrite::asset::Material) { let _: ferrite::asset::Shading = it.shading; }
    fn field_alpha_mode(it: &ferrite::asset::Material) { let _: ferrite::asset::AlphaMode = it.alpha_mode; }
    fn field_double_sided(it: &ferrite::asset::Material) { let _: bool = it.double_sided; }
    fn field_albedo(it: &ferrite::asset::Material) { let _: ferrite::Color = it.albedo; }
    fn field_albedo_map(it: &ferrite::asset::Material) { let _: Option<ferrite::asset::Map> = it.albedo_map; }
    fn field_roughness(it: &ferrite::asset::Material) { let _: f32 = it.roughness; }
    fn field_metalness(it: &ferrite::asset::Material) { let _: f32 = it.metalness; }
    fn field_roughness_metalness_map(it: &ferrite::asset::Material) {
        let _: Option<ferrite::asset::Map> = it.roughness_metalness_map;
    }
    fn field_normal_scale(it: &ferrite::asset::Material) { let _: f32 = it.normal_scale; }
    fn field_normal_map(it: &ferrite::asset::Material) { let _: Option<ferrite::asset::Map> = it.normal_map; }
    fn field_occlusion_strength(it: &ferrite::asset::Material) { let _: f32 = it.occlusion_strength; }
    fn field_occlusion_map(it: &ferrite::asset::Material) {
        let _: Option<ferrite::asset::Map> = it.occlusion_map;
    }
    fn field_emission(it: &ferrite::asset::Material) { let _: ferrite::Color = it.emission; }
    fn field_emission_map(it: &ferrite::asset::Material) { let _: Option<ferrite::asset::Map> = it.emission_map; }
    fn field_pulse(it: &ferrite::asset::Material) { let _: Option<[f32; 2]> = it.pulse; }
    fn field_ior(it: &ferrite::asset::Material) { let _: f32 = it.ior; }
    fn field_specular(it: &ferrite::asset::Material) { let _: f32 = it.specular; }
    fn field_specular_color(it: &ferrite::asset::Material) { let _: ferrite::Color = it.specular_color; }
    fn field_coat(it: &ferrite::asset::Material) { let _: f32 = it.coat; }
    fn field_coat_roughness(it: &ferrite::asset::Material) { let _: f32 = it.coat_roughness; }
    fn field_transmission(it: &ferrite::asset::Material) { let _: f32 = it.transmission; }
    fn trait_0(it: ferrite::asset::Material) -> impl Send { it }
    fn trait_1(it: ferrite::asset::Material) -> impl Sync { it }
    fn trait_2(it: ferrite::asset::Material) -> impl Unpin { it }
    fn trait_3(it: ferrite::asset::Material) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::asset::Material) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::asset::Material) -> impl Clone { it }
    fn trait_6(it: ferrite::asset::Material) -> impl std::fmt::Debug { it }
    fn trait_7(it: ferrite::asset::Material) -> impl Default { it }
}

mod asset_Model {
    fn call_open(path: impl AsRef<std::path::Path>) -> Result<ferrite::asset::Model, ferrite::asset::Error> {
        ferrite::asset::Model::open(path)
    }
    fn call_materials<'it>(it: &'it ferrite::asset::Model) -> &'it [std::sync::Arc<ferrite::asset::Material>] {
        ferrite::asset::Model::materials(it)
    }
    fn call_animations<'it>(it: &'it ferrite::asset::Model) -> impl Iterator<Item = (&'it str, f32)> {
        ferrite::asset::Model::animations(it)
    }
    fn call_node_names<'it>(it: &'it ferrite::asset::Model) -> impl Iterator<Item = &'it str> {
        ferrite::asset::Model::node_names(it)
    }
    fn call_triangles(it: &ferrite::asset::Model) -> usize { ferrite::asset::Model::triangles(it) }
    fn call_variants<'it>(it: &'it ferrite::asset::Model) -> impl Iterator<Item = &'it str> {
        ferrite::asset::Model::variants(it)
    }
    fn call_with_variant(it: &ferrite::asset::Model, name: &str) -> Option<ferrite::asset::Model> {
        ferrite::asset::Model::with_variant(it, name)
    }
    fn call_warnings<'it>(it: &'it ferrite::asset::Model) -> &'it [String] { ferrite::asset::Model::warnings(it) }
    fn call_plane() -> std::sync::Arc<ferrite::asset::Model> { ferrite::asset::Model::plane() }
    fn call_cube() -> std::sync::Arc<ferrite::asset::Model> { ferrite::asset::Model::cube() }
    fn call_sphere() -> std::sync::Arc<ferrite::asset::Model> { ferrite::asset::Model::sphere() }
    fn trait_4(it: ferrite::asset::Model) -> impl Send { it }
    fn trait_5(it: ferrite::asset::Model) -> impl Sync { it }
    fn trait_6(it: ferrite::asset::Model) -> impl Unpin { it }
    fn trait_7(it: ferrite::asset::Model) -> impl std::panic::UnwindSafe { it }
    fn trait_8(it: ferrite::asset::Model) -> impl std::panic::RefUnwindSafe { it }
    fn trait_9(it: ferrite::asset::Model) -> impl Clone { it }
    fn trait_10(it: ferrite::asset::Model) -> impl std::fmt::Debug { it }
    fn trait_11(it: ferrite::asset::Model) -> impl Default { it }
}

mod asset_Pack {
    fn call_folder(folder: impl AsRef<std::path::Path>) -> Result<ferrite::asset::Pack, ferrite::asset::Error> {
        ferrite::asset::Pack::folder(folder)
    }
    fn call_embedded(name: &str, files: &'static [(&'static str, &'static [u8])]) -> ferrite::asset::Pack {
        ferrite::asset::Pack::embedded(name, files)
    }
    fn call_mods(
        folder: impl AsRef<std::path::Path>,
    ) -> Result<Vec<ferrite::asset::Pack>, ferrite::asset::Error> {
        ferrite::asset::Pack::mods(folder)
    }
    fn call_name<'it>(it: &'it ferrite::asset::Pack) -> &'it str { ferrite::asset::Pack::name(it) }
    fn call_root<'it>(it: &'it ferrite::asset::Pack) -> Option<&'it std::path::Path> {
        ferrite::asset::Pack::root(it)
    }
    fn trait_1(it: ferrite::asset::Pack) -> impl Send { it }
    fn trait_2(it: ferrite::asset::Pack) -> impl Sync { it }
    fn trait_3(it: ferrite::asset::Pack) -> impl Unpin { it }
    fn trait_4(it: ferrite::asset::Pack) -> impl std::panic::UnwindSafe { it }
    fn trait_5(it: ferrite::asset::Pack) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6(it: ferrite::asset::Pack) -> impl Clone { it }
    fn trait_7(it: ferrite::asset::Pack) -> impl std::fmt::Debug { it }
}

mod asset_Shading {
    fn variant_Standard(it: &ferrite::asset::Shading) { if let ferrite::asset::Shading::Standard { .. } = it {} }
    fn variant_Character(it: &ferrite::asset::Shading) {
        if let ferrite::asset::Shading::Character { .. } = it {}
    }
    fn variant_Unlit(it: &ferrite::asset::Shading) { if let ferrite::asset::Shading::Unlit { .. } = it {} }
    fn trait_0(it: ferrite::asset::Shading) -> impl Send { it }
    fn trait_1(it: ferrite::asset::Shading) -> impl Sync { it }
    fn trait_2(it: ferrite::asset::Shading) -> impl Unpin { it }
    fn trait_3(it: ferrite::asset::Shading) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::asset::Shading) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::asset::Shading) -> impl Clone { it }
    fn trait_6(it: ferrite::asset::Shading) -> impl Copy { it }
    fn trait_7(it: ferrite::asset::Shading) -> impl std::fmt::Debug { it }
    fn trait_8(it: ferrite::asset::Shading) -> impl Default { it }
    fn trait_9(it: ferrite::asset::Shading) -> impl PartialEq { it }
    fn trait_10(it: ferrite::asset::Shading) -> impl Eq { it }
    fn trait_11(it: ferrite::asset::Shading) -> impl serde::Serialize { it }
    fn trait_12<'de>(it: ferrite::asset::Shading) -> impl serde::Deserialize<'de> { it }
}

mod asset_Skin {
    fn field_name(it: &ferrite::asset::Skin) { let _: String = it.name; }
    fn field_model(it: &ferrite::asset::Skin) { let _: std::sync::Arc<ferrite::asset::Model> = it.model; }
    fn field_materials(it: &ferrite::asset::Skin) {
        let _: Vec<std::sync::Arc<ferrite::asset::Material>> = it.materials;
    }
    fn trait_0(it: ferrite::asset::Skin) -> impl Send { it }
    fn trait_1(it: ferrite::asset::Skin) -> impl Sync { it }
    fn trait_2(it: ferrite::asset::Skin) -> impl Unpin { it }
    fn trait_3(it: ferrite::asset::Skin) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::asset::Skin) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::asset::Skin) -> impl std::fmt::Debug { it }
}

mod asset_Texture {
    fn variant_Image(it: &ferrite::asset::Texture) { if let ferrite::asset::Texture::Image { .. } = it {} }
    fn variant_Image_0(it: &ferrite::asset::Texture) {
        if let ferrite::asset::Texture::Image { 0: field, .. } = it {
            let _: std::sync::Arc<ferrite::asset::Image> = *field;
        }
    }
    fn variant_View(it: &ferrite::asset::Texture) { if let ferrite::asset::Texture::View { .. } = it {} }
    fn variant_View_0(it: &ferrite::asset::Texture) {
        if let ferrite::asset::Texture::View { 0: field, .. } = it {
            let _: ferrite::asset::ViewTarget = *field;
        }
    }
    fn trait_0(it: ferrite::asset::Texture) -> impl Send { it }
    fn trait_1(it: ferrite::asset::Texture) -> impl Sync { it }
    fn trait_2(it: ferrite::asset::Texture) -> impl Unpin { it }
    fn trait_3(it: ferrite::asset::Texture) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::asset::Texture) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::asset::Texture) -> impl Clone { it }
    fn trait_6(it: ferrite::asset::Texture) -> impl std::fmt::Debug { it }
    fn trait_7(it: ferrite::asset::Texture) -> impl From<std::sync::Arc<ferrite::asset::Image>> { it }
    fn trait_8(it: ferrite::asset::Texture) -> impl From<ferrite::asset::Image> { it }
}

mod asset_ViewTarget {
    fn trait_0(it: ferrite::asset::ViewTarget) -> impl Send { it }
    fn trait_1(it: ferrite::asset::ViewTarget) -> impl Sync { it }
    fn trait_2(it: ferrite::asset::ViewTarget) -> impl Unpin { it }
    fn trait_3(it: ferrite::asset::ViewTarget) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::asset::ViewTarget) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::asset::ViewTarget) -> impl Clone { it }
    fn trait_6(it: ferrite::asset::ViewTarget) -> impl std::fmt::Debug { it }
}

mod asset_Wrap {
    fn variant_Repeat(it: &ferrite::asset::Wrap) { if let ferrite::asset::Wrap::Repeat { .. } = it {} }
    fn variant_Mirror(it: &ferrite::asset::Wrap) { if let ferrite::asset::Wrap::Mirror { .. } = it {} }
    fn variant_Clamp(it: &ferrite::asset::Wrap) { if let ferrite::asset::Wrap::Clamp { .. } = it {} }
    fn trait_0(it: ferrite::asset::Wrap) -> impl Send { it }
    fn trait_1(it: ferrite::asset::Wrap) -> impl Sync { it }
    fn trait_2(it: ferrite::asset::Wrap) -> impl Unpin { it }
    fn trait_3(it: ferrite::asset::Wrap) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::asset::Wrap) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::asset::Wrap) -> impl Clone { it }
    fn trait_6(it: ferrite::asset::Wrap) -> impl Copy { it }
    fn trait_7(it: ferrite::asset::Wrap) -> impl std::fmt::Debug { it }
    fn trait_8(it: ferrite::asset::Wrap) -> impl PartialEq { it }
    fn trait_9(it: ferrite::asset::Wrap) -> impl Eq { it }
    fn trait_10(it: ferrite::asset::Wrap) -> impl std::hash::Hash { it }
    fn trait_11(it: ferrite::asset::Wrap) -> impl PartialOrd { it }
    fn trait_12(it: ferrite::asset::Wrap) -> impl Ord { it }
    fn trait_13(it: ferrite::asset::Wrap) -> impl serde::Serialize { it }
    fn trait_14<'de>(it: ferrite::asset::Wrap) -> impl serde::Deserialize<'de> { it }
}

mod render_Adapter {
    fn field_name(it: &ferrite::render::Adapter) { let _: String = it.name; }
    fn field_software(it: &ferrite::render::Adapter) { let _: bool = it.software; }
    fn trait_0(it: ferrite::render::Adapter) -> impl Send { it }
    fn trait_1(it: ferrite::render::Adapter) -> impl Sync { it }
    fn trait_2(it: ferrite::render::Adapter) -> impl Unpin { it }
    fn trait_3(it: ferrite::render::Adapter) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::render::Adapter) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::render::Adapter) -> impl Clone { it }
    fn trait_6(it: ferrite::render::Adapter) -> impl std::fmt::Debug { it }
}

mod render_AmbientOcclusion {
    fn field_enabled(it: &ferrite::render::AmbientOcclusion) { let _: bool = it.enabled; }
    fn field_radius(it: &ferrite::render::AmbientOcclusion) { let _: f32 = it.radius; }
    fn field_strength(it: &ferrite::render::AmbientOcclusion) { let _: f32 = it.strength; }
    fn trait_0(it: ferrite::render::AmbientOcclusion) -> impl Send { it }
    fn trait_1(it: ferrite::render::AmbientOcclusion) -> impl Sync { it }
    fn trait_2(it: ferrite::render::AmbientOcclusion) -> impl Unpin { it }
    fn trait_3(it: ferrite::render::AmbientOcclusion) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::render::AmbientOcclusion) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::render::AmbientOcclusion) -> impl Clone { it }
    fn trait_6(it: ferrite::render::AmbientOcclusion) -> impl Copy { it }
    fn trait_7(it: ferrite::render::AmbientOcclusion) -> impl std::fmt::Debug { it }
    fn trait_8(it: ferrite::render::AmbientOcclusion) -> impl PartialEq { it }
    fn trait_9(it: ferrite::render::AmbientOcclusion) -> impl serde::Serialize { it }
    fn trait_10<'de>(
        it: ferrite::render::AmbientOcclusion,
    ) -> impl serde::Deserialize<'de> where ferrite::render::AmbientOcclusion: Default {
        it
    }
    fn trait_11(it: ferrite::render::AmbientOcclusion) -> impl Default { it }
}

mod render_AntiAliasing {
    fn variant_Off(it: &ferrite::render::AntiAliasing) {
        if let ferrite::render::AntiAliasing::Off { .. } = it {}
    }
    fn variant_Fxaa(it: &ferrite::render::AntiAliasing) {
        if let ferrite::render::AntiAliasing::Fxaa { .. } = it {}
    }
    fn variant_Taa(it: &ferrite::render::AntiAliasing) {
        if let ferrite::render::AntiAliasing::Taa { .. } = it {}
    }
    fn trait_0(it: ferrite::render::AntiAliasing) -> impl Send { it }
    fn trait_1(it: ferrite::render::AntiAliasing) -> impl Sync { it }
    fn trait_2(it: ferrite::render::AntiAliasing) -> impl Unpin { it }
    fn trait_3(it: ferrite::render::AntiAliasing) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::render::AntiAliasing) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::render::AntiAliasing) -> impl Clone { it }
    fn trait_6(it: ferrite::render::AntiAliasing) -> impl Copy { it }
    fn trait_7(it: ferrite::render::AntiAliasing) -> impl std::fmt::Debug { it }
    fn trait_8(it: ferrite::render::AntiAliasing) -> impl PartialEq { it }
    fn trait_9(it: ferrite::render::AntiAliasing) -> impl Eq { it }
    fn trait_10(it: ferrite::render::AntiAliasing) -> impl serde::Serialize { it }
    fn trait_11<'de>(it: ferrite::render::AntiAliasing) -> impl serde::Deserialize<'de> { it }
}

mod render_Bloom {
    fn field_enabled(it: &ferrite::render::Bloom) { let _: bool = it.enabled; }
    fn field_strength(it: &ferrite::render::Bloom) { let _: f32 = it.strength; }
    fn field_threshold(it: &ferrite::render::Bloom) { let _: f32 = it.threshold; }
    fn trait_0(it: ferrite::render::Bloom) -> impl Send { it }
    fn trait_1(it: ferrite::render::Bloom) -> impl Sync { it }
    fn trait_2(it: ferrite::render::Bloom) -> impl Unpin { it }
    fn trait_3(it: ferrite::render::Bloom) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::render::Bloom) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::render::Bloom) -> impl Clone { it }
    fn trait_6(it: ferrite::render::Bloom) -> impl Copy { it }
    fn trait_7(it: ferrite::render::Bloom) -> impl std::fmt::Debug { it }
    fn trait_8(it: ferrite::render::Bloom) -> impl PartialEq { it }
    fn trait_9(it: ferrite::render::Bloom) -> impl serde::Serialize { it }
    fn trait_10<'de>(
        it: ferrite::render::Bloom,
    ) -> impl serde::Deserialize<'de> where ferrite::render::Bloom: Default {
        it
    }
    fn trait_11(it: ferrite::render::Bloom) -> impl Default { it }
}

mod render_Blur {
    fn field_enabled(it: &ferrite::render::Blur) { let _: bool = it.enabled; }
    fn field_radius_px(it: &ferrite::render::Blur) { let _: f32 = it.radius_px; }
    fn trait_0(it: ferrite::render::Blur) -> impl Send { it }
    fn trait_1(it: ferrite::render::Blur) -> impl Sync { it }
    fn trait_2(it: ferrite::render::Blur) -> impl Unpin { it }
    fn trait_3(it: ferrite::render::Blur) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::render::Blur) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::render::Blur) -> impl Clone { it }
    fn trait_6(it: ferrite::render::Blur) -> impl Copy { it }
    fn trait_7(it: ferrite::render::Blur) -> impl std::fmt::Debug { it }
    fn trait_8(it: ferrite::render::Blur) -> impl PartialEq { it }
    fn trait_9(it: ferrite::render::Blur) -> impl serde::Serialize { it }
    fn trait_10<'de>(
        it: ferrite::render::Blur,
    ) -> impl serde::Deserialize<'de> where ferrite::render::Blur: Default {
        it
    }
    fn trait_11(it: ferrite::render::Blur) -> impl Default { it }
}

mod render_Curve {
    fn variant_Neutral(it: &ferrite::render::Curve) { if let ferrite::render::Curve::Neutral { .. } = it {} }
    fn variant_Filmic(it: &ferrite::render::Curve) { if let ferrite::render::Curve::Filmic { .. } = it {} }
    fn trait_0(it: ferrite::render::Curve) -> impl Send { it }
    fn trait_1(it: ferrite::render::Curve) -> impl Sync { it }
    fn trait_2(it: ferrite::render::Curve) -> impl Unpin { it }
    fn trait_3(it: ferrite::render::Curve) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::render::Curve) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::render::Curve) -> impl Clone { it }
    fn trait_6(it: ferrite::render::Curve) -> impl Copy { it }
    fn trait_7(it: ferrite::render::Curve) -> impl std::fmt::Debug { it }
    fn trait_8(it: ferrite::render::Curve) -> impl PartialEq { it }
    fn trait_9(it: ferrite::render::Curve) -> impl Eq { it }
    fn trait_10(it: ferrite::render::Curve) -> impl serde::Serialize { it }
    fn trait_11<'de>(it: ferrite::render::Curve) -> impl serde::Deserialize<'de> { it }
}

mod render_Effect {
    fn field_shader(it: &ferrite::render::Effect) { let _: std::sync::Arc<ferrite::render::Shader> = it.shader; }
    fn field_time(it: &ferrite::render::Effect) { let _: Option<f32> = it.time; }
    fn call_new(shader: std::sync::Arc<ferrite::render::Shader>) -> ferrite::render::Effect {
        ferrite::render::Effect::new(shader)
    }
    fn call_set(
        it: &mut ferrite::render::Effect,
        name: &str,
        value: &[f32],
    ) -> Result<(), ferrite::render::Error> {
        ferrite::render::Effect::set(it, name, value)
    }
    fn trait_1(it: ferrite::render::Effect) -> impl Send { it }
    fn trait_2(it: ferrite::render::Effect) -> impl Sync { it }
    fn trait_3(it: ferrite::render::Effect) -> impl Unpin { it }
    fn trait_4(it: ferrite::render::Effect) -> impl std::panic::UnwindSafe { it }
    fn trait_5(it: ferrite::render::Effect) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6(it: ferrite::render::Effect) -> impl Clone { it }
    fn trait_7(it: ferrite::render::Effect) -> impl std::fmt::Debug { it }
}

mod render_Error {
    fn variant_NoAdapter(it: &ferrite::render::Error) { if let ferrite::render::Error::NoAdapter { .. } = it {} }
    fn variant_NoAdapter_0(it: &ferrite::render::Error) {
        if let ferrite::render::Error::NoAdapter { 0: field, .. } = it {
            let _: String = *field;
        }
    }
    fn variant_Shader(it: &ferrite::render::Error) { if let ferrite::render::Error::Shader { .. } = it {} }
    fn variant_Shader_0(it: &ferrite::render::Error) {
        if let ferrite::render::Error::Shader { 0: field, .. } = it {
            let _: String = *field;
        }
    }
    fn variant_Setting(it: &ferrite::render::Error) { if let ferrite::render::Error::Setting { .. } = it {} }
    fn variant_Setting_0(it: &ferrite::render::Error) {
        if let ferrite::render::Error::Setting { 0: field, .. } = it {
            let _: String = *field;
        }
    }
    fn variant_Limit(it: &ferrite::render::Error) { if let ferrite::render::Error::Limit { .. } = it {} }
    fn variant_Limit_0(it: &ferrite::render::Error) {
        if let ferrite::render::Error::Limit { 0: field, .. } = it {
            let _: String = *field;
        }
    }
    fn variant_NotDrawn(it: &ferrite::render::Error) { if let ferrite::render::Error::NotDrawn { .. } = it {} }
    fn variant_DeviceLost(it: &ferrite::render::Error) {
        if let ferrite::render::Error::DeviceLost { .. } = it {}
    }
    fn variant_DeviceLost_0(it: &ferrite::render::Error) {
        if let ferrite::render::Error::DeviceLost { 0: field, .. } = it {
            let _: String = *field;
        }
    }
    fn variant_Gpu(it: &ferrite::render::Error) { if let ferrite::render::Error::Gpu { .. } = it {} }
    fn variant_Gpu_0(it: &ferrite::render::Error) {
        if let ferrite::render::Error::Gpu { 0: field, .. } = it {
            let _: String = *field;
        }
    }
    fn trait_0(it: ferrite::render::Error) -> impl Send { it }
    fn trait_1(it: ferrite::render::Error) -> impl Sync { it }
    fn trait_2(it: ferrite::render::Error) -> impl Unpin { it }
    fn trait_3(it: ferrite::render::Error) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::render::Error) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::render::Error) -> impl std::fmt::Debug { it }
    fn trait_6(it: ferrite::render::Error) -> impl std::error::Error { it }
    fn trait_7(it: ferrite::render::Error) -> impl std::fmt::Display { it }
}

mod render_Grade {
    fn field_enabled(it: &ferrite::render::Grade) { let _: bool = it.enabled; }
    fn field_contrast(it: &ferrite::render::Grade) { let _: f32 = it.contrast; }
    fn field_saturation(it: &ferrite::render::Grade) { let _: f32 = it.saturation; }
    fn field_lift(it: &ferrite::render::Grade) { let _: ferrite::Color = it.lift; }
    fn field_gain(it: &ferrite::render::Grade) { let _: ferrite::Color = it.gain; }
    fn field_vignette(it: &ferrite::render::Grade) { let _: f32 = it.vignette; }
    fn trait_0(it: ferrite::render::Grade) -> impl Send { it }
    fn trait_1(it: ferrite::render::Grade) -> impl Sync { it }
    fn trait_2(it: ferrite::render::Grade) -> impl Unpin { it }
    fn trait_3(it: ferrite::render::Grade) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::render::Grade) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::render::Grade) -> impl Clone { it }
    fn trait_6(it: ferrite::render::Grade) -> impl Copy { it }
    fn trait_7(it: ferrite::render::Grade) -> impl std::fmt::Debug { it }
    fn trait_8(it: ferrite::render::Grade) -> impl PartialEq { it }
    fn trait_9(it: ferrite::render::Grade) -> impl serde::Serialize { it }
    fn trait_10<'de>(
        it: ferrite::render::Grade,
    ) -> impl serde::Deserialize<'de> where ferrite::render::Grade: Default {
        it
    }
    fn trait_11(it: ferrite::render::Grade) -> impl Default { it }
}

mod render_Options {
    fn field_adapter(it: &ferrite::render::Options) { let _: Option<String> = it.adapter; }
    fn field_validation(it: &ferrite::render::Options) { let _: bool = it.validation; }
    fn trait_0(it: ferrite::render::Options) -> impl Send { it }
    fn trait_1(it: ferrite::render::Options) -> impl Sync { it }
    fn trait_2(it: ferrite::render::Options) -> impl Unpin { it }
    fn trait_3(it: ferrite::render::Options) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::render::Options) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::render::Options) -> impl Clone { it }
    fn trait_6(it: ferrite::render::Options) -> impl std::fmt::Debug { it }
    fn trait_7(it: ferrite::render::Options) -> impl Default { it }
}

mod render_Parameter {
    fn field_name(it: &ferrite::render::Parameter) { let _: String = it.name; }
    fn field_default(it: &ferrite::render::Parameter) { let _: Vec<f32> = it.default; }
    fn field_range(it: &ferrite::render::Parameter) { let _: [f32; 2] = it.range; }
    fn trait_0(it: ferrite::render::Parameter) -> impl Send { it }
    fn trait_1(it: ferrite::render::Parameter) -> impl Sync { it }
    fn trait_2(it: ferrite::render::Parameter) -> impl Unpin { it }
    fn trait_3(it: ferrite::render::Parameter) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::render::Parameter) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::render::Parameter) -> impl Clone { it }
    fn trait_6(it: ferrite::render::Parameter) -> impl std::fmt::Debug { it }
    fn trait_7(it: ferrite::render::Parameter) -> impl PartialEq { it }
}

mod render_PassProfile {
    fn field_name(it: &ferrite::render::PassProfile) { let _: String = it.name; }
    fn field_start_ms(it: &ferrite::render::PassProfile) { let _: Option<f32> = it.start_ms; }
    fn field_gpu_ms(it: &ferrite::render::PassProfile) { let _: Option<f32> = it.gpu_ms; }
    fn field_cpu_ms(it: &ferrite::render::PassProfile) { let _: f32 = it.cpu_ms; }
    fn field_draws(it: &ferrite::render::PassProfile) { let _: u32 = it.draws; }
    fn field_triangles(it: &ferrite::render::PassProfile) { let _: u64 = it.triangles; }
    fn trait_0(it: ferrite::render::PassProfile) -> impl Send { it }
    fn trait_1(it: ferrite::render::PassProfile) -> impl Sync { it }
    fn trait_2(it: ferrite::render::PassProfile) -> impl Unpin { it }
    fn trait_3(it: ferrite::render::PassProfile) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::render::PassProfile) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::render::PassProfile) -> impl Clone { it }
    fn trait_6(it: ferrite::render::PassProfile) -> impl std::fmt::Debug { it }
    fn trait_7(it: ferrite::render::PassProfile) -> impl serde::Serialize { it }
}

mod render_Placement {
    fn variant_Screen(it: &ferrite::render::Placement) {
        if let ferrite::render::Placement::Screen { .. } = it {}
    }
    fn variant_Screen_position_px(it: &ferrite::render::Placement) {
        if let ferrite::render::Placement::Screen { position_px: field, .. } = it {
            let _: ferrite::glam::Vec2 = *field;
        }
    }
    fn variant_Screen_size_px(it: &ferrite::render::Placement) {
        if let ferrite::render::Placement::Screen { size_px: field, .. } = it {
            let _: ferrite::glam::Vec2 = *field;
        }
    }
    fn variant_World(it: &ferrite::render::Placement) { if let ferrite::render::Placement::World { .. } = it {} }
    fn variant_World_center(it: &ferrite::render::Placement) {
        if let ferrite::render::Placement::World { center: field, .. } = it {
            let _: ferrite::glam::Vec3 = *field;
        }
    }
    fn variant_World_size(it: &ferrite::render::Placement) {
        if let ferrite::render::Placement::World { size: field, .. } = it {
            let _: ferrite::glam::Vec2 = *field;
        }
    }
    fn trait_0(it: ferrite::render::Placement) -> impl Send { it }
    fn trait_1(it: ferrite::render::Placement) -> impl Sync { it }
    fn trait_2(it: ferrite::render::Placement) -> impl Unpin { it }
    fn trait_3(it: ferrite::render::Placement) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::render::Placement) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::render::Placement) -> impl Clone { it }
    fn trait_6(it: ferrite::render::Placement) -> impl Copy { it }
    fn trait_7(it: ferrite::render::Placement) -> impl std::fmt::Debug { it }
    fn trait_8(it: ferrite::render::Placement) -> impl PartialEq { it }
}

mod render_Profile {
    fn field_frame(it: &ferrite::render::Profile) { let _: u64 = it.frame; }
    fn field_gpu_ms(it: &ferrite::render::Profile) { let _: Option<f32> = it.gpu_ms; }
    fn field_cpu_ms(it: &ferrite::render::Profile) { let _: f32 = it.cpu_ms; }
    fn field_passes(it: &ferrite::render::Profile) { let _: Vec<ferrite::render::PassProfile> = it.passes; }
    fn trait_0(it: ferrite::render::Profile) -> impl Send { it }
    fn trait_1(it: ferrite::render::Profile) -> impl Sync { it }
    fn trait_2(it: ferrite::render::Profile) -> impl Unpin { it }
    fn trait_3(it: ferrite::render::Profile) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::render::Profile) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::render::Profile) -> impl Clone { it }
    fn trait_6(it: ferrite::render::Profile) -> impl std::fmt::Debug { it }
    fn trait_7(it: ferrite::render::Profile) -> impl serde::Serialize { it }
}

mod render_Quad {
    fn field_effect(it: &ferrite::render::Quad) { let _: ferrite::render::Effect = it.effect; }
    fn field_placement(it: &ferrite::render::Quad) { let _: ferrite::render::Placement = it.placement; }
    fn field_texture(it: &ferrite::render::Quad) { let _: Option<ferrite::asset::Texture> = it.texture; }
    fn call_new(effect: ferrite::render::Effect, placement: ferrite::render::Placement) -> ferrite::render::Quad {
        ferrite::render::Quad::new(effect, placement)
    }
    fn trait_1(it: ferrite::render::Quad) -> impl Send { it }
    fn trait_2(it: ferrite::render::Quad) -> impl Sync { it }
    fn trait_3(it: ferrite::render::Quad) -> impl Unpin { it }
    fn trait_4(it: ferrite::render::Quad) -> impl std::panic::UnwindSafe { it }
    fn trait_5(it: ferrite::render::Quad) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6(it: ferrite::render::Quad) -> impl Clone { it }
    fn trait_7(it: ferrite::render::Quad) -> impl std::fmt::Debug { it }
}

mod render_Renderer {
    fn call_new() -> Result<ferrite::render::Renderer, ferrite::render::Error> {
        ferrite::render::Renderer::new()
    }
    fn call_with_options(
        options: &ferrite::render::Options,
    ) -> Result<ferrite::render::Renderer, ferrite::render::Error> {
        ferrite::render::Renderer::with_options(options)
    }
    fn call_adapter<'it>(it: &'it ferrite::render::Renderer) -> &'it ferrite::render::Adapter {
        ferrite::render::Renderer::adapter(it)
    }
    fn call_render(
        it: &mut ferrite::render::Renderer,
        scene: &ferrite::scene::Scene,
        view: &ferrite::render::View,
    ) -> Result<(), ferrite::render::Error> {
        ferrite::render::Renderer::render(it, scene, view)
    }
    fn call_read(
        it: &ferrite::render::Renderer,
        view: &ferrite::render::View,
    ) -> Result<ferrite::asset::Image, ferrite::render::Error> {
        ferrite::render::Renderer::read(it, view)
    }
    fn call_wait(it: &mut ferrite::render::Renderer) -> Result<(), ferrite::render::Error> {
        ferrite::render::Renderer::wait(it)
    }
    fn call_set_profiling(it: &mut ferrite::render::Renderer, profiling: bool) {
        ferrite::render::Renderer::set_profiling(it, profiling)
    }
    fn call_profile<'it>(
        it: &'it ferrite::render::Renderer,
        view: &ferrite::render::View,
    ) -> Option<&'it ferrite::render::Profile> {
        ferrite::render::Renderer::profile(it, view)
    }
    fn call_shader_errors(it: &ferrite::render::Renderer) -> Vec<String> {
        ferrite::render::Renderer::shader_errors(it)
    }
    fn trait_1(it: ferrite::render::Renderer) -> impl Send { it }
    fn trait_2(it: ferrite::render::Renderer) -> impl Sync { it }
    fn trait_3(it: ferrite::render::Renderer) -> impl Unpin { it }
}

mod render_Settings {
    fn field_show(it: &ferrite::render::Settings) { let _: ferrite::render::Show = it.show; }
    fn field_supersample(it: &ferrite::render::Settings) { let _: u32 = it.supersample; }
    fn field_anti_aliasing(it: &ferrite::render::Settings) {
        let _: ferrite::render::AntiAliasing = it.anti_aliasing;
    }
    fn field_specular_anti_aliasing(it: &ferrite::render::Settings) { let _: bool = it.specular_anti_aliasing; }
    fn field_anisotropy(it: &ferrite::render::Settings) { let _: u16 = it.anisotropy; }
    fn field_decals(it: &ferrite::render::Settings) { let _: bool = it.decals; }
    fn field_occlusion_culling(it: &ferrite::render::Settings) { let _: bool = it.occlusion_culling; }
    fn field_light_clusters(it: &ferrite::render::Settings) { let _: bool = it.light_clusters; }
    fn field_shadows(it: &ferrite::render::Settings) { let _: ferrite::render::Shadows = it.shadows; }
    fn field_ambient_occlusion(it: &ferrite::render::Settings) {
        let _: ferrite::render::AmbientOcclusion = it.ambient_occlusion;
    }
    fn field_bloom(it: &ferrite::render::Settings) { let _: ferrite::render::Bloom = it.bloom; }
    fn field_blur(it: &ferrite::render::Settings) { let _: ferrite::render::Blur = it.blur; }
    fn field_tone_map(it: &ferrite::render::Settings) { let _: ferrite::render::ToneMap = it.tone_map; }
    fn field_grade(it: &ferrite::render::Settings) { let _: ferrite::render::Grade = it.grade; }
    fn call_plain() -> ferrite::render::Settings { ferrite::render::Settings::plain() }
    fn call_set(
        it: &mut ferrite::render::Settings,
        key: &str,
        value: &str,
    ) -> Result<(), ferrite::render::Error> {
        ferrite::render::Settings::set(it, key, value)
    }
    fn trait_1(it: ferrite::render::Settings) -> impl Send { it }
    fn trait_2(it: ferrite::render::Settings) -> impl Sync { it }
    fn trait_3(it: ferrite::render::Settings) -> impl Unpin { it }
    fn trait_4(it: ferrite::render::Settings) -> impl std::panic::UnwindSafe { it }
    fn trait_5(it: ferrite::render::Settings) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6(it: ferrite::render::Settings) -> impl Clone { it }
    fn trait_7(it: ferrite::render::Settings) -> impl Copy { it }
    fn trait_8(it: ferrite::render::Settings) -> impl std::fmt::Debug { it }
    fn trait_9(it: ferrite::render::Settings) -> impl PartialEq { it }
    fn trait_10(it: ferrite::render::Settings) -> impl serde::Serialize { it }
    fn trait_11<'de>(
        it: ferrite::render::Settings,
    ) -> impl serde::Deserialize<'de> where ferrite::render::Settings: Default {
        it
    }
    fn trait_12(it: ferrite::render::Settings) -> impl Default { it }
}

mod render_Shader {
    fn call_new(
        name: &str,
        wgsl: &str,
    ) -> Result<std::sync::Arc<ferrite::render::Shader>, ferrite::render::Error> {
        ferrite::render::Shader::new(name, wgsl)
    }
    fn call_open(
        path: impl AsRef<std::path::Path>,
    ) -> Result<std::sync::Arc<ferrite::render::Shader>, ferrite::render::Error> {
        ferrite::render::Shader::open(path)
    }
    fn call_builtin(name: &str) -> Result<std::sync::Arc<ferrite::render::Shader>, ferrite::render::Error> {
        ferrite::render::Shader::builtin(name)
    }
    fn call_parameters(it: &ferrite::render::Shader) -> Vec<ferrite::render::Parameter> {
        ferrite::render::Shader::parameters(it)
    }
    fn trait_1(it: ferrite::render::Shader) -> impl Send { it }
    fn trait_2(it: ferrite::render::Shader) -> impl Sync { it }
    fn trait_3(it: ferrite::render::Shader) -> impl Unpin { it }
    fn trait_4(it: ferrite::render::Shader) -> impl std::panic::UnwindSafe { it }
    fn trait_5(it: ferrite::render::Shader) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6(it: ferrite::render::Shader) -> impl std::fmt::Debug { it }
}

mod render_Shadows {
    fn field_enabled(it: &ferrite::render::Shadows) { let _: bool = it.enabled; }
    fn field_cascades(it: &ferrite::render::Shadows) { let _: u32 = it.cascades; }
    fn field_resolution(it: &ferrite::render::Shadows) { let _: u32 = it.resolution; }
    fn field_filter_taps(it: &ferrite::render::Shadows) { let _: u32 = it.filter_taps; }
    fn field_cache(it: &ferrite::render::Shadows) { let _: bool = it.cache; }
    fn trait_0(it: ferrite::render::Shadows) -> impl Send { it }
    fn trait_1(it: ferrite::render::Shadows) -> impl Sync { it }
    fn trait_2(it: ferrite::render::Shadows) -> impl Unpin { it }
    fn trait_3(it: ferrite::render::Shadows) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::render::Shadows) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::render::Shadows) -> impl Clone { it }
    fn trait_6(it: ferrite::render::Shadows) -> impl Copy { it }
    fn trait_7(it: ferrite::render::Shadows) -> impl std::fmt::Debug { it }
    fn trait_8(it: ferrite::render::Shadows) -> impl PartialEq { it }
    fn trait_9(it: ferrite::render::Shadows) -> impl serde::Serialize { it }
    fn trait_10<'de>(
        it: ferrite::render::Shadows,
    ) -> impl serde::Deserialize<'de> where ferrite::render::Shadows: Default {
        it
    }
    fn trait_11(it: ferrite::render::Shadows) -> impl Default { it }
}

mod render_Show {
    fn variant_Final(it: &ferrite::render::Show) { if let ferrite::render::Show::Final { .. } = it {} }
    fn variant_Albedo(it: &ferrite::render::Show) { if let ferrite::render::Show::Albedo { .. } = it {} }
    fn variant_Normal(it: &ferrite::render::Show) { if let ferrite::render::Show::Normal { .. } = it {} }
    fn variant_Roughness(it: &ferrite::render::Show) { if let ferrite::render::Show::Roughness { .. } = it {} }
    fn variant_Metalness(it: &ferrite::render::Show) { if let ferrite::render::Show::Metalness { .. } = it {} }
    fn variant_Emission(it: &ferrite::render::Show) { if let ferrite::render::Show::Emission { .. } = it {} }
    fn variant_Shadow(it: &ferrite::render::Show) { if let ferrite::render::Show::Shadow { .. } = it {} }
    fn variant_Cascades(it: &ferrite::render::Show) { if let ferrite::render::Show::Cascades { .. } = it {} }
    fn variant_Depth(it: &ferrite::render::Show) { if let ferrite::render::Show::Depth { .. } = it {} }
    fn variant_Occlusion(it: &ferrite::render::Show) { if let ferrite::render::Show::Occlusion { .. } = it {} }
    fn variant_Motion(it: &ferrite::render::Show) { if let ferrite::render::Show::Motion { .. } = it {} }
    fn variant_Lights(it: &ferrite::render::Show) { if let ferrite::render::Show::Lights { .. } = it {} }
    fn variant_Overdraw(it: &ferrite::render::Show) { if let ferrite::render::Show::Overdraw { .. } = it {} }
    fn variant_DecalBoxes(it: &ferrite::render::Show) { if let ferrite::render::Show::DecalBoxes { .. } = it {} }
    const _: &[ferrite::render::Show] = ferrite::render::Show::ALL;
    fn trait_1(it: ferrite::render::Show) -> impl Send { it }
    fn trait_2(it: ferrite::render::Show) -> impl Sync { it }
    fn trait_3(it: ferrite::render::Show) -> impl Unpin { it }
    fn trait_4(it: ferrite::render::Show) -> impl std::panic::UnwindSafe { it }
    fn trait_5(it: ferrite::render::Show) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6(it: ferrite::render::Show) -> impl Clone { it }
    fn trait_7(it: ferrite::render::Show) -> impl Copy { it }
    fn trait_8(it: ferrite::render::Show) -> impl std::fmt::Debug { it }
    fn trait_9(it: ferrite::render::Show) -> impl PartialEq { it }
    fn trait_10(it: ferrite::render::Show) -> impl Eq { it }
    fn trait_11(it: ferrite::render::Show) -> impl serde::Serialize { it }
    fn trait_12<'de>(it: ferrite::render::Show) -> impl serde::Deserialize<'de> { it }
}

mod render_ToneMap {
    fn field_enabled(it: &ferrite::render::ToneMap) { let _: bool = it.enabled; }
    fn field_curve(it: &ferrite::render::ToneMap) { let _: ferrite::render::Curve = it.curve; }
    fn field_exposure(it: &ferrite::render::ToneMap) { let _: f32 = it.exposure; }
    fn trait_0(it: ferrite::render::ToneMap) -> impl Send { it }
    fn trait_1(it: ferrite::render::ToneMap) -> impl Sync { it }
    fn trait_2(it: ferrite::render::ToneMap) -> impl Unpin { it }
    fn trait_3(it: ferrite::render::ToneMap) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::render::ToneMap) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::render::ToneMap) -> impl Clone { it }
    fn trait_6(it: ferrite::render::ToneMap) -> impl Copy { it }
    fn trait_7(it: ferrite::render::ToneMap) -> impl std::fmt::Debug { it }
    fn trait_8(it: ferrite::render::ToneMap) -> impl PartialEq { it }
    fn trait_9(it: ferrite::render::ToneMap) -> impl serde::Serialize { it }
    fn trait_10<'de>(
        it: ferrite::render::ToneMap,
    ) -> impl serde::Deserialize<'de> where ferrite::render::ToneMap: Default {
        it
    }
    fn trait_11(it: ferrite::render::ToneMap) -> impl Default { it }
}

mod render_View {
    fn field_name(it: &ferrite::render::View) { let _: String = it.name; }
    fn field_camera(it: &ferrite::render::View) { let _: ferrite::scene::Camera = it.camera; }
    fn field_size(it: &ferrite::render::View) { let _: [u32; 2] = it.size; }
    fn field_layers(it: &ferrite::render::View) { let _: u32 = it.layers; }
    fn field_clear(it: &ferrite::render::View) { let _: Option<ferrite::Color> = it.clear; }
    fn field_settings(it: &ferrite::render::View) { let _: ferrite::render::Settings = it.settings; }
    fn field_quads(it: &ferrite::render::View) { let _: Vec<ferrite::render::Quad> = it.quads; }
    fn field_effects(it: &ferrite::render::View) { let _: Vec<ferrite::render::Effect> = it.effects; }
    fn call_new(camera: ferrite::scene::Camera, size: [u32; 2]) -> ferrite::render::View {
        ferrite::render::View::new(camera, size)
    }
    fn call_texture(it: &ferrite::render::View) -> ferrite::asset::Texture { ferrite::render::View::texture(it) }
    fn call_cut(it: &mut ferrite::render::View) { ferrite::render::View::cut(it) }
    fn trait_1(it: ferrite::render::View) -> impl Send { it }
    fn trait_2(it: ferrite::render::View) -> impl Sync { it }
    fn trait_3(it: ferrite::render::View) -> impl Unpin { it }
    fn trait_4(it: ferrite::render::View) -> impl std::panic::UnwindSafe { it }
    fn trait_5(it: ferrite::render::View) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6(it: ferrite::render::View) -> impl std::fmt::Debug { it }
}

mod scene_Bounds {
    fn field_min(it: &ferrite::scene::Bounds) { let _: ferrite::glam::Vec3 = it.min; }
    fn field_max(it: &ferrite::scene::Bounds) { let _: ferrite::glam::Vec3 = it.max; }
    fn call_is_empty(it: ferrite::scene::Bounds) -> bool { ferrite::scene::Bounds::is_empty(it) }
    fn call_center(it: ferrite::scene::Bounds) -> ferrite::glam::Vec3 { ferrite::scene::Bounds::center(it) }
    fn call_size(it: ferrite::scene::Bounds) -> ferrite::glam::Vec3 { ferrite::scene::Bounds::size(it) }
    fn call_union(it: ferrite::scene::Bounds, other: ferrite::scene::Bounds) -> ferrite::scene::Bounds {
        ferrite::scene::Bounds::union(it, other)
    }
    fn call_transformed(it: ferrite::scene::Bounds, transform: ferrite::glam::Mat4) -> ferrite::scene::Bounds {
        ferrite::scene::Bounds::transformed(it, transform)
    }
    fn trait_1(it: ferrite::scene::Bounds) -> impl Send { it }
    fn trait_2(it: ferrite::scene::Bounds) -> impl Sync { it }
    fn trait_3(it: ferrite::scene::Bounds) -> impl Unpin { it }
    fn trait_4(it: ferrite::scene::Bounds) -> impl std::panic::UnwindSafe { it }
    fn trait_5(it: ferrite::scene::Bounds) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6(it: ferrite::scene::Bounds) -> impl Clone { it }
    fn trait_7(it: ferrite::scene::Bounds) -> impl Copy { it }
    fn trait_8(it: ferrite::scene::Bounds) -> impl std::fmt::Debug { it }
    fn trait_9(it: ferrite::scene::Bounds) -> impl PartialEq { it }
    fn trait_10(it: ferrite::scene::Bounds) -> impl Default { it }
    fn trait_11(it: ferrite::scene::Bounds) -> impl std::iter::FromIterator<ferrite::glam::Vec3> { it }
}

mod scene_Camera {
    fn field_position(it: &ferrite::scene::Camera) { let _: ferrite::glam::Vec3 = it.position; }
    fn field_rotation(it: &ferrite::scene::Camera) { let _: ferrite::glam::Quat = it.rotation; }
    fn field_projection(it: &ferrite::scene::Camera) { let _: ferrite::scene::Projection = it.projection; }
    fn field_near(it: &ferrite::scene::Camera) { let _: f32 = it.near; }
    fn call_looking_at(position: ferrite::glam::Vec3, target: ferrite::glam::Vec3) -> ferrite::scene::Camera {
        ferrite::scene::Camera::looking_at(position, target)
    }
    fn call_look_at(it: &mut ferrite::scene::Camera, target: ferrite::glam::Vec3, up: ferrite::glam::Vec3) {
        ferrite::scene::Camera::look_at(it, target, up)
    }
    fn call_forward(it: &ferrite::scene::Camera) -> ferrite::glam::Vec3 { ferrite::scene::Camera::forward(it) }
    fn call_project(
        it: &ferrite::scene::Camera,
        point: ferrite::glam::Vec3,
        size: [u32; 2],
    ) -> Option<ferrite::glam::Vec2> {
        ferrite::scene::Camera::project(it, point, size)
    }
    fn call_ray(
        it: &ferrite::scene::Camera,
        pixel: ferrite::glam::Vec2,
        size: [u32; 2],
    ) -> (ferrite::glam::Vec3, ferrite::glam::Vec3) {
        ferrite::scene::Camera::ray(it, pixel, size)
    }
    fn trait_1(it: ferrite::scene::Camera) -> impl Send { it }
    fn trait_2(it: ferrite::scene::Camera) -> impl Sync { it }
    fn trait_3(it: ferrite::scene::Camera) -> impl Unpin { it }
    fn trait_4(it: ferrite::scene::Camera) -> impl std::panic::UnwindSafe { it }
    fn trait_5(it: ferrite::scene::Camera) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6(it: ferrite::scene::Camera) -> impl Clone { it }
    fn trait_7(it: ferrite::scene::Camera) -> impl Copy { it }
    fn trait_8(it: ferrite::scene::Camera) -> impl std::fmt::Debug { it }
    fn trait_9(it: ferrite::scene::Camera) -> impl PartialEq { it }
    fn trait_10(it: ferrite::scene::Camera) -> impl Default { it }
}

mod scene_Decal {
    fn field_position(it: &ferrite::scene::Decal) { let _: ferrite::glam::Vec3 = it.position; }
    fn field_rotation(it: &ferrite::scene::Decal) { let _: ferrite::glam::Quat = it.rotation; }
    fn field_size(it: &ferrite::scene::Decal) { let _: ferrite::glam::Vec3 = it.size; }
    fn field_opacity(it: &ferrite::scene::Decal) { let _: f32 = it.opacity; }
    fn field_shape_map(it: &ferrite::scene::Decal) {
        let _: Option<std::sync::Arc<ferrite::asset::Image>> = it.shape_map;
    }
    fn field_albedo(it: &ferrite::scene::Decal) { let _: Option<ferrite::Color> = it.albedo; }
    fn field_albedo_map(it: &ferrite::scene::Decal) {
        let _: Option<std::sync::Arc<ferrite::asset::Image>> = it.albedo_map;
    }
    fn field_normal_map(it: &ferrite::scene::Decal) {
        let _: Option<std::sync::Arc<ferrite::asset::Image>> = it.normal_map;
    }
    fn field_roughness(it: &ferrite::scene::Decal) { let _: Option<f32> = it.roughness; }
    fn field_metalness(it: &ferrite::scene::Decal) { let _: Option<f32> = it.metalness; }
    fn field_emission(it: &ferrite::scene::Decal) { let _: Option<ferrite::Color> = it.emission; }
    fn field_angle_fade_degrees(it: &ferrite::scene::Decal) { let _: [f32; 2] = it.angle_fade_degrees; }
    fn field_depth_fade(it: &ferrite::scene::Decal) { let _: f32 = it.depth_fade; }
    fn field_priority(it: &ferrite::scene::Decal) { let _: i32 = it.priority; }
    fn field_lifetime(it: &ferrite::scene::Decal) { let _: Option<f32> = it.lifetime; }
    fn field_fade_seconds(it: &ferrite::scene::Decal) { let _: f32 = it.fade_seconds; }
    fn field_dither(it: &ferrite::scene::Decal) { let _: bool = it.dither; }
    fn call_new(position: ferrite::glam::Vec3, size: ferrite::glam::Vec3) -> ferrite::scene::Decal {
        ferrite::scene::Decal::new(position, size)
    }
    fn trait_1(it: ferrite::scene::Decal) -> impl Send { it }
    fn trait_2(it: ferrite::scene::Decal) -> impl Sync { it }
    fn trait_3(it: ferrite::scene::Decal) -> impl Unpin { it }
    fn trait_4(it: ferrite::scene::Decal) -> impl std::panic::UnwindSafe { it }
    fn trait_5(it: ferrite::scene::Decal) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6(it: ferrite::scene::Decal) -> impl Clone { it }
    fn trait_7(it: ferrite::scene::Decal) -> impl std::fmt::Debug { it }
}

mod scene_Decals {
    fn call_add(
        it: &mut ferrite::scene::Decals,
        decal: ferrite::scene::Decal,
    ) -> ferrite::scene::Id<ferrite::scene::Decal> {
        ferrite::scene::Decals::add(it, decal)
    }
    fn call_remove(
        it: &mut ferrite::scene::Decals,
        id: ferrite::scene::Id<ferrite::scene::Decal>,
    ) -> Option<ferrite::scene::Decal> {
        ferrite::scene::Decals::remove(it, id)
    }
    fn call_clear(it: &mut ferrite::scene::Decals) { ferrite::scene::Decals::clear(it) }
    fn call_get<'it>(
        it: &'it ferrite::scene::Decals,
        id: ferrite::scene::Id<ferrite::scene::Decal>,
    ) -> Option<&'it ferrite::scene::Decal> {
        ferrite::scene::Decals::get(it, id)
    }
    fn call_get_mut<'it>(
        it: &'it mut ferrite::scene::Decals,
        id: ferrite::scene::Id<ferrite::scene::Decal>,
    ) -> Option<&'it mut ferrite::scene::Decal> {
        ferrite::scene::Decals::get_mut(it, id)
    }
    fn call_len(it: &ferrite::scene::Decals) -> usize { ferrite::scene::Decals::len(it) }
    fn call_is_empty(it: &ferrite::scene::Decals) -> bool { ferrite::scene::Decals::is_empty(it) }
    fn call_set_capacity(it: &mut ferrite::scene::Decals, capacity: usize) {
        ferrite::scene::Decals::set_capacity(it, capacity)
    }
    fn trait_1(it: ferrite::scene::Decals) -> impl Send { it }
    fn trait_2(it: ferrite::scene::Decals) -> impl Sync { it }
    fn trait_3(it: ferrite::scene::Decals) -> impl Unpin { it }
    fn trait_4(it: ferrite::scene::Decals) -> impl std::panic::UnwindSafe { it }
    fn trait_5(it: ferrite::scene::Decals) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6(it: ferrite::scene::Decals) -> impl std::fmt::Debug { it }
    fn trait_7(it: ferrite::scene::Decals) -> impl Default { it }
}

mod scene_Fog {
    fn field_color(it: &ferrite::scene::Fog) { let _: ferrite::Color = it.color; }
    fn field_density(it: &ferrite::scene::Fog) { let _: f32 = it.density; }
    fn field_height(it: &ferrite::scene::Fog) { let _: f32 = it.height; }
    fn field_falloff(it: &ferrite::scene::Fog) { let _: f32 = it.falloff; }
    fn field_start(it: &ferrite::scene::Fog) { let _: f32 = it.start; }
    fn trait_0(it: ferrite::scene::Fog) -> impl Send { it }
    fn trait_1(it: ferrite::scene::Fog) -> impl Sync { it }
    fn trait_2(it: ferrite::scene::Fog) -> impl Unpin { it }
    fn trait_3(it: ferrite::scene::Fog) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::scene::Fog) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::scene::Fog) -> impl Clone { it }
    fn trait_6(it: ferrite::scene::Fog) -> impl Copy { it }
    fn trait_7(it: ferrite::scene::Fog) -> impl std::fmt::Debug { it }
    fn trait_8(it: ferrite::scene::Fog) -> impl PartialEq { it }
    fn trait_9(it: ferrite::scene::Fog) -> impl serde::Serialize { it }
    fn trait_10<'de>(it: ferrite::scene::Fog) -> impl serde::Deserialize<'de> where ferrite::scene::Fog: Default {
        it
    }
    fn trait_11(it: ferrite::scene::Fog) -> impl Default { it }
}

mod scene_Id {
    fn trait_1<T>(it: ferrite::scene::Id<T>) -> impl Send { it }
    fn trait_2<T>(it: ferrite::scene::Id<T>) -> impl Sync { it }
    fn trait_3<T>(it: ferrite::scene::Id<T>) -> impl Unpin { it }
    fn trait_4<T>(it: ferrite::scene::Id<T>) -> impl std::panic::UnwindSafe { it }
    fn trait_5<T>(it: ferrite::scene::Id<T>) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6<T>(it: ferrite::scene::Id<T>) -> impl std::fmt::Debug where T: std::fmt::Debug { it }
    fn trait_7<T>(it: ferrite::scene::Id<T>) -> impl Clone { it }
    fn trait_8<T>(it: ferrite::scene::Id<T>) -> impl Copy { it }
    fn trait_9<T>(it: ferrite::scene::Id<T>) -> impl PartialEq { it }
    fn trait_10<T>(it: ferrite::scene::Id<T>) -> impl Eq { it }
    fn trait_11<T>(it: ferrite::scene::Id<T>) -> impl std::hash::Hash { it }
    fn trait_12<T>(it: ferrite::scene::Slots<T>) -> impl std::ops::Index<ferrite::scene::Id<T>, Output = T> { it }
    fn trait_13<T>(it: ferrite::scene::Slots<T>) -> impl std::ops::IndexMut<ferrite::scene::Id<T>> { it }
}

mod scene_Light {
    fn field_position(it: &ferrite::scene::Light) { let _: ferrite::glam::Vec3 = it.position; }
    fn field_color(it: &ferrite::scene::Light) { let _: ferrite::Color = it.color; }
    fn field_intensity(it: &ferrite::scene::Light) { let _: f32 = it.intensity; }
    fn field_range(it: &ferrite::scene::Light) { let _: f32 = it.range; }
    fn field_spot(it: &ferrite::scene::Light) { let _: Option<ferrite::scene::Spot> = it.spot; }
    fn field_layers(it: &ferrite::scene::Light) { let _: u32 = it.layers; }
    fn call_point(
        position: ferrite::glam::Vec3,
        color: ferrite::Color,
        intensity: f32,
        range: f32,
    ) -> ferrite::scene::Light {
        ferrite::scene::Light::point(position, color, intensity, range)
    }
    fn trait_1(it: ferrite::scene::Light) -> impl Send { it }
    fn trait_2(it: ferrite::scene::Light) -> impl Sync { it }
    fn trait_3(it: ferrite::scene::Light) -> impl Unpin { it }
    fn trait_4(it: ferrite::scene::Light) -> impl std::panic::UnwindSafe { it }
    fn trait_5(it: ferrite::scene::Light) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6(it: ferrite::scene::Light) -> impl Clone { it }
    fn trait_7(it: ferrite::scene::Light) -> impl Copy { it }
    fn trait_8(it: ferrite::scene::Light) -> impl std::fmt::Debug { it }
    fn trait_9(it: ferrite::scene::Light) -> impl PartialEq { it }
    fn trait_10(it: ferrite::scene::Light) -> impl serde::Serialize { it }
    fn trait_11<'de>(
        it: ferrite::scene::Light,
    ) -> impl serde::Deserialize<'de> where ferrite::scene::Light: Default {
        it
    }
    fn trait_12(it: ferrite::scene::Light) -> impl Default { it }
}

mod scene_Object {
    fn field_model(it: &ferrite::scene::Object) { let _: std::sync::Arc<ferrite::asset::Model> = it.model; }
    fn field_transform(it: &ferrite::scene::Object) { let _: ferrite::glam::Mat4 = it.transform; }
    fn field_materials(it: &ferrite::scene::Object) {
        let _: Vec<std::sync::Arc<ferrite::asset::Material>> = it.materials;
    }
    fn field_pose(it: &ferrite::scene::Object) { let _: Option<ferrite::scene::Pose> = it.pose; }
    fn field_layers(it: &ferrite::scene::Object) { let _: u32 = it.layers; }
    fn field_dynamic(it: &ferrite::scene::Object) { let _: bool = it.dynamic; }
    fn field_casts_shadows(it: &ferrite::scene::Object) { let _: bool = it.casts_shadows; }
    fn field_receives_decals(it: &ferrite::scene::Object) { let _: bool = it.receives_decals; }
    fn field_tint(it: &ferrite::scene::Object) { let _: ferrite::Color = it.tint; }
    fn field_flash(it: &ferrite::scene::Object) { let _: ferrite::Color = it.flash; }
    fn call_new(
        model: std::sync::Arc<ferrite::asset::Model>,
        transform: ferrite::glam::Mat4,
    ) -> ferrite::scene::Object {
        ferrite::scene::Object::new(model, transform)
    }
    fn call_with_material(
        it: ferrite::scene::Object,
        material: impl Into<std::sync::Arc<ferrite::asset::Material>>,
    ) -> ferrite::scene::Object {
        ferrite::scene::Object::with_material(it, material)
    }
    fn call_bounds(it: &ferrite::scene::Object) -> ferrite::scene::Bounds { ferrite::scene::Object::bounds(it) }
    fn call_node_transform(it: &ferrite::scene::Object, name: &str) -> Option<ferrite::glam::Mat4> {
        ferrite::scene::Object::node_transform(it, name)
    }
    fn trait_1(it: ferrite::scene::Object) -> impl Send { it }
    fn trait_2(it: ferrite::scene::Object) -> impl Sync { it }
    fn trait_3(it: ferrite::scene::Object) -> impl Unpin { it }
    fn trait_4(it: ferrite::scene::Object) -> impl std::panic::UnwindSafe { it }
    fn trait_5(it: ferrite::scene::Object) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6(it: ferrite::scene::Object) -> impl Clone { it }
    fn trait_7(it: ferrite::scene::Object) -> impl std::fmt::Debug { it }
}

mod scene_Particle {
    fn field_position(it: &ferrite::scene::Particle) { let _: ferrite::glam::Vec3 = it.position; }
    fn field_velocity(it: &ferrite::scene::Particle) { let _: ferrite::glam::Vec3 = it.velocity; }
    fn field_acceleration(it: &ferrite::scene::Particle) { let _: ferrite::glam::Vec3 = it.acceleration; }
    fn field_drag(it: &ferrite::scene::Particle) { let _: f32 = it.drag; }
    fn field_lifetime(it: &ferrite::scene::Particle) { let _: f32 = it.lifetime; }
    fn field_size(it: &ferrite::scene::Particle) { let _: [f32; 2] = it.size; }
    fn field_color(it: &ferrite::scene::Particle) { let _: [ferrite::Color; 2] = it.color; }
    fn field_stretch(it: &ferrite::scene::Particle) { let _: f32 = it.stretch; }
    fn field_shape(it: &ferrite::scene::Particle) { let _: ferrite::scene::ParticleShape = it.shape; }
    fn field_layers(it: &ferrite::scene::Particle) { let _: u32 = it.layers; }
    fn call_new(
        position: ferrite::glam::Vec3,
        size: f32,
        color: ferrite::Color,
        lifetime: f32,
    ) -> ferrite::scene::Particle {
        ferrite::scene::Particle::new(position, size, color, lifetime)
    }
    fn trait_1(it: ferrite::scene::Particle) -> impl Send { it }
    fn trait_2(it: ferrite::scene::Particle) -> impl Sync { it }
    fn trait_3(it: ferrite::scene::Particle) -> impl Unpin { it }
    fn trait_4(it: ferrite::scene::Particle) -> impl std::panic::UnwindSafe { it }
    fn trait_5(it: ferrite::scene::Particle) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6(it: ferrite::scene::Particle) -> impl Clone { it }
    fn trait_7(it: ferrite::scene::Particle) -> impl Copy { it }
    fn trait_8(it: ferrite::scene::Particle) -> impl std::fmt::Debug { it }
}

mod scene_ParticleShape {
    fn variant_Glow(it: &ferrite::scene::ParticleShape) {
        if let ferrite::scene::ParticleShape::Glow { .. } = it {}
    }
    fn variant_Spark(it: &ferrite::scene::ParticleShape) {
        if let ferrite::scene::ParticleShape::Spark { .. } = it {}
    }
    fn variant_Smoke(it: &ferrite::scene::ParticleShape) {
        if let ferrite::scene::ParticleShape::Smoke { .. } = it {}
    }
    fn variant_Ring(it: &ferrite::scene::ParticleShape) {
        if let ferrite::scene::ParticleShape::Ring { .. } = it {}
    }
    fn variant_Star(it: &ferrite::scene::ParticleShape) {
        if let ferrite::scene::ParticleShape::Star { .. } = it {}
    }
    fn trait_0(it: ferrite::scene::ParticleShape) -> impl Send { it }
    fn trait_1(it: ferrite::scene::ParticleShape) -> impl Sync { it }
    fn trait_2(it: ferrite::scene::ParticleShape) -> impl Unpin { it }
    fn trait_3(it: ferrite::scene::ParticleShape) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::scene::ParticleShape) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::scene::ParticleShape) -> impl Clone { it }
    fn trait_6(it: ferrite::scene::ParticleShape) -> impl Copy { it }
    fn trait_7(it: ferrite::scene::ParticleShape) -> impl std::fmt::Debug { it }
    fn trait_8(it: ferrite::scene::ParticleShape) -> impl Default { it }
    fn trait_9(it: ferrite::scene::ParticleShape) -> impl PartialEq { it }
    fn trait_10(it: ferrite::scene::ParticleShape) -> impl Eq { it }
    fn trait_11(it: ferrite::scene::ParticleShape) -> impl serde::Serialize { it }
    fn trait_12<'de>(it: ferrite::scene::ParticleShape) -> impl serde::Deserialize<'de> { it }
}

mod scene_Particles {
    fn call_add(it: &mut ferrite::scene::Particles, particle: ferrite::scene::Particle) {
        ferrite::scene::Particles::add(it, particle)
    }
    fn call_clear(it: &mut ferrite::scene::Particles) { ferrite::scene::Particles::clear(it) }
    fn trait_1(it: ferrite::scene::Particles) -> impl Send { it }
    fn trait_2(it: ferrite::scene::Particles) -> impl Sync { it }
    fn trait_3(it: ferrite::scene::Particles) -> impl Unpin { it }
    fn trait_4(it: ferrite::scene::Particles) -> impl std::panic::UnwindSafe { it }
    fn trait_5(it: ferrite::scene::Particles) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6(it: ferrite::scene::Particles) -> impl std::fmt::Debug { it }
    fn trait_7(it: ferrite::scene::Particles) -> impl Default { it }
}

mod scene_Pose {
    fn call_rest(model: &ferrite::asset::Model) -> ferrite::scene::Pose { ferrite::scene::Pose::rest(model) }
    fn call_blend(
        it: &mut ferrite::scene::Pose,
        model: &ferrite::asset::Model,
        animation: &str,
        seconds: f32,
        weight: f32,
    ) -> bool {
        ferrite::scene::Pose::blend(it, model, animation, seconds, weight)
    }
    fn call_mix(it: &mut ferrite::scene::Pose, other: &ferrite::scene::Pose, weight: f32) {
        ferrite::scene::Pose::mix(it, other, weight)
    }
    fn trait_1(it: ferrite::scene::Pose) -> impl Send { it }
    fn trait_2(it: ferrite::scene::Pose) -> impl Sync { it }
    fn trait_3(it: ferrite::scene::Pose) -> impl Unpin { it }
    fn trait_4(it: ferrite::scene::Pose) -> impl std::panic::UnwindSafe { it }
    fn trait_5(it: ferrite::scene::Pose) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6(it: ferrite::scene::Pose) -> impl Clone { it }
    fn trait_7(it: ferrite::scene::Pose) -> impl std::fmt::Debug { it }
    fn trait_8(it: ferrite::scene::Pose) -> impl PartialEq { it }
}

mod scene_Projection {
    fn variant_Perspective(it: &ferrite::scene::Projection) {
        if let ferrite::scene::Projection::Perspective { .. } = it {}
    }
    fn variant_Perspective_fov_degrees(it: &ferrite::scene::Projection) {
        if let ferrite::scene::Projection::Perspective { fov_degrees: field, .. } = it {
            let _: f32 = *field;
        }
    }
    fn variant_Orthographic(it: &ferrite::scene::Projection) {
        if let ferrite::scene::Projection::Orthographic { .. } = it {}
    }
    fn variant_Orthographic_height(it: &ferrite::scene::Projection) {
        if let ferrite::scene::Projection::Orthographic { height: field, .. } = it {
            let _: f32 = *field;
        }
    }
    fn variant_Orthographic_far(it: &ferrite::scene::Projection) {
        if let ferrite::scene::Projection::Orthographic { far: field, .. } = it {
            let _: f32 = *field;
        }
    }
    fn trait_0(it: ferrite::scene::Projection) -> impl Send { it }
    fn trait_1(it: ferrite::scene::Projection) -> impl Sync { it }
    fn trait_2(it: ferrite::scene::Projection) -> impl Unpin { it }
    fn trait_3(it: ferrite::scene::Projection) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::scene::Projection) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::scene::Projection) -> impl Clone { it }
    fn trait_6(it: ferrite::scene::Projection) -> impl Copy { it }
    fn trait_7(it: ferrite::scene::Projection) -> impl std::fmt::Debug { it }
    fn trait_8(it: ferrite::scene::Projection) -> impl PartialEq { it }
}

mod scene_Scene {
    fn field_objects(it: &ferrite::scene::Scene) {
        let _: ferrite::scene::Slots<ferrite::scene::Object> = it.objects;
    }
    fn field_lights(it: &ferrite::scene::Scene) {
        let _: ferrite::scene::Slots<ferrite::scene::Light> = it.lights;
    }
    fn field_decals(it: &ferrite::scene::Scene) { let _: ferrite::scene::Decals = it.decals; }
    fn field_particles(it: &ferrite::scene::Scene) { let _: ferrite::scene::Particles = it.particles; }
    fn field_sun(it: &ferrite::scene::Scene) { let _: ferrite::scene::Sun = it.sun; }
    fn field_sky(it: &ferrite::scene::Scene) { let _: ferrite::scene::Sky = it.sky; }
    fn field_fog(it: &ferrite::scene::Scene) { let _: ferrite::scene::Fog = it.fog; }
    fn call_time(it: &ferrite::scene::Scene) -> f32 { ferrite::scene::Scene::time(it) }
    fn call_set_time(it: &mut ferrite::scene::Scene, seconds: f32) {
        ferrite::scene::Scene::set_time(it, seconds)
    }
    fn trait_1(it: ferrite::scene::Scene) -> impl Send { it }
    fn trait_2(it: ferrite::scene::Scene) -> impl Sync { it }
    fn trait_3(it: ferrite::scene::Scene) -> impl Unpin { it }
    fn trait_4(it: ferrite::scene::Scene) -> impl std::panic::UnwindSafe { it }
    fn trait_5(it: ferrite::scene::Scene) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6(it: ferrite::scene::Scene) -> impl std::fmt::Debug { it }
    fn trait_7(it: ferrite::scene::Scene) -> impl Default { it }
}

mod scene_SceneFile {
    fn field_scene(it: &ferrite::scene::SceneFile) { let _: ferrite::scene::Scene = it.scene; }
    fn field_camera(it: &ferrite::scene::SceneFile) { let _: ferrite::scene::Camera = it.camera; }
    fn field_settings(it: &ferrite::scene::SceneFile) { let _: ferrite::render::Settings = it.settings; }
    fn field_clear(it: &ferrite::scene::SceneFile) { let _: Option<ferrite::Color> = it.clear; }
    fn call_open(path: impl AsRef<std::path::Path>) -> Result<ferrite::scene::SceneFile, ferrite::asset::Error> {
        ferrite::scene::SceneFile::open(path)
    }
    fn call_view(it: &ferrite::scene::SceneFile, size: [u32; 2]) -> ferrite::render::View {
        ferrite::scene::SceneFile::view(it, size)
    }
    fn call_set_time(it: &mut ferrite::scene::SceneFile, seconds: f32) {
        ferrite::scene::SceneFile::set_time(it, seconds)
    }
    fn trait_3(it: ferrite::scene::SceneFile) -> impl Send { it }
    fn trait_4(it: ferrite::scene::SceneFile) -> impl Unpin { it }
    fn trait_5(it: ferrite::scene::SceneFile) -> impl std::panic::UnwindSafe { it }
    fn trait_6(it: ferrite::scene::SceneFile) -> impl std::fmt::Debug { it }
}

mod scene_Sky {
    fn field_zenith(it: &ferrite::scene::Sky) { let _: ferrite::Color = it.zenith; }
    fn field_horizon(it: &ferrite::scene::Sky) { let _: ferrite::Color = it.horizon; }
    fn field_ground(it: &ferrite::scene::Sky) { let _: ferrite::Color = it.ground; }
    fn field_panorama(it: &ferrite::scene::Sky) {
        let _: Option<std::sync::Arc<ferrite::asset::HdrImage>> = it.panorama;
    }
    fn field_rotation_degrees(it: &ferrite::scene::Sky) { let _: f32 = it.rotation_degrees; }
    fn field_intensity(it: &ferrite::scene::Sky) { let _: f32 = it.intensity; }
    fn field_lighting(it: &ferrite::scene::Sky) { let _: f32 = it.lighting; }
    fn call_uniform(color: ferrite::Color) -> ferrite::scene::Sky { ferrite::scene::Sky::uniform(color) }
    fn trait_1(it: ferrite::scene::Sky) -> impl Send { it }
    fn trait_2(it: ferrite::scene::Sky) -> impl Sync { it }
    fn trait_3(it: ferrite::scene::Sky) -> impl Unpin { it }
    fn trait_4(it: ferrite::scene::Sky) -> impl std::panic::UnwindSafe { it }
    fn trait_5(it: ferrite::scene::Sky) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6(it: ferrite::scene::Sky) -> impl Clone { it }
    fn trait_7(it: ferrite::scene::Sky) -> impl std::fmt::Debug { it }
    fn trait_8(it: ferrite::scene::Sky) -> impl serde::Serialize { it }
    fn trait_9<'de>(it: ferrite::scene::Sky) -> impl serde::Deserialize<'de> where ferrite::scene::Sky: Default {
        it
    }
    fn trait_10(it: ferrite::scene::Sky) -> impl Default { it }
}

mod scene_Slots {
    fn call_add<T>(it: &mut ferrite::scene::Slots<T>, value: T) -> ferrite::scene::Id<T> {
        <ferrite::scene::Slots<T>>::add(it, value)
    }
    fn call_remove<T>(it: &mut ferrite::scene::Slots<T>, id: ferrite::scene::Id<T>) -> Option<T> {
        <ferrite::scene::Slots<T>>::remove(it, id)
    }
    fn call_clear<T>(it: &mut ferrite::scene::Slots<T>) { <ferrite::scene::Slots<T>>::clear(it) }
    fn call_get<'it, T>(it: &'it ferrite::scene::Slots<T>, id: ferrite::scene::Id<T>) -> Option<&'it T> {
        <ferrite::scene::Slots<T>>::get(it, id)
    }
    fn call_get_mut<'it, T>(
        it: &'it mut ferrite::scene::Slots<T>,
        id: ferrite::scene::Id<T>,
    ) -> Option<&'it mut T> {
        <ferrite::scene::Slots<T>>::get_mut(it, id)
    }
    fn call_iter<'it, T>(
        it: &'it ferrite::scene::Slots<T>,
    ) -> impl Iterator<Item = (ferrite::scene::Id<T>, &'it T)> {
        <ferrite::scene::Slots<T>>::iter(it)
    }
    fn call_len<T>(it: &ferrite::scene::Slots<T>) -> usize { <ferrite::scene::Slots<T>>::len(it) }
    fn call_is_empty<T>(it: &ferrite::scene::Slots<T>) -> bool { <ferrite::scene::Slots<T>>::is_empty(it) }
    fn trait_1<T>(it: ferrite::scene::Slots<T>) -> impl Send where T: Send { it }
    fn trait_2<T>(it: ferrite::scene::Slots<T>) -> impl Sync where T: Sync { it }
    fn trait_3<T>(it: ferrite::scene::Slots<T>) -> impl Unpin where T: Unpin { it }
    fn trait_4<T>(it: ferrite::scene::Slots<T>) -> impl std::panic::UnwindSafe where T: std::panic::UnwindSafe {
        it
    }
    fn trait_5<T>(
        it: ferrite::scene::Slots<T>,
    ) -> impl std::panic::RefUnwindSafe where T: std::panic::RefUnwindSafe {
        it
    }
    fn trait_6<T>(it: ferrite::scene::Slots<T>) -> impl std::fmt::Debug where T: std::fmt::Debug { it }
    fn trait_7<T>(it: ferrite::scene::Slots<T>) -> impl Default { it }
    fn trait_8<T>(it: ferrite::scene::Slots<T>) -> impl std::ops::Index<ferrite::scene::Id<T>, Output = T> { it }
    fn trait_9<T>(it: ferrite::scene::Slots<T>) -> impl std::ops::IndexMut<ferrite::scene::Id<T>> { it }
}

mod scene_Spot {
    fn field_direction(it: &ferrite::scene::Spot) { let _: ferrite::glam::Vec3 = it.direction; }
    fn field_inner_degrees(it: &ferrite::scene::Spot) { let _: f32 = it.inner_degrees; }
    fn field_outer_degrees(it: &ferrite::scene::Spot) { let _: f32 = it.outer_degrees; }
    fn trait_0(it: ferrite::scene::Spot) -> impl Send { it }
    fn trait_1(it: ferrite::scene::Spot) -> impl Sync { it }
    fn trait_2(it: ferrite::scene::Spot) -> impl Unpin { it }
    fn trait_3(it: ferrite::scene::Spot) -> impl std::panic::UnwindSafe { it }
    fn trait_4(it: ferrite::scene::Spot) -> impl std::panic::RefUnwindSafe { it }
    fn trait_5(it: ferrite::scene::Spot) -> impl Clone { it }
    fn trait_6(it: ferrite::scene::Spot) -> impl Copy { it }
    fn trait_7(it: ferrite::scene::Spot) -> impl std::fmt::Debug { it }
    fn trait_8(it: ferrite::scene::Spot) -> impl PartialEq { it }
    fn trait_9(it: ferrite::scene::Spot) -> impl serde::Serialize { it }
    fn trait_10<'de>(
        it: ferrite::scene::Spot,
    ) -> impl serde::Deserialize<'de> where ferrite::scene::Spot: Default {
        it
    }
    fn trait_11(it: ferrite::scene::Spot) -> impl Default { it }
}

mod scene_Sun {
    fn field_direction(it: &ferrite::scene::Sun) { let _: ferrite::glam::Vec3 = it.direction; }
    fn field_color(it: &ferrite::scene::Sun) { let _: ferrite::Color = it.color; }
    fn field_intensity(it: &ferrite::scene::Sun) { let _: f32 = it.intensity; }
    fn field_shadow_distance(it: &ferrite::scene::Sun) { let _: f32 = it.shadow_distance; }
    fn trait_1(it: ferrite::scene::Sun) -> impl Send { it }
    fn trait_2(it: ferrite::scene::Sun) -> impl Sync { it }
    fn trait_3(it: ferrite::scene::Sun) -> impl Unpin { it }
    fn trait_4(it: ferrite::scene::Sun) -> impl std::panic::UnwindSafe { it }
    fn trait_5(it: ferrite::scene::Sun) -> impl std::panic::RefUnwindSafe { it }
    fn trait_6(it: ferrite::scene::Sun) -> impl Clone { it }
    fn trait_7(it: ferrite::scene::Sun) -> impl Copy { it }
    fn trait_8(it: ferrite::scene::Sun) -> impl std::fmt::Debug { it }
    fn trait_9(it: ferrite::scene::Sun) -> impl PartialEq { it }
    fn trait_10(it: ferrite::scene::Sun) -> impl serde::Serialize { it }
    fn trait_11<'de>(it: ferrite::scene::Sun) -> impl serde::Deserialize<'de> where ferrite::scene::Sun: Default {
        it
    }
    fn trait_12(it: ferrite::scene::Sun) -> impl Default { it }
}
