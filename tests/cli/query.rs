mod carried;
mod named;
mod parquet;

use super::{Scratch, ok};

#[test]
fn it_selects_as_a_listing_does_from_files_archives_and_datasets() {
    let scratch = Scratch::new();
    for name in ["a.csv.gz", "a.fen.zst", "a.parquet", "a.parquet.gz"] {
        scratch.ok(&format!("list 9 -o {name}"));
    }
    scratch.ok("dataset 9 --out d");
    scratch.ok("dataset 9 --out bare --fields toroidal");
    scratch.ok("dataset 9 --out tables --formats parquet");
    for options in [
        "",
        "--where \"central_symmetry or q1 = 2\" --fundamental",
        "--queen d5 --block 1,1 --fields id,class_id,q --zero-based",
        "--where \"id in 20..40 and class_id > 18\" --format jsonl",
        "--limit 5 --across 2",
        "--limit 0",
        "--where toroidal",
    ] {
        for file in [
            "a.csv.gz",
            "a.fen.zst",
            "a.parquet",
            "a.parquet.gz",
            "d",
            "d/n09/solutions.txt",
            "bare",
            "tables",
        ] {
            assert_eq!(
                scratch.ok(&format!("query {file} {options}")),
                ok(&format!("list 9 {options}")),
                "{file} {options}"
            );
        }
    }
}

#[test]
fn it_keeps_the_order_and_the_duplicates_of_its_input() {
    let scratch = Scratch::new();
    scratch.write("a", "3142\n13524\n2413\n3142\n");
    assert_eq!(
        scratch.ok("query a --format columns"),
        "3 1 4 2\n1 3 5 2 4\n2 4 1 3\n3 1 4 2\n"
    );
    assert_eq!(
        scratch.ok("query a a --format columns --fundamental"),
        "3 1 4 2\n1 3 5 2 4\n"
    );
    assert_eq!(
        scratch.ok("query a --fields q --where q5=4"),
        "q1,q2,q3,q4,q5\n1,3,5,2,4\n"
    );
    let (status, out, error) = scratch.run("query a --where q6=1");
    assert!(
        status == 2 && out.is_empty() && error.contains("error: there is no q6"),
        "{error}"
    );
    scratch.refuses("query a --fields q --quiet -o b.csv", &["--where n="]);
}

#[cfg(unix)]
#[test]
fn standard_input_may_be_compressed_or_parquet() {
    for script in ["list 6 --format grid | gzip", "list 6 --format parquet"] {
        let output = Scratch::new().shell(&format!(r#""$0" {script} | "$0" query -"#));
        assert_eq!(String::from_utf8(output.stdout).unwrap(), ok("list 6"));
        assert!(output.stderr.starts_with(b"note: standard input: read as "));
    }
}

#[test]
fn a_users_own_columns_are_carried_and_stay_text() {
    let scratch = Scratch::new();
    scratch.write(
        "a.csv",
        "id;=note;board;orbit_size\n7;=1+1;2413;2\n8;\"a,\"\"b\"\"\";3142;2\n-9.5; @x;2413;2\n",
    );
    scratch.write("b.csv", "who,solution\n-me,2 4 1 3\n");
    assert_eq!(
        scratch.ok("query a.csv b.csv --fields orbit_size,id"),
        "orbit_size,id,input_id,'=note,who\n2,1,7,'=1+1,\n2,2,8,\"a,\"\"b\"\"\",\n2,1,-9.5,' @x,\n2,1,,,'-me\n"
    );
    let json = "{\"solution\":[2,4,1,3],\"id\":\"7\",\"=note\":\"=1+1\"}\n";
    assert_eq!(
        scratch.ok("query a.csv --fields solution --format jsonl --limit 1"),
        json
    );
    scratch.ok("query a.csv -o a.parquet");
    assert_eq!(scratch.ok("query a.parquet"), scratch.ok("query a.csv"));
}

#[test]
fn an_invalid_board_stops_it_with_its_line_unless_it_is_skipped() {
    let scratch = Scratch::new();
    scratch.write("a", "2 4 1 3\n\n2 4 1 1\n3 1 4 2\n");
    scratch.write("b.csv", "older");
    scratch.refuses(
        "query a --quiet -o b.csv",
        &["a, line 3: ", "share a column", "--skip-invalid"],
    );
    let (status, out, notes) = scratch.run("query a --skip-invalid --format columns");
    assert_eq!((status, &*out), (0, "2 4 1 3\n3 1 4 2\n"));
    assert!(
        notes.contains("left out: 1; the first is a, line 3"),
        "{notes}"
    );
    assert_eq!(
        scratch.ok("query a --limit 1 --format columns"),
        "2 4 1 3\n"
    );
}
