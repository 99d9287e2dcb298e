//! The crawl's page: the floor, its controls and the last lines of the log.
#![allow(clippy::float_arithmetic, reason = "drawing never reaches game state")]

mod picture;
mod sprites;

use super::about::HARSH;
use super::floor::{Gear, Tile};
use super::spec::Settings;
use super::{Crawl, Cue, Op, Run, WAIT};
use crate::games::dungeons::grid::Way;
use crate::games::dungeons::page::{figures, switch_rule, walk_controls};
use crate::scene::{Action, Context, Control, Host, Input, Screen, View};
use crate::{Fields, Text, text};
use serde_json::json;
use std::sync::LazyLock;

/// The numbers of which [`HARSH`] is true.
static DEFAULTS: LazyLock<Option<Settings>> = LazyLock::new(|| Settings::read(&mut Fields::new(&json!({}))).ok());

/// The headline and the reason.
fn ending(run: &Run) -> (Text, Text) {
    let (depth, gold, hp) = (run.floor.depth, run.gold, run.hp);
    if run.won {
        let reason = text!(
            "走下了最后一层的楼梯，带着 {gold} 堆金币和 {hp} 点生命。",
            "You took the last stairs with {gold} gold and {hp} HP."
        );
        (text!("走出地牢！", "You escaped!"), reason)
    } else {
        let reason =
            text!("怪物耗尽了你的生命，你带着 {gold} 堆金币。", "Monsters took your last HP. You had {gold} gold.");
        (text!("你倒在第 {depth} 层。", "You fall on floor {depth}."), reason)
    }
}

/// Whether the next step can neither start a fight nor take the stairs.
fn is_calm(run: &Run) -> bool {
    let (floor, [x, y]) = (&run.floor, run.floor.grid.place(run.floor.player));
    let gap = |cell| {
        let [other_x, other_y] = floor.grid.place(cell);
        x.abs_diff(other_x) + y.abs_diff(other_y)
    };
    floor.monsters.iter().all(|monster| gap(monster.cell) > 2)
        && Way::ALL.into_iter().all(|way| floor.tile(floor.grid.step(floor.player, way)) != Tile::Stairs)
}

impl Crawl {
    fn status(run: &Run) -> Text {
        match run.floor.tiles.iter().filter(|tile| **tile == Tile::Gold).count() {
            _ if run.is_over() => {
                let (headline, reason) = ending(run);
                text!("{headline}{reason}", "{headline} {reason}", headline = headline, reason = reason)
            }
            0 => text!("这一层的金币捡完了，去楼梯吧。", "No gold is left here. Head for the stairs."),
            piles => text!(
                "这一层还有 {piles} 堆金币。朝怪物走就是攻击。",
                "Gold left on this floor: {piles}. Walk into a monster to hit it."
            ),
        }
    }

    fn readouts(&self, run: &Run) -> Control {
        let settings = &self.settings;
        Control::readouts(figures([
            (text!("生命", "HP"), run.hp),
            (text!("攻击", "Attack"), run.attack(settings)),
            (text!("护甲", "Armour"), run.armour),
            (text!("金币", "Gold"), run.gold),
            (text!("击杀", "Kills"), run.kills),
            (text!("回合", "Turns"), run.turns),
            (text!("怪物每击", "Monster blow"), run.blow(settings)),
            (text!("受到的伤害", "Damage taken"), run.ledger.taken),
            (text!("生成地图的次数", "Maps rolled"), run.rolls.maps),
        ]))
    }
}

impl View for Crawl {
    type Ui = ();

    fn draw(&self, run: &Run, context: &Context<'_, Self>) -> Screen {
        let (mut screen, playing) = (Screen::new(picture::draw(self, run, context), Self::status(run)), !run.is_over());
        let mut buttons = walk_controls(&mut screen, context.hint.and_then(|op| op.0), playing, is_calm(run));
        let wait = Control::button(self.describe(run, &WAIT), Action::op(WAIT));
        buttons.push(wait.primary(context.hint == Some(WAIT)).enabled(playing));
        screen.on_key(".", Action::op(WAIT));
        screen.controls = vec![Control::row(buttons), Control::log(4)];
        if !playing && context.cue.is_none() {
            let (headline, reason) = ending(run);
            // In the half of the floor where the player is not.
            let is_low = run.floor.grid.place(run.floor.player)[1] * 2 >= run.floor.grid.height;
            screen.scene.banner_at(screen.scene.height * if is_low { 0.3 } else { 0.8 }, headline, reason);
        }
        screen.aside = vec![
            self.readouts(run),
            Control::toggle(
                text!("进阶模式", "Advanced mode"),
                self.settings.advanced,
                Action::command("rules.advanced.enabled", ""),
            ),
            Control::toggle(
                text!("怪物会攻击", "Monsters attack"),
                self.settings.monsters_attack,
                Action::command("rules.monstersAttack", ""),
            ),
            Control::note(text!("切换任一项都会从第 1 层重新开始。", "Either switch starts again from floor 1.")),
        ];
        if DEFAULTS.as_ref() == Some(&self.settings) {
            screen.aside.insert(0, Control::note(HARSH));
        }
        screen.millis = match context.cue {
            Some(Cue::Strike { .. } | Cue::Mauled { .. }) => 190,
            Some(Cue::Descending) => 300,
            None => 140,
        };
        screen
    }

    fn react(&self, _run: &Run, _ui: &mut (), input: Input<'_>, host: &mut Host<'_>) {
        if let Input::Command(path @ ("rules.advanced.enabled" | "rules.monstersAttack"), on) = input {
            switch_rule(path, on, host);
        }
    }

    fn describe(&self, run: &Run, op: &Op) -> Text {
        let Some(way) = op.0 else { return text!("等待", "Wait") };
        match run.floor.monster_at(run.floor.grid.step(run.floor.player, way)) {
            Some(_) => text!("向{way}攻击", "Attack {way}", way = way.name()),
            None => way.step_words(),
        }
    }

    fn sketch(&self, run: &Run) -> Text {
        let floor = &run.floor;
        let symbol = |cell| match floor.loot.iter().find(|loot| loot.0 == cell) {
            _ if cell == floor.player => '@',
            _ if floor.monster_at(cell).is_some() => 'M',
            Some((_, Gear::Sword)) => '/',
            Some((_, Gear::Armour)) => '[',
            None => floor.symbol(cell),
        };
        let spaced = |row: &String| row.chars().flat_map(|symbol| [' ', symbol]).collect::<String>();
        let map = floor.grid.rows(symbol).iter().map(spaced).collect::<Vec<_>>().join("\n");
        let (depth, hp, attack, armour, gold) = (floor.depth, run.hp, run.attack(&self.settings), run.armour, run.gold);
        text!(
            "{map}\n@ 你  M 怪物  $ 金币  > 楼梯  / 剑  [ 护甲\n第 {depth} 层：生命 {hp}，攻击 {attack}，护甲 {armour}，金币 {gold}",
            "{map}\n@ you  M monster  $ gold  > stairs  / sword  [ armour\nFloor {depth}: HP {hp}, attack {attack}, armour {armour}, gold {gold}"
        )
    }
}
