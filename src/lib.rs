//! Every solution of the n-queens puzzle: listed in order, grouped into classes under the eight
//! symmetries of the board, tagged with their properties, and written as text.
//!
//! ```
//! use itertools::Itertools;
//! use queens::{Field, Size, Solution, Symmetry, Value};
//!
//! let classes = queens::solutions(Size::new(8)?).into_group_map_by(Solution::canonical);
//! assert_eq!(classes.len(), 12);
//!
//! let board: Solution = "3 5 2 8 1 7 4 6".parse()?;
//! assert_eq!(board.apply(Symmetry::Rotate180), board);
//!
//! let field: Field = "empty_center_4x4".parse()?;
//! assert_eq!(field.value(&board), Some(Value::Boolean(true)));
//! # Ok::<(), queens::Error>(())
//! ```
//!
//! | to | use |
//! | --- | --- |
//! | loop over solutions | [`solutions`], [`Search::iter`] |
//! | take them in ordered batches, found on all cores | [`Search::for_each_batch`], [`Search::map_batches`] |
//! | take only those with some property | [`Selection`] |
//! | define a property of your own, by an expression or a closure | [`Selection::define`], [`Property`] |
//! | count solutions and classes, in all or by some properties | [`Count`], and its [`Plan`] |
//! | count solutions by square | [`Heatmap`] |
//! | check a count, or estimate one that is too long | [`Method`], [`Count::approximate`], [`Count::project`] |
//! | draw solutions uniformly, or start a listing at any rank | [`Sample`], [`Search::offset`] |
//! | make completion puzzles, and score answers to them | [`Puzzles`], [`PuzzleListing`], [`Score`] |
//! | divide boards or puzzles into parts that share no class | [`Split`] |
//! | find one solution at random, on a board of any size | [`Solve`] |
//! | turn, mirror and classify a board | [`Solution`], [`Symmetry`] |
//! | test many boards of your own at once | [`Verifier`] |
//! | name squares, and set up any board | [`Row`], [`Column`], [`Square`], [`ChessSquare`], [`Position`] |
//! | compute a board's properties | [`Field`] |
//! | write CSV, grids and other formats | [`Listing`], [`OutputFile`] |
//! | read, convert and check files of boards | [`Input`], [`Query`], [`Check`] |
//! | follow a textbook search step by step | [`Trace`], [`Strategy`] |
//! | draw boards, classes, heatmaps, plots and search trees | `Picture` |
//! | write a dataset folder | `Dataset` |
//! | run a count or a dataset in pieces that survive a crash | `Job`, `State` |
//! | serve the page of `queens serve` | `Server` |
//! | choose threads, cancel, watch progress | [`Settings`], [`Control`] |
//!
//! The library neither prints nor exits. The default feature `cli` builds the command, and turns on
//! `compress` (gzip and zstd files), `dataset` (dataset folders), `jobs` (journals and shards), `npy`, `parquet`, `pictures` and `web`.
//! Without them it also builds for `wasm32-unknown-unknown`, where it has one thread and no files, and every time that
//! it would measure is zero.

mod board;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "dataset")]
mod dataset;
mod error;
mod expr;
mod field;
mod files;
#[cfg(feature = "jobs")]
mod job;
mod join;
#[cfg(feature = "pictures")]
mod picture;
mod plan;
mod puzzle;
mod query;
mod read;
mod runtime;
mod simd;
mod strategy;
mod tree;
#[cfg(feature = "routes")]
mod web;
mod write;

pub use board::{
    Attack, ChessSquare, Column, IntoSquare, Position, Row, Size, Sizes, Solution, Square,
    Symmetry, Verifier,
};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{main as run_command, main_from_script as run_command_from_script};
#[cfg(feature = "dataset")]
pub use dataset::{Dataset, Summary};
pub use error::{Error, ErrorKind, Fault};
pub use expr::{Property, Selection};
pub use field::{Field, FieldType, Value};
pub use files::OutputFile;
#[cfg(feature = "jobs")]
pub use job::{Job, Merged, Run, SectionStatus, Shard, State, Status};
#[cfg(feature = "pictures")]
pub use picture::Picture;
pub use plan::{
    Approximation, Count, Counts, Estimate, Group, Heatmap, Method, Plan, Projection, Sample,
    SampleMethod, Search, Solutions, Solve, Split, solutions,
};
pub use puzzle::{Marks, Puzzle, PuzzleListing, Puzzles, Score, Scores, Verdict};
pub use query::{Check, Completeness, Coverage, Finding, Input, Partial, Query, Report};
pub use read::InputFormat;
pub use runtime::{Control, Settings};
pub use simd::Simd;
pub use strategy::{Choices, Reason, Stage, Step, Strategy, Tally, Trace};
pub use tree::plain_solutions;
#[cfg(feature = "web")]
pub use web::Server;
#[cfg(feature = "routes")]
#[doc(hidden)]
pub use web::{Reply, answer as answer_route};
pub use write::{Format, Listing};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
