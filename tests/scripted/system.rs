//! What the standard library does not offer in one form for every system.

use std::process::Command;

#[cfg(unix)]
pub use std::os::unix::process::parent_id;

#[cfg(unix)]
pub fn leave_process_group(command: &mut Command) {
    std::os::unix::process::CommandExt::process_group(command, 0);
}

#[cfg(windows)]
pub fn parent_id() -> u32 {
    #[link(name = "ntdll")]
    unsafe extern "system" {
        fn NtQueryInformationProcess(
            process: isize,
            class: u32,
            information: &mut [usize; 6],
            size: u32,
            written: &mut u32,
        ) -> i32;
    }
    const THIS_PROCESS: isize = -1;
    // The last of the six fields of `PROCESS_BASIC_INFORMATION` is the parent's id.
    let mut information = [0; 6];
    let size = size_of_val(&information) as u32;
    // SAFETY: it writes no more than `size` bytes.
    unsafe { NtQueryInformationProcess(THIS_PROCESS, 0, &mut information, size, &mut 0) };
    information[5] as u32
}

#[cfg(windows)]
pub fn leave_process_group(command: &mut Command) {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
}

/// Wine would start a debugger on a crash, which prints to the program's own output. With this
/// filter the program ends at once with the exception's code, as it does on Windows.
#[cfg(windows)]
pub fn keep_wines_debugger_away() {
    type Filter = extern "system" fn(usize) -> i32;
    unsafe extern "system" {
        fn SetUnhandledExceptionFilter(filter: Filter) -> usize;
    }
    extern "system" fn end_the_process(_exception: usize) -> i32 {
        1
    }
    if std::env::var_os("WINECONFIGDIR").is_some() {
        // SAFETY: the filter has the signature that the system calls.
        unsafe { SetUnhandledExceptionFilter(end_the_process) };
    }
}
