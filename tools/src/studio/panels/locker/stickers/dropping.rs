//! New stickers: from the Assets panel, from another program, or from the Inspector's picker.

use egui::{DragAndDrop, Pos2, Ui};
use ferrite::asset::{AssetId, Entry, Kind, Placing};
use ferrite::locker::Subject;
use glam::Vec3;
use toml::Table;

use super::surface;
use crate::studio::dressing::{SkinStickers, Tool, write_placing};
use crate::studio::panels::Dragged;
use crate::studio::panels::locker::seen::Seen;
use crate::studio::session::Session;
use crate::studio::{names, theme};

/// Of a new sticker, in radii of the model.
const WIDTH: f32 = 0.2;

/// Returns the skin that got a sticker, which is a new one if `entry` cannot take it.
pub fn take(
    ui: &Ui,
    session: &mut Session,
    entry: &Entry,
    subject: &Subject,
    seen: &Seen,
) -> Option<AssetId> {
    let (image, at) = dropped_file(ui, session, seen)
        .or_else(|| dragged_asset(ui, session, seen))
        .or_else(|| picked_image(session, entry, subject, seen))?;
    let path = &session.entry(image)?.path;
    let name = names::stem(path).to_owned();
    let mut table = Table::from_iter([("image".to_owned(), image.to_string().into())]);
    let embossing = path.rsplit_once('.').map(|(stem, ending)| format!("{stem}-normal.{ending}"));
    if let Some(embossing) = embossing.and_then(|path| session.project.entry(&path)) {
        table.insert("normal_map".into(), embossing.id.to_string().into());
    }
    write_placing(&mut table, &upright(seen, at)?);
    // The game shows a weapon from either side, as the robot turns.
    table.insert("both_sides".into(), true.into());
    let skin = session.own_skin(entry, &name)?;
    SkinStickers::of(session, skin, subject).add(session, table);
    ui.request_repaint();
    Some(skin)
}

/// Off the model, it is left to be imported like any other file.
fn dropped_file(ui: &Ui, session: &mut Session, seen: &Seen) -> Option<(AssetId, Pos2)> {
    let file = ui.input(|input| match &input.raw.dropped_files[..] {
        [file] => Some(file.path().to_owned()),
        _ => None,
    });
    let file = file.filter(|file| Kind::of(&file.to_string_lossy()) == Some(Kind::Image))?;
    let at = ui.pointer_hover_pos().filter(|&at| is_on_model(seen, at))?;
    ui.input_mut(|input| input.raw.dropped_files.clear());
    let imported = session.import_into(&[file], "textures");
    Some((session.project.entry(imported.first()?)?.id, at))
}

fn dragged_asset(ui: &Ui, session: &Session, seen: &Seen) -> Option<(AssetId, Pos2)> {
    let dragged = DragAndDrop::payload::<Dragged>(ui.ctx())?;
    let image = session.project.entry(dragged.0.last()?).filter(|it| it.kind == Kind::Image)?;
    let at = ui.pointer_latest_pos().filter(|&at| is_on_model(seen, at))?;
    ui.painter_at(seen.frame).circle_stroke(at, radius(seen), (1.5, theme::ACCENT));
    ui.input(|input| input.pointer.any_released()).then_some((image.id, at))
}

fn picked_image(
    session: &mut Session,
    entry: &Entry,
    subject: &Subject,
    seen: &Seen,
) -> Option<(AssetId, Pos2)> {
    let Tool::NewSticker(image) = session.tool else { return None };
    session.tool = Tool::Orbit;
    let others = SkinStickers::of(session, entry.id, subject).loaded().iter();
    let taken: Vec<_> = others.filter_map(|other| seen.project(other.placing.position)).collect();
    let at = surface::roomiest(seen, radius(seen), &taken);
    if at.is_none() {
        session.warn("The model is out of the picture, so there is nowhere to stick it".into());
    }
    Some((image, at?))
}

fn is_on_model(seen: &Seen, at: Pos2) -> bool {
    seen.frame.contains(at) && seen.pick(at).is_some()
}

/// Half a new sticker's width, in the picture.
fn radius(seen: &Seen) -> f32 {
    let middle = seen.object.transform.inverse().transform_point3(Vec3::ZERO);
    let half = surface::from_camera(seen, Vec3::X) * surface::model_radius(seen) * WIDTH / 2.0;
    let ends = seen.project(middle).zip(seen.project(middle + half));
    ends.map_or(0.0, |(middle, side)| middle.distance(side))
}

/// Square to the model, and the right way up for the camera.
fn upright(seen: &Seen, at: Pos2) -> Option<Placing> {
    let picked = surface::under(seen, at, radius(seen))?;
    let mut placing = Placing::default();
    placing.position = picked.point;
    placing.facing = picked.normal;
    placing.width = WIDTH * surface::model_radius(seen);
    let degrees = placing.degrees_toward(surface::from_camera(seen, Vec3::Y));
    placing.degrees = (degrees / 90.0).round() * 90.0;
    Some(placing)
}
