//! Asks the compiler what only it can tell of a crate: which files the crate consists of, how to
//! respell it for a later edition, and which imports are unused.

use super::editions;
use super::reach::Inspect;
use super::rustc::{Compiler, code_of, diagnostics, errors};
use super::settle::depends_on_system;
use super::target::Target;
use super::text::{Origin, Text};
use crate::cargo::graph::{CrateId, Graph};
use crate::files::{digest, makefile_prerequisites, place, read_text, replace_own_file};
use anyhow::{Result, bail};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const UNUSED: &str = "unused_imports";

#[derive(Default, Serialize, Deserialize)]
pub struct Findings {
    pub lints: Vec<Diagnostic>,
    /// The canonical path of each file that the compiler has read.
    pub files: BTreeSet<PathBuf>,
}

/// Compiles the crates of `graph` as cargo did, but with the judge's `cfg` flags.
pub struct Inspector<'a> {
    pub graph: &'a Graph,
    pub target: &'a Target,
    /// The compiler that built `graph`.
    pub rustc: &'a Compiler,
    /// Where the findings of libraries are kept.
    pub cache: &'a Path,
}

impl Inspect for Inspector<'_> {
    fn findings(&self, krate: CrateId) -> Result<Findings> {
        if krate == self.graph.solution { self.solution() } else { self.library(krate) }
    }

    fn own_flags(&self) -> Result<Vec<String>> {
        let printed = self.rustc.command().args(["-O", "--print=cfg"]).output()?.stdout;
        Ok(String::from_utf8(printed)?.lines().map(str::to_owned).collect())
    }
}

impl Inspector<'_> {
    /// A library's findings hold until cargo builds it again.
    fn library(&self, krate: CrateId) -> Result<Findings> {
        let package = &self.graph[krate];
        let key = digest((&package.compiled, &package.root, &self.target.cfg, self.target.edition));
        let path = self.cache.join(key).with_extension("json");
        let built_at = package.compiled[0].metadata()?.modified()?;
        let saved = fs::read(&path).unwrap_or_default();
        if let Ok((time, findings)) = serde_json::from_slice::<(SystemTime, Findings)>(&saved)
            && time == built_at
        {
            return Ok(findings);
        }
        // Lints need the whole analysis. The list of files is known much sooner.
        let needs_lints = package.edition < self.target.edition;
        let emit = if needs_lints { "--emit=dep-info,metadata" } else { "--emit=dep-info" };
        let findings = self.run(krate, &["--crate-type=lib", emit, "-Cdebug-assertions=off"])?;
        replace_own_file(&path, &serde_json::to_vec(&(built_at, &findings))?)?;
        Ok(findings)
    }

    fn solution(&self) -> Result<Findings> {
        let check = |assertions| {
            let arguments = ["--emit=dep-info,metadata", "--force-warn", UNUSED, assertions];
            self.run(self.graph.solution, &arguments)
        };
        let mut findings = check("-Cdebug-assertions=off")?;
        // An import is unused only if the code for other judges has no use for it either.
        let text: String = findings.files.iter().filter_map(|file| read_text(file).ok()).collect();
        if depends_on_system(&text) {
            findings.lints.retain(|lint| code_of(lint) != UNUSED);
        } else if text.contains("debug_assertions") && findings.unused_spans().next().is_some() {
            let in_debug = check("-Cdebug-assertions=on").unwrap_or_default();
            for lint in findings.lints.iter_mut().filter(|lint| code_of(lint) == UNUSED) {
                lint.spans.retain(|span| in_debug.unused_spans().any(|other| other == span));
            }
        }
        Ok(findings)
    }

    fn run(&self, krate: CrateId, more: &[&str]) -> Result<Findings> {
        let package = &self.graph[krate];
        let folder = tempfile::tempdir()?;
        let mut command = self.rustc.command();
        command.arg(&package.root).args(more).arg("--out-dir").arg(folder.path());
        command.args(["--error-format=json", "--cap-lints=allow"]);
        command.arg(format!("--crate-name={}", package.crate_name));
        command.arg(format!("--edition={}", package.edition));
        for flag in package.cfg.iter().chain(&self.target.cfg) {
            command.arg(format!("--cfg={flag}"));
        }
        command.args(self.graph.externs_of(krate));
        command.args(editions::migration_lints(package.edition, self.target.edition));
        command.envs(&package.variables).envs(&package.local_variables);

        let output = command.output()?;
        let lints = diagnostics(&output.stderr);
        if !output.status.success() {
            let first = errors(&lints).find_map(|error| error.rendered.as_deref());
            let error = first.unwrap_or_default().trim_end();
            let root = place(&package.root, "", 0);
            bail!("{root}: it does not compile with the judge's settings:\n{error}");
        }
        let listing = read_text(&folder.path().join(&package.crate_name).with_extension("d"))?;
        let files = makefile_prerequisites(&listing);
        Ok(Findings { lints, files: files.iter().flat_map(fs::canonicalize).collect() })
    }
}

impl Findings {
    /// Where the unused imports of a file start.
    pub fn unused_imports(&self, path: &Path, text: &Text) -> Vec<Origin> {
        let spans = self.unused_spans().filter(|span| Path::new(&span.file_name) == path);
        spans.map(|span| text.origin(range_in(text, span).start)).collect()
    }

    fn unused_spans(&self) -> impl Iterator<Item = &DiagnosticSpan> {
        let lints = self.lints.iter().filter(|lint| code_of(lint) == UNUSED);
        lints.flat_map(|lint| &lint.spans).filter(|span| span.is_primary)
    }
}

/// The compiler counts bytes in the file as it is saved, which may have a byte-order mark or CRLF.
/// So a span is found by its lines and columns.
pub fn range_in(text: &str, span: &DiagnosticSpan) -> Range<usize> {
    let offset = |line: usize, column: usize| {
        let start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
        start + text[start..].chars().take(column - 1).map(char::len_utf8).sum::<usize>()
    };
    offset(span.line_start, span.column_start)..offset(span.line_end, span.column_end)
}
