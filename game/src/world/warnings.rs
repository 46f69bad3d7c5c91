//! The glow where a hazard or a beam is about to be, which fills the simulation's own area, and
//! the glow round an enemy that winds up.

use circuitmind_sim::{Enemy, EnemyAction, Rect, Stage, Team, Threat};
use ferrite::scene::ParticleShape;
use glam::{Vec3, vec3};

use super::frame::{Frame, deepened};
use super::hazards::{WARNING, above_ground, add_band};
use super::in_lane;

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
        if let EnemyAction::Attacking { stage: Stage::Windup, timer, .. } = enemy.action {
            menace(frame, enemy, timer.fraction());
        }
        if let EnemyAction::Attacking { ref attack, stage: Stage::Windup, timer } = enemy.action
            && let Some(Threat::Beam) =
                run.rules.enemy(&enemy.kind).and_then(|it| it.threat(attack))
            && let Some(area) = state.beam_of(&run.rules, enemy)
        {
            glow(frame, area, [enemy.body.facing.sign(), 0.0], timer.fraction());
        }
    }
}

/// A halo and a rim from behind, and a glint on its face that peaks as the blow lands.
fn menace(frame: &mut Frame, enemy: &Enemy, progress: f32) {
    let danger = frame.content.theme.colors.danger;
    let size = enemy.body.size;
    let girth = size.x.max(size.y);
    let centre = in_lane(frame.moment.feet(&enemy.body)) + Vec3::Y * 0.55 * size.y;
    let halo = deepened(danger) * (0.5 + 1.5 * progress);
    frame.sprite(ParticleShape::Glow, centre - Vec3::Z * 0.4 * size.x, 1.0 + 1.9 * girth, halo);
    let behind = centre + vec3(0.0, 0.5 * size.y, -0.5 * size.x - 0.4);
    frame.shine(behind, deepened(danger), 5.0 * girth * progress, 1.0 + girth);
    let face = vec3(0.35 * size.x * enemy.body.facing.sign(), 0.1 * size.y, 0.5 * size.x + 1.0);
    let glint = (0.8 + 0.4 * girth) * progress * progress;
    frame.sprite(ParticleShape::Star, centre + face, glint, danger * 4.0);
}

/// It streams along `flow`, and `progress` is 1 as the blow lands.
fn glow(frame: &mut Frame, area: Rect, flow: [f32; 2], progress: f32) {
    add_band(frame, area, WARNING, flow, progress, frame.content.theme.colors.danger);
}
