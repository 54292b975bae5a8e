//! A dataset folder gives what a listing gives with its options, however it was stored.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use queens::{
    Dataset, Error, Field, Format, Input, Listing, Query, Search, Selection, Settings, Sizes,
};

use crate::{matching, seeded, size};

const CONDITIONS: [&str; 8] = [
    "n > 0",
    "q1 = 1",
    "q1 >= 4",
    "not is_canonical",
    "central_symmetry or q1 = 3",
    "knight_pairs > 3",
    "id in 2..30",
    "n = 99",
];

fn fields(names: &str) -> Vec<Field> {
    names.split(',').map(|name| name.parse().unwrap()).collect()
}

fn written(query: Query) -> Result<String, Error> {
    let mut text = Vec::new();
    query.write(&Settings::new(), &mut text)?;
    Ok(String::from_utf8(text).unwrap())
}

/// By their canonical forms, from a dataset that has nothing else.
fn parts(sizes: Sizes, shares: &str) -> BTreeMap<String, String> {
    let folder = tempfile::tempdir().unwrap();
    let plain = Dataset::new(sizes)
        .fundamental(true)
        .split(shares.parse().unwrap());
    plain.write(&Settings::new(), &folder).unwrap();
    let rows = sizes.iter().flat_map(|size| {
        let path = folder
            .path()
            .join(format!("n{:02}/classes.csv", size.get()));
        csv::Reader::from_path(path)
            .unwrap()
            .into_records()
            .map(Result::unwrap)
    });
    rows.map(|row| (row[2].into(), row[1].into())).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_query_of_a_dataset_is_the_listing_with_its_options(
        sizes in select(vec!["1..5", "2", "6..7", "8"]),
        stored in prop::option::of(select(&CONDITIONS[..])),
        asked in select(&CONDITIONS[..]),
        fundamental in any::<bool>(),
        formats in subsequence(vec![Format::Csv, Format::Grid, Format::Parquet], 1..=3),
        names in prop::option::of(select(vec!["toroidal", "q", "q1", "canonical", "id,class_id", "n,solution"])),
        shares in prop::option::of(Just("a=0.5,b=0.5")),
    ) {
        let (sizes, settings): (Sizes, _) = (sizes.parse().unwrap(), Settings::new());
        let selection = stored.map_or(Selection::new(), matching);
        let shares = shares.filter(|_| formats != [Format::Grid]);
        let mut dataset = Dataset::new(sizes).select(&selection)?.fundamental(fundamental).formats(formats)?;
        dataset = names.map(fields).into_iter().try_fold(dataset, Dataset::fields)?;
        dataset = shares.into_iter().fold(dataset, |dataset, shares| dataset.split(shares.parse().unwrap()));
        let folder = tempfile::tempdir()?;
        dataset.write(&settings, &folder)?;

        let parts = shares.map(|shares| parts(sizes, shares));
        let mut expected = format!("solution,canonical{}\n", if parts.is_some() { ",split" } else { "" });
        for size in sizes.iter() {
            let wanted = Search::new(size).select(&matching(asked))?.iter().collect_vec();
            let listed = Search::new(size).select(&selection)?.fundamental(fundamental);
            for board in listed.iter().filter(|board| wanted.contains(board)) {
                let form = board.canonical().to_string();
                let part = parts.as_ref().map(|parts| format!(",{}", parts[&form]));
                expected += &format!("{board},{form}{}\n", part.unwrap_or_default());
            }
        }
        let query = Query::new(Input::new([&folder]), Format::Csv).select(&matching(asked));
        prop_assert_eq!(written(query.fields(fields("solution,canonical"))?)?, expected);
    }
}

#[test]
fn the_way_that_other_files_are_read_does_not_change_a_dataset() {
    let (folder, mut expected) = (tempfile::tempdir().unwrap(), Vec::new());
    Dataset::new(size(7).into())
        .write(&Settings::new(), &folder)
        .unwrap();
    let listing = Listing::new(Search::new(size(7)), Format::Csv);
    listing.write(&Settings::new(), &mut expected).unwrap();
    let input = Input::new([&folder]).zero_based(true).by_column(true);
    assert_eq!(
        written(Query::new(input, Format::Csv)).unwrap().as_bytes(),
        expected
    );
}

#[test]
fn a_dataset_that_is_not_whole_gives_nothing() {
    let shorten = |path: &Path| {
        let text = fs::read_to_string(path).unwrap();
        fs::write(path, text.split_inclusive('\n').take(37).join("")).unwrap()
    };
    let remove = |path: &Path| fs::remove_file(path).unwrap();
    for names in ["solution", "toroidal"] {
        for (file, damage, cause) in [
            ("n08/solutions.csv", &shorten as &dyn Fn(&Path), "hash"),
            ("n08/solutions.csv", &remove, "missing"),
            ("n08/classes.txt", &remove, "missing"),
        ] {
            let (folder, mut out) = (tempfile::tempdir().unwrap(), Vec::new());
            let dataset = Dataset::new("7..8".parse().unwrap()).fields(fields(names));
            dataset.unwrap().write(&Settings::new(), &folder).unwrap();
            damage(&folder.path().join(file));
            let query = Query::new(Input::new([&folder]), Format::Columns);
            let error = query
                .write(&Settings::new(), &mut out)
                .unwrap_err()
                .to_string();
            assert!(
                error.contains(file) && error.contains(cause) && out.is_empty(),
                "{error}"
            );
        }
    }
}
