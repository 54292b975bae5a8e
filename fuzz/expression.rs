//! Any text is an expression or is refused. What an expression prunes is what it would have rejected.
#![no_main]

use queens::{Format, Input, Listing, Query, Search, Selection, Settings, Size};

const ALL_OF_SIZE_5: &str = "13524 14253 24135 25314 31425 35241 41352 42531 52413 53142";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let search = |selection: &Selection, n| Search::new(Size::new(n)?).select(selection);
    let outcome = Selection::new().matching(text).and_then(|selection| {
        let (settings, mut pruned, mut tested) =
            (Settings::new().threads(1), Vec::new(), Vec::new());
        Listing::new(search(&selection, 5)?, Format::Fen)
            .write(&settings, &mut pruned)
            .unwrap();
        let query = Query::new(Input::from_bytes("all", ALL_OF_SIZE_5), Format::Fen);
        query
            .select(&selection)
            .write(&settings, &mut tested)
            .unwrap();
        assert_eq!(pruned, tested);
        search(&selection, 64)
    });
    if let Err(error) = outcome {
        assert!(error.to_string().lines().count() <= 3);
    }
});
