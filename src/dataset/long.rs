//! A dataset as a job, whose units find the boards and leave the files to a merge.

use itertools::Itertools;

use super::{Dataset, Options, Part, Selected};
use crate::board::Sizes;
use crate::error::{Error, Remedy};
use crate::plan::{Search, Split};
use crate::runtime::Settings;

impl Dataset {
    pub(crate) fn searches(&self, settings: &Settings) -> Result<Vec<Search>, Error> {
        self.check_split()?;
        if self.sampling.is_some() {
            return Err(Error::Refused(
                "a sample keeps no journal: write the dataset with no job".into(),
            ));
        }
        let of_size = |size| self.parts(self.search(size)?.settled(settings)?);
        let listing = |part: Result<Part, Error>| {
            let (part, is_selected) = (part?, !self.selection.is_empty());
            if is_selected && (part.ranks().id || part.ranks().class_id) {
                return Err(Error::Refused(
                    "id and class_id come from the complete list, which a job with a selection does not keep"
                        .into(),
                ).with_remedy(Remedy::NoRanksInJob));
            }
            Ok(part.search)
        };
        self.sizes
            .iter()
            .map(of_size)
            .flatten_ok()
            .map(listing)
            .collect()
    }
}

impl Options {
    /// The options of the command, but for those that it would assume.
    pub(crate) fn as_words(&self, sizes: Sizes) -> impl Iterator<Item = String> {
        let mut usual = Dataset::new(sizes);
        usual.selection = self.to_selection().unwrap_or_default();
        let usual = usual.options();
        let list = |option, own: &[String], usual: &[String]| {
            (own != usual && !own.is_empty())
                .then(|| format!("{option} {}", own.join(",").escape_debug()))
        };
        let words = [
            (!self.define.is_empty()).then(|| {
                self.define
                    .iter()
                    .map(|text| format!("--define {text:?}"))
                    .join(" ")
            }),
            self.selection.as_ref().map(Selected::in_brief),
            self.fundamental.then(|| "--fundamental".into()),
            list("--fields", &self.fields, &usual.fields),
            list("--formats", &self.formats, &usual.formats),
            (self.split.as_ref().map(Split::shares_and_seed))
                .map(|(shares, seed)| format!("--split {shares} --seed {seed}")),
        ];
        words.into_iter().flatten()
    }
}
