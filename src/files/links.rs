//! Following symbolic links to a file that need not be there yet.

use std::fs;
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The regular file, present or not, that a path leads to through any symbolic links.
pub(super) fn replaceable_file(path: &Path) -> Option<PathBuf> {
    let names_a_folder =
        path.to_string_lossy().ends_with(std::path::is_separator) || path.file_name().is_none();
    if names_a_folder || fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return None;
    }
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        // `/dev/stdout` and its kin lead to a file that someone else has open.
        let folder = folder_of(&path);
        if fs::canonicalize(folder)
            .is_ok_and(|folder| folder.starts_with("/proc") || folder == Path::new("/dev/fd"))
        {
            return None;
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Some(path),
        }
    }
    None
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Like `canonicalize`, but the end of the path may be missing, and so may a link's target.
#[cfg(feature = "cli")]
pub(super) fn resolved(path: &Path) -> PathBuf {
    let mut links_left = MOST_LINKS;
    follow(
        &std::path::absolute(path).unwrap_or(path.into()),
        &mut links_left,
    )
}

#[cfg(feature = "cli")]
fn follow(path: &Path, links_left: &mut usize) -> PathBuf {
    if let Ok(whole) = path.canonicalize() {
        return whole;
    }
    let Some(folder) = path.parent().map(|folder| follow(folder, links_left)) else {
        return path.into();
    };
    let Some(name) = path.file_name() else {
        return folder.parent().unwrap_or(&folder).into();
    };
    match fs::read_link(folder.join(name)) {
        Ok(target) if *links_left > 0 => {
            *links_left -= 1;
            follow(&folder.join(target), links_left)
        }
        _ => folder.join(name),
    }
}
