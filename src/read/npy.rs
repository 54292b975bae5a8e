//! A NumPy array of lists, pairs, matrices or flat vectors, or just one of those.

use std::io::{self, BufRead};

use itertools::Itertools;
use npyz::{DType, Deserialize, NpyFile, Order, TypeChar};

use super::found::{BLANK, Found, MOST_SQUARES, Row, Setting, Shape};
use super::options::InputFormat;
use super::stop::Stop;
use crate::board::MAX_SIZE;

/// Nothing for a number that is not whole.
type Number = Option<i32>;
type Numbers<'a> = Box<dyn Iterator<Item = io::Result<Number>> + 'a>;

/// Hands over each board with its row.
pub(super) fn read(
    bytes: impl BufRead,
    mut take: impl FnMut(u64, Found) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let file = NpyFile::new(bytes).map_err(unreadable)?;
    let (shape, strides, order) = (file.shape().to_vec(), file.strides().to_vec(), file.order());
    let not_boards = || {
        let reason = format!(
            "an array of shape ({}) holds no boards: save one with a row of at most {MAX_SIZE} columns for each",
            shape.iter().format(", ")
        );
        Stop::Refusal(None, reason)
    };
    let (mut boards, mut each) = match shape[..] {
        [len] => (1, [1, len]),
        [queens @ (3..), 2] => (1, [queens, 2]),
        [boards, len] => (boards, [1, len]),
        [boards, height, width] => (boards, [height, width]),
        _ => return Err(not_boards()),
    };
    let squares = each[0].saturating_mul(each[1]);
    if !(1..=MOST_SQUARES as u64).contains(&squares) || boards.checked_mul(squares).is_none() {
        return Err(not_boards());
    }
    let mut numbers = numbers(file)?;
    // With the columns first, no board is whole before the end.
    if order == Order::Fortran && shape.len() > 1 {
        let all: Vec<_> = numbers.try_collect().map_err(unreadable)?;
        let places = shape.iter().map(|&len| 0..len).multi_cartesian_product();
        let at = move |place: Vec<u64>| {
            Ok(all[place
                .iter()
                .zip(&strides)
                .map(|(index, stride)| index * stride)
                .sum::<u64>() as usize])
        };
        numbers = Box::new(places.map(at));
    }
    // A square of zeros and ones is one board, and not a list for each.
    if shape.len() == 2 && boards == each[1] && boards <= MAX_SIZE as u64 {
        let all: Vec<_> = numbers.try_collect().map_err(unreadable)?;
        if all.iter().all(|number| matches!(number, Some(0 | 1))) {
            (boards, each) = (1, [boards, boards]);
        }
        numbers = Box::new(all.into_iter().map(Ok));
    }
    for row in 1..=boards {
        let own: Vec<_> = numbers
            .by_ref()
            .take((each[0] * each[1]) as usize)
            .try_collect()
            .map_err(unreadable)?;
        take(row, board(&own, each))?;
    }
    Ok(())
}

fn board(numbers: &[Number], [height, width]: [u64; 2]) -> Found {
    let Some(numbers) = numbers
        .iter()
        .map(|number| number.map(i64::from))
        .collect::<Option<Vec<_>>>()
    else {
        return Found::damaged("it has a number that is not whole".into());
    };
    match (height, width) {
        (1, _) | (_, 1) => Found::of_numbers(numbers, Setting::Certain),
        (3.., 2) => Found::certain(
            InputFormat::Pairs,
            Shape::Pairs(numbers.as_chunks().0.to_vec(), None),
        ),
        _ if numbers.iter().any(|bit| !(0..=1).contains(bit)) => {
            Found::damaged("its matrix has more than zeros and ones".into())
        }
        _ => {
            let rows = numbers
                .chunks(width as usize)
                .map(|row| row.iter().map(|&bit| bit == 1).collect::<Row>());
            Found::certain(InputFormat::Grid, Shape::drawn(&rows.collect_vec()))
        }
    }
}

fn numbers<'a>(file: NpyFile<impl BufRead + 'a>) -> Result<Numbers<'a>, Stop> {
    fn of<'a, T: Deserialize + 'a>(
        file: NpyFile<impl BufRead + 'a>,
        value: fn(T) -> f64,
    ) -> Option<Numbers<'a>> {
        // pandas marks an empty row with NaN.
        let whole = |number: f64| {
            if number.is_nan() {
                Some(BLANK as i32)
            } else {
                (number.fract() == 0.0).then_some(number as i32)
            }
        };
        Some(Box::new(
            file.data().ok()?.map_ok(move |own| whole(value(own))),
        ))
    }
    let dtype = file.dtype();
    let numbers = match &dtype {
        DType::Plain(own) => match (own.type_char(), own.size_field()) {
            (TypeChar::Bool, _) => of::<bool>(file, f64::from),
            (TypeChar::Int, 1) => of::<i8>(file, f64::from),
            (TypeChar::Int, 2) => of::<i16>(file, f64::from),
            (TypeChar::Int, 4) => of::<i32>(file, f64::from),
            (TypeChar::Int, 8) => of::<i64>(file, |own| own as f64),
            (TypeChar::Uint, 1) => of::<u8>(file, f64::from),
            (TypeChar::Uint, 2) => of::<u16>(file, f64::from),
            (TypeChar::Uint, 4) => of::<u32>(file, f64::from),
            (TypeChar::Uint, 8) => of::<u64>(file, |own| own as f64),
            (TypeChar::Float, 4) => of::<f32>(file, f64::from),
            (TypeChar::Float, 8) => of::<f64>(file, f64::from),
            _ => None,
        },
        _ => None,
    };
    let what = if dtype.uses_pickled_array() {
        "pickled Python objects".into()
    } else {
        format!("the type {}", dtype.descr())
    };
    numbers.ok_or_else(|| {
        Stop::Refusal(
            None,
            format!("the array has {what}: save boards of one size as integers, with astype(int)"),
        )
    })
}

fn unreadable(error: io::Error) -> Stop {
    match error.kind() {
        io::ErrorKind::InvalidData | io::ErrorKind::UnexpectedEof => {
            let cause = error.to_string().split_whitespace().join(" ");
            Stop::Refusal(
                None,
                format!(
                    "it cannot be read as a NumPy array, and may be cut off or damaged ({cause}): save or fetch it again"
                ),
            )
        }
        _ => error.into(),
    }
}
