//! Compression, which is chosen by a file's extension, and recognised by its first bytes.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

#[cfg(not(feature = "compress"))]
const NO_FEATURE: &str = "compression needs the cargo feature `compress`";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Compression {
    None,
    Gzip,
    Zstd,
}

impl Compression {
    /// An extension that would pass plain text off as an archive.
    pub(super) fn unsupported(path: &Path) -> Option<&'static str> {
        let extension = path.extension()?;
        ["xz", "bz2", "zip", "lz4", "7z"]
            .into_iter()
            .find(|other| extension.eq_ignore_ascii_case(other))
    }

    pub(super) fn of(path: &Path) -> Self {
        match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("gz") => Self::Gzip,
            Some(extension) if extension.eq_ignore_ascii_case("zst") => Self::Zstd,
            _ => Self::None,
        }
    }
}

/// A file behind its compressor, if it has one.
pub(super) enum Encoder {
    Plain(File),
    #[cfg(feature = "compress")]
    Gzip(Box<flate2::write::GzEncoder<File>>),
    #[cfg(feature = "compress")]
    Zstd(zstd::Encoder<'static, File>),
}

impl Encoder {
    pub(super) fn new(file: File, compression: Compression) -> io::Result<Self> {
        match compression {
            Compression::None => Ok(Self::Plain(file)),
            #[cfg(feature = "compress")]
            Compression::Gzip => Ok(Self::Gzip(Box::new(flate2::write::GzEncoder::new(
                file,
                flate2::Compression::new(3),
            )))),
            #[cfg(feature = "compress")]
            Compression::Zstd => {
                let mut encoder = zstd::Encoder::new(file, zstd::DEFAULT_COMPRESSION_LEVEL)?;
                encoder.include_checksum(true)?;
                Ok(Self::Zstd(encoder))
            }
            #[cfg(not(feature = "compress"))]
            _ => Err(io::Error::other(NO_FEATURE)),
        }
    }

    pub(super) fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Plain(file) => file,
            #[cfg(feature = "compress")]
            Self::Gzip(encoder) => encoder,
            #[cfg(feature = "compress")]
            Self::Zstd(encoder) => encoder,
        }
    }

    pub(super) fn finish(self) -> io::Result<File> {
        match self {
            Self::Plain(file) => Ok(file),
            #[cfg(feature = "compress")]
            Self::Gzip(encoder) => encoder.finish(),
            #[cfg(feature = "compress")]
            Self::Zstd(encoder) => encoder.finish(),
        }
    }
}

/// What a stream holds, and the name of its compression if it has one.
pub(crate) fn decompressed<'a>(
    mut stream: impl Read + 'a,
) -> io::Result<(Box<dyn Read + 'a>, Option<&'static str>)> {
    let mut magic = Vec::new();
    stream.by_ref().take(4).read_to_end(&mut magic)?;
    let compression = match magic[..] {
        [0x1f, 0x8b, ..] => Compression::Gzip,
        // The second is a frame to be skipped, with which some tools begin.
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => Compression::Zstd,
        _ => Compression::None,
    };
    let stream = io::Cursor::new(magic).chain(stream);
    match compression {
        Compression::None => Ok((Box::new(stream), None)),
        #[cfg(feature = "compress")]
        Compression::Gzip => {
            use flate2::bufread::GzDecoder;
            let members = Members::new(stream, |at| Ok(GzDecoder::new(at)), GzDecoder::into_inner)?;
            Ok((Box::new(members), Some("gzip")))
        }
        #[cfg(feature = "compress")]
        Compression::Zstd => {
            let start = |at| {
                let mut frame = zstd::Decoder::with_buffer(at)?.single_frame();
                // The widest window there is, as of `zstd --long=31`. Only what a frame asks for is taken.
                frame.window_log_max(if usize::BITS < 64 { 30 } else { 31 })?;
                Ok(frame)
            };
            let frames = Members::new(stream, start, zstd::Decoder::finish)?;
            Ok((Box::new(frames), Some("zstd")))
        }
        #[cfg(not(feature = "compress"))]
        _ => Err(io::Error::other(NO_FEATURE)),
    }
}

/// The members of an archive, one after another. Tapes and `dd` pad them with zeros.
#[cfg(feature = "compress")]
struct Members<R, D> {
    member: Option<D>,
    start: fn(io::BufReader<R>) -> io::Result<D>,
    end: fn(D) -> io::BufReader<R>,
}

#[cfg(feature = "compress")]
impl<R: Read, D> Members<R, D> {
    fn new(
        stream: R,
        start: fn(io::BufReader<R>) -> io::Result<D>,
        end: fn(D) -> io::BufReader<R>,
    ) -> io::Result<Self> {
        let member = Some(start(io::BufReader::with_capacity(1 << 16, stream))?);
        Ok(Self { member, start, end })
    }
}

#[cfg(feature = "compress")]
impl<R: Read, D: Read> Read for Members<R, D> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        use io::BufRead;
        while let Some(member) = &mut self.member {
            match member.read(into)? {
                0 if !into.is_empty() => {}
                len => return Ok(len),
            }
            let mut rest = (self.end)(self.member.take().expect("it was just read"));
            while let zeros @ 1.. = rest
                .fill_buf()?
                .iter()
                .take_while(|&&byte| byte == 0)
                .count()
            {
                rest.consume(zeros);
            }
            if !rest.buffer().is_empty() {
                self.member = Some((self.start)(rest)?);
            }
        }
        Ok(0)
    }
}
