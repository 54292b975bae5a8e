//! What the system has left for this process.

use std::fs::read_to_string;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use sysinfo::{MemoryRefreshKind, System};

use super::clock::Stopwatch;

/// For so long a figure of free memory is used again, since a check can make thousands of counts a second.
const FRESH: Duration = Duration::from_millis(20);
/// The first version of control groups writes "no limit" as a number above this.
const UNLIMITED: f64 = (1_u64 << 62) as f64;

/// In bytes. What has no limit, or none that the system tells, is infinite.
#[derive(Clone, Copy, Debug)]
pub(super) struct Room {
    /// Of the machine, and of the process's container or cluster job.
    pub(super) memory: f64,
    /// Under `ulimit -v`, which counts what is only reserved too.
    pub(super) address_space: f64,
    /// Under `ulimit -d`, which counts what may be written.
    pub(super) data: f64,
    /// What is mapped already, and is neither data nor code. Most of it is the allocator's, for threads.
    pub(super) unwritable: f64,
}

impl Room {
    pub(super) const BOUNDLESS: Self = Self {
        memory: f64::INFINITY,
        address_space: f64::INFINITY,
        data: f64::INFINITY,
        unwritable: 0.0,
    };

    pub(super) fn now() -> Self {
        static LATEST: Mutex<Option<(Stopwatch, f64)>> = Mutex::new(None);
        // Nobody waits for the lock, since after a fork its holder may not be there.
        let memory = LATEST.try_lock().map(|mut latest| {
            latest.take_if(|(asked, _)| asked.elapsed() > FRESH);
            latest
                .get_or_insert_with(|| (Stopwatch::start(), free_memory()))
                .1
        });
        Self {
            memory: memory.unwrap_or_else(|_| free_memory()),
            ..Self::under_ulimit()
        }
    }

    /// With no limit set, this reads no file.
    #[cfg(target_os = "linux")]
    pub(super) fn under_ulimit() -> Self {
        use rustix::process::{Resource, getrlimit};

        let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
        if limits == [None; 2] {
            return Self::BOUNDLESS;
        }
        let status = read_to_string("/proc/self/status").unwrap_or_default();
        let [mapped, data, program, libraries] = ["VmSize:", "VmData:", "VmExe:", "VmLib:"]
            .map(|label| 1024.0 * number_after(label, &status).unwrap_or(0.0));
        let left = |limit: Option<u64>, used: f64| {
            limit.map_or(f64::INFINITY, |limit| (limit as f64 - used).max(0.0))
        };
        Self {
            address_space: left(limits[0], mapped),
            data: left(limits[1], data),
            unwritable: mapped - data - program - libraries,
            ..Self::BOUNDLESS
        }
    }

    #[cfg(not(target_os = "linux"))]
    pub(super) fn under_ulimit() -> Self {
        Self::BOUNDLESS
    }
}

fn free_memory() -> f64 {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let free = match system.total_memory() {
        // WebAssembly does not say, but has only 32-bit addresses.
        0 => isize::MAX as f64,
        _ => system.available_memory() as f64,
    };
    let memberships = read_to_string("/proc/self/cgroup").unwrap_or_default();
    free.min(left_in_groups(&memberships, Path::new("/sys/fs/cgroup")))
}

fn number_after(label: &str, text: &str) -> Option<f64> {
    text.lines()
        .find_map(|line| line.strip_prefix(label))?
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}

/// The names that a version of control groups gives to a group's figures.
struct Version {
    folder: &'static str,
    limit: &'static str,
    usage: &'static str,
    /// The lines of `memory.stat` for cached files, which count as used but give way.
    caches: [&'static str; 2],
}

impl Version {
    const FIRST: Self = Self {
        folder: "memory",
        limit: "memory.limit_in_bytes",
        usage: "memory.usage_in_bytes",
        caches: ["total_active_file ", "total_inactive_file "],
    };
    const SECOND: Self = Self {
        folder: "",
        limit: "memory.max",
        usage: "memory.current",
        caches: ["active_file ", "inactive_file "],
    };

    /// Nothing if the group has no limit.
    fn left_in(&self, group: &Path) -> Option<f64> {
        let read = |file| read_to_string(group.join(file)).unwrap_or_default();
        let limit = number_after("", &read(self.limit)).filter(|&limit| limit < UNLIMITED)?;
        let usage = number_after("", &read(self.usage)).unwrap_or(0.0);
        let figures = read("memory.stat");
        let caches = self.caches.iter();
        let cached: f64 = caches.filter_map(|line| number_after(line, &figures)).sum();
        Some((limit - usage + cached).clamp(0.0, limit))
    }
}

/// The least that is left in the process's control group and those above it. sysinfo looks only at
/// the topmost, which is not where Slurm puts a job's limit, and takes cached files for used memory.
fn left_in_groups(memberships: &str, root: &Path) -> f64 {
    let mut least = f64::INFINITY;
    for line in memberships.lines() {
        let (version, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => (Version::SECOND, group),
            [_, "memory", group] => (Version::FIRST, group),
            _ => continue,
        };
        least = Path::new(group.trim_start_matches('/'))
            .ancestors()
            .filter_map(|group| version.left_in(&root.join(version.folder).join(group)))
            .fold(least, f64::min);
    }
    least
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_control_group_has_its_limit_less_what_is_in_use_and_cannot_give_way() {
        let root = tempfile::tempdir().unwrap();
        for (path, text) in [
            ("job/memory.max", "500\n"),
            ("job/memory.current", "490\n"),
            (
                "job/memory.stat",
                "anon 300\nfile 190\nshmem 40\ninactive_file 100\nactive_file 50\n",
            ),
            ("job/step/memory.max", "400\n"),
            ("job/step/memory.current", "10\n"),
            ("job/step/task/memory.max", "max\n"),
            ("full/memory.max", "100\n"),
            ("full/memory.current", "104\n"),
            ("memory/memory.limit_in_bytes", "9223372036854771712\n"),
            ("memory/old/memory.limit_in_bytes", "70\n"),
            ("memory/old/memory.usage_in_bytes", "60\n"),
            (
                "memory/old/memory.stat",
                "inactive_file 1\ntotal_inactive_file 5\ntotal_active_file 2\n",
            ),
        ] {
            let path = root.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        for (memberships, left) in [
            ("0::/job/step/task\n", 160.0),
            ("0::/full\n", 0.0),
            ("4:memory:/old/step\n3:cpu:/full\n0::/\n", 17.0),
            ("4:memory:/\n0::/\n", f64::INFINITY),
            ("", f64::INFINITY),
        ] {
            assert_eq!(
                left_in_groups(memberships, root.path()),
                left,
                "{memberships}"
            );
        }
    }
}
