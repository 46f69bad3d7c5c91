//! Dragging the grip and the muzzle, and turning and scaling the weapon about its grip.

use egui::{Align2, Painter, Pos2, Ui, vec2};
use glam::{Mat4, Quat, Vec3};

use crate::studio::game::Hold;
use crate::studio::panels::viewport::gizmo::{Gizmo, Motion, Mount, Slide, Tool, Tools};
use crate::studio::panels::viewport::lens::Lens;
use crate::studio::theme;

const SNAP_METRES: f32 = 0.01;

#[derive(Default)]
pub struct Handles {
    tools: Tools,
    grip: Gizmo,
    muzzle: Gizmo,
    /// How it was held when the drag began.
    start: Option<Hold>,
}

impl Handles {
    /// `hand` leads from the hand's space to the world. Returns what a drag has made of `hold`.
    pub fn show(&mut self, ui: &mut Ui, lens: Lens, hand: Mat4, hold: Hold) -> Option<Hold> {
        let axes = hand.to_scale_rotation_translation().1;
        let mount = |subject, point| Mount {
            subject,
            origin: (hand * hold.hand_from_model()).transform_point3(point),
            axes,
            slide: Slide::AcrossTheView,
            stretches: false,
            snap_metres: SNAP_METRES,
        };
        let of_grip = self.grip.show(ui, lens, self.tools, mount(" the grip", hold.grip));
        let of_muzzle = (self.tools.tool == Tool::Move)
            .then(|| self.muzzle.show(ui, lens, self.tools, mount(" the muzzle", hold.muzzle)))
            .flatten();
        label_points(ui, lens, hand, hold);
        self.tools.show(ui, lens.rect);

        let Some(motion) = of_grip.or(of_muzzle) else {
            self.start = None;
            return None;
        };
        let start = *self.start.get_or_insert(hold);
        let in_model = |shift| (hand * start.hand_from_model()).inverse().transform_vector3(shift);
        let in_hand = |turn: Quat| axes.inverse() * turn * axes;
        Some(match motion {
            Motion::Shift(by) if of_grip.is_some() => {
                Hold { grip: start.grip + in_model(by), ..hold }
            }
            Motion::Shift(by) => Hold { muzzle: start.muzzle + in_model(by), ..hold },
            Motion::Turn(by) => {
                Hold { rotation: (in_hand(by) * start.rotation).normalize(), ..hold }
            }
            Motion::Stretch(Vec3 { x: by, .. }) => Hold { scale: start.scale * by, ..hold },
        })
    }
}

pub fn label_points(ui: &Ui, lens: Lens, hand: Mat4, hold: Hold) {
    let project = |point| lens.project((hand * hold.hand_from_model()).transform_point3(point));
    paint_points(&ui.painter_at(lens.rect), project(hold.grip), project(hold.muzzle));
}

pub fn paint_points(painter: &Painter, grip: Option<Pos2>, muzzle: Option<Pos2>) {
    for (name, at, color) in [("grip", grip, theme::ACCENT), ("muzzle", muzzle, theme::WARNING)] {
        let Some(at) = at else { continue };
        painter.circle(at, 4.0, color, (1.5, theme::WELL));
        let text = painter.layout_no_wrap(name.to_owned(), theme::small(), color);
        let label = Align2::CENTER_TOP.anchor_size(at + vec2(0.0, 13.0), text.size());
        painter.rect_filled(label.expand2(vec2(4.0, 1.0)), 3, theme::WELL);
        painter.galley(label.min, text, color);
    }
}
