//! What a reading is given, and where its finds go.

use std::rc::Rc;

use crate::read::found::Found;
use crate::read::options::Options;
use crate::read::stop::Stop;

pub(in crate::read) trait Sink {
    fn options(&self) -> Options<'_>;

    /// Takes what may be a board, with the line on which it starts.
    fn take(&mut self, line: u64, found: Found) -> Result<(), Stop>;

    /// Takes a record that is no part of a board.
    fn pass_over(&mut self, line: u64, text: &str);
}

pub(in crate::read) trait Reading {
    /// A record is a line, or several that were joined.
    fn record(&mut self, line: u64, text: &str, sink: &mut dyn Sink) -> Result<(), Stop>;

    /// For the end of the file.
    fn finish(&mut self, sink: &mut dyn Sink) -> Result<(), Stop>;

    /// Whether a line that is plainly a solution is one, whatever stands around it. It need not see those.
    fn takes_plain_lists(&self) -> bool {
        false
    }

    /// Whether it passes over so much that only solutions can show it right.
    fn is_far_fetched(&self) -> bool {
        false
    }

    /// What a note adds after the words for its boards.
    fn in_words(&self) -> String {
        String::new()
    }
}

/// A file may be read several times, each with a new reading.
pub(in crate::read) type Maker = Rc<dyn Fn() -> Box<dyn Reading>>;

pub(in crate::read) fn maker<R: Reading + Default + 'static>() -> Maker {
    Rc::new(|| Box::<R>::default())
}

/// Keeps the finds, and knows of no option.
impl Sink for Vec<Found> {
    fn options(&self) -> Options<'_> {
        Options::default()
    }

    fn take(&mut self, _: u64, found: Found) -> Result<(), Stop> {
        self.push(found);
        Ok(())
    }

    fn pass_over(&mut self, _: u64, _: &str) {}
}
