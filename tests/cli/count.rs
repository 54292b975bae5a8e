use itertools::Itertools;

use super::{Scratch, ok, rows, run};

#[test]
fn csv_has_the_total_and_the_classes() {
    let header = "n,total,fundamental,classes_of_8,classes_of_4,classes_of_2,classes_of_1";
    assert_eq!(
        ok("count 8 --format csv"),
        format!("{header}\n8,92,12,11,1,0,0\n")
    );
    for sizes in ["1..4", "1..=4", "1-4"] {
        let rows = "1,1,1,0,0,0,1\n2,0,0,0,0,0,0\n3,0,0,0,0,0,0\n4,2,1,0,0,1,0\n";
        assert_eq!(
            ok(&format!("count {sizes} --format csv")),
            format!("{header}\n{rows}")
        );
    }
}

#[test]
fn the_table_is_aligned_and_has_the_chosen_columns() {
    assert_eq!(
        ok("count 9..10 --fields fundamental,n,total"),
        " n  fundamental  total\n 9           46    352\n10           92    724\n"
    );
}

#[test]
fn the_extension_picks_json() {
    let scratch = Scratch::new();
    scratch.ok("count 7..8 --fields total -o counts.json");
    let counts: serde_json::Value = scratch.read("counts.json").parse().unwrap();
    assert_eq!(
        counts,
        serde_json::json!([{ "n": 7, "total": 40 }, { "n": 8, "total": 92 }])
    );
}

#[test]
fn by_puts_the_field_after_n() {
    assert_eq!(
        ok("count 8 --by center_queens --fields total,fundamental --format csv"),
        "n,center_queens,total,fundamental\n8,0,60,8\n8,1,32,4\n"
    );
    assert_eq!(
        ok("count 3..4 --by Toroidal --fields total --format csv"),
        "n,toroidal,total\n3,false,0\n3,true,0\n4,false,2\n4,true,0\n"
    );
    assert_eq!(
        ok("count 2..3 --by orbit_size --fields total --format csv"),
        "n,orbit_size,total\n"
    );
    assert_eq!(ok("count 7 --by n"), ok("count 7"));
}

#[test]
fn by_gives_each_value_its_type_in_json() {
    let first = |field: &str| {
        let rows: serde_json::Value = ok(&format!("count 2..4 --by {field} --format json"))
            .parse()
            .unwrap();
        rows[0][field].clone()
    };
    assert_eq!(
        serde_json::Value::from(["canonical", "from_canonical", "toroidal", "class_id"].map(first)),
        serde_json::json!([[2, 4, 1, 3], "identity", false, 1])
    );
    assert_eq!(ok("count 2 --by knight_pairs --format json"), "[\n]\n");
}

#[test]
fn overlapping_class_counts_are_pointed_out() {
    let says_so = |arguments| {
        let (_, out, error) = run(arguments);
        [out, error].map(|text| text.contains("overlap"))
    };
    assert_eq!(says_so("count 8 --by q1"), [true, false]);
    assert_eq!(says_so("count 8 --by q1 --format csv"), [false, true]);
    assert_eq!(says_so("count 8 --by q1 --fields total"), [false, false]);
    assert_eq!(says_so("count 8 --by corner_queen"), [false, false]);
}

#[test]
fn only_a_selection_that_prunes_goes_past_size_32() {
    assert_eq!(
        ok("count 62..64 --where toroidal --fields total --format csv"),
        "n,total\n62,0\n63,0\n64,0\n"
    );
    Scratch::new().refuses("count 40 --where knight_pairs=3", &["size 40", "prunes"]);
}

#[test]
fn the_table_is_aligned_even_if_the_last_size_has_nothing() {
    let table = ok("count 28..39 --where quarter_turn_symmetry --fields total");
    assert!(table.lines().map(str::len).all_equal(), "{table}");
}

#[test]
fn a_range_shows_people_the_two_ratios() {
    let table = ok("count 3..6");
    let last_two = |line: &str| line.split_whitespace().skip(7).join(" ");
    assert_eq!(
        table.lines().map(last_two).collect_vec(),
        [
            "total/fundamental growth",
            "- -",
            "2.000000 -",
            "5.000000 5.00",
            "4.000000 0.40"
        ]
    );
}

#[test]
fn verify_says_how_long_it_takes_and_prints_both_totals() {
    let (status, out, notes) = run("count 12..13 --verify --fields fundamental --format csv");
    assert_eq!(status, 0);
    assert_eq!(
        out,
        "n,fundamental,total,tree_total\n12,1787,14200,14200\n13,9233,73712,73712\n"
    );
    let [first, last] = notes.lines().collect_array().unwrap();
    assert!(
        first.contains("will take") && last.contains("agree"),
        "{notes}"
    );
    assert_eq!(
        ok("count 5 --verify --by q2 --block 2,1 --fields total --format csv"),
        "n,q2,total,tree_total\n5,1,0,0\n5,2,2,2\n5,3,2,2\n5,4,2,2\n5,5,2,2\n"
    );
}

#[test]
fn verify_checks_a_scan_against_the_tree() {
    for question in [
        "--by knight_pairs,cycles()",
        "--where cycles()=1 --block 2,2",
        "--where superqueens --by superqueens",
        "--where superqueens --fields total",
        "--where (q1+q[n])%3=0 --fields total",
    ] {
        let (status, _, notes) = run(&format!("count 4..12 {question} --verify --format csv"));
        assert!(status == 0 && notes.contains("agree"), "{notes}");
        let plans = ok(&format!("count 12 {question} --verify --explain"));
        assert_eq!(plans.matches("scanning").count(), 1, "{plans}");
    }
}

#[test]
fn verify_takes_what_the_tree_prunes_or_rules_out() {
    for question in [
        "4..13 --where toroidal",
        "4..12 --where central_symmetry",
        "4..11 --where superqueens --by q1",
        "6 --where q1<q2 --where knight_pairs>0 --queen 4,6 --by cycles()",
    ] {
        let (status, _, notes) = run(&format!("count {question} --verify --format csv"));
        assert!(status == 0 && notes.contains("agree"), "{notes}");
    }
    let plans = ok("count 13 --where toroidal --verify --explain");
    for line in [
        "Tested on each solution found: toroidal.",
        "Pruned as queens are placed: toroidal.",
    ] {
        assert_eq!(plans.matches(line).count(), 1, "{plans}");
    }
}

#[test]
fn a_condition_that_prunes_little_is_scanned() {
    let plan = |condition| {
        ok(&format!(
            "count 20 --where {condition} --fields total --explain"
        ))
    };
    assert!(plan("(q1+q[n])%3=0").contains("scanning"));
    assert!(!plan("superqueens").contains("scanning"));
}

#[test]
fn a_count_by_a_column_and_a_heatmap_write_out_no_solution() {
    for question in ["count 20 --by q3 --fields total", "heatmap 20"] {
        let plan = ok(&format!("{question} --explain"));
        assert!(plan.contains("counts its queens by square"), "{plan}");
        assert_eq!(plan.matches("Part").count(), 1, "{plan}");
    }
}

#[test]
fn a_scan_is_estimated_and_runs_in_shards() {
    let (scratch, count) = (
        Scratch::new(),
        "count 18 --where knight_pairs=4 --fields total",
    );
    assert!(ok(&format!("{count} --explain")).contains("scanning"));
    for shard in ["0/2", "1/2"] {
        scratch.ok(&format!("{count} --state s --shard {shard}"));
    }
    let merged = rows(&scratch.ok("merge s --audit 3 --format csv"));
    let stored = rows(include_str!("../../data/knight_pairs.csv"));
    let total = |n: &str| {
        let row = stored
            .iter()
            .find(|row| row["n"] == n && row["knight_pairs"] == "4");
        row.unwrap()["total"].parse::<f64>().unwrap()
    };
    assert_eq!(merged[0]["total"], total("18").to_string());
    let guess = rows(&ok(
        "count 20 --where knight_pairs=4 --estimate --format csv",
    ))
    .remove(0);
    let [mean, error] =
        ["estimated_total", "total_error"].map(|name| guess[name].parse::<f64>().unwrap());
    assert!(
        (mean - total("20")).abs() <= error && error < mean / 4.0,
        "{guess:?}"
    );
}

#[test]
fn what_only_one_method_can_count_is_not_called_verified() {
    for (arguments, cause) in [
        ("8 --where id<9", "no condition on ranks"),
        ("8 --by canonical", "cannot count by canonical"),
        ("33 --queen a1", "up to 32"),
    ] {
        Scratch::new().refuses(
            &format!("count {arguments} --verify"),
            &["leave --verify out", cause],
        );
    }
}

#[test]
fn estimates_reach_size_64_with_keys_and_selections_and_by_square() {
    let figure = |row: &std::collections::BTreeMap<String, String>, name: &str| {
        row[name].parse::<f64>().unwrap()
    };
    let totals = |options: &str| {
        let rows = rows(&ok(&format!("count 64 --estimate --format csv {options}")));
        Vec::from_iter(
            rows.iter()
                .map(|row| ["estimated_total", "total_error"].map(|name| figure(row, name))),
        )
    };
    let [all, error] = totals("")[0];
    assert!(error < 0.05 * all);
    // A mirror swaps the two halves.
    let halves = [totals("--by q1<q2"), totals("--where q1<=32")].concat();
    assert!(
        halves.len() == 3
            && halves
                .iter()
                .all(|own| (own[0] - all / 2.0).abs() < own[1] + error)
    );

    let (status, out, notes) = run("heatmap 26 --queen 1,2 --estimate --format csv");
    assert!(
        status == 0 && notes.contains("estimates, not counts"),
        "{notes}"
    );
    let squares = Vec::from_iter(
        rows(&out)
            .iter()
            .map(|row| figure(row, "estimated_solutions")),
    );
    let last_row: f64 = squares[25 * 26..].iter().sum();
    assert!(squares[0] == 0.0 && (last_row / squares[1] - 1.0).abs() < 0.01);
}

#[test]
fn an_estimate_is_labelled_and_has_no_column_of_a_count() {
    let (status, out, notes) = run("count 8 --estimate --format csv");
    assert!(
        status == 0 && notes.contains("estimates, not counts"),
        "{notes}"
    );
    let header = "n,estimated_total,total_error,estimated_core_hours,core_hours_error";
    assert!(out.starts_with(&format!("{header}\n8,92,0,")), "{out}");
    assert!(ok("count 14 --estimate --format csv").contains("\n14,365596,0,"));
    assert!(ok("count 8 --estimate").contains("estimates, not counts"));
    Scratch::new().refuses("count 8 --estimate --fields fundamental", &["total alone"]);
    Scratch::new().refuses("count 8 --estimate --verify", &["--estimate", "--verify"]);
}

#[test]
fn the_plan_is_the_join_where_that_is_faster() {
    for (arguments, is_joined) in [
        ("18", true),
        ("20 --queen d5", true),
        ("20 --block a1", true),
        ("20 --where empty_center_4x4", true),
        ("20 --by empty_center_4x4", true),
        ("10", false),
        ("22 --where center(10)=0", false),
        ("20 --where superqueens", false),
        ("20 --by knight_pairs", false),
    ] {
        let plan = ok(&format!("count {arguments} --fields total --explain"));
        assert_eq!(plan.contains("joining"), is_joined, "{plan}");
    }
    assert!(ok("count 20 --explain").contains("joining"));
    let with_classes = ok("count 20 --queen d5 --explain");
    assert!(with_classes.contains("joining") && !with_classes.contains("compared with its images"));
}

#[test]
fn explain_gives_the_parts_and_their_sum() {
    let plan = ok("count 20 --where corner_queen --explain");
    for line in [
        "  Rewritten as a sum of parts: corner_queen.\n",
        "  Part 1 counts the solutions with a queen on a20,\n    by joining",
        "  So total = 4 × part 1, and 8 × fundamental = 4 × part 1.\n",
    ] {
        assert!(plan.contains(line), "{plan}");
    }
    assert!(!plan.contains("Tested"), "{plan}");
    // Ranks leave a mask that only their listing shows, and with it the search.
    for command in ["count 22 --fields total", "list 22"] {
        let plan = ok(&format!("{command} --where id<=5 --explain"));
        assert!(
            plan.contains("those ranks leave") && !plan.contains("most-constrained"),
            "{plan}"
        );
    }
}

#[test]
fn verify_checks_the_rewritings_against_the_question_as_asked() {
    for question in [
        "--where corner_queen",
        "--where \"not central_symmetry\"",
        "--by orbit_size",
        "--queen d5",
    ] {
        let plans = ok(&format!("count 12 {question} --verify --explain"));
        let [_, rewritten, as_asked] = plans.split("Size 12:").collect_array().unwrap();
        assert!(
            rewritten.contains("joining") && !rewritten.contains("its images"),
            "{plans}"
        );
        assert!(
            !as_asked.contains("joining")
                && !as_asked.contains('−')
                && (as_asked.contains("its images") || as_asked.contains("Tested")),
            "{plans}"
        );
        assert!(ok(&format!("count 12 {question} --verify")).contains("agree"));
    }
}
