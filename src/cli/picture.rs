//! Where a picture goes.

use std::io::Write;
use std::path::Path;

use super::output::Output;
use super::session::Session;
use crate::{Error, Picture};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PictureFormat {
    Svg,
    Png,
}

/// The file is opened before the work, so that a bad path shows at once.
pub(super) struct PictureFile {
    pub(super) out: Output,
    format: PictureFormat,
}

impl PictureFile {
    pub(super) fn open(
        path: Option<&Path>,
        format: PictureFormat,
        session: &Session,
    ) -> Result<Self, Error> {
        let out = Output::open(path, session)?;
        if format == PictureFormat::Png {
            out.refuse_terminal("PNG")?;
        }
        Ok(Self { out, format })
    }

    pub(super) fn write(mut self, picture: &Picture, session: &Session) -> Result<(), Error> {
        self.out.write_all(&match self.format {
            PictureFormat::Svg => picture.to_svg().into_bytes(),
            PictureFormat::Png => picture.to_png(),
        })?;
        session.check_signals()?;
        self.out.finish()
    }
}
