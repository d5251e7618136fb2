//! Passes the judge's standard input and output to a launcher, for programs that talk to the user.
//!
//! The launcher's own standard input and output are its pipes to the judge. So it inherits the
//! judge's two streams as additional open files, and gets their *numbers* as arguments. A number is
//! a file descriptor on Unix, and a handle on Windows.

use anyhow::Result;
use std::fs::File;
use std::io;

/// The judge's side: copies of its two streams. Any process that is started while this value lives
/// inherits them.
pub struct InheritableStreams {
    stdin: File,
    stdout: File,
}

impl InheritableStreams {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            stdin: system::inheritable_copy(io::stdin())?,
            stdout: system::inheritable_copy(io::stdout())?,
        })
    }

    /// The arguments that the launcher passes to [`JudgeStreams::from_numbers`].
    pub fn numbers(&self) -> [String; 2] {
        [system::number_of(&self.stdin), system::number_of(&self.stdout)]
    }
}

/// The launcher's side: the two streams that it has inherited.
pub struct JudgeStreams {
    pub stdin: File,
    pub stdout: File,
}

impl JudgeStreams {
    /// Returns `None` if the judge has passed no streams.
    pub fn from_numbers(mut numbers: impl Iterator<Item = String>) -> Result<Option<Self>> {
        let Some(stdin) = numbers.next() else { return Ok(None) };
        let Some(stdout) = numbers.next() else { return Ok(None) };
        Ok(Some(Self { stdin: take_inherited(&stdin)?, stdout: take_inherited(&stdout)? }))
    }
}

/// Closes the inherited stream and returns a copy, because no further process inherits the copy.
fn take_inherited(number: &str) -> Result<File> {
    // SAFETY: the judge has opened the stream for this process, and no other code here knows of it.
    let inherited = unsafe { system::from_number(number) }?;
    Ok(inherited.try_clone()?)
}

#[cfg(unix)]
mod system {
    use super::{File, Result, io};
    use std::os::fd::{AsFd, AsRawFd, FromRawFd};

    pub fn inheritable_copy(stream: impl AsFd) -> io::Result<File> {
        Ok(rustix::io::dup(stream)?.into())
    }

    pub fn number_of(stream: &File) -> String {
        stream.as_raw_fd().to_string()
    }

    pub unsafe fn from_number(number: &str) -> Result<File> {
        // SAFETY: the caller owns the stream of this number.
        Ok(unsafe { File::from_raw_fd(number.parse()?) })
    }
}

#[cfg(windows)]
mod system {
    use super::{File, Result, io};
    use crate::win32::check;
    use std::os::windows::io::{AsHandle, AsRawHandle, FromRawHandle, RawHandle};
    use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};

    pub fn inheritable_copy(stream: impl AsHandle) -> io::Result<File> {
        let copy = stream.as_handle().try_clone_to_owned()?;
        // SAFETY: the handle is open.
        check(unsafe {
            SetHandleInformation(copy.as_raw_handle(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT)
        })?;
        Ok(copy.into())
    }

    pub fn number_of(stream: &File) -> String {
        (stream.as_raw_handle() as usize).to_string()
    }

    pub unsafe fn from_number(number: &str) -> Result<File> {
        // SAFETY: the caller owns the stream of this number.
        Ok(unsafe { File::from_raw_handle(number.parse::<usize>()? as RawHandle) })
    }
}
