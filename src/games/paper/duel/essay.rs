//! The figures that test the essay's claims about the duel.

use super::super::Paper;
use super::super::settings::Settings;
use super::super::studies::Essay;
use super::super::studies::exact::Fact;
use super::super::studies::spar::spar;
use super::super::unit::Kind;
use super::Duel;
use crate::{Game, Log, Text};
use serde_json::Value;

type Build = [i32; 3];

impl Essay for Duel {
    const FACTS: &'static [Fact<Self>] = &[
        (
            "enoughMobility",
            Text::new("对机动 0–9，打满且无伤所需的机动", "Mobility for full damage and immunity, against 0–9"),
            |game| (0..10).map(|rival| enough_mobility(&game.settings, rival)).collect(),
        ),
        ("builds", Text::new("配点数", "Builds"), |game| builds(game).len().into()),
        ("untouchable", Text::new("打不中 1/1/13 的配点", "Builds that cannot hit 1/1/13"), |game| {
            count_builds(game, |rival| safe_damage(&game.settings, [1, 1, 13], rival).is_some())
        }),
        (
            "beatenUnharmed",
            Text::new("3/1/11 必能无伤击败的配点", "Builds that 3/1/11 surely beats unharmed"),
            |game| {
                let settings = &game.settings;
                count_builds(game, |rival| {
                    rounds_to_win(settings, [3, 1, 11], rival).is_some_and(|rounds| rounds <= settings.cap)
                })
            },
        ),
        (
            "roundsToWin",
            Text::new("3/1/11 无伤击败 5/5/5 的回合数", "Rounds for 3/1/11 to beat 5/5/5 unharmed"),
            |game| rounds_to_win(&game.settings, [3, 1, 11], [5, 5, 5]).into(),
        ),
    ];
}

fn builds(game: &Paper<Duel>) -> Vec<Build> {
    let mut ops = Vec::new();
    game.legal(&game.start(1, &mut Log::silent()), &mut ops);
    ops.iter().map(|op| op.numbers).collect()
}

fn count_builds(game: &Paper<Duel>, holds: impl Fn(Build) -> bool) -> Value {
    builds(game).into_iter().filter(|build| holds(*build)).count().into()
}

/// The most that `own` can be sure to deal in a round while sure to take nothing, if it can be.
fn safe_damage(settings: &Settings, own: Build, rival: Build) -> Option<i32> {
    let aims = |build: Build| 0..=build[2] + settings.speed_bonus;
    let fighters = [(0, Kind::Fighter, own), (1, Kind::Fighter, rival)];
    let guarantee = |aim| {
        aims(rival).try_fold(i32::MAX, |least, reply| {
            let [taken, dealt] = spar(settings, &fighters, [aim, reply]);
            (taken == 0).then_some(least.min(dealt))
        })
    };
    aims(own).filter_map(guarantee).max()
}

fn rounds_to_win(settings: &Settings, own: Build, rival: Build) -> Option<i32> {
    safe_damage(settings, own, rival)
        .filter(|dealt| *dealt > 0)
        .map(|dealt| (rival[1] * settings.hero_hp + dealt - 1) / dealt)
}

fn enough_mobility(settings: &Settings, rival: i32) -> Option<i32> {
    // Enough life to outlast a blow, so that striking first is no protection.
    let fighter = |mobility| [1, 11, mobility];
    let [_, full] = spar(settings, &[0, 1].map(|side| (side, Kind::Fighter, fighter(0))), [0, 0]);
    (0..=30).find(|mobility| safe_damage(settings, fighter(*mobility), fighter(rival)) == Some(full))
}
