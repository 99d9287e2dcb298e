//! What the page's controls do: enter deeds with the time, and save, open or clear the log.

use super::Tabletop;
use super::dice::{Dice, fold};
use super::keeper::{Keeper, local_seconds};
use super::op::{Deed, LARGEST_MODIFIER, Op};
use super::stamp::Stamp;
use crate::games::text::widgets::split_after;
use crate::scene::Host;
use crate::{Text, text};
use serde::{Deserialize, Serialize};

/// Characters in one entry. A longer note becomes several, since an op has a limit and a note has none.
const LONGEST_ENTRY: usize = 15_000;

const CLEAR_QUESTION: Text = Text::new(
    "要清空这份日志吗？所有标签页里的它都会删除。想留底，请先导出。",
    "Clear this log? It is deleted in every tab. Export it first to keep a copy.",
);

/// What the boxes hold.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Entered {
    /// Dice in a roll beyond the first.
    extra_dice: u8,
    pub formula: String,
    pub modifier: i8,
    pub search: String,
}

#[derive(Default)]
pub(in crate::games::text) struct Ui {
    pub(super) keeper: Keeper,
    pub(super) entered: Entered,
    /// The page of found notes, from the newest.
    pub(super) page: usize,
}

fn enter(deed: Deed, host: &mut Host<'_>) {
    host.play(Op::new(Some(Stamp::at(local_seconds(host))), deed));
}

fn enter_note(note: &str, host: &mut Host<'_>) {
    let mut rest = note.trim();
    while !rest.is_empty() {
        let (entry, after) = split_after(rest, LONGEST_ENTRY);
        enter(Deed::Note(entry.to_owned()), host);
        rest = after.trim_start();
    }
}

fn offer_file(name: &str, contents: String, host: &mut Host<'_>) {
    let name: String = name.chars().filter(|letter| *letter != ':').collect();
    host.download(&format!("tabletop-{name}.json"), contents);
}

fn save_outcome(keeper: &Keeper) -> Text {
    match keeper.name {
        None => text!("日志还是空的，没有可保存的内容。", "The log is empty, so there is nothing to save."),
        Some(_) if keeper.is_unsaved() => text!("没有存上：请下载这份日志。", "Not saved: download the log instead."),
        Some(_) => text!("已保存。", "Saved."),
    }
}

fn obey_file_command(keeper: &mut Keeper, name: &str, value: &str, host: &mut Host<'_>) {
    match name {
        "save" => {
            keeper.keep(host);
            host.send_prompt("note");
            // The note in the box has yet to arrive, and a merge may reload the log, so the outcome is read later.
            host.after(0, "saved", "");
        }
        "saved" => host.notice(save_outcome(keeper)),
        "export" => offer_file(keeper.name.as_deref().unwrap_or("log"), host.playthrough().save(), host),
        "import" => host.open_file("file", ".json"),
        "file" => keeper.import(value, host),
        "new" => keeper.begin_another(host),
        "open" => keeper.open(value, host),
        "rescue" => {
            if let Some(rescue) = value.parse().ok().and_then(|index: usize| keeper.rescues.get(index)) {
                offer_file(&rescue.name, rescue.contents.clone(), host);
            }
        }
        "clear" => host.confirm(CLEAR_QUESTION, "cleared"),
        "cleared" => keeper.clear(host),
        _ => {}
    }
}

impl Tabletop {
    pub(super) fn dice_count(&self, ui: &Ui) -> u8 {
        ui.entered.extra_dice.saturating_add(1).min(self.most_dice)
    }

    fn enter_typed_roll(&self, typed: &str, host: &mut Host<'_>) {
        // People bring the command along from an ops file or a chat bot.
        let (folded, commands) = (fold(typed), ["/roll", "/r", ".r", "roll", "掷"]);
        let dice = commands.iter().find_map(|command| folded.trim().strip_prefix(command)).unwrap_or(typed);
        match Dice::parse(dice, self.most_dice) {
            Ok(dice) => enter(Deed::Roll(dice), host),
            Err(cause) => host.notice(text!("没有掷：{cause}。", "Not rolled: {cause}.", cause = cause.text())),
        }
    }

    pub(super) fn obey(&self, ui: &mut Ui, name: &str, value: &str, host: &mut Host<'_>) {
        let number = value.parse::<i64>().unwrap_or(0);
        match name {
            "note" => enter_note(value, host),
            "roll" => enter(Deed::Roll(Dice::plain(self.dice_count(ui), number as u8)), host),
            "dice" => {
                ui.entered.formula = value.to_owned();
                self.enter_typed_roll(value, host);
            }
            "add" => enter(Deed::Add { modifier: ui.entered.modifier, name: value.to_owned() }, host),
            "remove" => enter(Deed::Remove(value.to_owned()), host),
            "initiative" => enter(Deed::Initiative, host),
            "late" => enter(Deed::InitiativeOf(value.to_owned()), host),
            "next" => enter(Deed::Next, host),
            "count" => ui.entered.extra_dice = (number.clamp(1, self.most_dice.into()) - 1) as u8,
            "modifier" => ui.entered.modifier = number.clamp((-LARGEST_MODIFIER).into(), LARGEST_MODIFIER.into()) as i8,
            "search" => (ui.entered.search, ui.page) = (value.to_owned(), 0),
            "newer" => ui.page = ui.page.saturating_sub(1),
            "older" => ui.page += 1,
            _ => obey_file_command(&mut ui.keeper, name, value, host),
        }
    }
}
