//! The figures that test the essay's claims about the two grids.

use super::super::Paper;
use super::super::studies::Essay;
use super::super::studies::exact::{Fact, mean, rounded_list};
use super::super::studies::habits::Habit;
use super::super::studies::habits::Reading::{Ratio, Share};
use super::super::studies::spar::spar;
use super::super::table::NEUTRAL;
use super::super::unit::Kind;
use super::{Bases, Neutrals};
use crate::Text;
use serde_json::{Value, json};

const PINCERS: Habit = (
    "pincers",
    Text::new("第 1 回合之后的袭击中的夹击", "Pincers among raids after round 1"),
    Share("pincers", "raids"),
);
const RAIDS: Habit =
    ("raids", Text::new("每局第 1 回合之后的袭击", "Raids after round 1, in a game"), Ratio("raids", "games"));

impl Essay for Neutrals {
    const FACTS: &'static [Fact<Self>] = &[(
        "raidDamage",
        Text::new("5/5/5 英雄被 1–3 只野怪袭击的平均伤害", "Mean damage to a 5/5/5 hero from 1–3 raiders"),
        |game| rounded_list([1, 2, 3].map(|raiders| raid_damage(game, raiders))),
    )];
    const HABITS: &'static [Habit] = &[
        RAIDS,
        PINCERS,
        (
            "leaderDamage",
            Text::new("领先者承受的袭击伤害", "The leader's share of raid damage"),
            Share("leaderDamage", "raidDamage"),
        ),
    ];
}

impl Essay for Bases {
    const FACTS: &'static [Fact<Self>] =
        &[("loneBase", Text::new("英雄对孤立的主基地", "A hero against a lone main base"), lone_base)];
    const HABITS: &'static [Habit] = &[
        RAIDS,
        PINCERS,
        ("hires", Text::new("每局造出的佣兵", "Mercenaries made in a game"), Ratio("hires", "games")),
        ("uneven", Text::new("每局人数不等的交锋", "Uneven clashes in a game"), Ratio("uneven", "games")),
        (
            "superiority",
            Text::new("常以多打少者的胜率减负率", "Wins less losses of the side with numbers"),
            Share("superiority", "games"),
        ),
    ];
}

/// The mean over every roll of the raiders' attack.
fn raid_damage(game: &Paper<Neutrals>, raiders: u32) -> f64 {
    let die = game.rules.0.neutral_die;
    let taken = |rolls: i32| {
        let mut entrants = vec![(0, Kind::Hero, [5, 5, 5])];
        // With life enough to survive a lone duel's first blow, and so reply.
        entrants.extend((0..raiders).map(|nth| (NEUTRAL, Kind::Neutral, [rolls / die.pow(nth) % die + 1, 99, 0])));
        spar(&game.settings, &entrants, [0, 0])[0]
    };
    mean((0..die.pow(raiders)).map(taken))
}

fn lone_base(game: &Paper<Bases>) -> Value {
    let base = game.rules.0.buildings.expect("bases has buildings").base;
    let duel = |mobility| spar(&game.settings, &[(0, Kind::Hero, [9, 2, mobility]), (1, Kind::Base, base)], [0, 0]);
    let ([taken, dealt], hp) = (duel(4), base[1] * game.settings.hp_per_life(Kind::Base));
    json!({
        "immuneFromMobility": (0..=30).find(|mobility| duel(*mobility)[0] == 0),
        "9/2/4": {"takes": taken, "deals": dealt, "duels": (hp + dealt - 1) / dealt},
    })
}
