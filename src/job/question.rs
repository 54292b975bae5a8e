//! What a job was asked, as its journals store it.

use std::fmt;

use itertools::{Itertools, chain};
use serde::{Deserialize, Serialize};

use crate::board::Sizes;
use crate::dataset::{Options, Selected};
use crate::error::Error;
use crate::expr::{Property, Selection};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum JobQuestion {
    Count {
        sizes: String,
        selection: Option<Selected>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        define: Vec<String>,
        /// The keys, between commas.
        by: Option<String>,
        classes: bool,
    },
    Dataset {
        sizes: String,
        options: Options,
    },
}

impl JobQuestion {
    pub(super) fn sizes(&self) -> Result<Sizes, Error> {
        let (Self::Count { sizes, .. } | Self::Dataset { sizes, .. }) = self;
        sizes.parse()
    }

    pub(super) fn by(&self) -> Result<Vec<Property>, Error> {
        match self {
            Self::Count { by: Some(keys), .. } => self.selection()?.properties(keys),
            _ => Ok(Vec::new()),
        }
    }

    /// With its definitions.
    pub(super) fn selection(&self) -> Result<Selection, Error> {
        match self {
            Self::Count {
                selection, define, ..
            } => Selected::restore(define, selection.as_ref()),
            Self::Dataset { options, .. } => options.to_selection(),
        }
    }

    pub(super) fn classes(&self) -> bool {
        matches!(self, Self::Count { classes: true, .. })
    }
}

/// As the command that asks it.
impl fmt::Display for JobQuestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = match self {
            Self::Count {
                sizes,
                selection,
                define,
                by,
                classes,
            } => chain!(
                [format!("count {}", sizes.escape_debug())],
                define.iter().map(|text| format!("--define {text:?}")),
                selection.as_ref().map(Selected::in_brief),
                by.as_ref()
                    .map(|keys| match keys.contains([' ', '(', '[', '*', '<', '>']) {
                        true => format!("--by {keys:?}"),
                        false => format!("--by {}", keys.escape_debug()),
                    }),
                (!classes).then(|| "--fields total".into())
            )
            .join(" "),
            Self::Dataset { sizes, options } => chain!(
                [format!("dataset {}", sizes.escape_debug())],
                self.sizes()
                    .into_iter()
                    .flat_map(|sizes| options.as_words(sizes))
            )
            .join(" "),
        };
        f.pad(&words)
    }
}
