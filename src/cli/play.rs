//! `play`: any game in the terminal, a line at a time.

use crate::kernel::log::Detail;
use crate::kernel::{save, transcript};
use crate::scene::presenter::Presenter;
use crate::terminal::files::{Kind, has_reader_left, print, write};
use crate::terminal::game::PlayArgs;
use crate::terminal::{Context, Verdict};
use crate::{Lang, Outcome, Playthrough, Result, Text, error, text};
use clap::Args;
use std::io::BufRead;
use std::path::Path;

#[derive(Args)]
pub(super) struct Play {
    #[command(flatten)]
    play: PlayArgs,
    /// In a two-player game, play both seats instead of meeting a bot
    #[arg(long)]
    no_bot: bool,
}

/// The commands start with a colon, so that they never collide with a game's own words.
const COMMANDS: Text = Text::new(
    ":moves 列出走法  :hint 提示  :auto 自动走一步  :undo 撤销  :redo 重做  :restart 重来  :save 文件  :rules 规则  :quit 退出",
    ":moves  :hint  :auto  :undo  :redo  :restart  :save FILE  :rules  :quit",
);

struct Table {
    game: Playthrough,
    presenter: Box<dyn Presenter>,
    with_bot: bool,
    lang: Lang,
}

impl Play {
    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let (spec, ops) = self.play.open(context)?;
        let (info, lang) = (spec.facts(), context.lang);
        let game = save::replay(&spec, Some(ops.unwrap_or_default()), Detail::Lines)?;
        let mut table = Table { game, presenter: context.catalog.presenter(&spec)?, with_bot: !self.no_bot, lang };
        print(&format!(
            "{}\n{}\n{}\n{}",
            spec.title().get(lang),
            info.ops.get(lang),
            COMMANDS.get(lang),
            transcript::last_step(&table.game, lang)
        ))?;
        table.show()?;
        print("> ")?;
        for line in std::io::stdin().lock().split(b'\n') {
            let line = line.map_err(|cause| error!("无法读取输入：{cause}", "cannot read the input: {cause}"))?;
            match String::from_utf8_lossy(&line)
                .trim()
                .replacen('：', ":", usize::from(line.starts_with("：".as_bytes())))
                .as_str()
            {
                "" => {}
                ":quit" | ":q" => break,
                line => match table.obey(line) {
                    Err(cause) if !has_reader_left() => context.say(cause.text()),
                    done => done?,
                },
            }
            print("> ")?;
        }
        print(&format!("\n{}\n", table.game.digest()))?;
        Ok(Verdict::Passed)
    }
}

impl Table {
    fn obey(&mut self, line: &str) -> Result<()> {
        let lang = self.lang;
        let described =
            |op: &String| format!("{op:<16}{}\n", self.presenter.describe(self.game.position(), op).get(lang));
        let no_move = || error!("没有可提示的走法", "there is no move to suggest");
        match line.split_once(' ').unwrap_or((line, "")) {
            (":moves", _) => return print(&self.game.legal().iter().map(described).collect::<String>()),
            (":hint", _) => {
                let copy = save::replay(self.game.spec(), Some(self.game.ops().to_vec()), Detail::Silent)?;
                return print(&described(&copy.into_hint()?.ok_or_else(no_move)?));
            }
            (":rules", _) => {
                return print(
                    &self
                        .game
                        .spec()
                        .facts()
                        .rules
                        .iter()
                        .map(|rule| format!("{}\n", rule.get(lang)))
                        .collect::<String>(),
                );
            }
            (":save", path) if !path.is_empty() => {
                return write(Path::new(path.trim()), &Kind::SAVE, self.game.save().as_bytes());
            }
            (":auto", _) => self.step(&self.game.policy_op()?.ok_or_else(no_move)?)?,
            (":undo", _) if self.with_bot => self.presenter.take_back(&mut self.game),
            (":undo", _) => _ = self.game.undo(),
            (":redo", _) => _ = self.game.redo(),
            (":restart", _) => self.game.seek(0),
            (command, _) if command.starts_with(':') => return Err(COMMANDS.into()),
            _ => self.step(line)?,
        }
        self.show()
    }

    fn is_bot_turn(&self) -> bool {
        self.with_bot && self.presenter.is_bot_turn(self.game.position())
    }

    fn step(&mut self, op: &str) -> Result<()> {
        if self.game.step(op)? == Outcome::Ignored {
            return Err(error!("这一局已经结束；可以 :undo 或 :restart", "the game is over; try :undo or :restart"));
        }
        // Only the log lines are shown, because the op itself may be a sealed choice.
        print(transcript::last_step(&self.game, self.lang).split_once('\n').map_or("", |(_, lines)| lines))
    }

    /// Lets the bot move, then prints the position.
    fn show(&mut self) -> Result<()> {
        while self.is_bot_turn()
            && let Some(op) = self.game.policy_op()?
        {
            self.step(&op)?;
        }
        let ending =
            if self.game.is_over() { text!("本局结束。\n", "The game is over.\n") } else { Text::default() };
        print(&format!("\n{}\n{}", self.presenter.sketch(self.game.position()).get(self.lang), ending.get(self.lang)))
    }
}
