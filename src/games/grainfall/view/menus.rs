//! The map, the achievements, the wait for a level, and what stands beside every screen.

use super::awards::{self, AWARDS, Award};
use super::progress::{Count, Progress};
use super::{Page, Ui, chamber, label};
use crate::games::grainfall::campaign::{CHAPTERS, LEVELS, Slot};
use crate::scene::{Action, Area, Control, Ink, Node, Scene, Screen};
use crate::{Text, text};

fn draw_tile(scene: &mut Scene, tile: Area, slot: Slot, progress: &Progress) {
    let x = tile.x + tile.width / 2.0;
    let id = |drop: f32| Node::label(x, tile.y + drop, 14.0, Text::plain(slot.id()));
    if !progress.is_open(slot) {
        scene.add(tile.node(9.0).fill(Ink::Well));
        return scene.add(id(23.0).alpha(0.4));
    }
    let (edge, weight) = if slot == progress.current() { (Ink::Accent, 2.5) } else { (Ink::Line, 1.0) };
    scene.add(tile.node(9.0).fill(Ink::Surface).stroke(edge, weight));
    scene.add(id(15.0));
    for star in 0..3 {
        let ink = if star < progress.stars[slot.0] { Ink::Yellow } else { Ink::Line };
        scene.add(chamber::star(5, 6.5, 3.0).fill(ink).at(x + 14.0 * (f32::from(star) - 1.0), tile.y + 34.0));
    }
    scene.on_click(tile, Action::command("level", slot.id()));
}

pub(super) fn map(ui: &Ui, narrow: bool) -> Screen {
    let (width, left, pitch, drop) = if narrow { (340.0, 2.0, 74.0, 22.0) } else { (560.0, 164.0, 56.0, 2.0) };
    let (progress, step) = (&ui.progress, (width - left) / 6.0);
    let mut scene = Scene::new(width, pitch * 10.0, text!("十章关卡的地图", "The map of the ten chapters"));
    for (index, chapter) in CHAPTERS.iter().enumerate() {
        let (top, number) = (pitch * index as f32, index + 1);
        let name = text!("{number}  {name}", "{number}  {name}", name = chapter.title);
        scene.add(label(2.0, top + if narrow { 11.0 } else { 25.0 }, 15.0, name).bold().fit(138.0));
        for slot in Slot::in_chapter(index) {
            let tile = Area::new(left + step * slot.place().1 as f32, top + drop, step - 6.0, 46.0);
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
    screen.controls.push(list.submit(text!("开始", "Play")));
    screen.on_key("Enter", Action::command("campaign", ""));
    screen
}

pub(super) fn achievements(ui: &Ui, narrow: bool) -> Screen {
    let ((width, columns), held) = (if narrow { (340.0, 1) } else { (560.0, 2) }, ui.progress.get(Count::Awards));
    let about = text!("成就。已获得：{names}", "Achievements. Earned: {names}", names = awards::names(held));
    let mut scene = Scene::new(width, 52.0 * (AWARDS.len() / columns) as f32, about);
    for (index, Award { name, how, .. }) in AWARDS.iter().enumerate() {
        let (x, y) = (280.0 * (index % columns) as f32, 52.0 * (index / columns) as f32 + 26.0);
        let (medal, earned) = (chamber::star(5, 17.0, 8.0).at(x + 20.0, y), awards::is_held(held, index));
        let ink = if earned { Ink::Text } else { Ink::Muted };
        scene.add(if earned { medal.fill(Ink::Yellow) } else { medal.stroke(Ink::Line, 1.5) });
        scene.add(label(x + 48.0, y - 9.0, 15.0, name.clone()).bold().fill(ink));
        scene.add(label(x + 48.0, y + 10.0, 13.0, how.clone()).fill(Ink::Muted).fit(225.0));
    }
    let count = held.count_ones();
    Screen::new(
        scene,
        text!("已获得 {count} / 20 项成就，每项奖励一个砂钟。", "{count} of 20 achievements. Each earns an hourglass."),
    )
}

pub(super) fn waiting(ui: &Ui, width: f32) -> Screen {
    let words = text!("正在筛选关卡……", "Sifting for a level…");
    let mut scene = Scene::new(width, 340.0, words.clone());
    scene.add(Node::circle(width / 2.0, 170.0, 168.0).fill(Ink::Well));
    scene.add(Node::label(width / 2.0, 170.0, 17.0, words.clone()).fill(Ink::Muted));
    let mut screen = Screen::new(scene, words);
    screen.controls.push(Control::row(vec![ui.button(text!("取消", "Cancel"), "map")]));
    screen.on_key("Escape", Action::command("map", ""));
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
        let button = |words, name| Control::button(words, command(name));
        let mut files = vec![
            button(text!("导出进度", "Export progress"), "export"),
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
            places.map(|(words, name, page)| ui.button(words, name).primary(page == ui.page && page != Page::Waiting));
        // A win is stored at once, but must not show before the sand has landed.
        let shown = if moving { &ui.before_move } else { progress };
        let records = Control::readouts(vec![
            (text!("星", "Stars"), Text::plain(format_args!("{} / {}", shown.total_stars(), 3 * LEVELS))),
            (text!("砂钟", "Hourglasses"), Text::plain(shown.hourglasses())),
            (text!("连续天数", "Daily streak"), Text::plain(shown.streak(ui.today))),
            (text!("最高层", "Best floor"), Text::plain(shown.get(Count::BestFloor))),
        ]);
        screen.aside.insert(0, Control::row(places.to_vec()));
        screen.aside.extend((ui.page != Page::Workshop).then_some(records));
        screen.on_key("m", command("map"));
        screen.on_key("Shift Shift", command("console"));
    }
    screen.aside.push(Control::details(text!("设置", "Settings"), settings));
    if let Some(reply) = &ui.console {
        let prompt = Control::prompt(text!("控制台", "Console"), command("cheat"));
        screen.controls.splice(0..0, [prompt, Control::code(reply.clone())]);
    }
}
