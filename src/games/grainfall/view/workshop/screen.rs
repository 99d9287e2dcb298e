//! The workshop's screen: the draft, the brushes and the verdict.

use super::Workshop;
use super::bench::Origin;
use crate::games::grainfall::board::Board;
use crate::games::grainfall::cell::{CELLS, Cell};
use crate::games::grainfall::code;
use crate::games::grainfall::view::menus::{back, button};
use crate::games::grainfall::view::{Ui, chamber};
use crate::scene::{Action, Area, Control, Ink, Node, Point, Scene, Screen};
use crate::{Text, text};

fn draw_bench(board: &Board, brush: Cell, narrow: bool) -> Scene {
    let (width, columns) = if narrow { (340.0, 9) } else { (440.0, 13) };
    let pitch = width / columns as f32;
    let height = width + 10.0 + pitch * CELLS.len().div_ceil(columns) as f32;
    let mut scene =
        Scene::new(width, height.ceil(), text!("正在编辑的关卡和画笔", "The level being built, and the brushes"));
    let middle = Point::new(width / 2.0, width / 2.0);
    scene.add(Node::group(middle.x, middle.y, vec![chamber::draw(board, width, None, 0.0)]));
    scene.on_swipe(Area::around(middle, width / 2.0), "paint", width as u32);
    for (number, (_, cell)) in CELLS.iter().enumerate() {
        let at = Point::new(
            pitch * ((number % columns) as f32 + 0.5),
            width + 10.0 + pitch * ((number / columns) as f32 + 0.5),
        );
        let tile = Area::around(at, pitch / 2.0 - 2.0).node(6.0).fill(Ink::Slate);
        scene.add(if *cell == brush { tile.stroke(Ink::Accent, 3.5) } else { tile });
        scene.add(chamber::glyph(*cell, pitch * 0.7, false).at(at.x, at.y));
        scene.on_click(Area::around(at, pitch / 2.0), Action::command("brush", number));
    }
    scene
}

/// The share code to copy, and the box for a friend's with the way to play that one.
fn sharing(shop: &Workshop, code: String) -> Vec<Control> {
    let open = Action::command("import code", "");
    let mut controls = vec![
        Control::code(Text::plain(code)),
        Control::row(vec![button(text!("复制分享码", "Copy the share code"), "copy")]),
        Control::field(text!("分享码", "Share code"), "", 1, open).submit(text!("打开", "Open")),
    ];
    if shop.bench().draft.origin == Origin::Code {
        controls.push(Control::row(vec![button(text!("玩打开的这一关", "Play the opened level"), "try")]));
    }
    controls
}

pub(in crate::games::grainfall::view) fn draw(ui: &Ui, narrow: bool) -> Screen {
    let shop @ Workshop { verdict, stroke, shows_guest, .. } = &ui.workshop;
    let level = shop.bench().draft.level();
    let shown = stroke.as_ref().map_or_else(|| level.clone(), |stroke| stroke.draft.level());
    let status = verdict.first().cloned().unwrap_or_else(|| text!("正在过筛……", "Running the sieves…"));
    let mut screen = Screen::new(draw_bench(&shown.board, shop.brush(), narrow), status);
    let command = |name| Action::command(name, "");
    screen.on_key("z", command("unpaint"));
    let whose = if *shows_guest { text!("打开的关卡", "Opened level") } else { text!("我的草稿", "My draft") };
    screen.controls = vec![
        Control::note(text!(
            "{whose} · 画笔：{name}",
            "{whose} · Brush: {name}",
            whose = whose,
            name = shop.brush().name()
        )),
        Control::row(vec![
            button(text!("试玩", "Play it"), "try").primary(true),
            button(text!("撤销", "Undo"), "unpaint").enabled(shop.bench().can_undo()),
            button(text!("清空", "Clear"), "clear"),
            button(text!("停止", "Stop"), "stop").enabled(verdict.is_empty()),
        ]),
        Control::number(text!("边长", "Side"), 3..=16, level.board.side() as i64, command("side")),
    ];
    let bench = |words, name| Control::button(words, Action::command("bench", name));
    let limit = i64::from(level.move_limit);
    screen.aside = vec![
        Control::row(vec![
            bench(text!("我的草稿", "My draft"), "own").primary(!shows_guest),
            bench(text!("打开的关卡", "Opened level"), "opened").primary(*shows_guest).enabled(shop.guest.is_some()),
        ]),
        Control::row(vec![back(ui), button(text!("改刚才玩的那关", "Edit the level just played"), "borrow")]),
        Control::number(text!("步数", "Moves"), 1..=limit.max(60), limit, command("limit")),
    ];
    screen.aside.extend(sharing(shop, code::encode(&level)));
    let rows = Control::field(text!("各行", "Rows"), &level.board.rows().join("\n"), 8, command("rows"));
    screen.aside.push(Control::details(text!("以文字编辑", "Edit as text"), vec![rows.submit(text!("应用", "Apply"))]));
    // The findings come and go with each edit, so they stand where they move no control.
    screen.aside.extend(verdict.iter().skip(1).cloned().map(Control::paragraph));
    screen
}
