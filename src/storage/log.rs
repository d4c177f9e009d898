//! Files that grow a record at a time.
//!
//! A record is written first, and only then counted in the header. So a kill or a full disk leaves the file as it
//! was, but for bytes after its stated end, which are ignored and later written over.

use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Take, Write};
use std::path::Path;

use super::header::Header;
use super::lock::open_alone;
use super::{Fault, GameIdentity, Kind};

/// Far above the longest game.
const MAX_RECORD: u32 = 1 << 20;

/// The records of a file, one in memory at a time.
pub struct LogReader<R = BufReader<File>>(Take<R>);

impl LogReader {
    /// Checks the whole file before it gives out any of it.
    pub fn open(path: &Path, kind: Kind, game: &GameIdentity) -> Result<Self, Fault> {
        let mut file = File::open(path)?;
        let header = verify(&mut file, kind, game)?;
        Ok(Self::new(file, &header)?)
    }

    fn new(mut file: File, header: &Header) -> io::Result<Self> {
        file.seek(SeekFrom::Start(Header::SIZE as u64))?;
        Ok(Self(BufReader::new(file).take(header.length)))
    }
}

#[cfg(any(test, feature = "fuzzing"))]
impl<'a> LogReader<&'a [u8]> {
    pub fn of_content(content: &'a [u8]) -> Self {
        Self(content.take(content.len() as u64))
    }
}

impl<R: Read> LogReader<R> {
    fn record(&mut self) -> Result<Vec<u8>, Fault> {
        let mut length = [0; 4];
        let room = self.0.limit().checked_sub(4).ok_or(Fault::Malformed("it ends within a record"))?;
        self.0.read_exact(&mut length)?;
        let length = u32::from_le_bytes(length);
        if length > MAX_RECORD || u64::from(length) > room {
            return Err(Fault::Malformed("a record is too long"));
        }
        let mut record = vec![0; length as usize];
        self.0.read_exact(&mut record)?;
        Ok(record)
    }
}

impl<R: Read> Iterator for LogReader<R> {
    type Item = Result<Vec<u8>, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        (self.0.limit() > 0).then(|| self.record().inspect_err(|_| self.0.set_limit(0)))
    }
}

/// The one writer of a file.
pub struct LogWriter {
    file: File,
    header: Header,
}

impl LogWriter {
    /// Goes on with a file, or starts it. A file that holds anything else is refused untouched.
    pub fn open(path: &Path, kind: Kind, game: &GameIdentity) -> Result<Self, Fault> {
        let mut file = open_locked(path)?;
        if file.metadata()?.len() == 0 {
            file.write_all(&Header::new(kind, game).to_bytes()).inspect_err(|_| drop(file.set_len(0)))?;
            file.rewind()?;
        }
        Ok(Self { header: verify(&mut file, kind, game)?, file })
    }

    /// The records so far, to be read before any is added.
    pub fn records(&self) -> io::Result<LogReader> {
        LogReader::new(self.file.try_clone()?, &self.header)
    }

    pub fn append(&mut self, records: &[Vec<u8>]) -> io::Result<()> {
        let framed = |record: &Vec<u8>| [&(record.len() as u32).to_le_bytes()[..], record].concat();
        let content: Vec<_> = records.iter().flat_map(framed).collect();
        self.file.seek(SeekFrom::Start(Header::SIZE as u64 + self.header.length))?;
        self.file.write_all(&content)?;
        // Lest a power cut leave a header that counts what never reached the disk.
        self.file.sync_data()?;
        self.header.extend(&content);
        self.file.rewind()?;
        self.file.write_all(&self.header.to_bytes())
    }
}

/// Opens or creates a file that no other run has open in this way.
pub fn open_locked(path: &Path) -> Result<File, Fault> {
    open_alone(OpenOptions::new().read(true).write(true).create(true).truncate(false), path)?.ok_or(Fault::InUse)
}

/// The name of the game that a file of this kind says it belongs to.
pub fn game_of(path: &Path, kind: Kind) -> Result<String, Fault> {
    let header = read_header(&mut File::open(path)?)?;
    header.expect_kind(&[kind]).map(|()| header.label.name)
}

/// Whether a file says that it was made for these very rules.
pub fn is_of_game(path: &Path, game: &GameIdentity) -> bool {
    let header = File::open(path).map_err(Fault::from).and_then(|mut file| read_header(&mut file));
    header.is_ok_and(|header| header.expect(&[header.kind], game).is_ok())
}

fn read_header(file: &mut File) -> Result<Header, Fault> {
    let mut start = Vec::new();
    Read::take(&mut *file, Header::SIZE as u64).read_to_end(&mut start)?;
    Header::parse(&start, file.metadata()?.len())
}

fn verify(file: &mut File, kind: Kind, game: &GameIdentity) -> Result<Header, Fault> {
    let header = read_header(file)?;
    header.expect(&[kind], game)?;

    let (mut seen, mut content, mut buffer) = (Header::new(kind, game), file.take(header.length), vec![0; 1 << 16]);
    while let count @ 1.. = content.read(&mut buffer)? {
        seen.extend(&buffer[..count]);
    }
    if seen.checksum == header.checksum { Ok(header) } else { Err(Fault::Checksum) }
}
