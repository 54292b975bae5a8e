use super::Scratch;

#[test]
fn a_bad_size_is_named_with_what_is_accepted() {
    let scratch = Scratch::new();
    for command in ["list", "count", "dataset", "solve", "heatmap"] {
        for size in [
            "0",
            "65",
            "-3",
            "eight",
            "8.0",
            "4..",
            "0..8",
            "99999999999999999999",
        ] {
            scratch.refuses(
                &format!("{command} {size}"),
                &[&format!("'{size}'"), "from 1 to 64"],
            );
        }
        scratch.refuses(command, &["required", "--help"]);
    }
    scratch.refuses("count 9..4", &["9..4", "4..9"]);
    scratch.refuses("dataset 9..4", &["9..4", "4..9"]);
    scratch.refuses("list 4..9", &["4..9", "from 1 to 64"]);
    scratch.refuses("count 4..33", &["33", "from 1 to 32"]);
    scratch.refuses("list 8\n9", &["8\\n9"]);
}

#[test]
fn a_bad_option_is_named_with_what_is_accepted() {
    let scratch = Scratch::new();
    for (arguments, phrases) in [
        ("list 8 --fields n,colour", ["'colour'", "orbit_size"]),
        ("list 8 --fields q9", ["q9", "q1 to q8"]),
        ("list 8 --format xml", ["'xml'", "algebraic"]),
        ("list 8 -o boards.xlsx", ["'.xlsx'", "--format"]),
        (
            "list 8 --format grid --fields n",
            ["--fields", "csv or jsonl"],
        ),
        (
            "list 8 --format csv --across 2",
            ["--across", "grid or matrix"],
        ),
        (
            "list 8 --format fen --zero-based",
            ["--zero-based", "columns"],
        ),
        ("list 8 --across 0", ["--across", "from 1 to"]),
        ("list 8 --limit -1", ["--limit", "whole number"]),
        ("list 8 --threads 0", ["--threads", "from 1 to"]),
        ("list 8 --simd mmx", ["'mmx'", "avx2"]),
        ("list 8 --fundamentl", ["--fundamentl", "--fundamental"]),
        ("count 8 --fields toroidal", ["'toroidal'", "fundamental"]),
        ("count 8 -o counts.png", ["'.png'", "--format"]),
        ("count 8 -o counts.svg", ["'.svg'", "--plot"]),
        ("count 8 --by q9 --explain", ["q9", "size 8"]),
        ("count 8..40 --where n<40", ["size 33", "prunes"]),
        ("count 8 --by q1 --format bfile", ["b-file", "--where"]),
        (
            "count 8 --format bfile --fields total,fundamental",
            ["b-file", "one column"],
        ),
        (
            "count 8 --format bfile --fields ratio",
            ["b-file", "whole numbers"],
        ),
        ("count 8 --format bfile --estimate", ["b-file", "exact"]),
        (
            "count 8 --define total=q1 --by total",
            ["column called total", "another name"],
        ),
        ("count 8 --define q1=3", ["is a field already", "my_q1"]),
        ("list 8 --define gap", ["defines nothing", "gap=abs"]),
        ("count 8 --by q", ["every row", "q1"]),
        ("count 4..5 --by q6", ["q6", "size 5"]),
        (
            "count 8 --by toroidl",
            ["'toroidl'", "did you mean toroidal"],
        ),
        ("count 22 --by solution", ["memory", "--fields solution"]),
        ("heatmap 33", ["33", "from 1 to 32"]),
        ("heatmap 8 -o heat.xlsx", ["'.xlsx'", "--format"]),
        ("solve 8 --seed -1", ["--seed", "whole number"]),
        (
            "solve 64 --where knight_pairs=120 --zero-based",
            ["--zero-based", "columns"],
        ),
        ("dataset 8 --formats fen", ["'fen'", "csv, grid"]),
        ("dataset 4..5 --fields q6", ["q6", "size 5"]),
        ("show 1 3 0 2 --input-base 1", ["column 0", "from 1 to 4"]),
        ("show 2 5 1 3", ["column 5", "from 1 to 4"]),
        ("show 2413 3142", ["several boards", "give one"]),
        ("show 2 4.5 1 3", ["'4.5'", "number"]),
        ("list 8 --format csv -o a.csv.xz", [".xz", ".gz or .zst"]),
        ("dataset 8 -o -", ["'-'", "not a folder"]),
        ("count 0", ["'0'", "stops at 32"]),
        ("show 2 4 one 3", ["'one'", "number"]),
        ("show []", ["no board", "2 4 1 3"]),
    ] {
        scratch.refuses(arguments, &phrases);
    }
}

#[test]
fn an_instruction_set_that_the_cpu_lacks_is_refused_before_any_output() {
    let foreign = if cfg!(target_arch = "aarch64") {
        "avx2"
    } else {
        "neon"
    };
    for command in ["list", "count", "dataset", "solve", "heatmap"] {
        Scratch::new().refuses(
            &format!("{command} 8 --simd {foreign}"),
            &[foreign, "scalar"],
        );
    }
}

#[test]
fn what_cannot_fit_is_refused_at_the_start_with_the_figure() {
    let scratch = Scratch::new();
    scratch.refuses(
        "list 24 --fields class_id -o boards.csv",
        &["class_id", " TB", "memory"],
    );
    scratch.refuses("dataset 24 --out a/b", &[" PB", "--formats"]);
    scratch.refuses("dataset 1..64", &["bytes", "--formats"]);
}
