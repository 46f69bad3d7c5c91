//! A city of robots, for `scenes/town.toml` and `scenes/town-above.toml`.

mod buildings;
mod district;
mod fittings;
mod landmarks;
mod marks;
mod materials;
mod pictures;
mod roofs;
mod shops;
mod skyline;
mod storeys;
mod street;
mod surfaces;
mod trees;
mod vehicles;

use crate::Product;

pub fn products() -> Vec<Product> {
    let product = |name: &str, make: fn() -> Vec<u8>| -> Product {
        (format!("scenes/town/{name}"), Box::new(make))
    };
    vec![
        product("district.glb", || district::district().to_glb()),
        product("landmarks.glb", || landmarks::landmarks().to_glb()),
        product("skyline.glb", || skyline::skyline().to_glb()),
        product("puddle.png", || marks::puddle().color_png()),
        product("manhole.png", || marks::manhole().color_png()),
        product("manhole-normal.png", || marks::manhole().normal_png()),
    ]
}
