//! Where a chart's file goes.

use super::sources::Source;
use crate::terminal::files::Kind;
use crate::{Result, error};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use std::path::{Component, PathBuf};

const NOT_IN_ADDRESS: &AsciiSet = &CONTROLS.add(b' ').add(b'%').add(b'#').add(b'?').add(b':');

/// The file that a chart's image names. It must be an SVG inside the book, wherever links on the way lead.
pub(super) fn file_of(source: &Source, address: &str) -> Result<PathBuf> {
    let mut file = PathBuf::new();
    for part in std::path::absolute(source.beside(address)).unwrap_or_default().components() {
        if part == Component::ParentDir {
            _ = file.pop()
        } else {
            file.push(part)
        }
        file = file.canonicalize().unwrap_or(file);
    }
    if address.contains([':', '?', '#'])
        || !address.ends_with(".svg")
        || !file.starts_with(&source.book)
        || file.is_symlink()
    {
        let book = source.book.display();
        return Err(error!(
            "图表的图片应是 {book} 之内的 .svg 文件，用相对地址，实际是“{address}”",
            "a chart's image must be the relative address of an .svg file inside {book}, not \"{address}\""
        ));
    }
    Kind::SVG.check(&file).map(|()| file)
}

/// An address beside the chapter that nothing has yet.
pub(super) fn new_address(source: &Source, is_taken: impl Fn(&PathBuf) -> bool) -> Result<String> {
    let stem = source.path.file_stem().unwrap_or_default().to_string_lossy();
    for number in 1.. {
        let address = format!("./{}-{number}.svg", utf8_percent_encode(&stem, NOT_IN_ADDRESS));
        if !source.beside(&address).exists()
            && !source.text.contains(&address[2..])
            && !is_taken(&file_of(source, &address)?)
        {
            return Ok(address);
        }
    }
    unreachable!("some number is free")
}
