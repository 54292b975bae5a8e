//! Which process made a lease, and whether it is known to have ended.

use std::fmt;
use std::hash::{BuildHasher, RandomState};

use itertools::Itertools;
use sha2::{Digest, Sha256};
use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

#[derive(Clone, PartialEq)]
pub(crate) struct Process {
    /// A digest of the machine, its boot and its container: of all within which an id means one process.
    machine: String,
    id: u32,
    /// Ids are used again.
    started: u64,
}

impl Process {
    pub(crate) fn this() -> Self {
        let id = std::process::id();
        // A system that hides its processes cannot show that one has ended, so none gets its digest twice.
        let (started, salt) = start_of(id).map_or_else(|| (0, random()), |started| (started, 0));
        let machine = (System::host_name(), System::boot_time(), start_of(1), salt);
        let digest = Sha256::digest(format!("{machine:?}"));
        Self {
            machine: format!("{:02x}", digest[..8].iter().format("")),
            id,
            started,
        }
    }

    /// The reverse of `to_string`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let [machine, id, started] = text.split('-').collect_array()?;
        Some(Self {
            machine: machine.to_owned(),
            id: id.parse().ok()?,
            started: started.parse().ok()?,
        })
    }

    /// A process can see that only on its own machine.
    pub(crate) fn has_outlived(&self, other: &Self) -> bool {
        self.machine == other.machine && start_of(other.id) != Some(other.started)
    }
}

impl fmt::Display for Process {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-{}", self.machine, self.id, self.started)
    }
}

/// Nothing if it is not running.
fn start_of(id: u32) -> Option<u64> {
    let (mut system, id) = (System::new(), Pid::from_u32(id));
    let nothing_more = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), true, nothing_more);
    let process = system.process(id)?;
    (process.status() != ProcessStatus::Zombie).then(|| process.start_time())
}

pub(crate) fn random() -> u64 {
    RandomState::new().hash_one(0)
}
