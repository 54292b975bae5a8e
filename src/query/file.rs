//! One file of an input, which may stand for a size of a dataset.

#[cfg(feature = "dataset")]
use super::folder;
#[cfg(feature = "dataset")]
use crate::dataset::Holding;
use crate::error::Error;
use crate::expr::Property;
use crate::read::{Entry, Generated, InputFile, Source};
use crate::runtime::Settings;

pub(super) struct BoardFile {
    pub(super) source: Source,
    /// The size of a dataset that the file stands for.
    #[cfg(feature = "dataset")]
    pub(super) holding: Option<Holding>,
}

#[cfg_attr(not(feature = "dataset"), expect(unused_variables))]
impl BoardFile {
    pub(super) fn new(source: Source) -> Self {
        Self {
            source,
            #[cfg(feature = "dataset")]
            holding: None,
        }
    }

    /// The boards, if the file does not hold them and a search must find them.
    pub(super) fn generated<'a>(&'a self, settings: &'a Settings) -> Option<Generated<'a>> {
        #[cfg(feature = "dataset")]
        if let Some(holding) = &self.holding {
            return folder::implied(holding, settings);
        }
        None
    }

    /// The fields that its dataset defines, which are computed anew.
    pub(super) fn own_fields(&self) -> Vec<Property> {
        #[cfg(feature = "dataset")]
        if let Some(holding) = &self.holding {
            return holding.own_fields();
        }
        Vec::new()
    }

    /// Hands over each board of this file, which `open` is.
    pub(super) fn read(
        &self,
        open: InputFile,
        settings: &Settings,
        take: &mut dyn FnMut(Entry) -> Result<(), Error>,
    ) -> Result<(), Error> {
        #[cfg(feature = "dataset")]
        if let Some(holding) = &self.holding {
            return folder::read_as_listed(holding, open, settings, take);
        }
        open.read(take)
    }
}
