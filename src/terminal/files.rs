//! Reading files as people save them, and writing output whole or not at all.

pub(crate) use super::encoding::decode;
pub(crate) use super::kind::Kind;

use super::encoding::Decoded;
use super::options::Options;
use crate::kernel::error::excerpt;
use crate::kernel::json::check_size;
use crate::kernel::limits::FILE_BYTES;
use crate::kernel::link;
use crate::{Error, ErrorKind, Result, error, text};
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static READER_LEFT: AtomicBool = AtomicBool::new(false);

#[cfg(test)]
thread_local! {
    /// What stands for stdout in unit tests.
    pub(crate) static PRINTED: std::cell::RefCell<String> = Default::default();
}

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
    let decoded = bytes.and_then(|bytes| {
        check_size(bytes.len())?;
        Decoded::new(&bytes, Options::get().encoding, None)
    });
    let Decoded { text, note } = decoded.map_err(|cause| about(path, cause))?;
    if let Some(note) = note {
        let file = path.display();
        Options::get().say(&text!("提示：{file}：{note}", "note: {file}: {note}", note = note));
    }
    Ok(text)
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
    cause.at(&name_of(path))
}

/// What a message calls a file, or a link given in its place.
pub(crate) fn name_of(argument: &Path) -> String {
    let name = argument.display().to_string();
    if is_link(argument) { excerpt(&name) } else { name }
}

/// Writes a whole file, unless that would replace one of another kind.
pub(crate) fn write(path: &Path, kind: &Kind, contents: &[u8]) -> Result<()> {
    kind.check(path)?;
    write_whole(path, contents)
}

/// Writes to a temporary file beside `path` and renames it, so a failure leaves the old file.
/// It replaces anything: call [`Kind::check`] first, or use [`write`].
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
        .inspect_err(note_closed_pipe)
        .map_err(|cause| about(path, error!("无法写入：{cause}", "cannot write it: {cause}").with_kind(ErrorKind::Io)))
}

/// Writes a result to stdout.
#[cfg(not(test))]
pub(crate) fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())
        .and_then(|()| out.flush())
        .inspect_err(note_closed_pipe)
        .map_err(|cause| error!("无法写出结果：{cause}", "cannot write the output: {cause}").with_kind(ErrorKind::Io))
}

#[cfg(test)]
pub(crate) fn print(text: &str) -> Result<()> {
    PRINTED.with_borrow_mut(|printed| printed.push_str(text));
    Ok(())
}

fn note_closed_pipe(cause: &io::Error) {
    READER_LEFT.fetch_or(cause.kind() == io::ErrorKind::BrokenPipe, Relaxed);
}

/// Whether output failed because its reader had seen enough, as with `| head`.
pub(crate) fn has_reader_left() -> bool {
    READER_LEFT.load(Relaxed)
}

/// Writes a result to a file, or to stdout if there is none.
pub(crate) fn deliver(path: Option<&Path>, kind: &Kind, text: &str) -> Result<()> {
    path.map_or_else(|| print(text), |path| write(path, kind, text.as_bytes()))
}
