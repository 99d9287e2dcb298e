//! The two games on a 3×3 grid: `neutrals`, and `bases`, which adds buildings.

mod about;
mod advice;
mod essay;
mod picture;
pub(super) mod policies;
mod raids;
mod rules;
#[cfg(test)]
mod tests;

use super::Prototype;
use super::clash::{AIM, DODGE, TARGET};
use super::desk::{ALLOC, Desk};
use super::metrics::metrics;
use super::op::{Op, Verb};
use super::settings::{Policy, Settings, read_points, read_stack};
use super::table::Table;
use super::tactics::Moment;
use super::unit::Kind;
use crate::{Fields, Info, Result, error, text};
use about::{BUILD, GUARD, HIRE, MOVE, SKIP, STAY};
use rules::{Board, Buildings, MoveCost, Raids, Rules};
use serde_json::{Value, json};

pub(super) struct Grid<const BASES: bool>(Rules);
pub(super) type Neutrals = Grid<false>;
pub(super) type Bases = Grid<true>;

fn read_buildings(fields: &mut Fields<'_>) -> Buildings {
    let mut stat = |path, default, about| fields.int(path, default, 1..=30, about);
    Buildings {
        base: [
            stat("rules.base.attack", 9, text!("主基地的攻击", "The main base's attack")),
            stat("rules.base.life", 9, text!("主基地的生命", "The main base's life")),
            0,
        ],
        outpost: [
            stat("rules.outpost.attack", 5, text!("前哨的攻击", "An outpost's attack")),
            stat("rules.outpost.life", 5, text!("前哨的生命", "An outpost's life")),
            0,
        ],
        stat_cap: stat("rules.statCap", 9, text!("任何一项属性的上限", "The most that any stat may be")),
        stack: read_stack(fields),
    }
}

fn read(fields: &mut Fields<'_>, bases: bool) -> Result<(Rules, Settings)> {
    let rules = Rules {
        points: read_points(fields, 15),
        neutral_die: fields.int(
            "rules.neutralDie",
            10,
            1..=20,
            text!("野怪的攻击和生命各掷几面骰", "The die for a neutral's attack and life"),
        ),
        hire_factor: fields.int(
            "rules.hireFactor",
            2,
            1..=3,
            text!("付出的点数在佣兵身上放大几倍", "How many times over a mercenary gets the points paid for it"),
        ),
        raids: fields.options(
            "rules.raids",
            &[
                ("strongest", text!("附近最强的队伍", "The strongest group nearby"), Raids::Strongest),
                ("random", text!("附近随机的队伍", "Any group nearby"), Raids::Random),
                ("off", text!("不袭击", "Nobody"), Raids::Off),
            ],
            text!("野怪袭击谁", "Whom neutrals raid"),
        ),
        move_cost: if bases {
            MoveCost::Free
        } else {
            fields.options(
                "rules.moveCost",
                &[
                    ("round", text!("1 点机动，回合末恢复", "1 mobility for the round"), MoveCost::Round),
                    ("permanent", text!("1 点机动，不恢复", "1 mobility for good"), MoveCost::Permanent),
                    ("free", text!("免费", "Nothing"), MoveCost::Free),
                ],
                text!("移动的代价", "What a move costs"),
            )
        },
        buildings: bases.then(|| read_buildings(fields)),
    };
    let mut settings = Settings::read(fields, Policy::Timid)
        .with_rounds(fields, 40, false, 100)
        .with_dodging(fields)
        .with_troops(fields, 100);
    if let Some(Buildings { base, outpost, stat_cap, .. }) = rules.buildings {
        // Good players race for each other's base, and one race in five ends in the same round.
        settings.survivors_decide = fields.options(
            "rules.doubleDefeat",
            &[
                ("survivors", text!("剩余血量多的获胜", "More HP left wins"), true),
                ("draw", text!("平局", "A draw"), false),
            ],
            text!("双方同时落败时的结果", "The result of a double defeat"),
        );
        let least = base.into_iter().chain(outpost).fold((rules.points + 2) / 3, i32::max);
        if stat_cap < least {
            return Err(error!(
                "至少要 {least}，才容得下建筑的属性和 rules.points",
                "must be at least {least} to hold the buildings' stats and rules.points"
            )
            .at("rules.statCap"));
        }
    }
    Ok((rules, settings))
}

impl<const BASES: bool> Prototype for Grid<BASES> {
    const INFO: &'static Info = if BASES { about::BASES } else { about::NEUTRALS };
    const VERBS: &'static [&'static Verb] = if BASES {
        &[&ALLOC, &GUARD, &MOVE, &STAY, &HIRE, &BUILD, &SKIP, &TARGET, &AIM, &DODGE]
    } else {
        &[&ALLOC, &GUARD, &MOVE, &STAY, &HIRE, &SKIP, &TARGET, &AIM, &DODGE]
    };
    metrics![
        "raids", Count, "第 1 回合之后遇袭的队伍", "Groups raided after round 1" => |_, state| state.board.record.raids.into();
        "pincers", Count, "其中被夹击的", "Of those, raided by two or more" => |_, state| state.board.record.pincers.into();
        "raidDamage", Score, "有人领先时的袭击伤害", "Raid damage while someone led" => |_, state| state.board.record.raid_damage.into();
        "leaderDamage", Score, "其中领先者承受的", "Of that, taken by the leader" => |_, state| state.board.record.leader_damage.into();
        "hires", Count, "雇佣和建造的次数", "Mercenaries made" => |_, state| state.board.record.hires.into();
        "uneven", Count, "双方人数不等的交锋", "Clashes between unequal numbers" => |_, state| {
            state.board.record.outnumbered.iter().sum::<i32>().into()
        };
        "superiority", Score, "更常以多打少的一方获胜（1）或落败（−1）", "The side with numbers more often won (1) or lost (−1)" => |_, state| {
            let [a, b] = state.board.record.outnumbered;
            ((b - a).signum() * super::metrics::result(&state.table)).into()
        };
    ];
    type Board = Board;

    fn read(fields: &mut Fields<'_>) -> Result<(Self, Settings)> {
        read(fields, BASES).map(|(rules, settings)| (Self(rules), settings))
    }

    fn step(&self, desk: &mut Desk<'_>, board: &mut Board) -> Option<()> {
        self.0.step(desk, board)
    }

    fn rate(&self, moment: &Moment<'_>, _board: &Board, op: &Op) -> i32 {
        advice::rate(&self.0, moment, op)
    }

    fn assets(&self, table: &Table, _board: &Board) -> i32 {
        table.balance(|unit| if unit.kind == Kind::Hero { 25 * unit.attack } else { 4 * unit.attack + unit.hp / 25 })
    }

    fn facts(&self, board: &Board) -> Value {
        json!({"raids": board.raids.iter().map(|raid| [raid.neutral, raid.cell]).collect::<Vec<_>>()})
    }
}
