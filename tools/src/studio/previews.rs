//! Small pictures of assets.
//! Only what is on screen is asked for; a thread reads it, and a frame draws at most one.

use std::collections::HashMap;
use std::sync::{Arc, mpsc};

use egui::{ColorImage, Painter, Rect, TextureHandle, TextureOptions, Ui};
use ferrite::asset::{AssetId, Assets, Entry, Image, Kind, Model};
use ferrite::locker::{Locker, Recipe, Subject};
use ferrite::render::Renderer;

use super::icons::Icon;
use super::{theme, widgets};
use crate::thumb::{picture, stored};

const SIDE: u32 = 192;
/// About 150 MB.
const MOST_KEPT: usize = 1000;
const MOST_PENDING: usize = 8;
const PICTURED: [Kind; 5] =
    [Kind::Model, Kind::Skin, Kind::Material, Kind::Image, Kind::Environment];

pub struct Previews {
    known: HashMap<AssetId, Preview>,
    requests: mpsc::Sender<Request>,
    replies: mpsc::Receiver<(Request, Reply)>,
    pending: usize,
    frame: u64,
    pub locker: Locker,
}

#[derive(Default)]
struct Preview {
    texture: Option<TextureHandle>,
    /// What the texture shows, so that a change elsewhere in the project does not draw it again.
    signature: String,
    /// Why it is marked: it cannot be loaded, it lacks a texture, or its icon is stale.
    remark: Option<(egui::Color32, String)>,
    asked_at_revision: Option<u64>,
    seen_in_frame: u64,
}

struct Request {
    id: AssetId,
    path: String,
    kind: Kind,
    signature: String,
}

enum Reply {
    Unchanged,
    Picture(Image),
    ToDraw { subject: Subject, recipe: Box<Recipe>, remark: Option<String> },
    Failed(String),
}

impl Previews {
    pub fn new(assets: Arc<Assets>, context: egui::Context) -> Self {
        let (requests, inbox) = mpsc::channel::<Request>();
        let (outbox, replies) = mpsc::channel();
        std::thread::spawn(move || {
            for mut request in inbox {
                let reply = answer(&assets, &mut request)
                    .unwrap_or_else(|error| Reply::Failed(format!("{error:#}")));
                assets.trim();
                outbox.send((request, reply)).ok();
                context.request_repaint();
            }
        });
        Self {
            known: HashMap::new(),
            requests,
            replies,
            pending: 0,
            frame: 0,
            locker: Locker::default(),
        }
    }

    /// Paints the asset's picture, or its kind's icon until there is one.
    /// Returns what its corner mark means.
    pub fn paint(&mut self, ui: &Ui, rect: Rect, entry: &Entry, revision: u64) -> Option<&str> {
        self.paint_with(ui.painter(), rect, entry, revision)
    }

    pub fn paint_with(
        &mut self,
        painter: &Painter,
        rect: Rect,
        entry: &Entry,
        revision: u64,
    ) -> Option<&str> {
        if !PICTURED.contains(&entry.kind) {
            icon_of(entry.kind).paint(painter, rect.center(), rect.width() * 0.4, theme::MUTED);
            return None;
        }
        let preview = self.known.entry(entry.id).or_default();
        preview.seen_in_frame = self.frame;
        if preview.asked_at_revision != Some(revision) && self.pending < MOST_PENDING {
            let path = entry.path.clone();
            let signature = preview.signature.clone();
            self.pending += usize::from(
                self.requests
                    .send(Request { id: entry.id, path, kind: entry.kind, signature })
                    .is_ok(),
            );
            preview.asked_at_revision = Some(revision);
        }
        match &preview.texture {
            Some(texture) => {
                let place = widgets::fitted(rect, texture.size().map(|side| side as u32));
                if entry.kind == Kind::Image {
                    painter.rect_filled(place, 2, egui::Color32::from_gray(0x60));
                }
                painter.image(texture.id(), place, widgets::WHOLE_TEXTURE, egui::Color32::WHITE);
            }
            None => {
                icon_of(entry.kind).paint(painter, rect.center(), rect.width() * 0.4, theme::RAISED)
            }
        }
        let (color, remark) = preview.remark.as_ref()?;
        painter.circle(rect.right_top() + egui::vec2(-3.0, 3.0), 4.0, *color, (1.5, theme::WELL));
        Some(remark)
    }

    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        self.pending > 0
    }

    pub fn update(&mut self, context: &egui::Context, renderer: &mut Renderer) {
        self.frame += 1;
        while let Ok((request, reply)) = self.replies.try_recv() {
            self.pending -= 1;
            context.request_repaint();
            if self.take(request, reply, context, renderer) {
                break;
            }
        }
        if self.known.len() > MOST_KEPT {
            let mut frames: Vec<_> =
                self.known.values().map(|preview| preview.seen_in_frame).collect();
            let oldest_kept =
                (*frames.select_nth_unstable(MOST_KEPT / 4).1 + 1).min(self.frame - 1);
            self.known.retain(|_, preview| preview.seen_in_frame >= oldest_kept);
        }
    }

    /// Returns whether it used the GPU.
    fn take(
        &mut self,
        request: Request,
        reply: Reply,
        context: &egui::Context,
        renderer: &mut Renderer,
    ) -> bool {
        let Some(preview) = self.known.get_mut(&request.id) else { return false };
        let draws = matches!(reply, Reply::ToDraw { .. });
        let (image, remark) = match reply {
            Reply::Unchanged => return false,
            Reply::ToDraw { .. } if preview.seen_in_frame + 1 < self.frame => {
                // It has scrolled away.
                preview.asked_at_revision = None;
                return false;
            }
            Reply::ToDraw { subject, mut recipe, remark } => {
                // A tile must not hold up the window for a bake.
                recipe.quality = None;
                let image = self.locker.capture(renderer, &subject, &recipe);
                (image.map_err(|error| error.to_string()), remark)
            }
            Reply::Picture(image) => (Ok(image), None),
            Reply::Failed(cause) => (Err(cause), None),
        };
        preview.signature = if image.is_ok() { request.signature } else { String::new() };
        preview.texture = image.as_ref().ok().map(|image| texture(context, image));
        let remark = remark.map(|remark| (theme::WARNING, remark));
        preview.remark = image.err().map(|cause| (theme::ERROR, cause)).or(remark);
        draws
    }
}

/// A captured icon that is up to date is shown as it is.
/// Anything else is drawn, and kept in memory only.
fn answer(assets: &Assets, request: &mut Request) -> anyhow::Result<Reply> {
    let path = &request.path;
    let mut recipe = Recipe::load(assets, path)?;
    let hash = stored::hash(assets, path, &recipe)?;
    let icon = assets.bytes(&request.id.thumbnail_path()).ok();
    let fresh = icon.as_ref().map(|png| picture::stored_hash(png).as_ref() == Some(&hash));
    let signature = format!("{hash} {fresh:?}");
    if std::mem::replace(&mut request.signature, signature.clone()) == signature {
        return Ok(Reply::Unchanged);
    }
    if request.kind == Kind::Environment {
        return Ok(Reply::Picture(assets.try_hdr_image(path)?.preview(SIDE)));
    }
    let picture = if fresh == Some(true) { request.id.thumbnail_path() } else { path.clone() };
    if Kind::of(&picture).is_none_or(|kind| kind == Kind::Image) {
        return Ok(Reply::Picture(picture::shrunk(&*assets.try_image(&picture)?, SIDE)));
    }
    recipe.size = picture::within(recipe.size, SIDE);
    recipe.supersample = Some(2);
    let subject = subject(assets, path, request.kind)?;
    let stale = (fresh == Some(false)).then_some("It has changed since its icon was captured");
    let remark = subject.model.missing_textures().next().cloned().or(stale.map(str::to_owned));
    Ok(Reply::ToDraw { subject, recipe: Box::new(recipe), remark })
}

/// A material is shown on a ball.
pub fn subject(assets: &Assets, path: &str, kind: Kind) -> Result<Subject, ferrite::asset::Error> {
    match kind {
        Kind::Material => Ok(Subject::new(Model::sphere(), vec![assets.try_material(path)?])),
        _ => Subject::load(assets, path),
    }
}

pub fn texture(context: &egui::Context, image: &Image) -> TextureHandle {
    let pixels = ColorImage::from_rgba_unmultiplied(
        image.size().map(|side| side as usize),
        image.pixels().as_flattened(),
    );
    context.load_texture("preview", pixels, TextureOptions::LINEAR)
}

pub fn icon_of(kind: Kind) -> Icon {
    match kind {
        Kind::Model => Icon::Model,
        Kind::Image | Kind::Environment => Icon::Picture,
        Kind::Material => Icon::Material,
        Kind::Skin => Icon::Skin,
        Kind::Scene => Icon::Scene,
        Kind::Shader => Icon::Code,
        Kind::Data | Kind::Sound | Kind::Font => Icon::Document,
    }
}
