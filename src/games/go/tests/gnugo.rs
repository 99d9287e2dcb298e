//! Our rules against GNU Go's, on random games. Set `GNUGO` if it is not where Debian puts it.

use crate::Rng;
use crate::games::go::point::{Color, Point};
use crate::games::go::position::Position;
use std::io::{Seek, Write};
use std::process::Command;

/// GTP commands, each with the words that we expect in its answer, in any order.
#[derive(Default)]
struct Script {
    commands: Vec<String>,
    answers: Vec<Vec<String>>,
    superko_refusals: u32,
}

impl Script {
    fn expect<T: ToString>(&mut self, command: String, words: impl IntoIterator<Item = T>) {
        self.commands.push(command);
        self.answers.push(words.into_iter().map(|word| word.to_string()).collect());
    }

    /// Random moves fill eyes too, so large captures, kos and repetitions are common.
    fn add_game(&mut self, size: u8, superko: bool, rng: &mut Rng) {
        let mut game = Position::new(size, 0);
        game.superko = superko;
        self.expect(format!("boardsize {size}"), [""; 0]);
        self.expect("clear_board".to_owned(), [""; 0]);
        // GNU Go remembers only its last 500 moves.
        for _ in 0..(2 * u32::from(size).pow(2)).min(480) {
            let (color, captures) = (game.board.turn.word(), game.board.captures);
            let legal: Vec<Point> = Point::all(size).filter(|point| game.check(*point).is_ok()).collect();
            let plain = Point::all(size).filter(|point| game.board.check(*point).is_ok()).count();
            self.superko_refusals += (plain - legal.len()) as u32;
            self.expect(format!("all_legal {color}"), &legal);
            let point = rng.pick(&legal).copied().unwrap_or(Point::PASS);
            game.play(point).unwrap();
            self.expect(format!("play {color} {point}"), [""; 0]);
            if game.board.captures != captures {
                self.expect(format!("captures {color}"), [game.board.captures[!game.board.turn as usize]]);
            }
        }
        for color in Color::BOTH {
            self.expect(format!("list_stones {}", color.word()), game.board.stones(color));
        }
    }

    fn check(mut self, ko_rule: &str) {
        let mut input = tempfile::tempfile().unwrap();
        input.write_all((self.commands.join("\n") + "\n").as_bytes()).and_then(|()| input.rewind()).unwrap();
        let program = std::env::var("GNUGO").unwrap_or_else(|_| "/usr/games/gnugo".to_owned());
        let run = Command::new(program).args(["--mode", "gtp", ko_rule]).stdin(input).output();
        let output = String::from_utf8(run.expect("GNU Go is installed").stdout).unwrap();
        let responses: Vec<&str> = output.split_terminator("\n\n").collect();
        assert_eq!(responses.len(), self.commands.len());
        for (index, (response, ours)) in responses.iter().zip(&mut self.answers).enumerate() {
            let mut theirs: Vec<&str> = response.strip_prefix('=').unwrap_or(response).split_whitespace().collect();
            theirs.sort();
            ours.sort();
            assert_eq!(*ours, theirs, "after {:?}", &self.commands[index.saturating_sub(12)..=index]);
        }
    }
}

#[test]
fn legal_moves_and_captures_agree_in_two_thousand_random_games() {
    let mut rng = Rng::new(1, "games");
    for (superko, ko_rule) in [(false, "--simple-ko"), (true, "--positional-superko")] {
        let mut script = Script::default();
        for (size, games) in [(5, 850), (6, 80), (7, 40), (9, 26), (13, 3), (19, 1)] {
            (0..games).for_each(|_| script.add_game(size, superko, &mut rng));
        }
        assert_eq!(script.superko_refusals > 20, superko);
        script.check(ko_rule);
    }
}
