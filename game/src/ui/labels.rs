//! The one layout of everything that is written over play, so that nothing covers anything else.
//! To add a label, draw it on a [`Canvas::layer`] where it belongs, and give that to
//! [`Labels::add`].

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use egui::{Rect, Vec2, pos2, vec2};

use super::Canvas;

const GAP: f32 = 2.0;
/// At each side of bare text, so that 14 beside 14 does not read as 1414.
const WORD_MARGIN: f32 = 6.0;
/// A label that is moved further than this gets a line to where it belongs.
const LEADER_FROM: f32 = 20.0;

/// Earlier ranks choose their places first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rank {
    /// It never moves.
    Hud,
    /// An item's card. Where it has no room, the HUD makes way.
    Card,
    /// What a button would do, messages and banners.
    Notice,
    /// An attack is coming, or an enemy is out of sight.
    Warning,
    /// An elite's name, and what can be walked up to: doors, drops, objectives and wares.
    Name,
    Bar,
    Number,
    /// The name of an affix or a skill that has fired.
    Cause,
}

impl Rank {
    /// How many points it may be moved. With no room that near, it is left out.
    fn reach(self) -> f32 {
        match self {
            Self::Hud => 0.0,
            Self::Card | Self::Notice => 400.0,
            Self::Name => 180.0,
            Self::Warning => 70.0,
            Self::Number | Self::Cause => 80.0,
            Self::Bar => 32.0,
        }
    }
}

/// What may be said at the foot of the screen. Only the earliest of them shows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Footer {
    Message,
    Story,
    Elite,
    Lesson,
}

struct Label<'a> {
    rank: Rank,
    key: u64,
    layer: Canvas<'a>,
}

/// How far each label was moved in the last frame, so that it does not hop from side to side.
#[derive(Default)]
pub struct Shifts(HashMap<u64, Vec2>);

#[derive(Default)]
pub struct Labels<'a> {
    labels: Vec<Label<'a>>,
    kept_clear: Vec<Rect>,
    kept_readable: Option<Rect>,
    footer: Option<(Footer, Canvas<'a>)>,
}

impl<'a> Labels<'a> {
    /// `key` tells it from the rest of its rank, from frame to frame.
    pub fn add(&mut self, rank: Rank, key: impl Hash, layer: Canvas<'a>) {
        let key = BuildHasherDefault::<DefaultHasher>::default().hash_one((rank, key));
        self.labels.push(Label { rank, key, layer });
    }

    pub fn offer_footer(&mut self, kind: Footer, layer: Canvas<'a>) {
        if self.footer.as_ref().is_none_or(|(other, _)| kind < *other) {
            self.footer = Some((kind, layer));
        }
    }

    /// For what something else will draw.
    pub fn keep_clear(&mut self, area: Rect) {
        self.kept_clear.push(area);
    }

    /// For the robot, which numbers and affixes' names keep off.
    pub fn keep_readable(&mut self, area: Rect) {
        self.kept_readable = Some(area);
    }

    pub fn draw(mut self, canvas: &mut Canvas<'a>, last_frame: &Shifts) -> Shifts {
        if let Some((kind, layer)) = self.footer.take() {
            self.add(Rank::Notice, kind, layer);
        }
        self.labels.sort_by_key(|label| label.rank);
        let screen = canvas.bounds;
        let mut taken = self.kept_clear;
        let mut placed: Vec<(Label, Rect, Vec2)> = Vec::new();
        for label in self.labels {
            let floats = label.rank >= Rank::Number;
            taken.extend(self.kept_readable.take_if(|_| floats));
            let margin = if floats { WORD_MARGIN } else { 0.0 };
            let wanted = label.layer.extent().expand2(vec2(margin, 0.0));
            if !wanted.is_positive() || !screen.intersects(wanted) {
                continue;
            }
            let last = last_frame.0.get(&label.key).copied();
            let shift = match (label.rank, free_shift(wanted, label.rank, last, &taken, screen)) {
                (Rank::Hud, _) => Vec2::ZERO,
                (_, Some(shift)) => shift,
                (Rank::Card, None) => {
                    placed.retain(|(_, area, _)| !area.intersects(wanted));
                    Vec2::ZERO
                }
                (_, None) => continue,
            };
            taken.push(wanted.translate(shift));
            placed.push((label, wanted.translate(shift), shift));
        }
        for (label, area, shift) in &placed {
            if label.rank == Rank::Name && shift.length() > LEADER_FROM {
                let home = area.center_bottom() - *shift;
                canvas.line([area.clamp(home), home], 1.0, canvas.colors.text.with_alpha(0.5));
            }
        }
        let shifts = placed.iter().map(|(label, _, shift)| (label.key, *shift)).collect();
        for (label, _, shift) in placed {
            canvas.paste(label.layer, shift, 1.0);
        }
        Shifts(shifts)
    }
}

/// The least move that puts `wanted` on the screen and clear of all that is `taken`.
fn free_shift(
    wanted: Rect,
    rank: Rank,
    last: Option<Vec2>,
    taken: &[Rect],
    screen: Rect,
) -> Option<Vec2> {
    let reach = rank.reach();
    let near: Vec<_> = taken.iter().filter(|it| it.intersects(wanted.expand(reach))).collect();
    let is_free = |shift: &Vec2| {
        let area = wanted.translate(*shift);
        shift.length() <= reach
            && screen.expand(0.01).contains_rect(area)
            && near.iter().all(|other| !other.intersects(area))
    };
    let corner = wanted.min.min(screen.max - wanted.size()).max(screen.min);
    if let Some(shift) = [corner - wanted.min].into_iter().chain(last).find(is_free) {
        return Some(shift);
    }
    // The nearest free place touches a neighbour, or is in line with where it belongs.
    let size = wanted.size() + Vec2::splat(GAP);
    let lefts = near.iter().flat_map(|it| [it.left() - size.x, it.right() + GAP]).chain([corner.x]);
    let tops = near.iter().flat_map(|it| [it.top() - size.y, it.bottom() + GAP]).chain([corner.y]);
    // Up is best: below a label is the thing that it names.
    let cost = |shift: &Vec2| (*shift * vec2(1.3, if shift.y > 0.0 { 2.0 } else { 1.0 })).length();
    lefts
        .flat_map(|left| tops.clone().map(move |top| pos2(left, top) - wanted.min))
        .filter(is_free)
        .min_by(|a, b| cost(a).total_cmp(&cost(b)))
}
