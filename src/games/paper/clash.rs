//! The combat that six of the games share: name targets, split pools, strike.

use super::ask::{ANY_TOTAL, Offers};
use super::desk::{Cue, Desk};
use super::op::{POINTS, Subject, Verb};
use super::settings::Settings;
use super::table::NEUTRAL;
use super::unit::Unit;
use crate::{Text, text};
use arrayvec::ArrayVec;

pub(super) static TARGET: Verb = Verb::new("target", "攻击", "Target")
    .of(Subject::Unit)
    .rule("目标必须是这场交锋中的敌方单位。", "A target must be an enemy in this clash.");
pub(super) static AIM: Verb = Verb::new("aim", "瞄准", "Aim")
    .with(POINTS)
    .rule("瞄准不能超过该单位的点数池。", "A unit cannot aim with more than its pool.");
pub(super) static DODGE: Verb = Verb::new("dodge", "闪避", "Dodge").of(Subject::Unit).with(POINTS).rule(
    "闪避逐个攻击者购买，用点数池的余额支付；从第二个起每个多付 1 点。",
    "Dodges are bought one attacker at a time from what is left of the pool, and each after the first costs 1 extra.",
);
static WHOM: Text = Text::new("为@ 选一个攻击目标。", "Choose a target for @.");
static DUEL_SPLIT: Text =
    Text::new("@ 用点数池里的几点瞄准？其余的用来闪避。", "How much of its pool does @ aim with? The rest dodges.");
static MELEE_AIM: Text =
    Text::new("@ 用几点瞄准？其余的可以买闪避。", "How much does @ aim with? The rest can buy dodges.");
static MELEE_DODGE: Text = Text::new("@ 用几点闪避这名攻击者？", "How much does @ spend to dodge this attacker?");

/// Two full stacks with their leaders, and a neutral.
const MOST_FIGHTERS: usize = 9;
/// The gap at which a blow does nothing.
pub(super) const FULL_DODGE: i32 = 5;

#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Fighter {
    /// The unit as it entered the clash, with any bonus.
    pub unit: Unit,
    /// Damage that is absorbed before HP is lost.
    pub shield: i32,
    /// The place of its target among the fighters.
    pub target: u8,
    pub pool: i32,
    pub aim: i32,
    /// What its target spent to dodge it.
    pub evaded: i32,
    /// The HP that it lost.
    pub lost: i32,
    pub killed: bool,
}

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Clash {
    /// From the lowest mobility up: the order of naming targets.
    pub fighters: ArrayVec<Fighter, MOST_FIGHTERS>,
    /// How many have named a target.
    pub named: u8,
    pub live: bool,
}

pub(super) fn damage(attack: i32, aim: i32, dodge: i32, settings: &Settings) -> i32 {
    2 * attack * (FULL_DODGE - (dodge - aim).clamp(0, settings.dodge_cap))
}

/// The dodges against attackers, each an attack and an aim, that let the least damage through.
pub(super) fn best_dodges(pool: i32, attackers: &[(i32, i32)], cap: i32) -> [i32; MOST_FIGHTERS] {
    let (mut best, mut most_saved) = ([0; MOST_FIGHTERS], 0);
    for chosen in 1_u32..1 << attackers.len() {
        let mut open = chosen;
        let members = |set: u32| (0..attackers.len()).filter(move |place| set >> place & 1 == 1);
        // Matching an attacker's aim is the price of entry; each point after that saves its attack.
        let mut left = pool + 1 - members(chosen).map(|place| attackers[place].1 + 1).sum::<i32>();
        let (mut dodges, mut saved) = ([0; MOST_FIGHTERS], 0);
        while let Some(place) = members(open).max_by_key(|place| attackers[*place].0).filter(|_| left > 0) {
            let ((attack, aim), gap) = (attackers[place], left.min(cap));
            (dodges[place], saved, left, open) = (aim + gap, saved + attack * gap, left - gap, open ^ 1 << place);
        }
        if saved > most_saved {
            (best, most_saved) = (dodges, saved);
        }
    }
    best
}

impl Clash {
    /// Where a clash in one cell is fought.
    pub fn cell(&self) -> i32 {
        self.fighters[0].unit.cell
    }

    pub fn is_duel(&self) -> bool {
        self.fighters.len() == 2
    }

    pub fn place_of(&self, id: i32) -> usize {
        self.fighters.iter().position(|fighter| fighter.unit.id == id).unwrap_or(0)
    }

    /// The places of the fighters that have named `place` as their target.
    pub fn attackers(&self, place: usize) -> impl Iterator<Item = usize> {
        (0..usize::from(self.named)).filter(move |other| usize::from(self.fighters[*other].target) == place)
    }
}

/// The place of the largest key, with ties broken at random.
pub(super) fn strongest(keys: impl Iterator<Item = (usize, (i32, i32))>, rng: &mut crate::Rng) -> Option<usize> {
    keys.map(|(place, key)| (key, rng.bits(), place)).max().map(|best| best.2)
}

impl Desk<'_> {
    /// Starts a clash among the units that `joins` picks. It is fought out before the next step.
    pub fn start_clash(&mut self, joins: impl Fn(&Unit) -> bool) {
        let table = &mut *self.table;
        let fighters = &mut table.clash.fighters;
        fighters.clear();
        for &unit in table.units.iter().filter(|unit| joins(unit)) {
            let slower = fighters.iter().filter(|other| other.unit.mobility < unit.mobility).count();
            let tied = fighters.iter().filter(|other| other.unit.mobility == unit.mobility).count();
            let fighter = Fighter { unit, shield: 0, target: 0, pool: 0, aim: 0, evaded: 0, lost: 0, killed: false };
            fighters.insert(slower + table.ties.below(tied as u32 + 1) as usize, fighter);
        }
        (table.clash.named, table.clash.live) = (0, true);
        table.tally.clashes += 1;
    }

    /// Starts a clash in the next contested cell of `first..=last`, after `done` cells, and returns
    /// how many are done then. Cells go from the end of the seat with priority, so that neither
    /// seat always learns its fate first.
    pub fn contest_cell(&mut self, done: i32, first: i32, last: i32) -> Option<i32> {
        let cell = |nth| if self.priority == 0 { first + nth } else { last - nth };
        let nth = (done..=last - first).find(|nth| self.sides_at(cell(*nth)).count_ones() > 1)?;
        let cell = cell(nth);
        self.start_clash(|unit| unit.cell == cell);
        Some(nth + 1)
    }

    /// Carries the clash on until it ends or needs a choice.
    pub fn fight(&mut self) -> Option<()> {
        while usize::from(self.clash.named) < self.clash.fighters.len() {
            self.name_target(usize::from(self.clash.named))?;
            self.clash.named += 1;
        }
        // Sealed splits go on a copy, so that the state shows none until all are in.
        let mut split = self.clash.clone();
        for fighter in split.fighters.iter_mut().filter(|fighter| fighter.unit.side == NEUTRAL) {
            fighter.aim = fighter.pool;
        }
        for seat in 0..2 {
            let is_guess = split.fighters.iter().any(|other| other.unit.side == 1 - seat && other.unit.mobility > 0);
            for place in 0..split.fighters.len() {
                match split.fighters[place] {
                    fighter if fighter.unit.side != seat || fighter.pool == 0 => {}
                    _ if is_guess => self.ask_split(&mut split, place)?,
                    _ => self.split_automatically(&mut split, place),
                }
            }
        }
        self.reveal();
        self.clash = Clash { live: false, ..split };
        self.strike();
        self.cue = Some(Cue::Struck);
        Some(())
    }

    fn name_target(&mut self, place: usize) -> Option<()> {
        let table = &mut *self.table;
        let unit = table.clash.fighters[place].unit;
        let enemies =
            table.clash.fighters.iter().map(|other| &other.unit).enumerate().filter(|other| other.1.side != unit.side);
        let target = if table.clash.is_duel() {
            1 - place
        } else if unit.side == NEUTRAL {
            strongest(enemies.map(|(place, enemy)| (place, (enemy.attack, enemy.hp))), &mut table.ties).unwrap_or(0)
        } else {
            let offers = Offers::subjects(&TARGET, enemies.map(|enemy| enemy.1.id));
            let op = self.choose(unit.side, &WHOM, unit.id, offers)?;
            self.clash.place_of(op.subject)
        };
        let is_faster = unit.mobility > self.clash.fighters[target].unit.mobility;
        let pool = unit.mobility + if is_faster { self.settings.speed_bonus } else { 0 };
        let fighter = &mut self.clash.fighters[place];
        (fighter.target, fighter.pool) = (target as u8, pool);
        Some(())
    }

    fn ask_split(&mut self, split: &mut Clash, place: usize) -> Option<()> {
        let Fighter { unit, pool, .. } = split.fighters[place];
        let question = if split.is_duel() { &DUEL_SPLIT } else { &MELEE_AIM };
        let aim = self.seal(unit.side, question, unit.id, Offers::numbers(&AIM, &[(0, pool)], ANY_TOTAL))?.amount();
        split.fighters[place].aim = aim;
        if split.is_duel() {
            split.fighters[1 - place].evaded = pool - aim;
            return Some(());
        }
        let (mut left, mut extra) = (pool - aim, 0);
        for attacker in self.clash.attackers(place).collect::<ArrayVec<_, MOST_FIGHTERS>>() {
            let attacker = &mut split.fighters[attacker];
            let offers = Offers::default().and(&DODGE, [attacker.unit.id], &[(0, (left - extra).max(0))], ANY_TOTAL);
            attacker.evaded = self.seal(unit.side, &MELEE_DODGE, unit.id, offers)?.amount();
            if attacker.evaded > 0 {
                (left, extra) = (left - attacker.evaded - extra, 1);
            }
        }
        Some(())
    }

    /// With no rival to outguess, a unit does not aim, and dodges as well as it can.
    fn split_automatically(&self, split: &mut Clash, place: usize) {
        let blow = |attacker: usize| (split.fighters[attacker].unit.attack, split.fighters[attacker].aim);
        let blows: ArrayVec<_, MOST_FIGHTERS> = self.clash.attackers(place).map(blow).collect();
        let dodges = best_dodges(split.fighters[place].pool, &blows, self.settings.dodge_cap);
        for (attacker, dodge) in self.clash.attackers(place).zip(dodges) {
            split.fighters[attacker].evaded = dodge;
        }
    }

    fn strike(&mut self) {
        let fighters = self.clash.fighters.clone();
        let is_tied = fighters[0].unit.mobility == fighters[1].unit.mobility;
        let in_turn = self.clash.is_duel() && (!is_tied || self.settings.priority_strikes_first);
        let in_naming_order = in_turn && is_tied && fighters[0].unit.side == self.priority;
        for nth in 0..fighters.len() {
            let place = if in_naming_order { nth } else { fighters.len() - 1 - nth };
            if in_turn && self.clash.fighters[place].killed {
                continue;
            }
            let Fighter { unit, aim, evaded, target: struck, .. } = fighters[place];
            let blow = damage(unit.attack, aim, evaded, self.settings);
            let victim = &mut self.clash.fighters[usize::from(struck)];
            let absorbed = blow.min(victim.shield);
            let (lost, target) = (blow - absorbed, victim.unit);
            (victim.shield, victim.lost) = (victim.shield - absorbed, victim.lost + lost);
            self.note("blow", || blow_in_words(&fighters[place], &target, blow, absorbed));
            let killed = self.wound(target.id, lost, unit.kind);
            self.clash.fighters[usize::from(struck)].killed |= killed;
        }
        self.clash.fighters.iter().filter(|fighter| fighter.killed).for_each(|fighter| self.mourn(&fighter.unit));
    }
}

/// Aim, dodge and shield are told only where they played a part.
fn blow_in_words(striker: &Fighter, target: &Unit, blow: i32, absorbed: i32) -> Text {
    let (aim, dodge, lost) = (striker.aim, striker.evaded, blow - absorbed);
    let mut line = text!(
        "{unit} 对{target} 造成 {blow} 点伤害",
        "{unit} hits {target} for {blow}",
        unit = striker.unit.title(),
        target = target.name()
    );
    if aim + dodge > 0 {
        line = text!("{line}（瞄准 {aim} 对闪避 {dodge}）", "{line} (aim {aim} against dodge {dodge})", line = line);
    }
    if absorbed > 0 {
        line = text!(
            "{line}，临时生命挡下 {absorbed}，扣血 {lost}",
            "{line}; temporary life absorbs {absorbed}, and {lost} gets through",
            line = line
        );
    }
    line
}
