//! Stats of running, jumping and dashing.

use crate::prove::finding::Finding;
use crate::prove::lab::Lab;
use crate::prove::occasions::button;
use crate::rules::vocabulary::Occasion;
use crate::*;

/// More tries than any count allows.
const TRIES: usize = 16;

pub fn run_speed(lab: &mut Lab, factor: f32) -> Finding {
    let mut speed = 0.0;
    for _ in 0..TICKS_PER_SECOND {
        lab.step_with(button(|it| &mut it.right), |it| it.state.player.body.velocity.x = speed);
        speed = lab.state.player.body.velocity.x;
    }
    Finding::exact("top speed, m/s", speed, lab.rules.player.run_speed * factor)
}

pub fn jump_height(lab: &mut Lab, factor: f32) -> Finding {
    lab.bring_about(Occasion::Jump);
    let from = lab.state.player.body.previous.y;
    lab.release();
    lab.steps_until(button(|it| &mut it.jump), |lab| lab.state.player.body.velocity.y <= 0.0);
    let height = lab.state.player.body.previous.y - from;
    Finding::exact("height of a jump", height, lab.rules.player.jump_height * factor).within(0.01)
}

pub fn air_jumps(lab: &mut Lab, count: f32) -> Finding {
    let jump = |_| {
        lab.press(button(|it| &mut it.jump));
        lab.count(|event| matches!(event, Event::Jumped { in_air: true, .. }))
    };
    Finding::count("jumps in the air", (0..TRIES).map(jump).sum(), count)
}

pub fn dash_charges(lab: &mut Lab, count: f32) -> Finding {
    for _ in 0..TRIES {
        lab.state.player.dash_recharge = 1.0;
        lab.step();
    }
    let dash = |_| {
        lab.state.player.action = PlayerAction::Free;
        lab.state.player.dash_recharge = 0.0;
        lab.press(button(|it| &mut it.dash));
        lab.count(|event| matches!(event, Event::Dashed { .. }))
    };
    Finding::count("dashes in a row", (0..TRIES).map(dash).sum(), count)
}

pub fn dash_recovery(lab: &mut Lab, factor: f32) -> Finding {
    lab.state.player.dash_charges = 0;
    let steps = lab.steps_until(Buttons::default(), |lab| lab.state.player.dash_charges > 0);
    Finding::seconds("seconds to regain a dash", steps, lab.rules.player.dash_recharge / factor)
}

pub fn dash_distance(lab: &mut Lab, factor: f32) -> Finding {
    lab.bring_about(Occasion::Dash);
    let from = lab.state.player.body.previous.x;
    lab.release();
    lab.steps_until(Buttons::default(), |lab| lab.state.player.action == PlayerAction::Free);
    let metres = lab.state.player.body.position.x - from;
    Finding::exact("length of a dash", metres, lab.rules.player.dash_distance * factor)
}
