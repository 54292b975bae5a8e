//! A dataset as a job, whose units find the boards and leave the files to a merge.

use itertools::Itertools;

use super::{Dataset, Options, Part, Selected, Split};
use crate::board::Sizes;
use crate::error::{Error, Remedy};
use crate::plan::{ListPlan, Ranks};
use crate::runtime::Settings;

impl Dataset {
    pub(crate) fn listings(&self, settings: &Settings) -> Result<Vec<ListPlan>, Error> {
        self.check_split()?;
        let of_size = |size| self.parts(self.search(size)?.settled(settings)?);
        let listing = |part: Result<Part, Error>| {
            let (part, is_selected) = (part?, !self.selection.is_empty());
            if is_selected && (part.ranks().id || part.ranks().class_id) {
                return Err(Error::Refused(
                    "id and class_id come from the complete list, which a job with a selection does not keep"
                        .into(),
                ).with_remedy(Remedy::NoRanksInJob));
            }
            Ok(part.search.plan(Ranks::default()))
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
        usual.selection = self
            .selection
            .iter()
            .flat_map(Selected::to_selection)
            .next()
            .unwrap_or_default();
        let usual = usual.options();
        let list = |option, own: &[String], usual: &[String]| {
            (own != usual && !own.is_empty())
                .then(|| format!("{option} {}", own.join(",").escape_debug()))
        };
        let words = [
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
