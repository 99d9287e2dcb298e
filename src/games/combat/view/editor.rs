//! The deck editor: a draft of changes to the spec, with its win rate measured in a worker.

use super::art::{self, CARD_HEIGHT, CARD_WIDTH, caption};
use crate::games::combat::cards::{COUNT, EXHAUST, Kind, MOST_CARDS, NUMBERS};
use crate::games::combat::presets::{self, library};
use crate::games::combat::spec::{POLICIES, Policy, Settings};
use crate::games::combat::tokens;
use crate::kernel::hash::portable_hash;
use crate::lab::stats::estimate::Estimate;
use crate::scene::{Action, Align, Area, Control, Host, Ink, Input, Node, Scene, Screen, Tools, paragraph};
use crate::{Fields, Result, Rng, Text, seed_after, text};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;

const FIGHTS: u32 = 200;
const RATED: [Policy; 3] = [Policy::Search, Policy::Defensive, Policy::Greedy];
/// Taps that follow each other this closely are measured once.
const PAUSE_MILLIS: u32 = 200;
const PAGE: usize = 12;
const HEAD: f32 = 84.0;
const STEPPER: f32 = 36.0;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Editor {
    pub is_open: bool,
    /// New values by a card's id and the field's key.
    edits: BTreeMap<String, BTreeMap<String, Value>>,
    /// The id of one of the library's enemies; empty for the spec's own.
    enemy: String,
    chosen: usize,
    /// The hash of the spec that was last sent to be measured.
    #[serde(skip)]
    asked: Option<u64>,
    /// The wins of each of [`RATED`], or why the draft cannot be played. It stays on show until the next arrives.
    #[serde(skip)]
    rating: Option<Result<[u32; 3], Text>>,
    #[serde(skip)]
    is_measuring: bool,
}

/// The job: each rated policy's wins on the same scattered seeds.
pub(super) fn rate(request: &Value) -> Result<Value> {
    let settings = Settings::read(&mut Fields::new(request))?;
    let seed = |fight: u32| seed_after(1, Rng::new(fight, "editor").bits());
    let wins = RATED.map(|policy| (0..FIGHTS).filter(|fight| settings.fight(policy, seed(*fight)).won()).count());
    Ok(json!({"wins": wins, "of": fingerprint(request).to_string()}))
}

fn fingerprint(spec: &Value) -> u64 {
    portable_hash(&spec.to_string())
}

/// The library's cards that a deck does not list, with no copies.
fn spare_cards(settings: &Settings) -> impl Iterator<Item = Value> {
    let is_spare = |card: &&Value| settings.kinds.iter().all(|kind| kind.id != presets::id(card));
    library("cards").iter().filter(is_spare).cloned().map(|mut card| {
        card["count"] = 0.into();
        card
    })
}

impl Editor {
    /// The deck's cards and then the spare ones, as the draft has them.
    fn shelf(&self, settings: &Settings) -> Vec<Kind> {
        let mut shelf = settings.kinds.clone();
        shelf.extend(spare_cards(settings).map(|card| Kind::read(&mut Fields::new(&card))));
        for kind in &mut shelf {
            for (key, value) in self.edits.get(&kind.id).into_iter().flatten() {
                let amount = value.as_u64().unwrap_or(0);
                match NUMBERS.iter().find(|number| number.key == key) {
                    Some(number) => *(number.place)(&mut kind.effect) = amount.min(number.range[1].into()) as u32,
                    None if key == "count" => kind.count = amount.min(MOST_CARDS as u64) as u16,
                    None => kind.effect.exhaust = *value == true,
                }
            }
        }
        shelf
    }

    /// The draft as changes to the spec. A spare card joins it once it has been touched.
    fn changes(&self, settings: &Settings, spec: &Value) -> Vec<(String, Value)> {
        let own = spec["cards"].as_array().into_iter().flatten().zip(&settings.kinds);
        let own = own.map(|(card, kind)| (card.clone(), self.edits.get(&kind.id)));
        let spare = spare_cards(settings).map(|card| (card.clone(), self.edits.get(presets::id(&card))));
        let edited = |(mut card, edits): (Value, Option<&BTreeMap<String, Value>>)| {
            edits.into_iter().flatten().for_each(|(key, value)| card[key] = value.clone());
            card
        };
        let cards = own.chain(spare.filter(|(_, edits)| edits.is_some())).map(edited).collect();
        let mut changes = vec![("cards".to_owned(), cards)];
        if let Some(foe) = library("enemies").iter().find(|foe| presets::id(foe) == self.enemy) {
            changes.extend([("enemy".into(), foe["enemy"].clone()), ("params.enemyHp".into(), foe["hp"].clone())]);
        }
        changes
    }

    fn is_changed(&self) -> bool {
        !self.edits.is_empty() || !self.enemy.is_empty()
    }

    pub fn react(&mut self, settings: &Settings, input: Input<'_>, host: &mut Host<'_>) {
        match input {
            Input::Command("edit", _) => self.is_open = true,
            _ if !self.is_open => {}
            Input::Command(name, value) => self.obey(settings, name, value, host),
            Input::JobDone(_, Ok(answer)) if self.asked.is_some_and(|asked| answer["of"] == *asked.to_string()) => {
                self.rating = Some(Ok([0, 1, 2].map(|policy| answer["wins"][policy].as_u64().unwrap_or(0) as u32)));
                self.is_measuring = false;
            }
            Input::JobDone(_, Err(cause)) => (self.rating, self.is_measuring) = (Some(Err(cause.clone())), false),
            _ => {}
        }
        if self.is_open {
            self.keep_rated(settings, matches!(input, Input::Command("rate", _)), host);
        }
    }

    fn obey(&mut self, settings: &Settings, name: &str, value: &str, host: &mut Host<'_>) {
        let (shelf, amount) = (self.shelf(settings), value.parse::<u32>().ok());
        if let ("card" | "more" | "fewer", Some(place)) = (name, amount) {
            self.chosen = place as usize;
        }
        let kind = &shelf[self.chosen.min(shelf.len() - 1)];
        let (key, value) = match (name, amount) {
            ("more", _) => ("count", (kind.count + 1).min(MOST_CARDS as u16).into()),
            ("fewer", _) if kind.count > 0 => ("count", (kind.count - 1).into()),
            ("exhaust", _) => (name, (value == "true").into()),
            (_, Some(amount)) if name == "count" || NUMBERS.iter().any(|number| number.key == name) => {
                (name, amount.into())
            }
            ("enemy", _) => return value.clone_into(&mut self.enemy),
            ("close", _) => {
                (self.is_open, self.asked) = (false, None);
                return host.cancel_jobs();
            }
            ("revert", _) => {
                *self = Self { is_open: true, ..Self::default() };
                return host.replaced(text!("改动已撤销。", "Your changes are dropped."));
            }
            ("fight", _) => return self.apply(settings, host),
            _ => return,
        };
        self.edits.entry(kind.id.clone()).or_default().insert(key.to_owned(), value);
    }

    fn apply(&mut self, settings: &Settings, host: &mut Host<'_>) {
        let spec = host.playthrough().spec();
        let mut changes = self.changes(settings, spec.json());
        // A preset's title would no longer be true.
        if self.is_changed() && spec.presets().iter().any(|preset| preset.title == spec.title()) {
            changes.push(("name".into(), "".into()));
        }
        if let Err(cause) = spec.with(&changes) {
            return host.notice(cause.text().clone());
        }
        host.load(changes, Vec::new());
        host.replaced(text!("已换上新牌库。", "The new deck is in play."));
        *self = Self::default();
    }

    /// Measures the draft a moment after it has changed.
    fn keep_rated(&mut self, settings: &Settings, is_due: bool, host: &mut Host<'_>) {
        let spec = host.playthrough().spec();
        let mut changes = self.changes(settings, spec.json());
        changes.push(("rules.policy".into(), "search".into()));
        match spec.with(&changes) {
            Err(cause) => (self.rating, self.asked, self.is_measuring) = (Some(Err(cause.text().clone())), None, false),
            Ok(draft) if self.asked != Some(fingerprint(draft.json())) => {
                (self.asked, self.is_measuring) = (Some(fingerprint(draft.json())), true);
                host.after(PAUSE_MILLIS, "rate", "");
            }
            Ok(draft) if is_due => {
                host.cancel_jobs();
                host.start_job("rate", draft.json().clone());
            }
            Ok(_) => {}
        }
    }

    fn verdict(&self, size: u32) -> Text {
        match &self.rating {
            Some(Ok([wins, ..])) if !self.is_measuring => text!(
                "{size} 张牌。搜索策略的胜率：{rate}，共 {FIGHTS} 局。",
                "Cards: {size}. Search wins {rate} of {FIGHTS} fights.",
                rate = Estimate::share((*wins).into(), FIGHTS.into()).phrase()
            ),
            Some(Err(cause)) if !self.is_measuring => {
                text!("这副牌打不了：{cause}", "This deck cannot be played: {cause}", cause = cause)
            }
            _ => text!("{size} 张牌。正在试打 {FIGHTS} 局……", "Cards: {size}. Playing {FIGHTS} fights…"),
        }
    }

    pub fn screen(&self, settings: &Settings, narrow: bool) -> Screen {
        let shelf = self.shelf(settings);
        let chosen = self.chosen.min(shelf.len() - 1);
        let verdict = self.verdict(shelf.iter().map(|kind| u32::from(kind.count)).sum());
        let mut screen = Screen::new(self.board(&shelf, chosen, narrow, &verdict), verdict);
        let (page, pages) = (chosen / PAGE + 1, shelf.len().div_ceil(PAGE));
        let next = text!("更多牌 {page}/{pages}", "More cards {page}/{pages}");
        screen.controls = vec![Control::row(vec![
            Control::button(text!("开打", "Fight"), Action::command("fight", "")).primary(true),
            Control::button(next, Action::command("card", page % pages * PAGE)),
            Control::button(text!("返回", "Back"), Action::command("close", "")),
        ])];
        screen.aside = self.form(&shelf, chosen);
        screen.tools = Tools::NONE;
        screen
    }

    fn board(&self, shelf: &[Kind], chosen: usize, narrow: bool, verdict: &Text) -> Scene {
        let (width, columns, scale) = if narrow { (340.0, 4, 0.64) } else { (560.0, 6, 0.92) };
        let (pitch, face) = (width / columns as f32, CARD_HEIGHT * scale + 6.0);
        let mut scene = Scene::new(width, HEAD + (face + STEPPER) * (PAGE / columns) as f32, verdict.clone());
        self.win_rates(&mut scene, verdict);
        for (place, kind) in shelf.iter().enumerate().skip(chosen / PAGE * PAGE).take(PAGE) {
            let (left, top) =
                (pitch * (place % columns) as f32, HEAD + (face + STEPPER) * (place % PAGE / columns) as f32);
            let (x, y) = (left + pitch / 2.0, top + face + STEPPER / 2.0 - 3.0);
            scene.add(art::printed_card(kind, kind.count > 0, place == chosen).at(x, top + face / 2.0).scale(scale));
            scene.on_click(
                Area::new(x - CARD_WIDTH * scale / 2.0, top, CARD_WIDTH * scale, face),
                Action::command("card", place),
            );
            scene.add(art::number(x, y, 15.0, kind.count.into(), Ink::Text));
            for (name, sign, side) in [("fewer", '−', -1.0), ("more", '+', 1.0)] {
                scene.add(Node::circle(x + side * 25.0, y, 12.0).fill(Ink::Well).stroke(Ink::Line, 1.0));
                scene.add(Node::label(x + side * 25.0, y, 17.0, Text::plain(sign)));
                let half = Area::new(x + (side - 1.0) * pitch / 4.0, top + face, pitch / 2.0, STEPPER);
                scene.on_click(half, Action::command(name, place));
            }
        }
        scene
    }

    fn win_rates(&self, scene: &mut Scene, verdict: &Text) {
        let width = scene.width;
        scene.add(Node::rect(0.0, 0.0, width, HEAD - 8.0, 12.0).fill(Ink::Well));
        let Some(Ok(wins)) = &self.rating else {
            return scene.add(paragraph(verdict, 13.0, width - 24.0, Align::Centre, Ink::Text).at(width / 2.0, 22.0));
        };
        let (left, length, alpha) = (122.0, width - 184.0, if self.is_measuring { 0.35 } else { 1.0 });
        for ((policy, wins), row) in RATED.iter().zip(wins).zip(0..) {
            let (y, share) = (17.0 + 21.0 * row as f32, *wins as f32 / FIGHTS as f32);
            let name = POLICIES.iter().find(|own| own.2 == *policy).map(|own| own.1.clone()).unwrap_or_default();
            let label = caption(left - 8.0, y, text!("{name}的胜率", "{name} wins", name = name));
            scene.add(label.align(Align::Right).fit(left - 16.0));
            scene.add(Node::rect(left, y - 5.0, length, 10.0, 5.0).fill(Ink::Line));
            let bar = Node::rect(left, y - 5.0, length * share, 10.0, 5.0).alpha(alpha).key(row);
            scene.add(bar.fill(if row == 0 { Ink::Green } else { Ink::Muted }));
            let percent = Text::plain(format_args!("{}%", (wins * 100 + FIGHTS / 2) / FIGHTS));
            scene.add(Node::label(width - 10.0, y, 14.0, percent).bold().align(Align::Right).alpha(alpha));
        }
    }

    fn form(&self, shelf: &[Kind], chosen: usize) -> Vec<Control> {
        let (kind, mut effect) = (&shelf[chosen], shelf[chosen].effect);
        let own = (String::new(), text!("现在的敌人", "The present enemy"));
        let foes = library("enemies").iter().map(|foe| (presets::id(foe).to_owned(), presets::name(&foe["enemy"])));
        let cards = shelf.iter().enumerate().map(|(place, kind)| (place.to_string(), kind.name.clone()));
        // A slider over the whole of a field's range could not be set by hand.
        let slider = |label: &Text, key, [least, most]: [u32; 2], value: u32| {
            let handy = if matches!(key, "damage" | "block" | "heal") { 30 } else { 10 };
            let range = i64::from(least)..=i64::from((value + 1).max(handy).min(most));
            Control::number(label.clone(), range, value.into(), Action::command(key, ""))
        };
        let mut numbers: Vec<_> =
            NUMBERS.iter().map(|own| slider(&own.about, own.key, own.range, *(own.place)(&mut effect))).collect();
        numbers.push(Control::toggle(EXHAUST, effect.exhaust, Action::command("exhaust", "")));
        vec![
            Control::select(
                text!("对手", "Against"),
                [own].into_iter().chain(foes).collect(),
                &self.enemy,
                Action::command("enemy", ""),
            ),
            Control::select(text!("牌", "Card"), cards.collect(), chosen, Action::command("card", "")),
            Control::note(tokens::card_words(&effect, effect.damage.into())),
            slider(&COUNT, "count", [0, MOST_CARDS as u32], kind.count.into()),
            Control::details(text!("修改这张牌", "Change this card"), numbers),
            Control::button(text!("撤销全部改动", "Drop all changes"), Action::command("revert", ""))
                .enabled(self.is_changed()),
        ]
    }
}
