//! The judge's standard input and output, lent to a launcher. The launcher's own two are its pipes
//! to the judge, so it inherits these beside them, and is told their numbers.

use anyhow::Result;
use std::fs::File;
use std::io;

/// Copies of the two streams that the next process inherits, while this value lasts.
pub struct LentStreams([File; 2]);

impl LentStreams {
    pub fn new() -> io::Result<Self> {
        Ok(Self([system::inheritable_copy(io::stdin())?, system::inheritable_copy(io::stdout())?]))
    }

    pub fn numbers(&self) -> [String; 2] {
        self.0.each_ref().map(system::number_of)
    }
}

/// In the launcher, gives the stream of one of those numbers. No further process inherits it.
pub fn borrow(number: &str) -> Result<File> {
    // SAFETY: the judge has opened it for this process, and nothing else here knows of it.
    Ok(unsafe { system::from_number(number) }?.try_clone()?)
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
        // SAFETY: the caller owns it.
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
        // SAFETY: the caller owns it.
        Ok(unsafe { File::from_raw_handle(number.parse::<usize>()? as RawHandle) })
    }
}
