//! Turns the results of Windows' calls into Rust's.

use std::io;
use std::os::windows::io::{HandleOrNull, OwnedHandle, RawHandle};

/// Takes the result of a call that gives zero on failure.
pub fn check(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Takes the result of a call that gives a new handle, or null on failure.
///
/// # Safety
/// Nothing else may close the handle.
pub unsafe fn own(handle: RawHandle) -> io::Result<OwnedHandle> {
    // SAFETY: the caller vouches for it.
    let handle = unsafe { HandleOrNull::from_raw_handle(handle) };
    handle.try_into().map_err(|_| io::Error::last_os_error())
}
