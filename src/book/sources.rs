//! The files of a book, and edits that leave every other byte of one as it is.

use crate::terminal::files::{about, read_text, write_whole};
use crate::{ErrorKind, Result, error};
use mdbook_preprocessor::config::Config;
use std::ops::Range;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const MARKDOWN: [&str; 2] = ["md", "markdown"];
const HTML: [&str; 2] = ["html", "htm"];

/// A span of the source, and what takes its place.
pub(super) type Edit = (Range<usize>, String);

pub(crate) struct Source {
    pub(super) path: PathBuf,
    pub(super) text: String,
    /// The folder that its charts must stay inside.
    pub(super) book: PathBuf,
}

fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

/// Whether `check` takes this for prose rather than a claims file.
pub(crate) fn is_prose(path: &Path) -> bool {
    path.is_dir() || ends_in(path, &MARKDOWN) || ends_in(path, &HTML)
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

impl Source {
    /// A file, or every chapter in a folder. Of an mdBook that is its sources alone.
    pub fn all_in(path: &Path) -> Result<Vec<Self>> {
        let unreadable = |cause: String| {
            about(path, error!("无法读取：{cause}", "cannot read it: {cause}").with_kind(ErrorKind::Io))
        };
        let given = if path.is_dir() { path } else { folder_of(path) };
        let given = given.canonicalize().map_err(|cause| unreadable(cause.to_string()))?;
        let around = std::env::current_dir()
            .ok()
            .filter(|here| !path.is_dir() && given.starts_with(here) && here.parent().is_some());
        let mdbook = given.ancestors().find(|folder| folder.join("book.toml").is_file()).map(Path::to_owned);
        let book = mdbook.or(around).unwrap_or(given);
        let is_wanted = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let config = Config::from_disk(entry.path().with_file_name("book.toml")).ok();
            let is_built = config.is_some_and(|config| config.build.build_dir == Path::new(&*name));
            entry.depth() == 0 || !(name.starts_with('.') || name == "node_modules" || is_built)
        };
        let mut sources = Vec::new();
        for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_wanted) {
            let path = entry.map_err(|cause| unreadable(cause.to_string()))?.into_path();
            if path.is_file() && is_prose(&path) {
                sources.push(Self { text: read_text(&path)?, path, book: book.clone() });
            }
        }
        Ok(sources)
    }

    pub(super) fn is_markdown(&self) -> bool {
        !ends_in(&self.path, &HTML)
    }

    /// `FILE:LINE`.
    pub(super) fn place(&self, offset: usize) -> String {
        format!("{}:{}", self.path.display(), 1 + self.text[..offset].matches('\n').count())
    }

    /// The file that a relative address in this one names.
    pub(super) fn beside(&self, address: &str) -> PathBuf {
        folder_of(&self.path).join(&*percent_encoding::percent_decode_str(address).decode_utf8_lossy())
    }

    /// What starts another line like the one at `offset`: this file's line end, and any indent or quotation marks.
    pub(super) fn line_break_at(&self, offset: usize) -> String {
        let line = &self.text[self.text[..offset].rfind('\n').map_or(0, |end| end + 1)..offset];
        let margin = line.chars().take_while(|letter| " \t>".contains(*letter));
        String::from_iter((if self.text.contains("\r\n") { "\r\n" } else { "\n" }).chars().chain(margin))
    }

    pub(super) fn edited(&self, mut edits: Vec<Edit>) -> String {
        edits.sort_by_key(|(span, _)| span.start);
        let (mut text, mut done) = (String::new(), 0);
        // An edit inside a table that is replaced whole has nothing left to change.
        for (span, new) in edits {
            if span.start >= done {
                text.extend([&self.text[done..span.start], &new]);
                done = span.end;
            }
        }
        text + &self.text[done..]
    }

    /// The file's bytes once edited, with any byte-order mark.
    pub(super) fn rewritten(&self, edits: Vec<Edit>) -> Result<Vec<u8>> {
        let bytes = std::fs::read(&self.path).unwrap_or_default();
        match bytes.strip_suffix(self.text.as_bytes()) {
            Some(mark @ (b"" | b"\xef\xbb\xbf")) => Ok([mark, self.edited(edits).as_bytes()].concat()),
            _ => Err(about(
                &self.path,
                error!(
                    "没有改写：这个文件不是 UTF-8，或者在检查期间被改动了",
                    "not rewritten: the file is not UTF-8, or it changed during the check"
                ),
            )),
        }
    }
}

/// Writes a file unless it is already so, since a write makes a watching server rebuild.
pub(super) fn write_if_changed(path: &Path, contents: &[u8]) -> Result<()> {
    if std::fs::read(path).is_ok_and(|old| old == contents) { Ok(()) } else { write_whole(path, contents) }
}
