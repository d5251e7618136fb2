//! Puts text on the clipboard, through the system's own calls or tools, or else the terminal.
//!
//! On X11 and Wayland a clipboard is a process that hands the text out on request. The tools leave
//! one behind, whereas a library's would end with the judge.

#[cfg(windows)]
mod windows;

use crate::text::printable;
use anyhow::{Result, anyhow, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::io::{self, IsTerminal, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

/// A tool can hang, as on a display that a lost ssh connection had forwarded.
const PATIENCE: Duration = Duration::from_secs(5);

/// Copies `text`, and tells the user where it went. The error says what was tried.
pub fn copy(text: &str) -> Result<()> {
    let mut faults = Vec::new();
    #[cfg(windows)]
    if is_local() {
        match windows::copy(text) {
            Ok(()) => {
                super::note("copied to the clipboard".into());
                return Ok(());
            }
            Err(error) => faults.push(format!("Windows' clipboard: {error}")),
        }
    }
    for tool in desktop_tools() {
        match feed(tool, text) {
            Ok(()) => {
                super::note(format!("copied to the clipboard, by {}", tool[0]));
                return Ok(());
            }
            Err(error) => faults.push(format!("{}: {error}", tool[0])),
        }
    }
    match through_terminal(text) {
        Ok(how) => {
            faults.into_iter().for_each(super::note);
            super::note(format!(
                "{how}; not every terminal allows that, so if nothing pastes, use -o FILE"
            ));
            Ok(())
        }
        Err(error) => {
            faults.push(error.to_string());
            bail!("there is no clipboard to copy to ({})", faults.join("; "))
        }
    }
}

/// The commands that may reach the user's desktop, the likeliest first.
fn desktop_tools() -> Vec<&'static [&'static str]> {
    let tools: [(bool, &[&str]); 5] = [
        (is_local() && cfg!(target_os = "macos"), &["pbcopy"]),
        (is_local() && is_set("WSL_DISTRO_NAME"), &["clip.exe"]),
        (is_set("WAYLAND_DISPLAY"), &["wl-copy", "--type", "text/plain"]),
        (is_set("DISPLAY"), &["xclip", "-selection", "clipboard"]),
        (is_set("DISPLAY"), &["xsel", "--clipboard", "--input"]),
    ];
    tools.into_iter().filter_map(|(applies, tool)| applies.then_some(tool)).collect()
}

/// Uses the escape sequence OSC 52, which crosses ssh but gets no reply. Tells what was done.
fn through_terminal(text: &str) -> Result<&'static str> {
    if is_set("TMUX") {
        // By default tmux drops its programs' OSC 52, but `-w` has it send its own (from 3.2).
        feed(&["tmux", "load-buffer", "-w", "-"], text)
            .map_err(|error| anyhow!("tmux: {error}"))?;
        return Ok("copied to tmux's paste buffer, and offered to the terminal's clipboard");
    }
    let is_plain = std::env::var("TERM").is_ok_and(|term| term == "dumb" || term == "linux");
    ensure!(io::stderr().is_terminal() && !is_plain, "no terminal that could take it");
    io::stderr().write_all(format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text)).as_bytes())?;
    Ok("offered to the terminal's clipboard")
}

/// Runs `tool` with `text` as its input.
fn feed(tool: &[&str], text: &str) -> Result<()> {
    // Files, because the process that stays behind would hold a pipe open, ours or our caller's.
    let (mut input, mut errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
    let mut command = Command::new(tool[0]);
    let mut bytes = text.as_bytes().to_vec();
    // These two would read UTF-8 in the system's legacy encoding.
    match tool[0] {
        "clip.exe" => bytes = text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "pbcopy" => _ = command.env("LC_ALL", "en_US.UTF-8"),
        _ => {}
    }
    input.write_all(&bytes)?;
    input.rewind()?;
    command.args(&tool[1..]).stdin(input).stdout(Stdio::null()).stderr(errors.try_clone()?);
    // In a group of its own, it outlives a Ctrl-C and the closing of the terminal.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);

    let status = match command.spawn() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => bail!("not installed"),
        child => finish(child?)?,
    };
    let mut said = Vec::new();
    errors.rewind()?;
    errors.read_to_end(&mut said)?;
    match said.trim_ascii() {
        _ if status.success() => Ok(()),
        [] => bail!("{status}"),
        said => bail!(printable(said, 200)),
    }
}

fn finish(mut child: Child) -> Result<ExitStatus> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill()?;
    child.wait()?;
    bail!("no answer in {} s", PATIENCE.as_secs())
}

/// Over ssh this machine's clipboard is not the user's, though a forwarded display is.
fn is_local() -> bool {
    !is_set("SSH_CONNECTION")
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}
