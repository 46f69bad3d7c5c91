//! What the player can do with the drop, door or station at hand.

use circuitmind_sim::{Focus, Rarity, StallKind, Uid};
use egui::{Align2, Pos2, Rect, pos2, vec2};

use super::card::{Appraisal, Appraiser, WIDTH};
use super::overlay::Lens;
use super::{Canvas, Labels, Rank};
use crate::controls::{EQUIP, INTERACT, SALVAGE_DROP};
use crate::run::Run;

/// The HUD keeps this much of the screen's top and bottom.
const TOP_CLEARANCE: f32 = 92.0;
const BOTTOM_CLEARANCE: f32 = 24.0;
const GAP: f32 = 8.0;

pub fn prompt<'a>(
    canvas: &Canvas<'a>,
    labels: &mut Labels<'a>,
    run: &Run,
    lens: &Lens,
    appraiser: &mut Appraiser,
) {
    let state = &run.state;
    let (place, text) = match state.focus().filter(|_| state.outcome.is_none()) {
        Some(Focus::Drop(uid)) => return drop_card(canvas, labels, run, lens, appraiser, uid),
        Some(Focus::Door(index)) => {
            let rare_left = state.drops.iter().any(|drop| drop.item.rarity >= Rarity::Rare);
            let door = state.room.doors[index];
            let sector = door.sector.and_then(|index| run.rules.sectors().get(index));
            let enter = sector.map_or("Enter".to_owned(), |it| format!("Enter {}", it.name));
            (door.position, enter + if rare_left { ", and leave a rare item behind" } else { "" })
        }
        Some(Focus::Station) => match state.room.station {
            Some(station) if station.price > 0 => {
                (station.position, format!("Repair for {} scrap", station.price))
            }
            _ => (state.player.body.position, "Repair, free".to_owned()),
        },
        Some(Focus::Stall(index)) => {
            let stall = &state.room.stalls[index];
            let text = match stall.kind {
                StallKind::Merchant => "Trade",
                StallKind::Bench => "Reroll, lock or upgrade",
                StallKind::Shrine => "Choose a gift",
                StallKind::Bargain => "Pay in maximum HP",
            };
            (stall.position, text.to_owned())
        }
        None => return appraiser.forget(),
    };
    let mut layer = canvas.layer();
    layer.hints(lens.point(place, -0.5), Align2::CENTER_TOP, &[(INTERACT, &text)]);
    labels.add(Rank::Notice, "hints", layer);
}

/// In a fight, a short card keeps to the top corner, above the lane.
/// Afterwards the whole card stands by the drop.
fn drop_card<'a>(
    canvas: &Canvas<'a>,
    labels: &mut Labels<'a>,
    run: &Run,
    lens: &Lens,
    appraiser: &mut Appraiser,
    uid: Uid,
) {
    let Some(drop) = run.state.drops.iter().find(|drop| drop.item.uid == uid) else { return };
    let Some(appraisal) = appraiser.appraise(run, uid, canvas.time) else { return };
    let foot = lens.point(drop.position, -0.5);
    let hints = [(EQUIP, "Equip"), (INTERACT, "Pick up"), (SALVAGE_DROP, "Salvage")];
    let mut keys = canvas.layer();
    keys.hints(foot, Align2::CENTER_TOP, &hints);
    labels.add(Rank::Notice, "hints", keys);

    let mut layer = canvas.layer();
    let entrance = canvas.entrance(appraisal.since);
    let bounds = canvas.bounds.shrink(canvas.theme.spacing.margin.0);
    let (corner, side) = if run.state.room.cleared {
        whole_card(&mut layer, appraisal, foot, bounds)
    } else {
        appraisal.summary(canvas).show(&mut layer, Pos2::ZERO, bounds.height() / 2.0);
        (pos2(bounds.right() - WIDTH, TOP_CLEARANCE), -1.0)
    };
    let mut card = canvas.layer();
    card.paste(layer, corner.to_vec2() - vec2(side * 16.0 * (1.0 - entrance), 0.0), entrance);
    labels.add(Rank::Card, uid, card);
}

/// Draws both panels from the origin.
/// Gives where they belong, and on which side of the drop that is.
fn whole_card(canvas: &mut Canvas, appraisal: &Appraisal, foot: Pos2, bounds: Rect) -> (Pos2, f32) {
    let description = appraisal.description(canvas);
    let consequences = appraisal.consequences(canvas);
    let most = canvas.bounds.height() - TOP_CLEARANCE - BOTTOM_CLEARANCE;
    let first = description.size().y;
    let second = consequences.as_ref().map_or(0.0, |column| column.size().y);
    let (beside, size) = if first + GAP + second <= most {
        (vec2(0.0, first + GAP), vec2(WIDTH, first + GAP + second))
    } else {
        (vec2(WIDTH + GAP, 0.0), vec2(2.0 * WIDTH + GAP, first.max(second).min(most)))
    };

    let side = if foot.x > bounds.center().x { -1.0 } else { 1.0 };
    let centre = (foot.x + side * (150.0 + size.x / 2.0))
        .min(bounds.right() - size.x / 2.0)
        .max(bounds.left() + size.x / 2.0);
    let top = (foot.y - size.y).min(TOP_CLEARANCE + most - size.y).max(TOP_CLEARANCE);
    let corner = pos2(centre - size.x / 2.0, top);

    description.show(canvas, Pos2::ZERO, most);
    if let Some(consequences) = consequences {
        consequences.show(canvas, beside.to_pos2(), most);
    }
    (corner, side)
}
