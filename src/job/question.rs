//! What a job was asked, as its journals store it.

use std::fmt;

use itertools::{Itertools, chain};
use serde::{Deserialize, Serialize};

use crate::board::Sizes;
use crate::dataset::{Options, Selected};
use crate::error::Error;
use crate::expr::Selection;
use crate::field::Field;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum JobQuestion {
    Count {
        sizes: String,
        selection: Option<Selected>,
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

    pub(super) fn by(&self) -> Result<Option<Field>, Error> {
        match self {
            Self::Count { by: Some(name), .. } => name.parse().map(Some),
            _ => Ok(None),
        }
    }

    /// Of a count.
    pub(super) fn selection(&self) -> Result<Selection, Error> {
        match self {
            Self::Count {
                selection: Some(selected),
                ..
            } => selected.to_selection(),
            _ => Ok(Selection::new()),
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
                by,
                classes,
            } => chain!(
                [format!("count {}", sizes.escape_debug())],
                selection.as_ref().map(Selected::in_brief),
                by.as_ref()
                    .map(|field| format!("--by {}", field.escape_debug())),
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
