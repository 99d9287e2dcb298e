use crate::rules::{Nim, State, Take};
use ashdeck::scene::{Action, Area, Context, Control, Ink, Node, Point, Scene, Screen, View};
use ashdeck::{Game, Text, text};

impl View for Nim {
    type Ui = ();

    fn draw(&self, state: &State, _context: &Context<'_, Self>) -> Screen {
        let left = state.left;
        let height = 24.0 + 48.0 * f32::from(self.stones.div_ceil(10));
        let mut scene = Scene::new(504.0, height, text!("{left} 颗石子", "{left} stones"));
        scene.add(Node::rect(0.0, 0.0, 504.0, height, 14.0).fill(Ink::Wood));
        for stone in 0..left {
            let at = Point::new(36.0 + 48.0 * f32::from(stone % 10), 36.0 + 48.0 * f32::from(stone / 10));
            // The key makes a stone fade out when it is taken.
            scene.add(Node::circle(at.x, at.y, 18.0).fill(Ink::Slate).key(stone.into()));
            if left - stone <= self.most && self.seat(state) == 0 {
                scene.add(Node::label(at.x, at.y, 16.0, Text::plain(left - stone)).fill(Ink::White));
                scene.on_click(Area::around(at, 24.0), Action::op(Take(left - stone)));
            }
        }
        let status = match (self.lead(state), self.seat(state)) {
            (1, _) => text!("你赢了。", "You win."),
            (-1, _) => text!("电脑赢了。", "The bot wins."),
            (_, 0) => text!("点一颗带数字的石子，取走那么多颗。", "Click a numbered stone to take that many."),
            _ => text!("轮到电脑。", "The bot’s turn."),
        };
        let mut screen = Screen::new(scene, status);
        screen.aside.push(Control::log(6));
        screen
    }

    fn is_bot_turn(&self, state: &State, _ui: &()) -> bool {
        self.seat(state) == 1
    }

    fn sketch(&self, state: &State) -> Text {
        Text::plain(format!("[{}] {}", "o".repeat(state.left.into()), state.left))
    }
}
