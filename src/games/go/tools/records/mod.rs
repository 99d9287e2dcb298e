//! Finding SGF files and reading them.

use crate::games::go::sgf::declared_encoding;
use crate::terminal::files::{self, about};
use crate::{Error, Result, error};
use std::path::{Path, PathBuf};

/// A collection of about 150,000 games. A larger one must be split, since a file is read whole.
const MOST_MEGABYTES: u64 = 256;

fn unreadable(path: &Path, cause: std::io::Error) -> Error {
    about(path, error!("无法读取：{cause}", "cannot read it: {cause}"))
}

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    // A device or a pipe might never end.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(about(path, error!("这不是普通文件", "this is not a regular file")));
    }
    std::fs::read(path).map_err(|cause| unreadable(path, cause))
}

/// The text of an SGF file.
pub(super) fn read_sgf(path: &Path) -> Result<String> {
    if path.metadata().is_ok_and(|found| found.len() > MOST_MEGABYTES << 20) {
        let cause = error!(
            "文件超过了 {MOST_MEGABYTES} MB 的上限；请把它拆开",
            "the file is larger than the limit of {MOST_MEGABYTES} MB; split it"
        );
        return Err(about(path, cause));
    }
    decode(&read_bytes(path)?).map_err(|cause| about(path, cause))
}

/// `path` itself, or every `.sgf` file under it in name order.
pub(super) fn find(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.metadata().map_err(|cause| unreadable(path, cause))?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut found = Vec::new();
    for entry in
        path.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>).map_err(|cause| unreadable(path, cause))?
    {
        // Links to folders are not followed, so a cycle cannot trap the walk.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            found.extend(find(&entry.path())?);
        } else if entry.path().extension().is_some_and(|ending| ending.eq_ignore_ascii_case("sgf")) {
            found.push(entry.path());
        }
    }
    found.sort();
    Ok(found)
}

fn decode(bytes: &[u8]) -> Result<String> {
    files::decode(bytes, declared_encoding(bytes).as_deref())
}

#[cfg(test)]
mod tests;
