//! The map, the achievements, the wait for a level, and what stands beside every screen.

use super::awards::{self, AWARDS, Award};
use super::commands::CHEATS;
use super::progress::{Count, Progress};
use super::{Page, Ui, chamber, label};
use crate::games::grainfall::campaign::{CHAPTERS, LEVELS, Slot};
use crate::scene::{Action, Area, Control, Ink, Node, Scene, Screen};
use crate::{Text, text};

pub(super) fn button(words: Text, command: &'static str) -> Control {
    Control::button(words, Action::command(command, ""))
}

/// Every other screen leads back to the level in play.
pub(super) fn back(ui: &Ui) -> Control {
    button(text!("继续：{title}", "Back to {title}", title = ui.attempt.mode.title()), "back")
}

fn draw_tile(scene: &mut Scene, tile: Area, slot: Slot, progress: &Progress) {
    let x = tile.x + tile.width / 2.0;
    let id = |drop: f32| Node::label(x, tile.y + drop, 14.0, Text::plain(slot.id())).fit(tile.width - 4.0);
    if !progress.is_open(slot) {
        scene.add(tile.node(9.0).fill(Ink::Well));
        return scene.add(id(21.0).alpha(0.4));
    }
    let (edge, weight) = if slot == progress.current() { (Ink::Accent, 2.5) } else { (Ink::Line, 1.0) };
    scene.add(tile.node(9.0).fill(Ink::Surface).stroke(edge, weight));
    scene.add(id(13.0));
    for star in 0..3 {
        let ink = if star < progress.stars[slot.0] { Ink::Yellow } else { Ink::Line };
        scene.add(chamber::star(5, 6.0, 2.8).fill(ink).at(x + 13.0 * (f32::from(star) - 1.0), tile.y + 31.0));
    }
    scene.on_click(tile, Action::command("level", slot.id()));
}

pub(super) fn map(ui: &Ui, narrow: bool) -> Screen {
    let (width, left, pitch, gap) = if narrow { (340.0, 70.0, 45.0, 3.0) } else { (560.0, 164.0, 50.0, 6.0) };
    let (progress, step) = (&ui.progress, (width - left) / 6.0);
    let mut scene = Scene::new(width, pitch * 10.0, text!("十章关卡的地图", "The map of the ten chapters"));
    for (index, chapter) in CHAPTERS.iter().enumerate() {
        let (top, number) = (pitch * index as f32, index + 1);
        scene.add(label(2.0, top + 13.0, 11.0, text!("第 {number} 章", "Chapter {number}")).fill(Ink::Muted));
        scene.add(
            label(2.0, top + 30.0, if narrow { 13.0 } else { 15.0 }, chapter.title.clone()).bold().fit(left - 6.0),
        );
        for slot in Slot::in_chapter(index) {
            let tile = Area::new(left + step * slot.place().1 as f32, top + 2.0, step - gap, 42.0);
            draw_tile(&mut scene, tile, slot, progress);
        }
    }
    let cleared = progress.cleared();
    let mut screen = Screen::new(
        scene,
        text!("已通过 {cleared} / {LEVELS} 关。选一关。", "{cleared} of {LEVELS} levels won. Pick one."),
    );
    let open = Slot::all().filter(|slot| progress.is_open(*slot)).map(|slot| (slot.id(), Text::plain(slot.id())));
    let list =
        Control::select(text!("关卡", "Level"), open.collect(), progress.current().id(), Action::command("level", ""));
    screen.controls.push(Control::row(vec![back(ui)]));
    screen.aside.push(list.submit(text!("开始", "Play")));
    screen.on_key("Enter", Action::command("campaign", ""));
    screen
}

pub(super) fn achievements(ui: &Ui, narrow: bool) -> Screen {
    let ((width, scale), held) = (if narrow { (340.0, 0.85) } else { (560.0, 1.0) }, ui.progress.get(Count::Awards));
    let about = text!("成就。已获得：{names}", "Achievements. Earned: {names}", names = awards::names(held));
    let (pitch, inset) = (52.0 * scale, 44.0 * scale * scale);
    let mut scene = Scene::new(width, pitch * (AWARDS.len() / 2) as f32, about);
    for (index, Award { name, how, .. }) in AWARDS.iter().enumerate() {
        let (x, y) = (width / 2.0 * (index % 2) as f32, pitch * ((index / 2) as f32 + 0.5));
        let medal = chamber::star(5, 0.4 * inset, 0.19 * inset).at(x + 0.45 * inset, y);
        let (earned, room) = (awards::is_held(held, index), width / 2.0 - inset - 4.0);
        let ink = if earned { Ink::Text } else { Ink::Muted };
        scene.add(if earned { medal.fill(Ink::Yellow) } else { medal.stroke(Ink::Line, 1.5) });
        scene.add(label(x + inset, y - 9.0 * scale, 15.0 * scale, name.clone()).bold().fill(ink).fit(room));
        scene.add(label(x + inset, y + 10.0 * scale, 13.0 * scale, how.clone()).fill(Ink::Muted).fit(room));
    }
    let count = held.count_ones();
    let mut screen = Screen::new(
        scene,
        text!("已获得 {count} / 20 项成就，每项奖励一个砂钟。", "{count} of 20 achievements. Each earns an hourglass."),
    );
    screen.controls.push(Control::row(vec![back(ui)]));
    screen
}

pub(super) fn waiting(width: f32) -> Screen {
    let words = text!("正在筛选关卡……", "Sifting for a level…");
    let mut scene = Scene::new(width, 340.0, words.clone());
    scene.add(Node::circle(width / 2.0, 170.0, 168.0).fill(Ink::Well));
    scene.add(Node::label(width / 2.0, 170.0, 17.0, words.clone()).fill(Ink::Muted));
    let mut screen = Screen::new(scene, words);
    screen.controls.push(Control::row(vec![button(text!("取消", "Cancel"), "back")]));
    screen
}

/// The way to every other screen, the player's records, the settings and the console.
pub(super) fn surround(screen: &mut Screen, ui: &Ui, moving: bool) {
    let (progress, command) = (&ui.progress, |name| Action::command(name, ""));
    let speeds = [("1", text!("慢", "Slow")), ("0", text!("中", "Normal")), ("2", text!("快", "Fast"))];
    let mut settings = vec![
        Control::select(
            text!("下落速度", "Fall speed"),
            speeds.map(|(key, name)| (key.to_owned(), name)).to_vec(),
            progress.get(Count::Speed),
            command("speed"),
        ),
        Control::toggle(
            text!("预览每一步", "Preview each move"),
            progress.get(Count::HidesPreviews) == 0,
            command("previews"),
        ),
    ];
    screen.on_key("F1", command("rules"));
    screen.on_key("F11", command("full screen"));
    if !ui.alone {
        let export = || button(text!("导出进度", "Export progress"), "export");
        let mut files = vec![
            export(),
            button(text!("导入进度", "Import progress"), "choose file"),
            button(text!("全屏", "Full screen"), "full screen"),
            button(text!("控制台", "Console"), "console"),
        ];
        files.extend(ui.has_damaged.then(|| button(text!("下载损坏的进度", "Download damaged progress"), "salvage")));
        settings.push(Control::row(files));
        let places = [
            (text!("地图", "Map"), "map", Page::Map),
            (text!("每日挑战", "Daily"), "daily", Page::Waiting),
            (text!("试炼塔", "Tower"), "tower", Page::Waiting),
            (text!("工坊", "Workshop"), "workshop", Page::Workshop),
            (text!("图鉴", "Codex"), "codex", Page::Codex),
            (text!("成就", "Achievements"), "awards", Page::Awards),
        ];
        let places =
            places.map(|(words, name, page)| button(words, name).primary(page == ui.page && page != Page::Waiting));
        // A win is stored at once, but must not show before the sand has landed.
        let shown = if moving { &ui.before_move } else { progress };
        let stars = if ui.unsaved { text!("星（未保存）", "Stars (not saved)") } else { text!("星", "Stars") };
        let records = Control::readouts(vec![
            (stars, Text::plain(format_args!("{} / {}", shown.total_stars(), 3 * LEVELS))),
            (text!("砂钟", "Hourglasses"), Text::plain(shown.hourglasses())),
            (text!("连续天数", "Daily streak"), Text::plain(shown.streak(ui.today))),
            (text!("最高层", "Best floor"), Text::plain(shown.get(Count::BestFloor))),
        ]);
        screen.aside.insert(0, Control::row(places.to_vec()));
        screen.aside.extend((ui.page != Page::Workshop).then_some(records));
        if ui.unsaved {
            let warning = text!(
                "浏览器存不下星星和记录；离开前请导出，以后可在“设置”里导入。",
                "The browser is not keeping your stars and records. Export them before you leave; Settings imports them."
            );
            screen.aside.splice(1..1, [Control::note(warning), Control::row(vec![export().primary(true)])]);
        }
        if ui.page != Page::Play {
            screen.on_key("Escape", command("back"));
        }
        screen.on_key("m", command("map"));
        screen.on_key("Shift Shift", command("console"));
    }
    screen.aside.push(Control::details(text!("设置", "Settings"), settings));
    if ui.shows_console {
        let reply = ui.console_reply.clone().unwrap_or_else(|| Text::plain(CHEATS));
        let undo = ui.erased.as_ref().map(|_| Control::row(vec![button(text!("撤销 RESET", "Undo RESET"), "unerase")]));
        let prompt = Control::prompt(text!("控制台", "Console"), command("cheat"));
        screen.controls.splice(0..0, [prompt, Control::code(reply)].into_iter().chain(undo));
    }
}
