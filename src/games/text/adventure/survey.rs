//! Every situation that a player can get into, for the lint and for the shortest win.
//!
//! A situation is a room and the keys held, since a one-way exit can strand a player without one.

use super::parser::Direction;
use super::world::World;
use super::{Adventure, Move, State};
use crate::games::text::graph::{Graph, NEVER};
use crate::games::text::lint::{Kind, Report};
use crate::text;
use std::collections::BTreeMap;

/// Past this many situations the search gives way to one that opens every lock whose key can be found.
const MOST_SITUATIONS: usize = 250_000;

/// A room, and a bit for each key held.
type Situation = (u32, u64);

#[derive(Default)]
pub(super) struct Survey {
    /// Each item's bit, or 0 if it opens nothing.
    key_bits: Vec<u64>,
    numbers: BTreeMap<Situation, u32>,
    situations: Vec<Situation>,
    /// For each situation, the fewest moves to a room with a winning item.
    to_prize: Vec<u32>,
    /// For an approximate survey, the items that are taken to be held everywhere.
    granted: Option<Vec<bool>>,
}

/// The items that could be found if one could always walk back to the start.
fn findable_items(world: &World) -> Vec<bool> {
    let (mut found, mut seen) = (vec![false; world.items.len()], vec![false; world.rooms.len()]);
    let (mut waiting, mut stack) = (vec![Vec::new(); world.items.len()], vec![world.start]);
    while let Some(room) = stack.pop() {
        if std::mem::replace(&mut seen[room as usize], true) {
            continue;
        }
        for item in world.room(room).items.clone() {
            found[item as usize] = true;
            stack.append(&mut waiting[item as usize]);
        }
        for exit in &world.room(room).exits {
            match (exit.passable(&|key| found[key as usize]), exit.key, exit.to) {
                (Some(to), ..) => stack.push(to),
                (None, Some(key), Some(to)) => waiting[key as usize].push(to),
                _ => {}
            }
        }
    }
    found
}

/// A bit for each item that opens something, if there are few enough.
fn key_bits(world: &World) -> Option<Vec<u64>> {
    let (mut bits, mut keys) = (vec![0; world.items.len()], 0);
    for key in world.rooms.iter().flat_map(|room| &room.exits).filter_map(|exit| exit.key) {
        // Taking a winning item ends the game, so it never opens anything.
        if bits[key as usize] == 0 && !world.item(key).wins {
            bits[key as usize] = 1_u64.checked_shl(keys)?;
            keys += 1;
        }
    }
    Some(bits)
}

fn prize(world: &World, room: u32) -> Option<u32> {
    world.room(room).items.clone().find(|item| world.item(*item).wins)
}

impl Survey {
    pub fn of(world: &World) -> Self {
        let exact = key_bits(world).and_then(|key_bits| Self { key_bits, ..Self::default() }.explore(world));
        exact.unwrap_or_else(|| {
            let relaxed =
                Self { key_bits: vec![0; world.items.len()], granted: Some(findable_items(world)), ..Self::default() };
            relaxed.explore(world).expect("a world has fewer rooms than the search has situations")
        })
    }

    pub fn is_exact(&self) -> bool {
        self.granted.is_none()
    }

    fn successors(&self, world: &World, (room, keys): Situation, found: &mut Vec<(Move, Situation)>) {
        found.clear();
        let holds = |item: u32| match &self.granted {
            Some(granted) => granted[item as usize],
            None => keys & self.key_bits[item as usize] != 0,
        };
        for item in world.room(room).items.clone().filter(|item| self.key_bits[*item as usize] & !keys != 0) {
            found.push((Move::Take(item), (room, keys | self.key_bits[item as usize])));
        }
        for direction in Direction::ALL {
            let to = world.room(room).exit(direction).and_then(|exit| exit.passable(&holds));
            found.extend(to.map(|to| (Move::Go(direction), (to, keys))));
        }
    }

    fn number(&mut self, situation: Situation) -> u32 {
        *self.numbers.entry(situation).or_insert_with(|| {
            self.situations.push(situation);
            self.situations.len() as u32 - 1
        })
    }

    fn explore(mut self, world: &World) -> Option<Self> {
        let (mut graph, mut found) = (Graph::default(), Vec::new());
        self.number((world.start, 0));
        while let Some(&situation) = self.situations.get(graph.nodes() as usize) {
            self.successors(world, situation, &mut found);
            found.iter().for_each(|(_, next)| graph.link(self.number(*next)));
            graph.finish_node();
            if self.situations.len() > MOST_SITUATIONS {
                return None;
            }
        }
        self.to_prize =
            graph.reversed().distances(&|number| prize(world, self.situations[number as usize].0).is_some());
        Some(self)
    }

    fn situation(&self, room: u32, inventory: &[u32]) -> Situation {
        (room, inventory.iter().fold(0, |keys, item| keys | self.key_bits[*item as usize]))
    }

    /// The first move of a shortest win, and where it leaves the player unless it wins.
    fn best_move(&self, world: &World, situation: Situation) -> Option<(Move, Option<Situation>)> {
        if let Some(item) = prize(world, situation.0) {
            return Some((Move::Take(item), None));
        }
        let distance = |situation| self.numbers.get(&situation).map_or(NEVER, |number| self.to_prize[*number as usize]);
        let mut found = Vec::new();
        self.successors(world, situation, &mut found);
        found.iter().find(|(_, next)| distance(*next) < distance(situation)).map(|&(step, next)| (step, Some(next)))
    }
}

/// How a player who stands in a room can fare, over all the keys that could be held there.
#[derive(Clone, Copy, Default)]
struct Prospect {
    can_win: bool,
    can_be_stranded: bool,
}

impl Prospect {
    fn is_reachable(self) -> bool {
        self.can_win || self.can_be_stranded
    }
}

impl Adventure {
    pub(super) fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| Survey::of(&self.world))
    }

    pub(in crate::games::text) fn report(&self) -> &Report {
        self.report.get_or_init(|| self.lint())
    }

    /// The first move of a shortest win. The survey drops nothing, so a key that was dropped is fetched first.
    pub(super) fn best_move(&self, state: &State) -> Option<Move> {
        let survey = self.survey();
        let onward = survey.best_move(&self.world, survey.situation(state.room, &state.inventory));
        let onward = onward.map(|(best, _)| best);
        let fetching = self.towards_dropped_key(state).filter(|_| prize(&self.world, state.room).is_none());
        let is_possible = |best: &Move| self.moves(state).any(|possible| possible == *best);
        fetching.or(onward.filter(is_possible))
    }

    fn towards_dropped_key(&self, state: &State) -> Option<Move> {
        let keys = state.dropped.iter().filter(|dropped| self.survey().key_bits[dropped.item as usize] != 0);
        let keys: BTreeMap<u32, u32> = keys.map(|key| (key.room, key.item)).collect();
        if keys.is_empty() || keys.contains_key(&state.room) {
            return keys.get(&state.room).map(|key| Move::Take(*key));
        }
        let (mut map, holds) = (Graph::default(), |item| state.holds(item));
        for room in &self.world.rooms {
            room.exits.iter().filter_map(|exit| exit.passable(&holds)).for_each(|to| map.link(to));
            map.finish_node();
        }
        let to_key = map.reversed().distances(&|room| keys.contains_key(&room));
        let is_nearer = |to: u32| to_key[to as usize] < to_key[state.room as usize];
        let way = self.here(state).exits.iter().find(|exit| exit.passable(&holds).is_some_and(is_nearer));
        way.map(|exit| Move::Go(exit.direction))
    }

    fn shortest_win(&self) -> Option<Vec<String>> {
        let (mut ops, mut at) = (Vec::new(), Some((self.world.start, 0)));
        while let Some(situation) = at {
            let step;
            (step, at) = self.survey().best_move(&self.world, situation)?;
            ops.push(self.op(step).to_string());
        }
        Some(ops)
    }

    fn lint(&self) -> Report {
        let (world, survey) = (&self.world, self.survey());
        let mut prospects = vec![Prospect::default(); world.rooms.len()];
        for (&(room, _), &distance) in survey.situations.iter().zip(&survey.to_prize) {
            let prospect = &mut prospects[room as usize];
            prospect.can_win |= distance != NEVER;
            prospect.can_be_stranded |= distance == NEVER;
        }
        let mut map = Graph::default();
        for room in &world.rooms {
            room.exits.iter().filter_map(|exit| exit.to).for_each(|to| map.link(to));
            map.finish_node();
        }
        let mut report =
            Report::new(&map, &|room| prospects[room as usize].is_reachable(), &|room| &world.room(room).id);
        for (room, prospect) in world.rooms.iter().zip(&prospects) {
            for cause in room.exits.iter().filter_map(|exit| exit.fault()) {
                report.add(Kind::Dangling, &room.id, cause);
            }
            match (prospect.can_win, prospect.can_be_stranded) {
                (false, false) => report.add_unreachable(&room.id),
                (false, true) => report.add_trap(&room.id),
                (true, true) => report.add(
                    Kind::Trap,
                    &room.id,
                    text!(
                        "没带钥匙就走到这里，便再也到不了结局",
                        "a player who comes here without a key can reach no ending"
                    ),
                ),
                (true, false) => {}
            }
            for item in room.items.clone().map(|item| world.item(item)).filter(|item| item.wins) {
                report.endings += 1;
                if !prospect.is_reachable() {
                    let id = &item.id;
                    report.add(
                        Kind::UnreachableEnding,
                        &room.id,
                        text!("获胜物品“{id}”拿不到", "the winning item \"{id}\" cannot be reached"),
                    );
                }
            }
        }
        report.approximate = !survey.is_exact();
        report.shortest_win = if survey.is_exact() { self.shortest_win() } else { None };
        report
    }
}
