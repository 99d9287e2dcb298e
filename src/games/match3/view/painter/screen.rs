//! The painter's page: the win rate, the layout, the brushes and the level's numbers.

use super::draft::Draft;
use super::{GAMES, Painter, Wins};
use crate::games::match3::Match3;
use crate::games::match3::cell::{Cell, Content, Power};
use crate::games::match3::level::layout::Plot;
use crate::games::match3::level::{COLOUR_GOALS, LONGEST_SIDE};
use crate::games::match3::view::frame::{Frame, WIDTH};
use crate::games::match3::view::{art, input};
use crate::games::match3::words::{colour_name, content_name, power_name};
use crate::scene::{Action, Align, Area, Control, Ink, Node, Scene, Screen, Tools};
use crate::{Text, text};
use std::ops::RangeInclusive;

const BRUSHES_ACROSS: usize = 9;
const SWATCH: f32 = WIDTH / BRUSHES_ACROSS as f32;

fn plot_name(plot: Plot) -> Text {
    match plot.cell.power().filter(|_| plot.dealt) {
        Some(Power::Plain) if plot.cell.jelly => text!("果冻", "jelly"),
        Some(Power::Plain) => text!("任意棋子（橡皮）", "any tile (eraser)"),
        Some(power) => power_name(power),
        None => content_name(plot.cell.content),
    }
}

/// A tile whose colour is yet to be dealt is a dot, and such a special is in a colour that few levels use.
fn plot_art(plot: Plot, side: f32) -> Node {
    match plot.cell.power().filter(|_| plot.dealt) {
        Some(Power::Plain) => Node::circle(0.0, 0.0, side * 0.14).fill(Ink::White).alpha(0.3),
        Some(power) => art::content(Content::Tile { colour: 14, power }, side),
        None => art::content(plot.cell.content, side),
    }
}

fn percent(wins: u32) -> u32 {
    (wins * 100 + GAMES / 2) / GAMES
}

impl Painter {
    pub fn screen(&self, game: &Match3) -> Screen {
        let draft = self.draft(game);
        let status = match &self.fault {
            Some(fault) => text!("这一关还不能玩：{fault}", "Not playable yet: {fault}", fault = fault),
            None => text!(
                "画笔：{name}。在格子上点或拖。",
                "Brush: {name}. Tap or drag over the cells.",
                name = plot_name(self.brush(&draft))
            ),
        };
        let mut screen = Screen::new(self.scene(&draft), status);
        let play = Control::button(text!("试玩", "Play it"), Action::command("mode", "play"));
        let undo = Control::button(text!("撤销一笔", "Undo a change"), Action::command("unpaint", ""));
        let is_sound = self.fault.is_none();
        let revert = Control::button(text!("放弃草稿", "Drop the draft"), Action::command("revert", ""));
        screen.controls = vec![Control::row(vec![
            play.primary(true).enabled(is_sound),
            undo.enabled(!self.undos.is_empty()),
            revert.enabled(!is_sound),
        ])];
        screen.aside = self.form(game, &draft);
        screen.tools = Tools::NONE;
        input::bind_keys(&mut screen, false);
        screen
    }

    fn scene(&self, draft: &Draft) -> Scene {
        let (rows, brushes) = (draft.plots(), draft.brushes());
        let (frame, plots) = (Frame::new(rows.len(), rows[0].len()), rows.concat());
        let (tray, cells): (_, Vec<Cell>) = (frame.below(2.0 * SWATCH), plots.iter().map(|plot| plot.cell).collect());
        let mut scene = Scene::new(
            WIDTH,
            tray.y + tray.height,
            text!("正在编辑的关卡和画笔", "The level being painted, and the brushes"),
        );
        self.draw_win_rate(&mut scene);
        scene.add(frame.panel().node(14.0).fill(Ink::Slate));
        scene.add(art::floor(&frame, &cells));
        scene.add(art::obstacles(&frame, &cells, &[]));
        for (cell, plot) in plots.iter().enumerate() {
            let at = frame.local(cell);
            if plot.cell.is_tile() {
                scene.add(plot_art(*plot, frame.side).at(frame.grid.x + at.x, frame.grid.y + at.y));
            }
            let area = frame.area([cell as u16; 2], 0.0);
            if self.cursor == Some(cell as u16) {
                scene.add(area.node(frame.side * 0.2).stroke(Ink::Teal, 3.0));
            }
            scene.on_drag(area, "paint", cell);
        }
        scene.add(tray.node(14.0).fill(Ink::Slate));
        for (place, brush) in brushes.into_iter().enumerate() {
            let (x, y) = (SWATCH * (place % BRUSHES_ACROSS) as f32, tray.y + SWATCH * (place / BRUSHES_ACROSS) as f32);
            let art = if brush.cell.jelly { art::jelly(SWATCH * 0.7) } else { plot_art(brush, SWATCH * 0.7) };
            scene.add(art.at(x + SWATCH / 2.0, y + SWATCH / 2.0));
            if brush == self.brush(draft) {
                scene.add(Node::rect(x + 3.0, y + 3.0, SWATCH - 6.0, SWATCH - 6.0, 11.0).stroke(Ink::Yellow, 3.0));
            }
            scene.on_click(Area::new(x, y, SWATCH, SWATCH), Action::command("brush", place));
        }
        scene
    }

    fn draw_win_rate(&self, scene: &mut Scene) {
        let words = match (&self.fault, self.wins.map(|wins| percent(wins.casual))) {
            (Some(_), _) => text!("还不能玩", "Not playable yet"),
            (None, Some(rate)) => text!("休闲玩家胜率 {rate}%", "A casual player wins {rate}%"),
            (None, None) => text!("正在试玩…", "Playing it…"),
        };
        let ink = if self.fault.is_some() { Ink::Accent } else { Ink::Text };
        scene.add(Node::label(2.0, 19.0, 24.0, words).align(Align::Left).bold().fill(ink).fit(WIDTH - 4.0));
        scene.add(Node::rect(0.0, 41.0, WIDTH, 7.0, 3.5).fill(Ink::Well));
        let share = self.wins.map_or(0.0, |wins| wins.casual as f32 / GAMES as f32);
        scene.add(Node::rect(0.0, 41.0, WIDTH * share, 7.0, 3.5).fill(Ink::Green).key(0));
    }

    fn form(&self, game: &Match3, draft: &Draft) -> Vec<Control> {
        // A slider covers the usual values, and stretches to one that came from the spec.
        let number = |label, name, usual: RangeInclusive<i64>, value: i64| {
            Control::number(
                label,
                value.min(*usual.start())..=value.max(*usual.end()),
                value,
                Action::command(name, ""),
            )
        };
        let toggle = |label, name, on| Control::toggle(label, on, Action::command(name, ""));
        let rate = |policy: fn(Wins) -> u32| {
            Text::plain(self.wins.map_or("–".to_owned(), |wins| format!("{}%", percent(policy(wins)))))
        };
        let (plots, sides, target) = (draft.plots(), 3..=i64::from(LONGEST_SIDE), game.settings.target);
        let mut goals = vec![
            number(text!("分数", "Score"), "score", 0..=10_000, draft.score),
            toggle(text!("所有木箱", "Every crate"), "crates", draft.goals.crates),
            toggle(text!("所有果冻", "All the jelly"), "jelly", draft.goals.jelly),
        ];
        for ((colour, path), wanted) in (0..).zip(COLOUR_GOALS).zip(draft.goals.colours) {
            if colour < draft.types || wanted > 0 {
                goals.push(number(
                    text!("消除{name}", "Clear {name}", name = colour_name(colour)),
                    path,
                    0..=150,
                    wanted.into(),
                ));
            }
        }
        if draft.score == 0 && draft.goals == Default::default() && target > 0 {
            goals.push(Control::note(text!(
                "没有设目标时，得 {target} 分获胜。",
                "With no goal set, {target} points win."
            )));
        }
        let brushes =
            draft.brushes().into_iter().enumerate().map(|(place, brush)| (place.to_string(), plot_name(brush)));
        vec![
            Control::readouts(vec![
                (text!("休闲玩家胜率", "A casual player wins"), rate(|wins| wins.casual)),
                (text!("从不漏看时的胜率", "One who overlooks nothing wins"), rate(|wins| wins.goals)),
            ]),
            Control::note(text!(
                "各由机器人试玩 {GAMES} 局，误差约 3 个百分点。页面的链接带着这一关。",
                "Each is a bot’s {GAMES} games, good to about 3 points. The page’s link carries this level."
            )),
            number(text!("步数", "Moves"), "moves", 1..=60, draft.moves.into()),
            number(text!("颜色数", "Colours"), "types", 3..=8, draft.types.into()),
            Control::details(text!("目标", "Goals"), goals),
            Control::details(
                text!("棋盘和特殊棋子", "Board and specials"),
                vec![
                    number(text!("行数", "Rows"), "rows", sides.clone(), plots.len() as i64),
                    number(text!("列数", "Columns"), "cols", sides, plots[0].len() as i64),
                    toggle(text!("四连留下火箭", "Four leaves a rocket"), "line", draft.specials.line),
                    toggle(text!("L 形或 T 形留下炸弹", "An L or T leaves a bomb"), "bomb", draft.specials.bomb),
                    toggle(text!("五连留下彩虹", "Five leaves a rainbow"), "colour", draft.specials.colour),
                ],
            ),
            Control::select(text!("画笔", "Brush"), brushes.collect(), self.brush, Action::command("brush", "")),
        ]
    }
}
