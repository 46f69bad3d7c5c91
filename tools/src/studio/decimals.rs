//! Numbers as a person would type them into a file.

pub fn to_decimals(number: impl Into<f64>, decimals: i32) -> f64 {
    let step = 10_f64.powi(decimals);
    // Adding zero turns -0 into 0.
    (number.into() * step).round() / step + 0.0
}
