//! The system's own file dialogs, each on a thread so that the window stays alive.

use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use ferrite::asset::Kind;
use rfd::{AsyncFileDialog, FileHandle};

const PICTURE_FORMATS: [(&str, &[&str]); 3] =
    [("PNG", &["png"]), ("WebP", &["webp"]), ("JPEG", &["jpg", "jpeg"])];

/// Shows a dialog, and waits for the paths that are chosen. Tests have their own.
pub type Chooser = Arc<dyn Fn(&Request) -> Vec<PathBuf> + Send + Sync>;

pub struct Request {
    pub title: String,
    pub wanted: Wanted,
    /// A folder or, for a picture, the file that is suggested.
    pub start: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wanted {
    Folder,
    Assets,
    Asset(Kind),
    NewPicture,
}

pub fn choose(request: &Request) -> Vec<PathBuf> {
    let Request { title, wanted, start } = request;
    let start = dunce::simplified(start);
    let dialog = AsyncFileDialog::new().set_title(title).set_directory(start);
    let chosen = pollster::block_on(async {
        match *wanted {
            Wanted::Folder => Vec::from_iter(dialog.pick_folder().await),
            Wanted::Assets => {
                offering(dialog, "Assets", &Kind::ALL).pick_files().await.unwrap_or_default()
            }
            Wanted::Asset(kind) => {
                let name = format!("Any {}", kind.name());
                Vec::from_iter(offering(dialog, &name, &[kind]).pick_file().await)
            }
            Wanted::NewPicture => {
                let mut dialog = dialog
                    .set_directory(start.parent().unwrap_or(start))
                    .set_file_name(start.file_name().unwrap_or_default().to_string_lossy());
                for (name, extensions) in PICTURE_FORMATS {
                    dialog = dialog.add_filter(name, extensions);
                }
                Vec::from_iter(dialog.save_file().await)
            }
        }
    });
    chosen.iter().map(FileHandle::path).map(PathBuf::from).collect()
}

/// Linux matches the case of an extension.
fn offering(dialog: AsyncFileDialog, name: &str, kinds: &[Kind]) -> AsyncFileDialog {
    let extensions = kinds.iter().flat_map(|&kind| extensions(kind));
    let cases = extensions.flat_map(|&extension| [extension.to_owned(), extension.to_uppercase()]);
    dialog.add_filter(name, &Vec::from_iter(cases))
}

fn extensions(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Model => &["glb", "gltf"],
        Kind::Image => &["png", "jpg", "jpeg", "webp", "ktx2"],
        Kind::Environment => &["hdr", "exr"],
        Kind::Material | Kind::Skin | Kind::Scene | Kind::Data => &["toml"],
        Kind::Shader => &["wgsl"],
        Kind::Sound => &["wav", "ogg", "flac", "mp3"],
        Kind::Font => &["ttf", "otf"],
    }
}

/// A dialog that has been asked for.
pub struct Pending {
    answer: mpsc::Receiver<Vec<PathBuf>>,
    has_taken_focus: bool,
}

pub enum Outcome {
    Chosen(Vec<PathBuf>),
    Cancelled,
    /// A machine with no dialogs answers as a cancel does, but the window never loses the focus.
    NeverShown,
}

impl Pending {
    pub fn start(chooser: &Chooser, request: Request, context: &egui::Context) -> Self {
        let (sender, answer) = mpsc::channel();
        let chooser = chooser.clone();
        let context = context.clone();
        std::thread::spawn(move || {
            sender.send(chooser(&request)).ok();
            context.request_repaint();
        });
        Self { answer, has_taken_focus: false }
    }

    pub fn poll(&mut self, context: &egui::Context) -> Option<Outcome> {
        self.has_taken_focus |=
            context.input(|input| input.events.contains(&egui::Event::WindowFocused(false)));
        Some(match self.answer.try_recv().ok()? {
            paths if !paths.is_empty() => Outcome::Chosen(paths),
            _ if self.has_taken_focus => Outcome::Cancelled,
            _ => Outcome::NeverShown,
        })
    }
}
