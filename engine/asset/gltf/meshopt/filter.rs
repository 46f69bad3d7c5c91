//! Compact forms of normals, rotations, floats and colours, turned back into what accessors expect.

use glam::Vec3;

#[derive(Clone, Copy, Debug, Default, serde::Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Filter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

impl Filter {
    pub fn undo(self, mut bytes: Vec<u8>, stride: usize) -> Result<Vec<u8>, String> {
        match (self, stride) {
            (Self::None, _) => {}
            (Self::Octahedral, 4 | 8) => map_elements(&mut bytes, stride, octahedral),
            (Self::Quaternion, 8) => map_elements(&mut bytes, stride, quaternion),
            (Self::Color, 4 | 8) => map_elements(&mut bytes, stride, color),
            (Self::Exponential, _) => {
                bytes.as_chunks_mut().0.iter_mut().for_each(|word| *word = exponential(*word))
            }
            _ => return Err(format!("the {self:?} filter cannot have a stride of {stride}")),
        }
        Ok(bytes)
    }
}

/// `convert` gets four signed components, and the largest value that one can hold.
fn map_elements(bytes: &mut [u8], stride: usize, convert: fn([i32; 4], i32) -> [f32; 4]) {
    let size = stride / 4;
    for element in bytes.chunks_exact_mut(stride) {
        let read = |index: usize| match size {
            1 => i32::from(element[index] as i8),
            _ => i32::from(i16::from_le_bytes([element[2 * index], element[2 * index + 1]])),
        };
        let values = convert(std::array::from_fn(read), (1 << (8 * size - 1)) - 1);
        for (component, value) in element.chunks_exact_mut(size).zip(values) {
            component.copy_from_slice(&(value.round() as i32).to_le_bytes()[..size]);
        }
    }
}

fn octahedral(components: [i32; 4], largest: i32) -> [f32; 4] {
    let [x, y, one, w] = components.map(|component| component as f32);
    let z = one - x.abs() - y.abs();
    let unfold = |value: f32| value + z.min(0.0) * value.signum();
    (Vec3::new(unfold(x), unfold(y), z).normalize_or_zero() * largest as f32).extend(w).into()
}

/// The three smallest components; the last number holds their scale, and in its low bits which one
/// was left out.
fn quaternion([x, y, z, packed]: [i32; 4], largest: i32) -> [f32; 4] {
    let small = Vec3::new(x as f32, y as f32, z as f32) * std::f32::consts::FRAC_1_SQRT_2
        / (packed | 3) as f32;
    let mut components =
        [(1.0 - small.length_squared()).max(0.0).sqrt(), small.x, small.y, small.z];
    components.rotate_right((packed & 3) as usize);
    components.map(|component| component * largest as f32)
}

/// YCoCg and alpha; the highest set bit of alpha gives the precision.
fn color([luma, orange, green, alpha]: [i32; 4], largest: i32) -> [f32; 4] {
    let full = 2 * largest + 1;
    let luma = luma & full;
    let alpha = alpha & full;
    let one = (2 << alpha.max(1).ilog2()) - 1;
    let channels = [
        luma + orange - green,
        luma + green,
        luma - orange - green,
        (alpha << 1) & one | alpha & 1,
    ];
    channels.map(|channel| channel as f32 * full as f32 / one as f32)
}

/// A signed exponent in the high byte, and a signed mantissa below it.
fn exponential(word: [u8; 4]) -> [u8; 4] {
    let word = i32::from_le_bytes(word);
    ((word << 8 >> 8) as f32 * 2f32.powi(word >> 24)).to_le_bytes()
}
