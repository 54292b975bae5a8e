//! Pictures from each command. Their pixels are tested from Python, by other decoders.

use itertools::Itertools;

use super::{Scratch, ok};

fn labels(svg: &str) -> Vec<&str> {
    let starts = svg.split("aria-label=\"").skip(1);
    starts.filter_map(|rest| rest.split('"').next()).collect()
}

fn queens(svg: &str) -> usize {
    svg.matches("href=\"#queen\"").count()
}

#[test]
fn an_invalid_board_is_drawn_with_a_line_for_each_attack() {
    let scratch = Scratch::new();
    for (board, status, lines) in [("2 4 1 3", 0, 0), ("1 3 2 4", 1, 2), ("1 2 3 4", 1, 6)] {
        assert_eq!(scratch.run(&format!("show {board} -o b.svg")).0, status);
        let svg = scratch.read("b.svg");
        assert_eq!(
            (queens(&svg), svg.matches("stroke=\"#a32c00\"").count()),
            (4, lines)
        );
    }
}

#[test]
fn a_class_is_labelled_by_symmetry() {
    let svg = ok("show 3 5 2 8 1 7 4 6 --class --format svg");
    assert_eq!(queens(&svg), 32);
    assert_eq!(
        labels(&svg)[..4],
        ["identity", "3 5 2 8 1 7 4 6", "rotate90", "4 6 8 2 7 1 3 5"]
    );
}

#[test]
fn a_listing_and_a_query_give_the_same_sheet() {
    let scratch = Scratch::new();
    scratch.ok("list 8 -o all.csv");
    let options = "--fundamental --shade-center --across 6 --format svg";
    let sheet = scratch.ok(&format!("list 8 {options}"));
    assert!(sheet == scratch.ok(&format!("query all.csv {options}")));
    assert_eq!(queens(&sheet), 12 * 8);
    assert!(labels(&sheet).contains(&"Shaded: the central 4×4 block."));
    assert!(labels(&sheet).contains(&"Selection: one of each class"));
    assert_eq!(labels(&ok("list 3 --format svg")), ["No solutions"]);
}

#[test]
fn a_heatmap_has_the_counts_and_names_its_selection() {
    let svg = ok("heatmap 8 --where \"q1 < 3\" --format svg");
    assert_eq!(labels(&svg)[..3], ["4", "8", "0"]);
    assert!(labels(&svg).contains(&"Selection: q1 &#60; 3"));
}

#[test]
fn a_tree_tells_duplicates_from_solutions() {
    let svg = ok("trace 4 --all --strategy permutations --format svg");
    assert_eq!(
        labels(&svg).iter().filter(|&&label| label == "=").count(),
        46
    );
}

#[test]
fn a_plot_comes_beside_the_same_table() {
    let scratch = Scratch::new();
    assert_eq!(scratch.ok("count 1..9 --plot p.svg"), ok("count 1..9"));
    let svg = scratch.read("p.svg");
    for label in [
        "n! (rooks)",
        "total",
        "fundamental",
        "centrally symmetric",
        "0",
        "10⁶",
    ] {
        assert!(labels(&svg).contains(&label), "{label}");
    }
    scratch.ok("count 1..9 --fields total --plot p.svg");
    assert!(!scratch.read("p.svg").contains("fundamental"));
}

#[test]
fn a_picture_that_cannot_be_made_leaves_nothing_behind() {
    let scratch = Scratch::new();
    scratch.ok("list 11 -o all.csv");
    scratch.ok("query all.csv --limit 1000 -o older.svg");
    for (arguments, phrases) in [
        (
            "list 11 --limit 1001 -o older.svg",
            &["over 1,000 boards", "--limit 1000"][..],
        ),
        ("list 24 -o new.png", &["over 1,000 boards"]),
        ("query all.csv --quiet -o new.svg", &["over 1,000 boards"]),
        (
            "list 8 --shade-center",
            &["no use for --shade-center", "svg or png"],
        ),
        ("list 8 --fields n -o new.svg", &["no use for --fields"]),
        ("show 2 4 1 3 -o new.jpg", &["text, svg, png"]),
        ("count 8 -o new.svg", &["--plot"]),
        (
            "count 8 --plot ./new.svg -o new.svg --format csv",
            &["one file"],
        ),
        ("count 8 --plot new.pdf", &[".svg or .png"]),
        ("count 8 --plot missing/new.svg", &["cannot write"]),
        ("count 8..9 --by q1 --plot new.svg", &["one size", "--by"]),
        ("count 8 --by q1,q2,q3 --plot new.svg", &["one key or two"]),
    ] {
        scratch.refuses(arguments, phrases);
    }
}

#[test]
fn the_manual_shows_what_the_command_draws() {
    let manual = include_str!("../../docs/pictures.md");
    let commands = manual
        .lines()
        .filter_map(|line| line.strip_prefix("queens "));
    let kept = commands
        .filter(|command| command.contains("docs/pictures/"))
        .collect_vec();
    assert!(kept.len() >= 3);
    for command in kept {
        let (scratch, name) = (Scratch::new(), command.rsplit(' ').next().unwrap());
        scratch.write(name, "");
        scratch.run(command);
        let committed = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
        let committed = std::fs::read_to_string(committed).unwrap();
        assert_eq!(labels(&scratch.read(name)), labels(&committed), "{command}");
    }
}
