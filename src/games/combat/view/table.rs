//! The board: two fighters above, energy and piles between, the hand below.

use super::art::{self, CARD_HEIGHT, CARD_WIDTH, SHIELD, SWORD, caption, emblem, number};
use crate::games::combat::spec::Settings;
use crate::games::combat::{Combat, Cue, Op, State};
use crate::scene::{Action, Area, Context, Ink, Node, Point, Scene};
use crate::{Text, text};

const FIGHTERS: f32 = 112.0;
const PILES: f32 = 250.0;
const PILE_SCALE: f32 = 0.36;
const HAND_TOP: f32 = 316.0;

/// Keys of the things that move. Cards follow, by serial number.
#[derive(Clone, Copy)]
enum Key {
    Hero,
    Golem,
    Intent,
    Shield,
    HeroBar,
    GolemBar,
    Gain,
    Loss,
    Pile,
    Energy,
    Cards,
}

struct Table<'a> {
    scene: Scene,
    settings: &'a Settings,
    state: &'a State,
    cue: Option<Cue>,
    width: f32,
    card_scale: f32,
}

pub(super) fn draw(game: &Combat, state: &State, context: &Context<'_, Combat>) -> Scene {
    let (width, card_scale) = if context.narrow { (340.0, 0.72) } else { (560.0, 1.0) };
    let scene = Scene::new(width, HAND_TOP + CARD_HEIGHT * card_scale + 32.0, super::summary(game, state));
    let mut table = Table { scene, settings: &game.settings, state, cue: context.cue.copied(), width, card_scale };
    table.fighters();
    table.energy();
    table.piles();
    table.hand(context);
    if state.tally.over && context.cue.is_none() {
        let headline = if state.tally.won() { text!("胜利", "Victory") } else { text!("失败", "Defeat") };
        table.scene.banner_at(PILES + 10.0, headline, game.status(state, false));
    }
    table.scene
}

impl Table<'_> {
    fn add(&mut self, key: Key, node: Node) {
        self.scene.add(node.key(key as u32));
    }

    fn fighters(&mut self) {
        let (tally, settings, width) = (self.state.tally, self.settings, self.width);
        let (left, right, turn, last) = (width * 0.22, width * 0.78, tally.turn, settings.max_turns);
        self.scene.add(Node::rect(0.0, 0.0, width, 208.0, 12.0).fill(Ink::Well));
        self.scene.add(caption(width / 2.0, 20.0, text!("第 {turn} / {last} 回合", "Turn {turn} of {last}")));
        let (hero_shift, golem_shift) = match self.cue {
            Some(Cue::Landed { damage: 1.., .. }) => (18.0, 12.0),
            Some(Cue::Lunge) => (0.0, left - right + 84.0),
            Some(Cue::Struck { lost: 1.., .. }) => (-12.0, 0.0),
            _ => (0.0, 0.0),
        };
        for (key, bar, x, shift, body, hp, full, ink) in [
            (Key::Hero, Key::HeroBar, left, hero_shift, art::hero(), tally.player_hp, settings.player_hp, Ink::Green),
            (Key::Golem, Key::GolemBar, right, golem_shift, art::golem(), tally.enemy_hp, settings.enemy_hp, Ink::Red),
        ] {
            let body = body.at(x + shift, FIGHTERS).turn(shift.clamp(-12.0, 12.0) * 0.6);
            self.add(key, if hp == 0 { body.at(x, FIGHTERS + 24.0).turn(80.0).scale(0.6).alpha(0.35) } else { body });
            self.scene.add(Node::rect(x - 60.0, 172.0, 120.0, 8.0, 4.0).fill(Ink::Line));
            self.add(bar, Node::rect(x - 60.0, 172.0, 120.0 * hp as f32 / full as f32, 8.0, 4.0).fill(ink));
            self.scene.add(Node::label(x, 193.0, 14.0, Text::plain(format_args!("{hp} / {full}"))).bold().fit(130.0));
        }
        if tally.block > 0 {
            let parts = vec![emblem(SHIELD, Ink::Blue), number(0.0, 0.0, 16.0, tally.block, Ink::Black)];
            self.add(Key::Shield, Node::group(left - 44.0, FIGHTERS + 20.0, parts));
        }
        if !tally.over {
            let parts = vec![
                Node::rect(-32.0, -15.0, 64.0, 30.0, 15.0).fill(Ink::Surface).stroke(Ink::Red, 1.5),
                emblem(SWORD, Ink::Red).at(-14.0, 0.0).turn(-135.0).scale(0.5),
                number(11.0, 0.0, 17.0, settings.enemy_attack, Ink::Text),
            ];
            self.add(Key::Intent, Node::group(right, 30.0, parts));
        }
        let (target, loss, sign, block) = match self.cue {
            Some(Cue::Landed { damage, block }) => (right - 56.0, damage, '+', block),
            Some(Cue::Struck { absorbed, lost }) => (left + 20.0, lost, '−', absorbed),
            _ => return,
        };
        for (key, x, sign, amount, ink) in
            [(Key::Loss, target, '−', loss, Ink::Red), (Key::Gain, left - 40.0, sign, block, Ink::Blue)]
        {
            if amount > 0 {
                let label = Node::label(x, 46.0, 28.0, Text::plain(format_args!("{sign}{amount}"))).bold().fill(ink);
                self.add(key, label.fit(70.0).enter(|pose| (pose.at.y, pose.scale) = (FIGHTERS - 20.0, 0.6)));
            }
        }
    }

    fn energy(&mut self) {
        const MOST_ORBS: u32 = 7;
        let (energy, full) = (self.state.tally.energy, self.settings.energy_max);
        let (orbs, mut parts) = (full.min(MOST_ORBS), Vec::new());
        for orb in 0..orbs {
            let x = (orb as f32 - (orbs - 1) as f32 / 2.0) * 27.0;
            parts.push(Node::circle(x, 0.0, 11.0).stroke(Ink::Muted, 1.0));
            parts.push(
                Node::circle(x, 0.0, if orb * full < energy * orbs { 11.0 } else { 0.0 }).fill(Ink::Yellow).key(orb),
            );
        }
        parts.push(caption(0.0, 27.0, text!("能量 {energy} / {full}", "Energy {energy} / {full}")));
        self.add(Key::Energy, Node::group(self.width / 2.0, PILES - 8.0, parts));
    }

    fn piles(&mut self) {
        let (state, right) = (self.state, self.width - 40.0);
        let (to_draw, discarded) = (state.pile.len(), state.discards.len());
        let top = art::pile(to_draw == 0).at(40.0, PILES - 6.0).scale(PILE_SCALE);
        let reshuffled = self.cue == Some(Cue::Reshuffled);
        self.add(Key::Pile, if reshuffled { top.enter(|pose| (pose.at.x, pose.turn) = (right, 360.0)) } else { top });
        self.scene.add(art::pile(true).at(right, PILES - 6.0).scale(PILE_SCALE));
        self.scene.add(caption(40.0, PILES + 30.0, text!("抽牌堆 {to_draw}", "Draw {to_draw}")));
        self.scene.add(caption(right, PILES + 30.0, text!("弃牌堆 {discarded}", "Discard {discarded}")));
        for (place, card) in state.discards.iter().enumerate().skip(discarded.saturating_sub(3)) {
            let face =
                art::card(self.settings.kind(*card), true, false).key(Key::Cards as u32 + u32::from(card.serial));
            let raised = place + 1 == discarded && matches!(self.cue, Some(Cue::Raised | Cue::Landed { .. }));
            self.scene.add(if raised {
                face.at(self.width / 2.0, FIGHTERS + 10.0).scale(self.card_scale)
            } else {
                face.at(right, PILES - 6.0).scale(PILE_SCALE).turn((place % 3) as f32 * 6.0 - 6.0)
            });
        }
    }

    fn hand(&mut self, context: &Context<'_, Combat>) {
        let (state, scale) = (self.state, self.card_scale);
        let (width, height, gaps) =
            (CARD_WIDTH * scale, CARD_HEIGHT * scale, state.hand.len().saturating_sub(1) as f32);
        let pitch = (width + 12.0).min((self.width - width - 10.0) / gaps.max(1.0));
        let mut lifted = None;
        for (slot, card) in state.hand.iter().enumerate() {
            let (op, offset) = (Op::Play(slot as u32), slot as f32 - gaps / 2.0);
            let (x, action) = (self.width / 2.0 + offset * pitch, Action::op(op));
            let ready = !state.tally.over && self.settings.can_play(state, slot);
            let (hinted, lean) = (context.hint == Some(op), offset / gaps.max(4.0));
            let mut face = art::card(self.settings.kind(*card), ready, hinted)
                .key(Key::Cards as u32 + u32::from(card.serial))
                .at(x, HAND_TOP + height / 2.0 - 4.0 + lean * lean * 32.0)
                .turn(lean * 8.0 * scale * scale)
                .scale(scale);
            if matches!(self.cue, Some(Cue::Drawn(first)) if slot >= first.into()) {
                face = face.enter(|pose| (pose.at, pose.scale) = (Point::new(40.0, PILES), PILE_SCALE));
            }
            if hinted || lifted.is_none() && context.hover == Some(&action) {
                let face = face.at(x, HAND_TOP + height / 2.0 - 14.0).turn(0.0);
                lifted.replace(face).into_iter().for_each(|earlier| self.scene.add(earlier));
            } else {
                self.scene.add(face);
            }
            if slot < 9 && !context.narrow {
                self.scene.add(caption(x, HAND_TOP + height + 20.0, Text::plain(slot + 1)));
            }
            if !state.tally.over {
                self.scene.on_click(Area::new(x - width / 2.0, HAND_TOP - 14.0, width, height + 20.0), action);
            }
        }
        lifted.into_iter().for_each(|face| self.scene.add(face));
    }
}
