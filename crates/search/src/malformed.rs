//! Why the content of a binary file is refused.

/// Content that no release of the program writes, although its checksum is right. Names the part at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Malformed(pub &'static str);

impl Malformed {
    pub const TOO_SHORT: Self = Self("it ends too soon");

    /// Refuses content of which a `rest` is unread.
    pub fn unless_empty(rest: &[u8]) -> Result<(), Self> {
        if rest.is_empty() { Ok(()) } else { Err(Self("it goes on after its end")) }
    }
}

impl From<bytes::TryGetError> for Malformed {
    fn from(_: bytes::TryGetError) -> Self {
        Self::TOO_SHORT
    }
}
