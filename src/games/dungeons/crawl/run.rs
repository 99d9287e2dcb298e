//! A run through the floors: the player's step, then the monsters'.

use super::floor::{CellSet, Floor, Gear, Rolls, Tile};
use super::spec::Settings;
use super::{Crawl, Op};
use crate::games::dungeons::grid::Way;
use crate::{Log, Rng, Text, text};

/// Hit points as they come and go, counted apart from the fighters' own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Ledger {
    pub taken: u32,
    pub healed: u32,
    pub dealt: u32,
    pub spawned: u32,
    pub left_behind: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Run {
    pub(super) seed: u32,
    pub(super) floor: Floor,
    pub(super) hp: u32,
    pub(super) swords: u32,
    pub(super) armour: u32,
    pub(super) gold: u32,
    pub(super) kills: u32,
    pub(super) drops: u32,
    pub(super) turns: u32,
    pub(super) won: bool,
    pub(super) rolls: Rolls,
    pub(super) ledger: Ledger,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Cue {
    /// The player hits the cell that way.
    Strike {
        way: Way,
        damage: u32,
    },
    /// The monsters that stood beside the player hit; a bit for each way on which one stands.
    Mauled {
        sides: u8,
        damage: u32,
    },
    Descending,
}

impl Gear {
    pub(super) fn name(self) -> Text {
        match self {
            Self::Sword => text!("一把剑", "a sword"),
            Self::Armour => text!("一件护甲", "armour"),
        }
    }
}

impl Run {
    pub(super) fn begin(settings: &Settings, seed: u32, log: &mut Log<Crawl>) -> Self {
        let mut rolls = Rolls::default();
        let floor = Floor::generate(settings, seed, 1, &mut rolls, log);
        let ledger = Ledger { spawned: floor.monster_hp(), ..Ledger::default() };
        let hp = settings.player_hp;
        Self { seed, floor, hp, swords: 0, armour: 0, gold: 0, kills: 0, drops: 0, turns: 0, won: false, rolls, ledger }
    }

    pub(super) fn is_over(&self) -> bool {
        self.won || self.hp == 0
    }

    pub(super) fn attack(&self, settings: &Settings) -> u32 {
        settings.player_attack + self.swords
    }

    /// What one monster's blow costs the player on this floor.
    pub(super) fn blow(&self, settings: &Settings) -> u32 {
        settings.monster_damage.at(self.floor.depth).saturating_sub(self.armour)
    }

    pub(super) fn can_play(&self, op: Op) -> bool {
        op.0.is_none_or(|way| !self.floor.is_wall(self.floor.grid.step(self.floor.player, way)))
    }

    pub(super) fn damage_conserved(&self, settings: &Settings) -> bool {
        let Ledger { taken, healed, dealt, spawned, left_behind } = self.ledger;
        self.hp + taken == settings.player_hp + healed && spawned == dealt + left_behind + self.floor.monster_hp()
    }

    /// One turn. The op must be one that [`can_play`](Self::can_play).
    pub(super) fn play(&mut self, settings: &Settings, op: Op, log: &mut Log<Crawl>) {
        self.turns += 1;
        if let Some(way) = op.0 {
            let cell = self.floor.grid.step(self.floor.player, way);
            if let Some(monster) = self.floor.monster_at(cell) {
                self.strike(settings, monster, way, log);
            } else {
                self.enter(cell, log);
                if self.floor.tile(cell) == Tile::Stairs {
                    return self.descend(settings, log);
                }
            }
        }
        self.move_monsters(settings, log);
    }

    fn enter(&mut self, cell: u32, log: &mut Log<Crawl>) {
        self.floor.player = cell;
        if self.floor.tile(cell) == Tile::Gold {
            self.floor.tiles[cell as usize] = Tile::Open;
            self.gold += 1;
            let gold = self.gold;
            log.event("gold", || text!("捡到金币，共 {gold} 堆", "You pick up gold; that makes {gold}"));
        }
        while let Some(place) = self.floor.loot.iter().position(|loot| loot.0 == cell) {
            let gear = self.floor.loot.remove(place).1;
            match gear {
                Gear::Sword => self.swords += 1,
                Gear::Armour => self.armour += 1,
            }
            log.event("equip", || text!("装备了{gear}", "You take {gear}", gear = gear.name()));
        }
    }

    fn strike(&mut self, settings: &Settings, index: usize, way: Way, log: &mut Log<Crawl>) {
        let attack = self.attack(settings);
        let monster = &mut self.floor.monsters[index];
        let damage = attack.min(monster.hp);
        monster.hp -= damage;
        let (cell, left) = (monster.cell, monster.hp);
        self.ledger.dealt += damage;
        log.event("playerAttack", || {
            text!("你造成 {damage} 点伤害，怪物还剩 {left}", "You hit for {damage}; the monster has {left} left")
        });
        log.frame(self, || Cue::Strike { way, damage });
        if left > 0 {
            return;
        }
        self.floor.monsters.remove(index);
        self.kills += 1;
        log.event("kill", || text!("怪物倒下了", "The monster falls"));
        let mut luck = Rng::new(self.seed, "drops").branch(self.kills.into());
        if luck.below(1000) < settings.drop_permille {
            let gear = if luck.below(2) == 0 { Gear::Sword } else { Gear::Armour };
            self.floor.loot.push((cell, gear));
            self.drops += 1;
            log.event("drop", || text!("它掉落了{gear}", "It drops {gear}", gear = gear.name()));
        }
    }

    fn descend(&mut self, settings: &Settings, log: &mut Log<Crawl>) {
        let (healed, depth) = (settings.stairs_heal.min(settings.player_hp - self.hp), self.floor.depth);
        self.hp += healed;
        self.ledger.healed += healed;
        log.event("stairs", || text!("走下楼梯，回复 {healed} 点生命", "You take the stairs and heal {healed}"));
        if depth == settings.floors {
            self.won = true;
            return log.event("win", || text!("你走出了地牢", "You are through the last floor"));
        }
        log.frame(self, || Cue::Descending);
        self.ledger.left_behind += self.floor.monster_hp();
        self.floor = Floor::generate(settings, self.seed, depth + 1, &mut self.rolls, log);
        self.ledger.spawned += self.floor.monster_hp();
    }

    /// Where the monster on `cell` would go now, among the others. The player's own cell means an attack.
    pub(super) fn intent(&self, settings: &Settings, cell: u32, monsters: &CellSet) -> Option<Way> {
        let floor = &self.floor;
        floor.grid.ways_toward(cell, floor.player).find(|way| {
            let next = floor.grid.step(cell, *way);
            // Without `monsters_attack` this is the source's guard, which also stops every blow.
            !floor.is_wall(next) && !monsters.contains(next) && (settings.monsters_attack || next != floor.player)
        })
    }

    fn move_monsters(&mut self, settings: &Settings, log: &mut Log<Crawl>) {
        let (before, mut sides, mut monsters) = (self.hp, 0, self.floor.monster_cells());
        for index in 0..self.floor.monsters.len() {
            let cell = self.floor.monsters[index].cell;
            let Some(way) = self.intent(settings, cell, &monsters) else { continue };
            let next = self.floor.grid.step(cell, way);
            if next != self.floor.player {
                self.floor.monsters[index].cell = next;
                monsters.mark(cell, false);
                monsters.mark(next, true);
                continue;
            }
            let damage = self.blow(settings).min(self.hp);
            self.hp -= damage;
            self.ledger.taken += damage;
            sides |= 1 << way.opposite() as u8;
            log.event("monsterAttack", || text!("怪物对你造成 {damage} 点伤害", "A monster hits you for {damage}"));
            if self.hp == 0 {
                log.event("death", || text!("你倒下了", "You fall"));
                break;
            }
        }
        if sides != 0 {
            let damage = before - self.hp;
            log.frame(self, || Cue::Mauled { sides, damage });
        }
    }
}
