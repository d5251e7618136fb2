//! Distinguishes a crash from an exit. Windows has no signals for that: a process that crashes just
//! gets the code of its exception as its exit status.

use crate::process::End;
use windows_sys::Win32::Foundation as codes;

/// Exception codes, each with the words that follow "was killed by" in a report.
const CAUSES: [(i32, &str); 12] = [
    (codes::STATUS_ACCESS_VIOLATION, "an access violation"),
    (codes::STATUS_STACK_OVERFLOW, "a stack overflow"),
    (codes::STATUS_INTEGER_DIVIDE_BY_ZERO, "a division by zero"),
    (codes::STATUS_FLOAT_DIVIDE_BY_ZERO, "a division by zero"),
    (codes::STATUS_INTEGER_OVERFLOW, "an integer overflow"),
    (codes::STATUS_ILLEGAL_INSTRUCTION, "an illegal instruction"),
    (codes::STATUS_BREAKPOINT, "a breakpoint"),
    (codes::STATUS_HEAP_CORRUPTION, "a corrupted heap"),
    // The name is historical. `abort` and a failed allocation in Rust end with this code.
    (codes::STATUS_STACK_BUFFER_OVERRUN, "an abort"),
    (codes::STATUS_NO_MEMORY, "a lack of memory"),
    (codes::STATUS_DLL_NOT_FOUND, "a missing DLL"),
    (codes::STATUS_ENTRYPOINT_NOT_FOUND, "a DLL of the wrong version"),
];

pub fn end_of(status: i32) -> End {
    let cause = match CAUSES.iter().find(|(code, _)| *code == status) {
        Some((_, cause)) => cause,
        // The system's error codes start with the byte 0xC0. Not every negative status is a crash:
        // `exit(-1)` gives 0xFFFFFFFF.
        None if status as u32 >> 24 == 0xC0 => "an exception",
        None => return End::Exit(status),
    };
    End::Killed(format!("{cause} ({status:#010X})"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_is_named_and_a_negative_status_is_no_crash() {
        for (status, cause) in [
            (-1073741819, "an access violation (0xC0000005)"),
            (-1073741571, "a stack overflow (0xC00000FD)"),
            (-1073741676, "a division by zero (0xC0000094)"),
            (-1073741818, "an exception (0xC0000006)"),
        ] {
            assert_eq!(end_of(status), End::Killed(cause.into()));
        }
        assert_eq!([-1, 0, 3].map(end_of), [-1, 0, 3].map(End::Exit));
    }
}
