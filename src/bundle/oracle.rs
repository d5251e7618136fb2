//! Has the compiler judge the pruning.
//!
//! Dropping code can change a program without breaking it: with `Bit::len` gone, `bit.len()` finds
//! the `len` of the `Vec` behind its `Deref`. So the text for the judge and the unpruned text are
//! both compiled to LLVM's intermediate code, without optimisation. If only dead code has gone,
//! `main` leads to the same functions in both, instruction for instruction.

mod code;
mod positions;

pub use code::Code;

use super::rustc::{Compiler, FILE, diagnostics, errors, side_by_side};
use super::text::{Origin, Text};
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;

pub struct Oracle<'a> {
    pub rustc: &'a Compiler,
    /// The judge's flags and crates.
    pub arguments: Vec<String>,
    pub edition: u32,
}

pub struct Compiled {
    /// What the diagnostics speak of.
    pub text: Text,
    /// `None` if there were errors.
    pub code: Option<Code>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Oracle<'_> {
    /// `more` are further arguments for the compiler.
    pub fn compile(&self, text: &Text, more: &[String]) -> Result<Compiled> {
        let text = positions::hidden(text)?;
        let folder = tempfile::tempdir()?;
        let file = folder.path().join("code.ll");
        let mut rustc = self.rustc.on(&text, folder.path())?;
        rustc.args(&self.arguments).arg(format!("--edition={}", self.edition));
        rustc.args(["--emit=llvm-ir", "--error-format=json", "--cap-lints=allow"]);
        rustc.args(["-Cno-prepopulate-passes", "-Cdebug-assertions=off", "-Ccodegen-units=1"]);
        let output = rustc.args(more).arg("-o").arg(&file).output()?;
        let code = output.status.success().then(|| std::fs::read_to_string(file)).transpose()?;
        Ok(Compiled { text, code: code.map(Code), diagnostics: diagnostics(&output.stderr) })
    }

    /// The code in another edition, if it compiles there, without the paths that a panic takes.
    pub fn in_edition(&self, text: &Text, edition: u32) -> Result<Option<Code>> {
        let oracle = Oracle { rustc: self.rustc, arguments: self.arguments.clone(), edition };
        Ok(oracle.compile(text, &["-Cpanic=abort".into()])?.code)
    }

    /// The lines where the functions start that this compiler makes code for, with assertions or
    /// without. It is `None` if the text does not compile both ways.
    pub fn lines_with_code(&self, text: &Text) -> Result<Option<Vec<usize>>> {
        let compile = |assertions: &str| {
            let arguments = ["-Cdebuginfo=1".into(), format!("-Cdebug-assertions={assertions}")];
            anyhow::Ok(self.compile(text, &arguments)?.code.map(|code| code.function_lines()))
        };
        let (without, with) = side_by_side(|| compile("off"), || compile("on"));
        Ok(without?.zip(with?).map(|(without, with)| [without, with].concat()))
    }
}

impl Compiled {
    /// The code that a diagnostic is about.
    pub fn origin_of(&self, diagnostic: &Diagnostic) -> Option<Origin> {
        let span = diagnostic.spans.iter().find(|it| it.is_primary && it.file_name == FILE)?;
        Some(self.text.origin(span.byte_start as usize))
    }

    /// The compiler's first errors, each after its place in the user's files.
    pub fn describe_errors(&self) -> String {
        let describe = |error: &Diagnostic| {
            let place = self.origin_of(error).map_or(FILE.into(), |origin| origin.place());
            format!("{place}: {}", error.rendered.as_deref().unwrap_or_default().trim_end())
        };
        errors(&self.diagnostics).map(describe).take(3).collect::<Vec<_>>().join("\n\n")
    }
}
