//! Any text is an expression or is refused. What a condition prunes is what it would have rejected,
//! and a count by some keys has the values that the listing has.
#![no_main]

use std::collections::BTreeMap;

use queens::{Count, Error, Format, Input, Listing, Query, Search, Selection, Settings, Size};

const ALL_OF_SIZE_5: &str = "13524 14253 24135 25314 31425 35241 41352 42531 52413 53142";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let settings = Settings::new().threads(1);
    let (definition, text) = text.split_once(';').unwrap_or(("0", text));
    let outcomes = match Selection::new().define("own", definition) {
        Ok(defined) => vec![
            as_condition(&defined, text, &settings),
            as_keys(&defined, text, &settings),
        ],
        Err(error) => vec![Err(error)],
    };
    for error in outcomes.into_iter().filter_map(Result::err) {
        assert!(error.to_string().lines().count() <= 3);
    }
});

fn as_condition(defined: &Selection, text: &str, settings: &Settings) -> Result<(), Error> {
    let selection = defined.clone().matching(text)?;
    let search = |n| Search::new(Size::new(n)?).select(&selection);
    let (mut pruned, mut tested) = (Vec::new(), Vec::new());
    let listed = Listing::new(search(5)?, Format::Fen).write(settings, &mut pruned);
    let query = Query::new(Input::from_bytes("all", ALL_OF_SIZE_5), Format::Fen);
    let queried = query.select(&selection).write(settings, &mut tested);
    assert_eq!(listed.is_ok(), queried.is_ok());
    listed?;
    assert_eq!(pruned, tested);
    search(64).map(drop)
}

fn as_keys(defined: &Selection, text: &str, settings: &Settings) -> Result<(), Error> {
    let (keys, size) = (defined.properties(text)?, Size::new(5)?);
    let count = keys.iter().cloned().fold(Count::new(size), Count::by);
    let mut groups = count.run(settings)?;
    groups.retain(|(_, counts)| counts.total > 0);
    let mut totals = BTreeMap::new();
    for board in queens::solutions(size) {
        let values = keys.iter().map(|key| key.value(&board).unwrap());
        // A rank is no value of a board alone.
        let Some(values) = values.collect::<Option<Vec<_>>>() else {
            return Ok(());
        };
        *totals.entry(values).or_insert(0) += 1;
    }
    let counted = groups
        .into_iter()
        .map(|(values, counts)| (values, counts.total));
    assert_eq!(Vec::from_iter(counted), Vec::from_iter(totals));
    Ok(())
}
