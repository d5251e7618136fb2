//! The two things that the standard library does not offer in one form for every system.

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
