//! The labels of what can be walked up to: doors, stations, stalls and the objective.

use circuitmind_sim::{Door, Goal, Reward, Stall, StallKind, Vec2};
use egui::vec2;
use ferrite::Color;

use super::{LABEL_HEIGHT, Lens, Pointers, label, label_rect};
use crate::glyph::Glyph;
use crate::run::Run;
use crate::ui::{Canvas, Labels, Rank};

const DOOR_HEIGHT: f32 = 3.5;
const SIGN_HEIGHT: f32 = 2.9;

struct Sign {
    text: &'static str,
    glyph: Glyph,
    color: Color,
    foot: Vec2,
    height: f32,
}

pub fn places<'a>(
    screen: &Canvas<'a>,
    labels: &mut Labels<'a>,
    pointers: &mut Pointers,
    run: &Run,
    lens: &Lens,
) {
    let visit = &run.state.room;
    for (index, way) in visit.doors.iter().enumerate() {
        let mut layer = screen.layer();
        door(&mut layer, pointers, run, way, lens);
        labels.add(Rank::Name, ("door", index), layer);
    }
    let station = visit.station.map(|station| Sign {
        text: "Repair station",
        glyph: Glyph::Cross,
        color: screen.colors.good,
        foot: station.position,
        height: SIGN_HEIGHT,
    });
    let stalls = visit.stalls.iter().filter(|stall| visit.cleared && !stall.is_spent());
    let stalls = stalls.map(|stall| stall_sign(screen, stall));
    for sign in station.into_iter().chain(stalls).chain(objective_sign(screen, run, lens)) {
        let Sign { text, glyph, color, foot, height } = sign;
        let mut layer = screen.layer();
        if !pointers.point_at(lens.point(foot, 1.0), Some(glyph), color) {
            let place = label_rect(screen, lens.point(foot, height), text, true);
            label(&mut layer, place, text, Some(glyph), color);
        }
        labels.add(Rank::Name, text, layer);
    }
}

fn door(canvas: &mut Canvas, pointers: &mut Pointers, run: &Run, door: &Door, lens: &Lens) {
    let colors = canvas.colors;
    let is_the_goal = matches!(run.state.goal(), Some(Goal::Escape { .. }));
    let is_wanted = run.state.room.cleared || is_the_goal;
    let color = match door.reward {
        _ if !is_wanted => colors.muted,
        Reward::Elite | Reward::Boss | Reward::Miniboss => colors.danger,
        Reward::Repair => colors.good,
        _ => colors.accent,
    };
    let at = lens.point(door.position, DOOR_HEIGHT);
    let middle = lens.point(door.position, 1.5);
    if !is_wanted {
        canvas.disc(at, 13.0, colors.glass);
        canvas.glyph(door.reward, at, 15.0, color);
    } else if !pointers.point_at(middle, Some(door.reward.into()), color) {
        let text = door.reward.label();
        label(canvas, label_rect(canvas, at, text, false), text, None, color);
        let mut top = at;
        if let Some(sector) = door.sector.and_then(|index| run.rules.sectors().get(index)) {
            top.y -= LABEL_HEIGHT + 2.0;
            let place = label_rect(canvas, top, &sector.name, true);
            label(canvas, place, &sector.name, Some(Glyph::Right), colors.text);
        }
        let badge = top - vec2(0.0, 34.0);
        canvas.disc(badge, 20.0, colors.glass);
        canvas.circle(badge, 20.0, 2.0, color);
        canvas.glyph(door.reward, badge, 22.0, color);
    }
}

fn stall_sign(canvas: &Canvas, stall: &Stall) -> Sign {
    let colors = canvas.colors;
    let (text, glyph, color) = match stall.kind {
        StallKind::Merchant => ("Merchant", Glyph::Nut, colors.scrap),
        StallKind::Bench => ("Workbench", Glyph::Chip, colors.scrap),
        StallKind::Shrine => ("Shrine", Glyph::Diamond, colors.accent),
        StallKind::Bargain => ("Bargain", Glyph::Drip, colors.system_override),
    };
    Sign { text, glyph, color, foot: stall.position, height: SIGN_HEIGHT + 1.0 }
}

fn objective_sign(canvas: &Canvas, run: &Run, lens: &Lens) -> Option<Sign> {
    let colors = canvas.colors;
    let pedestal = run.state.layout(&run.rules).pedestal;
    let (text, glyph, color, foot, height) = match run.state.goal()? {
        Goal::Hold { .. } if !run.state.is_holding(&run.rules) => {
            ("Hold here", Glyph::Flag, colors.accent, pedestal, SIGN_HEIGHT)
        }
        Goal::Vault => ("Vault", Glyph::Lock, colors.scrap, pedestal, SIGN_HEIGHT),
        Goal::Hunt { quarry } => {
            let body = &run.state.enemy(quarry?)?.body;
            ("Catch it", Glyph::Sight, colors.scrap, lens.moment.feet(body), body.size.y + 1.0)
        }
        _ => return None,
    };
    Some(Sign { text, glyph, color, foot, height })
}
