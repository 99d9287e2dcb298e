//! Joins ES modules into one classic script, since a page opened from a file cannot import.
//!
//! A real bundler would make `cargo install` need Node. This one knows only the forms that web/
//! uses: `import { a } from './b.js';` at the top of a file, and `export` before a declaration.

use crate::Result;
use std::fs;
use std::path::{Path, PathBuf};

pub fn link(entry: &Path) -> Result<String> {
    let mut linker = Linker::default();
    linker.add(entry)?;
    Ok(format!("(()=>{{'use strict';\n{}}})();", linker.script))
}

#[derive(Default)]
struct Linker {
    started: Vec<PathBuf>,
    finished: Vec<usize>,
    script: String,
}

impl Linker {
    /// Adds a module after those that it imports, and returns its number.
    fn add(&mut self, path: &Path) -> Result<usize> {
        let path = path.canonicalize().map_err(|cause| format!("{}: {cause}", path.display()))?;
        if let Some(number) = self.started.iter().position(|seen| *seen == path) {
            return if self.finished.contains(&number) {
                Ok(number)
            } else {
                Err(format!("{} imports itself in a cycle", path.display()).into())
            };
        }
        let number = self.started.len();
        self.started.push(path.clone());
        let source = without_comments(&fs::read_to_string(&path)?);
        let (mut body, mut exports, mut rest) = (String::new(), Vec::new(), source.as_str());
        while let Some(import) = rest.strip_prefix("import ") {
            let unreadable =
                || format!("{}: an import is not of the form `import {{ a }} from './b.js';`", path.display());
            let (names, after) = import.split_once(" from '").ok_or_else(unreadable)?;
            let (file, after) = after.split_once("';\n").ok_or_else(unreadable)?;
            body += &format!("const {names}=module{};\n", self.add(&path.with_file_name(file))?);
            rest = after;
        }
        for line in rest.lines() {
            let declaration = line.strip_prefix("export ");
            exports.extend(declaration.and_then(|words| words.trim_start_matches("async ").split([' ', '(']).nth(1)));
            body += declaration.unwrap_or(line);
            body.push('\n');
        }
        self.script += &format!("const module{number}=(()=>{{\n{body}return{{{}}}}})();\n", exports.join(","));
        self.finished.push(number);
        Ok(number)
    }
}

/// Drops indentation, blank lines, whole-line comments and JSDoc.
fn without_comments(source: &str) -> String {
    let mut pieces = source.split("/**");
    let head = pieces.next().unwrap_or("").to_owned();
    let code = pieces.fold(head, |code, piece| code + piece.split_once("*/").map_or("", |(_, after)| after));
    code.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with("//"))
        .flat_map(|line| [line, "\n"])
        .collect()
}
