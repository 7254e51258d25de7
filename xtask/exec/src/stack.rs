//! Giving a program a larger stack on Windows. There the stack's size is a field in the executable, and is
//! usually 1 MiB.
//!
//! This module changes that field in a copy of the executable. That has the same effect as linking with `/STACK`,
//! whichever compiler made the program, and needs no new build when the memory limit changes.
//!
//! An interpreter, or a program with a DLL beside it, keeps its own size.

use crate::scratch;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;
use std::{fs, io};

/// Returns the executable to start so that the program gets a stack of `bytes`. On Windows that may be a patched
/// copy. On other systems it is always `executable` itself.
///
/// An executable outside a [`Scratch`](crate::Scratch) folder is never copied, since it may need the files beside
/// it.
pub fn with_stack(executable: &Path, bytes: u64) -> PathBuf {
    let can_be_copied = cfg!(windows) && scratch::is_in_scratch_folder(executable);
    let copy = can_be_copied.then(|| copy_with_stack(executable, bytes).ok());
    copy.flatten().unwrap_or_else(|| executable.into())
}

/// Returns a copy of the executable with its stack size raised to `bytes`. The copy is made in a folder beside
/// the original, and later calls reuse it.
fn copy_with_stack(executable: &Path, bytes: u64) -> io::Result<PathBuf> {
    static COPIES: Mutex<BTreeMap<(PathBuf, SystemTime, u64), PathBuf>> =
        Mutex::new(BTreeMap::new());
    let key = (executable.to_owned(), executable.metadata()?.modified()?, bytes);
    let mut copies = COPIES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(copy) = copies.get(&key) {
        return Ok(copy.clone());
    }
    let mut image = fs::read(executable)?;
    raise_stack_size(&mut image, bytes).ok_or(io::ErrorKind::InvalidData)?;
    let folder = executable.with_file_name(format!("stack-{}", copies.len()));
    let copy = folder.join(executable.file_name().unwrap_or_default());
    fs::create_dir_all(folder)?;
    fs::write(&copy, image)?;
    copies.insert(key, copy.clone());
    Ok(copy)
}

/// Raises `SizeOfStackReserve`. `None` if the image is not in the Portable Executable format.
fn raise_stack_size(image: &mut [u8], bytes: u64) -> Option<()> {
    const SIGNATURE_POINTER: usize = 0x3C;
    const SIGNATURE_TO_OPTIONAL_HEADER: usize = 24;
    const OPTIONAL_HEADER_TO_STACK_SIZE: usize = 72;

    let signature = u32::from_le_bytes(*image.get(SIGNATURE_POINTER..)?.first_chunk()?) as usize;
    if !image.starts_with(b"MZ") || !image.get(signature..)?.starts_with(b"PE\0\0") {
        return None;
    }
    let header = image.get_mut(signature + SIGNATURE_TO_OPTIONAL_HEADER..)?;
    // Cap the size, because every thread may reserve a stack this large, and a 32-bit program has only 2 GiB of
    // address space. 0x10B marks a 32-bit program, and 0x20B a 64-bit one.
    let (width, most) = match u16::from_le_bytes(*header.first_chunk()?) {
        0x10B => (4, 256 << 20),
        0x20B => (8, 1 << 30),
        _ => return None,
    };
    let field = header.get_mut(OPTIONAL_HEADER_TO_STACK_SIZE..)?.get_mut(..width)?;
    let mut linked = [0; 8];
    linked[..width].copy_from_slice(field);
    let size = bytes.min(most).max(u64::from_le_bytes(linked));
    field.copy_from_slice(&size.to_le_bytes()[..width]);
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The headers of an executable, with other fields set to 0xEE.
    fn image(magic: u16, stack_size: &[u8]) -> Vec<u8> {
        let mut image = vec![0xEE; 0x100];
        let fields: [(usize, &[u8]); 5] = [
            (0, b"MZ"),
            (0x3C, &[0x80, 0, 0, 0]),
            (0x80, b"PE\0\0"),
            (0x98, &magic.to_le_bytes()),
            (0xE0, stack_size),
        ];
        for (offset, bytes) in fields {
            image[offset..][..bytes.len()].copy_from_slice(bytes);
        }
        image
    }

    fn image_64(mebibytes: u64) -> Vec<u8> {
        image(0x20B, &(mebibytes << 20).to_le_bytes())
    }

    fn raised(mut image: Vec<u8>, mebibytes: u64) -> Option<Vec<u8>> {
        raise_stack_size(&mut image, mebibytes << 20).map(|()| image)
    }

    #[test]
    fn the_stack_grows_up_to_a_bound_and_never_shrinks() {
        let image_32 = |mebibytes: u32| image(0x10B, &(mebibytes << 20).to_le_bytes());
        assert_eq!(raised(image_64(1), 64), Some(image_64(64)));
        assert_eq!(raised(image_64(1), 65_536), Some(image_64(1024)));
        assert_eq!(raised(image_64(512), 64), Some(image_64(512)));
        assert_eq!(raised(image_32(1), 2048), Some(image_32(256)));
    }

    #[test]
    fn other_files_and_truncated_ones_are_refused() {
        assert_eq!(raised(b"@echo off\r\n".repeat(30), 64), None);
        for len in 0..0xE8 {
            assert_eq!(raised(image_64(1)[..len].into(), 64), None, "{len}");
        }
    }

    #[test]
    fn the_original_is_left_alone_and_one_copy_serves_every_run() {
        let scratch = crate::Scratch::new().unwrap();
        let original = scratch.path().join("a.exe");
        fs::write(&original, image_64(1)).unwrap();
        let [first, second, larger] =
            [64, 64, 128].map(|mebibytes| copy_with_stack(&original, mebibytes << 20).unwrap());
        assert_eq!(first, second);
        let contents = [original, first, larger].map(|path| fs::read(path).unwrap());
        assert_eq!(contents, [1, 64, 128].map(image_64));
    }
}
