//! Where each attack will land. Every outline is the simulation's own area.
//! The glow of a hazard or a beam is in `world/warnings.rs`.

use circuitmind_sim::{
    Enemy, EnemyAction, Hazard, HazardKind, Room, Stage, Team, Threat, Vec2, vec2 as metres,
};
use egui::{Align2, Pos2, Rect, vec2};
use ferrite::Color;

use super::Lens;
use crate::controls::DASH;
use crate::run::Run;
use crate::ui::{Canvas, Labels, Rank};
use crate::world::{above_ground, deepened};

/// Metres of a telegraph that has no end of its own, and between its chevrons.
const SIGHT_LENGTH: f32 = 8.0;
const CHEVRON_PITCH: f32 = 0.55;
/// A blast from the feet is centred this far above them.
const KNEE: Vec2 = metres(0.0, 0.5);
const WALL_WIDTH: f32 = 0.6;
/// A wall says what to do about it from this far off.
const WALL_NOTICE: f32 = 10.0;

/// Draws warnings in the lane.
struct Painter<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    lens: &'a Lens,
    room: &'a Room,
    color: Color,
    /// From 0 as the warning begins to 1 as the blow lands.
    progress: f32,
}

pub fn telegraphs<'a>(canvas: &mut Canvas<'a>, labels: &mut Labels<'a>, run: &Run, lens: &Lens) {
    let state = &run.state;
    let color = canvas.colors.danger;
    let room = state.layout(&run.rules);
    let hostile = || state.hazards.iter().filter(|hazard| hazard.team == Team::Enemy);
    for hazard in hostile().filter(|hazard| !hazard.is_active()) {
        let area = above_ground(room, hazard.area);
        let foot = metres(area.centre().x, area.min.y);
        let progress = hazard.warning.fraction();
        Painter { canvas, lens, room, color, progress }.ground(foot, area.size().x / 2.0);
    }
    for enemy in &state.enemies {
        if let EnemyAction::Attacking { ref attack, stage, timer } = enemy.action
            && let Some(threat) = run.rules.enemy(&enemy.kind).and_then(|it| it.threat(attack))
        {
            let mut painter = Painter { canvas, lens, room, color, progress: timer.fraction() };
            match stage {
                Stage::Windup => painter.windup(run, enemy, threat),
                Stage::Active => painter.under_way(enemy, threat),
                Stage::Recovery => {}
            }
        }
    }
    let feet = state.player.body.position;
    let seconds_away = |wall: &Hazard| (feet.x - wall.area.centre().x) / wall.speed;
    let is_coming = |it: &&Hazard| {
        it.kind == HazardKind::Wall
            && (0.0..WALL_NOTICE / it.speed.abs()).contains(&seconds_away(it))
    };
    let walls = hostile().filter(is_coming);
    if let Some(wall) = walls.min_by(|a, b| seconds_away(a).total_cmp(&seconds_away(b))) {
        let at = lens.point(metres(wall.area.centre().x, feet.y.max(wall.area.min.y)), 3.2);
        let mut layer = canvas.layer();
        layer.hints(at, Align2::CENTER_CENTER, &[(DASH, "Dash through")]);
        labels.add(Rank::Warning, "wall", layer);
    }
}

impl Painter<'_, '_> {
    fn windup(&mut self, run: &Run, enemy: &Enemy, threat: Threat) {
        let feet = self.lens.moment.feet(&enemy.body);
        let centre = feet + (enemy.body.centre() - enemy.body.position);
        let quarry = self.lens.moment.feet(&run.state.player.body);
        let clear = 0.6 * enemy.body.size.x;
        let room = self.room;
        let floor_under = |point: Vec2| {
            let floor = room.floor_below(point + metres(0.0, 0.1));
            metres(point.x, floor.unwrap_or(point.y))
        };
        match threat {
            Threat::Lunge { reach } => self.chevrons(feet, enemy.body.facing.sign(), reach),
            Threat::Quake => {
                for way in [-1.0, 1.0] {
                    self.chevrons(floor_under(centre), way, SIGHT_LENGTH);
                }
            }
            Threat::Swoop { reach } => self.sight(centre, enemy.aim, [clear, reach]),
            Threat::Shot { fan_degrees } => {
                let edges = if fan_degrees > 0.0 { &[-0.5, 0.5][..] } else { &[0.0] };
                for side in edges {
                    self.sight(
                        centre,
                        enemy.aim.rotated(side * fan_degrees),
                        [clear, SIGHT_LENGTH],
                    );
                }
            }
            Threat::Bomb { radius } => self.ground(quarry, radius * self.progress),
            Threat::Slam { radius } => self.blast(feet + KNEE, radius),
            Threat::Blast { radius } => self.blast(centre, radius),
            Threat::Wall { .. } => {
                let foot = floor_under(centre);
                self.ground(foot, WALL_WIDTH / 2.0);
                self.chevrons(foot, (quarry.x - feet.x).signum(), SIGHT_LENGTH);
            }
            // Its place is not chosen until it sets off.
            Threat::Leap { radius } | Threat::Burrow { radius } => {
                self.ground(floor_under(quarry), radius * self.progress)
            }
            Threat::Pull { radius } => {
                self.progress = 0.0;
                self.blast(feet + KNEE, radius);
                self.suction(feet, radius);
            }
            Threat::Aid { radius } => {
                self.color = self.canvas.colors.good;
                let ring = self.circle(centre, radius * self.progress.sqrt());
                self.canvas.dashes(&ring, 2.0, self.color.with_alpha(0.6));
            }
            _ => {}
        }
    }

    /// For attacks whose blow comes at the end of their active stage.
    fn under_way(&mut self, enemy: &Enemy, threat: Threat) {
        match (threat, enemy.pounce) {
            (Threat::Leap { radius } | Threat::Burrow { radius }, Some(pounce)) => {
                self.blast(pounce.to + KNEE, radius)
            }
            (Threat::Pull { radius }, _) => {
                let feet = self.lens.moment.feet(&enemy.body);
                self.blast(feet + KNEE, radius);
                self.suction(feet, radius);
            }
            _ => {}
        }
    }

    /// With a dark rim, so that it reads on a bright floor too.
    fn stroke(&mut self, points: &[Pos2], width: f32, alpha: f32) {
        self.canvas.line(points, width + 2.5, self.canvas.colors.glass.with_alpha(0.5 * alpha));
        self.canvas.line(points, width, self.color.with_alpha(alpha));
    }

    fn circle(&self, centre: Vec2, radius: f32) -> Vec<Pos2> {
        let rim = |step: u8| centre + metres(radius, 0.0).rotated(7.5 * f32::from(step));
        (0..=48).map(|step| self.lens.point(rim(step), 0.0)).collect()
    }

    /// A dome on the ground, clear in the middle, and a wave that swells to meet its rim.
    fn blast(&mut self, centre: Vec2, radius: f32) {
        let under = self.room.solids.iter().filter(|solid| {
            (solid.min.x..=solid.max.x).contains(&centre.x) && solid.max.y <= centre.y
        });
        let depth = under.map(|solid| centre.y - solid.max.y).fold(f32::INFINITY, f32::min);
        let rim = self.dome(centre, radius, depth);
        self.glow_inside(&rim, &self.dome(centre, 0.72 * radius, depth), 0.3 + 0.3 * self.progress);
        let wave = radius * self.progress;
        if wave > 0.0 {
            let crest = self.dome(centre, wave, depth);
            self.glow_inside(&crest, &self.dome(centre, 0.8 * wave, depth), 0.4);
            self.canvas.line(crest, 1.5, self.color);
        }
        self.stroke(&rim, 3.5 + 2.0 * self.progress, 1.0);
        // A platform is marked too, though the blow reaches through it.
        let drop = self.room.floor_below(centre).map(|floor| centre.y - floor);
        if let Some(drop) = drop.filter(|&drop| drop < radius) {
            self.ground(centre - metres(0.0, drop), (radius * radius - drop * drop).sqrt());
        }
    }

    /// The part of a circle that is above a floor `depth` under its centre.
    fn dome(&self, centre: Vec2, radius: f32, depth: f32) -> Vec<Pos2> {
        let half = 90.0 + (depth / radius).min(1.0).asin().to_degrees();
        let rim = |step: i8| centre + metres(0.0, radius).rotated(half * f32::from(step) / 20.0);
        (-20..=20).map(|step| self.lens.point(rim(step), 0.0)).collect()
    }

    /// It fades from `alpha` at the `outer` line to nothing at the `inner`.
    fn glow_inside(&mut self, outer: &[Pos2], inner: &[Pos2], alpha: f32) {
        let color = deepened(self.color);
        for (outer, inner) in outer.windows(2).zip(inner.windows(2)) {
            self.canvas.gradient(&[outer[0], outer[1], inner[1], inner[0]], |corner| {
                color.with_alpha(alpha * f32::from(outer.contains(&corner)))
            });
        }
    }

    fn ground(&mut self, middle: Vec2, half: f32) {
        let [left, right] =
            [-half, half].map(|side| self.lens.point(middle + metres(side, 0.0), 0.0));
        let strip = Rect::from_two_pos(left, right + vec2(0.0, 9.0));
        self.canvas.fill(strip, self.canvas.colors.glass.with_alpha(0.55));
        self.canvas.hatch(strip, 12.0, 2.0 * self.canvas.time, self.color);
    }

    fn sight(&mut self, from: Vec2, way: Vec2, span: [f32; 2]) {
        let ends = span.map(|along| self.lens.point(from + way * along, 0.0));
        self.canvas.dashes(&ends, 2.5, self.color.with_alpha(0.4 + 0.6 * self.progress));
    }

    fn chevron(&mut self, tip: Pos2, way: f32, alpha: f32) {
        self.stroke(&[tip + vec2(-9.0 * way, -6.0), tip, tip + vec2(-9.0 * way, 6.0)], 3.5, alpha);
    }

    fn chevrons(&mut self, feet: Vec2, way: f32, reach: f32) {
        for chevron in 1..=(reach / CHEVRON_PITCH) as u8 {
            let along = CHEVRON_PITCH * f32::from(chevron);
            let alpha = if along / reach < 1.3 * self.progress { 1.0 } else { 0.5 };
            self.chevron(self.lens.point(feet + metres(way * along, 0.0), 0.12), way, alpha);
        }
    }

    /// Chevrons that stream in from both sides.
    fn suction(&mut self, feet: Vec2, radius: f32) {
        for (way, chevron) in
            [-1.0, 1.0].into_iter().flat_map(|way| (0..5_u8).map(move |it| (way, it)))
        {
            let left = 1.0 - (f32::from(chevron) + (4.0 * self.canvas.time).fract()) / 5.0;
            let tip = feet + metres(-way * (1.0 + (radius + 4.0) * left), 0.8);
            self.chevron(self.lens.point(tip, 0.0), way, 1.0 - 0.8 * left);
        }
    }
}
