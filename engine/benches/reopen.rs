//! How long a large project takes to open: `cargo bench --workspace --bench reopen [-- ASSETS]`.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use ferrite::asset::{Image, Project};

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    let count = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(10_000);
    let folder = tempfile::tempdir()?;
    let root = folder.path();
    (0..count / 4).try_for_each(|number| write_weapon(root, number))?;
    let open = || {
        Ok(Project::open(root, Vec::new())
            .map(|project| assert_eq!(project.entries().len(), count / 4 * 4))?)
    };

    println!("{count} assets, median time");
    time("first import", 1, open)?;
    time("reopen, unchanged", 9, open)?;
    time("reopen, with no cache", 3, || {
        fs::remove_dir_all(root.join(".ferrite")).map_err(Into::into).and_then(|()| open())
    })?;
    let mut project = Project::open(root, Vec::new())?;
    time("scan while open", 9, || Ok(project.scan().map(drop)?))?;
    let mut yaws = 0..;
    time("edit one setting", 9, || {
        Ok(project
            .set_setting("0/0.gltf", &["thumbnail", "yaw"], yaws.next().map(Into::into))
            .map(drop)?)
    })
}

/// Four assets that name each other: a texture, a model, a material and a skin.
fn write_weapon(root: &Path, number: usize) -> Outcome {
    let name = format!("{}/{number}", number / 25);
    let write =
        |ending: &str, bytes: &[u8]| fs::write(root.join(format!("{name}.{ending}")), bytes);
    fs::create_dir_all(root.join((number / 25).to_string()))?;
    write("png", &Image::new([1, 1], vec![(number as u32).to_le_bytes()]).to_png())?;
    write(
        "gltf",
        format!(r#"{{"asset": {{"version": "2.0"}}, "images": [{{"uri": "{number}.png"}}]}}"#)
            .as_bytes(),
    )?;
    write("material.toml", format!("version = 1\nalbedo_map = '{name}.png'").as_bytes())?;
    let skin = format!(
        "version = 1\nmodel = '{name}.gltf'\n[materials.body]\nparent = '{name}.material.toml'"
    );
    Ok(write("skin.toml", skin.as_bytes())?)
}

fn time(label: &str, runs: usize, mut work: impl FnMut() -> Outcome) -> Outcome {
    let mut timed = |_| {
        let start = Instant::now();
        work().map(|()| start.elapsed())
    };
    let mut times: Vec<Duration> = (0..runs).map(&mut timed).collect::<Result<_, _>>()?;
    times.sort();
    println!("{label:24}{:8.0} ms", times[runs / 2].as_secs_f64() * 1000.0);
    Ok(())
}
