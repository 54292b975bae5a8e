//! `count --plot`

use std::path::Path;

use crate::{
    Count, Error, Field, Group, OutputFile, Picture, Property, Selection, Settings, Size, Sizes,
};

use super::{Arguments, Layout};
use crate::cli::picture::{PictureFile, PictureFormat};
use crate::cli::select::Select;
use crate::cli::session::Session;

pub struct Plot {
    file: PictureFile,
    has_classes: bool,
    /// Total, fundamental and symmetric.
    series: [Vec<(Size, u128)>; 3],
    by: Vec<Property>,
    /// Of the one size, if the count is by some keys.
    groups: Option<(Size, Vec<Group>)>,
}

const NAMES: [&str; 3] = ["total", "fundamental", "centrally symmetric"];

pub fn format_of(path: &Path) -> Option<PictureFormat> {
    match OutputFile::extension(path)?.as_str() {
        "svg" => Some(PictureFormat::Svg),
        "png" => Some(PictureFormat::Png),
        _ => None,
    }
}

impl Plot {
    pub fn open(
        arguments: &Arguments,
        layout: &Layout,
        sizes: Sizes,
        session: &Session,
    ) -> Result<Option<Self>, Error> {
        let Some(path) = &arguments.plot else {
            return Ok(None);
        };
        let format = format_of(path).ok_or_else(|| {
            Error::Invalid("--plot draws a picture: give a name that ends in .svg or .png".into())
        })?;
        let fault = match (layout.by.len(), sizes.iter().count()) {
            (3.., _) => Some("--plot draws one key or two: give --by fewer"),
            (1.., 2..) => Some("--plot draws the groups of one size: give one, or leave --by out"),
            _ => None,
        };
        fault.map_or(Ok(()), |fault| Err(Error::Invalid(fault.into())))?;
        Ok(Some(Self {
            file: PictureFile::open(Some(path), format, session)?,
            has_classes: layout.wants_classes(false),
            by: layout.by.clone(),
            groups: None,
            series: Default::default(),
        }))
    }

    pub fn add(
        &mut self,
        size: Size,
        count: &Count,
        groups: &[Group],
        settings: &Settings,
    ) -> Result<(), Error> {
        if !self.by.is_empty() {
            self.groups = Some((size, groups.to_vec()));
            return Ok(());
        }
        let counts = &groups[0].1;
        // Under a selection only some members of a class may match, so the classes do not give this.
        let half_turn = Selection::new().equal(Field::CENTRAL_SYMMETRY, true)?;
        let symmetric = count.clone().select(&half_turn)?.total(settings)?;
        let [total, fundamental, half_turn] = &mut self.series;
        total.push((size, counts.total));
        fundamental.extend(self.has_classes.then_some((size, counts.fundamental)));
        half_turn.push((size, symmetric));
        Ok(())
    }

    pub fn finish(self, select: &Select, session: &Session) -> Result<(), Error> {
        let named = NAMES.into_iter().zip(self.series);
        let series: Vec<_> = named.filter(|(_, counts)| !counts.is_empty()).collect();
        let picture = match &self.groups {
            Some((size, groups)) => Picture::groups(*size, &self.by, groups)?,
            None => Picture::plot(&series),
        };
        let picture = picture.caption(&select.caption(false, None));
        self.file.write(&picture, session)
    }
}
