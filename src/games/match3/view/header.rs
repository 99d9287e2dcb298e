//! Over the board: the goals and the moves that are left.

use super::art;
use super::frame::WIDTH;
use crate::games::match3::cell::Content;
use crate::games::match3::goals::{Goal, Need};
use crate::games::match3::{Match3, State};
use crate::scene::{Align, Ink, Node, Point, Scene, piece, text_width};
use crate::{Text, text};

/// The width that the goals may take.
const GOALS: f32 = WIDTH - 116.0;

pub(super) fn draw(scene: &mut Scene, game: &Match3, state: &State) {
    let (needs, left): (Vec<Need>, _) = (game.needs(state).collect(), game.moves_left(state));
    if needs.iter().all(|need| need.goal == Goal::Score) {
        draw_score(scene, state.tally.score, game.settings.target);
    } else {
        draw_goals(scene, &needs);
    }
    let moves =
        if left == 1 { text!("还剩 1 步", "1 move left") } else { text!("还剩 {left} 步", "{left} moves left") };
    let ink = if left <= 3 { Ink::Accent } else { Ink::Muted };
    scene.add(Node::label(WIDTH - 2.0, 23.0, 17.0, moves).align(Align::Right).fill(ink).fit(WIDTH - GOALS - 4.0));
}

fn draw_score(scene: &mut Scene, score: i64, target: i64) {
    let share = (score as f32 / target as f32).min(1.0);
    let digits = text_width(&score.to_string(), 34.0).min(170.0);
    scene.add(Node::label(2.0, 19.0, 30.0, Text::plain(score)).align(Align::Left).bold().fit(170.0));
    let target_words = Text::plain(format_args!("/ {target}"));
    scene.add(Node::label(digits + 10.0, 23.0, 17.0, target_words).align(Align::Left).fill(Ink::Muted).fit(150.0));
    scene.add(Node::rect(0.0, 41.0, WIDTH, 7.0, 3.5).fill(Ink::Well));
    let ink = if score >= target { Ink::Green } else { Ink::Accent };
    scene.add(Node::rect(0.0, 41.0, WIDTH * share, 7.0, 3.5).fill(ink).key(0));
}

/// A card for each goal, with what is left of it or a tick.
fn draw_goals(scene: &mut Scene, needs: &[Need]) {
    const CARD: f32 = 91.0;
    let scale = (GOALS / CARD / needs.len() as f32).min(1.0);
    for (place, &Need { goal, left }) in needs.iter().enumerate() {
        let icon = match goal {
            Goal::Score => Node::label(0.0, 0.0, 17.0, text!("分", "pts")).fill(Ink::Muted).fit(26.0),
            Goal::Colour(colour) => piece(colour.into(), 13.0),
            Goal::Crates => art::content(Content::Crate { layers: 1 }, 30.0),
            Goal::Jelly => art::jelly(27.0),
        };
        let amount = match left {
            0 => Node::line(vec![Point::new(49.0, 0.0), Point::new(57.0, 8.0), Point::new(71.0, -8.0)])
                .stroke(Ink::Green, 4.5),
            _ => Node::label(60.0, 0.0, 24.0, Text::plain(left)).bold().fit(44.0),
        };
        let card = vec![Node::rect(0.0, -22.0, CARD - 6.0, 44.0, 10.0).fill(Ink::Well), icon.at(21.0, 0.0), amount];
        scene.add(Node::group(CARD * scale * place as f32, 25.0, card).scale(scale));
    }
}
