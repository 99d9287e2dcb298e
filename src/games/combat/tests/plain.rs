//! The rules a second time, step by step as docs/combat.md words them and straight from the spec's JSON.

use crate::Rng;
use serde_json::{Value, json};

#[derive(Default)]
struct Side {
    hp: i64,
    block: i64,
    vulnerable: i64,
    weak: i64,
    poison: i64,
    strength: i64,
}

#[derive(Default)]
pub(super) struct Fight {
    spec: Value,
    generator: i64,
    hand: Vec<Value>,
    pile: Vec<Value>,
    discards: Vec<Value>,
    exhausted: Vec<Value>,
    player: Side,
    enemy: Side,
    turn: i64,
    energy: i64,
    played: i64,
    plays: i64,
    actions: u64,
    over: bool,
}

fn int(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

fn hit(rules: &Value, base: i64, attacker: &Side, target: &mut Side) {
    if base > 0 {
        let exposure = if target.vulnerable > 0 { int(&rules["vulnerablePermille"]) } else { 1000 };
        let vigour = if attacker.weak > 0 { int(&rules["weakPermille"]) } else { 1000 };
        let damage = (base + attacker.strength) * exposure * vigour / 1_000_000;
        let absorbed = damage.min(target.block);
        target.block -= absorbed;
        target.hp = (target.hp - (damage - absorbed)).max(0);
    }
}

impl Fight {
    /// `spec` has every default filled in.
    pub fn new(spec: &Value) -> Self {
        let mut fight = Self { spec: spec.clone(), generator: int(&spec["seed"]), turn: 1, ..Self::default() };
        (fight.player.hp, fight.enemy.hp) = (fight.param("playerHp"), fight.param("enemyHp"));
        fight.energy = fight.param("energyMax");
        for card in spec["cards"].as_array().unwrap() {
            (0..int(&card["count"])).for_each(|_| fight.pile.push(card.clone()));
        }
        for id in spec["params"]["openingHand"].as_array().unwrap() {
            let place = fight.pile.iter().position(|card| card["id"] == *id).unwrap();
            fight.hand.push(fight.pile.remove(place));
        }
        fight.shuffle();
        fight.top_up();
        if spec["rules"]["first"] == "enemy" {
            fight.end_turn();
        }
        fight
    }

    fn param(&self, key: &str) -> i64 {
        int(&self.spec["params"][key])
    }

    fn rule(&self, key: &str) -> i64 {
        int(&self.spec["rules"][key])
    }

    fn shuffle(&mut self) {
        for last in (1..self.pile.len()).rev() {
            self.generator = self.generator * 48271 % 2_147_483_647;
            self.pile.swap(last, self.generator as usize % (last + 1));
        }
    }

    fn draw_one(&mut self) {
        if self.pile.is_empty() {
            self.pile = std::mem::take(&mut self.discards);
            self.shuffle();
        }
        self.hand.extend(self.pile.pop());
    }

    fn top_up(&mut self) {
        (self.hand.len() as i64..self.param("handSize")).for_each(|_| self.draw_one());
    }

    pub fn step(&mut self, op: &str) {
        match op.strip_prefix('p') {
            _ if self.over => {}
            Some(slot) => self.play(slot.parse().unwrap()),
            None => self.end_turn(),
        }
    }

    fn play(&mut self, slot: usize) {
        let is_too_dear = self.hand.get(slot).is_none_or(|card| int(&card["cost"]) > self.energy);
        if is_too_dear || self.plays == self.rule("playsPerTurn") {
            return;
        }
        let card = self.hand.remove(slot);
        let field = |key: &str| int(&card[key]);
        self.energy -= field("cost");
        self.played += 1;
        self.plays += 1;
        self.player.block += field("block");
        for _ in 0..field("hits") {
            hit(&self.spec["rules"], field("damage"), &self.player, &mut self.enemy);
        }
        self.over = self.enemy.hp == 0;
        self.enemy.vulnerable += field("vulnerable");
        self.enemy.weak += field("weak");
        self.enemy.poison += field("poison");
        self.player.strength += field("strength");
        self.player.hp = (self.player.hp + field("heal")).min(self.param("playerHp"));
        self.energy = (self.energy + field("energy")).min(self.param("energyMax"));
        for _ in 0..field("draw") {
            if (self.hand.len() as i64) < self.param("handSize").max(10) {
                self.draw_one();
            }
        }
        if card["exhaust"] == true { self.exhausted.push(card) } else { self.discards.push(card) }
    }

    fn next_intent(&mut self) -> Value {
        let pattern = self.spec["enemy"]["pattern"].as_array().unwrap();
        let mut stream = Rng::new(int(&self.spec["seed"]) as u32, "enemy").branch(self.actions);
        self.actions += 1;
        match pattern.len() {
            0 => json!({"attack": self.param("enemyAttack"), "hits": 1}),
            size if self.spec["enemy"]["order"] == "random" => pattern[stream.below(size as u32) as usize].clone(),
            size => pattern[(self.actions as usize - 1) % size].clone(),
        }
    }

    fn end_turn(&mut self) {
        self.enemy.hp = (self.enemy.hp - self.enemy.poison).max(0);
        self.enemy.poison = (self.enemy.poison - 1).max(0);
        if self.enemy.hp == 0 {
            return self.over = true;
        }
        self.enemy.block = 0;
        let intent = if (self.turn - 1) % (self.rule("enemyRest") + 1) == 0 { self.next_intent() } else { json!({}) };
        let field = |key: &str| intent[key].as_i64().unwrap_or(0);
        for _ in 0..field("hits") {
            hit(&self.spec["rules"], field("attack"), &self.enemy, &mut self.player);
        }
        self.enemy.block += field("block");
        self.enemy.strength += field("strength");
        self.player.block = self.player.block * self.rule("blockKeptPermille") / 1000;
        for side in [&mut self.player, &mut self.enemy] {
            (side.vulnerable, side.weak) = ((side.vulnerable - 1).max(0), (side.weak - 1).max(0));
        }
        self.player.vulnerable += field("vulnerable");
        self.player.weak += field("weak");
        if self.player.hp == 0 || self.turn == self.param("maxTurns") {
            return self.over = true;
        }
        (self.turn, self.plays) = (self.turn + 1, 0);
        self.energy = (self.energy + self.rule("energyPerTurn")).min(self.param("energyMax"));
        if self.spec["rules"]["discardHand"] == true {
            self.discards.append(&mut self.hand);
        }
        self.top_up();
    }

    /// Some of the keys of the real snapshot.
    pub fn snapshot(&self) -> Value {
        let ids = |cards: &[Value]| cards.iter().map(|card| card["id"].clone()).collect::<Value>();
        let side = |&Side { block, vulnerable, weak, poison, strength, .. }| json!({"block": block, "vulnerable": vulnerable, "weak": weak, "poison": poison, "strength": strength});
        json!({
            "block": self.player.block,
            "cardCount": self.hand.len() + self.pile.len() + self.discards.len() + self.exhausted.len(),
            "dealt": self.param("enemyHp") - self.enemy.hp,
            "enemyHp": self.enemy.hp,
            "energy": self.energy,
            "hand": ids(&self.hand),
            "over": self.over,
            "played": self.played,
            "playerHp": self.player.hp,
            "turn": self.turn,
            "won": self.enemy.hp == 0,
            "drawPile": ids(&self.pile),
            "discardPile": ids(&self.discards),
            "exhaustPile": ids(&self.exhausted),
            "player": side(&self.player),
            "enemy": side(&self.enemy),
        })
    }
}
