//! Jobs: in any shards and on any instruction set, they give what a run in one go does.

mod damage;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Barrier;
use std::thread;

use itertools::{Itertools, iproduct};
use queens::{
    Counts, Dataset, Format, Job, Merged, Selection, Settings, Shard, Simd, State, Value,
};

use super::{count, matching, size};

/// Each shard is run with other settings.
fn run_shards(job: &Job, folder: &Path, shards: impl IntoIterator<Item = u32>, of: u32) {
    let sets = Simd::available().collect_vec();
    for index in shards {
        let simd = sets[index as usize % sets.len()];
        let settings = Settings::new().simd(simd).threads(1 + index as usize % 3);
        let run = job.start(folder, Shard::new(index, of).unwrap(), &settings);
        run.unwrap().finish(&settings).unwrap();
    }
}

fn state(folder: &Path) -> State {
    State::open([folder], &Settings::new()).unwrap()
}

fn merged_rows(state: &State) -> Vec<(Vec<Value>, Counts)> {
    let Merged::Counts { mut sizes, .. } = state.merge().unwrap() else {
        panic!("it is a count");
    };
    sizes.pop().unwrap().1
}

fn count_job(n: usize) -> Job {
    Job::count(
        size(n).into(),
        &Selection::new(),
        None,
        true,
        &Settings::new(),
    )
    .unwrap()
}

/// The files of a dataset, by their paths within it.
fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = |folder: &Path| {
        folder
            .read_dir()
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path())
    };
    let paths = entries(folder).flat_map(|path| entries(&path).chain([path]));
    let file = |path: PathBuf| {
        (
            path.strip_prefix(folder).unwrap().to_owned(),
            std::fs::read(path).unwrap(),
        )
    };
    paths.filter(|path| path.is_file()).map(file).collect()
}

fn written(dataset: &Dataset) -> BTreeMap<PathBuf, Vec<u8>> {
    let folder = tempfile::tempdir().unwrap();
    dataset.write(&Settings::new(), &folder).unwrap();
    files(folder.path())
}

fn merged_files(state: &State) -> BTreeMap<PathBuf, Vec<u8>> {
    let Merged::Dataset(dataset) = state.merge().unwrap() else {
        panic!("it is a dataset");
    };
    written(&dataset)
}

#[test]
fn a_selection_from_values_is_recorded_as_its_text_is() -> Result<(), queens::Error> {
    let (board, settings): (queens::Solution, _) = ("1 5 8 6 3 7 2 4".parse()?, Settings::new());
    let queens = board.queens().collect_vec();
    let of_values = Selection::from(&queens::Position::new(size(8), [queens[0]])?)
        .block("2,6".parse::<queens::Square>()?)?
        .queen_in(queens[1].row(), [queens[5].column(), queens[1].column()])
        .equal("canonical".parse()?, board)?
        .within("orbit_size".parse()?, 4..=8)?;
    let of_text = matching("q2 = 5 or q2 = 7")
        .matching("canonical = '1 5 8 6 3 7 2 4'")?
        .matching("orbit_size in 4..8")?
        .queen("1,1")?
        .block("2,6")?;
    let dataset = |selection| Dataset::new(size(8).into()).select(selection);
    let (folder, expected) = (tempfile::tempdir().unwrap(), written(&dataset(&of_text)?));
    assert_eq!(written(&dataset(&of_values)?), expected);
    let job = Job::dataset(&dataset(&of_values)?, &settings)?;
    run_shards(&job, folder.path(), 0..2, 2);
    assert_eq!(merged_files(&state(folder.path())), expected);
    let solutions = &expected[Path::new("n08/solutions.csv")];
    assert_eq!(str::from_utf8(solutions).unwrap().lines().count(), 1 + 2);
    Ok(())
}

#[track_caller]
fn assert_same_count(n: usize, expression: &str, by: Option<&str>, classes: bool) {
    let (selection, settings, folder) = (
        matching(expression),
        Settings::new(),
        tempfile::tempdir().unwrap(),
    );
    let (count, by) = (
        count(n, &selection),
        by.map_or(Vec::new(), |keys| selection.properties(keys).unwrap()),
    );
    let expected = by
        .iter()
        .cloned()
        .fold(count, queens::Count::by)
        .classes(classes)
        .run(&settings)
        .unwrap();
    let job = Job::count(size(n).into(), &selection, by.clone(), classes, &settings).unwrap();
    run_shards(&job, folder.path(), 0..3, 3);
    assert_eq!(
        merged_rows(&state(folder.path())),
        expected,
        "{n} {expression} {by:?} {classes}"
    );
}

#[test]
fn every_kind_of_count_merges_to_the_same_rows() {
    let expressions = [
        "n > 0",
        "q1 = 1",
        "central_symmetry",
        "knight_pairs < 4",
        "q1 < n and not corner_queen",
    ];
    let fields = [
        None,
        Some("q1"),
        Some("superqueens"),
        Some("is_canonical"),
        Some("center_queens"),
        Some("from_canonical"),
    ];
    for (n, expression, by, classes) in iproduct!([1, 3, 13], expressions, fields, [false, true]) {
        assert_same_count(n, expression, by, classes);
    }
}

#[test]
fn so_do_counts_by_each_method() {
    for (n, expression, by) in [
        (17, "n > 0", None),
        (16, "empty_center_4x4", None),
        (16, "n > 0", Some("central_symmetry")),
        (17, "toroidal", None),
        (22, "central_symmetry", Some("q3")),
        (36, "quarter_turn_symmetry", None),
        (10, "id < 100", Some("orbit_size")),
    ] {
        assert_same_count(n, expression, by, true);
    }
}

#[test]
fn every_kind_of_dataset_merges_to_the_same_bytes() {
    let dataset = |sizes: &str| Dataset::new(sizes.parse().unwrap());
    let selected = |sizes, expression| dataset(sizes).select(&matching(expression)).unwrap();
    let tables = |dataset: Dataset| {
        let formats = [
            Format::Csv,
            if cfg!(feature = "parquet") {
                Format::Parquet
            } else {
                Format::Csv
            },
        ];
        dataset.formats(formats).unwrap()
    };
    for (place, dataset) in [
        dataset("1..11"),
        tables(dataset("14")).split("a=0.7,b=0.3".parse().unwrap()),
        tables(dataset("15")).fundamental(true),
        dataset("12").formats([Format::Grid]).unwrap(),
        tables(selected("14", "q2 > 5 and knight_pairs < 4")).split("a=0.5,b=0.5".parse().unwrap()),
        selected("13..16", "central_symmetry"),
        selected("9", "class_id < 20")
            .fields(["q".parse().unwrap()])
            .unwrap(),
    ]
    .iter()
    .enumerate()
    {
        let folder = tempfile::tempdir().unwrap();
        run_shards(
            &Job::dataset(dataset, &Settings::new()).unwrap(),
            folder.path(),
            0..5,
            5,
        );
        assert!(
            merged_files(&state(folder.path())) == written(dataset),
            "dataset {place}"
        );
    }
}

#[test]
fn the_shards_of_any_cut_have_each_unit_once() {
    let (job, settings) = (count_job(16), Settings::new());
    let units = |folder: &Path| -> u64 {
        state(folder)
            .status(&settings)
            .unwrap()
            .sections
            .iter()
            .map(|section| section.done)
            .sum()
    };
    for shards in [2, 7, 150] {
        let folders = (0..shards)
            .map(|_| tempfile::tempdir().unwrap())
            .collect_vec();
        for (index, folder) in (0..).zip(&folders) {
            run_shards(&job, folder.path(), [index], shards);
        }
        let all = State::open(&folders, &settings).unwrap();
        let whole: u64 = all
            .status(&settings)
            .unwrap()
            .sections
            .iter()
            .map(|section| section.done)
            .sum();
        assert_eq!(
            folders
                .iter()
                .map(|folder| units(folder.path()))
                .sum::<u64>(),
            whole
        );
        assert_eq!(merged_rows(&all)[0].1.total, 14_772_512);
    }
}

#[test]
fn of_two_jobs_that_start_at_once_in_one_folder_one_wins() {
    let (jobs, settings) = ([8, 9].map(count_job), Settings::new().threads(1));
    for _ in 0..40 {
        let (folder, both_ready) = (tempfile::tempdir().unwrap(), Barrier::new(2));
        let run = |index: usize| {
            let shard = Shard::new(index as u32, 2).unwrap();
            both_ready.wait();
            jobs[index]
                .start(&folder, shard, &settings)?
                .finish(&settings)
        };
        let outcomes = thread::scope(|scope| {
            let runs = [0, 1].map(|index| scope.spawn(move || run(index)));
            runs.map(|run| run.join().unwrap())
        });
        let winner = outcomes
            .iter()
            .positions(Result::is_ok)
            .exactly_one()
            .unwrap();
        let refusal = outcomes[1 - winner].as_ref().unwrap_err().to_string();
        assert!(refusal.contains("another question"), "{refusal}");
        run_shards(&jobs[winner], folder.path(), 0..2, 2);
        assert_eq!(
            merged_rows(&state(folder.path()))[0].1.total,
            [92, 352][winner]
        );
    }
}

#[test]
fn overlapping_work_counts_once_and_is_not_done_again() {
    let (job, settings) = (count_job(16), Settings::new());
    let [a, b] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    run_shards(&job, a.path(), [0, 1], 3);
    run_shards(&job, b.path(), 0..4, 4);
    let both = State::open([&a, &b, &a], &settings).unwrap();
    assert_eq!(merged_rows(&both)[0].1.fundamental, 1_846_955);
    assert_eq!(both.audit(usize::MAX, &settings).unwrap(), None);

    assert_eq!(job.unfinished_shards(&a, 3, &settings).unwrap(), [2]);
    assert!(state(a.path()).merge().is_err());
    let whole = count_job(16)
        .start(tempfile::tempdir().unwrap(), Shard::WHOLE, &settings)
        .unwrap()
        .estimate(&settings);
    let rest = job.start(&a, Shard::WHOLE, &settings).unwrap();
    assert!((0.3..0.37).contains(&(rest.estimate(&settings).work / whole.work)));
    rest.finish(&settings).unwrap();
    assert!(job.unfinished_shards(&a, 3, &settings).unwrap().is_empty());
}

#[test]
fn counts_by_expressions_merge_to_the_same_rows() {
    for (expression, by) in [
        ("q1 > q2", None),
        (
            "q1 + q2 + q3 < 14 and cycles() > 1",
            Some("q1 - q[n], cycles()"),
        ),
        (
            "all(abs(q[i] - q[i+1]) > 2 for i in 1..n-1)",
            Some("from_canonical,q2"),
        ),
        (
            "not any((j - i) * abs(q[j] - q[i]) = 3 for i in 1..n for j in i+1..n)",
            Some("q1 ** 17 * -1"),
        ),
        ("count(q[i] > i for i in 1..n) in 4..5", None),
        (
            "count(q[i] = 2 * i or q[i] = 1 for i in 1..n) = 2 and knight_pairs > 1",
            None,
        ),
        ("q1 > 1 and 12 // (q1 - 1) > q2", Some("12 % (q1 - 1)")),
    ] {
        assert_same_count(11, expression, by, true);
        assert_same_count(12, expression, by, false);
    }
}
