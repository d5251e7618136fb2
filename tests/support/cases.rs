//! Folders of cases outside any workspace.

use super::scripts::write_script;
use super::{JUDGE, Ran, scripted, write};
use std::path::PathBuf;
use std::process::Command;

/// A folder with the case `a`, for `judge run`.
pub struct Cases(tempfile::TempDir);

impl Cases {
    pub fn one(input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> Self {
        let cases = Self(tempfile::tempdir().unwrap());
        write(&cases.path("a.in"), input);
        write(&cases.path("a.out"), answer);
        cases
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn add_script(&self, name: &str, script: &str) {
        write_script(&self.path(name), script);
    }

    /// `judge run` on this folder, with a cache of its own in `cache`.
    pub fn running(&self, options: &[&str], program: &[&str]) -> Command {
        let mut judge = Command::new(JUDGE);
        judge.arg("run").args(options).args([".", "--"]).args(program).current_dir(&self.0);
        judge.env("XDG_CACHE_HOME", self.path("cache"));
        judge
    }

    pub fn command(&self, options: &[&str], script: &str) -> Command {
        self.running(options, &[scripted(), script])
    }

    /// With `--json`, so the table's rows for failures are on standard error.
    #[track_caller]
    pub fn expect(&self, verdict: &str, options: &[&str], script: &str) -> Ran {
        let ran =
            Ran::from(self.command(&[&["--json"], options].concat(), script).output().unwrap());
        assert_eq!(
            ran.verdicts(),
            [format!("a {verdict}")],
            "{options:?} {script}\n{}",
            ran.stderr
        );
        ran.exits((!["AC", "RAN"].contains(&verdict)).into())
    }
}
