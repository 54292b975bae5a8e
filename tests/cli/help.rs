//! `fields`, `completions`, `man`, and the manual's agreement with them.

use itertools::Itertools;
use queens::Field;

use super::{ok, run};

#[test]
fn fields_and_the_manual_describe_every_field() {
    let (table, manual) = (ok("fields"), include_str!("../../docs/fields.md"));
    for field in Field::all() {
        let line = table
            .lines()
            .find(|line| line.starts_with(&format!("{field} ")))
            .unwrap();
        assert!(
            line.contains(&field.field_type().to_string()) && line.ends_with(field.meaning()),
            "{line}"
        );
        assert!(
            manual.contains(&format!("| `{field}` | {} |", field.field_type())),
            "{field}"
        );
    }
}

#[test]
fn completions_know_the_options_and_their_values() {
    for shell in ["bash", "zsh", "fish"] {
        let script = ok(&format!("completions {shell}"));
        assert!(
            ["fundamental", "algebraic", "avx512"]
                .iter()
                .all(|word| script.contains(word)),
            "{shell}"
        );
    }
}

#[test]
fn the_man_page_and_the_manual_have_every_option() {
    let (page, manual) = (
        ok("man").replace("\\-", "-"),
        include_str!("../../docs/commands.md"),
    );
    assert!(page.contains(".TH queens 1"));
    for command in [
        "dataset", "list", "count", "solve", "heatmap", "show", "query", "check", "trace",
        "compare", "serve", "status", "merge", "slurm", "sample", "puzzles", "score",
    ] {
        let help = ok(&format!("{command} --help"));
        let options = help
            .split_whitespace()
            .filter(|word| word.starts_with("--") && word.len() > 3)
            .map(|word| word.split([',', '=', ';']).next().unwrap())
            .collect_vec();
        assert!(options.len() >= 4 && page.contains(&format!("queens {command}")));
        for option in options {
            assert!(page.contains(option) && manual.contains(option), "{option}");
        }
    }
}

#[test]
fn the_examples_in_the_manual_print_what_they_show() {
    for page in [
        include_str!("../../README.md"),
        include_str!("../../docs/backtracking.md"),
        include_str!("../../docs/commands.md"),
        include_str!("../../docs/expressions.md"),
        include_str!("../../docs/plans.md"),
        include_str!("../../docs/questions.md"),
        include_str!("../../docs/selections.md"),
    ] {
        let blocks = page
            .split("```console\n")
            .skip(1)
            .filter_map(|rest| rest.split("```").next());
        let examples = blocks
            .flat_map(|block| block.split("$ queens ").skip(1))
            .collect_vec();
        assert!(!examples.is_empty());
        for (arguments, shown) in examples
            .iter()
            .filter_map(|example| example.split_once('\n'))
        {
            let (status, out, error) = run(arguments);
            // A note comes before the data, and a closing line after it.
            let printed = if error.starts_with("note: ") {
                error + &out
            } else {
                out + &error
            };
            assert_eq!(printed.trim_end(), shown.trim_end(), "{arguments}");
            assert_eq!(
                status != 0,
                shown.starts_with("error: ") || shown.starts_with("no solution"),
                "{arguments}"
            );
        }
    }
}
