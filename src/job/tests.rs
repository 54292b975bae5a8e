//! Jobs that were planned under other costs than today's.

use itertools::Itertools;

use super::header::Header;
use super::units::{AskedJob, JobUnits};
use super::{Job, Merged, Shard, State};
use crate::board::Size;
use crate::expr::{Property, Selection};
use crate::field::Field;
use crate::plan::{Count, Whims};
use crate::runtime::Settings;

#[test]
fn a_run_resumes_by_its_header_whatever_the_planner_would_choose() {
    let settings = Settings::new();
    for (expression, by) in [
        ("corner_queen or q2 = 5", None),
        ("not (central_symmetry and knight_pairs > 3)", None),
        ("q1 != 2", Some(Field::ORBIT_SIZE)),
        ("not no_three_in_line", Some(Field::CORNER_QUEEN)),
        ("queen(d5)", None),
    ] {
        let (folder, selection) = (
            tempfile::tempdir().unwrap(),
            Selection::new().matching(expression).unwrap(),
        );
        let by = by.map(Property::from);
        let today = Job::count(
            "12".parse().unwrap(),
            &selection,
            by.clone(),
            true,
            &settings,
        )
        .unwrap();
        let planned =
            |seed| JobUnits::planned(today.0.question.clone(), &Whims(seed), &settings).unwrap();
        let mut others = (0..50).map(planned).filter(|work| {
            !work
                .header
                .is_same_work(&today.0.planned(&settings).unwrap().header)
        });
        let earlier = Job(AskedJob {
            question: today.0.question.clone(),
            planned: others.next().unwrap().into(),
        });
        for (job, index) in [(&earlier, 0), (&today, 1)] {
            let run = job.start(&folder, Shard::new(index, 2).unwrap(), &settings);
            run.unwrap().finish(&settings).unwrap();
        }
        let state = State::open([&folder], &settings).unwrap();
        assert_eq!(state.audit(usize::MAX, &settings).unwrap(), None);
        let Merged::Counts { sizes, .. } = state.merge().unwrap() else {
            panic!("a count merges into counts");
        };
        let count = Count::new(Size::new(12).unwrap())
            .select(&selection)
            .unwrap();
        assert_eq!(
            sizes[0].1,
            by.into_iter()
                .fold(count, Count::by)
                .run(&settings)
                .unwrap(),
            "{expression}"
        );
    }
}

#[test]
fn costs_are_no_part_of_a_job_s_identity() {
    let job = Job::count(
        "16".parse().unwrap(),
        &Selection::new(),
        None,
        true,
        &Settings::new(),
    );
    let header = job
        .unwrap()
        .0
        .planned(&Settings::new())
        .unwrap()
        .header
        .clone();
    let changed = |change: fn(&mut super::section::Section)| {
        let sections = header.sections.iter().cloned().update(change).collect_vec();
        let other = Header::new(header.question.clone(), sections);
        (other.id == header.id, other.is_same_work(&header))
    };
    assert_eq!(changed(|section| section.cost *= 3), (true, true));
    assert_eq!(
        changed(|section| section.part.as_mut().unwrap().terms[0].weight = 2),
        (false, false)
    );
}
