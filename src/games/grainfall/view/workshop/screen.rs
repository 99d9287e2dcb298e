//! The workshop's screen: the draft, the brushes and the verdict.

use super::Workshop;
use crate::games::grainfall::cell::CELLS;
use crate::games::grainfall::code;
use crate::games::grainfall::view::{Ui, chamber};
use crate::scene::{Action, Area, Control, Ink, Node, Point, Scene, Screen};
use crate::{Text, text};

pub(in crate::games::grainfall::view) fn draw(ui: &Ui, narrow: bool) -> Screen {
    let Workshop { draft, verdict, brush, earlier, .. } = &ui.workshop;
    let (width, columns) = if narrow { (340.0, 9) } else { (440.0, 13) };
    let pitch = width / columns as f32;
    let height = width + 10.0 + pitch * CELLS.len().div_ceil(columns) as f32;
    let mut scene =
        Scene::new(width, height.ceil(), text!("正在编辑的关卡和画笔", "The level being built, and the brushes"));
    let middle = Point::new(width / 2.0, width / 2.0);
    scene.add(Node::group(middle.x, middle.y, vec![chamber::draw(&draft.board, width, None, 0.0)]));
    scene.on_drag(Area::around(middle, width / 2.0), "paint", width as u32);
    for (number, (_, cell)) in CELLS.iter().enumerate() {
        let at = Point::new(
            pitch * ((number % columns) as f32 + 0.5),
            width + 10.0 + pitch * ((number / columns) as f32 + 0.5),
        );
        let tile = Area::around(at, pitch / 2.0 - 2.0).node(6.0).fill(Ink::Slate);
        scene.add(if cell == brush { tile.stroke(Ink::Accent, 3.5) } else { tile });
        scene.add(chamber::glyph(*cell, pitch * 0.7, false).at(at.x, at.y));
        scene.on_click(Area::around(at, pitch / 2.0), Action::command("brush", number));
    }
    let mut screen =
        Screen::new(scene, verdict.first().cloned().unwrap_or_else(|| text!("正在过筛……", "Running the sieves…")));
    let command = |name| Action::command(name, "");
    let button = |words, name| Control::button(words, command(name));
    screen.on_key("z", command("unpaint"));
    screen.controls = vec![
        Control::note(text!("画笔：{name}", "Brush: {name}", name = brush.name())),
        Control::row(vec![
            ui.button(text!("试玩", "Play it"), "try").primary(true),
            button(text!("撤销", "Undo"), "unpaint").enabled(!earlier.is_empty()),
            button(text!("清空", "Clear"), "clear"),
            button(text!("改刚才玩的那关", "Edit the level just played"), "borrow"),
            button(text!("停止", "Stop"), "stop").enabled(verdict.is_empty()),
        ]),
        Control::number(text!("边长", "Side"), 3..=16, draft.board.side() as i64, command("side")),
        Control::number(
            text!("步数", "Moves"),
            1..=draft.move_limit.max(60).into(),
            draft.move_limit.into(),
            command("limit"),
        ),
    ];
    let rows = Control::field(text!("各行", "Rows"), &draft.board.rows().join("\n"), 8, command("rows"));
    screen.aside = verdict.iter().skip(1).cloned().map(Control::paragraph).collect();
    screen.aside.extend([
        Control::code(Text::plain(code::encode(draft))),
        Control::row(vec![button(text!("复制分享码", "Copy the share code"), "copy")]),
        Control::field(text!("分享码", "Share code"), "", 1, command("import code")).submit(text!("打开", "Open")),
        Control::details(text!("以文字编辑", "Edit as text"), vec![rows.submit(text!("应用", "Apply"))]),
    ]);
    screen
}
