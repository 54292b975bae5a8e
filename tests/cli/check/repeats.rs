//! When the same solution twice is a fault, and when it is only a figure.

use super::report;
use crate::Scratch;

/// The faults and the repeats.
fn figures(text: &str, options: &str) -> [u64; 2] {
    let scratch = Scratch::new();
    scratch.write("a", text);
    let (status, report) = report(&scratch, &format!("a {options}"));
    let figures = ["faults", "repeats"].map(|name| report[name].as_u64().unwrap());
    assert_eq!(status, i32::from(figures[0] > 0), "{text}");
    figures
}

#[test]
fn rows_that_differ_in_a_column_of_the_users_own_may_have_one_solution() {
    for text in [
        "name,solution\nAnn,2 4 1 3\nBob,2 4 1 3\n",
        "Ann;2;4;1;3\nBob;2;4;1;3\n",
        "id,solution\nS17,2 4 1 3\nS18,2 4 1 3\n",
        "pupil,solution\n1041,3 1 4 2\n1042,2 4 1 3\n2310,2 4 1 3\n",
        "id,solution\n1007,2 4 1 3\n1023,2 4 1 3\n",
        "no,solution,score\n1,2 4 1 3,7\n2,2 4 1 3,8\n",
        "{\"who\":\"Ann\",\"board\":[2,4,1,3]}\n{\"who\":\"Bob\",\"board\":[2,4,1,3]}\n",
        "{\"boards\":[[2,4,1,3]],\"who\":\"Ann\"}\n{\"boards\":[[2,4,1,3]],\"who\":\"Bob\"}\n",
        r#"{"101":[2,4,1,3],"207":[2,4,1,3]}"#,
        r#"{"Ann":[[2,4,1,3]],"Bob":[[2,4,1,3]]}"#,
        r#"{"Ann":{"solutions":[[2,4,1,3]]},"Bob":{"solutions":[[2,4,1,3]]}}"#,
        r#"{"name":{"0":"Ann","1":"Bob"},"solution":{"0":[2,4,1,3],"1":[2,4,1,3]}}"#,
        r#"{"solution":[[2,4,1,3],[2,4,1,3]],"name":["Ann","Bob"]}"#,
        r#"{"Ann":[2,4,1,3],"Bob":[2,4,1,3]}"#,
    ] {
        assert_eq!(figures(text, ""), [0, 1], "{text}");
        assert_eq!(figures(text, "--complete"), [1, 0], "{text}");
    }
}

#[test]
fn an_index_a_running_number_and_a_split_tell_no_rows_apart() {
    for text in [
        "name,solution\nAnn,2 4 1 3\nAnn ,2 4 1 3\n",
        ",solution\n17,2 4 1 3\n4,2 4 1 3\n",
        "Unnamed: 0,solution\n17,2 4 1 3\n4,2 4 1 3\n",
        "id,solution\n1,2 4 1 3\n5,3 1 4 2\n9,2 4 1 3\n",
        "id,solution\n1000,2 4 1 3\n1001,2 4 1 3\n",
        "try,solution\n1,2 4 1 3\n2,3 1 4 2\n4,2 4 1 3\n",
        "label,solution\nSolution 1,2 4 1 3\nSolution 2,2 4 1 3\n",
        "Split,solution\ntrain,2 4 1 3\ntest,2 4 1 3\n",
        "solution,canonical\n2 4 1 3,2 4 1 3\n2 4 1 3,3 1 4 2\n",
        "{\"k\":0,\"board\":[2,4,1,3]}\n{\"k\":1,\"board\":[2,4,1,3]}\n",
        r#"{"solution 1":[2,4,1,3],"solution 2":[2,4,1,3]}"#,
    ] {
        assert_eq!(figures(text, ""), [1, 0], "{text}");
    }
}

#[test]
fn a_row_is_a_duplicate_of_the_first_with_its_cells_in_any_file() {
    let scratch = Scratch::new();
    scratch.write("a", "who,board\nAnn,2413\nBob,2413\nCy,2413\nBob,2413\n");
    scratch.write("b", r#"{"board":[2,4,1,3],"who":"Cy"}"#);
    let expected = "a, line 5: a duplicate of line 3\nb, line 1: a duplicate of a, line 4\n\n\
        boards    5\nvalid     5\ndistinct  1\nclasses   1\nfaults    2\nrepeats   2\n";
    assert_eq!(scratch.run("check a b").1, expected);
}
