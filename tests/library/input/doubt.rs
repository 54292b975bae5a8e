//! What the reader says when it does not know, and the options that settle it.

use itertools::Itertools;
use queens::{Check, Finding, Input, InputFormat, Settings};

use super::{BOARDS, input, read, read_with, rows, size};

#[track_caller]
fn assert_refused(input: Input, phrases: &[&str]) {
    let error = read_with(input).unwrap_err();
    assert!(
        phrases.iter().all(|phrase| error.contains(phrase)),
        "{error}"
    );
}

/// The queens of each board that lacks some. Nothing may be at fault.
fn partial(input: Input) -> Vec<usize> {
    let mut queens = Vec::new();
    let each = |finding| {
        queens.push(match finding {
            Finding::Partial(partial) => partial.queens,
            other => panic!("{other}"),
        });
        Ok(())
    };
    Check::new(input)
        .partial(true)
        .run(&Settings::new(), each)
        .unwrap();
    queens
}

#[test]
fn a_file_that_no_layout_explains_is_refused_with_its_first_odd_line() {
    for (text, line) in [
        ("n total\n4 2 0.1\n5 10 0.1\n6 4 0.2\n", "line 1"),
        (
            "Solutions\n17 30 45 52 70\n33 80 19 66 27\n1 0 0 1 1 0 1\n",
            "line 2",
        ),
        (
            "Sums\n1 2 3\n2 2 1\n1 1 1\n2 2 2\n3 1 2\n1 1 2\n2 1 3\n",
            "line 2",
        ),
        ("{\"name\": \"queens\", \"version\": 3}", "line 1"),
        (
            "Boards\n\nQ.....\n..Q...\n....Q.\n.Q....\n...Q..\n\nQ.....\n..Q...\n....Q.\n.Q....\n...Q..\n\nQ.....\n..Q...\n....Q.\n.Q....\n...Q..",
            "line 3",
        ),
    ] {
        assert_refused(
            input(text),
            &[line, "the first line that has no place", "name its layout"],
        );
    }
}

#[test]
fn two_layouts_that_give_different_boards_are_both_named() {
    let text = format!(
        "2 5 3 1 4\n\n{}\n",
        rows(BOARDS[0], "Q", ".", " ").join("\n")
    );
    assert_refused(input(&text), &["line 1", "'2 5 3 1 4'", "grid or columns"]);
    assert_eq!(
        read_with(input(&text).format(InputFormat::Grid)).unwrap(),
        [BOARDS[0]]
    );
    assert_eq!(
        read_with(input(&text).format(InputFormat::Columns)).unwrap(),
        ["2 5 3 1 4"]
    );
}

#[test]
fn a_board_in_a_second_layout_is_not_lost() {
    let wrong = rows("1 3 5 2 2", "Q", ".", " ").join("\n");
    let text = format!("1 3 5 2 4\n2 4 1 3 5\n\n{wrong}\n");
    assert_refused(input(text), &["line 4", "two layouts", "columns or grid"]);
}

#[test]
fn a_board_that_is_shown_again_counts_once_wherever_it_stands() {
    let again = rows(BOARDS[0], "Q", ".", "").join("/");
    let orders = [[BOARDS[0], &again], [&again, BOARDS[0]]];
    for (before, [first, second]) in [3, 300].into_iter().cartesian_product(orders) {
        let lists = format!("{}\n", BOARDS[1]).repeat(before);
        let found = read(format!("{lists}{first}\n{second}\n"));
        assert_eq!(found[before - 1..], [BOARDS[1], BOARDS[0]]);
    }
}

#[test]
fn boards_after_a_long_preamble_are_recognised_too() {
    let text =
        "The solver is warming up.\n".repeat(3000) + &rows(BOARDS[0], "1", "0", " ").join("\n");
    assert_eq!(read(text), BOARDS[..1]);
}

#[test]
fn a_square_whose_value_is_no_one_has_no_queen() {
    let queens = "x[1,2] = 1\nx[2,4] = 1\nx[3,1] = 1\nx[4,3] = 1\n";
    assert_eq!(
        read(format!("x[1,1] = None\nx[4,4] = 0.02\n{queens}")),
        ["2 4 1 3"]
    );
    let row = |(board, row, column)| {
        format!(
            "{board},{row},{column},{}\n",
            u8::from(board == 7 && [2, 4, 1, 3][row - 1] == column)
        )
    };
    let table = itertools::iproduct!([7, 8], 1..=4_usize, 1..=4)
        .map(row)
        .join("");
    assert_eq!(
        read(format!("no,row,col,value\n{table}")),
        ["2 4 1 3", "18: the board has no queen"]
    );
    assert_eq!(read("row,col\n1,2\n2,\n3,1\n4,3").len(), 1);
}

#[test]
fn a_model_of_a_board_that_is_too_wide_is_refused() {
    let literal = |square: i32| if square % 101 == 1 { square } else { -square };
    assert_refused(
        input(format!("v {} 0", (1..=10_000).map(literal).join(" "))),
        &["line 1"],
    );
}

#[test]
fn under_its_heading_a_single_queen_is_a_wrong_board() {
    for form in [
        "Row {r}, Column {c}",
        "q{r} = {c}",
        "x[{r},{c}] = 1",
        "queen({r},{c})",
    ] {
        let line = |(row, column): (usize, &str)| {
            form.replace("{r}", &(row + 1).to_string())
                .replace("{c}", column)
        };
        let boards = [BOARDS[0], "5", BOARDS[1]]
            .map(|board| board.split(' ').enumerate().map(line).join("\n"));
        let found = read(
            boards
                .iter()
                .map(|board| format!("Solution 1\n{board}\n"))
                .join(""),
        );
        assert!(
            matches!(&found[..], [first, fault, last] if [first, last] == BOARDS && fault.starts_with("8: ")),
            "{found:?}"
        );
    }
}

#[test]
fn in_a_clear_layout_every_wrong_board_is_a_fault_on_its_own_line() {
    let wrong = [
        "0,0,0,0,0,0",
        "3,3,1,5,5,0",
        "0,1,2,3,4,5",
        "2,4,9,1,1,3",
        "5,4,3,2,1,0",
    ];
    let each = |header: &str, form: &dyn Fn(usize, &str) -> String| {
        format!(
            "{header}\n{}",
            wrong
                .iter()
                .enumerate()
                .map(|(at, board)| form(at, board))
                .join("\n")
        )
    };
    for text in [
        each("0,1,2,3,4,5", &|_, board| board.into()),
        each(",0,1,2,3,4,5", &|at, board| format!("{at},{board}")),
        each("   0  1  2  3  4  5", &|at, board| {
            format!("{at}  {}", board.replace(',', "  "))
        }),
        each("What the model said", &|_, board| format!("[{board}]")),
        each("id,answer", &|at, board| format!("{at},\"{board}\"")),
        each("", &|_, board| format!("{{\"solution\": \"{board}\"}}")),
    ] {
        let lines = read(&text)
            .iter()
            .map(|fault| fault.split_once(':').unwrap().0.to_owned())
            .collect_vec();
        assert_eq!(lines, ["2", "3", "4", "5", "6"], "{text}");
    }
}

#[test]
fn partial_boards_are_lists_however_many_they_are() {
    assert_eq!(partial(input("1 3 _ _ _ _ _ _").zero_based(false)), [2]);
    assert_eq!(partial(input("1 3 _ _ _ _ _ _\n_ _ 8 _ _ _ _ _\n")), [2, 1]);
    assert_eq!(partial(input("1 _ _ _ _ _ _ _").zero_based(false)), [1]);
    assert_eq!(partial(input("0 1 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n")), [1]);
    assert_eq!(
        partial(
            input("row 1, col 2\nrow 3, col 8\n\nrow 8, col 1\nrow 2, col 2\nrow 4, col 7")
                .size(size(8))
        ),
        [2, 3]
    );
    assert_eq!(
        partial(input(
            "|   |   |   |   |\n| Q |   |   |   |\n|   |   |   |   |\n|   |   |   |   |"
        )),
        [1]
    );
    assert_eq!(
        partial(input(
            "5 - - 7 - - - -\n- - 1 - - - 8 -\nNA 3 NA NA NA NA NA NA"
        )),
        [2, 2, 1]
    );
    let sparse = [
        "....Q...", "........", "........", ".....Q..", "........", ".Q......", "........",
        "........",
    ];
    assert_eq!(
        partial(input((sparse.join("\n") + "\n\n").repeat(4))),
        [3; 4]
    );
    let flat = sparse.concat().replace('.', "0 ").replace('Q', "1 ") + "\n";
    assert_eq!(partial(input(flat.repeat(4))), [3; 4]);
    let table = "puzzle,split,completions\n0 0 5 0 1 0 0 0,train,2\n0 4 0 0 0 0 0 0,test,8\n";
    assert_eq!(partial(input(table)), [2, 1]);
    assert_eq!(partial(input(table).format(InputFormat::Csv)), [2, 1]);
    assert_eq!(partial(input(table.replace("puzzle", "start"))), [2, 1]);
    assert_eq!(
        partial(input(
            "{\"puzzle\": [0, 0, 5, 0, 1, 0, 0, 0], \"split\": \"test\"}"
        )),
        [2]
    );

    let lines = [
        "0 0 5 0 1 0 0 0 9 0 0 4\n",
        "1 0 0 0 0 0 0 0 0 0 0 0\n",
        "0 0 0 1 0 11 0 0 0 0 0 0\n",
    ];
    for count in [1, 300, 10_000] {
        let faults = read(lines.iter().cycle().take(count).join(""));
        assert_eq!(faults.len(), count);
        assert!(
            faults.iter().all(|fault| fault.contains("share")),
            "{count}"
        );
    }
}

#[test]
fn of_two_columns_with_boards_the_user_must_name_one() {
    let [target, prediction] = [BOARDS[0], "1 3 5 2 2"];
    let list = |board: &str| format!("[{}]", board.replace(' ', ","));
    let record = |name| {
        format!(
            "{{\"id\":7,\"{name}\":{},\"prediction\":{}}}\n",
            list(target),
            list(prediction)
        )
    };
    for text in [
        format!("puzzle_id,target,prediction\n1,{target},{prediction}\n2,{target},{prediction}\n"),
        format!("Results\nPrediction;board\n{prediction};{target}\n{prediction};{target}\n"),
        format!(
            "q1,q2,q3,q4,q5,prediction\n{}",
            format!("1,3,5,2,4,{prediction}\n").repeat(2)
        ),
        record("target").repeat(2),
        format!("[{},{}]", record("board"), record("board")),
    ] {
        assert_refused(
            input(&text),
            &["rediction'", "both hold boards", "name the column"],
        );
        let faults = read_with(input(&text).column("prediction")).unwrap();
        assert!(
            faults.len() == 2 && faults.iter().all(|fault| fault.contains("share a column")),
            "{text}: {faults:?}"
        );
        assert_refused(input(&text).column("guess"), &["'guess'", "rediction'"]);
    }
    for text in [
        "target,guess\n2413,2213",
        "q1,q2,q3,q4,guess\n2,4,1,3,2 4 1 3",
        "target,guess\n1 3 5 2 4,3 2 2 1",
    ] {
        assert_refused(input(text), &["both hold boards"]);
    }
    let named = |text: &str, name| read_with(input(text).column(name)).unwrap();
    assert_eq!(
        named("n,solution,q1,mine\n5,1 3 5 2 4,1,2 4 1 3 5", "mine"),
        [BOARDS[1]]
    );
    assert_eq!(
        named("t1,t2,t3,t4,p1,p2,p3,p4\n2,4,1,3,3,1,4,2", "p"),
        ["3 1 4 2"]
    );
    assert_eq!(named("7,1 3 5 2 4,2 5 3 1 4", "3"), ["2 5 3 1 4"]);
    assert_eq!(
        named(
            r#"{"solution":[2,4,1,3],"try":{"a":[[3,1,4,2]],"b":[[2,4,1,3]]}}"#,
            "a"
        ),
        ["3 1 4 2"]
    );
    assert_eq!(
        named("{\"said\":\"no idea\"}\n{\"said\":\"3142\"}", "said"),
        ["1: 'no idea' holds no board", "3 1 4 2"]
    );
    assert_refused(
        input("2 4 1 3").column("solution"),
        &["no column 'solution'"],
    );
    // One is the solution, or both are the same board.
    assert_eq!(
        read(format!("mine,solution\n{prediction},{target}")),
        [target]
    );
    assert_eq!(read("board,fen\n2 4 1 3,1Q2/3Q/Q3/2Q1"), ["2 4 1 3"]);
}

#[test]
fn a_layout_that_is_named_is_never_replaced_by_another() {
    assert_refused(
        input("a;b\nx;y\nSolution 1: 2 4 1 3 took long\nz;w").format(InputFormat::Csv),
        &["none of its columns"],
    );
    assert_refused(input("2 4 1 3").format(InputFormat::Dimacs), &["no board"]);
    for text in [
        "2,4,1,3\n3,1,4,2",
        "mine\n2 4 1 3\n3 1 4 2",
        "1;2 4 1 3\n2;3 1 4 2",
    ] {
        assert_eq!(
            read_with(input(text).format(InputFormat::Csv)).unwrap(),
            ["2 4 1 3", "3 1 4 2"]
        );
    }
    // Labels say more than the option does.
    let labelled = "(col 1, row 1) (col 3, row 2) (col 5, row 3) (col 2, row 4) (col 4, row 5)";
    assert_eq!(
        read_with(input(labelled).by_column(true)).unwrap(),
        [BOARDS[0]]
    );
}

#[test]
fn versions_dates_and_times_among_words_are_no_boards() {
    for line in [
        "placer 2.4.1.3",
        "Version: 1.2.3",
        "v3.1.4.2 is out",
        "on 1/3/2 at 4:01:03",
        "2026-1-3 04:01:02",
        "built 3-1-4",
    ] {
        assert_eq!(
            read(format!(
                "{line}\n1 3 5 2 4\n{}{line}",
                "2 4 1 3 5\n".repeat(7000)
            ))
            .len(),
            7001,
            "{line}"
        );
    }
    assert_eq!(read("2.4.1.3\nSolution 2: 3.1.4.2"), ["2 4 1 3", "3 1 4 2"]);
}

#[test]
fn a_pickle_is_named_and_json_past_a_limit_is_refused_before_its_end() {
    for pickle in [
        &b"\x80\x04\x95\x0d\0\0\0\0\0\0\0]\x94(K\x02K\x04K\x01K\x03e."[..],
        b"(lp0\nI2\naI4\naI1\naI3\na.",
    ] {
        assert_refused(input(pickle), &["a Python pickle", "json.dump"]);
    }
    // Had it been read to its end, it would be called cut off.
    for (start, part) in [
        ("[", "1,"),
        ("[", "\"word\","),
        ("{\"solution\":[", "7,"),
        ("[[", "0,"),
    ] {
        assert_refused(
            input(start.to_owned() + &part.repeat(1 << 20)),
            &["over 4096 parts"],
        );
    }
}

#[test]
fn nothing_in_a_typed_board_is_passed_over() {
    for (text, odd) in [
        ("1 2 x", "'x'"),
        ("x 2 4 1 3", "'x'"),
        ("2 4 1 3 and 5", "'and'"),
        ("7 [2, 4, 1, 3]", "'7'"),
        ("2 4 1 3x", "'3x'"),
        ("2 4 1 3 // 5", "'//'"),
        ("2 4 1 3 @", "'@'"),
        ("2413 x", "'x'"),
        ("b4 d3 a2 c1 7", "'7'"),
        ("(1,2) (2,4) (3,1) (4,3) 5", "'5'"),
        ("1Q2/3Q/Q3/2Q1 foo", "'foo'"),
        (".Q.. ...Q Q... ..Q. end", "'end'"),
        ("Q1 = 2, Q2 = 4, Q3 = 1, Q4 = 3, oops", "'oops'"),
    ] {
        let error = Input::default().board(text).unwrap_err().to_string();
        assert!(error.contains(odd), "{text}: {error}");
    }
    for text in [
        "q = array1d(1..4, [2, 4, 1, 3]);",
        "Qs = [2, 4, 1, 3] .",
        "Q1 = 2, Q2 = 4, Q3 = 1, Q4 = 3",
        "Solution 1: 2413",
        "[1/2, 2/4, 3/1, 4/3]",
        "{0: 1, 1: 3, 2: 0, 3: 2}",
        "Qb4 Qd3 Qa2 Qc1",
        "1Q2/3Q/Q3/2Q1 w - - 0 1",
        "q(1,2) q(2,4) q(3,1) q(4,3)",
        "0 1 0 0 0 0 0 1 1 0 0 0 0 0 1 0",
        "[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]",
        "2.4.1.3",
        "2 -> 4 -> 1 -> 3",
        "2413.0",
    ] {
        assert_eq!(
            Input::default().board(text).ok(),
            Input::default().board("2 4 1 3").ok(),
            "{text}"
        );
    }
}
