//! Stage 7: compiles a bundle as a judge would, with `rustc` alone in an empty folder.

use crate::process::Program;
use crate::text::shown;
use anyhow::{Context, Result};
use cargo_metadata::Artifact;
use cargo_metadata::diagnostic::Diagnostic;
use cargo_metadata::semver::Version;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

const FILE: &str = "bundle.rs";

pub struct Compiler {
    path: PathBuf,
    pub version: Version,
}

impl Compiler {
    /// `path` is a command's name, or a path from the current folder.
    pub fn at(path: &Path) -> Result<Self> {
        let path = if path.components().count() > 1 {
            std::path::absolute(path)?
        } else {
            path.to_owned()
        };
        let output = Command::new(&path).arg("--version").output();
        let output = output.with_context(|| format!("cannot run {}", shown(&path)))?.stdout;
        let version = String::from_utf8_lossy(&output)
            .strip_prefix("rustc ")
            .and_then(|rest| rest.split_whitespace().next()?.parse().ok());
        Ok(Self {
            version: version.with_context(|| format!("{} is not rustc", shown(&path)))?,
            path,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The executable, built in `folder`, or the compiler's errors. `crates` are what the judge has.
    pub fn compile(
        &self,
        source: &str,
        edition: u32,
        crates: &[&Artifact],
        folder: &Path,
    ) -> Result<Result<Program, String>> {
        let executable = folder.join("bundle").with_extension(std::env::consts::EXE_EXTENSION);
        let output = self
            .command(source, edition, crates, folder)?
            .args(["-O", "-o"])
            .arg(&executable)
            .output()?;
        Ok(if output.status.success() {
            Ok(Program::new(executable))
        } else {
            Err(String::from_utf8_lossy(&output.stderr).into_owned())
        })
    }

    /// Edition 2021 source with what 2024 rejects respelled, as the compiler itself suggests.
    pub fn migrate_to_2024(
        &self,
        source: &str,
        crates: &[&Artifact],
        folder: &Path,
    ) -> Result<String> {
        const LINTS: [&str; 3] = [
            "rust_2024_incompatible_pat",
            "missing_unsafe_on_extern",
            "unsafe_attr_outside_unsafe",
        ];
        let mut rustc = self.command(source, 2021, crates, folder)?;
        rustc.args(["--emit=metadata", "--error-format=json", "--out-dir"]).arg(folder);
        let messages =
            rustc.args(LINTS.map(|lint| format!("--force-warn={lint}"))).output()?.stderr;
        let warnings = serde_json::Deserializer::from_slice(&messages)
            .into_iter::<Diagnostic>()
            .map_while(Result::ok);
        let spans = warnings.flat_map(|warning| warning.children).flat_map(|help| help.spans);
        let fixes = spans.filter(|span| span.file_name == FILE).filter_map(|span| {
            Some(((span.byte_start, span.byte_end), span.suggested_replacement?))
        });
        let mut source = source.to_owned();
        for ((start, end), text) in fixes.collect::<BTreeMap<_, _>>().into_iter().rev() {
            source.replace_range(start as usize..end as usize, &text);
        }
        Ok(source)
    }

    fn command(
        &self,
        source: &str,
        edition: u32,
        crates: &[&Artifact],
        folder: &Path,
    ) -> Result<Command> {
        std::fs::write(folder.join(FILE), source)?;
        let mut rustc = Command::new(&self.path);
        rustc.args(["-Awarnings", &format!("--edition={edition}")]).arg(folder.join(FILE));
        rustc.arg(format!("--remap-path-prefix={}=", folder.display()));
        for artifact in crates {
            let library = artifact.filenames.iter().find(|file| file.extension() == Some("rlib"));
            let library =
                library.with_context(|| format!("cargo built no {}", artifact.target.name))?;
            rustc.arg(format!("--extern={}={library}", artifact.target.name));
            rustc.args(library.parent().map(|folder| format!("-Ldependency={folder}")));
        }
        Ok(rustc)
    }
}
