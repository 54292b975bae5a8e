//! Keeping two runs apart in one folder, on a file system that may not pass locks on.
//!
//! A run makes an empty file whose name says what it is doing, and only then looks for others. Of two
//! that start at once, at least one therefore sees the other, and steps back. The holder keeps touching
//! its file, since another machine has no other way to tell it from what a kill has left.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::{Itertools, izip};

use crate::error::{Error, ErrorKind, Remedy, quoted_path};
use crate::runtime::clock::{Timestamp, now, sleep};
use crate::runtime::process::{Process, random};
use crate::runtime::{Control, Stopwatch, Ticker};

const HELD: &str = ".queens-lease";
/// What a shard's lease becomes when it is taken from a process that may only have stalled.
const TAKEN: &str = ".queens-stalled";
const TOUCH_EVERY: Duration = Duration::from_secs(2);
/// After so long a lease is taken over. The old holder then stops, so too short a wait spoils nothing.
const LONGEST_SILENCE: Duration = Duration::from_secs(8);
const LOOK_EVERY: Duration = Duration::from_millis(100);

/// What a lease is for.
#[derive(Clone, PartialEq)]
pub(crate) enum Purpose {
    Dataset,
    /// One of a job's shards, as its index and their number. The job is given by its id.
    Shard {
        job: String,
        shard: [u32; 2],
    },
}

impl Purpose {
    fn parse(text: &str) -> Option<Self> {
        let Some([job, index, "of", count]) = text.split('-').collect_array() else {
            return (text == "dataset").then_some(Self::Dataset);
        };
        Some(Self::Shard {
            job: job.to_owned(),
            shard: [index.parse().ok()?, count.parse().ok()?],
        })
    }

    fn name(&self) -> String {
        match self {
            Self::Dataset => "dataset".into(),
            Self::Shard {
                job,
                shard: [index, count],
            } => format!("{job}-{index}-of-{count}"),
        }
    }

    fn writes_same_files(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Shard { shard, .. }, Self::Shard { shard: other, .. }) => shard == other,
            _ => self == other,
        }
    }

    fn is_of_other_job(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Shard { job, .. }, Self::Shard { job: other, .. }) if job != other)
    }

    /// The refusal, when another process is doing this.
    fn is_taken(&self, folder: &Path) -> Error {
        let in_the_way = |cause| Error::about(ErrorKind::InTheWay, folder, cause);
        let folder = quoted_path(folder);
        match self {
            Self::Dataset => in_the_way(format!("another run is writing to {folder}"))
                .with_remedy(Remedy::WaitForDataset),
            Self::Shard {
                shard: [index, count],
                ..
            } => in_the_way(format!(
                "another process is running shard {index}/{count} in {folder}: wait for it, or stop it"
            )),
        }
    }
}

/// Locks a file or a folder for some work in `folder`, for as long as it stays open. Where the file
/// system has locks, they refuse at once, and also keep out releases that know no leases.
pub(crate) fn lock(file: File, work: &Purpose, folder: &Path) -> Result<File, Error> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(work.is_taken(folder)),
        _ => Ok(file),
    }
}

/// The right to do some work in a folder, until it is dropped or taken over.
pub(crate) struct Lease {
    folder: PathBuf,
    /// The name of the lease's file, after `HELD` or `TAKEN`.
    name: String,
    /// Whether a process that lost such a lease may still have the work's files open.
    pub(crate) follows_stalled: bool,
    /// Dropping the ticker ends the thread that touches the file.
    _touching: Option<Ticker>,
}

/// Another process's lease that stands in the way.
#[derive(PartialEq)]
struct Rival {
    name: String,
    work: Purpose,
    is_held: bool,
}

impl Lease {
    /// A lease is refused if a running process has the same work or, in a state folder, another job.
    pub(crate) fn take(folder: &Path, work: Purpose, control: &Control) -> Result<Self, Error> {
        let process = Process::this();
        loop {
            let before = rivals(folder, &work, &process)?;
            let held = before.iter().filter(|rival| rival.is_held).collect_vec();
            if let Some(rival) = first_to_stir(folder, &held, control)? {
                return Err(if work.is_of_other_job(&rival.work) {
                    Error::about(
                        ErrorKind::InTheWay,
                        folder,
                        format!(
                            "another process is running another question in {}",
                            quoted_path(folder)
                        ),
                    )
                    .with_remedy(Remedy::OtherStateFolder)
                } else {
                    work.is_taken(folder)
                });
            }
            let mut lease = Self::create(folder, &work, &process)?;
            let mut after = rivals(folder, &work, &process)?;
            after.retain(|rival| rival.name != lease.name);
            if after.iter().all(|rival| before.contains(rival)) {
                after.iter().try_for_each(|rival| rival.oust(folder))?;
                lease.follows_stalled = after
                    .iter()
                    .any(|rival| work.writes_same_files(&rival.work));
                return Ok(lease.kept_fresh());
            }
            // Both may have stepped back, and must not meet again.
            drop(lease);
            sleep(Duration::from_millis(random() % 100));
            control.check()?;
        }
    }

    fn create(folder: &Path, work: &Purpose, process: &Process) -> Result<Self, Error> {
        let name = format!(".{}.{process}.{:08x}", work.name(), random() as u32);
        File::create_new(path_of(folder, HELD, &name))
            .map_err(|error| Error::writing(folder, error))?;
        Ok(Self {
            folder: folder.to_owned(),
            name,
            follows_stalled: false,
            _touching: None,
        })
    }

    fn kept_fresh(mut self) -> Self {
        let path = path_of(&self.folder, HELD, &self.name);
        let touch = move || {
            let file = File::options().write(true).open(&path);
            let _ = file.and_then(|file| file.set_modified(now()));
        };
        // A holder that cannot touch its file can be taken over, and is no worse off than one that stalls.
        self._touching = Ticker::start(TOUCH_EVERY, touch).ok();
        self
    }

    /// Fails if another process has taken over.
    pub(crate) fn check(&self) -> Result<(), Error> {
        last_touched(&path_of(&self.folder, HELD, &self.name))?.map(drop).ok_or_else(|| {
            Error::Refused(format!(
                "another process has taken over this run's work in {}, or its {HELD} file was deleted: \
                 what was finished is kept, so wait for that process, or run this again",
                quoted_path(&self.folder)
            ))
        })
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        for start in [HELD, TAKEN] {
            let _ = fs::remove_file(path_of(&self.folder, start, &self.name));
        }
    }
}

impl Rival {
    /// A dataset's run is made harmless by removing its stage, and so needs no mark.
    fn oust(&self, folder: &Path) -> Result<(), Error> {
        let held = path_of(folder, HELD, &self.name);
        let ousted = match self.work {
            Purpose::Dataset => fs::remove_file(&held),
            Purpose::Shard { .. } => fs::rename(&held, path_of(folder, TAKEN, &self.name)),
        };
        unless_gone(ousted)
            .map(drop)
            .map_err(|error| Error::writing(&held, error))
    }
}

/// The leases in the way. Those whose processes have ended are removed.
fn rivals(folder: &Path, own: &Purpose, this: &Process) -> Result<Vec<Rival>, Error> {
    let rival = |file: &str| {
        let held = file.strip_prefix(HELD);
        let name = held.or(file.strip_prefix(TAKEN))?;
        let ["", work, process, _] = name.split('.').collect_array()? else {
            return None;
        };
        let (work, is_held) = (Purpose::parse(work)?, held.is_some());
        if !(own.writes_same_files(&work) || is_held && own.is_of_other_job(&work)) {
            return None;
        }
        if this.has_outlived(&Process::parse(process)?) {
            let _ = fs::remove_file(folder.join(file));
            return None;
        }
        let name = name.to_owned();
        Some(Rival {
            name,
            work,
            is_held,
        })
    };
    let found = fs::read_dir(folder).and_then(|entries| {
        entries
            .filter_map_ok(|entry| rival(entry.file_name().to_str()?))
            .collect()
    });
    found.map_err(|error| Error::reading(folder, error))
}

/// Watches leases until one is touched, or gives nothing once all are gone or have long been silent.
fn first_to_stir<'a>(
    folder: &Path,
    rivals: &[&'a Rival],
    control: &Control,
) -> Result<Option<&'a Rival>, Error> {
    let look = || -> Result<Vec<_>, Error> {
        rivals
            .iter()
            .map(|rival| last_touched(&path_of(folder, HELD, &rival.name)))
            .collect()
    };
    // Only a change counts, since two machines' clocks need not agree.
    let (first, start) = (look()?, Stopwatch::start());
    loop {
        let (is_late, latest) = (start.elapsed() > LONGEST_SILENCE, look()?);
        let stirred = izip!(rivals, &first, &latest)
            .find(|(_, first, latest)| latest.is_some() && first != latest);
        if stirred.is_some() || is_late || latest.iter().all(Option::is_none) {
            return Ok(stirred.map(|(&rival, ..)| rival));
        }
        control.check()?;
        sleep(LOOK_EVERY);
    }
}

/// Opening the file makes a network file system ask its server, where a plain `stat` may be answered from a cache.
fn last_touched(path: &Path) -> Result<Option<Timestamp>, Error> {
    let found = match File::open(path) {
        // The file is another user's, under a strict umask.
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => fs::metadata(path),
        opened => opened.and_then(|file| file.metadata()),
    };
    let touched = found.and_then(|found| found.modified());
    unless_gone(touched).map_err(|error| Error::reading(path, error))
}

fn unless_gone<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error)
            if matches!(
                error.kind(),
                io::ErrorKind::NotFound | io::ErrorKind::StaleNetworkFileHandle
            ) =>
        {
            Ok(None)
        }
        outcome => outcome.map(Some),
    }
}

fn path_of(folder: &Path, start: &str, name: &str) -> PathBuf {
    folder.join(format!("{start}{name}"))
}
