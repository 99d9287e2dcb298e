//! What the import tells the author: what it left out, and what it had to guess.

use super::Draft;
use super::passages::Source;
use crate::games::text::names::{Names, quoted_list};
use crate::games::text::story::spec::Ending;
use crate::kernel::error::excerpt;
use crate::{Text, text};

/// Warnings given, and so kinds of macro named. Real stories use a few dozen.
const MOST_WARNINGS: usize = 500;

struct MacroUse {
    name: String,
    count: u32,
    first_in: Text,
}

#[derive(Default)]
pub(super) struct Warnings {
    lines: Vec<Text>,
    macro_names: Names,
    macros: Vec<MacroUse>,
    endings: Option<Text>,
}

impl Warnings {
    pub fn add(&mut self, source: &Source, cause: &Text) {
        self.push(text!("{place}：{cause}", "{place}: {cause}", place = source.place(), cause = cause));
    }

    pub fn push(&mut self, line: Text) {
        if self.lines.len() <= MOST_WARNINGS {
            self.lines.push(line);
        }
    }

    pub fn count_macro(&mut self, name: &str, source: &Source) {
        if let Some(known) = self.macro_names.get(name) {
            self.macros[known as usize].count += 1;
        } else if self.macros.len() <= MOST_WARNINGS {
            self.macro_names.number(name);
            self.macros.push(MacroUse { name: excerpt(name), count: 1, first_in: source.place() });
        }
    }

    pub fn name_guessed_endings(&mut self, drafts: &[Draft<'_>]) {
        let mut endings: Vec<&Draft<'_>> = drafts.iter().filter(|draft| draft.ending != Ending::None).collect();
        // The list may be cut short, and the briefest are the likeliest to be unwritten.
        endings.sort_by_key(|draft| draft.body.text.len() > "TODO: write this passage".len());
        let names: Vec<&str> = endings.iter().map(|draft| draft.source.name.as_str()).collect();
        let guess = match names.len() {
            0 => text!("也没有哪一段看起来像结局", "and none looks like one"),
            _ => text!(
                "所以把这些当作结局：{names}",
                "so these are taken as endings: {names}",
                names = quoted_list(&names)
            ),
        };
        self.endings = Some(text!(
            "没有段落标明是结局，{guess}。要自己指定，就给每个结局加上 end、win 或 lose 标签，如“:: 名字 [end]”",
            "no passage is tagged as an ending, {guess}. To choose them yourself, tag each one end, win or lose, as in \":: Name [end]\"",
            guess = guess
        ));
    }

    pub fn finish(mut self) -> Vec<Text> {
        self.lines.extend(self.macros.iter().map(|MacroUse { name, count, first_in }| {
            text!(
                "宏 {name} 不会运行：共 {count} 处，首见于{place}",
                "the macro {name} is not run: {count} in all, first in {place}",
                place = first_in
            )
        }));
        if self.lines.len() > MOST_WARNINGS {
            self.lines.truncate(MOST_WARNINGS);
            self.lines.push(text!("其余的警告从略", "further warnings are left out"));
        }
        self.lines.extend(self.endings);
        self.lines
    }
}
