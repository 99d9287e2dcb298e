//! The pictures that a spec can name, as data. The view draws them.

use crate::Text;
use crate::scene::Ink;

/// The right half of a symmetric outline, as pairs of x and y.
pub(super) type Outline = &'static [i8];
/// Parts from the back to the front. An empty picture is chosen by what the card does.
pub(super) type Picture = &'static [Part];

#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub outline: Outline,
    pub at: [i8; 2],
    pub degrees: i16,
    pub percent: u8,
    /// None for the colour of the card.
    pub ink: Option<Ink>,
}

const fn part(outline: Outline, x: i8, y: i8, degrees: i16, percent: u8) -> Part {
    Part { outline, at: [x, y], degrees, percent, ink: None }
}

const fn whole(outline: Outline) -> Part {
    part(outline, 0, 0, 0, 100)
}

impl Part {
    const fn ink(self, ink: Ink) -> Self {
        Self { ink: Some(ink), ..self }
    }

    const fn hole(self) -> Self {
        self.ink(Ink::Surface)
    }
}

const SWORD: Outline = &[0, -22, 5, -16, 4, 7, 11, 7, 11, 11, 2, 11, 2, 17, 4, 20, 0, 23];
const SHIELD: Outline = &[0, -19, 7, -15, 16, -14, 16, 0, 13, 9, 8, 15, 0, 20];
const AXE: Outline =
    &[0, -22, 2, -20, 2, -13, 7, -14, 12, -20, 17, -14, 19, -7, 17, 0, 12, 6, 7, -1, 2, -2, 2, 22, 0, 23];
const FLAME: Outline = &[0, -20, 3, -11, 7, -4, 11, -9, 14, 2, 14, 9, 10, 16, 4, 19, 0, 19];
const DROP: Outline = &[0, -20, 5, -9, 11, 2, 12, 9, 9, 16, 4, 19, 0, 20];
const HEART: Outline = &[0, -8, 4, -15, 10, -17, 16, -14, 19, -7, 16, 3, 8, 12, 0, 19];
const DISC: Outline = &[0, -18, 7, -17, 13, -13, 17, -7, 18, 0, 17, 7, 13, 13, 7, 17, 0, 18];
const ARROW: Outline = &[0, -20, 16, 0, 7, 0, 7, 19, 0, 19];
const CROSS: Outline = &[0, -18, 5, -18, 5, -5, 18, -5, 18, 5, 5, 5, 5, 18, 0, 18];
const STAR: Outline = &[0, -22, 5, -5, 20, 0, 5, 5, 0, 22];
const SHEET: Outline = &[0, -18, 13, -18, 13, 18, 0, 18];
const FLASK: Outline = &[0, -21, 7, -21, 7, -17, 4, -17, 4, -7, 16, 13, 15, 19, 0, 19];
const CLOUD: Outline = &[0, -14, 7, -12, 11, -5, 18, -5, 23, 1, 22, 8, 16, 12, 0, 12];
const SKULL: Outline = &[0, -19, 10, -17, 16, -9, 16, 2, 10, 8, 9, 18, 0, 18];
const TOWER: Outline = &[0, -20, 4, -20, 4, -13, 10, -13, 10, -20, 18, -20, 18, -6, 14, -3, 15, 20, 0, 20];
const EYE: Outline = &[0, -13, 12, -10, 24, 0, 12, 10, 0, 13];
const DART: Outline = &[0, -23, 6, -11, 1, -12, 1, 9, 7, 15, 7, 23, 0, 17];
const HORN: Outline = &[0, -20, 3, -20, 3, -4, 7, 8, 16, 17, 0, 19];
const FANG: Outline = &[0, -14, 8, -16, 7, 0, 0, 20];
const CHEVRON: Outline = &[0, -10, 17, 5, 17, 13, 0, -1];
const HAMMER: Outline = &[0, -20, 17, -20, 17, -4, 3, -4, 3, 22, 0, 22];
const BELLOWS: Outline = &[0, -23, 2, -23, 3, -10, 13, 0, 14, 9, 8, 15, 11, 23, 6, 23, 3, 16, 0, 16];
const CLOAK: Outline = &[0, -50, 10, -42, 16, -28, 14, -15, 22, -8, 26, 16, 32, 48, 12, 45, 0, 48];
const FACE: Outline = &[0, -38, 7, -32, 9, -24, 5, -17, 0, -15];
const GOLEM: Outline = &[
    0, -42, 11, -40, 25, -56, 22, -34, 22, -24, 42, -22, 54, 0, 56, 28, 42, 32, 38, 4, 30, 6, 26, 26, 30, 48, 10, 48,
    6, 30, 0, 30,
];
const FURNACE: Outline = &[0, -52, 13, -52, 11, -36, 30, -30, 42, -10, 44, 16, 34, 36, 40, 48, 22, 48, 16, 40, 0, 40];
const SHROUD: Outline = &[0, -52, 16, -46, 24, -28, 28, -14, 50, -24, 44, 4, 30, 14, 32, 44, 20, 30, 12, 48, 0, 32];
const WOLF: Outline = &[0, -26, 16, -28, 36, -52, 40, -18, 50, 6, 38, 8, 42, 22, 20, 28, 11, 46, 0, 48];
const EYES: Outline = &[0, -24, 15, -31, 13, -22, 0, -24];

pub(super) const A_SWORD: Picture = &[part(SWORD, 0, 0, 35, 100)];
pub(super) const A_SHIELD: Picture = &[whole(SHIELD)];
pub(super) const AN_AXE: Picture = &[part(AXE, 0, 0, 35, 100)];
pub(super) const A_FLAME: Picture = &[whole(FLAME)];
pub(super) const A_DROP: Picture = &[whole(DROP)];
pub(super) const A_HEART: Picture = &[whole(HEART)];
pub(super) const A_RISE: Picture = &[whole(ARROW)];
pub(super) const A_FALL: Picture = &[part(ARROW, 0, 0, 180, 100)];
pub(super) const A_TARGET: Picture =
    &[part(DISC, 0, 0, 0, 110), part(DISC, 0, 0, 0, 72).hole(), part(DISC, 0, 0, 0, 36)];
pub(super) const AN_ORB: Picture = &[whole(DISC)];
pub(super) const A_CROSS: Picture = &[part(CROSS, 0, 0, 45, 100)];
pub(super) const SOME_CARDS: Picture =
    &[part(SHEET, -6, 0, -14, 90), part(SHEET, 5, 1, 10, 104).hole(), part(SHEET, 5, 1, 10, 88)];

pub(super) const CARDS: &[(&str, Text, Picture)] = &[
    ("auto", Text::new("按效果挑选", "By what it does"), &[]),
    ("sword", Text::new("剑", "Sword"), A_SWORD),
    ("shield", Text::new("盾", "Shield"), A_SHIELD),
    ("axe", Text::new("斧", "Axe"), AN_AXE),
    ("flame", Text::new("火苗", "Flame"), A_FLAME),
    ("target", Text::new("靶", "Target"), A_TARGET),
    ("swords", Text::new("交叉的剑", "Crossed swords"), &[part(SWORD, -6, 1, 45, 115), part(SWORD, 6, 1, -45, 115)]),
    (
        "blades",
        Text::new("三把刀", "Three blades"),
        &[part(SWORD, -17, 3, -20, 80), part(SWORD, 0, -1, 0, 90), part(SWORD, 17, 3, 20, 80)],
    ),
    ("hammer", Text::new("锤", "Hammer"), &[part(HAMMER, 0, 1, 30, 90)]),
    ("torch", Text::new("火把", "Torch"), &[part(FANG, 0, 10, 0, 65).ink(Ink::Muted), part(FLAME, 0, -10, 0, 65)]),
    ("horn", Text::new("号角", "Horn"), &[part(HORN, -7, 2, -105, 90), part(CHEVRON, 22, -6, 75, 60)]),
    (
        "embers",
        Text::new("火雨", "Falling embers"),
        &[part(FLAME, -19, 6, 20, 55), part(FLAME, 0, -7, 20, 65), part(FLAME, 18, 9, 20, 55)],
    ),
    (
        "crest",
        Text::new("剑与盾", "Sword on a shield"),
        &[part(SHIELD, 0, 0, 0, 115), part(SWORD, 0, 0, 180, 68).hole()],
    ),
    ("needle", Text::new("毒针", "Needle"), &[part(DART, -4, -2, 130, 95), part(DROP, 20, 12, 0, 40)]),
    ("flask", Text::new("瓶", "Flask"), &[whole(FLASK), part(DROP, 0, 7, 0, 35).hole()]),
    (
        "rain",
        Text::new("毒雨", "Rain"),
        &[part(CLOUD, 0, -8, 0, 100), part(DROP, -12, 14, 0, 28), part(DROP, 0, 17, 0, 28), part(DROP, 12, 14, 0, 28)],
    ),
    (
        "skull",
        Text::new("骷髅", "Skull"),
        &[part(SKULL, 0, 0, 0, 110), part(DISC, -8, -2, 0, 26).hole(), part(DISC, 8, -2, 0, 26).hole()],
    ),
    ("tower", Text::new("塔", "Tower"), &[whole(TOWER), part(SHIELD, 0, 13, 180, 36).hole()]),
    ("smoke", Text::new("烟", "Smoke"), &[part(CLOUD, -8, 8, 0, 90), part(CLOUD, 13, -12, 0, 58)]),
    ("heart", Text::new("心", "Heart"), &[part(HEART, 0, 0, 0, 110), part(CROSS, 0, 1, 0, 38).hole()]),
    ("spark", Text::new("火花", "Spark"), &[part(STAR, -5, 1, 0, 95), part(STAR, 17, -11, 0, 42)]),
    (
        "eye",
        Text::new("眼", "Eye"),
        &[part(EYE, 0, 0, 0, 110), part(DISC, 0, 0, 0, 58).hole(), part(DISC, 0, 0, 0, 30)],
    ),
    ("dart", Text::new("镖", "Dart"), &[part(DART, 0, 0, 60, 110)]),
    ("thrust", Text::new("突刺", "Thrust"), &[part(SWORD, 7, 0, 90, 105), part(CHEVRON, -24, 0, 90, 65)]),
    ("bellows", Text::new("风箱", "Bellows"), &[part(BELLOWS, -5, 2, 65, 100), part(FLAME, 25, -11, 0, 36)]),
    ("meteor", Text::new("陨星", "Meteor"), &[part(FLAME, 3, -2, 55, 125), part(DISC, -5, 4, 0, 55).ink(Ink::Yellow)]),
    ("steps", Text::new("步法", "Steps"), &[part(CHEVRON, -10, 0, -90, 100), part(CHEVRON, 8, 0, -90, 100)]),
    (
        "fangs",
        Text::new("獠牙", "Fangs"),
        &[part(FANG, -12, -4, 0, 95), part(FANG, 12, -4, 0, 95), part(DROP, 0, 15, 0, 32)],
    ),
];

pub(super) const HERO: Picture = &[
    whole(CLOAK).ink(Ink::Teal),
    part(FACE, 3, 0, 0, 100).ink(Ink::Slate),
    part(FLAME, 2, 4, 0, 40).ink(Ink::Yellow),
    part(SWORD, 39, -6, 25, 140).ink(Ink::Muted),
];

pub(super) const ENEMIES: &[(&str, Text, Picture)] = &[
    (
        "golem",
        Text::new("灰烬魔像", "Ash golem"),
        &[
            part(GOLEM, 0, 0, 0, 103).ink(Ink::Muted),
            whole(GOLEM).ink(Ink::Black),
            part(EYES, -2, 0, 0, 100).ink(Ink::Orange),
            part(FLAME, -1, 2, 0, 70).ink(Ink::Orange),
            part(FLAME, -1, 8, 0, 33).ink(Ink::Yellow),
        ],
    ),
    (
        "warden",
        Text::new("守门石像", "Gate warden"),
        &[
            part(TOWER, 4, 0, 0, 235).ink(Ink::Muted),
            part(EYES, 2, 12, 0, 120).ink(Ink::Yellow),
            part(SHIELD, -20, 20, 0, 140).ink(Ink::Blue),
            part(STAR, -20, 20, 0, 60).ink(Ink::White),
        ],
    ),
    (
        "stoker",
        Text::new("司炉", "Stoker"),
        &[
            whole(FURNACE).ink(Ink::Red),
            part(EYES, -2, 10, 0, 120).ink(Ink::Yellow),
            part(DISC, -2, 13, 0, 120).ink(Ink::Black),
            part(FLAME, -2, 13, 0, 80).ink(Ink::Orange),
            part(FLAME, -2, 20, 0, 38).ink(Ink::Yellow),
        ],
    ),
    (
        "wraith",
        Text::new("怨灵", "Wraith"),
        &[
            whole(SHROUD).ink(Ink::Purple),
            part(SKULL, -2, -22, 0, 90).ink(Ink::White),
            part(DISC, -9, -24, 0, 22).ink(Ink::Black),
            part(DISC, 4, -24, 0, 22).ink(Ink::Black),
        ],
    ),
    (
        "hound",
        Text::new("火犬", "Hound"),
        &[
            whole(WOLF).ink(Ink::Orange),
            part(EYES, 0, 46, 0, 180).ink(Ink::Black),
            part(HEART, 0, 24, 0, 38).ink(Ink::Black),
            part(FANG, -7, 42, 0, 40).ink(Ink::White),
            part(FANG, 7, 42, 0, 40).ink(Ink::White),
        ],
    ),
];
