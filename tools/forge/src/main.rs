//! The source of CircuitMind's art: writes every model, texture, skin and sound under `assets/`.

mod characters;
mod decals;
mod items;
mod lettering;
mod modelling;
mod painting;
mod palette;
mod random;
mod scenery;
mod skins;
mod sound;
mod stickers;
mod surfaces;
#[cfg(test)]
mod tests;
mod town;
mod weapons;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use modelling::Model;

/// A model's id, and how to make it.
type Recipe = (&'static str, fn() -> Model);

/// A file's path in the pack, and how to make it.
type Product = (String, Box<dyn Fn() -> Vec<u8>>);

const MODELS: [(&str, &[Recipe]); 4] = [
    ("characters", characters::ALL),
    ("weapons", weapons::ALL),
    ("items", items::ALL),
    ("kit", scenery::ALL),
];

fn catalogue() -> Vec<Product> {
    let mut products = skins::products();
    for (folder, recipes) in MODELS {
        for (id, make) in recipes {
            products.push((format!("models/{folder}/{id}.glb"), Box::new(|| make().to_glb())));
        }
    }
    for decal in decals::ALL {
        products.push((
            format!("textures/decals/{}.png", decal.name),
            Box::new(|| decal.paint().color_png()),
        ));
        if decal.has_normals {
            products.push((
                format!("textures/decals/{}-normal.png", decal.name),
                Box::new(|| decal.paint().normal_png()),
            ));
        }
    }
    products.extend(items::outfits::products());
    products.extend(surfaces::products());
    products.extend(stickers::products());
    products.extend(town::products());
    products.extend(sound::products());
    products
}

fn main() -> Result<()> {
    let filter = std::env::args().nth(1).unwrap_or_default();
    let assets = PathBuf::from(std::env::var_os("FERRITE_ROOT").unwrap_or_else(|| ".".into()))
        .join("assets");
    ensure!(assets.is_dir(), "{} is not a folder: run the forge in a checkout", assets.display());
    let products: Vec<Product> =
        catalogue().into_iter().filter(|(path, _)| path.contains(&filter)).collect();
    ensure!(
        !products.is_empty(),
        "no file's path contains {filter:?}; usage: circuitmind-forge [PART OF A PATH]"
    );
    for (path, make) in products {
        let file = assets.join(&path);
        let bytes = make();
        if fs::read(&file).ok().as_ref() != Some(&bytes) {
            write(&file, &bytes).with_context(|| format!("cannot write {}", file.display()))?;
            // A reader that has gone is no reason to stop.
            writeln!(std::io::stdout(), "{path}: {} kB", bytes.len().div_ceil(1000)).ok();
        }
    }
    Ok(())
}

/// A running game reloads what changes, so it must never see half a file.
fn write(file: &Path, bytes: &[u8]) -> std::io::Result<()> {
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    let unfinished = file.with_extension("tmp");
    fs::write(&unfinished, bytes)?;
    fs::rename(unfinished, file)
}
