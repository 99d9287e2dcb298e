//! The folders of `src` depend on one another in one direction, and the shared ones know no game.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const SHARED: [&str; 4] = ["kernel", "scene", "lab", "stage"];
const HOSTS: [&str; 4] = ["cli", "wasm", "stage", "site"];
/// Ids that are everyday words too, and so count only as a whole string.
const PLAIN_WORDS: [&str; 7] = ["go", "text", "paper", "story", "lane", "bases", "logistic"];

/// What a file says outside its tests.
#[derive(Default)]
struct Reading {
    /// Paths from the crate's root.
    paths: Vec<Vec<String>>,
    /// Identifiers and literals, doc comments included but not their examples.
    words: Vec<String>,
    macros: Vec<String>,
    test_modules: Vec<String>,
    in_example: bool,
}

impl Reading {
    fn take(&mut self, code: TokenStream, module: &[String]) {
        let tokens: Vec<TokenTree> = code.into_iter().collect();
        let mut rest = &tokens[..];
        while let [token, after @ ..] = rest {
            let (word, whole) = (text_of(token), rest);
            let ahead = |count: usize| after.get(count).map(text_of).unwrap_or_default();
            rest = after;
            match token {
                TokenTree::Group(group) if is_test_attribute(group.stream()) => {
                    if ahead(0) == "mod" {
                        self.test_modules.push([module, &[ahead(1)]].concat().join("/"));
                    }
                    rest = &after[after.iter().position(ends_item).map_or(after.len(), |end| end + 1)..];
                }
                TokenTree::Group(group) => self.take(group.stream(), module),
                _ if word == "mod" && after.get(1).is_some_and(|body| matches!(body, TokenTree::Group(_))) => {
                    let TokenTree::Group(body) = &after[1] else { unreachable!() };
                    self.take(body.stream(), &[module, &[ahead(0)]].concat());
                    rest = &after[2..];
                }
                _ if word == "macro_rules" => self.macros.push(ahead(1)),
                _ if matches!(&*word, "crate" | "super") && ahead(0) == ":" => {
                    rest = read_path(whole, module.to_vec(), &mut self.paths);
                }
                _ if word.contains("```") => self.in_example ^= true,
                _ if !self.in_example => self.words.push(word),
                _ => {}
            }
        }
    }
}

fn text_of(token: &TokenTree) -> String {
    if let TokenTree::Group(_) = token { String::new() } else { token.to_string() }
}

fn is_test_attribute(inside: TokenStream) -> bool {
    let mut tokens = inside.into_iter();
    tokens.next().is_some_and(|name| text_of(&name) == "cfg")
        && tokens.next().is_some_and(|when| {
            ["(test)", "(all(test,"].iter().any(|start| when.to_string().replace(' ', "").starts_with(start))
        })
}

fn ends_item(token: &TokenTree) -> bool {
    text_of(token) == ";" || matches!(token, TokenTree::Group(body) if body.delimiter() == Delimiter::Brace)
}

/// Reads a path or a tree of them, such as `crate::{a, b::{c, d}}`, and returns what follows it.
fn read_path<'a>(mut tokens: &'a [TokenTree], mut path: Vec<String>, found: &mut Vec<Vec<String>>) -> &'a [TokenTree] {
    while let [token, rest @ ..] = tokens {
        match token {
            TokenTree::Group(tree) if tree.delimiter() == Delimiter::Brace => {
                let inside: Vec<TokenTree> = tree.stream().into_iter().collect();
                for branch in inside.split(|token| text_of(token) == ",").filter(|branch| !branch.is_empty()) {
                    read_path(branch, path.clone(), found);
                }
                return rest;
            }
            TokenTree::Ident(name) if name == "crate" => path.clear(),
            TokenTree::Ident(name) if name == "super" => _ = path.pop(),
            TokenTree::Ident(name) => path.push(name.to_string()),
            _ => break,
        }
        let goes_on = rest.len() > 2 && rest[..2].iter().all(|colon| text_of(colon) == ":");
        tokens = &rest[if goes_on { 2 } else { 0 }..];
        if !goes_on {
            break;
        }
    }
    found.push(path);
    tokens
}

/// The source of each file, by its path under `src`.
type Sources = BTreeMap<String, String>;

fn sources(folder: &Path, prefix: &str) -> Sources {
    let mut found = Sources::new();
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            found.extend(sources(&entry.path(), &format!("{name}/")));
        } else if name.ends_with(".rs") {
            found.insert(name, std::fs::read_to_string(entry.path()).unwrap());
        }
    }
    found
}

fn module_of(file: &str) -> Vec<String> {
    file.trim_end_matches(".rs").split('/').filter(|part| !matches!(*part, "mod" | "lib")).map(str::to_owned).collect()
}

struct Crate {
    files: BTreeMap<String, Reading>,
    folders: BTreeSet<String>,
    /// The folder behind each name at the crate's root.
    exports: BTreeMap<String, String>,
}

impl Crate {
    fn new(sources: &Sources) -> Self {
        let read = |(file, source): (&String, &String)| {
            let mut reading = Reading::default();
            // The root's `use` lines leave out the `crate::` that they mean.
            let source = if file == "lib.rs" { source.replace("pub use ", "pub use crate::") } else { source.clone() };
            reading.take(source.parse().unwrap(), &module_of(file));
            (file.clone(), reading)
        };
        let mut files: BTreeMap<_, _> = sources.iter().map(read).collect();
        let tests: Vec<String> = files.values().flat_map(|reading| reading.test_modules.clone()).collect();
        files.retain(|file, _| !tests.iter().any(|test| Path::new(&module_of(file).join("/")).starts_with(test)));
        let folders = files.keys().filter_map(|file| Some(file.rsplit_once('/')?.0.to_owned())).collect();
        let items = files["lib.rs"].paths.iter().map(|path| (path[path.len() - 1].clone(), path[0].clone()));
        let macros = files.iter().flat_map(|(file, reading)| {
            reading.macros.iter().filter_map(|name| Some((name.clone(), module_of(file).first()?.clone())))
        });
        let exports = macros.chain(items).collect();
        Self { files, folders, exports }
    }

    /// The top folder that a path lies in, where each family counts as one.
    fn folder_of(&self, path: &[String]) -> Option<String> {
        let family = path.get(..2).filter(|_| path[0] == "games").map(|names| names.join("/"));
        let own = [family, path.first().cloned()].into_iter().flatten().find(|name| self.folders.contains(name));
        own.or_else(|| self.exports.get(path.first()?).cloned())
    }

    /// For each folder, those that it imports, with one place where it does.
    fn imports(&self) -> BTreeMap<String, BTreeMap<String, String>> {
        let mut imports = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (file, reading) in &self.files {
            let Some(from) = self.folder_of(&module_of(file)) else { continue };
            for path in &reading.paths {
                if let Some(to) = self.folder_of(path).filter(|to| *to != from) {
                    imports.entry(from.clone()).or_default().insert(to, format!("{file} uses {}", path.join("::")));
                }
            }
        }
        imports
    }

    fn faults(&self, ids: &[&str]) -> Vec<String> {
        let (imports, mut faults) = (self.imports(), Vec::new());
        let leads = |from: &String, to: &String| {
            let mut reached = BTreeSet::from([from]);
            for _ in &imports {
                reached.extend(
                    reached.clone().into_iter().filter_map(|folder| imports.get(folder)).flat_map(BTreeMap::keys),
                );
            }
            reached.contains(to)
        };
        for (from, to, place) in
            imports.iter().flat_map(|(from, own)| own.iter().map(move |(to, place)| (from, to, place)))
        {
            if from.starts_with("games/") && (to.starts_with("games/") || HOSTS.contains(&&**to)) {
                faults.push(format!("a family imports {to}: {place}"));
            } else if leads(to, from) {
                faults.push(format!("{from} and {to} lie on a cycle: {place}"));
            }
        }
        let families =
            self.folders.iter().filter_map(|folder| folder.strip_prefix("games/")).filter(|name| !name.contains('/'));
        let names: BTreeSet<&str> = families.chain(ids.iter().copied()).chain(["builtin"]).collect();
        for (file, reading) in
            self.files.iter().filter(|(file, _)| SHARED.iter().any(|top| Path::new(file).starts_with(top)))
        {
            let named = names.iter().filter(|name| reading.words.iter().any(|word| is_naming(word, name)));
            faults.extend(named.map(|name| format!("{file} names {name}")));
        }
        faults
    }
}

fn is_naming(word: &str, name: &str) -> bool {
    if PLAIN_WORDS.contains(&name) {
        return word == format!("\"{name}\"") && !matches!(name, "text" | "paper");
    }
    word.to_lowercase()
        .replace("match-3", "match3")
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .any(|part| part == name)
}

#[test]
fn the_layers_point_one_way() {
    let ids: Vec<_> = ashdeck::Catalog::builtin().games().iter().map(|info| info.id).collect();
    let faults = Crate::new(&sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "")).faults(&ids);
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn planted_faults_are_found() {
    let faults = |file: &str, planted: &str| {
        let sound = [
            ("lib.rs", "pub use catalog::{Catalog, Other};"),
            ("catalog/mod.rs", "use crate::lab::Study;"),
            ("cli/mod.rs", "use crate::Catalog;"),
            ("games/chess/mod.rs", "use crate::{kernel::Game, Catalog};"),
            ("games/darts/mod.rs", ""),
            ("kernel/mod.rs", "#[cfg(test)] mod tests; #[cfg(test)] fn f() { crate::Catalog::builtin() }"),
            ("kernel/tests.rs", "use crate::games::chess;"),
            ("lab/mod.rs", "/// ```\n/// chess();\n/// ```\nuse super::kernel::Game;"),
        ];
        let with_plant =
            |(own, source): (&str, &str)| (own.to_owned(), [source, if own == file { planted } else { "" }].concat());
        Crate::new(&sound.map(with_plant).into()).faults(&["go"]).join("\n")
    };
    assert_eq!(faults("", ""), "");
    for (file, planted, fault) in [
        ("lab/mod.rs", "use crate::{kernel, Other as Mine};", "lab and catalog lie on a cycle: lab/mod.rs uses Other"),
        ("kernel/mod.rs", "fn f() { vec![crate::Catalog::new()]; }", "kernel and catalog lie on a cycle"),
        ("kernel/mod.rs", "mod inner { use super::super::lab::*; }", "kernel and lab lie on a cycle"),
        ("games/chess/mod.rs", "use super::darts::Board;", "a family imports games/darts"),
        ("games/chess/mod.rs", "use crate::cli::Context;", "a family imports cli"),
        ("lab/mod.rs", "fn is_chess() {}", "lab/mod.rs names chess"),
        ("kernel/mod.rs", "const ID: &str = \"go\";", "kernel/mod.rs names go"),
    ] {
        assert!(faults(file, planted).contains(fault), "{planted}: {}", faults(file, planted));
    }
}
