//! How a Python script is run, and how its syntax is checked beforehand.

use super::command_in_variable;
use super::language::Language;
use crate::files::is_executable;
use crate::process::Program;
use crate::text::display_path;
use anyhow::{Context, Result, bail};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::Stdio;
use std::sync::LazyLock;

/// Python code that compiles the script which its argument names, and runs none of it.
const COMPILE: &str = "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
const SYNTAX_ERRORS: [&str; 3] = ["SyntaxError:", "IndentationError:", "TabError:"];

/// The command that runs the script `file`.
pub fn program(file: &Path) -> Result<Program> {
    let program = if shebang_command(file).is_some() {
        Program::new(file)
    } else {
        // Without `-B`, Python would leave a `__pycache__` beside the source.
        interpreter()?.with(["-B"]).with([file])
    };
    Ok(program.with_sources(vec![file.to_owned()]))
}

/// Fails if `file` is a Python script with a syntax error. Any other trouble shows when it runs.
pub fn check_syntax(file: &Path) -> Result<()> {
    let interpreter = match shebang_command(file) {
        Some(command) if is_python(&command) => command,
        None if has_python_extension(file) => interpreter()?,
        _ => return Ok(()),
    };
    let mut command = interpreter.with(["-c", COMPILE]).with([file]).command();
    let Ok(output) = command.stdin(Stdio::null()).output() else { return Ok(()) };
    let traceback = String::from_utf8_lossy(&output.stderr);
    let last_line = traceback.lines().last().unwrap_or_default();
    if SYNTAX_ERRORS.iter().any(|error| last_line.starts_with(error)) {
        // The first two lines of the traceback are about `COMPILE`, and not about the script.
        let lines: Vec<_> = traceback.lines().skip(2).collect();
        bail!("{} does not compile:\n{}", display_path(file), lines.join("\n"));
    }
    Ok(())
}

fn is_python(command: &Program) -> bool {
    let text = command.to_string();
    text.contains("python") || text.contains("pypy")
}

/// The command in `$PYTHON`, or else the system's Python 3.
fn interpreter() -> Result<Program> {
    let chosen = command_in_variable("PYTHON")?;
    if cfg!(unix) {
        return Ok(chosen.unwrap_or(Program::new("python3")));
    }
    static INSTALLED: LazyLock<Option<Program>> = LazyLock::new(find_on_windows);
    let python = chosen.or_else(|| INSTALLED.clone()).context(
        "found no Python 3 as `python`, `py` or `python3`: install it, or put its path in PYTHON",
    )?;
    // Otherwise Python's streams would be in the system's legacy encoding, and cases are in UTF-8.
    Ok(python.with_variable("PYTHONUTF8", "1"))
}

/// Each candidate is run, since Windows has a `python` and a `python3` that only open its app store.
/// `python` comes first because an active virtual environment goes by that name.
fn find_on_windows() -> Option<Program> {
    let candidates =
        [Program::new("python"), Program::new("py").with(["-3"]), Program::new("python3")];
    candidates.into_iter().find(|candidate| {
        let output = candidate.with(["--version"]).command().stdin(Stdio::null()).output();
        output.is_ok_and(|output| output.stdout.starts_with(b"Python 3"))
    })
}

fn has_python_extension(file: &Path) -> bool {
    Language::of(file) == Some(Language::Python)
}

/// The command on the `#!` line of an executable script. For a `.py` file, `$PYTHON` overrides it.
fn shebang_command(file: &Path) -> Option<Program> {
    let is_overridden = has_python_extension(file) && std::env::var_os("PYTHON").is_some();
    if is_overridden || !is_executable(file) {
        return None;
    }
    let first_line = BufReader::new(File::open(file).ok()?.take(1024)).lines().next()?.ok()?;
    let mut words = first_line.strip_prefix("#!")?.split_whitespace();
    Some(Program::new(words.next()?).with(words))
}
