//! The tabletop page: the log, the dice, the initiative list and the files.

use super::commands::{Entered, Ui};
use super::dice::{SIDES, fold};
use super::keeper::{Keeper, Rescue};
use super::op::LARGEST_MODIFIER;
use super::stamp::Stamp;
use super::{Member, Note, State, Tabletop, picture};
use crate::games::text::names::unaccented;
use crate::games::text::widgets::command;
use crate::kernel::error::excerpt;
use crate::scene::{Action, Context, Control, Host, Input, Screen, Tools, View};
use crate::{Text, text};
use serde::Deserialize;
use serde_json::{Value, json};

const NOTES_A_PAGE: usize = 20;

/// When a log began, from its name.
fn began(name: &str) -> String {
    let stamp = name.split('.').next().and_then(Stamp::parse);
    stamp.map_or_else(|| name.to_owned(), |stamp| stamp.to_string().replace('T', " "))
}

fn show_rescue(index: usize, rescue: &Rescue, controls: &mut Vec<Control>) {
    let began = began(&rescue.name);
    controls.push(Control::heading(match &rescue.damage {
        None => text!(
            "{began} 开始的日志没有存上：浏览器的存储已满或被禁用。关闭页面之前请先下载。",
            "The log begun {began} is not saved: the browser's storage is full or blocked. Download it before you close this page."
        ),
        Some(cause) => text!(
            "{began} 开始的日志读不出来（{cause}）。它已原样留在一旁，不会被覆盖。",
            "The stored log begun {began} cannot be read ({cause}). It is kept aside untouched.",
            cause = cause
        ),
    }));
    let download = Control::button(text!("下载这份日志", "Download that log"), Action::command("rescue", index));
    controls.push(Control::row(vec![download.primary(true)]));
}

fn initiative_controls(state: &State, ui: &Ui, controls: &mut Vec<Control>) {
    let reach = i64::from(LARGEST_MODIFIER);
    controls.extend([
        Control::heading(text!("先攻", "Initiative")),
        Control::number(
            text!("加值", "Modifier"),
            -reach..=reach,
            ui.entered.modifier.into(),
            Action::command("modifier", ""),
        ),
        Control::prompt(text!("名字", "Name"), Action::command("add", "")).submit(text!("加入", "Add")),
    ]);
    let roll_alone = |member: &Member| {
        let name = excerpt(&member.name);
        Control::button(text!("为“{name}”补掷", "Roll for {name}"), Action::command("late", &member.name))
    };
    controls.extend(state.latecomers().map(roll_alone));
    if let Some(first) = state.party.first() {
        let option = |name: &String| (name.clone(), Text::plain(excerpt(name)));
        let options = state.party.iter().map(|member| option(&member.name)).collect();
        controls.push(
            Control::select(text!("离场", "Leaving"), options, &*first.name, Action::command("remove", ""))
                .submit(text!("移除", "Remove")),
        );
    }
}

/// Every note can be found here, however long the log has grown.
fn notebook(state: &State, ui: &Ui) -> Control {
    // Upper case, because it also joins ß with ss and ς with σ.
    let searchable = |words: &str| unaccented(&fold(words)).to_uppercase();
    let wanted = searchable(ui.entered.search.trim());
    let is_found = |note: &&Note| wanted.is_empty() || searchable(&note.text).contains(&wanted);
    let line = |note: &Note| match &note.time {
        Some(time) => Text::plain(format_args!("{} {}  {}", time.date, time.minute(), note.text)),
        None => Text::plain(&note.text),
    };
    let mut found = state.notes.iter().map(AsRef::as_ref).rev().filter(is_found).skip(ui.page * NOTES_A_PAGE);
    let (lines, count) = (found.by_ref().take(NOTES_A_PAGE).map(line).collect(), state.notes.len());
    let contents = vec![
        Control::field(text!("包含", "Containing"), &ui.entered.search, 1, Action::command("search", ""))
            .submit(text!("查找", "Find")),
        Control::list(lines),
        Control::row(vec![
            command(text!("较新", "Newer"), "newer").enabled(ui.page > 0),
            command(text!("较早", "Older"), "older").enabled(found.next().is_some()),
        ]),
    ];
    Control::details(text!("全部笔记（{count}）", "All notes ({count})"), contents)
}

fn file_controls(state: &State, keeper: &Keeper, controls: &mut Vec<Control>) {
    controls.push(Control::heading(text!("这份日志", "This log")));
    controls.push(Control::row(vec![
        command(text!("保存", "Save"), "save"),
        command(text!("新日志", "New log"), "new").enabled(state.entries > 0),
        command(text!("导出", "Export"), "export"),
        command(text!("导入…", "Import…"), "import"),
        command(text!("清空…", "Clear…"), "clear"),
    ]));
    let others = keeper.stored_names.iter().rev().filter(|name| Some(*name) != keeper.name.as_ref());
    let options: Vec<_> = others.map(|name| (name.clone(), Text::plain(began(name)))).collect();
    if let Some(newest) = options.first().map(|option| option.0.clone()) {
        controls.push(
            Control::select(text!("其他日志", "Other logs"), options, &*newest, Action::command("open", ""))
                .submit(text!("打开", "Open")),
        );
    }
}

fn status(state: &State, keeper: &Keeper) -> Text {
    let storage = match (&keeper.name, state.entries) {
        _ if keeper.is_unsaved() => text!("没有存上！", "Not saved!"),
        (Some(_), _) => text!("已存在这个浏览器里。", "Stored in this browser."),
        (None, 0) => text!("写一条笔记或掷一次骰子，日志就开始了。", "Write a note or roll a die to begin a log."),
        (None, _) => text!("接着写，这份日志就会存下来。", "Write in this log, and it will be stored."),
    };
    if state.round == 0 {
        storage
    } else {
        text!("{turn}{storage}", "{turn} {storage}", turn = state.whose_turn(), storage = storage)
    }
}

impl View for Tabletop {
    type Ui = Ui;

    fn draw(&self, state: &State, context: &Context<'_, Self>) -> Screen {
        let ui = context.ui;
        let mut screen = Screen::new(picture::draw(state, context.narrow), status(state, &ui.keeper));
        // Undo and restart would take notes away with one key.
        (screen.tools, screen.millis) = (Tools::NONE, 420);
        let count = self.dice_count(ui);
        let die = |sides: &u8| {
            let label = if count == 1 { format!("d{sides}") } else { format!("{count}d{sides}") };
            Control::button(Text::plain(label), Action::command("roll", sides))
        };
        // Next comes first, directly under the list that it moves along.
        screen.controls.push(Control::row(vec![
            command(text!("下一位", "Next"), "next").enabled(state.round > 0).primary(state.round > 0),
            command(text!("掷先攻", "Roll initiative"), "initiative").enabled(!state.party.is_empty()),
        ]));
        let rows = SIDES.chunks(if context.narrow { 4 } else { SIDES.len() });
        screen.controls.extend(rows.map(|row| Control::row(row.iter().map(die).collect())));
        screen.controls.extend([
            Control::field(text!("骰式", "Formula"), &ui.entered.formula, 1, Action::command("dice", ""))
                .submit(text!("掷", "Roll")),
            Control::prompt(text!("笔记", "Note"), Action::command("note", "")).submit(text!("记下", "Write")),
        ]);
        for (index, rescue) in ui.keeper.rescues.iter().enumerate() {
            show_rescue(index, rescue, &mut screen.controls);
        }
        // On a phone the log is the first thing under the controls.
        if context.narrow {
            screen.aside.push(Control::log(6));
        } else {
            screen.controls.push(Control::log(10));
        }
        let (label, action) = (text!("骰子个数", "Dice per tap"), Action::command("count", ""));
        screen.aside.push(Control::number(label, 1..=self.most_dice.into(), count.into(), action));
        initiative_controls(state, ui, &mut screen.aside);
        file_controls(state, &ui.keeper, &mut screen.aside);
        screen.aside.push(notebook(state, ui));
        screen
    }

    fn react(&self, _state: &State, ui: &mut Ui, input: Input<'_>, host: &mut Host<'_>) {
        match input {
            Input::Opened { fresh } => ui.keeper.opened(fresh, host),
            Input::Changed { by_player: true } => {
                ui.page = 0;
                ui.keeper.keep(host);
            }
            Input::Changed { by_player: false } => ui.keeper.let_go(host),
            Input::Stored(key) if key.starts_with("tabletop.") => ui.keeper.follow(host),
            Input::Command(name, value) => self.obey(ui, name, value, host),
            _ => {}
        }
    }

    fn remember(ui: &Ui) -> Value {
        json!({"entered": ui.entered, "log": ui.keeper.remember()})
    }

    fn recall(ui: &mut Ui, memory: &Value) {
        ui.entered = Entered::deserialize(&memory["entered"]).unwrap_or_default();
        ui.keeper.recall(&memory["log"]);
    }

    fn sketch(&self, state: &State) -> Text {
        let turn = if state.round == 0 { Text::default() } else { state.whose_turn() };
        text!("{order}\n{turn}", "{order}\n{turn}", order = state.order(), turn = turn)
    }
}
