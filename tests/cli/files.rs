//! `-o`: a file appears whole or not at all.

use std::fs::{self, File};
use std::io::read_to_string;

use super::{Scratch, ok};

#[test]
fn the_extension_picks_the_format_unless_it_is_given() {
    let scratch = Scratch::new();
    for (output, format) in [
        ("a.csv", "csv"),
        ("a.TXT", "grid"),
        ("a.jsonl", "jsonl"),
        ("a.fen", "fen"),
        ("a", "csv"),
    ] {
        assert_eq!(scratch.ok(&format!("list 6 -o {output}")), "");
        assert_eq!(
            scratch.read(output),
            ok(&format!("list 6 --format {format}"))
        );
    }
    scratch.ok("list 6 -o a.csv --format columns");
    assert_eq!(
        scratch.read("a.csv"),
        scratch.ok("list 6 -o - --format columns")
    );
    assert_eq!(scratch.contents().len(), 5);
}

#[test]
fn compressed_files_hold_the_same_text_and_do_not_depend_on_threads() {
    let (scratch, expected) = (Scratch::new(), ok("list 12 --format jsonl"));
    for name in ["a.jsonl.gz", "a.jsonl.zst"] {
        let [one, five] = [1, 5].map(|threads| {
            scratch.ok(&format!("list 12 -o {name} --threads {threads}"));
            fs::read(scratch.path(name)).unwrap()
        });
        assert!(one == five && one.len() < expected.len() / 5);
    }
    let open = |name| File::open(scratch.path(name)).unwrap();
    assert!(read_to_string(flate2::read::GzDecoder::new(open("a.jsonl.gz"))).unwrap() == expected);
    assert!(read_to_string(zstd::Decoder::new(open("a.jsonl.zst")).unwrap()).unwrap() == expected);
}

#[test]
fn an_unwritable_path_is_refused_before_the_search() {
    let scratch = Scratch::new();
    scratch.write("folder/file", "mine");
    scratch.refuses(
        "list 30 -o missing/a.csv",
        &["'missing/a.csv'", "a folder that exists"],
    );
    scratch.refuses("count 30 -o folder/file/a.csv", &["'folder/file/a.csv'"]);
    scratch.refuses("list 30 -o folder", &["'folder'"]);
    scratch.refuses("list 30 -o new/", &["'new/'"]);
    scratch.refuses("dataset 8 --out folder/file", &["not a folder"]);
    scratch.refuses(
        "dataset 8 --out folder/file/below",
        &["'folder/file/below'"],
    );
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    use super::*;
    use crate::assert_one_line_error;

    #[test]
    fn a_failed_write_leaves_the_older_files_and_nothing_else() {
        let scratch = Scratch::new();
        scratch.write("a.csv", "older");
        scratch.write("a.csv.gz", "older");
        scratch.ok("dataset 4");
        let before = scratch.contents();
        for (arguments, name) in [
            ("list 12 -o a.csv", "'a.csv'"),
            ("list 12 -o a.csv.gz", "'a.csv.gz'"),
            ("dataset 12", "n12/classes"),
        ] {
            assert_one_line_error(
                &scratch.shell(&format!("ulimit -f 64; exec \"$0\" {arguments}")),
                &[name, "make room"],
            );
            assert!(scratch.contents() == before, "{arguments}");
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_full_disk_is_named() {
        for arguments in [
            "list 8 -o /dev/full",
            "list 8 >/dev/full",
            "count 8 >/dev/full",
            "count 8 --format csv >/dev/full",
            "show 1 >/dev/full",
            "man >/dev/full",
        ] {
            assert_one_line_error(
                &Scratch::new().shell(&format!("\"$0\" {arguments}")),
                &["No space left", "make room"],
            );
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_file_cannot_be_finished_after_a_write_that_failed() {
        let mut file = queens::OutputFile::create("/dev/full").unwrap();
        assert!(std::io::Write::write_all(&mut file, b"lost").is_err());
        assert!(file.finish().is_err());
    }

    #[test]
    fn a_pipe_or_an_open_file_is_written_and_not_replaced() {
        let (scratch, expected) = (Scratch::new(), ok("list 6"));
        let output = scratch.shell("mkfifo pipe; \"$0\" list 6 -o pipe & cat pipe; wait");
        assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
        assert!(
            fs::metadata(scratch.path("pipe"))
                .unwrap()
                .file_type()
                .is_fifo()
        );

        scratch.shell("echo older >log; \"$0\" list 6 -o /dev/stdout >>log");
        scratch.shell("\"$0\" list 6 -o /dev/fd/3 3>>log");
        assert_eq!(scratch.read("log"), format!("older\n{expected}{expected}"));
        scratch.shell("(echo a; \"$0\" list 6 -o /dev/stdout; echo b) >log");
        assert_eq!(scratch.read("log"), format!("a\n{expected}b\n"));
    }

    #[test]
    fn links_and_permissions_are_kept() {
        let scratch = Scratch::new();
        let mode = |name| {
            fs::metadata(scratch.path(name))
                .unwrap()
                .permissions()
                .mode()
                & 0o777
        };
        scratch.write("real/a.csv", "older");
        fs::set_permissions(scratch.path("real/a.csv"), PermissionsExt::from_mode(0o640)).unwrap();
        symlink("real/a.csv", scratch.path("link.csv")).unwrap();
        scratch.shell("umask 022; \"$0\" list 6 -o link.csv; \"$0\" list 6 -o new.csv; \"$0\" dataset 4 --out d");
        assert_eq!(scratch.read("real/a.csv"), ok("list 6"));
        assert!(scratch.path("link.csv").is_symlink());
        assert_eq!(
            ["real/a.csv", "new.csv", "d/n04", "d/n04/classes.csv"].map(mode),
            [0o640, 0o644, 0o755, 0o644]
        );
    }
}
