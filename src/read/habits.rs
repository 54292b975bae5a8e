//! What a file's first boards show about all of them.

use itertools::Itertools;

use super::found::{
    BLANK, Found, Parsed, Setting, Shape, TELLING, base_of_permutation, commonest, counts_up,
};
use super::options::{InputFormat, Options};
use super::stop::Stop;
use crate::board::{MAX_SIZE, Size};
use crate::error::Remedy;

pub(super) struct Habits {
    pub(super) format: InputFormat,
    pub(super) base: i64,
    /// Whether labels tell the rows from the columns.
    is_labelled: bool,
    /// Whether each list starts with its own number.
    pub(super) has_index: bool,
    /// Of the last solution, or at first the commonest.
    pub(super) usual_size: Option<usize>,
    /// A bit for each size that has had a solution.
    sizes: u128,
    /// Whether the file has one find and nothing else.
    is_alone: bool,
}

impl Habits {
    pub(super) fn of(
        sample: &[(u64, &Found)],
        options: Options,
        is_alone: bool,
    ) -> Result<Self, Stop> {
        // Titles and totals have a say only where there is nothing better.
        let tiers: [fn(&Found) -> bool; 3] = [
            Found::is_convincing,
            |found| found.setting > Setting::Prose,
            |_| true,
        ];
        let tier = tiers
            .into_iter()
            .find(|tier| sample.iter().any(|(_, found)| tier(found)))
            .unwrap_or(tiers[2]);
        let counts = |found: &Found| tier(found) || found.setting == Setting::Certain;
        let format = commonest(
            sample
                .iter()
                .filter(|(_, found)| tier(found))
                .map(|(_, found)| found.format),
        );
        let format = format.unwrap_or(InputFormat::Columns);
        let mut shapes = sample
            .iter()
            .filter(|(_, found)| counts(found))
            .map(|&(line, found)| (line, found.shape.clone()))
            .collect_vec();

        let has_index = format == InputFormat::Columns
            && options.format.is_none_or(|format| !format.is_one_line())
            && has_index(&shapes, options);
        shapes.retain(|(_, shape)| {
            !(has_index && matches!(shape, Shape::List(list) if counts_up(list)))
        });
        for (_, shape) in &mut shapes {
            if let Shape::List(list) = shape {
                list.drain(..usize::from(has_index));
            }
        }
        let base = options.base.map_or_else(|| base(&shapes, options), Ok)?;
        let own_size = |are_damaged: bool| {
            let own = shapes
                .iter()
                .filter(|(_, shape)| matches!(shape, Shape::Damaged(..)) == are_damaged);
            commonest(
                own.map(|(_, shape)| shape.own_size())
                    .filter(|size| (1..=MAX_SIZE).contains(size)),
            )
        };
        let solved = shapes.iter().filter_map(|(_, shape)| {
            match shape.on(Size::new(shape.own_size()).ok()?, base, false) {
                Parsed::Solution(solution) if shape.len() >= TELLING || !options.partial => {
                    Some(solution.size().get())
                }
                _ => None,
            }
        });
        let solved = solved.collect_vec();
        let usual_size = commonest(solved.iter().copied())
            .or_else(|| own_size(false))
            .or_else(|| own_size(true));
        Ok(Self {
            format,
            base,
            is_labelled: sample.iter().any(|(_, found)| found.by_column.is_some()),
            has_index,
            is_alone,
            usual_size: options.size.map(Size::get).or(usual_size),
            sizes: solved.iter().fold(0, |all, size| all | 1 << size),
        })
    }

    #[inline]
    pub(super) fn saw_solution(&mut self, size: Size) {
        self.usual_size = Some(size.get());
        self.sizes |= 1 << size.get();
    }

    /// Of a size at which that tells something.
    pub(super) fn has_solution(&self) -> bool {
        self.sizes >> TELLING != 0
    }

    pub(super) fn has_size(&self, size: usize) -> bool {
        self.sizes >> size & 1 == 1
    }

    /// With no solution to go by, only a list that marks its empty rows shows its size.
    pub(super) fn is_size_in_doubt(&self, shape: &Shape) -> bool {
        self.sizes == 0
            && !matches!(shape, Shape::List(list) if list.contains(&BLANK) || base_of_permutation(list).is_some())
    }

    /// Whether a find looks enough like this file's boards to be one, if perhaps a damaged one.
    pub(super) fn admits(&self, found: &Found) -> bool {
        let (len, usual) = (found.shape.len(), self.usual_size.unwrap_or(TELLING));
        let (within, half) = (
            found.shape.within(len.max(usual)),
            usual.div_ceil(2).max(TELLING - 1),
        );
        let is_usual = found.format == self.format;
        match (found.setting, found.format) {
            (Setting::Certain, _) => true,
            // Totals and years are strings of digits too.
            (Setting::Bare, InputFormat::Digits) if usual == 1 => {
                self.is_alone && found.shape.within(1) == 1 && len == 1
            }
            (setting, InputFormat::Digits) if !is_usual => {
                setting == Setting::Bare && len == usual && within == len
            }
            (Setting::Bare, InputFormat::Digits) => {
                within >= half || len == usual && len >= TELLING
            }
            (_, InputFormat::Digits) => {
                found.is_convincing() || len == usual && within >= half && self.sizes != 0
            }
            _ if found.is_convincing() => true,
            (Setting::Bare, InputFormat::Columns) => {
                // A whole list with gaps, such as `[2, null, null, null]`.
                let has_gaps = matches!(&found.shape, Shape::List(list) if list.contains(&BLANK));
                within >= 2.min(usual) || len == usual && has_gaps
            }
            (Setting::Bare, _) => is_usual || within >= half,
            (Setting::Prose, _) => {
                within >= half && (is_usual || !matches!(found.shape, Shape::Damaged(..)))
            }
        }
    }

    /// Squares and drawn boards show no base, so numbers beside them may have either.
    pub(super) fn bases(&self, options: Options) -> impl Iterator<Item = i64> + Clone + use<> {
        let has_base = options.base.is_some()
            || [
                InputFormat::Columns,
                InputFormat::Digits,
                InputFormat::Pairs,
            ]
            .contains(&self.format);
        [self.base]
            .into_iter()
            .chain((!has_base).then_some(1 - self.base))
    }

    pub(super) fn in_words(&self, options: Options) -> String {
        let (each, pair) = if options.by_column {
            ("column's row", "(column, row)")
        } else {
            ("row's column", "(row, column)")
        };
        let (base, index) = (
            self.base,
            if self.has_index {
                ", after an index"
            } else {
                ""
            },
        );
        match self.format {
            _ if self.is_labelled => format!("rows and columns as they are labelled, from {base}"),
            InputFormat::Columns => format!("lists of each {each}, from {base}{index}"),
            InputFormat::Digits => format!("strings of digits, for each {each} from {base}"),
            InputFormat::Pairs => format!("{pair} pairs, from {base}"),
            InputFormat::Algebraic => "algebraic squares".into(),
            InputFormat::Fen => "FEN".into(),
            InputFormat::Rows => "boards given row by row".into(),
            InputFormat::Dimacs => "a SAT model with a variable for each square".into(),
            _ => "grids".into(),
        }
    }
}

fn lists(shapes: &[(u64, Shape)]) -> impl Iterator<Item = &[i64]> + Clone {
    shapes.iter().filter_map(|(_, shape)| match shape {
        Shape::List(list) if !list.is_empty() => Some(&list[..]),
        _ => None,
    })
}

/// One list alone could as well be a wrong board.
fn has_index(shapes: &[(u64, Shape)], options: Options) -> bool {
    let whole = |skip| {
        lists(shapes)
            .filter(|list| list.len() > TELLING && base_of_permutation(&list[skip..]).is_some())
            .count()
    };
    // pandas prints the numbers of the columns above them.
    let firsts = lists(shapes)
        .filter(|list| !counts_up(list))
        .map(|list| list[0]);
    let outgrows = firsts.clone().max() > lists(shapes).map(|list| list.len() as i64).max();
    let has_labels = lists(shapes)
        .next_tuple()
        .is_some_and(|(first, next)| counts_up(first) && first.len() + 1 == next.len());
    let are_consecutive = counts_up(&firsts.clone().collect_vec());
    // Where no board is right, only the numbers themselves show it.
    let is_running =
        whole(0) == 0 && !options.partial && firsts.clone().count() > 1 && are_consecutive;
    whole(1) > whole(0).max(1)
        && (outgrows || are_consecutive || whole(1) > whole(0) + 1 && firsts.clone().all_unique())
        || is_running && (outgrows || has_labels)
}

fn base(shapes: &[(u64, Shape)], options: Options) -> Result<i64, Stop> {
    let numbers = |shape: &Shape| match shape {
        Shape::List(list) => list.clone(),
        Shape::Pairs(pairs, _) => pairs.concat(),
        _ => Vec::new(),
    };
    let whole = |shape: &Shape| match shape {
        Shape::List(list) if options.size.is_none_or(|size| size.get() == list.len()) => {
            base_of_permutation(list)
        }
        Shape::Pairs(pairs, _) if !options.partial => {
            base_of_permutation(&pairs.iter().map(|pair| pair[0]).collect_vec())
        }
        _ => None,
    };
    // A 0 or an n shows the base, but a partial list may use 0 for an empty row.
    let by_ends = |shape: &Shape| {
        let (numbers, size) = (
            numbers(shape),
            options.size.map_or(shape.own_size(), Size::get) as i64,
        );
        let (has_zero, has_last) = (numbers.contains(&0), numbers.contains(&size));
        match shape {
            Shape::List(_) if options.partial && numbers.contains(&BLANK) && has_zero => Some(0),
            Shape::List(_) if options.partial => {
                (has_last || numbers.iter().filter(|&&number| number == 0).count() > 1).then_some(1)
            }
            Shape::Pairs(..) if has_zero => Some(0),
            _ => (has_zero != has_last).then_some(has_last.into()),
        }
    };
    // A list from 1 that lacks only its last column looks whole from 0, so there the others have a say too.
    let first = |shape: &Shape| whole(shape).or_else(|| by_ends(shape).filter(|_| options.partial));
    for evidence in [&first as &dyn Fn(&Shape) -> Option<i64>, &by_ends] {
        let votes = shapes
            .iter()
            .filter_map(|(line, shape)| Some((*line, evidence(shape)?)))
            .collect_vec();
        let (zeros, ones): (Vec<_>, Vec<_>) = votes.into_iter().partition(|&(_, base)| base == 0);
        match (&zeros[..], &ones[..]) {
            _ if zeros.len() != ones.len() => return Ok((ones.len() > zeros.len()).into()),
            ([(zero, _), ..], [(one, _), ..]) => {
                let reason = format!(
                    "as many boards count from 0, as on line {zero}, as from 1, as on line {one}"
                );
                return Err(Stop::Unclear(None, reason, Remedy::NameTheBase));
            }
            _ => {}
        }
    }
    match shapes
        .iter()
        .find(|(_, shape)| options.partial && !numbers(shape).is_empty())
    {
        Some(&(line, _)) => Err(Stop::Unclear(
            Some(line),
            "the numbers could count from 0 or from 1".into(),
            Remedy::NameTheBase,
        )),
        None => Ok(1),
    }
}
