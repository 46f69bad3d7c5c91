//! `ferrite thumb`, run as a user runs it.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use ferrite::asset::Image;

use crate::boxes;

const ORANGE: [f32; 3] = [0.8, 0.3, 0.1];
const FRONT: &str = "--yaw 0 --pitch 0 --ortho";

struct Folder(tempfile::TempDir);

struct Outcome {
    code: Option<i32>,
    /// Each picture's file and what it shows.
    drawn: Vec<(PathBuf, String)>,
    said: String,
}

impl Folder {
    fn with_boxes(boxes: &[(&str, f32)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        boxes
            .iter()
            .for_each(|&(name, side)| boxes::write(&folder.path(name), [side; 3], ORANGE, true));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn edit(&self, name: &str, edit: impl FnOnce(String) -> String) {
        let text = edit(fs::read_to_string(self.path(name)).unwrap_or_default());
        ferrite::asset::write_atomically(self.path(name), text).unwrap();
    }

    fn try_thumb(&self, line: &str) -> Outcome {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ferrite"));
        command
            .current_dir(self.0.path())
            .env_remove("FERRITE_ROOT")
            .arg("thumb")
            .args(line.split_whitespace());
        let output = command.output().unwrap();
        let lines = String::from_utf8(output.stdout).unwrap();
        let drawn = lines.lines().map(|line| line.split_once('\t').unwrap());
        let drawn = drawn.map(|(file, source)| (self.path(file), source.to_owned())).collect();
        Outcome {
            code: output.status.code(),
            drawn,
            said: String::from_utf8(output.stderr).unwrap(),
        }
    }

    fn thumb(&self, line: &str) -> Vec<(PathBuf, String)> {
        let outcome = self.try_thumb(line);
        assert_eq!(outcome.code, Some(0), "{line}: {}", outcome.said);
        outcome.drawn
    }

    fn pictures(&self, line: &str) -> Vec<Image> {
        self.thumb(line).iter().map(|(file, _)| Image::open(file).unwrap()).collect()
    }

    fn stale(&self) -> Vec<String> {
        self.thumb("--project . --stale").into_iter().map(|(_, source)| source).collect()
    }
}

/// In pixels.
fn coverage(image: &Image) -> f32 {
    image.pixels().iter().map(|pixel| f32::from(pixel[3]) / 255.0).sum()
}

#[test]
fn an_icon_drawn_with_edited_shaders_is_stale() {
    let folder = Folder::with_boxes(&[("box.glb", 1.0)]);
    folder.edit(".mine/common/extra.wgsl", |_| "const EXTRA = 1;".to_owned());
    folder.thumb("--project . --size 8 --shaders .mine");
    assert_eq!(folder.stale(), ["box.glb"]);
    assert!(folder.stale().is_empty());
}

#[test]
fn edge_pixels_keep_the_interior_colour_and_add_up_to_the_true_area() {
    let folder = Folder::with_boxes(&[("box.glb", 1.0)]);
    for samples in 1..=4 {
        let line = format!(
            "box.glb --out a.png --size 80x64 {FRONT} --roll 20 --scale 2 --supersample {samples}"
        );
        let image = folder.pictures(&line).remove(0);
        assert_eq!((image.size(), image.pixel(0, 0)), ([80, 64], [0; 4]));
        assert!(
            image.pixels().iter().filter(|pixel| (26..255).contains(&pixel[3])).count() > 40,
            "edges are hard"
        );
        for pixel in image.pixels().iter().filter(|pixel| pixel[3] >= 26) {
            // ORANGE in sRGB.
            assert!(
                pixel.iter().zip([231, 149, 89]).all(|(found, true_)| found.abs_diff(true_) <= 2),
                "{pixel:?}"
            );
        }
        assert!(
            (coverage(&image) - 32.0 * 32.0).abs() < 8.0,
            "{} with {samples} samples",
            coverage(&image)
        );
    }
}

#[test]
fn a_glow_raises_alpha_only_when_bloom_is_asked_for() {
    let folder = Folder::with_boxes(&[]);
    boxes::write(&folder.path("lamp.glb"), [1.0; 3], ORANGE, false);
    folder.edit("lamp.glb.asset", |_| {
        "[materials.paint]\nemission = '#40c0ff'\nemission_strength = 20".into()
    });
    let line = format!("lamp.glb --out a.png --size 64 {FRONT} --scale 2");
    let [plain, glowing] = ["", "--set light.bloom=2"]
        .map(|flag| folder.pictures(&format!("{line} {flag}")).remove(0));
    assert_eq!(plain.pixel(13, 32), [0; 4], "the box spans 16 to 48");
    let [red, _, blue, alpha] = glowing.pixel(13, 32);
    assert!(alpha > 25 && blue > red, "{:?}", glowing.pixel(13, 32));
}

#[test]
fn in_a_batch_a_bad_file_fails_alone_and_nothing_is_overwritten() {
    let folder = Folder::with_boxes(&[("a/gun.glb", 1.0), ("b/Gun.GLB", 1.0), ("épée.glb", 1.0)]);
    folder.edit("a/broken.glb", |_| "not a model".into());
    folder.edit("épée.png", |_| "the model's own texture".into());
    let outcome = folder.try_thumb(". missing.glb --out . --size 32 --sheet pages/sheet.png");
    assert_eq!(outcome.code, Some(1));
    assert!(
        ["broken.glb: ", "missing.glb: ", "2 of 5"].iter().all(|text| outcome.said.contains(text)),
        "{}",
        outcome.said
    );
    let names: Vec<_> = outcome.drawn.iter().map(|(file, _)| file.file_name().unwrap()).collect();
    assert_eq!(names, ["a-gun.png", "b-Gun.png", "épée-2.png"]);
    assert_eq!(fs::read_to_string(folder.path("épée.png")).unwrap(), "the model's own texture");

    let sheet = Image::open(folder.path("pages/sheet.png")).unwrap();
    let orange =
        sheet.pixels().iter().filter(|pixel| pixel[0] > 200 && pixel[2] < 100).count() as f32;
    let each = coverage(&Image::open(&outcome.drawn[0].0).unwrap());
    assert!((2.6..3.2).contains(&(orange / each)), "{orange} pixels, of {each} a picture");
}

#[test]
fn a_bad_command_line_exits_with_2_and_says_why() {
    let folder = Folder::with_boxes(&[("a.glb", 1.0)]);
    let cases = [
        ("a.glb a.glb --out a.png", "must be a folder"),
        ("a.glb --out a.tga", ".png"),
        ("a.glb --out a.webp --turntable", "a turntable is a .gif"),
        ("a.glb --out a.png --format jpg", "disagree"),
        ("a.glb --out a.png --set background=blue", "no background"),
        ("a.glb --out a.png --set light.panorama=dusk", "strips, daylight"),
        ("a.glb --out a.png --set light.lamps=[{colour=1}]", "no key `colour`"),
        ("a.glb --out a.png --set ground=glass", "`shadow`"),
        ("a.glb --out a.png --zoom 0", "zoom is 0"),
        ("a.glb --out a.png --yaw nan", "yaw is NaN"),
        ("a.glb --out a.png --set light.blom=1", "no key `blom`"),
        ("a.glb", "--out"),
    ];
    for (line, cause) in cases {
        let outcome = folder.try_thumb(line);
        assert!(
            outcome.code == Some(2) && outcome.said.contains(cause),
            "{line}: {}",
            outcome.said
        );
    }
}

#[test]
fn stale_redraws_what_changed_and_only_that() {
    let folder = Folder::with_boxes(&[("guns/a.glb", 1.0), ("guns/b.glb", 2.0)]);
    folder.edit("gold.material.toml", |_| "version = 1\nalbedo = '#ffcc00'".into());
    folder.edit("gold.skin.toml", |_| {
        "version = 1\nmodel = 'guns/a.glb'\nmaterials.paint.parent = 'gold.material.toml'".into()
    });
    let first = folder.thumb("--project . --skins --size 32");
    assert_eq!(Image::open(&first[1].0).unwrap().pixel(16, 16), [255, 204, 0, 255]);
    assert_eq!((first.len(), folder.stale().len()), (3, 0));

    fs::rename(folder.path("guns"), folder.path("arms")).unwrap();
    folder.edit("arms/a.glb.asset", |text| format!("tags = ['gun'] # mine\n{text}"));
    assert!(folder.stale().is_empty(), "names and tags do not show in a picture");

    folder.edit("gold.material.toml", |text| text.replace("ffcc00", "00ccff"));
    assert_eq!(folder.stale(), ["gold.skin.toml"]);
    boxes::write(&folder.path("arms/b.glb"), [1.0, 2.0, 3.0], ORANGE, true);
    assert_eq!(folder.stale(), ["arms/b.glb"]);
    folder.edit("arms/a.glb.asset", |text| text.replace("yaw = 30", "yaw = 50"));
    assert_eq!(
        folder.stale(),
        ["arms/a.glb", "gold.skin.toml"],
        "a skin follows its model's recipe"
    );

    let whole = fs::read(&first[2].0).unwrap();
    fs::write(&first[2].0, &whole[..whole.len() - 20]).unwrap();
    assert_eq!(
        (folder.stale(), fs::read(&first[2].0).unwrap()),
        (vec!["arms/b.glb".to_owned()], whole)
    );
}

#[test]
fn a_preset_draws_its_tag_to_one_scale_and_spares_other_recipes() {
    let folder = Folder::with_boxes(&[("large.glb", 2.0), ("posed.glb", 9.0), ("small.glb", 1.0)]);
    folder.edit("large.glb.asset", |_| {
        "tags = ['crate']\n[thumbnail]\nyaw = 5 # by eye\nnote = 'mine'".into()
    });
    folder.edit("small.glb.asset", |_| "tags = ['crate']".into());
    folder.edit("posed.glb.asset", |_| "[thumbnail]\nsize = [8, 8]".into());
    let preset =
        "version = 1\n[preset.crates]\ntags = ['crate']\nshared_scale = true\nsize = [100, 100]";
    folder.edit("thumbnails/presets.toml", |_| {
        format!("{preset}\nyaw = 0\npitch = 0\northographic = true")
    });
    let sides: Vec<_> = folder
        .pictures("--project . --preset crates")
        .iter()
        .map(|image| coverage(image).sqrt().round())
        .collect();
    assert_eq!(sides, [92.0, 46.0]);
    let stored = fs::read_to_string(folder.path("large.glb.asset")).unwrap();
    assert!(stored.contains("yaw = 0.0 # by eye") && stored.contains("note = 'mine'"), "{stored}");

    let sizes: Vec<_> = folder.pictures("--project . --size 16").iter().map(Image::size).collect();
    assert_eq!(sizes, [[16, 16], [8, 8], [16, 16]]);
    folder.edit("thumbnails/presets.toml", |text| text.replace("pitch", "pich"));
    assert!(
        folder
            .try_thumb("--project . --preset crates")
            .said
            .contains("presets.toml: preset `crates`: a recipe has no key `pich`")
    );
}

#[test]
fn a_turntable_turns_once_at_one_size() {
    use image::AnimationDecoder;
    let folder = Folder::with_boxes(&[]);
    boxes::write(&folder.path("plank.glb"), [2.0, 1.0, 0.5], ORANGE, true);
    let file = |name: &str| {
        let drawn = folder
            .thumb(&format!("plank.glb --turntable --frames 4 --size 48 {FRONT} --out {name}"));
        std::io::Cursor::new(fs::read(&drawn[0].0).unwrap())
    };
    let png = image::codecs::png::PngDecoder::new(file("turn.png"))
        .unwrap()
        .apng()
        .unwrap()
        .into_frames();
    let areas: Vec<f32> = png
        .map(|frame| frame.unwrap().buffer().pixels().map(|pixel| f32::from(pixel[3])).sum())
        .collect();
    assert_eq!(
        areas.iter().map(|area| (area / areas[1]).round()).collect::<Vec<_>>(),
        [4.0, 1.0, 4.0, 1.0]
    );
    assert_eq!(
        image::codecs::gif::GifDecoder::new(file("turn.gif")).unwrap().into_frames().count(),
        4
    );
}
