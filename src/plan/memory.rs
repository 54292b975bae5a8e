//! How much memory a run may take.

use std::fs::read_to_string;
use std::path::Path;

/// Assumed where the system does not say: more than any table that is quick to build needs.
const UNKNOWN: f64 = 64e9;

/// The bytes that are free, or the limit of this process's container or cluster job if that is lower.
pub(super) fn available_memory() -> f64 {
    let read = |path| read_to_string(path).unwrap_or_default();
    let free = number_after("MemAvailable:", &read("/proc/meminfo")).map(|kib| kib * 1024.0);
    let address_space = number_after("Max address space", &read("/proc/self/limits"));
    let group = group_limits(&read("/proc/self/cgroup"), Path::new("/sys/fs/cgroup"));
    group
        .into_iter()
        .chain(address_space)
        .fold(free.unwrap_or(UNKNOWN), f64::min)
}

fn number_after(label: &str, text: &str) -> Option<f64> {
    text.lines()
        .find_map(|line| line.strip_prefix(label))?
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}

/// The limits of the process's control group and those above it, under either version of cgroups.
fn group_limits(memberships: &str, root: &Path) -> Vec<f64> {
    let mut limits = Vec::new();
    for line in memberships.lines() {
        let (folder, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("", "memory.max", group),
            [_, "memory", group] => ("memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            let limit = read_to_string(root.join(folder).join(group).join(file));
            limits.extend(limit.ok().and_then(|text| number_after("", &text)));
        }
    }
    limits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_limits_of_both_kinds_of_control_group() {
        let root = tempfile::tempdir().unwrap();
        for (path, text) in [
            ("job/memory.max", "500\n"),
            ("job/step/memory.max", "max\n"),
            ("memory/old/memory.limit_in_bytes", "70\n"),
        ] {
            let path = root.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        assert_eq!(
            group_limits("0::/job/step\n4:memory:/old\n3:cpu:/job\n", root.path()),
            [500.0, 70.0]
        );
    }

    #[test]
    fn reads_a_labelled_number_but_not_unlimited() {
        assert_eq!(
            number_after("MemAvailable:", "MemFree: 1 kB\nMemAvailable:   24 kB\n"),
            Some(24.0)
        );
        assert_eq!(
            number_after(
                "Max address space",
                "Max address space  unlimited  unlimited  bytes"
            ),
            None
        );
    }
}
