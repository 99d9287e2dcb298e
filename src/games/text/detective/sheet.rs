//! The detective's sheet, and under it all 64 cases going out one by one.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

use super::{CASES, Detective, ITEMS, State, candidates, case, survives};
use crate::games::text::widgets::{add_divider, board_width, caption, card, clipped, label, pointed_at};
use crate::scene::{Action, Align, Area, Context, Ink, Node, Scene, paragraph, piece};
use crate::{Text, text};

pub(super) const COLUMNS: [Text; 3] =
    [Text::new("嫌疑人", "Suspect"), Text::new("凶器", "Weapon"), Text::new("房间", "Room")];
const ROW_HEIGHT: f32 = 36.0;
const SHEET_BOTTOM: f32 = 42.0 + 4.0 * ROW_HEIGHT;

fn draw_items(game: &Detective, state: &State, context: &Context<'_, Detective>, scene: &mut Scene) {
    let (pitch, pointed_at) = ((scene.width - 14.0) / 3.0, pointed_at(context));
    for (index, name) in COLUMNS.iter().enumerate() {
        scene.add(label(7.0 + (index as f32 + 0.5) * pitch, 19.0, 12.0, name, pitch).fill(Ink::Muted).bold());
    }
    for item in ITEMS {
        let area = Area::new(
            10.0 + f32::from(item / 4) * pitch,
            36.0 + f32::from(item % 4) * ROW_HEIGHT,
            pitch - 6.0,
            ROW_HEIGHT - 5.0,
        );
        let (action, is_struck) = (Action::op(game.toggle(state, item)), state.is_struck(item));
        let is_revealed = state.accusation.is_some() && state.truth.contains(&item);
        let frame = area.node(7.0).fill(if is_struck { Ink::Surface } else { Ink::Well });
        scene.add(match &pointed_at {
            _ if is_revealed => frame.stroke(Ink::Green, 2.5),
            Some(pointed_at) if *pointed_at == action => frame.stroke(Ink::Accent, 2.0).dashed(),
            _ => frame.stroke(Ink::Line, 1.0),
        });
        let middle = area.y + area.height / 2.0;
        let name = label(area.x + area.width / 2.0, middle, 14.0, &game.item(item).name, area.width - 8.0);
        scene.add(name.fill(if is_struck { Ink::Muted } else { Ink::Text }));
        let length = if is_struck { area.width - 16.0 } else { 0.0 };
        scene.add(Node::rect(area.x + 8.0, middle - 0.5, length, 1.6, 0.0).fill(Ink::Accent).key(item.into()));
        if is_revealed {
            scene.add(piece(2, 8.0).at(area.x + area.width - 4.0, area.y + 2.0));
        }
        if state.accusation.is_none() {
            scene.on_click(area, action);
        }
    }
}

/// A block for each suspect, in which rows are weapons and columns are rooms.
fn draw_cases(game: &Detective, state: &State, scene: &mut Scene, narrow: bool) {
    let pitch = (scene.width - 14.0) / 4.0;
    let centre = |suspect: u8| 7.0 + (f32::from(suspect) + 0.5) * pitch;
    for number in 0..CASES {
        let [suspect, weapon, room] = case(number);
        let (x, y) =
            (centre(suspect) + (f32::from(room) - 9.5) * 14.0, SHEET_BOTTOM + 18.0 + f32::from(weapon - 4) * 14.0);
        let (radius, ink) = match survives(case(number), state.struck) {
            _ if state.accusation.is_some() && case(number) == state.truth => (6.5, Ink::Green),
            true => (5.0, Ink::Blue),
            false => (1.6, Ink::Line),
        };
        scene.add(Node::circle(x, y, radius).fill(ink).key(100 + u32::from(number)));
    }
    // On a phone a name may take two lines.
    let (width, longest) = (pitch - 2.0, if narrow { 1.4 * pitch } else { pitch - 2.0 });
    for suspect in 0..4 {
        let name = paragraph(&clipped(&game.item(suspect).name, 11.5, longest), 11.5, width, Align::Centre, Ink::Muted);
        scene.add(name.at(centre(suspect), SHEET_BOTTOM + 79.0));
    }
}

/// The count after each mark, as `64 › 48 › 36`.
pub(super) fn falling(state: &State, most_shown: usize) -> Text {
    let skipped = state.falling.len().saturating_sub(most_shown);
    let mut line = if skipped > 0 { format!("{CASES} …") } else { format!("{CASES}") };
    state.falling[skipped..].iter().for_each(|left| line += &format!(" › {left}"));
    text!("可能：{line}", "Cases: {line}")
}

pub(super) fn draw(game: &Detective, state: &State, context: &Context<'_, Detective>) -> Scene {
    let (width, left) = (board_width(context.narrow), candidates(state.struck));
    let description =
        text!("推理表：64 种可能还剩 {left} 种。", "The detective's sheet, with {left} of 64 cases left.");
    let footer = SHEET_BOTTOM + if context.narrow { 108.0 } else { 94.0 };
    let mut scene = card(width, footer + 30.0, description);
    draw_items(game, state, context, &mut scene);
    add_divider(&mut scene, SHEET_BOTTOM);
    add_divider(&mut scene, footer);
    draw_cases(game, state, &mut scene, context.narrow);
    scene.add(
        caption(14.0, footer + 15.0, &falling(state, if context.narrow { 9 } else { 14 }), width - 28.0)
            .fill(Ink::Text),
    );
    if state.accusation.is_some() {
        let headline =
            if state.won() { text!("破案了", "Solved") } else { text!("指控错了", "A wrong accusation") };
        let truth = text!("真相是：{case}。", "It was {case}.", case = game.case_words(state.truth));
        // Under the sheet, where the true items are marked.
        scene.banner_at(scene.height, headline, truth);
    }
    scene
}
