//! The fixes that depend on how the library is called. Here they speak of the library, and
//! `cli/hints.rs` words each with the command's options.

// Each feature raises only some of them.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

use itertools::Itertools;

#[derive(Clone, Debug)]
pub(crate) enum Remedy {
    LookUpFields,
    CountFromOne {
        field: String,
    },
    ShorterExpression,
    /// For a count with too many groups.
    ListInstead {
        field: String,
    },
    NoIdTable,
    NoClassIdTable,
    NameTheFormat {
        formats: String,
    },
    FewerBoards {
        most: usize,
    },
    TraceOneSolution {
        steps: u64,
    },
    TraceFromQueen {
        steps: u64,
    },
    TraceLookingAhead {
        steps: u64,
    },
    /// For a sample that its method cannot draw.
    ExactInstead,
    WalkInstead,
    SolveInstead,
    SomePuzzles,
    /// For a sheet of puzzles.
    FewerPuzzles {
        most: usize,
    },
    /// For predictions whose number does not fit.
    PerPuzzle,
    NameTheLayout,
    /// Two that explain a file equally well.
    ChooseTheLayout {
        formats: [&'static str; 2],
    },
    NameTheColumn,
    MendJson,
    ShorterLines,
    NameTheBase,
    NameTheSize,
    /// For a zstd archive.
    SmallerWindow,
    SkipInvalid,
    NoHeader,
    OneSize {
        size: usize,
    },
    OneSizeOnly {
        size: usize,
    },
    CheckTheFolder,
    NameAFolder,
    MoveAway,
    MoveFolderAway,
    WaitForDataset,
    SmallerDataset,
    TableForSplit,
    NoRanksInJob,
    DatasetOrNoJob,
    StartedStateFolder,
    OtherStateFolder,
    Audit,
    AuditEachJournal,
    HigherPort,
    OtherPortOrNone,
    OtherPort,
    /// The formats that do have a use for the option.
    OtherFormat {
        format: &'static str,
        option: OutputOption,
        formats: String,
    },
    /// The options of a stored dataset that differ from those given.
    SameOptions(Vec<DatasetOption>),
}

/// A choice that only some formats take.
#[derive(Clone, Copy, Debug)]
pub(crate) enum OutputOption {
    Fields,
    Across,
    ShadeCenter,
    ZeroBased,
    Split,
    AllSolutions,
}

/// An option of a dataset, with its value as the manifest stores it.
#[derive(Clone, Debug)]
pub(crate) enum DatasetOption {
    /// The shares and the seed.
    Split(Option<(String, u64)>),
    /// The count, the seed and the method.
    Sample(Option<(u64, u64, &'static str)>),
    /// The conditions, the queens and the blocked squares.
    Selection([Vec<String>; 3]),
    Definitions(Vec<String>),
    Fundamental(bool),
    Formats(Vec<String>),
    Fields(Vec<String>),
}

impl Remedy {
    /// The message: the cause, and then this fix.
    pub(crate) fn after(&self, cause: &str) -> String {
        match self {
            Self::LookUpFields => format!("{cause}: the table of fields lists them all"),
            Self::CountFromOne { field } => format!(
                "{cause}, even where the output counts from 0: the first column is {field} = 1"
            ),
            Self::ShorterExpression => format!(
                "{cause}: shorten it, or give long lists of squares as queens and blocked squares"
            ),
            Self::ListInstead { field } => {
                format!("{cause}: select fewer solutions, or list them with the field {field}")
            }
            Self::NoIdTable => format!("{cause}: do without id"),
            Self::NoClassIdTable => format!(
                "{cause}: do without class_id, or list the classes with no selection, which needs \
                 no table"
            ),
            Self::NameTheFormat { formats } => format!("{cause}: choose one of {formats}"),
            Self::FewerBoards { most } => format!(
                "{cause}: set a limit of {most} or less, or keep only the classes or a selection"
            ),
            Self::TraceOneSolution { steps } => format!(
                "{cause}: stop early with a limit of {steps}, or stop at the first solution"
            ),
            Self::TraceFromQueen { steps } => format!(
                "{cause}: stop early with a limit of {steps}, or give a queen to start from"
            ),
            Self::TraceLookingAhead { steps } => format!(
                "{cause}: stop early with a limit of {steps}, or try a strategy that looks ahead, \
                 such as fewest"
            ),
            Self::ExactInstead => {
                format!("{cause}: ask for the exact method, or loosen the selection")
            }
            Self::WalkInstead => format!("{cause}: ask for the walk, which is approximate"),
            Self::SolveInstead => format!(
                "{cause}: loosen the selection, or solve it with several seeds, which is not uniform"
            ),
            Self::SomePuzzles => format!("{cause}: set a count, for random ones"),
            Self::FewerPuzzles { most } => format!("{cause}: set a count of {most} or less"),
            Self::PerPuzzle => {
                format!("{cause}: check both files, or say how many each puzzle has")
            }
            Self::NameTheLayout => {
                format!("{cause}: check that it is the right file, or name its layout")
            }
            Self::ChooseTheLayout {
                formats: [one, other],
            } => format!("{cause}: name its layout, {one} or {other}"),
            Self::NameTheColumn => format!("{cause}: name the column that is to be read"),
            Self::MendJson => format!("{cause}; mend it, or name its layout"),
            Self::ShorterLines => format!(
                "{cause}: put each board on lines of its own, or name its layout if it is JSON"
            ),
            Self::NameTheBase => format!("{cause}: say whether the input is zero-based"),
            Self::NameTheSize => format!("{cause}: give the size of the input"),
            Self::SmallerWindow => format!("{cause}: allow more, or pack it with a smaller window"),
            Self::SkipInvalid => {
                format!("{cause}; a query can skip such boards, and a check lists them all")
            }
            Self::NoHeader => format!(
                "{cause}: write jsonl, or save it to a file if it is a pipe, and set no limit"
            ),
            Self::OneSize { size } => {
                format!("{cause}: write solution instead, or select one size with n={size}")
            }
            Self::OneSizeOnly { size } => format!("{cause}: select one with n={size}"),
            Self::CheckTheFolder => format!("{cause}: a check of the folder says what is wrong"),
            Self::NameAFolder => format!("{cause}: give the name of one"),
            Self::MoveAway => format!("{cause}: move it away, or choose another folder"),
            Self::MoveFolderAway => format!("{cause}: move that folder away, or choose another"),
            Self::WaitForDataset => format!("{cause}: wait for it, or choose another folder"),
            Self::SmallerDataset => format!(
                "{cause}: choose a larger disk, or smaller sizes, or write fewer formats or fields, \
                 or only the classes"
            ),
            Self::TableForSplit => format!("{cause}: add csv or parquet to the formats"),
            Self::NoRanksInJob => {
                format!("{cause}: leave them out of the fields, or write the dataset with no job")
            }
            Self::DatasetOrNoJob => format!("{cause}: write a dataset, or count with no job"),
            Self::StartedStateFolder => {
                format!("{cause}: give the state folder of a run that has started")
            }
            Self::OtherStateFolder => format!("{cause}: choose another state folder"),
            Self::Audit => format!("{cause}: an audit can look for it"),
            Self::AuditEachJournal => format!(
                "{cause}: an audit of a folder with only one of them can tell which is wrong; move \
                 that away, and run its shard again"
            ),
            Self::HigherPort => format!("{cause}: give a port from 1024 up"),
            Self::OtherPortOrNone => {
                format!("{cause}: give another, or none to take the next free one")
            }
            Self::OtherPort => format!("{cause}: give another"),
            Self::OtherFormat { formats, .. } => format!("{cause}: drop it, or use {formats}"),
            Self::SameOptions(options) => format!(
                "{cause}: choose another folder, or add to it with the {} that its datapackage.json records",
                options.iter().map(DatasetOption::in_words).join(" and ")
            ),
        }
    }
}

impl OutputOption {
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Fields => "a choice of fields",
            Self::Across => "a number of boards across",
            Self::ShadeCenter => "a shaded center",
            Self::ZeroBased => "counting from 0",
            Self::Split => "a split",
            Self::AllSolutions => "all solutions",
        }
    }
}

impl DatasetOption {
    fn in_words(&self) -> &'static str {
        match self {
            Self::Split(_) => "split",
            Self::Sample(_) => "sample",
            Self::Selection(_) => "selection",
            Self::Definitions(_) => "definitions",
            Self::Fundamental(_) => "choice of classes or solutions",
            Self::Formats(_) => "formats",
            Self::Fields(_) => "fields",
        }
    }
}
