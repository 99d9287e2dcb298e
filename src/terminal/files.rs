//! Reading files as people save them, and writing output whole or not at all.

use crate::kernel::error::excerpt;
use crate::kernel::json::check_size;
use crate::kernel::limits::FILE_BYTES;
use crate::kernel::link;
use crate::{Error, ErrorKind, Result, error};
use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE};
use std::io::{self, Read, Write};
use std::path::Path;

/// A text file, or stdin for `-`. Errors name the file.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    let read = || {
        let mut bytes = Vec::new();
        let source: Box<dyn Read> =
            if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(std::fs::File::open(path)?) };
        source.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    let bytes = read()
        .map_err(|cause: io::Error| error!("无法读取：{cause}", "cannot read it: {cause}").with_kind(ErrorKind::Io));
    bytes.and_then(|bytes| decode(&bytes)).map_err(|cause| about(path, cause))
}

/// Whether an argument in the place of a file is a link instead.
pub(crate) fn is_link(argument: &Path) -> bool {
    !argument.exists() && link::is_link(&argument.to_string_lossy())
}

/// A file's text, or the argument itself if it is a link.
pub(crate) fn read_text_or_link(argument: &Path) -> Result<String> {
    if is_link(argument) { Ok(argument.to_string_lossy().into_owned()) } else { read_text(argument) }
}

/// Puts a file's name in front of an error.
pub(crate) fn about(path: &Path, cause: Error) -> Error {
    let name = path.display().to_string();
    cause.at(&if is_link(path) { excerpt(&name) } else { name })
}

/// UTF-8, UTF-16 or GB18030. `web/shell/files.js` decides in the same order.
fn decode(bytes: &[u8]) -> Result<String> {
    check_size(bytes.len())?;
    let (encodings, start) = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, bom)), _) => (vec![encoding], bom),
        (None, [_, 0, ..]) => (vec![UTF_16LE], 0),
        (None, [0, ..]) => (vec![UTF_16BE], 0),
        _ => (vec![UTF_8, GB18030], 0),
    };
    let text = encodings
        .iter()
        .find_map(|encoding| encoding.decode_without_bom_handling_and_without_replacement(&bytes[start..]));
    text.map(Into::into).ok_or_else(|| {
        error!("这不是 UTF-8、UTF-16 或 GB18030 编码的文本", "this is not text in UTF-8, UTF-16 or GB18030")
    })
}

/// Writes to a temporary file beside `path` and renames it, so a failure leaves the old file.
pub(crate) fn write_whole(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        // A device or a pipe, such as /dev/stdout, cannot be replaced.
        if path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return std::fs::write(path, contents);
        }
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        // Made like any other file, since a web server must be able to read it.
        let mut file = tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
        file.write_all(contents)?;
        file.persist(&path).map(drop).map_err(|failure| failure.error)
    };
    write()
        .map_err(|cause| about(path, error!("无法写入：{cause}", "cannot write it: {cause}").with_kind(ErrorKind::Io)))
}

/// Writes a result to stdout.
pub(crate) fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())
        .and_then(|()| out.flush())
        .map_err(|cause| error!("无法写出结果：{cause}", "cannot write the output: {cause}"))
}

/// Writes a result to a file, or to stdout if there is none.
pub(crate) fn deliver(path: Option<&Path>, text: &str) -> Result<()> {
    path.map_or_else(|| print(text), |path| write_whole(path, text.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "{\"name\":\"三消\"}";
        let wide = |order: fn(u16) -> [u8; 2], bom: &str| {
            format!("{bom}{text}").encode_utf16().flat_map(order).collect::<Vec<_>>()
        };
        let forms = [
            format!("\u{feff}{text}").into_bytes(),
            GB18030.encode(text).0.into_owned(),
            wide(u16::to_le_bytes, "\u{feff}"),
            wide(u16::to_be_bytes, "\u{feff}"),
            wide(u16::to_le_bytes, ""),
            wide(u16::to_be_bytes, ""),
        ];
        assert!(forms.iter().all(|bytes| decode(bytes).unwrap() == text));
        assert!(decode(b"\x89PNG\xff\xff").unwrap_err().to_string().contains("not text"));
    }
}
