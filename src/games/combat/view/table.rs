//! The board: the arena above, energy and piles between, the hand below.

use super::arena::{self, FIGHTERS};
use super::art::{self, CARD_HEIGHT, CARD_WIDTH, caption};
use super::words::{self, Preview};
use crate::games::combat::cards::Card;
use crate::games::combat::spec::Settings;
use crate::games::combat::{Combat, Cue, Op, State};
use crate::scene::{Action, Area, Context, Ink, Node, Point, Scene};
use crate::{Text, text};

const PILES: f32 = 262.0;
const PILE_SCALE: f32 = 0.34;
const HAND_TOP: f32 = 322.0;

const PILE_KEY: u32 = arena::KEYS;
const ENERGY_KEY: u32 = PILE_KEY + 1;
/// Cards follow, by serial number.
const FIRST_CARD_KEY: u32 = ENERGY_KEY + 1;

struct Table<'a> {
    scene: Scene,
    settings: &'a Settings,
    state: &'a State,
    cue: Option<Cue>,
    width: f32,
    card_scale: f32,
}

pub(super) fn draw(game: &Combat, state: &State, context: &Context<'_, Combat>) -> Scene {
    let (settings, cue) = (&game.settings, context.cue.copied());
    let (width, card_scale, foot) = if context.narrow { (340.0, 0.74, 12.0) } else { (560.0, 1.0, 32.0) };
    let scene = Scene::new(width, HAND_TOP + CARD_HEIGHT * card_scale + foot, words::summary(settings, state));
    let mut table = Table { scene, settings, state, cue, width, card_scale };
    let actions: Vec<_> =
        (0..state.hand.len()).map(|slot| context.ui.card_action(game, context.narrow, slot)).collect();
    // A finger that has just tapped still counts as hovering.
    let hovered = actions.iter().position(|action| context.hover == Some(action) && matches!(action, Action::Op(_)));
    let lifted = context.ui.picked.or(hovered).filter(|slot| *slot < state.hand.len() && cue.is_none());
    let preview = lifted.filter(|_| !state.tally.over).map(|slot| Preview::of(game, state, slot));
    arena::draw(&mut table.scene, settings, &state.tally, preview.as_ref().map_or(&state.tally, |own| &own.after), cue);
    table.energy();
    table.piles();
    preview.into_iter().for_each(|preview| table.preview(preview));
    table.hand(context, actions, lifted);
    if state.tally.over && cue.is_none() {
        let headline = if state.tally.won() { text!("胜利", "Victory") } else { text!("失败", "Defeat") };
        table.scene.banner_at(PILES + 10.0, headline, words::status(settings, state));
    }
    table.scene
}

impl Table<'_> {
    fn face(&self, card: Card, ready: bool, marked: bool) -> Node {
        let (kind, tally) = (self.settings.kind(card), &self.state.tally);
        let hit = self.settings.hit(kind.effect.damage, &tally.player, &tally.enemy);
        art::card(kind, hit, ready, marked).key(FIRST_CARD_KEY + u32::from(card.serial))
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
        let (plays, most) = (self.state.tally.plays, self.settings.timing.plays_per_turn);
        let words = match most - plays < self.settings.hand_limit() {
            true => text!(
                "能量 {energy} / {full} · 出牌 {plays} / {most}",
                "Energy {energy} / {full} · plays {plays} / {most}"
            ),
            false => text!("能量 {energy} / {full}", "Energy {energy} / {full}"),
        };
        parts.push(caption(0.0, 25.0, words).fit(self.width - 170.0));
        let gone = self.state.exhausted.len();
        parts.extend((gone > 0).then(|| caption(0.0, 41.0, text!("已消耗 {gone} 张", "{gone} exhausted"))));
        self.scene.add(Node::group(self.width / 2.0, PILES - 12.0, parts).key(ENERGY_KEY));
    }

    fn piles(&mut self) {
        let (state, right) = (self.state, self.width - 40.0);
        let (to_draw, discarded) = (state.pile.len(), state.discards.len());
        let top = art::pile(to_draw == 0).at(40.0, PILES - 6.0).scale(PILE_SCALE).key(PILE_KEY);
        let reshuffled = self.cue == Some(Cue::Reshuffled);
        self.scene.add(if reshuffled { top.enter(|pose| (pose.at.x, pose.turn) = (right, 360.0)) } else { top });
        self.scene.add(art::pile(true).at(right, PILES - 6.0).scale(PILE_SCALE));
        self.scene.add(caption(40.0, PILES + 28.0, text!("抽牌堆 {to_draw}", "Draw {to_draw}")));
        self.scene.add(caption(right, PILES + 28.0, text!("弃牌堆 {discarded}", "Discard {discarded}")));
        for (place, card) in state.discards.iter().enumerate().skip(discarded.saturating_sub(3)) {
            let face = self.face(*card, true, false).at(right, PILES - 6.0).scale(PILE_SCALE);
            self.scene.add(face.turn((place % 3) as f32 * 6.0 - 6.0));
        }
        if let Some(card) = state.in_play {
            self.scene.add(self.face(card, true, false).at(self.width / 2.0, FIGHTERS + 20.0).scale(self.card_scale));
        }
    }

    /// Lies over the energy and the piles.
    fn preview(&mut self, Preview { lines, .. }: Preview) {
        let (top, middle) = (arena::HEIGHT + 4.0, self.width / 2.0);
        self.scene.add(Node::rect(1.0, top, self.width - 2.0, 70.0, 10.0).fill(Ink::Surface).stroke(Ink::Accent, 1.5));
        for (row, line) in lines.into_iter().enumerate() {
            let label = Node::label(middle, top + 15.0 + 20.0 * row as f32, 14.0, line).fit(self.width - 16.0);
            self.scene.add(if row == 0 { label.bold() } else { label });
        }
    }

    fn hand(&mut self, context: &Context<'_, Combat>, actions: Vec<Action>, lifted: Option<usize>) {
        let (state, scale) = (self.state, self.card_scale);
        let (width, height) = (CARD_WIDTH * scale, CARD_HEIGHT * scale);
        let (gaps, room) = (state.hand.len().saturating_sub(1) as f32, self.width - width - 10.0);
        let mut pitch = (width + 12.0).min(room / gaps.max(1.0));
        // The cards after a picked one move aside, so that all of it can be seen and tapped.
        let parted = context.ui.picked.filter(|slot| pitch < width && slot + 1 < state.hand.len());
        if parted.is_some() {
            pitch = (room - width) / (gaps - 1.0);
        }
        let parting = if parted.is_some() { width - pitch } else { 0.0 };
        let mut on_top = Vec::new();
        for ((slot, card), action) in state.hand.iter().enumerate().zip(actions) {
            let offset = slot as f32 - gaps / 2.0;
            let x = self.width / 2.0 + offset * pitch + parting * if Some(slot) > parted { 0.5 } else { -0.5 };
            let ready = !state.tally.over && self.settings.can_play(state, slot);
            let is_marked = context.hint == Some(Op::Play(slot as u32)) || context.ui.picked == Some(slot);
            let lean = offset / gaps.max(4.0);
            let mut face = self.face(*card, ready, is_marked).scale(scale);
            face = face.at(x, HAND_TOP + height / 2.0 - 4.0 + lean * lean * 32.0).turn(lean * 8.0 * scale * scale);
            if matches!(self.cue, Some(Cue::Drawn(first)) if slot >= first.into()) {
                face = face.enter(|pose| (pose.at, pose.scale) = (Point::new(40.0, PILES), PILE_SCALE));
            }
            if is_marked || lifted == Some(slot) {
                on_top.push(face.at(x, HAND_TOP + height / 2.0 - 14.0).turn(0.0));
            } else {
                self.scene.add(face);
            }
            if slot < 10 && !context.narrow {
                self.scene.add(caption(x, HAND_TOP + height + 20.0, Text::plain((slot + 1) % 10)));
            }
            if !state.tally.over {
                let is_whole = slot + 1 == state.hand.len() || parted == Some(slot);
                let shown = if is_whole { width } else { width.min(pitch) };
                self.scene.on_click(Area::new(x - width / 2.0, HAND_TOP - 14.0, shown, height + 20.0), action);
            }
        }
        if context.ui.picked.is_some() {
            self.scene.on_click(Area::new(0.0, 0.0, self.width, HAND_TOP - 14.0), Action::command("pick", ""));
        }
        on_top.into_iter().for_each(|face| self.scene.add(face));
    }
}
