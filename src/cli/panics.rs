//! Panics: silent if the library turns them into errors, and otherwise one line.

use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;

use super::session::say;

/// A panic of one thread sets off a few more on its way to `main`.
const MOST_KEPT: usize = 5;

/// The latest, oldest first.
static KEPT: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// The error tells of the panic that ended `work`, whichever thread it began on.
pub(super) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    let kept = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let usual = panic::take_hook();
    // The hook runs before anyone knows whether the panic will be caught, so it only takes a note.
    panic::set_hook(Box::new(move |panic| {
        let (mut kept, panic) = (kept(), in_words(panic));
        kept.retain(|earlier| *earlier != panic);
        if kept.len() == MOST_KEPT {
            kept.remove(0);
        }
        kept.push(panic);
    }));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    panic::set_hook(usual);
    let panics = std::mem::take(&mut *kept());
    outcome.map_err(|_| report(&panics.join("; then ")))
}

/// For a server, which outlives the panic of a request.
pub(super) fn report_at_once() {
    panic::set_hook(Box::new(|panic| {
        say(format_args!("error: {}", report(&in_words(panic))));
    }));
}

fn report(panics: &str) -> String {
    format!("a fault in queens, which should be reported: {panics}")
}

fn in_words(panic: &PanicHookInfo) -> String {
    let payload = panic.payload();
    let message = payload.downcast_ref::<&str>().copied();
    let message = message.or_else(|| payload.downcast_ref::<String>().map(String::as_str));
    let place = panic.location().map(|place| format!(" (at {place})"));
    format!(
        "{}{}",
        message.unwrap_or("a panic").split_whitespace().format(" "),
        place.unwrap_or_default()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_that_nobody_catches_is_one_line_with_its_message_and_place() {
        let caught = catch(|| panic::catch_unwind(|| panic!("damaged")).is_err());
        assert_eq!(caught, Ok(true));

        let line = line!() + 1;
        let fail = || panic!("row {line}\nis lost");
        let said = catch(|| std::thread::scope(|scope| drop(scope.spawn(fail)))).unwrap_err();
        let expected = format!("row {line} is lost (at {}:{line}:", file!());
        assert!(said.contains(&expected), "{said}");
        assert!(!said.contains('\n') && !said.contains("damaged"), "{said}");
    }
}
