//! The library's errors in the command's terms: each remedy with the options that carry it out.

use itertools::{Itertools, izip};

use crate::error::{DatasetOption, Error, OutputOption, Remedy};

/// A longer selection is not worth reading in a message.
const MOST_OPTIONS: usize = 8;

/// What the command says for an error.
pub(super) fn hinted(error: &Error) -> String {
    error.worded(with_options)
}

fn with_options(remedy: &Remedy, cause: &str) -> String {
    match remedy {
        Remedy::LookUpFields => format!("{cause}: `queens fields` lists them all"),
        Remedy::CountFromOne { field } => {
            format!("{cause}, even with --zero-based: the first column is {field} = 1")
        }
        Remedy::ShorterExpression => {
            format!("{cause}: shorten it, or put long lists of squares in an --instance file")
        }
        Remedy::ListInstead { field } => {
            let field = shlex::try_quote(field).unwrap_or(field.into());
            format!("{cause}: select fewer solutions, or use list with --fields {field}")
        }
        Remedy::NoIdTable => remedy.after(cause),
        Remedy::NoClassIdTable => format!(
            "{cause}: do without class_id, or use list --fundamental with no selection, which \
                 needs no table"
        ),
        Remedy::NameTheFormat { formats } => format!("{cause}: add --format with one of {formats}"),
        Remedy::FewerBoards { most } => format!(
            "{cause}: keep the first with --limit {most} or less, or narrow it with \
                 --fundamental or --where"
        ),
        Remedy::TraceOneSolution { steps } => {
            format!("{cause}: stop early with --limit {steps}, or leave out --all")
        }
        Remedy::TraceFromQueen { steps } => {
            format!("{cause}: stop early with --limit {steps}, or give a --queen to start from")
        }
        Remedy::TraceLookingAhead { steps } => format!(
            "{cause}: stop early with --limit {steps}, or try a strategy that looks ahead, such \
                 as fewest"
        ),
        Remedy::ExactInstead => format!("{cause}: give --method exact, or loosen the selection"),
        Remedy::WalkInstead => format!("{cause}: give --method walk, which is approximate"),
        Remedy::SolveInstead => format!(
            "{cause}: loosen the selection, or run `queens solve` with several seeds, which is not uniform"
        ),
        Remedy::SomePuzzles => format!("{cause}: give --count, for random ones"),
        Remedy::FewerPuzzles { most } => format!("{cause}: give a --count of {most} or less"),
        Remedy::PerPuzzle => format!("{cause}: check both files, or give --per-puzzle"),
        Remedy::NameTheLayout => format!(
            "{cause}: check that it is the right file, or name its layout with --input-format"
        ),
        Remedy::ChooseTheLayout {
            formats: [one, other],
        } => format!("{cause}: give --input-format {one} or {other}"),
        Remedy::NameTheColumn => format!("{cause}: name the one to read with --column"),
        Remedy::MendJson => format!("{cause}; mend it, or give --input-format"),
        Remedy::ShorterLines => format!(
            "{cause}: put each board on lines of its own, or give --input-format json if it is JSON"
        ),
        Remedy::NameTheBase => format!("{cause}: give --input-base 0 or 1"),
        Remedy::NameTheSize => format!("{cause}: give --size"),
        Remedy::SmallerWindow => format!("{cause}: allow more, or pack it without --long"),
        Remedy::SkipInvalid => format!(
            "{cause}; --skip-invalid leaves such boards out, and `queens check` lists them all"
        ),
        Remedy::NoHeader => format!(
            "{cause}: write jsonl, or save it to a file if it is a pipe, and give no --limit"
        ),
        Remedy::OneSize { size } => {
            format!("{cause}: write solution instead, or select one size with --where n={size}")
        }
        Remedy::OneSizeOnly { size } => format!("{cause}: select one with --where n={size}"),
        Remedy::CheckTheFolder => {
            format!("{cause}: `queens check` on the folder says what is wrong")
        }
        Remedy::NameAFolder => format!("{cause}: give --out the name of one"),
        Remedy::MoveAway => format!("{cause}: move it away, or choose another --out"),
        Remedy::MoveFolderAway => {
            format!("{cause}: move that folder away, or choose another --out")
        }
        Remedy::WaitForDataset => format!("{cause}: wait for it, or choose another --out"),
        Remedy::SmallerDataset => format!(
            "{cause}: choose a larger disk with --out, or smaller sizes, or write less with \
                 --formats, --fundamental or --fields"
        ),
        Remedy::TableForSplit => {
            "grids have no column for --split: add csv or parquet to --formats".into()
        }
        Remedy::NoRanksInJob => {
            format!("{cause}: leave them out of --fields, or leave --state out")
        }
        Remedy::DatasetOrNoJob => format!("{cause}: use dataset, or leave --state out"),
        Remedy::StartedStateFolder => {
            format!("{cause}: give the --state folder of a run that has started")
        }
        Remedy::OtherStateFolder => format!("{cause}: choose another --state"),
        Remedy::Audit => format!("{cause}: merge --audit can look for it"),
        Remedy::AuditEachJournal => format!(
            "{cause}: merge --audit on a folder with only one of them can tell which is wrong; \
                 move that away, and run its shard again"
        ),
        Remedy::HigherPort => format!("{cause}: give a --port from 1024 up"),
        Remedy::OtherPortOrNone => {
            format!("{cause}: give another, or leave --port out to take the next free one")
        }
        Remedy::OtherPort => format!("{cause}: give another with --port"),
        Remedy::OtherFormat {
            format,
            option,
            formats,
        } => format!(
            "the {format} format has no use for {}: drop it, or use --format {formats}",
            flag(*option)
        ),
        Remedy::SameOptions(options) => format!(
            "{cause}: choose another --out, or add to it {}",
            options.iter().map(as_given).join(" and ")
        ),
    }
}

fn flag(option: OutputOption) -> &'static str {
    match option {
        OutputOption::Fields => "--fields",
        OutputOption::Across => "--across",
        OutputOption::ShadeCenter => "--shade-center",
        OutputOption::ZeroBased => "--zero-based",
        OutputOption::Split => "--split",
        OutputOption::AllSolutions => "--all-solutions",
    }
}

/// Such as `with --formats csv` or `without --fundamental`.
fn as_given(option: &DatasetOption) -> String {
    let list = |flag, names: &[String]| format!("with {flag} {}", names.join(",").escape_debug());
    match option {
        DatasetOption::Split(None) => "with no --split".into(),
        DatasetOption::Split(Some((shares, seed))) => {
            format!("with --split {shares} --seed {seed}")
        }
        DatasetOption::Sample(None) => "with no --sample".into(),
        DatasetOption::Sample(Some((count, seed, method))) => {
            format!("with --sample {count} --seed {seed} --method {method}")
        }
        DatasetOption::Selection(lists) => {
            let options = izip!(["--where", "--queen", "--block"], lists)
                .flat_map(|(flag, values)| {
                    values.iter().map(move |value| format!("{flag} {value:?}"))
                })
                .collect_vec();
            match options.len() {
                0 => "with no selection".into(),
                1..=MOST_OPTIONS => format!("with {}", options.join(" ")),
                _ => "with the selection that its datapackage.json records".into(),
            }
        }
        DatasetOption::Definitions(all) if all.is_empty() => "with no --define".into(),
        DatasetOption::Definitions(all) => format!(
            "with {}",
            all.iter()
                .map(|text| format!("--define {text:?}"))
                .join(" ")
        ),
        DatasetOption::Fundamental(true) => "with --fundamental".into(),
        DatasetOption::Fundamental(false) => "without --fundamental".into(),
        DatasetOption::Formats(names) => list("--formats", names),
        DatasetOption::Fields(names) => list("--fields", names),
    }
}
