//! What is written in any format is read back the same, and no bytes make the reader panic.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use queens::{Field, Format, Input, Listing, Query, Search, Settings, Solution, Solve};

use super::{seeded, size};

fn formats() -> Vec<Format> {
    let is_built = |format: &Format| match format {
        Format::Parquet => cfg!(feature = "parquet"),
        Format::Npy => cfg!(feature = "npy"),
        _ => true,
    };
    let readable = Format::ALL.iter().filter(|format| !format.is_picture());
    readable.copied().filter(is_built).collect()
}

fn written(query: &Query) -> Vec<u8> {
    let mut bytes = Vec::new();
    query.write(&Settings::new(), &mut bytes).unwrap();
    bytes
}

fn listed(listing: &Listing, settings: &Settings) -> Vec<u8> {
    let mut bytes = Vec::new();
    listing.write(settings, &mut bytes).unwrap();
    bytes
}

fn read(bytes: &[u8]) -> Vec<Solution> {
    let mut solutions = Vec::new();
    let outcome = Input::from_bytes("f", bytes).for_each(&Settings::new(), |board| {
        solutions.push(board.unwrap());
        Ok(())
    });
    outcome.map(|()| solutions).unwrap()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_boards_come_back_from_every_format(
        sizes in prop::collection::vec(4_usize..=64, 1..3),
        (each, seed, across, zero_based) in (1_u64..7, any::<u32>(), 1_usize..6, any::<bool>()),
        format in select(formats()),
        fields in select(vec!["solution", "toroidal,q", "canonical,n,solution,q1", "canonical,q"]),
    ) {
        // An array has one size.
        let sizes = if format == Format::Npy { &sizes[..1] } else { &sizes[..] };
        let settings = Settings::new().threads(1);
        let solve = |(&n, draw)| Solve::new(size(n)).seed(u64::from(seed) + draw).run(&settings).unwrap().unwrap();
        let boards = sizes.iter().cartesian_product(0..each).map(solve).collect_vec();
        let query = Query::new(Input::from_bytes("f", boards.iter().join("\n")), format);
        // Each format takes the options that it has a use for.
        let query = query.clone().across(across).unwrap_or(query);
        let query = query.clone().zero_based(zero_based).unwrap_or(query);
        let fields = if sizes.len() > 1 { "solution" } else { fields };
        let query = query.clone().fields(fields.split(',').map(|name| name.parse().unwrap())).unwrap_or(query);
        prop_assert_eq!(read(&written(&query)), boards);
    }

    #[test]
    fn nothing_that_a_listing_says_of_its_boards_is_called_false(
        board in select(vec!["solution", "canonical", "q"]),
        others in prop::sample::subsequence(
            vec!["id", "class_id", "n", "q1", "canonical", "from_canonical", "is_canonical", "toroidal"],
            0..5,
        ),
        format in select(formats()),
        (fundamental, zero_based) in any::<(bool, bool)>(),
    ) {
        let search = Search::new(size(7)).select(&crate::matching("q1 > 3"))?.fundamental(fundamental);
        let fields = others.iter().chain([&board]).map(|name| name.parse().unwrap());
        if let Ok(listing) = Listing::new(search.clone(), format).fields(fields) {
            let bytes = listed(&listing.zero_based(zero_based)?, &Settings::new());
            prop_assert_eq!(read(&bytes).len(), search.iter().count());
            let again = written(&Query::new(Input::from_bytes("f", bytes), format));
            prop_assert_eq!(read(&again).len(), search.iter().count());
        }
    }

    #[test]
    fn a_file_with_changed_bytes_is_read_or_refused(
        format in select(formats()),
        changes in prop::collection::vec((any::<prop::sample::Index>(), select(&b"0189 ,;\n\"[]{}()/QX+.-|:\0\xff"[..])), 1..6),
    ) {
        let mut bytes = listed(&Listing::new(Search::new(size(6)), format), &Settings::new());
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte;
        }
        let outcome = Input::from_bytes("f", bytes).for_each(&Settings::new(), |board| {
            if let Ok(solution) = board {
                assert_eq!(Solution::new(solution.columns()).unwrap(), solution);
            }
            Ok(())
        });
        prop_assert!(outcome.err().is_none_or(|error| error.to_string().lines().count() == 1));
    }
}

#[test]
fn a_query_of_a_whole_listing_is_that_listing_in_any_other_format() {
    let settings = Settings::new();
    for (n, from) in [1, 4, 10].into_iter().cartesian_product(formats()) {
        let listing = |format| Listing::new(Search::new(size(n)), format);
        let input = Input::from_bytes("f", listed(&listing(from), &settings));
        for to in formats() {
            let (query, listing) = (Query::new(input.clone(), to), listing(to));
            let (query, listing) = (
                query.clone().fields(Field::all()).unwrap_or(query),
                listing.clone().fields(Field::all()).unwrap_or(listing),
            );
            assert!(
                written(&query) == listed(&listing, &settings),
                "size {n}, {from} to {to}"
            );
        }
    }
}

#[cfg(feature = "parquet")]
#[test]
fn parquet_of_several_groups_is_the_same_for_any_threads_and_instruction_set() {
    let search = Search::new(size(14)).limit(150_000);
    let listing = Listing::new(search.clone(), Format::Parquet);
    let bytes = listed(
        &listing,
        &Settings::new().threads(1).simd(queens::Simd::Scalar),
    );
    assert!(bytes == listed(&listing, &Settings::new().threads(3)));
    assert!(read(&bytes).into_iter().eq(search.iter()));
}
