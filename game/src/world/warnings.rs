//! The glow where a hazard or a beam is about to be. It fills the simulation's own area.

use circuitmind_sim::{EnemyAction, Rect, Stage, Team, Threat};
use glam::vec3;

use super::frame::{Frame, deepened};
use super::hazards::{WARNING, above_ground, add_band};

pub fn draw(frame: &mut Frame) {
    let run = frame.run;
    let state = &run.state;
    for hazard in state.hazards.iter().filter(|it| it.team == Team::Enemy && !it.is_active()) {
        let area = above_ground(state.layout(&run.rules), hazard.area);
        let progress = hazard.warning.fraction();
        glow(frame, area, [0.0, 1.0], progress);
        let color = deepened(frame.content.theme.colors.danger);
        frame.shine(vec3(area.centre().x, area.min.y + 0.7, 0.3), color, 2.0 + 6.0 * progress, 3.0);
    }
    for enemy in &state.enemies {
        if let EnemyAction::Attacking { ref attack, stage: Stage::Windup, timer } = enemy.action
            && let Some(Threat::Beam) =
                run.rules.enemy(&enemy.kind).and_then(|it| it.threat(attack))
            && let Some(area) = state.beam_of(&run.rules, enemy)
        {
            glow(frame, area, [enemy.body.facing.sign(), 0.0], timer.fraction());
        }
    }
}

/// It streams along `flow`, and `progress` is 1 as the blow lands.
fn glow(frame: &mut Frame, area: Rect, flow: [f32; 2], progress: f32) {
    add_band(frame, area, WARNING, flow, progress, frame.content.theme.colors.danger);
}
