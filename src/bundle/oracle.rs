//! Checks with the compiler that pruning has not changed the program. As in testing, an *oracle* is
//! an independent source of the right answer.
//!
//! Dropping code can change a program that still compiles. Say `Bit` has a method `len`, and also
//! dereferences to a `Vec`. If `Bit::len` is dropped, `bit.len()` silently calls `Vec::len`.
//!
//! So the pruned and the unpruned program are both compiled to LLVM's intermediate code, without
//! optimisation. If only dead code was dropped, `main` leads to the same functions in both,
//! instruction for instruction. [`code`] makes that comparison, and [`positions`] keeps line
//! numbers from disturbing it.

mod code;
mod positions;

pub use code::LlvmCode;

use super::rustc::{BUNDLE_FILE, Compiler, errors, in_parallel, parse_diagnostics};
use super::text::{Origin, Text};
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;

/// How many of the compiler's errors a message shows.
const MAX_ERRORS_SHOWN: usize = 3;

/// Compiles a whole program, given as one text, to LLVM's intermediate code.
pub struct Oracle<'a> {
    pub rustc: &'a Compiler,
    /// The compiler's arguments for the online judge's flags and crates.
    pub arguments: Vec<String>,
    pub edition: u32,
}

/// The result of one run of the compiler.
pub struct Compilation {
    /// The text that was compiled, which the offsets in `diagnostics` refer to. It differs from the
    /// caller's text where [`positions`] has changed it.
    pub text: Text,
    /// `None` if the text does not compile.
    pub code: Option<LlvmCode>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Oracle<'_> {
    /// Compiles `text`. If it has errors, the result is still `Ok`, but has no code.
    pub fn compile(&self, text: &Text, extra_arguments: &[String]) -> Result<Compilation> {
        let text = positions::hide(text)?;
        let folder = tempfile::tempdir()?;
        let code_file = folder.path().join("code.ll");
        let mut command = self.rustc.command_for_source(&text, folder.path())?;
        command.args(&self.arguments).arg(format!("--edition={}", self.edition));
        command.args(["--emit=llvm-ir", "--error-format=json", "--cap-lints=allow"]);
        // With these, LLVM runs none of its passes, and all the code lands in one file.
        command.args(["-Cno-prepopulate-passes", "-Cdebug-assertions=off", "-Ccodegen-units=1"]);
        let output = command.args(extra_arguments).arg("-o").arg(&code_file).output()?;
        let code = if output.status.success() {
            Some(LlvmCode(std::fs::read_to_string(code_file)?))
        } else {
            None
        };
        Ok(Compilation { text, code, diagnostics: parse_diagnostics(&output.stderr) })
    }

    /// The code of `text` in the given edition, or `None` if it does not compile there. Panics
    /// abort, so the code has no extra calls that drop values while unwinding.
    pub fn code_in_edition(&self, text: &Text, edition: u32) -> Result<Option<LlvmCode>> {
        let oracle = Oracle { rustc: self.rustc, arguments: self.arguments.clone(), edition };
        Ok(oracle.compile(text, &["-Cpanic=abort".into()])?.code)
    }

    /// The first line of each function in `text` that this compiler generates code for, either with
    /// debug assertions or without. `None` if the text does not compile both ways.
    pub fn lines_with_code(&self, text: &Text) -> Result<Option<Vec<usize>>> {
        let function_lines = |assertions: &str| -> Result<Option<Vec<usize>>> {
            let arguments = ["-Cdebuginfo=1".into(), format!("-Cdebug-assertions={assertions}")];
            Ok(self.compile(text, &arguments)?.code.map(|code| code.function_lines()))
        };
        let (release, debug) = in_parallel(|| function_lines("off"), || function_lines("on"));
        match (release?, debug?) {
            (Some(release), Some(debug)) => Ok(Some([release, debug].concat())),
            _ => Ok(None),
        }
    }
}

impl Compilation {
    /// Where the code came from that `diagnostic` points at. `None` if that is not in the bundle.
    pub fn origin_of(&self, diagnostic: &Diagnostic) -> Option<Origin> {
        let mut spans = diagnostic.spans.iter();
        let span = spans.find(|span| span.is_primary && span.file_name == BUNDLE_FILE)?;
        Some(self.text.origin(span.byte_start as usize))
    }

    /// The compiler's first few errors, each preceded by its file and line in the user's sources.
    pub fn describe_errors(&self) -> String {
        let mut descriptions = Vec::new();
        for error in errors(&self.diagnostics).take(MAX_ERRORS_SHOWN) {
            let place = self.origin_of(error).map_or(BUNDLE_FILE.into(), |origin| origin.place());
            let message = error.rendered.as_deref().unwrap_or_default().trim_end();
            descriptions.push(format!("{place}: {message}"));
        }
        descriptions.join("\n\n")
    }
}
