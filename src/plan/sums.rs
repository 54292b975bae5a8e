//! From the results of a plan's parts to the rows of the answer. Stored journals depend on these rules.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::counts::{Counts, Group};
use crate::board::{Size, Symmetry, Turn};
use crate::field::{Compute, Field};
use crate::tree::Membership;

/// The numbers of solutions from which a row follows. Unlike classes, they can be added and subtracted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Figure {
    /// The matches.
    Total,
    /// The members of the classes that have a match.
    Members,
    /// Those of the members that a half turn leaves unchanged.
    HalfTurn,
    /// Those that a quarter turn does.
    QuarterTurn,
}

impl Figure {
    pub(crate) const OF_CLASSES: [Self; 3] = [Self::Members, Self::HalfTurn, Self::QuarterTurn];

    /// Those that a count needs.
    pub(crate) fn all(classes: bool) -> impl Iterator<Item = Self> {
        let of_classes = Self::OF_CLASSES.into_iter().filter(move |_| classes);
        [Self::Total].into_iter().chain(of_classes)
    }

    pub(crate) fn turn(self) -> Turn {
        match self {
            Self::Total | Self::Members => Turn::Full,
            Self::HalfTurn => Turn::Half,
            Self::QuarterTurn => Turn::Quarter,
        }
    }
}

/// A part's count, times the weight, goes to this figure of a row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Term {
    /// The code of the row's value, or 0. A census by a field adds its own codes to it.
    pub(crate) code: u8,
    pub(crate) figure: Figure,
    pub(crate) weight: i64,
}

/// By `Figure`.
#[derive(Clone, Copy, Default)]
pub(super) struct Figures([i128; 4]);

impl Figures {
    /// Nothing if the matches are not whole classes.
    pub(super) fn add_membership(&mut self, membership: Membership, matches: u128) -> Option<()> {
        let members = match membership.members {
            0 => 0,
            each => exactly(matches, each.into())?.checked_mul(membership.orbit_size.into())?,
        };
        let up_to = |orbit_size| {
            if membership.orbit_size <= orbit_size {
                members
            } else {
                0
            }
        };
        for (sum, more) in self
            .0
            .iter_mut()
            .zip([matches, members, up_to(4), up_to(2)])
        {
            *sum = sum.checked_add_unsigned(more)?;
        }
        Some(())
    }

    /// No reflection leaves two queens or more unchanged: a queen and its image would attack each
    /// other, and only one can stand on the axis. So turns alone decide the size of a class.
    pub(super) fn to_counts(self, size: Size) -> Option<Counts> {
        let [total, members, half, quarter] = self.0.map(|sum| u128::try_from(sum).ok());
        let by_orbit_size = match size.get() {
            1 => vec![(1, members?)],
            _ => vec![
                (8, members?.checked_sub(half?)?),
                (4, half?.checked_sub(quarter?)?),
                (2, quarter?),
            ],
        };
        let mut counts = Counts::of_total(total?);
        for (orbit_size, solutions) in by_orbit_size {
            counts.add_classes(orbit_size, exactly(solutions, orbit_size)?);
        }
        Some(counts)
    }
}

/// The results of a part's units, added up.
pub(crate) enum PartSum {
    /// With what it must be divided by.
    Total(u128, u32),
    Census(BTreeMap<[u8; 3], u128>),
}

impl PartSum {
    pub(crate) fn new(is_census: bool, divisor: u32) -> Self {
        match is_census {
            true => Self::Census(BTreeMap::new()),
            false => Self::Total(0, divisor),
        }
    }

    /// Nothing if no unit could have that result.
    pub(crate) fn add(&mut self, result: &[u128]) -> Option<()> {
        match (self, result) {
            (Self::Total(sum, _), &[more]) => *sum = sum.checked_add(more)?,
            (Self::Census(sums), _) if result.len().is_multiple_of(4) => {
                for &[code, orbit_size, members, matches] in result.as_chunks().0 {
                    let kind = [code, orbit_size, members].map(|small| u8::try_from(small).ok());
                    let sum = sums.entry([kind[0]?, kind[1]?, kind[2]?]).or_default();
                    *sum = sum.checked_add(matches)?;
                }
            }
            _ => return None,
        }
        Some(())
    }

    pub(super) fn matches(&self) -> u128 {
        match self {
            Self::Total(sum, divisor) => sum / u128::from(*divisor),
            Self::Census(sums) => sums.values().sum(),
        }
    }

    fn by_code(&self) -> Option<BTreeMap<u8, Figures>> {
        let mut rows = BTreeMap::<u8, Figures>::new();
        match self {
            Self::Total(sum, divisor) => {
                let total = exactly(*sum, (*divisor).into())?.try_into().ok()?;
                rows.insert(0, Figures([total; 4]));
            }
            Self::Census(sums) => {
                for (&[code, orbit_size, members], &matches) in sums {
                    let membership = Membership {
                        orbit_size,
                        members,
                    };
                    rows.entry(code)
                        .or_default()
                        .add_membership(membership, matches)?;
                }
            }
        }
        Some(rows)
    }
}

/// In the order of the values. A boolean, a symmetry and a column have a row for every value, and
/// other fields for those that occur. There is nothing if the sums are not whole solutions and
/// classes, which a wrong result seldom leaves them.
pub(crate) fn rows<'a>(
    size: Size,
    by: Option<Field>,
    parts: impl IntoIterator<Item = (&'a [Term], PartSum)>,
) -> Option<Vec<Group>> {
    let always = match by.map(Field::compute) {
        None => 0..1,
        Some(Compute::Flag(_)) => 0..2,
        Some(Compute::Symmetry(_)) => 0..Symmetry::ALL.len() as u8,
        Some(Compute::Column) => 1..size.get() as u8 + 1,
        Some(_) => 0..0,
    };
    let mut rows: BTreeMap<_, _> = always
        .clone()
        .map(|code| (code, Figures::default()))
        .collect();
    for (terms, sum) in parts {
        for (term, (&code, found)) in terms.iter().cartesian_product(&sum.by_code()?) {
            let figure = term.figure as usize;
            let sum = &mut rows.entry(term.code.checked_add(code)?).or_default().0[figure];
            *sum = sum.checked_add(found.0[figure].checked_mul(term.weight.into())?)?;
        }
    }
    let shown = rows
        .into_iter()
        .filter(|(code, sums)| always.contains(code) || sums.0 != [0; 4]);
    let group = |(code, sums): (u8, Figures)| {
        let value = by.map_or(Some(None), |field| field.value_of_code(code).map(Some))?;
        Some((value, sums.to_counts(size)?))
    };
    shown.map(group).collect()
}

fn exactly(number: u128, divisor: u128) -> Option<u128> {
    (number.checked_rem(divisor)? == 0).then(|| number / divisor)
}
