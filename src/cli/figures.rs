//! Estimates in print, with no more digits than they deserve.

use super::table::Cell;

/// An estimate and its error. One with no error is exact, and nothing of it is rounded away.
pub(super) fn with_error(total: f64, error: f64) -> [Cell; 2] {
    let digits = if error == 0.0 { 16 } else { 4 };
    [figure(total, digits), figure(rounded_up(error), 2)]
}

/// To two digits. A bound that was rounded down would be none.
fn rounded_up(error: f64) -> f64 {
    let unit = 10_f64.powf(error.max(f64::MIN_POSITIVE).log10().floor() - 1.0);
    (error / unit).ceil() * unit
}

/// With so many significant digits, and an exponent where it would otherwise be long.
pub(super) fn figure(number: f64, digits: usize) -> Cell {
    let scientific = format!("{number:.*e}", digits - 1);
    Cell::Figure(match scientific.parse::<f64>() {
        Ok(rounded)
            if rounded == 0.0 || (1e-3..10_f64.powi(digits.max(4) as i32)).contains(&rounded) =>
        {
            rounded.to_string()
        }
        _ => scientific,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_is_never_rounded_down() {
        assert_eq!([0.0, 120.0, 4_942_202.8].map(rounded_up), [0.0, 120.0, 5e6]);
    }
}
