//! The fields of an arena spec.

use super::geometry::{DEGREE, Vector};
use super::physics::{Body, FINE, MOST_BALLS, PIXEL, Physics, SPEED_LIMIT, TICKS_A_SECOND};
use crate::kernel::error::excerpt;
use crate::{Error, Fields, Result, Text, error, text};

/// No shot may be able to roll for longer than this.
const LONGEST_SHOT_SECONDS: i64 = 20;
/// Nor all the shots of a match together, which bounds the work of one.
const LONGEST_MATCH_SECONDS: i64 = 2000;

const BALLS: &str = r#"[
{"side":"red","name":{"zh":"兔","en":"Hare"},"x":-130,"y":-130,"radius":21,"mass":2,"hp":40},
{"side":"red","name":{"zh":"狼","en":"Wolf"},"x":-220,"y":-75,"radius":24,"mass":3,"hp":60},
{"side":"red","name":{"zh":"熊","en":"Bear"},"x":-140,"y":0,"radius":29,"mass":5,"hp":80},
{"side":"red","name":{"zh":"鹿","en":"Stag"},"x":-220,"y":75,"radius":24,"mass":3,"hp":60},
{"side":"red","name":{"zh":"狐","en":"Fox"},"x":-130,"y":130,"radius":21,"mass":2,"hp":40},
{"side":"blue","name":{"zh":"兔","en":"Hare"},"x":130,"y":130,"radius":21,"mass":2,"hp":40},
{"side":"blue","name":{"zh":"狼","en":"Wolf"},"x":220,"y":75,"radius":24,"mass":3,"hp":60},
{"side":"blue","name":{"zh":"熊","en":"Bear"},"x":140,"y":0,"radius":29,"mass":5,"hp":80},
{"side":"blue","name":{"zh":"鹿","en":"Stag"},"x":220,"y":-75,"radius":24,"mass":3,"hp":60},
{"side":"blue","name":{"zh":"狐","en":"Fox"},"x":130,"y":-130,"radius":21,"mass":2,"hp":40}]"#;

/// Who shoots for a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Player {
    Steady,
    Novice,
    Expert,
    Random,
    /// Where nobody is at the page, the steady bot stands in.
    Person,
}

pub(super) const PLAYERS: [(&str, Text, Player); 5] = [
    ("steady", Text::new("老练的电脑", "Steady bot"), Player::Steady),
    ("novice", Text::new("新手电脑", "Novice bot"), Player::Novice),
    ("expert", Text::new("高手电脑", "Expert bot"), Player::Expert),
    ("random", Text::new("乱打的电脑", "Aimless bot"), Player::Random),
    ("person", Text::new("另一个人", "Another person"), Player::Person),
];

#[derive(Clone, Debug)]
pub(super) struct Hero {
    /// 0 is red, 1 is blue.
    pub side: usize,
    pub name: Text,
    pub hp: i32,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub heroes: Vec<Hero>,
    pub physics: Physics,
    /// The speed of the lightest ball at full power, in velocity units.
    pub top_speed: i64,
    pub damage: i64,
    pub opening_percent: i64,
    pub players: [Player; 2],
    pub scatter: u32,
    pub turn_cap: u32,
    pub twin_ball: usize,
    pub twin_offset: i64,
    /// Both in thousandths of a degree.
    pub aim_error: i32,
    pub tolerance: i32,
}

fn read_hero(fields: &mut Fields<'_>) -> Hero {
    let side = fields.options(
        "side",
        &[("red", text!("红方", "Red"), 0), ("blue", text!("蓝方", "Blue"), 1)],
        text!("属于哪一方", "Whose ball it is"),
    );
    let name = fields.phrase("name", &text!("球", "Ball"), text!("名字", "Its name"));
    // Each hit's line and each frame repeat the name, and one shot can have thousands of both.
    let name = Text::each(|lang| excerpt(name.get(lang)));
    let x = fields.int("x", 0, -1000..=1000, text!("在桌心右边多少像素", "Pixels right of the table's middle"));
    let y = fields.int("y", 0, -1000..=1000, text!("在桌心下边多少像素", "Pixels below the table's middle"));
    let radius = fields.int("radius", 24, 4..=60, text!("半径（像素）", "Its radius in pixels"));
    let mass = fields.int("mass", 3, 1..=20, text!("质量", "Its mass"));
    let hp = fields.int("hp", 60, 1..=100_000, text!("生命", "Its HP"));
    let at = Vector::new(x * PIXEL, y * PIXEL);
    Hero { side, name, hp, body: Body { at, velocity: Vector::ZERO, radius: radius * PIXEL, mass, present: true } }
}

/// Refuses a spec in which a shot or a match could roll for too long.
fn check_work(speed: i64, friction: i64, turn_cap: i64) -> Result<()> {
    if speed > friction * LONGEST_SHOT_SECONDS {
        return Err(error!(
            "摩擦太小：以 rules.maxSpeed（{speed}）出手，球会滚动超过 {LONGEST_SHOT_SECONDS} 秒",
            "too low: a shot at rules.maxSpeed ({speed}) would roll for more than {LONGEST_SHOT_SECONDS} seconds"
        )
        .at("rules.friction"));
    }
    let most = LONGEST_MATCH_SECONDS * friction / speed;
    if turn_cap > most {
        return Err(error!(
            "在这样的 rules.maxSpeed 和 rules.friction 下，一局最多 {most} 杆",
            "with this rules.maxSpeed and rules.friction a match is limited to {most} shots"
        )
        .at("params.turnCap"));
    }
    Ok(())
}

impl Settings {
    pub fn read(fields: &mut Fields<'_>) -> Result<Self> {
        let heroes =
            fields.list("state.balls", BALLS, 2..=MOST_BALLS, text!("双方的球", "The balls of both sides"), read_hero);
        let mut int = |path, default: i64, range, about| fields.int(path, default, range, about);
        let scatter = int(
            "state.scatter",
            20,
            0..=200,
            text!("种子最多把每个球挪动多少像素", "The most pixels that the seed shifts a ball"),
        );
        let width = int("rules.width", 600, 200..=2000, text!("桌面宽度（像素）", "The table's width in pixels"));
        let height = int("rules.height", 420, 200..=2000, text!("桌面高度（像素）", "The table's height in pixels"));
        let speed = int(
            "rules.maxSpeed",
            1100,
            50..=SPEED_LIMIT,
            text!("最轻的球全力出手的速度（像素/秒）", "The lightest ball's speed at full power, in pixels a second"),
        );
        let friction = int("rules.friction", 320, 10..=3000, text!("每秒损失的速度", "The speed lost each second"));
        let ball_bounce = int(
            "rules.ballBounce",
            950,
            300..=1000,
            text!("球与球的弹性（千分比）", "How well balls rebound from balls, in permille"),
        );
        let wall_bounce = int(
            "rules.wallBounce",
            900,
            300..=1000,
            text!("球与墙的弹性（千分比）", "How well balls rebound from walls, in permille"),
        );
        let damage = int(
            "rules.damage",
            24,
            1..=10_000,
            text!(
                "速度被撞得改变 maxSpeed 时损失的生命",
                "HP lost in a knock that changes a ball's velocity by maxSpeed"
            ),
        );
        let opening_percent = int(
            "rules.openingPercent",
            50,
            0..=100,
            text!(
                "第一杆的伤害比例，用来抵消先手优势",
                "The share of its damage that the first shot deals, to offset moving first"
            ),
        );
        let turn_cap = int(
            "params.turnCap",
            60,
            1..=500,
            text!("双方合计最多出手几次", "The most shots in a match, both sides together"),
        );
        let twin_ball = int(
            "params.twinBall",
            0,
            0..=MOST_BALLS as i64 - 1,
            text!("孪生对局挪动哪个球", "The ball that the twin match moves"),
        );
        let twin_offset = int(
            "params.twinOffset",
            1,
            0..=PIXEL,
            text!("挪动多少个 1/65536 像素", "How far it is moved, in 65,536ths of a pixel"),
        );
        let aim_error = int(
            "params.aimError",
            500,
            1..=10_000,
            text!("被追踪的瞄准误差（千分之一度）", "The aiming error that is followed, in thousandths of a degree"),
        );
        let tolerance = int(
            "params.tolerance",
            15,
            1..=90,
            text!(
                "碰撞方向偏差在几度以内算预见",
                "A collision is foreseen if its direction is within this many degrees"
            ),
        );
        let players = [
            fields.options("rules.policy", &PLAYERS[..4], text!("自动对局里红方的水平", "Red's bot in automatic play")),
            fields.options("rules.opponent", &PLAYERS, text!("蓝方由谁来打", "Who plays Blue")),
        ];
        let per_tick = |per_second: i64| per_second * PIXEL * FINE / TICKS_A_SECOND;
        let (corner, slowing) = (Vector::new(width, height).scaled(PIXEL, 2), per_tick(friction) / TICKS_A_SECOND);
        let settings = Self {
            twin_ball: twin_ball as usize,
            heroes,
            physics: Physics { corner, friction: slowing, ball_bounce, wall_bounce },
            top_speed: per_tick(speed),
            damage,
            opening_percent,
            players,
            scatter: scatter as u32,
            turn_cap: turn_cap as u32,
            twin_offset,
            aim_error: aim_error as i32,
            tolerance: tolerance as i32 * DEGREE,
        };
        check_work(speed, friction, turn_cap)?;
        settings.check_balls()?;
        Ok(settings)
    }

    fn check_balls(&self) -> Result<()> {
        for (index, Hero { body, .. }) in self.heroes.iter().enumerate() {
            let fault = match self.heroes[..index].iter().position(|earlier| earlier.body.overlaps(body)) {
                Some(other) => error!("与 state.balls.{other} 重叠", "it overlaps state.balls.{other}"),
                None if self.physics.holds(body) => continue,
                None => error!(
                    "超出了 rules.width 和 rules.height 定下的桌面",
                    "it is not wholly on the table that rules.width and rules.height set"
                ),
            };
            return Err(fault.at(&format!("state.balls.{index}")));
        }
        if (0..2).any(|side| self.balls_of(side).next().is_none()) {
            return Err(error!("每一方至少要有一个球", "each side needs at least one ball").at("state.balls"));
        }
        if self.twin_ball >= self.heroes.len() {
            return Err(self.no_such_ball().at("params.twinBall"));
        }
        Ok(())
    }

    pub fn no_such_ball(&self) -> Error {
        let last = self.heroes.len() - 1;
        error!("没有这个球；球的编号从 0 到 {last}", "there is no such ball; balls are numbered 0 to {last}")
    }

    pub fn balls_of(&self, side: usize) -> impl Iterator<Item = usize> {
        (0..self.heroes.len()).filter(move |ball| self.heroes[*ball].side == side)
    }

    pub fn name(&self, ball: usize) -> Text {
        let hero = &self.heroes[ball];
        text!("{side}{name}", "{side} {name}", side = side_name(hero.side), name = hero.name)
    }
}

pub(super) fn side_name(side: usize) -> Text {
    if side == 0 { text!("红", "Red") } else { text!("蓝", "Blue") }
}
