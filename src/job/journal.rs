//! One journal file: its name, and reading it whatever has happened to it.

use std::fs::{self, File, OpenOptions};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::header::Header;
use super::record::{Record, sealed, unsealed};
use super::shard::Shard;
use crate::error::{Error, quoted_path};

const EXTENSION: &str = "journal";
/// How every header starts, in every version.
const MAGIC: &[u8] = b"{\"queens_journal\":";

pub(super) struct Journal {
    pub(super) header: Header,
    /// Each with the number of its line.
    pub(super) records: Vec<(u64, Record)>,
    pub(super) damaged_lines: Vec<u64>,
    /// Up to the end of the last line that has one. What follows was torn by a crash, or is being written.
    pub(super) whole_bytes: u64,
}

pub(super) fn path_of(folder: &Path, shard: Shard) -> PathBuf {
    folder.join(format!(
        "{}-of-{}.{EXTENSION}",
        shard.index(),
        shard.count()
    ))
}

/// For a shard whose usual files a stalled process may still write to. The numbers start at 2.
pub(super) fn further_path_of(folder: &Path, shard: Shard, number: u32) -> PathBuf {
    path_of(folder, shard).with_extension(format!("{number}.{EXTENSION}"))
}

pub(super) fn part_path(journal: &Path) -> PathBuf {
    journal.with_extension("part")
}

/// If the file still has the name that it was given.
pub(super) fn shard_by_name(path: &Path) -> Option<Shard> {
    let (stem, _) = path.file_name()?.to_str()?.split_once('.')?;
    let (index, count) = stem.split_once("-of-")?;
    Shard::new(index.parse().ok()?, count.parse().ok()?).ok()
}

/// In order. A folder that is not there has none.
pub(super) fn paths_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    if folder.as_os_str().is_empty() || folder.exists() && !folder.is_dir() {
        return Err(Error::Invalid(format!(
            "{} is not a folder: give the state folder",
            quoted_path(folder)
        )));
    }
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.and_then(|entries| {
            entries
                .map_ok(|entry| entry.path())
                .collect::<Result<Vec<_>, _>>()
        }),
    };
    // Some systems leave a hidden file of their own beside each one that they copy.
    let is_journal = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        path.extension()
            .is_some_and(|extension| extension == EXTENSION)
            && !name.starts_with('.')
    };
    let entries = entries.map_err(|error| Error::reading(folder, error))?;
    Ok(entries.into_iter().filter(is_journal).sorted().collect())
}

/// A journal's first lines. Without its header no record could be read, so that stands twice, and
/// the blank line keeps one damaged byte from joining the two.
pub(super) fn opening(header: &Header, shard: Shard) -> String {
    let line = sealed("", &header.to_text(shard));
    format!("{line}\n{line}")
}

pub(super) fn in_the_way(path: &Path, fault: &str) -> Error {
    Error::Refused(format!("{} {fault}: move it away", quoted_path(path)))
}

pub(super) fn open_to_append(path: &Path) -> Result<File, Error> {
    if path.exists() && !path.is_file() {
        return Err(in_the_way(path, "was not written by queens"));
    }
    let opened = OpenOptions::new()
        .read(true)
        .append(true)
        .create(true)
        .open(path);
    opened.map_err(|error| Error::writing(path, error))
}

impl Journal {
    pub(super) fn read(path: &Path) -> Result<Option<Self>, Error> {
        if !path.is_file() {
            return Err(in_the_way(path, "is no journal of queens"));
        }
        Self::parse(
            path,
            &fs::read(path).map_err(|error| Error::reading(path, error))?,
        )
    }

    /// The first of some journals that has a header.
    pub(super) fn first_of(paths: &[PathBuf]) -> Result<Option<(&Path, Self)>, Error> {
        let read = paths
            .iter()
            .map(|path| Ok(Self::read(path)?.map(|journal| (&**path, journal))));
        read.flatten_ok().next().transpose()
    }

    /// Nothing if it was cut off before its first line was whole.
    pub(super) fn parse(path: &Path, bytes: &[u8]) -> Result<Option<Self>, Error> {
        let whole_bytes = bytes
            .iter()
            .rposition(|&byte| byte == b'\n')
            .map_or(0, |end| end + 1);
        if whole_bytes == 0
            && !bytes.contains(&b'\r')
            && (bytes.starts_with(MAGIC) || MAGIC.starts_with(bytes))
        {
            return Ok(None);
        }
        let lines = bytes[..whole_bytes].split(|&byte| byte == b'\n').zip(1..);
        let lines = lines.filter(|(line, _)| !line.trim_ascii().is_empty());
        let as_header = |line| unsealed("", line).filter(|text| text.as_bytes().starts_with(MAGIC));
        let Some(text) = lines.clone().find_map(|(line, _)| as_header(line)) else {
            return Err(in_the_way(
                path,
                "is no journal of queens, or has lost both copies of its header",
            ));
        };
        let mut journal = Self {
            header: Header::parse(path, text)?,
            records: Vec::new(),
            damaged_lines: Vec::new(),
            whole_bytes: whole_bytes as u64,
        };
        let (id, units) = (&journal.header.id, journal.header.units());
        for (line, number) in lines {
            match Record::parse(id, line).filter(|record| record.unit < units) {
                Some(record) => journal.records.push((number, record)),
                None if as_header(line).is_some() => {}
                None => journal.damaged_lines.push(number),
            }
        }
        Ok(Some(journal))
    }
}
