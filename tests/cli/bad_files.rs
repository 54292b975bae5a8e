//! Files that cannot be read get a quick refusal, in little memory.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::Write;

use itertools::Itertools;

use super::{Scratch, assert_one_line_error};

/// `feed` is the start of a pipeline, or nothing.
fn refused(scratch: &Scratch, feed: &str, file: &str, phrases: &[&str]) {
    for command in ["check", "query -o out.csv"] {
        let script = format!(r#"{feed} (ulimit -v 262144; "$0" {command} {file} --quiet)"#);
        assert_one_line_error(&scratch.shell(&script), phrases);
        assert!(!scratch.path("out.csv").exists());
    }
}

#[test]
fn each_refusal_names_its_cause() {
    let (scratch, mut random) = (Scratch::new(), fastrand::Rng::with_seed(1));
    let wide_row = |queen| {
        (0..65)
            .map(|column| if column == queen { 'Q' } else { '.' })
            .join(" ")
    };
    let cut_off = |name: &str| {
        scratch.ok(&format!("list 11 -o {name}"));
        let bytes = fs::read(scratch.path(name)).unwrap();
        bytes[..bytes.len() - 9].to_vec()
    };
    for (content, cause) in [
        (Vec::new(), "it is empty"),
        (
            b"Dear all,\n\nno boards today.\n".to_vec(),
            "no board was found",
        ),
        (
            std::iter::repeat_with(|| random.u8(..))
                .take(5000)
                .collect(),
            "binary",
        ),
        (b"PK\x03\x04 and so on".to_vec(), "save it as CSV"),
        (
            b"board,note\n2413,\"a\n3142,b\n2413,5\" c\n".to_vec(),
            "line 2: a quote runs on",
        ),
        (
            format!("Q{}\n", ".".repeat(1_000_000)).repeat(70).into(),
            "1000001 wide",
        ),
        (cut_off("a.csv.gz"), "cut off"),
        (cut_off("a.csv.zst"), "cut off"),
        (cut_off("a.parquet"), "cut off"),
        ((1..=65).join(" ").into(), "65 wide"),
        (format!("[[{}]]", (1..=200).join(",")).into(), "200 wide"),
        ((0..65).map(wide_row).join("\n").into(), "65 wide"),
        (
            format!("2 4 1 3\n{}", "1 ".repeat(600_000)).into(),
            "line 2: the line is over 1 MiB",
        ),
        (
            format!("{}1{}", "[".repeat(33), "]".repeat(33)).into(),
            "over 32 deep",
        ),
        (
            b"[[2,4,1,3],\n[3,1,".to_vec(),
            "line 2: the JSON is cut off",
        ),
        (
            b"board,note\n2413,a\n3142,\"b\n2413,c\n".to_vec(),
            "line 3: a quote is opened",
        ),
    ] {
        fs::write(scratch.path("a"), content).unwrap();
        refused(&scratch, "", "a", &[cause]);
    }
    refused(&scratch, "", "missing", &["no file 'missing'"]);
    refused(&scratch, "", ".", &["no datapackage.json"]);
    refused(&scratch, "", "- -", &["only once"]);
}

#[test]
fn an_archive_padded_with_zeros_is_read_and_one_with_anything_else_is_not() {
    let scratch = Scratch::new();
    for name in ["a.csv.gz", "a.csv.zst"] {
        scratch.ok(&format!("list 6 -o {name}"));
        let bytes = fs::read(scratch.path(name)).unwrap();
        fs::write(
            scratch.path("a"),
            [&bytes[..], &[0; 70_000], &bytes, &[0; 9]].concat(),
        )
        .unwrap();
        assert_eq!(
            scratch.ok("query a --format columns"),
            scratch.ok("list 6 --format columns").repeat(2)
        );
        fs::write(
            scratch.path("a"),
            [&bytes[..], b"\0\0 and so on, and on"].concat(),
        )
        .unwrap();
        refused(&scratch, "", "a", &["damaged"]);
    }
}

#[test]
fn zstd_with_the_widest_window_is_read_where_the_memory_allows() {
    let (scratch, mut packer) = (Scratch::new(), zstd::Encoder::new(Vec::new(), 1).unwrap());
    packer.window_log(31).unwrap();
    packer.write_all(b"2 4 1 3\n").unwrap();
    packer.flush().unwrap();
    fs::write(scratch.path("a"), packer.finish().unwrap()).unwrap();
    assert_eq!(scratch.ok("query a --format columns"), "2 4 1 3\n");
    refused(&scratch, "", "a", &["not enough memory", "--long"]);
}

#[test]
fn a_file_of_another_kind_is_called_what_it_is() {
    let scratch = Scratch::new();
    // The second is so long that the zeros of its header do not show it to be binary.
    for size in [6, 11] {
        scratch.ok(&format!("list {size} -o boards.csv"));
        for feed in ["tar -cf - boards.csv |", "tar -czf - boards.csv |"] {
            refused(
                &scratch,
                &format!("2>/dev/null {feed}"),
                "-",
                &["a tar archive"],
            );
        }
    }
    refused(
        &scratch,
        "echo 2413 | gzip | gzip |",
        "-",
        &["packed twice"],
    );
    refused(&scratch, r"printf 'ARROW1\0\0' |", "-", &["Feather"]);
}

#[test]
fn endless_input_is_refused_too() {
    for (feed, cause) in [
        ("cat /dev/zero", "binary"),
        (r"yes 1 | tr -d '\n'", "over 1 MiB"),
        (r"yes [ | tr -d '\n'", "over 32 deep"),
        (r#"{ printf '["'; yes a | tr -d '\n'; }"#, "over 1 MiB"),
        (r"yes ' ' | tr -d '\n' | gzip -1", "over 1 MiB"),
    ] {
        refused(
            &Scratch::new(),
            &format!("{{ {feed}; }} 2>/dev/null |"),
            "-",
            &[cause],
        );
    }
}

#[test]
fn json_has_no_limit_on_the_length_of_a_line() {
    let scratch = Scratch::new();
    scratch.write("a", &format!("[{}]", vec!["[2,4,1,3]"; 150_000].join(",")));
    assert_eq!(
        scratch.ok("query a --format columns").lines().count(),
        150_000
    );
}
