//! The top of the board: the two fighters, their hit points and statuses, and the enemy's intent.

use super::art::{self, caption, number};
use crate::games::combat::Cue;
use crate::games::combat::pictures;
use crate::games::combat::spec::Settings;
use crate::games::combat::tally::{Blow, Fighter, Tally};
use crate::games::combat::tokens::{self, Mark};
use crate::scene::{Align, Ink, Node, Scene};
use crate::{Text, text};

pub(super) const HEIGHT: f32 = 226.0;
pub(super) const FIGHTERS: f32 = 108.0;
const BAR: f32 = 120.0;

/// Keys of the things that move, for each side.
#[derive(Clone, Copy)]
enum Key {
    Body,
    Bar,
    Shield,
    Loss,
    Gain,
}
/// The first key that the arena leaves free.
pub(super) const KEYS: u32 = 16;

struct Side {
    keys: u32,
    x: f32,
    /// Toward the other side.
    facing: f32,
    full: u32,
    ink: Ink,
}

/// `tally` is drawn, and what differs from `now` in hit points is shown as a change.
pub(super) fn draw(scene: &mut Scene, settings: &Settings, now: &Tally, tally: &Tally, cue: Option<Cue>) {
    let (width, turn, last) = (scene.width, tally.turn, settings.max_turns);
    let hero = Side { keys: 0, x: width * 0.24, facing: 1.0, full: settings.player_hp, ink: Ink::Green };
    let foe = Side { keys: KEYS / 2, x: width * 0.76, facing: -1.0, full: settings.enemy_hp, ink: Ink::Red };
    scene.add(Node::rect(0.0, 0.0, width, HEIGHT, 12.0).fill(Ink::Well));
    scene.add(caption(12.0, 18.0, text!("第 {turn} / {last} 回合", "Turn {turn} of {last}")).align(Align::Left));
    scene.add(caption(foe.x, 166.0, settings.enemy.name.clone()).fit(width * 0.44));
    let (hero_shift, foe_shift) = match cue {
        Some(Cue::Landed { blow: Blow { damage: 1.., .. }, .. }) => (18.0, 12.0),
        Some(Cue::Poisoned(_)) => (0.0, 8.0),
        Some(Cue::Lunge) => (0.0, hero.x - foe.x + 84.0),
        Some(Cue::Struck(Blow { lost: 1.., .. })) => (-12.0, 0.0),
        _ => (0.0, 0.0),
    };
    hero.fighter(scene, art::picture(pictures::HERO, Ink::Text), hero_shift, now.player.hp, &tally.player);
    foe.fighter(scene, art::picture(settings.enemy.picture, Ink::Text), foe_shift, now.enemy.hp, &tally.enemy);
    if !tally.over && !matches!(cue, Some(Cue::Struck(_))) {
        intent(scene, settings, tally, foe.x);
    }
    match cue {
        Some(Cue::Landed { blow, block, healed }) => {
            foe.struck(scene, blow);
            hero.float(scene, Key::Gain, '+', block, Ink::Blue);
            hero.float(scene, Key::Loss, '+', healed, Ink::Green);
        }
        Some(Cue::Poisoned(lost)) => foe.float(scene, Key::Loss, '−', lost, Ink::Green),
        Some(Cue::Struck(blow)) => hero.struck(scene, blow),
        _ => {}
    }
}

fn intent(scene: &mut Scene, settings: &Settings, tally: &Tally, x: f32) {
    let list = tokens::of_intent(settings.intent(tally), settings.intended_hit(tally));
    let (row, width) = match list.is_empty() {
        true => (caption(0.0, 0.0, text!("按兵不动", "Waits")), 50.0),
        false => art::tokens(&list, 18.0, 190.0),
    };
    let x = x.min(scene.width - width / 2.0 - 20.0);
    let frame = Node::rect(x - width / 2.0 - 12.0, 10.0, width + 24.0, 32.0, 16.0).fill(Ink::Surface);
    let (rest, is_doomed) = (tally.rest, tally.enemy.poison >= tally.enemy.hp);
    let comes_now = rest == 0 && !is_doomed;
    scene.add(if comes_now { frame.stroke(Ink::Red, 1.5) } else { frame.stroke(Ink::Muted, 1.0).dashed() });
    scene.add(row.at(x, 26.0).alpha(if comes_now { 1.0 } else { 0.6 }));
    if !comes_now {
        let note = if is_doomed {
            text!("会先被毒倒", "Poison wins first")
        } else {
            text!("先歇 {rest} 回合", "Rests {rest} first")
        };
        scene.add(caption(scene.width / 2.0, 54.0, note));
    }
}

impl Side {
    fn add(&self, scene: &mut Scene, key: Key, node: Node) {
        scene.add(node.key(self.keys + key as u32));
    }

    fn fighter(&self, scene: &mut Scene, body: Node, shift: f32, hp_now: u32, fighter: &Fighter) {
        let (x, full, hp) = (self.x, self.full, fighter.hp);
        let body = match hp_now {
            0 => body.at(x, FIGHTERS + 24.0).turn(80.0).scale(0.6).alpha(0.35),
            _ => body.at(x + shift, FIGHTERS).turn(shift.clamp(-12.0, 12.0) * 0.6),
        };
        self.add(scene, Key::Body, body);
        let bar = |hp: u32| Node::rect(x - BAR / 2.0, 176.0, BAR * hp as f32 / full as f32, 8.0, 4.0);
        scene.add(bar(full).fill(Ink::Line));
        if hp != hp_now {
            scene.add(bar(hp.max(hp_now)).fill(self.ink).alpha(0.35));
        }
        self.add(scene, Key::Bar, bar(hp.min(hp_now)).fill(self.ink));
        let (words, ink) = match hp == hp_now {
            true => (format!("{hp} / {full}"), Ink::Text),
            false => (format!("{hp_now} → {hp}"), Ink::Accent),
        };
        scene.add(Node::label(x, 195.0, 14.0, Text::plain(words)).bold().fill(ink).fit(130.0));
        scene.add(art::tokens(&tokens::of_fighter(fighter), 16.0, scene.width * 0.45).0.at(x, 214.0));
        if fighter.block > 0 {
            let parts = vec![art::mark(Mark::Block, 42.0), number(0.0, 0.0, 16.0, fighter.block, Ink::Black)];
            self.add(scene, Key::Shield, Node::group(x - self.facing * 52.0, FIGHTERS + 30.0, parts));
        }
    }

    fn struck(&self, scene: &mut Scene, blow: Blow) {
        self.float(scene, Key::Loss, '−', blow.lost, Ink::Red);
        self.float(scene, Key::Gain, '−', blow.absorbed, Ink::Blue);
    }

    /// A number that rises from the fighter: hit points on the inner side, block on the outer.
    fn float(&self, scene: &mut Scene, key: Key, sign: char, amount: u32, ink: Ink) {
        if amount > 0 {
            let x = self.x + self.facing * if matches!(key, Key::Loss) { 52.0 } else { -48.0 };
            let label = Node::label(x, 64.0, 26.0, Text::plain(format_args!("{sign}{amount}"))).bold().fill(ink);
            self.add(scene, key, label.fit(62.0).enter(|pose| (pose.at.y, pose.scale) = (FIGHTERS, 0.6)));
        }
    }
}
