//! A cascade's map wraps around, so that when the cascade moves, only what is new has to be drawn.

use glam::{I64Vec2, UVec2};

use crate::render::passes::cascades::TexelRect;

/// The part of a rectangle that lies in one piece in the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Piece {
    pub texels: TexelRect,
    /// The texels that the whole map would hold, if it did not wrap.
    pub sheet: TexelRect,
}

impl Piece {
    /// Its top left corner in the map, and its size.
    pub fn in_map(&self) -> [UVec2; 2] {
        [self.texels.min - self.sheet.min, self.texels.size()].map(|texels| texels.as_uvec2())
    }

    pub fn is_whole_map(&self) -> bool {
        self.texels == self.sheet
    }
}

/// Cuts a rectangle, no larger than the map, where that wraps. `home` is any one of its sheets.
pub(super) fn pieces(texels: TexelRect, home: TexelRect) -> impl Iterator<Item = Piece> {
    let side = home.size();
    let first = texels.min - (texels.min - home.min).rem_euclid(side);
    let sheets = [I64Vec2::ZERO, I64Vec2::X, I64Vec2::Y, I64Vec2::ONE]
        .map(|step| TexelRect { min: first + step * side, max: first + (step + 1) * side });
    sheets.into_iter().filter_map(move |sheet| Some(Piece { texels: texels.within(sheet)?, sheet }))
}

/// What `new` has and `old` lacks, in up to two strips. They are of one size, and overlap.
pub(super) fn uncovered(old: TexelRect, new: TexelRect) -> impl Iterator<Item = TexelRect> {
    let kept = TexelRect { min: old.min.max(new.min), max: old.max.min(new.max) };
    let strips = [
        (new.min, new.max.with_x(kept.min.x)),
        (new.min.with_x(kept.max.x), new.max),
        (kept.min.with_y(new.min.y), kept.max.with_y(kept.min.y)),
        (kept.min.with_y(kept.max.y), kept.max.with_y(new.max.y)),
    ];
    strips.into_iter().filter_map(move |(min, max)| TexelRect { min, max }.within(new))
}

#[test]
fn the_pieces_of_a_move_cover_each_new_texel_once_at_its_wrapped_place() {
    const SIDE: i64 = 5;
    let square = |min: I64Vec2| TexelRect { min, max: min + SIDE };
    let texels = |rect: TexelRect| {
        (rect.min.y..rect.max.y)
            .flat_map(move |y| (rect.min.x..rect.max.x).map(move |x| I64Vec2::new(x, y)))
    };
    let home = square(I64Vec2::new(-7, 3));
    let old = square(I64Vec2::new(1, -4));
    for step in texels(TexelRect { min: I64Vec2::splat(1 - SIDE), max: I64Vec2::splat(SIDE) }) {
        let new = square(old.min + step);
        let mut drawn = Vec::new();
        for piece in uncovered(old, new).flat_map(|strip| pieces(strip, home)) {
            for texel in texels(piece.texels) {
                let place = piece.in_map()[0].as_i64vec2() + texel - piece.texels.min;
                assert_eq!(place, (texel - home.min).rem_euclid(I64Vec2::splat(SIDE)));
                drawn.push(texel);
            }
        }
        drawn.sort_by_key(|texel| (texel.y, texel.x));
        let is_new = |texel: &I64Vec2| !texels(old).any(|old| old == *texel);
        assert_eq!(drawn, texels(new).filter(is_new).collect::<Vec<_>>(), "{step}");
    }
}
