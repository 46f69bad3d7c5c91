//! Public glTF files, in the folder that `FERRITE_CORPUS` names.
//! `tools/test` runs these if it finds them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ferrite::asset::{Image, Model};
use ferrite::locker::{Locker, Recipe, Subject};
use ferrite::render::{Options, Renderer};

use crate::{exits_with, ferrite};

const INSTANCING: &str = "EXT_mesh_gpu_instancing";

fn corpus() -> PathBuf {
    std::env::var_os("FERRITE_CORPUS").expect("FERRITE_CORPUS should name the corpus").into()
}

fn rows(file: PathBuf) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(file).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

/// Cropped to its content and sampled on a square grid that its longer side spans.
fn silhouette(image: &Image, channel: usize) -> Vec<bool> {
    const GRID: u32 = 256;
    let [width, height] = image.size();
    let covers = |x: u32, y: u32| x < width && y < height && image.pixel(x, y)[channel] >= 128;
    let columns: Vec<_> = (0..width).filter(|&x| (0..height).any(|y| covers(x, y))).collect();
    let rows: Vec<_> = (0..height).filter(|&y| (0..width).any(|x| covers(x, y))).collect();
    let side = (columns[columns.len() - 1] - columns[0]).max(rows[rows.len() - 1] - rows[0]) + 1;
    let at = |cell: u32| (2 * cell + 1) * side / (2 * GRID);
    (0..GRID * GRID)
        .map(|cell| covers(columns[0] + at(cell % GRID), rows[0] + at(cell / GRID)))
        .collect()
}

/// F3D, which drew the masks, ignores instancing: its mask of 125 cubes is one cube.
/// The triangle count checks the rest.
fn without_instances(glb: &Path) -> Model {
    let name = regex::bytes::Regex::new(INSTANCING).unwrap();
    let renamed = name
        .replace_all(&std::fs::read(glb).unwrap(), INSTANCING.to_uppercase().as_bytes())
        .into_owned();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, renamed).unwrap();
    Model::open(&file).unwrap()
}

#[test]
#[ignore = "needs the glTF corpus"]
fn well_formed_files_draw_and_match_their_silhouettes() {
    let corpus = corpus();
    let mut renderer =
        Renderer::with_options(&Options::default().with(|options| options.validation = true))
            .unwrap();
    let mut locker = Locker::default();
    let masks = rows(corpus.join("silhouettes/index.tsv"));
    let mut compared = 0;
    let mut draw = |model: Model, side: u32| {
        let recipe = Recipe::default().with(|recipe| {
            recipe.yaw = 30.0;
            recipe.pitch = 20.0;
            recipe.orthographic = true;
            recipe.size = [side; 2];
            recipe.supersample = Some(1);
        });
        locker.capture(&mut renderer, &Subject::from(Arc::new(model)), &recipe).unwrap()
    };
    for row in rows(corpus.join("index.tsv")).iter().filter(|row| row[1] == "ok") {
        let path = &row[0];
        let mask = masks.iter().find(|mask| mask[0] == row[0]);
        let model = Model::open(corpus.join(path)).unwrap();
        assert!(
            row[4] == "-" || row[4] == model.triangles().to_string(),
            "{path} has {} triangles",
            model.triangles()
        );
        let picture = draw(model, if mask.is_some() { 512 } else { 96 });
        assert!(
            picture.pixels().iter().filter(|pixel| pixel[3] > 0).count() > 100,
            "{path} draws next to nothing"
        );

        let Some(mask) = mask else { continue };
        let picture = if row[3].contains(INSTANCING) {
            draw(without_instances(&corpus.join(path)), 512)
        } else {
            picture
        };
        let ours = silhouette(&picture, 3);
        let theirs =
            silhouette(&Image::open(corpus.join("silhouettes").join(&mask[1])).unwrap(), 0);
        let count = |covered: fn(bool, bool) -> bool| {
            ours.iter().zip(&theirs).filter(|&(&a, &b)| covered(a, b)).count() as f32
        };
        let overlap = count(|a, b| a && b) / count(|a, b| a || b);
        println!("{overlap:.3} {path}");
        assert!(overlap >= 0.9, "{path} overlaps its silhouette by {overlap}");
        compared += 1;
    }
    assert_eq!(compared, masks.len());
}

#[test]
#[ignore = "needs the glTF corpus"]
fn invalid_files_get_a_message() {
    let corpus = corpus();
    let folder = tempfile::tempdir().unwrap();
    for row in rows(corpus.join("index.tsv")).iter().filter(|row| row[1] == "invalid") {
        let file = corpus.join(&row[0]);
        match Model::open(&file) {
            Ok(model) => assert!(
                model.warnings().concat().contains("primitive restart"),
                "{file:?} should not open"
            ),
            Err(error) => {
                let (_, said) =
                    exits_with(1, ferrite(&["thumb", "--out"]).arg(folder.path()).arg(&file));
                assert!(
                    said.contains(file.file_name().unwrap().to_str().unwrap())
                        && said.contains(error.cause()),
                    "{said}"
                );
            }
        }
    }
}
