//! The edges of the screen in play: health, bonuses, weapons, skills, progress and the boss's bar.

mod route;
mod story;

use circuitmind_sim::{Affliction, Enemy, Player, Slot, TICK_SECONDS};
use egui::{Align2, Pos2, Rect, pos2, vec2};
use ferrite::Color;

use super::canvas::Font;
use super::overlay::execute_mark;
use super::widgets::{chamfered, leaning, rect, span};
use super::{Canvas, Labels, Rank, figure};
use crate::content::Theme;
use crate::controls::{self, Binding};
use crate::glyph::Glyph;
use crate::run::Run;
use crate::world::LOW_HEALTH;

const TRAIL_SECONDS: f32 = 0.45;
const MOST_BONUSES: usize = 9;
const VITALS_WIDTH: f32 = 330.0;
const PROGRESS_WIDTH: f32 = 290.0;
const WEAKNESS_HEIGHT: f32 = 46.0;
const WIDEST_BOSS_BAR: f32 = 560.0;

pub fn hud<'a>(canvas: &Canvas<'a>, labels: &mut Labels<'a>, run: &Run) {
    let safe = canvas.bounds.shrink(canvas.theme.spacing.margin.0);
    let mut pin = |draw: &dyn Fn(&mut Canvas)| {
        let mut layer = canvas.layer();
        draw(&mut layer);
        labels.add(Rank::Hud, (), layer);
    };
    pin(&|layer| vitals(layer, &run.state.player, safe.left_top()));
    let mut corner = safe.left_top() + vec2(0.0, 64.0);
    for affliction in run.state.player.statuses.iter() {
        if let Some((percent, most)) = weakness(run, affliction) {
            pin(&|layer| weakness_row(layer, affliction, percent, most, corner));
            corner.y += WEAKNESS_HEIGHT + 4.0;
            if run.rules.statuses().any(|it| it.id == affliction.status && it.dash_sheds) {
                let cure = [(controls::DASH, "Dash to shed it")];
                pin(&|layer| _ = layer.hints(corner, Align2::LEFT_TOP, &cure));
                corner.y += 34.0;
            }
        }
    }
    for condition in &conditions(canvas.theme, run) {
        pin(&|layer| condition_row(layer, condition, corner));
        corner.y += 25.0;
    }
    pin(&|layer| route::progress(layer, run, safe.right_top()));
    pin(&|layer| loadout(layer, run, safe.left_bottom()));
    let between = safe.with_min_x(safe.left() + VITALS_WIDTH);
    let between = between.with_max_x(safe.right() - PROGRESS_WIDTH);
    if let Some(boss) = run.state.boss() {
        pin(&|layer| boss_bar(layer, run, boss, between));
    } else if let Some(mission) = run.state.room.mission {
        pin(&|layer| route::objective(layer, run, mission, between));
    }
    story::story(canvas, labels, run);
}

/// For a status that stacks and makes hits hurt more: by what percentage, and its most stacks.
fn weakness(run: &Run, affliction: &Affliction) -> Option<(f32, u32)> {
    let tuning = run.rules.statuses().find(|it| it.id == affliction.status)?;
    (tuning.damage_taken > 0.0 && tuning.stacks > 1)
        .then_some((tuning.damage_taken * affliction.stacks as f32, tuning.stacks))
}

/// It says what it costs, with a pip for each stack and a fuse for its time.
fn weakness_row(
    canvas: &mut Canvas,
    affliction: &Affliction,
    percent: f32,
    most: u32,
    corner: Pos2,
) {
    let Affliction { status, stacks, timer, .. } = *affliction;
    let colors = canvas.colors;
    let color = canvas.theme.status(status);
    let plate = rect(corner.x, corner.y, VITALS_WIDTH, WEAKNESS_HEIGHT);
    canvas.plate(plate);
    canvas.outline(chamfered(plate, 5.0), 2.0, color.with_alpha(0.4 + 0.6 * canvas.pulse(1.2)));
    canvas.glyph(
        canvas.theme.status_glyph(status),
        plate.left_center() + vec2(24.0, 0.0),
        26.0,
        color,
    );
    let row = rect(plate.left() + 46.0, plate.top() + 6.0, VITALS_WIDTH - 60.0, 20.0);
    let text = format!("You take +{percent:.0}% damage");
    let cost =
        canvas.text(row.right_center(), Align2::RIGHT_CENTER, &text, Font::Strong, colors.text);
    let width = cost.left() - row.left() - 6.0;
    canvas.clipped(row.left_center(), width, &status.name(), Font::Heading, color);
    let pips = rect(row.left(), row.bottom() + 3.0, row.width(), 6.0);
    let most = most.min(20);
    for pip in 0..most {
        let [from, to] = [0.0, 0.88].map(|end| (pip as f32 + end) / most as f32);
        canvas.bar(pips, from, to, if pip < stacks { color } else { colors.edge });
    }
    let fuse = rect(row.left(), pips.bottom() + 3.0, row.width(), 2.0);
    canvas.bar(fuse, 0.0, 1.0 - timer.fraction(), colors.muted);
}

fn vitals(canvas: &mut Canvas, player: &Player, corner: Pos2) {
    let colors = canvas.colors;
    let plate = rect(corner.x, corner.y, VITALS_WIDTH, 56.0);
    let share = |hp: f32| hp / player.max_hp;
    let color = if share(player.hp) < LOW_HEALTH { colors.danger } else { colors.health };
    canvas.panel(plate, colors.accent);
    let number = pos2(plate.left() + 46.0, plate.center().y);
    let label = format!("{}", player.hp.ceil());
    canvas.text(number, Align2::CENTER_CENTER, &label, Font::Title, color);

    let bar = rect(plate.left() + 92.0, plate.top() + 12.0, 222.0, 16.0);
    meter(canvas, "health", bar, share(player.hp), color);
    if player.reserved_hp > 0.0 {
        let reserved = span(bar, share(player.usable_hp()), 1.0);
        canvas.hatch(reserved.shrink2(vec2(1.0, 0.0)), 6.0, 0.0, colors.system_override);
        canvas.outline(leaning(reserved), 1.0, colors.system_override);
    }
    let strip = rect(bar.left() + 2.0, bar.top() - 5.0, bar.width(), 4.0);
    canvas.bar(strip, 0.0, share(player.barrier), colors.barrier);

    let under = bar.bottom() + 13.0;
    let mut notes = vec![format!("{} max", player.max_hp.ceil())];
    notes.extend((player.reserved_hp > 0.0).then(|| format!("{:.0} reserved", player.reserved_hp)));
    notes.extend((player.barrier >= 0.5).then(|| format!("+{:.0}", player.barrier)));
    let at = pos2(bar.right(), under);
    let note = canvas.text(at, Align2::RIGHT_CENTER, &notes.join(" · "), Font::Small, colors.muted);
    let pitch =
        ((note.left() - bar.left() - 6.0) / player.max_dash_charges.max(1) as f32).min(34.0);
    for charge in 0..player.max_dash_charges {
        let pip = rect(bar.left() - 2.0 + charge as f32 * pitch, under - 3.0, pitch - 4.0, 6.0);
        let full =
            (player.dash_charges as f32 + player.dash_recharge - charge as f32).clamp(0.0, 1.0);
        canvas.bar(pip, 0.0, 1.0, colors.edge);
        let color = if charge < player.dash_charges { colors.accent } else { colors.muted };
        canvas.bar(pip, 0.0, full, color);
    }
}

/// A bar whose losses linger for a moment.
fn meter(canvas: &mut Canvas, name: &str, bar: Rect, share: f32, color: Color) {
    canvas.bar(bar, 0.0, 1.0, canvas.colors.edge);
    canvas.bar(bar, share, canvas.animate(name, share, TRAIL_SECONDS), canvas.colors.scrap);
    canvas.bar(bar, 0.0, share, color);
}

/// A status or a live bonus.
struct Condition {
    glyph: Glyph,
    color: Color,
    name: String,
    text: String,
    /// The time left, if it runs out.
    seconds: Option<f32>,
}

/// Statuses, then live bonuses, one to a row.
fn conditions(theme: &Theme, run: &Run) -> Vec<Condition> {
    let statuses = run.state.player.statuses.iter().filter(|it| weakness(run, it).is_none());
    let statuses = statuses.map(|affliction| {
        let Affliction { status, stacks, timer, .. } = *affliction;
        Condition {
            glyph: theme.status_glyph(status),
            color: theme.status(status),
            name: status.name().to_owned(),
            text: if stacks > 1 { format!("×{stacks}") } else { String::new() },
            seconds: Some(timer.remaining() * TICK_SECONDS),
        }
    });
    let bonuses = run.state.bonuses(&run.rules).into_iter().take(MOST_BONUSES);
    let bonuses = bonuses.map(|bonus| Condition {
        glyph: Glyph::Up,
        color: theme.colors.accent,
        name: bonus.name.to_string(),
        text: bonus.text,
        seconds: bonus.seconds,
    });
    statuses.chain(bonuses).collect()
}

fn condition_row(canvas: &mut Canvas, condition: &Condition, corner: Pos2) {
    let Condition { glyph, color, ref name, ref text, seconds } = *condition;
    let mut text = text.clone();
    if let Some(seconds) = seconds {
        text += &format!("  {:.0} s", seconds.ceil());
    }
    let mut row = canvas.layer();
    let middle = 11.0;
    row.glyph(glyph, pos2(14.0, middle), 11.0, color);
    let name = row.text(pos2(26.0, middle), Align2::LEFT_CENTER, name, Font::Strong, color);
    let at = pos2(name.right() + 6.0, middle);
    let end = row.clipped(at, 290.0 - name.width(), &text, Font::Small, row.colors.text);
    let plate = rect(corner.x, corner.y, end.right() + 10.0, 2.0 * middle);
    canvas.plate(plate);
    canvas.paste(row, plate.min.to_vec2(), 1.0);
}

/// The two weapons with the damage that they deal now, then the skills.
fn loadout(canvas: &mut Canvas, run: &Run, corner: Pos2) {
    let colors = canvas.colors;
    let mut place = Align2::LEFT_BOTTOM.anchor_size(corner, vec2(132.0, 54.0));
    for (slot, binding) in [(Slot::Blade, controls::STRIKE), (Slot::Gun, controls::SHOOT)] {
        let Some(weapon) = run.state.inventory.worn(slot) else { continue };
        tile(canvas, place, canvas.theme.rarity(weapon.rarity), binding);
        canvas.icon(&weapon.base, place.left_center() + vec2(42.0, 1.0), 68.0, 1.0);
        let damage = run.state.weapon_damage(&run.rules, slot);
        let shown = canvas.animate(slot.name(), damage, 2.0 * TRAIL_SECONDS);
        let color = if shown < damage {
            colors.good
        } else if shown > damage {
            colors.danger
        } else {
            colors.text
        };
        let at = place.right_top() + vec2(-12.0, 21.0);
        canvas.text(at, Align2::RIGHT_CENTER, &figure(shown), Font::Heading, color);
        let at = place.right_top() + vec2(-12.0, 39.0);
        canvas.text(at, Align2::RIGHT_CENTER, "Dmg", Font::Caption, colors.muted);
        place = place.translate(vec2(place.width() + 8.0, 0.0));
    }
    place.set_width(place.height());
    for (skill, binding) in run.state.player.skills.iter().zip(controls::SKILLS) {
        let Some(skill) = skill else { continue };
        let ready = skill.remaining <= 0.0;
        tile(canvas, place, if ready { colors.accent } else { colors.edge }, binding);
        canvas.icon(&skill.chip, place.center(), 44.0, if ready { 1.0 } else { 0.3 });
        if !ready {
            let track = rect(place.left() + 6.0, place.bottom() - 8.0, place.width() - 16.0, 3.0);
            canvas.bar(track, 0.0, 1.0 - skill.remaining / skill.cooldown, colors.accent);
            let at = place.center();
            let label = skill.remaining.ceil().to_string();
            canvas.outlined_text(at, Align2::CENTER_CENTER, &label, Font::Heading, colors.text);
        }
        place = place.translate(vec2(place.width() + 8.0, 0.0));
    }
}

fn tile(canvas: &mut Canvas, place: Rect, tint: Color, binding: Binding) {
    canvas.polygon(chamfered(place, 8.0), canvas.colors.glass);
    canvas.outline(chamfered(place, 8.0), 1.0, tint.with_alpha(tint.0.w * 0.6));
    canvas.key(place.left_top() + vec2(9.0, -4.0), binding);
}

fn boss_bar(canvas: &mut Canvas, run: &Run, boss: &Enemy, room: Rect) {
    let colors = canvas.colors;
    let is_lesser = run.rules.enemy(&boss.kind).is_some_and(|kind| kind.miniboss);
    let width = (room.width() - 16.0).min(WIDEST_BOSS_BAR * if is_lesser { 0.75 } else { 1.0 });
    let plate = Align2::CENTER_TOP.anchor_size(room.center_top(), vec2(width, 56.0));
    canvas.panel(plate, colors.danger);
    let bar = rect(plate.left() + 16.0, plate.bottom() - 21.0, plate.width() - 36.0, 11.0);
    let marks: Vec<f32> =
        run.rules.enemy(&boss.kind).into_iter().flat_map(|kind| kind.phase_marks()).collect();
    let heading = bar.translate(vec2(0.0, -22.0));
    let phase = match marks.len() {
        0 => String::new(),
        later => format!("Phase {}/{}", boss.phase + 1, later + 1),
    };
    let label = boss.name.to_uppercase();
    let at = heading.right_center();
    let phase = canvas.text(at, Align2::RIGHT_CENTER, &phase, Font::Caption, colors.muted);
    let width = phase.left() - heading.left() - 8.0;
    canvas.clipped(heading.left_center(), width, &label, Font::Heading, colors.text);
    meter(canvas, &boss.kind, bar, boss.hp / boss.max_hp, colors.danger);
    for mark in marks {
        canvas.bar(bar, mark - 0.003, mark + 0.003, colors.glass);
    }
    execute_mark(canvas, bar, run.state.execute_mark(&run.rules, boss));
}
