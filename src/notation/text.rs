//! Text files as people save them.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::storage::bytes_at_most;

/// Room for a million games.
const MAX_MEGABYTES: u64 = 2048;

/// What Windows means by the bytes 0x80 to 0x9f, where Latin-1 has control characters.
const WINDOWS_1252: &str = "€\u{fffd}‚ƒ„…†‡ˆ‰Š‹Œ\u{fffd}Ž\u{fffd}\u{fffd}‘’“”•–—˜™š›œ\u{fffd}žŸ";

#[derive(Debug, Error)]
#[error("cannot read {}: {cause}", path.display())]
pub struct ReadError {
    path: PathBuf,
    cause: io::Error,
}

/// Reads a whole file through [`decode`].
pub fn read(path: &Path) -> Result<String, ReadError> {
    read_at_most(path, MAX_MEGABYTES)
}

pub fn read_at_most(path: &Path, megabytes: u64) -> Result<String, ReadError> {
    let bytes = File::open(path).and_then(|file| bytes_at_most(&file, megabytes));
    bytes.map(|bytes| decode(&bytes)).map_err(|cause| ReadError { path: path.to_owned(), cause })
}

/// The rest of a text file, as it is.
pub fn bytes_of(file: &File) -> io::Result<Vec<u8>> {
    bytes_at_most(file, MAX_MEGABYTES)
}

/// Decodes UTF-16 or else [`characters`], drops byte order marks and the end mark of DOS, ends every line with `\n`
/// alone, and makes non-breaking spaces plain.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
    };
    let mut text = match bytes {
        [0xff, 0xfe, ..] | [_, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, _, ..] => utf16(u16::from_be_bytes),
        _ => characters(bytes),
    };
    for (odd, plain) in [("\u{feff}", ""), ("\u{1a}", ""), ("\r\n", "\n"), ("\r", "\n"), ("\u{a0}", " ")] {
        if text.contains(odd) {
            text = text.replace(odd, plain);
        }
    }
    text
}

/// Decodes UTF-8, and takes each byte that is none for a letter of Windows-1252. A file may have both, once two
/// programs have written to it.
pub fn characters(bytes: &[u8]) -> String {
    let letter = |&byte: &u8| WINDOWS_1252.chars().nth(usize::from(byte) - 0x80).unwrap_or(char::from(byte));
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(letter));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let saved = "\u{feff}é\u{a0}1\r\n\u{feff}b\rc";
        let utf16 = |unit: fn(u16) -> [u8; 2]| saved.encode_utf16().flat_map(unit).collect::<Vec<_>>();
        for bytes in [saved.as_bytes(), &utf16(u16::to_le_bytes), &utf16(u16::to_be_bytes), b"\xe9\xa01\r\nb\rc"] {
            assert_eq!(decode(bytes), "é 1\nb\nc");
        }
    }

    #[test]
    fn a_byte_of_windows_does_not_spoil_the_rest() {
        assert_eq!(decode(b"\xef\xbb\xbfJos\xc3\xa9 Jos\xe9\x92s \x80\x9f\x1a"), "José José’s €Ÿ");
    }
}
