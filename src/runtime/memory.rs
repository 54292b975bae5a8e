//! What a run needs of memory, and how many threads that leaves room for.

use super::room::Room;
use crate::error::{Error, ErrorKind, Remedy, Subject};

pub(crate) const MIB: f64 = (1 << 20) as f64;
/// A thread's stack, as Rust sizes it, with its guard pages. Little of it is ever touched.
const STACK: f64 = 2.1 * MIB;
/// The addresses that glibc's allocator reserves for each thread, and keeps for the next when that ends.
const ARENA: f64 = 64.0 * MIB;
/// Threads that only watch a run, foresee its length or sync its journal come and go while it works.
const ONLOOKERS: f64 = 3.0;
/// Finding out what is free would take longer than many runs that need so little.
const TRIFLE: f64 = 8.0 * MIB;

/// The bytes that some work adds to its process at its peak, the same on every machine.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Needs {
    pub(crate) shared: f64,
    pub(crate) each_thread: f64,
}

/// The limit that some work would pass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shortage {
    needed: f64,
    left: f64,
    limit: Limit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Limit {
    Memory,
    AddressSpace,
    Data,
}

impl Needs {
    /// For a search of the tree in any order: the stacks of the lanes, and a share of the tasks.
    pub(crate) const TREE: Self = Self {
        shared: 0.0,
        each_thread: MIB,
    };

    /// For a listing: the same, a piece's keys, and a share of the text that waits for its turn.
    pub(crate) const LISTING: Self = Self {
        shared: MIB,
        each_thread: 2.0 * MIB,
    };

    /// Of some work that runs one after another.
    pub(crate) fn largest(each: impl Iterator<Item = Self>) -> Self {
        each.fold(
            Self::TREE,
            |most, own| if own.on(1) > most.on(1) { own } else { most },
        )
    }

    pub(crate) fn and_shared(self, bytes: f64) -> Self {
        Self {
            shared: self.shared + bytes,
            ..self
        }
    }

    pub(crate) fn and_each_thread(self, bytes: usize) -> Self {
        Self {
            each_thread: self.each_thread + bytes as f64,
            ..self
        }
    }

    pub(crate) fn on(self, threads: usize) -> f64 {
        self.shared + threads as f64 * self.each_thread
    }

    /// The most threads that fit now, up to those wanted, unless not even one does.
    pub(crate) fn fit(self, wanted: usize) -> Result<usize, Shortage> {
        let room = match self.on(wanted) > TRIFLE {
            true => Room::now(),
            false => Room::under_ulimit(),
        };
        self.fit_in(room, wanted)
    }

    fn fit_in(self, room: Room, wanted: usize) -> Result<usize, Shortage> {
        if let Some(shortage) = self.shortage(room, 1) {
            return Err(shortage);
        }
        let (mut fitting, mut most) = (1, wanted);
        while fitting < most {
            let middle = fitting + (most - fitting).div_ceil(2);
            match self.shortage(room, middle) {
                None => fitting = middle,
                Some(_) => most = middle - 1,
            }
        }
        Ok(fitting)
    }

    fn shortage(self, room: Room, threads: usize) -> Option<Shortage> {
        let (used, others) = (self.on(threads), (threads - 1) as f64);
        let writable = used + (others + ONLOOKERS) * STACK;
        let missing = (others + ONLOOKERS - (room.unwritable / ARENA).round()).max(0.0);
        // An onlooker does without an arena if there is no room for one. A small run has taken
        // what it needs before they come.
        let arenas = match threads {
            1 if used <= TRIFLE => 0.0,
            1 => missing.min((room.address_space / ARENA).floor()),
            _ => missing,
        };
        let reserved = writable + arenas * ARENA;
        [
            (used, room.memory, Limit::Memory),
            (reserved, room.address_space, Limit::AddressSpace),
            (writable, room.data, Limit::Data),
        ]
        .into_iter()
        .find(|(needed, left, _)| needed > left)
        .map(|(needed, left, limit)| Shortage {
            needed,
            left,
            limit,
        })
    }
}

impl Shortage {
    /// The refusal whose fix is to find more memory. `work` is the subject of the sentence.
    pub(crate) fn refusal(self, work: &str) -> Error {
        let more = match self.limit {
            Limit::Memory => "free some memory, or give the job or container more",
            Limit::AddressSpace | Limit::Data => "raise that limit",
        };
        self.error(|cause| format!("{work} {cause}: {more}"))
    }

    /// The refusal with another fix than more memory.
    pub(crate) fn refusal_with(self, work: &str, remedy: Remedy) -> Error {
        (self.error(|cause| format!("{work} {cause}"))).with_remedy(remedy)
    }

    fn error(self, in_sentence: impl FnOnce(String) -> String) -> Error {
        let room = match self.limit {
            Limit::Memory => "at hand",
            Limit::AddressSpace => "left under ulimit -v",
            Limit::Data => "left under ulimit -d",
        };
        let cause = in_sentence(format!(
            "needs about {}, too much for the {} of memory {room}",
            in_units(self.needed),
            in_units(self.left)
        ));
        let room = Subject::Room {
            needed: self.needed as u64,
            available: self.left as u64,
            path: None,
        };
        Error::new(ErrorKind::Memory, room, cause)
    }
}

/// A number of bytes, for people.
pub(crate) fn in_units(bytes: f64) -> String {
    let units = ["kB", "MB", "GB", "TB", "PB", "EB"].into_iter().zip(1..);
    let mut scaled = units.map(|(unit, power)| (bytes / 1000_f64.powi(power), unit));
    match scaled.find(|&(amount, _)| amount < 1000.0) {
        Some((amount, unit)) => format!("{amount:.1} {unit}"),
        None => format!("{bytes:.0e} bytes"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NEEDS: Needs = Needs {
        shared: 50.0 * MIB,
        each_thread: 100.0 * MIB,
    };

    #[test]
    fn as_many_threads_run_as_fit_and_none_is_refused_for_an_unknown_limit() {
        let within = |mebibytes: f64| {
            let memory = mebibytes * MIB;
            NEEDS.fit_in(
                Room {
                    memory,
                    ..Room::BOUNDLESS
                },
                2000,
            )
        };
        assert_eq!(
            [150.0, 249.0, 1050.0, f64::INFINITY].map(within),
            [1, 1, 10, 2000].map(Ok)
        );
        let refusal = within(100.0)
            .unwrap_err()
            .refusal_with("it", Remedy::NoIdTable);
        assert_eq!(
            refusal.to_string(),
            "it needs about 157.3 MB, too much for the 104.9 MB of memory at hand: do without id"
        );
        assert_eq!(
            (
                refusal.kind(),
                refusal.bytes_needed(),
                refusal.bytes_available()
            ),
            (ErrorKind::Memory, Some(150 << 20), Some(100 << 20))
        );
    }

    #[test]
    fn the_arenas_of_earlier_threads_are_not_paid_for_twice() {
        let threads = |arenas: f64| {
            let room = Room {
                address_space: 1000.0 * MIB - arenas * ARENA,
                // Some of it is files, and some of the arenas is in use.
                unwritable: arenas * (ARENA - MIB) + 10.0 * MIB,
                ..Room::BOUNDLESS
            };
            NEEDS.fit_in(room, 2000)
        };
        assert_eq!([0.0, 2.0, 6.0].map(threads), [Ok(4); 3]);
    }
}
