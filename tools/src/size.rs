//! The `--size` flag.

const LONGEST_SIDE: u32 = 16_384;

/// Reads `N` for a square, or `WxH`.
pub fn parse(text: &str) -> Result<[u32; 2], String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side =
        |digits: &str| digits.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    let size = side(width).zip(side(height)).map(<[u32; 2]>::from);
    size.ok_or_else(|| {
        format!("write N or WxH, such as 512 or 1280x720, with sides from 1 to {LONGEST_SIDE}")
    })
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn a_size_is_a_square_or_two_sides() {
        assert_eq!(
            [parse("512"), parse("640X360"), parse("2 x 3")],
            [Ok([512, 512]), Ok([640, 360]), Ok([2, 3])]
        );
        assert!(["0", "x", "5x", "-1", "1x2x3", "99999"].iter().all(|text| parse(text).is_err()));
    }
}
