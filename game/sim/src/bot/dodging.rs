//! Getting out of the way.

use super::legs::safe_dash;
use super::senses::Danger;
use super::{Bot, View};
use crate::*;

/// It dashes when a blow is this many steps away, and jumps a little sooner.
const DASH_LEAD: f32 = 5.0;
const JUMP_LEAD: f32 = 16.0;
/// A jump clears a band whose top is no higher than this.
const JUMPABLE: f32 = 1.8;

#[derive(Clone, Copy)]
pub(super) enum Evasion {
    Dash(f32),
    Jump,
    Run(f32),
    /// Something is about to pass overhead.
    KeepDown,
    /// With the button let go, until it is time.
    Parry {
        now: bool,
    },
}

impl Bot {
    pub(super) fn carry_out(&mut self, view: View, evasion: Evasion, buttons: &mut Buttons) {
        match evasion {
            Evasion::Dash(direction) => {
                buttons.push(direction);
                buttons.dash = true;
            }
            Evasion::Run(direction) => {
                buttons.push(direction);
                buttons.strike = false;
            }
            Evasion::Jump => {
                self.legs.jump(view, 20);
                buttons.strike = false;
            }
            Evasion::KeepDown => self.legs.stay_down(view),
            Evasion::Parry { now } => buttons.strike = now,
        }
    }
}

pub(super) fn evade(view: View, danger: &Danger) -> Option<Evasion> {
    let body = &view.state.player.body;
    let dash = |direction: f32| {
        [direction, -direction].into_iter().find(|way| safe_dash(view, *way)).map(Evasion::Dash)
    };
    match *danger {
        Danger::Rush { body: enemy, direction, reach, begins, lasts } => {
            let feet = body.position - vec2(0.0, enemy.size.y / 2.0);
            let target = Rect::standing(feet, body.size + enemy.size).grown(0.2);
            let arrives = begins + lasts * target.sweep(enemy.centre(), direction * reach)? * 0.6;
            let toward = Facing::of(-direction.x).sign();
            parry(view, arrives).or_else(|| match dash(toward) {
                Some(dash) => (arrives <= DASH_LEAD).then_some(dash),
                None if reach < 4.0 => Some(Evasion::Run(-toward)),
                None => (arrives <= JUMP_LEAD).then_some(Evasion::Jump),
            })
        }
        Danger::Shot { position, velocity, radius } => {
            let travel = velocity * (JUMP_LEAD * TICK_SECONDS);
            let arrives = JUMP_LEAD * body.rect().grown(radius + 0.1).sweep(position, travel)?;
            let flat = velocity.y.abs() < 0.4 * velocity.x.abs();
            parry(view, arrives).or_else(|| match arrives <= DASH_LEAD {
                true => dash(Facing::of(-velocity.x).sign()),
                false if flat => Some(Evasion::Jump),
                false => Some(Evasion::Run(Facing::of(-velocity.x).sign())),
            })
        }
        Danger::Zone { area, begins } => {
            if !area.grown(0.35).overlaps(body.rect()) || begins > 50.0 {
                return None;
            }
            let away = way_out(view, area);
            let caught = begins <= DASH_LEAD && area.overlaps(body.rect());
            caught.then(|| dash(away)).flatten().or(Some(Evasion::Run(away)))
        }
        Danger::Band { area, begins } => {
            let floor = view.state.player.footing.y;
            let standing = Rect::standing(vec2(body.position.x, floor), body.size);
            let column = Rect::standing(vec2(body.position.x, floor), vec2(body.size.x, 5.0));
            match area.overlaps(standing) {
                false => (area.overlaps(column) && begins < 40.0).then_some(Evasion::KeepDown),
                true if area.max.y - floor > JUMPABLE => {
                    evade(view, &Danger::Zone { area, begins })
                }
                true if begins > 12.0 => (begins < 40.0).then_some(Evasion::KeepDown),
                true => Some(Evasion::Jump),
            }
        }
        Danger::Wall { area, speed } => {
            let toward = Facing::of(-speed).sign();
            let gap = (area.centre().x - body.position.x) * toward;
            let level = area.min.y < body.position.y + body.size.y && body.position.y < area.max.y;
            let near = level && (0.0..2.0).contains(&gap);
            near.then(|| {
                if safe_dash(view, toward) { Evasion::Dash(toward) } else { Evasion::Run(-toward) }
            })
        }
        Danger::Underfoot { area } => {
            area.overlaps(body.rect()).then(|| Evasion::Run(way_out(view, area)))
        }
    }
}

fn parry(view: View, arrives: f32) -> Option<Evasion> {
    let blade = view.state.inventory.worn(Slot::Blade)?;
    let ready = view.state.player.arms.parry_rest == 0;
    let parries = ready && view.rules.moveset(&blade.base) == Some(Moveset::Parry);
    (parries && arrives <= 2.0 * DASH_LEAD).then_some(Evasion::Parry { now: arrives <= DASH_LEAD })
}

/// The nearer side, unless there is a wall or a pit there.
fn way_out(view: View, area: Rect) -> f32 {
    let body = &view.state.player.body;
    let away = Facing::of(body.position.x - area.centre().x).sign();
    let exit = vec2(area.centre().x + away * (area.size().x / 2.0 + 0.7), body.position.y);
    let open = view.room.fits(exit, body.size) && view.room.floor_below(exit).is_some();
    if open { away } else { -away }
}
