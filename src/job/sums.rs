//! From the records of a count to its rows. Stored journals depend on these rules.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;

use super::header::Outline;
use super::survey::Survey;
use crate::board::Size;
use crate::count::{Counts, solutions_by_orbit_size};
use crate::plan::Subject;

/// The matches, by their code, their class's size, and its members that have that code and match.
type Census = BTreeMap<[u8; 3], u128>;

/// By the code of the field's value. There is nothing if the sums are not whole solutions and
/// classes, which a wrong result seldom leaves them.
pub(super) fn rows(survey: &Survey, size: Size, classes: bool) -> Option<BTreeMap<u8, Counts>> {
    let sections = survey.plan.sections_at(size).collect_vec();
    let mut rows = BTreeMap::<u8, Counts>::new();
    let mut others = Census::new();
    // Those that include the others come last.
    for of_row in sections.chunk_by(|(a, _), (b, _)| a.codes == b.codes) {
        let (first, units) = &of_row[0];
        let mut census = match first.subject {
            Subject::Census => census(survey, units.clone())?,
            _ => from_totals(survey, size, of_row, classes)?,
        };
        for (kind, matches) in others.iter().filter(|_| first.includes_others) {
            let own = census.entry(*kind).or_default();
            *own = own.checked_sub(*matches)?;
        }
        for &code in &first.codes {
            // A census by a field has its own codes, and rows only for those that occur.
            rows.extend((code > 0).then_some((code, Counts::default())));
            for (&[own_code, orbit_size, members], &matches) in &census {
                let counts = rows.entry(code.checked_add(own_code)?).or_default();
                counts.total = counts.total.checked_add(matches)?;
                if classes {
                    counts.add_classes(orbit_size.into(), exactly(matches, members.into())?);
                }
            }
        }
        others = census;
    }
    Some(rows)
}

fn census(survey: &Survey, units: Range<u64>) -> Option<Census> {
    let mut census = Census::new();
    for four in survey
        .records(units)
        .flat_map(|record| record.result.chunks(4))
    {
        let [code, orbit_size, members, matches] = *four else {
            return None;
        };
        let [code, orbit_size, members] =
            [code, orbit_size, members].map(|small| u8::try_from(small).ok());
        let all = census.entry([code?, orbit_size?, members?]).or_default();
        *all = all.checked_add(matches)?;
    }
    Some(census)
}

/// Where whole classes match, turns alone decide their sizes.
fn from_totals(
    survey: &Survey,
    size: Size,
    sections: &[(&Outline, Range<u64>)],
    classes: bool,
) -> Option<Census> {
    let sum = |subject, if_none| {
        let Some((section, units)) = sections
            .iter()
            .find(|(section, _)| section.subject == subject)
        else {
            return if_none;
        };
        let mut numbers = survey
            .records(units.clone())
            .flat_map(|record| &record.result);
        exactly(
            numbers.try_fold(0, |sum: u128, &more| sum.checked_add(more))?,
            section.parts.into(),
        )
    };
    let total = sum(Subject::Total, None)?;
    let half = sum(Subject::HalfTurn, Some(total))?;
    let quarter = sum(Subject::QuarterTurn, Some(half))?;
    let by_orbit_size = if classes {
        solutions_by_orbit_size(size, [total, half, quarter])?
    } else {
        vec![(0, total)]
    };
    let kind = |(orbit_size, matches)| ([0, orbit_size, orbit_size], matches);
    Some(by_orbit_size.into_iter().map(kind).collect())
}

fn exactly(number: u128, divisor: u128) -> Option<u128> {
    (number.checked_rem(divisor)? == 0).then(|| number / divisor)
}
