//! Sets the size of a program's stack. Windows takes that size from the executable's header, where
//! linkers write 1 or 2 MiB.
//!
//! We change the header in a copy, and pass no flag to the linker. So a new memory limit rebuilds
//! nothing, each mode can have its own limit, and any compiler will do. Microsoft's "PE Format"
//! describes the layout of the header.

use anyhow::{Context, Result};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// The offset of the field that holds the offset of the file's `PE` signature.
const SIGNATURE_POINTER: usize = 0x3c;
/// The offset of the optional header from that signature.
const OPTIONAL_HEADER: usize = 24;
/// The offset of `SizeOfStackReserve` in the optional header.
const STACK_RESERVE: usize = 72;
/// The first field of the optional header, in a 32-bit program and in a 64-bit one.
const MAGIC_32_BIT: u16 = 0x10b;
const MAGIC_64_BIT: u16 = 0x20b;

/// Every thread reserves a stack of the header's size, even the threads that the system adds. A
/// 32-bit program has only 2 GiB of addresses for all of them.
const MAX_32_BIT_STACK: u64 = 256 << 20;

/// Returns a copy of `executable` whose stack has this many bytes. The copy is made only once. It
/// lies beside `executable`, whose folder must be temporary, because nothing else deletes it.
pub fn copy_with_stack(executable: &Path, bytes: u64) -> Result<PathBuf> {
    let copy = executable.with_extension(format!("stack-{bytes}.exe"));
    if copy.exists() {
        return Ok(copy);
    }
    let mut contents = fs::read(executable)?;
    set_stack(&mut contents, bytes).context("the file is not a Windows executable")?;
    let mut draft = NamedTempFile::new_in(executable.with_file_name(""))?;
    draft.write_all(&contents)?;
    // The draft is closed first, since Windows refuses to run a file that is open for writing.
    match draft.into_temp_path().persist_noclobber(&copy) {
        // Another launcher may have made it meanwhile.
        Err(failure) if !copy.exists() => Err(failure.error.into()),
        _ => Ok(copy),
    }
}

/// Changes the header in `contents`. Returns `None` if they are not those of an executable.
fn set_stack(contents: &mut [u8], bytes: u64) -> Option<()> {
    let signature_offset = u32::from_le_bytes(*contents.get(SIGNATURE_POINTER..)?.first_chunk()?);
    let headers = contents.get_mut(signature_offset as usize..)?;
    if !headers.starts_with(b"PE\0\0") {
        return None;
    }
    let header = headers.get_mut(OPTIONAL_HEADER..)?;
    let field: &[u8] = match u16::from_le_bytes(*header.first_chunk()?) {
        MAGIC_32_BIT => &(bytes.min(MAX_32_BIT_STACK) as u32).to_le_bytes(),
        MAGIC_64_BIT => &bytes.to_le_bytes(),
        _ => return None,
    };
    header.get_mut(STACK_RESERVE..STACK_RESERVE + field.len())?.copy_from_slice(field);
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_32_bit_program_gets_a_stack_that_fits_and_keeps_its_next_field() {
        let mut contents = vec![7; 0x100];
        contents[0x3c..0x40].copy_from_slice(&[0x80, 0, 0, 0]);
        contents[0x80..0x84].copy_from_slice(b"PE\0\0");
        contents[0x98..0x9a].copy_from_slice(&[0x0b, 0x01]);
        set_stack(&mut contents, 2 << 30).unwrap();
        assert_eq!(contents[0xdf..0xe5], [7, 0, 0, 0, 0x10, 7]);
        assert_eq!(set_stack(&mut contents[..0xe2], 1), None);
    }
}
