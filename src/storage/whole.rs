//! Files that are read in one piece.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::header::Header;
use super::{Fault, GameIdentity, Kind};

/// Above the widest network of the most pieces on the largest board.
const MAX_MEGABYTES: u64 = 256;
/// Room for a million games.
pub const MAX_TEXT_MEGABYTES: u64 = 2048;

/// The bytes of a file with this content.
pub fn seal(kind: Kind, game: &GameIdentity, content: &[u8]) -> Vec<u8> {
    let mut header = Header::new(kind, game);
    header.extend(content);
    [&header.to_bytes(), content].concat()
}

/// The header and the content of a file that is whole and undamaged.
pub fn unseal(file: &[u8]) -> Result<(Header, &[u8]), Fault> {
    let header = Header::parse(file, file.len() as u64)?;
    let content = &file[Header::SIZE..][..header.length as usize];
    if crc32fast::hash(content) == header.checksum { Ok((header, content)) } else { Err(Fault::Checksum) }
}

pub fn read(path: &Path) -> Result<Vec<u8>, Fault> {
    Ok(bytes_at_most(&File::open(path)?, MAX_MEGABYTES)?)
}

/// The rest of a file. A pipe states no size, so what is read is counted too.
pub fn bytes_at_most(file: &File, megabytes: u64) -> io::Result<Vec<u8>> {
    let (limit, mut bytes) = (megabytes << 20, Vec::new());
    if file.metadata()?.len() > limit || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(io::Error::other(format!("it is larger than the limit of {megabytes} MB")));
    }
    Ok(bytes)
}
