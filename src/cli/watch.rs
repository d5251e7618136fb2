//! The loop behind `--watch`, for `test` and `run`.

use super::{Status, note, report_error};
use crate::cargo::path_dependencies::path_dependencies;
use crate::watch::WatchList;
use anyhow::Result;

/// Calls `judge_once` at once and again after each save, until Ctrl-C ends the process.
///
/// `judge_once` adds the files that it depends on to the list. Nothing is ever taken off the list,
/// because a build that fails does not say which sources it has read.
pub fn repeat_on_save(mut judge_once: impl FnMut(&mut WatchList) -> Result<Status>) -> ! {
    let mut watched = WatchList::default();
    loop {
        let before = watched.start_round();
        if let Err(error) = judge_once(&mut watched) {
            report_error(&error);
        }
        for manifest in &watched.manifests {
            watched.roots.extend(path_dependencies(manifest));
        }
        let after = watched.snapshot();
        note("watching for a save; Ctrl-C stops\n");
        watched.wait_for_save(&before, after);
    }
}
