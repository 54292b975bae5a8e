//! Puts pieces together into a file, with what must come before, between and after them.

use std::io::Write;

use super::grid::Grids;
use super::npy::Array;
use super::renderer::Piece;
use super::style::{MOST_DRAWN, Style};
use super::table::Columns;
use super::{Format, parquet};
use crate::board::{Size, Solution};
use crate::error::{Error, Remedy};

/// A sink's writes are large, and each is flushed.
pub(crate) struct Sink<W> {
    out: W,
    style: Style,
    is_empty: bool,
    /// All the boards of a picture. Or too few for a row of grids, and all of one size.
    waiting: Vec<Solution>,
    encoder: Option<parquet::Encoder>,
    array: Option<Array>,
    /// It waits for the first rows, so that a run that fails before those writes nothing.
    header: Vec<u8>,
}

impl<W: Write> Sink<W> {
    pub(crate) fn start(style: &Style, columns: &Columns, out: W) -> Result<Self, Error> {
        if style.format.is_picture() && cfg!(not(feature = "pictures")) {
            return Err(Error::Refused(super::NO_PICTURES.into()));
        }
        let is_parquet = style.format == Format::Parquet;
        Ok(Self {
            out,
            style: style.clone(),
            is_empty: true,
            waiting: Vec::new(),
            encoder: is_parquet
                .then(|| parquet::Encoder::new(columns))
                .transpose()?,
            array: (style.format == Format::Npy).then(|| Array::new(None, None)),
            header: match style.format {
                Format::Csv => columns.csv_header(),
                _ => Vec::new(),
            },
        })
    }

    /// Tells an array its size, and the number of its boards if `count` knows it. Otherwise they must wait.
    pub(crate) fn expect(
        &mut self,
        size: Size,
        count: impl FnOnce() -> Result<Option<u128>, Error>,
    ) -> Result<(), Error> {
        if let Some(array) = &mut self.array {
            *array = Array::new(Some(size), count()?);
        }
        Ok(())
    }

    pub(crate) fn write_header(&mut self) -> Result<(), Error> {
        let header = std::mem::take(&mut self.header);
        self.write(&header)
    }

    pub(crate) fn put(&mut self, piece: Piece) -> Result<(), Error> {
        self.write_header()?;
        match piece {
            Piece::Text(text) => self.write(&text),
            Piece::Spaced(text) => {
                self.write(text.get(usize::from(self.is_empty)..).unwrap_or_default())
            }
            Piece::Boards(boards) if self.style.format.is_picture() => {
                self.waiting.extend(boards);
                if self.waiting.len() > MOST_DRAWN {
                    return Err(
                        Error::Refused("the picture would have over 1,000 boards".into())
                            .with_remedy(Remedy::FewerBoards { most: MOST_DRAWN }),
                    );
                }
                Ok(())
            }
            Piece::Boards(boards) => {
                if boards.first().map(Solution::size) != self.waiting.first().map(Solution::size)
                    && !boards.is_empty()
                {
                    self.draw(self.waiting.len())?;
                }
                self.waiting.extend(boards);
                self.draw(self.waiting.len() - self.waiting.len() % self.across())
            }
            Piece::Array(size, rows) => {
                let array = self.array.as_mut().expect("rows of bytes are for an array");
                array.put(size, &rows, &mut self.out)
            }
            Piece::Cells(cells) => {
                let bytes = self
                    .encoder
                    .as_mut()
                    .expect("cells are for Parquet")
                    .push(cells)?;
                self.write(&bytes)
            }
        }
    }

    pub(crate) fn finish(mut self) -> Result<W, Error> {
        self.write_header()?;
        if let Some(array) = self.array.take() {
            array.finish(&mut self.out)?;
        }
        #[cfg(feature = "pictures")]
        if self.style.format.is_picture() {
            let boards = std::mem::take(&mut self.waiting);
            let sheet = crate::picture::Picture::sheet(
                &boards,
                self.style.across,
                self.style.shaded_center,
            )
            .caption(&self.style.caption);
            self.write(&match self.style.format {
                Format::Png => sheet.to_png(),
                _ => sheet.to_svg().into_bytes(),
            })?;
        }
        self.draw(self.waiting.len())?;
        if let Some(encoder) = self.encoder.take() {
            self.write(&encoder.finish()?)?;
        }
        Ok(self.out)
    }

    fn across(&self) -> usize {
        self.style.across.unwrap_or(1)
    }

    /// The first so many of the waiting boards.
    fn draw(&mut self, count: usize) -> Result<(), Error> {
        let Some(first) = self.waiting[..count].first() else {
            return Ok(());
        };
        let grids = Grids::in_format(self.style.format, first.size());
        let text = grids.in_rows(&self.waiting[..count], self.across());
        self.waiting.drain(..count);
        self.put(Piece::Spaced(text))
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        if !bytes.is_empty() {
            self.is_empty = false;
            self.out.write_all(bytes)?;
            self.out.flush()?;
        }
        Ok(())
    }
}
