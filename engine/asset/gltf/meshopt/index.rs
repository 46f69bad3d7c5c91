//! The two index codecs.

use super::{Stream, unzigzag};

/// Each index is a step from one of two running values.
pub fn sequence(bytes: &[u8], count: usize) -> Option<Vec<u32>> {
    let mut stream = Stream(bytes);
    stream.version(0xd0)?;
    stream.take_last(4)?;
    let mut running = [0u32; 2];
    let mut next = |_| {
        let code = stream.number()?;
        let value = &mut running[code as usize & 1];
        *value = value.wrapping_add(unzigzag(code >> 1));
        Some(*value)
    };
    (0..count).map(&mut next).collect()
}

/// Each triangle is one byte that says which recent edge or corners it reuses.
pub fn triangles(bytes: &[u8], count: usize) -> Option<Vec<u32>> {
    let mut stream = Stream(bytes);
    let has_steps = stream.version(0xe0)? == 1;
    let codes = stream.take(count / 3)?;
    let common_pairs = stream.take_last(16)?;
    let mut decoder = Decoder {
        stream,
        edges: Recent::default(),
        corners: Recent::default(),
        unused: 0,
        spelt: 0,
    };
    let mut indices = Vec::with_capacity(count);
    for &code in codes {
        indices.extend(match code {
            ..0xf0 => decoder.on_recent_edge(code >> 4, code & 15, has_steps)?,
            0xf0..0xfe => decoder.apart(0, common_pairs[usize::from(code & 15)])?,
            _ => {
                let pair = decoder.stream.byte()?;
                if pair == 0 {
                    decoder.unused = 0;
                }
                decoder.apart(if code == 0xfe { 0 } else { 15 }, pair)?
            }
        });
    }
    (decoder.stream.0.is_empty() && indices.len() == count).then_some(indices)
}

struct Decoder<'a> {
    stream: Stream<'a>,
    edges: Recent<[u32; 2]>,
    corners: Recent<u32>,
    /// The first vertex that no triangle has used yet.
    unused: u32,
    /// The last vertex that had to be spelt out.
    spelt: u32,
}

impl Decoder<'_> {
    fn on_recent_edge(&mut self, edge: u8, corner: u8, has_steps: bool) -> Option<[u32; 3]> {
        let [a, b] = self.edges.get(edge);
        let new = match corner {
            13 if has_steps => Some(self.step(u32::MAX)),
            14 if has_steps => Some(self.step(1)),
            0 | 15 => Some(self.new_corner(corner)?),
            _ => None,
        };
        let c = new.unwrap_or(self.corners.get(corner));
        self.corners.extend(new);
        self.edges.extend([[c, b], [a, c]]);
        Some([a, b, c])
    }

    fn apart(&mut self, first: u8, pair: u8) -> Option<[u32; 3]> {
        let before = self.corners.clone();
        let mut triangle = [0; 3];
        for (corner, code) in triangle.iter_mut().zip([first, pair >> 4, pair & 15]) {
            if let 1..15 = code {
                *corner = before.get(code - 1);
            } else {
                *corner = self.new_corner(code)?;
                self.corners.extend([*corner]);
            }
        }
        let [a, b, c] = triangle;
        self.edges.extend([[b, a], [c, b], [a, c]]);
        Some(triangle)
    }

    fn new_corner(&mut self, code: u8) -> Option<u32> {
        if code == 0 {
            self.unused += 1;
            return Some(self.unused - 1);
        }
        self.stream.number().map(|difference| self.step(unzigzag(difference)))
    }

    fn step(&mut self, by: u32) -> u32 {
        self.spelt = self.spelt.wrapping_add(by);
        self.spelt
    }
}

/// The last sixteen, by age.
#[derive(Clone, Default)]
struct Recent<T> {
    ring: [T; 16],
    newest: usize,
}

impl<T: Copy> Recent<T> {
    fn get(&self, age: u8) -> T {
        self.ring[(self.newest + usize::from(age)) % 16]
    }

    fn extend(&mut self, items: impl IntoIterator<Item = T>) {
        for item in items {
            self.newest = (self.newest + 15) % 16;
            self.ring[self.newest] = item;
        }
    }
}
