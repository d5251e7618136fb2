//! Stage 7: compiles a bundle as a judge would, with `rustc` alone in an empty folder.

use crate::process::Program;
use crate::text::shown;
use anyhow::{Context, Result};
use cargo_metadata::Artifact;
use cargo_metadata::semver::Version;
use std::path::{Path, PathBuf};
use std::process::Command;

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
        let (file, executable) = (
            folder.join("bundle.rs"),
            folder.join("bundle").with_extension(std::env::consts::EXE_EXTENSION),
        );
        std::fs::write(&file, source)?;
        let mut rustc = Command::new(&self.path);
        rustc
            .args(["-O", "-Awarnings", &format!("--edition={edition}")])
            .arg(&file)
            .arg("-o")
            .arg(&executable);
        rustc.arg(format!("--remap-path-prefix={}=", folder.display()));
        for artifact in crates {
            let library = artifact.filenames.iter().find(|file| file.extension() == Some("rlib"));
            let library =
                library.with_context(|| format!("cargo built no {}", artifact.target.name))?;
            rustc.arg(format!("--extern={}={library}", artifact.target.name));
            rustc.args(library.parent().map(|folder| format!("-Ldependency={folder}")));
        }
        let output = rustc.output().with_context(|| format!("cannot run {}", shown(&self.path)))?;
        Ok(if output.status.success() {
            Ok(Program::new(executable))
        } else {
            Err(String::from_utf8_lossy(&output.stderr).into_owned())
        })
    }
}
