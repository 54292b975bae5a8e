//! The names of a dataset's files.

use super::FORMATS;
use crate::board::Size;
use crate::write::Format;

pub(super) const MANIFEST: &str = "datapackage.json";
pub(super) const SUMMARY: &str = "summary.csv";

pub(super) fn folder_name(size: Size) -> String {
    format!("n{size:02}")
}

/// The reverse of `folder_name`.
pub(super) fn size_of_folder(name: &str) -> Option<Size> {
    let size = name.strip_prefix('n')?.parse().ok()?;
    (folder_name(size) == name).then_some(size)
}

pub(super) fn extension(format: Format) -> &'static str {
    match format {
        Format::Grid => "txt",
        _ => format.name(),
    }
}

/// Nothing unless the path is one that queens gives to a size's file.
pub(super) fn size_of_file(path: &str) -> Option<Size> {
    let (folder, name) = path.split_once('/')?;
    let (rows, kind) = name.split_once('.')?;
    size_of_folder(folder).filter(|_| {
        ["classes", "solutions"].contains(&rows) && FORMATS.map(extension).contains(&kind)
    })
}
