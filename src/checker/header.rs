//! The first bytes of a file, which tell whether it is a whole proof.

use std::ops::Range;

use super::fault::{Checked, require};

pub const MAGIC: &[u8] = b"mnk proof 1\n";

/// Where the CRC-32 of the body is, and the length of the whole file.
pub const CHECKSUM: Range<usize> = 12..16;
pub const LENGTH: Range<usize> = 16..24;

/// The body begins here.
pub const HEADER_BYTES: usize = 24;

/// Checks all of a `header` but its checksum, for a file of `length` bytes.
pub fn check_header(header: &[u8], length: u64) -> Checked {
    require(header.starts_with(b"mnk proof "), "it is not a proof file")?;
    require(header.starts_with(MAGIC), "this release reads only format version 1")?;
    require(header.get(LENGTH) == Some(&length.to_le_bytes()), "the file has the wrong length")
}

/// What follows the header, if the `file` is whole.
pub fn body(file: &[u8]) -> Checked<&[u8]> {
    check_header(file, file.len() as u64)?;
    let body = &file[HEADER_BYTES..];
    require(file[CHECKSUM] == crc32fast::hash(body).to_le_bytes(), "the file is damaged")?;
    Ok(body)
}
