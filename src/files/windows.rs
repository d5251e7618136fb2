//! File operations for Windows. `unix.rs` has the same items.

use super::digest;
use crate::win32::{check, own};
use std::fs::File;
use std::io;
use std::marker::PhantomData;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};
use windows_sys::Win32::Foundation::{ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION, WAIT_FAILED};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_BASIC_INFO, FILE_TYPE_DISK, FileBasicInfo, GetFileInformationByHandleEx, GetFileType,
};
use windows_sys::Win32::System::Threading::{
    CreateMutexW, INFINITE, ReleaseMutex, WaitForSingleObject,
};

/// Windows counts time from the year 1601, which is this long before 1970.
const UNIX_EPOCH_FROM_1601: Duration = Duration::from_secs(11_644_473_600);

/// An advisory lock on a folder: it blocks others who take the same lock, and no access to files.
///
/// The lock is a mutex that is named after the folder. Windows cannot lock a folder, and a lock on
/// a file in it would stop cargo and editors from reading that file.
pub struct FolderLock {
    mutex: OwnedHandle,
    /// Only the thread that has taken a mutex can release it, so this type must not be `Send`.
    _stays_on_its_thread: PhantomData<*const ()>,
}

impl FolderLock {
    /// Waits for the lock. It is released when the value is dropped, or the process ends.
    pub fn take(folder: &Path) -> io::Result<Self> {
        let name = format!("frontier-judge-{}\0", digest(folder.canonicalize()?));
        let name: Vec<u16> = name.encode_utf16().collect();
        // SAFETY: the name ends with a zero, and the result is a new handle or null.
        let mutex = unsafe { own(CreateMutexW(std::ptr::null(), 0, name.as_ptr())) }?;
        // SAFETY: the handle is open.
        if unsafe { WaitForSingleObject(mutex.as_raw_handle(), INFINITE) } == WAIT_FAILED {
            return Err(io::Error::last_os_error());
        }
        Ok(Self { mutex, _stays_on_its_thread: PhantomData })
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        // SAFETY: the handle is open.
        unsafe { ReleaseMutex(self.mutex.as_raw_handle()) };
    }
}

/// Renames a file or a folder, retrying for up to two seconds.
///
/// Windows refuses to rename a file that another program has open, or a folder that holds such a
/// file. Virus scanners and editors often open a file for a moment.
pub fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    let is_in_use = |error: &io::Error| {
        let code = error.raw_os_error().unwrap_or_default() as u32;
        code == ERROR_ACCESS_DENIED || code == ERROR_SHARING_VIOLATION
    };
    let start = Instant::now();
    loop {
        match std::fs::rename(&from, &to) {
            Err(error) if is_in_use(&error) && start.elapsed() < Duration::from_secs(2) => {
                std::thread::sleep(Duration::from_millis(10));
            }
            result => return result,
        }
    }
}

/// Whether the file has the extension of a program. Windows has no permission bit for that.
pub fn is_executable(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    ["exe", "bat", "cmd"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// Whether standard input is a file, and not a pipe or a terminal.
pub fn is_input_a_file() -> bool {
    // SAFETY: the call takes no pointer, and accepts any handle.
    unsafe { GetFileType(io::stdin().as_raw_handle()) == FILE_TYPE_DISK }
}

/// When the file's contents or metadata last changed. Unlike the time of modification, this time is
/// also renewed when a file is moved or copied into place.
pub fn time_of_change(file: &Path) -> Option<SystemTime> {
    let file = File::open(file).ok()?;
    let mut times = FILE_BASIC_INFO::default();
    let size = size_of_val(&times) as u32;
    // SAFETY: `times` has the type that `FileBasicInfo` asks for.
    check(unsafe {
        GetFileInformationByHandleEx(
            file.as_raw_handle(),
            FileBasicInfo,
            (&raw mut times).cast(),
            size,
        )
    })
    .ok()?;
    // The FAT file system keeps no time of change, and gives zero for it.
    let ticks = if times.ChangeTime == 0 { times.LastWriteTime } else { times.ChangeTime } as u64;
    // A tick is 100 ns.
    let since_1601 = Duration::from_nanos(ticks.checked_mul(100)?);
    SystemTime::UNIX_EPOCH.checked_sub(UNIX_EPOCH_FROM_1601)?.checked_add(since_1601)
}
