//! Windows' clipboard, which keeps the text after the judge has ended.

use crate::win32::check;
use std::io;
use std::ptr::{null, null_mut};
use std::time::Duration;
use windows_sys::Win32::Foundation::{GlobalFree, HWND};
use windows_sys::Win32::System::DataExchange::{
    CloseClipboard, EmptyClipboard, OpenClipboard, SetClipboardData,
};
use windows_sys::Win32::System::Memory::{GMEM_MOVEABLE, GlobalAlloc, GlobalLock, GlobalUnlock};
use windows_sys::Win32::UI::WindowsAndMessaging::{CreateWindowExW, DestroyWindow, HWND_MESSAGE};
use windows_sys::core::w;

/// Windows' number for the clipboard format of text in UTF-16.
const CF_UNICODETEXT: u32 = 13;

pub fn copy(text: &str) -> io::Result<()> {
    // Only a window can own the clipboard's contents. A message-only window is never shown.
    // SAFETY: the class is one of the system's, and the other pointers may be null.
    let owner = unsafe {
        let class = w!("STATIC");
        CreateWindowExW(
            0,
            class,
            null(),
            0,
            0,
            0,
            0,
            0,
            HWND_MESSAGE,
            null_mut(),
            null_mut(),
            null(),
        )
    };
    let copied = open(owner).and_then(|()| replace_contents(text));
    // SAFETY: neither call takes a pointer, and each does nothing if there is nothing to close.
    unsafe {
        CloseClipboard();
        DestroyWindow(owner);
    }
    copied
}

/// Opens the clipboard, trying for about a second. Only one program can have it open at a time, and
/// clipboard managers often do for a moment.
fn open(owner: HWND) -> io::Result<()> {
    for _ in 0..100 {
        // SAFETY: the call takes no pointer.
        if unsafe { OpenClipboard(owner) } != 0 {
            return Ok(());
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    Err(io::Error::other("another program keeps it open"))
}

/// The clipboard must be open.
fn replace_contents(text: &str) -> io::Result<()> {
    let units: Vec<u16> = text.encode_utf16().chain([0]).collect();
    // SAFETY: the memory has room for `units`. The system owns it once it is on the clipboard.
    unsafe {
        check(EmptyClipboard())?;
        let memory = GlobalAlloc(GMEM_MOVEABLE, size_of_val(units.as_slice()));
        let start = GlobalLock(memory).cast::<u16>();
        if start.is_null() {
            return Err(io::Error::last_os_error());
        }
        start.copy_from_nonoverlapping(units.as_ptr(), units.len());
        GlobalUnlock(memory);
        if SetClipboardData(CF_UNICODETEXT, memory).is_null() {
            let error = io::Error::last_os_error();
            GlobalFree(memory);
            return Err(error);
        }
    }
    Ok(())
}
