//! Files and dataset folders as one list of boards.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::file::BoardFile;
#[cfg(feature = "dataset")]
use super::folder;
use crate::board::{Position, Size, Solution};
use crate::error::{Error, Fault};
use crate::read::{Document, Entry, InputFile, InputFormat, Options, Source, typed_board};
use crate::runtime::Settings;

/// Files of boards, and how to read them. Each file's layout is recognised by itself.
///
/// ```
/// use queens::{Input, Settings};
///
/// let text = "Solution 1: [1, 3, 0, 2]\nSolution 2: [2, 0, 3, 1]\nTotal: 2\n";
/// let mut boards = Vec::new();
/// Input::from_bytes("mine.txt", text).for_each(&Settings::new(), |board| {
///     boards.push(board.expect("both are solutions").to_string());
///     Ok(())
/// })?;
/// assert_eq!(boards, ["2 4 1 3", "3 1 4 2"]);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone)]
pub struct Input {
    sources: Vec<Source>,
    pub(super) options: Options<'static>,
    column: Option<String>,
    note: Arc<dyn Fn(&str) + Send + Sync>,
}

impl Input {
    /// Files and dataset folders, to be read in this order. `-` is standard input.
    pub fn new(paths: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        Self {
            sources: paths
                .into_iter()
                .map(|path| Source::at(path.as_ref().into()))
                .collect(),
            options: Options::default(),
            column: None,
            note: Arc::new(|_| {}),
        }
    }

    /// The content of one file, and a name for it in messages.
    pub fn from_bytes(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let mut input = Self::new([name]);
        input.sources[0].bytes = Some(bytes.as_ref().into());
        input
    }

    /// Overrules the layout that would be recognised.
    #[must_use]
    pub fn format(mut self, format: InputFormat) -> Self {
        self.options.format = Some(format);
        self
    }

    /// Reads the boards from this column of a table, or this member of JSON's objects. Letter case and
    /// punctuation make no difference, and a column may be given by its number, from 1.
    ///
    /// ```
    /// use queens::{Input, Settings};
    ///
    /// let table = Input::from_bytes("mine.csv", "target,prediction\n2 4 1 3,3 1 4 2\n");
    /// assert!(table.for_each(&Settings::new(), |_| Ok(())).is_err());
    /// table.column("prediction").for_each(&Settings::new(), |board| {
    ///     Ok(assert_eq!(board.unwrap().to_string(), "3 1 4 2"))
    /// })?;
    /// # Ok::<(), queens::Error>(())
    /// ```
    #[must_use]
    pub fn column(mut self, name: &str) -> Self {
        self.column = Some(name.into());
        self
    }

    /// Says whether numbers count from 0 or from 1. Otherwise a file's first boards decide.
    #[must_use]
    pub fn zero_based(mut self, zero_based: bool) -> Self {
        self.options.base = Some((!zero_based).into());
        self
    }

    /// Lists give each column's row, and pairs the column first, unless their own labels say which is which.
    #[must_use]
    pub fn by_column(mut self, by_column: bool) -> Self {
        self.options.by_column = by_column;
        self
    }

    /// Every board has this size, and one that does not is at fault.
    #[must_use]
    pub fn size(mut self, size: Size) -> Self {
        self.options.size = Some(size);
        self
    }

    /// Takes a sentence on what each file was taken for, and on what was passed over in it.
    #[must_use]
    pub fn on_note(mut self, note: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.note = Arc::new(note);
        self
    }

    /// Hands over each board in turn, or why it is no solution or what its row says of it is false.
    /// An error from `take` ends the reading.
    pub fn for_each(
        &self,
        settings: &Settings,
        mut take: impl FnMut(Result<Solution, Fault>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.files(Some(settings))?.iter().try_for_each(|file| {
            let open = self.open(file, settings)?;
            let origin = open.origin();
            file.read(open, settings, &mut |Entry { spot, board, .. }| {
                take(
                    board
                        .into_solution()
                        .map_err(|reason| origin.fault(spot, reason)),
                )
            })
        })
    }

    /// One board in any layout that fits on a line, read with these options. The files play no part.
    /// Nothing else may stand in the text, but for a name such as `q =` before the board.
    ///
    /// ```
    /// let typed = |text| queens::Input::default().board(text);
    /// assert_eq!(typed("b4 d3 a2 c1")?, typed("1Q2/3Q/Q3/2Q1")?);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn board(&self, text: &str) -> Result<Position, Error> {
        typed_board(text, self.options)
    }

    pub(super) fn open<'a>(
        &'a self,
        file: &'a BoardFile,
        settings: &'a Settings,
    ) -> Result<InputFile<'a>, Error> {
        InputFile::open(
            &file.source,
            file.generated(settings),
            Options {
                column: self.column.as_deref(),
                ..self.options
            },
            settings,
            &*self.note,
        )
    }

    /// The one file, whole, for puzzles or predictions.
    pub(crate) fn document<'a>(&'a self, settings: &'a Settings) -> Result<Document<'a>, Error> {
        let [source] = &self.sources[..] else {
            return Err(Error::Invalid(
                "puzzles and predictions each come in one file: give one".into(),
            ));
        };
        let options = Options {
            column: self.column_name(),
            ..self.options
        };
        Document::open(source, options, settings, &*self.note)
    }

    pub(crate) fn column_name(&self) -> Option<&str> {
        self.column.as_deref()
    }

    pub(crate) fn base(&self) -> Option<i64> {
        self.options.base
    }

    pub(crate) fn is_standard_input(&self) -> bool {
        self.sources.iter().any(Source::is_standard_input)
    }

    pub(super) fn note(&self, note: impl fmt::Display) {
        (self.note)(&note.to_string());
    }

    #[cfg(feature = "dataset")]
    pub(super) fn folders(&self) -> impl Iterator<Item = &Path> {
        self.sources
            .iter()
            .filter(|source| source.is_folder())
            .map(|source| &*source.path)
    }

    /// The files, with one for each size of a dataset in the place of its folder. Given settings, a
    /// dataset is refused unless its files are as they were written.
    #[cfg_attr(not(feature = "dataset"), expect(unused_variables))]
    pub(super) fn files(&self, vouch: Option<&Settings>) -> Result<Vec<BoardFile>, Error> {
        let from_stdin = self.sources.iter().filter(|own| own.is_standard_input());
        if from_stdin.count() > 1 {
            return Err(Error::Invalid(
                "standard input can be read only once: give - once".into(),
            ));
        }
        let files = |source: &Source| {
            #[cfg(feature = "dataset")]
            if source.is_folder() && self.column.is_some() {
                let cause = format!(
                    "{} is a folder, and has no columns: name one of its tables",
                    crate::error::quoted_path(&source.path)
                );
                return Err(Error::Invalid(cause));
            }
            #[cfg(feature = "dataset")]
            if let Some(files) = folder::files_at(source, vouch)? {
                return Ok(files);
            }
            Ok(vec![BoardFile::new(source.clone())])
        };
        self.sources.iter().map(files).flatten_ok().collect()
    }
}

/// No files.
impl Default for Input {
    fn default() -> Self {
        Self::new([""; 0])
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.sources.iter().map(Source::name).collect_vec();
        f.debug_struct("Input")
            .field("files", &names)
            .field("options", &self.options)
            .field("column", &self.column)
            .finish_non_exhaustive()
    }
}
