//! Turns the return values of Windows API calls into `io::Result`s.

use std::io;
use std::os::windows::io::{HandleOrNull, OwnedHandle, RawHandle};

/// Checks the return value of a call that returns zero on failure.
pub fn check(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Takes ownership of the new handle that a call has returned. A null handle means that the call
/// failed.
///
/// # Safety
/// The handle must be open or null, and nothing else may close it.
pub unsafe fn own(handle: RawHandle) -> io::Result<OwnedHandle> {
    // SAFETY: the caller guarantees that the handle is open or null, and has no other owner.
    let handle = unsafe { HandleOrNull::from_raw_handle(handle) };
    handle.try_into().map_err(|_| io::Error::last_os_error())
}
