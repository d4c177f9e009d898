//! Where bytes become text: UTF-8, or UTF-16 after a byte order mark.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use thiserror::Error;

use crate::storage::{MAX_TEXT_MEGABYTES, bytes_at_most};

#[derive(Debug, Error)]
#[error("cannot read {}: {cause}", path.display())]
pub struct ReadError {
    path: PathBuf,
    cause: io::Error,
}

/// Some bytes of a file or a stream could not be decoded.
#[derive(Clone, Debug, Error, PartialEq, Eq, PartialOrd, Ord)]
#[error("{name} is not valid UTF-8: the bytes that cannot be decoded are read as U+FFFD; save it as UTF-8")]
pub struct EncodingWarning {
    name: String,
}

impl EncodingWarning {
    /// Prints it on standard error, once for each name.
    pub fn print(&self) {
        static PRINTED: Mutex<BTreeSet<EncodingWarning>> = Mutex::new(BTreeSet::new());
        if PRINTED.lock().unwrap_or_else(PoisonError::into_inner).insert(self.clone()) {
            let _ = writeln!(io::stderr(), "warning: {self}");
        }
    }
}

/// Reads a whole file through [`decode_file`].
pub fn read(path: &Path) -> Result<String, ReadError> {
    let (text, warning) = read_at_most(path, MAX_TEXT_MEGABYTES)?;
    warning.iter().for_each(EncodingWarning::print);
    Ok(text)
}

/// As [`read`], but the caller shows the warning.
pub fn read_at_most(path: &Path, megabytes: u64) -> Result<(String, Option<EncodingWarning>), ReadError> {
    let bytes = File::open(path).and_then(|file| bytes_at_most(&file, megabytes));
    let (text, warning) = decode_as(path.display(), &bytes.map_err(|cause| ReadError { path: path.into(), cause })?);
    Ok((normalize(text), warning))
}

/// The rest of a text file, as it is.
pub fn bytes_of(file: &File) -> io::Result<Vec<u8>> {
    bytes_at_most(file, MAX_TEXT_MEGABYTES)
}

/// The [normalized](normalize) text of a file. Any warning goes to standard error.
pub fn decode_file(path: &Path, bytes: &[u8]) -> String {
    normalize(decode_stream(path.display(), bytes))
}

/// The text of a part of a stream, unchanged. Any warning goes to standard error.
pub fn decode_stream(name: impl Display, bytes: &[u8]) -> String {
    let (text, warning) = decode_as(name, bytes);
    warning.iter().for_each(EncodingWarning::print);
    text
}

/// The [normalized](normalize) text, with no warning: for bytes that are only inspected.
pub fn decode(bytes: &[u8]) -> String {
    normalize(decode_as("", bytes).0)
}

fn decode_as(name: impl Display, bytes: &[u8]) -> (String, Option<EncodingWarning>) {
    let (text, _, had_errors) = encoding_rs::UTF_8.decode(bytes);
    (text.into_owned(), had_errors.then(|| EncodingWarning { name: name.to_string().replace(char::is_control, " ") }))
}

/// Ends every line with `\n` alone, makes no-break spaces plain, and drops the end mark of DOS and the byte order marks
/// of concatenated files.
pub fn normalize(text: impl Into<String>) -> String {
    let mut text = text.into();
    for (odd, plain) in [("\u{feff}", ""), ("\u{1a}", ""), ("\r\n", "\n"), ("\r", "\n"), ("\u{a0}", " ")] {
        if text.contains(odd) {
            text = text.replace(odd, plain);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_order_mark_names_the_encoding() {
        let saved = "\u{feff}é\u{a0}1\r\n\u{feff}b\rc\u{1a}";
        let utf16 = |unit: fn(u16) -> [u8; 2]| saved.encode_utf16().flat_map(unit).collect::<Vec<_>>();
        for bytes in [saved.as_bytes(), &saved.as_bytes()[3..], &utf16(u16::to_le_bytes), &utf16(u16::to_be_bytes)] {
            assert_eq!((decode(bytes).as_str(), decode_as("a", bytes).1), ("é 1\nb\nc", None));
        }
    }

    #[test]
    fn a_byte_of_another_encoding_is_warned_of_and_spoils_nothing_else() {
        let (text, warning) = decode_as("a.pgn", b"Jos\xc3\xa9 \"Jos\xe9\"]");
        assert_eq!(text, "José \"Jos\u{fffd}\"]");
        assert!(warning.unwrap().to_string().starts_with("a.pgn is not valid UTF-8"));
    }
}
