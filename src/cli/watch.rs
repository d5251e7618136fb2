//! What `--watch` does for `test` and `run`.

use super::{Status, complain, note};
use crate::cargo::path_dependencies::path_dependencies;
use crate::watch::Watched;
use anyhow::Result;

/// Calls `round` again after each save, until Ctrl-C. A round tells what is to be watched. That
/// stays watched, since a build that fails tells nothing of its sources.
pub fn repeat_on_save(mut round: impl FnMut(&mut Watched) -> Result<Status>) -> ! {
    let mut watched = Watched::default();
    loop {
        let before = watched.start_round();
        if let Err(error) = round(&mut watched) {
            complain(&error);
        }
        for manifest in &watched.manifests {
            watched.roots.extend(path_dependencies(manifest));
        }
        let after = watched.snapshot();
        note("watching for a save; Ctrl-C stops\n".into());
        watched.wait(&before, after);
    }
}
