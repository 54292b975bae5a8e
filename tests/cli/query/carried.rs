//! What stands beside a board comes out as it went in.

use crate::{Scratch, ok, rows};

const SOLUTION: &str = "--fields solution";

#[track_caller]
fn query(text: &str, options: &str) -> String {
    let scratch = Scratch::new();
    scratch.write("a", text);
    scratch.ok(&format!("query a {options}"))
}

/// More rows than the reader looks at before it starts.
fn many(row: &str) -> String {
    row.repeat(6000)
}

#[test]
fn json_members_are_carried_as_they_are_spelt() {
    let members = r#""Who":"é \"x\"","big":12345678901234567890123,"cost":1.10,"no":null,"in":{"a":[1,2,3]},"a":1,"a":-2e5"#;
    let line = format!("{{\"solution\":[2,4,1,3],{members}}}\n");
    assert_eq!(
        query(&line, "--fields solution --format jsonl"),
        line.replace("\"a\":-2e5", "\"a_2\":-2e5")
    );
    assert_eq!(
        query(&line, SOLUTION),
        "solution,Who,big,cost,no,in,a,a_2\n\
         2 4 1 3,\"é \"\"x\"\"\",12345678901234567890123,1.10,,\"{\"\"a\"\":[1,2,3]}\",1,-2e5\n"
    );
    let document = "[\n {\n  \"at\": [\n   0.50,\n   7\n  ],\n  \"k\": 3 ,\n  \"result\": {\"board\": \"2413\", \"ms\": 5}\n }\n]";
    assert_eq!(
        query(document, "--fields solution --format jsonl"),
        "{\"solution\":[2,4,1,3],\"at\":[0.50,7],\"k\":3,\"ms\":5}\n"
    );
}

#[test]
fn a_line_of_json_gives_the_same_late_in_a_file_as_at_its_start() {
    for members in [
        r#""n":4,"solution":[2,4,1,3],"canonical":[2, 4, 1, 3],"who":"\u00e9","x":1,"y":2"#,
        r#""a": -1.50 , "Board": [2,4,1,3], "a": [], "b\"":null"#,
        r#""board":[2,4,1,3],"solution":"3 1 4 2""#,
        r#""solution":[2,4,1,3],"queens":"(1,3) (2,1) (3,4) (4,2)""#,
        r#""solution":[2,4,1,3],"try 2":[3,1,4,2]"#,
        r#""solution":[2,4,1,3],"others":[3142],"more":[[3,1,4,2]]"#,
        r#""solution":[2,4,1,3],"knight_pairs":5"#,
        r#""solution":[2,4,1,1],"in":{"n":9}"#,
    ] {
        let plain = "{\"solution\":[2,4,1,3]}\n";
        let options = "--format jsonl --skip-invalid";
        let line = format!("{{{members}}}\n");
        let (early, late) = (
            line.clone() + &plain.repeat(300),
            plain.repeat(300) + &line.repeat(2),
        );
        let own = |text: &str| {
            let out = query(text, options);
            let lines = out
                .lines()
                .map(|line| line.replace(",\"knight_pairs\":4", ""));
            let usual = query(plain, options);
            lines
                .filter(|line| line != usual.trim_end())
                .collect::<Vec<_>>()
        };
        assert_eq!(own(&late), [own(&early), own(&early)].concat(), "{members}");
    }
}

#[test]
fn a_records_members_go_with_each_of_its_boards_and_a_whole_files_are_named() {
    let records =
        r#"[{"who":"A","boards":[[2,4,1,3],[3,1,4,2]],"mark":2},{"who":"B","boards":[[2,4,1,3]]}]"#;
    assert_eq!(
        query(records, SOLUTION),
        "solution,who,mark\n2 4 1 3,A,2\n3 1 4 2,A,2\n2 4 1 3,B,\n"
    );
    assert_eq!(
        query(
            r#"{"Ann":[2,4,1,3],"Cy":{"board":[3,1,4,2],"mark":1},"Bob":[2,4,1,3]}"#,
            SOLUTION
        ),
        "solution,key,mark\n2 4 1 3,Ann,\n3 1 4 2,Cy,1\n2 4 1 3,Bob,\n"
    );
    let nested = r#"[{"who":{"id":7},"boards":[[2,4,1,3],[3,1,4,2]],"ms":[5,6]}]"#;
    assert_eq!(
        query(nested, "--fields n --format jsonl"),
        "{\"n\":4,\"who\":{\"id\":7},\"ms\":5}\n{\"n\":4,\"who\":{\"id\":7},\"ms\":6}\n"
    );
    let scratch = Scratch::new();
    scratch.write(
        "a",
        r#"{"n":4,"ms":9,"solutions":[[2,4,1,3],[3,1,4,2]],"total":2}"#,
    );
    let (_, out, notes) = scratch.run("query a");
    assert_eq!(out, ok("list 4"));
    assert!(notes.contains("no one board: 'ms', 'total'"), "{notes}");
}

#[test]
fn a_column_that_first_shows_late_is_carried_too() {
    let lines = many("{\"solution\":[2,4,1,3]}\n") + "{\"solution\":[3,1,4,2],\"note\":\"late\"}\n";
    assert_eq!(query(&lines, "--fields solution --format jsonl"), lines);
    let table = "solution,\n".to_owned() + &many("2 4 1 3,\n").repeat(2) + "3 1 4 2,late\n";
    for (text, name) in [(&lines, "note"), (&table, "column_2")] {
        let out = query(text, SOLUTION);
        assert!(
            out.starts_with(&format!("solution,{name}\n2 4 1 3,\n")),
            "{name}"
        );
        assert!(out.ends_with("\n3 1 4 2,late\n"), "{name}");
        #[cfg(unix)]
        {
            let scratch = Scratch::new();
            scratch.write("a", text);
            let piped = scratch.shell(r#"cat a | "$0" query - -q -o b.csv"#);
            crate::assert_one_line_error(&piped, &[name, "save it to a file"]);
            let piped = scratch.shell(r#"cat a | "$0" query - --format jsonl"#);
            assert!(piped.status.success() && piped.stdout.ends_with(b"\"late\"}\n"));
        }
    }
}

#[test]
fn a_note_under_an_empty_header_cell_is_carried_and_a_stray_delimiter_is_not() {
    let table = "who,q1,q2,q3,q4,\n".to_owned() + &"A,2,4,1,3,\n".repeat(50);
    assert!(query(&table, SOLUTION).starts_with("solution,who\n"));
    let scratch = Scratch::new();
    scratch.write("a", &format!("{table}B,2,4,1,3,5\n"));
    scratch.refuses("query a -q -o b.csv", &["line 52", "6 cells"]);
    let out = query(&(table + "B,3,1,4,2,well done\n"), SOLUTION);
    assert!(out.starts_with("solution,who,column_6\n") && out.ends_with(",B,well done\n"));
}

#[test]
fn by_default_the_columns_that_bear_our_names_are_kept() {
    let text = "id,class_id,solution,Knight Pairs,q1,canonical\nS17,c,1 3 0 2,4,1,2 0 3 1\n";
    let out = query(text, "");
    let header =
        ok("list 4 --limit 0").replace('\n', ",id,class_id,knight_pairs,q1,input_canonical");
    assert_eq!(out.lines().next().unwrap(), header);
    assert!(out.ends_with(",S17,c,4,2,2 0 3 1\n"), "{out}");
    assert_eq!(rows(&query(text, "--zero-based"))[0]["q1"], "1");
    assert!(query(text, "--format jsonl").contains(r#""knight_pairs":4,"q1":2,"#));
    assert_eq!(
        query(text, "--fields id,toroidal"),
        "id,toroidal,input_id,class_id\n1,false,S17,c\n"
    );
    assert_eq!(
        query("solution,n\n2 4 1 3,Nina\n", "--fields n"),
        "n,input_n\n4,Nina\n"
    );
    assert!(query("solution,q5\n2 4 1 3,\n1 3 5 2 4,4\n", "").ends_with(",4\n"));
}

#[test]
fn a_canonical_form_of_the_users_own_is_kept_however_late_it_shows() {
    let table = format!(
        "solution,canonical\n{}2 4 1 3,3 1 4 2\n",
        many("2 4 1 3,2 4 1 3\n")
    );
    let last = rows(&query(&table, "")).pop().unwrap();
    assert_eq!(
        [&last["canonical"], &last["input_canonical"]],
        ["2 4 1 3", "3 1 4 2"]
    );
    assert!(query(&table, "--format jsonl").ends_with("\"input_canonical\":\"3 1 4 2\"}\n"));
}

#[test]
fn a_table_may_have_thousands_of_columns() {
    let names = (0..3000).map(|number| format!(",cell {number}"));
    let table = format!(
        "solution{}\n2 4 1 3{}\n",
        names.collect::<String>(),
        ",0".repeat(3000)
    );
    assert!(query(&table, SOLUTION) == table);
}

#[test]
fn columns_with_one_name_each_keep_their_values() {
    assert_eq!(
        query("a,solution,a,A,a_2\n1,2 4 1 3,2,3,4\n", SOLUTION),
        "solution,a,a_3,A_4,a_2\n2 4 1 3,1,2,3,4\n"
    );
}

#[test]
fn numbers_stay_numbers_and_no_spreadsheet_finds_a_formula() {
    for (cell, written) in [
        ("-1,5", "\"-1,5\""),
        ("+1.234,5", "\"+1.234,5\""),
        ("-5 %", "-5 %"),
        ("-1e-3", "-1e-3"),
        ("-", "-"),
        ("-inf", "-inf"),
        ("-1+2", "'-1+2"),
        ("+49 30 1234", "'+49 30 1234"),
        ("see;=1+1", "\"see;=1+1\""),
        ("see\t=1+1", "\"see\t=1+1\""),
        ("=1;=2", "\"'=1;=2\""),
    ] {
        assert_eq!(
            query(&format!("solution,note\n2 4 1 3,\"{cell}\"\n"), SOLUTION),
            format!("solution,note\n2 4 1 3,{written}\n")
        );
    }
    assert_eq!(
        query("solution,\"a;=b\"\n2 4 1 3,1\n", SOLUTION),
        "solution,\"a;=b\"\n2 4 1 3,1\n"
    );
}

#[test]
fn text_that_is_not_utf8_stays_as_it_is_or_is_refused() {
    let scratch = Scratch::new();
    for text in [
        &b"solution,who\n2 4 1 3,J\xfcrg\n"[..],
        b"solution,Sch\xfcler\n2 4 1 3,J\n",
    ] {
        std::fs::write(scratch.path("a"), text).unwrap();
        let out = scratch
            .command("query a --fields solution")
            .output()
            .unwrap();
        assert_eq!(out.stdout, text);
        for name in ["b.jsonl", "b.parquet"] {
            scratch.refuses(
                &format!("query a -q -o {name}"),
                &["save the file as UTF-8"],
            );
        }
    }
}
