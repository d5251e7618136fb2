//! Asks the compiler for the facts about a crate that only it knows: which files the crate consists
//! of, how to rewrite it for a later edition, and which of the solution's imports are unused.

use super::editions;
use super::reach::CompilerQueries;
use super::rustc::{Compiler, errors, lint_name, parse_diagnostics};
use super::settle::depends_on_system;
use super::target::Target;
use super::text::{Origin, Text};
use crate::cargo::graph::{CrateGraph, CrateId};
use crate::files::{digest, file_and_line, makefile_prerequisites, read_text, replace_own_file};
use anyhow::{Result, bail};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const UNUSED_IMPORTS: &str = "unused_imports";

/// What the compiler has reported about one crate.
#[derive(Default, Serialize, Deserialize)]
pub struct Findings {
    /// The warnings of the lints for moving to a later edition, and of `unused_imports`.
    pub lints: Vec<Diagnostic>,
    /// The canonical path of each file that the compiler has read.
    pub files: BTreeSet<PathBuf>,
}

/// Gets the findings for a crate of `graph`, by compiling it as cargo did, but with the online
/// judge's `cfg` flags.
pub struct Inspector<'a> {
    pub graph: &'a CrateGraph,
    pub target: &'a Target,
    /// The compiler that built `graph`.
    pub rustc: &'a Compiler,
    /// The folder in which the findings for libraries are saved between runs.
    pub cache: &'a Path,
}

impl CompilerQueries for Inspector<'_> {
    fn findings(&self, krate: CrateId) -> Result<Findings> {
        if krate == self.graph.solution {
            self.inspect_solution()
        } else {
            self.inspect_library(krate)
        }
    }

    fn host_flags(&self) -> Result<Vec<String>> {
        let printed = self.rustc.command().args(["-O", "--print=cfg"]).output()?.stdout;
        Ok(String::from_utf8(printed)?.lines().map(str::to_owned).collect())
    }
}

impl Inspector<'_> {
    /// The findings for a library are cached, and stay valid until cargo builds it again.
    fn inspect_library(&self, krate: CrateId) -> Result<Findings> {
        let package = &self.graph[krate];
        let key =
            digest((&package.compiled_files, &package.root, &self.target.cfg, self.target.edition));
        let cache_file = self.cache.join(key).with_extension("json");
        let built_at = package.compiled_files[0].metadata()?.modified()?;
        let cached = fs::read(&cache_file).unwrap_or_default();
        if let Ok((time, findings)) = serde_json::from_slice::<(SystemTime, Findings)>(&cached)
            && time == built_at
        {
            return Ok(findings);
        }
        // `dep-info` is the list of files, which the compiler knows early. Lints run only after the
        // whole analysis, which `metadata` asks for.
        let needs_lints = package.edition < self.target.edition;
        let emit = if needs_lints { "--emit=dep-info,metadata" } else { "--emit=dep-info" };
        let findings =
            self.compile(krate, &["--crate-type=lib", emit, "-Cdebug-assertions=off"])?;
        replace_own_file(&cache_file, &serde_json::to_vec(&(built_at, &findings))?)?;
        Ok(findings)
    }

    fn inspect_solution(&self) -> Result<Findings> {
        let compile = |assertions| {
            let arguments =
                ["--emit=dep-info,metadata", "--force-warn", UNUSED_IMPORTS, assertions];
            self.compile(self.graph.solution, &arguments)
        };
        let mut findings = compile("-Cdebug-assertions=off")?;

        // An import that is unused here may be needed by code that only the judge compiles.
        let source: String =
            findings.files.iter().filter_map(|file| read_text(file).ok()).collect();
        if depends_on_system(&source) {
            // The code for another system cannot be checked here, so no import counts as unused.
            findings.lints.retain(|lint| !is_unused_import(lint));
        } else if source.contains("debug_assertions")
            && findings.unused_import_spans().next().is_some()
        {
            // An import counts as unused only if it is unused with debug assertions too.
            let in_debug = compile("-Cdebug-assertions=on").unwrap_or_default();
            for lint in findings.lints.iter_mut().filter(|lint| is_unused_import(lint)) {
                lint.spans.retain(|span| in_debug.unused_import_spans().any(|other| other == span));
            }
        }
        Ok(findings)
    }

    /// Runs the compiler on a crate. `extra_arguments` must ask it to emit `dep-info`.
    fn compile(&self, krate: CrateId, extra_arguments: &[&str]) -> Result<Findings> {
        let package = &self.graph[krate];
        let folder = tempfile::tempdir()?;
        let mut command = self.rustc.command();
        command.arg(&package.root).args(extra_arguments).arg("--out-dir").arg(folder.path());
        // Only the lints that are named with `--force-warn` get past this cap.
        command.args(["--error-format=json", "--cap-lints=allow"]);
        command.arg(format!("--crate-name={}", package.crate_name));
        command.arg(format!("--edition={}", package.edition));
        for flag in package.cfg.iter().chain(&self.target.cfg) {
            command.arg(format!("--cfg={flag}"));
        }
        command.args(self.graph.externs_of(krate));
        command.args(editions::migration_lint_arguments(package.edition, self.target.edition));
        command.envs(&package.variables).envs(&package.local_variables);

        let output = command.output()?;
        let diagnostics = parse_diagnostics(&output.stderr);
        if !output.status.success() {
            let first_error = errors(&diagnostics).find_map(|error| error.rendered.as_deref());
            bail!(
                "{}: this crate does not compile with the judge's settings:\n{}",
                file_and_line(&package.root, "", 0),
                first_error.unwrap_or_default().trim_end()
            );
        }
        let dep_info = read_text(&folder.path().join(&package.crate_name).with_extension("d"))?;
        let files = makefile_prerequisites(&dep_info).iter().flat_map(fs::canonicalize).collect();
        Ok(Findings { lints: diagnostics, files })
    }
}

impl Findings {
    /// Where the unused imports start in the file at `path`, whose contents are `text`.
    pub fn unused_imports(&self, path: &Path, text: &Text) -> Vec<Origin> {
        let spans = self.unused_import_spans().filter(|span| Path::new(&span.file_name) == path);
        spans.map(|span| text.origin(span_range(text, span).start)).collect()
    }

    fn unused_import_spans(&self) -> impl Iterator<Item = &DiagnosticSpan> {
        let lints = self.lints.iter().filter(|lint| is_unused_import(lint));
        lints.flat_map(|lint| &lint.spans).filter(|span| span.is_primary)
    }
}

fn is_unused_import(lint: &Diagnostic) -> bool {
    lint_name(lint) == UNUSED_IMPORTS
}

/// The bytes of `text` that a span of the compiler covers.
///
/// The span's own byte offsets are of no use, because they count in the file as it is saved. That
/// may have a byte-order mark or CRLF, which `text` has lost. So this goes by lines and columns.
pub fn span_range(text: &str, span: &DiagnosticSpan) -> Range<usize> {
    // Both numbers start at 1, and columns count characters.
    let offset = |line: usize, column: usize| {
        let line_start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
        let in_line: usize = text[line_start..].chars().take(column - 1).map(char::len_utf8).sum();
        line_start + in_line
    };
    offset(span.line_start, span.column_start)..offset(span.line_end, span.column_end)
}
