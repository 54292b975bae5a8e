//! Scoring predictions against puzzles.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};
use itertools::{Itertools, izip};
use serde::Serialize;

use super::complete::Work;
use super::maker::givens_of;
use super::value::{Draft, Givens};
use crate::error::{Error, Remedy, counted};
use crate::query::Input;
use crate::read::{Document, Posed, Prediction};
use crate::runtime::Settings;
use crate::tree::Completer;

/// Predictions for some puzzles. Every record of their file is one, even if it holds no board.
///
/// ```
/// use queens::{Input, Score, Settings};
///
/// let puzzles = Input::from_bytes("puzzles.csv", "puzzle\n2 0 0 0\n0 1 0 0\n");
/// let answers = Input::from_bytes("answers.txt", "I do not know\n[3, 1, 4, 2]\n");
/// let scores = Score::new(puzzles).predictions(answers).run(&Settings::new(), |_| Ok(()))?;
/// assert_eq!((scores.all.right, scores.all.accuracy), (1, 0.5));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Score {
    puzzles: Input,
    predictions: Option<Input>,
    per_puzzle: Option<usize>,
}

/// How well some puzzles were answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Marks {
    /// The puzzles.
    pub puzzles: u64,
    /// All predictions for them, the unreadable ones too.
    pub predictions: u64,
    /// Those that are solutions of their puzzle's size.
    pub valid: u64,
    /// Those that also keep its givens.
    pub right: u64,
    /// The share of the predictions that are right.
    pub accuracy: f64,
    /// The share of the puzzles that have a right prediction.
    pub pass_at_k: f64,
    /// The mean share of a puzzle's completions that were found, among the puzzles that have any.
    pub coverage: f64,
}

/// The outcome of a scoring. It serializes as `queens score --format json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Scores {
    /// For all the puzzles.
    #[serde(flatten)]
    pub all: Marks,
    /// For those with each number of givens.
    pub by_givens: BTreeMap<usize, Marks>,
}

/// What became of one prediction. Boards are written as the file of puzzles counts, from 0 or from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The puzzle's columns.
    pub puzzle: String,
    /// The prediction's columns, or its text if it has no board of that size with at most one queen in a row.
    pub prediction: String,
    /// The pairs of its queens that attack each other, if it has a board of that size.
    pub attacks: Option<usize>,
    /// Whether it has all the given queens.
    pub keeps_givens: bool,
    /// Whether it does, and is a solution.
    pub right: bool,
}

/// One puzzle's predictions so far.
#[derive(Clone, Default)]
struct Tally {
    predictions: u64,
    valid: u64,
    right: u64,
    /// The different right ones.
    found: u64,
}

impl Score {
    /// For the puzzles of one file: those of its column `puzzle`, or partial boards in any layout. Unless
    /// [others](Self::predictions) are given, the predictions are in its column `prediction`, or in the
    /// [column](Input::column) that the input names.
    pub fn new(puzzles: Input) -> Self {
        Self {
            puzzles,
            predictions: None,
            per_puzzle: None,
        }
    }

    /// The predictions of one file, in the puzzles' order. A table with a column `puzzle` is matched by that instead.
    #[must_use]
    pub fn predictions(self, predictions: Input) -> Self {
        let predictions = Some(predictions);
        Self {
            predictions,
            ..self
        }
    }

    /// How many predictions each puzzle must have. By default that is 1, unless each names its puzzle.
    #[must_use]
    pub fn per_puzzle(self, per_puzzle: usize) -> Self {
        let per_puzzle = Some(per_puzzle);
        Self { per_puzzle, ..self }
    }

    /// Hands over the verdict on each prediction, in the order of their file. An error from `take` ends the run,
    /// which adds 1 to [`Control::work`](crate::Control::work).
    pub fn run(
        &self,
        settings: &Settings,
        mut take: impl FnMut(Verdict) -> Result<(), Error>,
    ) -> Result<Scores, Error> {
        if self.puzzles.is_standard_input()
            && self
                .predictions
                .as_ref()
                .is_some_and(Input::is_standard_input)
        {
            return Err(Error::Invalid(
                "standard input can be read only once: give - once".into(),
            ));
        }
        let of_puzzles = self.puzzles.document(settings)?;
        let own = self
            .predictions
            .as_ref()
            .map(|input| input.document(settings))
            .transpose()?;
        let column = self.predictions.as_ref().and(self.puzzles.column_name());
        let (posed, zero_based) = of_puzzles.puzzles(column, self.puzzles.base())?;
        let draft = |own: &Posed| {
            let draft = Draft::new(givens_of(own, &of_puzzles)?, None);
            Ok::<_, Error>(Draft {
                completions: own.completions,
                ..draft
            })
        };
        let mut puzzles: Vec<_> = posed.iter().map(draft).try_collect()?;
        if puzzles.is_empty() {
            return Err(Error::Invalid(format!(
                "{} has no puzzle: check that it is the right file",
                of_puzzles.name()
            )));
        }
        let mut lines = posed.iter().map(|own| own.line).collect_vec();
        let (owners, predictions) = self.matched(
            &mut puzzles,
            &mut lines,
            (&of_puzzles, own.as_ref()),
            zero_based,
        )?;

        let (mut tallies, mut found) = (vec![Tally::default(); puzzles.len()], HashSet::new());
        for (owner, prediction) in izip!(owners, predictions) {
            settings.control.check()?;
            let solution = prediction
                .position
                .as_ref()
                .and_then(|own| own.to_solution());
            let verdict = Verdict::of(
                &puzzles[owner].givens,
                prediction,
                solution.is_some(),
                zero_based,
            );
            let tally = &mut tallies[owner];
            tally.predictions += 1;
            tally.valid += u64::from(solution.is_some());
            tally.right += u64::from(verdict.right);
            tally.found += u64::from(verdict.right && found.insert((owner, solution)));
            take(verdict)?;
        }
        let completions = completions(&puzzles, settings)?;
        let all = izip!(&puzzles, &tallies, completions).collect_vec();
        if let Some(at) = all
            .iter()
            .position(|(_, tally, completions)| tally.found > *completions)
        {
            let (_, Tally { found, .. }, completions) = all[at];
            let reason = format!(
                "completions is {completions}, and {found} different ones were found: mend it, or leave that column out"
            );
            return Err(of_puzzles.fault(lines[at], reason));
        }
        let groups = all
            .iter()
            .into_group_map_by(|(puzzle, ..)| puzzle.givens.len());
        Ok(Scores {
            all: Marks::of(&all.iter().collect_vec()),
            by_givens: groups
                .into_iter()
                .map(|(givens, own)| (givens, Marks::of(&own)))
                .collect(),
        })
    }

    /// The predictions, and the place of each one's puzzle. In a file that has both, equal puzzles become one.
    fn matched(
        &self,
        puzzles: &mut Vec<Draft>,
        lines: &mut Vec<u64>,
        (of_puzzles, own): (&Document, Option<&Document>),
        zero_based: bool,
    ) -> Result<(Vec<usize>, Vec<Prediction>), Error> {
        let (document, each, base) = (
            own.unwrap_or(of_puzzles),
            self.per_puzzle.unwrap_or(1),
            i64::from(!zero_based),
        );
        if own.is_none() && !document.names_puzzles() {
            return Err(Error::Invalid(format!(
                "{} has no columns puzzle and prediction: give a file of predictions too",
                document.name()
            )));
        }
        let mut records = document.records(puzzles.len().saturating_mul(each), own.is_none())?;
        let (rows, mut a_row) = (records.len(), 1);
        if let Some(more) = Some(each)
            .filter(|&each| each > 1)
            .and_then(|each| records.flattened(each))
        {
            (records, a_row) = (more, each);
        }
        let nested = (a_row == 1).then(|| records.len_if_nested()).flatten();
        let misfit = |puzzles: usize, each: usize| {
            let cause = format!(
                "{} has {}, and {} with {each} each would need {}",
                document.name(),
                counted(nested.unwrap_or(records.len()) as u64, "prediction"),
                counted(puzzles as u64, "puzzle"),
                puzzles as u128 * each as u128
            );
            Error::Invalid(cause).with_remedy(Remedy::PerPuzzle)
        };
        let by_row = if nested.is_some() {
            return Err(misfit(puzzles.len(), each));
        } else if own.is_none() {
            let owners = merge_equals(puzzles, lines);
            if self.per_puzzle.is_some()
                && owners
                    .iter()
                    .counts()
                    .into_values()
                    .any(|rows| rows * a_row % each != 0)
            {
                return Err(misfit(puzzles.len(), each));
            }
            owners
        } else {
            let each = self.per_puzzle.unwrap_or(if document.names_puzzles() {
                (rows / puzzles.len()).max(1)
            } else {
                1
            });
            if Some(records.len()) != puzzles.len().checked_mul(each) {
                return Err(misfit(puzzles.len(), each));
            }
            match document.names_puzzles() {
                true => by_name(puzzles, document, base, each / a_row)?,
                false => {
                    document.check_order(of_puzzles, puzzles.len())?;
                    (0..rows).map(|row| row / (each / a_row)).collect()
                }
            }
        };
        let owners = by_row
            .into_iter()
            .flat_map(|owner| std::iter::repeat_n(owner, a_row))
            .collect_vec();
        let sizes = owners
            .iter()
            .map(|&owner| puzzles[owner].givens.size())
            .collect_vec();
        Ok((owners, document.predictions(records, &sizes, base)?))
    }
}

/// Keeps the first of equal puzzles, and gives the new place of each.
fn merge_equals(puzzles: &mut Vec<Draft>, lines: &mut Vec<u64>) -> Vec<usize> {
    let (mut places, all) = (
        HashMap::new(),
        izip!(std::mem::take(puzzles), std::mem::take(lines)),
    );
    let place = |(puzzle, line): (Draft, u64)| {
        *places.entry(puzzle.givens).or_insert_with(|| {
            puzzles.push(puzzle);
            lines.push(line);
            puzzles.len() - 1
        })
    };
    all.map(place).collect()
}

/// The place of the puzzle that each row names. Each puzzle has room for so many rows.
fn by_name(
    puzzles: &[Draft],
    document: &Document,
    base: i64,
    each: usize,
) -> Result<Vec<usize>, Error> {
    let places = izip!(0..puzzles.len(), puzzles)
        .rev()
        .map(|(at, own)| (own.givens, at));
    let mut room = places
        .flat_map(|own| std::iter::repeat_n(own, each))
        .into_group_map();
    let owner = |posed: &Posed| {
        let reason = match room.get_mut(&givens_of(posed, document)?).map(Vec::pop) {
            Some(Some(place)) => return Ok(place),
            Some(None) => format!(
                "its puzzle already has {}, so another has too few",
                counted(each as u64, "prediction")
            ),
            None => "its puzzle is not among those that are scored".into(),
        };
        Err(document.fault(
            posed.line,
            format!("{reason}: check that the two files belong together"),
        ))
    };
    document
        .puzzles(None, Some(base))?
        .0
        .iter()
        .map(owner)
        .collect()
}

/// As the file states them, or else counted.
fn completions(puzzles: &[Draft], settings: &Settings) -> Result<Vec<u64>, Error> {
    let (work, mut counts) = (Work::new(puzzles, 1.0, false, settings)?, Vec::new());
    let count =
        |completer: &mut Completer, puzzle: &Draft| work.count(completer, puzzle, puzzles.len());
    work.for_each(puzzles, count, Ok, |more| {
        settings
            .control
            .add_work(0.5 * more.len() as f64 / puzzles.len() as f64);
        counts.extend(more);
        Ok(())
    })?;
    Ok(counts)
}

impl Verdict {
    fn of(
        givens: &Givens,
        Prediction { text, position }: Prediction,
        is_valid: bool,
        zero_based: bool,
    ) -> Self {
        let spelt = |board: &Givens| {
            board
                .columns()
                .iter()
                .map(|&own| i32::from(own) - i32::from(zero_based))
                .join(" ")
        };
        let keeps_givens = position
            .as_ref()
            .is_some_and(|own| givens.places().all(|place| own.places().contains(&place)));
        Self {
            puzzle: spelt(givens),
            prediction: position
                .as_ref()
                .and_then(Givens::of_position)
                .map_or(text, |own| spelt(&own)),
            attacks: position.map(|own| if is_valid { 0 } else { own.attacks().count() }),
            keeps_givens,
            right: is_valid && keeps_givens,
        }
    }
}

impl Marks {
    /// Each puzzle comes with its completions.
    fn of(puzzles: &[&(&Draft, &Tally, u64)]) -> Self {
        let sum = |figure: fn(&Tally) -> u64| {
            puzzles
                .iter()
                .map(|(_, tally, _)| figure(tally))
                .sum::<u64>()
        };
        let share = |part: f64, whole: u64| part / whole.max(1) as f64;
        let (predictions, right) = (sum(|own| own.predictions), sum(|own| own.right));
        let solvable = puzzles
            .iter()
            .filter(|&&&(.., completions)| completions > 0);
        let found = solvable
            .clone()
            .fold(0.0, |all, &&(_, tally, completions)| {
                all + share(tally.found as f64, completions)
            });
        Self {
            puzzles: puzzles.len() as u64,
            predictions,
            valid: sum(|own| own.valid),
            right,
            accuracy: share(right as f64, predictions),
            pass_at_k: share(sum(|own| own.right.min(1)) as f64, puzzles.len() as u64),
            coverage: share(found, solvable.count() as u64),
        }
    }
}
