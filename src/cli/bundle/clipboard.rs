//! Puts text on the clipboard: through Windows' own calls, through a tool such as `xclip`, or else
//! by asking the terminal.
//!
//! On X11 and Wayland, copied text lives in a process that hands it out on request. The tools leave
//! such a process behind. With a clipboard library, the text would vanish when the judge ends.

#[cfg(windows)]
mod windows;

use crate::cli::note;
use crate::text::printable;
use anyhow::{Result, anyhow, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::io::{self, IsTerminal, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

/// A tool can hang, as it does on a display that was forwarded by an ssh connection that is lost.
const TOOL_TIMEOUT: Duration = Duration::from_secs(5);

/// A program's name, followed by its arguments.
type Tool = &'static [&'static str];

/// Copies `text`, and tells the user where it went. The error says what was tried.
pub fn copy(text: &str) -> Result<()> {
    let mut failures = Vec::new();
    #[cfg(windows)]
    if is_local() {
        match windows::copy(text) {
            Ok(()) => {
                note("copied to the clipboard");
                return Ok(());
            }
            Err(error) => failures.push(format!("Windows' clipboard: {error}")),
        }
    }
    for tool in desktop_tools() {
        let name = tool[0];
        match run_tool(tool, text) {
            Ok(()) => {
                note(format!("copied to the clipboard, by {name}"));
                return Ok(());
            }
            Err(error) => failures.push(format!("{name}: {error}")),
        }
    }
    match copy_through_terminal(text) {
        Ok(what_was_done) => {
            // The terminal may have ignored the text, so the user should know what else failed.
            for failure in failures {
                note(failure);
            }
            note(format!(
                "{what_was_done}; not every terminal allows that, so if nothing pastes, use -o FILE"
            ));
            Ok(())
        }
        Err(error) => {
            failures.push(error.to_string());
            bail!("there is no clipboard to copy to ({})", failures.join("; "))
        }
    }
}

/// The tools that may reach the user's desktop, the likeliest first.
fn desktop_tools() -> Vec<Tool> {
    let mut tools: Vec<Tool> = Vec::new();
    if is_local() && cfg!(target_os = "macos") {
        tools.push(&["pbcopy"]);
    }
    if is_local() && is_set("WSL_DISTRO_NAME") {
        tools.push(&["clip.exe"]);
    }
    if is_set("WAYLAND_DISPLAY") {
        tools.push(&["wl-copy", "--type", "text/plain"]);
    }
    if is_set("DISPLAY") {
        tools.push(&["xclip", "-selection", "clipboard"]);
        tools.push(&["xsel", "--clipboard", "--input"]);
    }
    tools
}

/// Asks the terminal to copy `text`, and returns a description of what was done.
///
/// The request is the escape sequence OSC 52. It works across ssh, but terminals do not reply to
/// it, so nobody knows whether the text has arrived.
fn copy_through_terminal(text: &str) -> Result<&'static str> {
    if is_set("TMUX") {
        // By default tmux drops its programs' OSC 52, but `-w` has it send its own (from 3.2).
        run_tool(&["tmux", "load-buffer", "-w", "-"], text)
            .map_err(|error| anyhow!("tmux: {error}"))?;
        return Ok("copied to tmux's paste buffer, and offered to the terminal's clipboard");
    }
    let lacks_osc_52 = std::env::var("TERM").is_ok_and(|term| term == "dumb" || term == "linux");
    ensure!(io::stderr().is_terminal() && !lacks_osc_52, "no terminal that could take it");
    let request = format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text));
    io::stderr().write_all(request.as_bytes())?;
    Ok("offered to the terminal's clipboard")
}

/// Runs `tool` with `text` as its input. If the tool fails, the error is the tool's own message.
fn run_tool(tool: Tool, text: &str) -> Result<()> {
    let name = tool[0];
    // The streams are files, because the process that the tool leaves behind would hold a pipe
    // open. Whoever reads that pipe, the judge or its caller, would then wait for ever.
    let mut input_file = tempfile::tempfile()?;
    let mut error_file = tempfile::tempfile()?;
    let mut command = Command::new(name);

    // Left alone, `clip.exe` and `pbcopy` would read UTF-8 in the system's legacy encoding.
    if name == "clip.exe" {
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        input_file.write_all(&utf16)?;
    } else {
        input_file.write_all(text.as_bytes())?;
    }
    if name == "pbcopy" {
        command.env("LC_ALL", "en_US.UTF-8");
    }
    input_file.rewind()?;
    command.args(&tool[1..]).stdin(input_file).stdout(Stdio::null());
    command.stderr(error_file.try_clone()?);
    // In a process group of its own, the tool outlives a Ctrl-C and the closing of the terminal.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);

    let child = match command.spawn() {
        Ok(child) => child,
        Err(error) if error.kind() == io::ErrorKind::NotFound => bail!("not installed"),
        Err(error) => return Err(error.into()),
    };
    let status = wait_or_kill(child)?;
    if status.success() {
        return Ok(());
    }
    let mut message = Vec::new();
    error_file.rewind()?;
    error_file.read_to_end(&mut message)?;
    match message.trim_ascii() {
        [] => bail!("{status}"),
        message => bail!(printable(message, 200)),
    }
}

/// Waits for a tool to end, and kills it after [`TOOL_TIMEOUT`].
fn wait_or_kill(mut child: Child) -> Result<ExitStatus> {
    let start = Instant::now();
    while start.elapsed() < TOOL_TIMEOUT {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill()?;
    child.wait()?;
    bail!("no answer in {} s", TOOL_TIMEOUT.as_secs())
}

/// Whether the user sits at this machine. Over ssh, this machine's own clipboard is of no use to
/// them, though that of a forwarded display is.
fn is_local() -> bool {
    !is_set("SSH_CONNECTION")
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}
