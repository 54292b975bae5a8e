//! Turns the header of a version 1 journal into a plan. That version stored the question and a label
//! for each section, and left the rest to the rules below.

use itertools::{Itertools, chain, iproduct};
use serde::Deserialize;

use super::question::JobQuestion;
use super::section::{Cut, Section, Subject};
use crate::board::{Size, Symmetries};
use crate::expr::{Predicate, Property};
use crate::plan::{Engine, Figure, Part, Term};
use crate::tree::Census;

/// How version 1 chose the number of tasks and of prefixes.
const MICROSECONDS_A_TASK: u64 = 2000;
const MOST_TASKS: u64 = 1 << 18;
const ENOUGH_PREFIXES: usize = 1 << 15;

#[derive(Deserialize)]
pub(super) struct Label {
    n: usize,
    subject: Subject,
    /// Of the rows that the section counts for.
    codes: Vec<u8>,
    /// Whether it counts for both values of a flag, so that the other row must be taken from it.
    includes_others: bool,
    method: String,
    parts: u32,
    units: u64,
    cost: u64,
    division: String,
}

pub(super) fn sections(question: &JobQuestion, labels: &[Label]) -> Option<Vec<Section>> {
    let section = |label: &Label| {
        let size = Size::new(label.n).ok()?;
        let of_size = labels
            .iter()
            .filter(|other| other.n == label.n)
            .collect_vec();
        let part = |engine| part(question, size, label, &of_size, engine).map(Some);
        // The number that was asked for is lost. Mostly it is as good as the number that came out.
        // Otherwise the work ran out first, and the cost shows what was asked.
        let units = label.units as usize;
        let (part, cuts) = match label.method.as_str() {
            "join" => (part(Engine::Join)?, vec![Cut::UsualJoin]),
            "tree" => {
                let [least, most] = [
                    label.cost.saturating_sub(label.units),
                    label.cost.saturating_add(label.units),
                ]
                .map(|cost| (cost / MICROSECONDS_A_TASK).min(MOST_TASKS) as usize);
                (
                    part(Engine::Tree)?,
                    chain!([units], least..=most).map(Cut::Tasks).collect(),
                )
            }
            "listing" => (None, [units, ENOUGH_PREFIXES].map(Cut::Prefixes).into()),
            _ => return None,
        };
        Some(Section {
            size,
            subject: label.subject,
            part,
            listing: None,
            cuts,
            units: label.units,
            division: label.division.clone(),
            divisor: label.parts,
            cost: label.cost,
        })
    };
    labels.iter().map(section).collect()
}

fn part(
    question: &JobQuestion,
    size: Size,
    label: &Label,
    of_size: &[&Label],
    engine: Engine,
) -> Option<Part> {
    let (mut asked, by, classes) = (
        question.selection().ok()?.at(size).ok()?,
        question.by().ok()?.first().and_then(Property::field),
        question.classes(),
    );
    let whole = of_size.iter().find(|other| other.includes_others);
    // A column, or the value of a flag that prunes, had sections of its own.
    let own_value = by.filter(|field| field.row().is_some() || whole.is_some());
    if let Some(field) = own_value.filter(|_| !label.includes_others) {
        let mut values = Predicate::for_each_value(field, size)?.into_iter();
        asked = asked.requiring(
            values
                .find(|(code, _)| label.codes.first() == Some(code))?
                .1,
        );
    }
    let key = by
        .filter(|_| own_value.is_none())
        .map(|field| Property::from(field).at(size));
    let keys = key.transpose().ok()?.into_iter().collect();
    let census = (label.subject == Subject::Census).then_some(Census { keys, classes });

    // A figure with no section of its own is the same as the one before.
    let has = |subject| {
        of_size
            .iter()
            .any(|other| other.codes == label.codes && other.subject == subject)
    };
    let source_of = |figure| match figure {
        Figure::QuarterTurn if has(Subject::QuarterTurn) => Subject::QuarterTurn,
        Figure::QuarterTurn | Figure::HalfTurn if has(Subject::HalfTurn) => Subject::HalfTurn,
        _ => Subject::Total,
    };
    let figures = Figure::all(classes)
        .filter(|&figure| census.is_some() || source_of(figure) == label.subject)
        .collect_vec();
    let taken_from = whole
        .filter(|_| !label.includes_others)
        .into_iter()
        .flat_map(|whole| &whole.codes);
    let rows = chain!(
        label.codes.iter().map(|&code| (code, 1)),
        taken_from.map(|&code| (code, -1))
    );

    let mut goal = asked.untabulated_goal();
    goal.constraints = goal.constraints.with_turn(figures.first()?.turn());
    Some(Part {
        goal,
        engine,
        // Version 1 used all that keep the key, and evaluated no images.
        symmetries: census.as_ref().map_or(Symmetries::ALL, Census::symmetries),
        images: Symmetries::IDENTITY,
        is_shifted: census.is_none(),
        census,
        terms: iproduct!(rows.sorted(), figures)
            .map(|((code, weight), figure)| Term {
                code,
                figure,
                weight,
            })
            .collect(),
        seconds: 0.0,
    })
}
