//! Gives a program its stack. Windows takes the size from the executable's header, where linkers
//! write 1 or 2 MiB.
//!
//! We change the header in a copy, and pass no flag to the linker. So a new memory limit rebuilds
//! nothing, each mode has its own, and any compiler will do. The layout is Microsoft's "PE Format".

use anyhow::{Context, Result};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Where a file says at which offset its `PE` signature is.
const SIGNATURE_POINTER: usize = 0x3c;
/// The offset of the optional header from that signature.
const OPTIONAL_HEADER: usize = 24;
/// The offset of `SizeOfStackReserve` in the optional header.
const STACK_RESERVE: usize = 72;

/// Every thread reserves this size, the system's own too, and a 32-bit program has 2 GiB for all.
const MAX_32_BIT_STACK: u64 = 256 << 20;

/// The copy is beside `executable`, whose folder is temporary, and is made only once.
pub fn copy_with_stack(executable: &Path, bytes: u64) -> Result<PathBuf> {
    let copy = executable.with_extension(format!("stack-{bytes}.exe"));
    if copy.exists() {
        return Ok(copy);
    }
    let mut contents = fs::read(executable)?;
    set_stack(&mut contents, bytes).context("it is no Windows executable")?;
    let mut draft = NamedTempFile::new_in(executable.with_file_name(""))?;
    draft.write_all(&contents)?;
    // The draft is closed first, since Windows refuses to run a file that is open for writing.
    match draft.into_temp_path().persist_noclobber(&copy) {
        // Another launcher may have made it meanwhile.
        Err(failure) if !copy.exists() => Err(failure.error.into()),
        _ => Ok(copy),
    }
}

fn set_stack(contents: &mut [u8], bytes: u64) -> Option<()> {
    let signature = u32::from_le_bytes(*contents.get(SIGNATURE_POINTER..)?.first_chunk()?);
    let headers = contents.get_mut(signature as usize..).filter(|it| it.starts_with(b"PE\0\0"))?;
    let header = headers.get_mut(OPTIONAL_HEADER..)?;
    let field: &[u8] = match u16::from_le_bytes(*header.first_chunk()?) {
        0x10b => &(bytes.min(MAX_32_BIT_STACK) as u32).to_le_bytes(),
        0x20b => &bytes.to_le_bytes(),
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
