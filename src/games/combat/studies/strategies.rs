//! Which policy beats which, how much choice a turn offers, and the best that each seed allows.

use super::foresight::{self, Best};
use super::lines::{self, Choice};
use super::{MARGIN_NOTE, Margins, change, entry, margin};
use crate::games::combat::rules::State;
use crate::games::combat::spec::{Policy, Settings};
use crate::lab::report::lines::{Line, Lines, Mark};
use crate::lab::report::sheet::Labels;
use crate::lab::report::wording::source;
use crate::lab::stats::estimate::{self, Estimate, percent};
use crate::lab::sweep::plan::Seeds;
use crate::scene::{Control, Table};
use crate::{Bench, Fields, Findings, Procedure, Result, Rng, Spec, Study, Text, text};
use serde_json::{Map, Value, json};

pub(in crate::games::combat) const STUDY: Study = Study::new(
    "strategies",
    Text::new("策略空间", "Strategies"),
    Text::new(
        "逐个种子比较各策略，数一数每回合有几种打法、选哪种有多要紧，并找出每个种子最好的结果。",
        "Compares the policies seed by seed, counts the lines that a turn offers and what hangs on them, and finds the best result on each seed.",
    ),
    super::is_combat,
    prepare,
);

/// Turns of each fight whose lines are counted.
const MOST_TURNS: usize = 30;

fn prepare(options: &mut Fields<'_>) -> Procedure {
    let games = super::read_games(options);
    let about = text!(
        "找最好结果时每步保留的局面数；0 为不找",
        "Positions kept at each op in the search for the best result; 0 skips it"
    );
    let width: u16 = options.int("width", 100, 0..=20_000, about);
    let counts_lines = options.flag("lines", true, text!("数每回合的打法", "Count each turn's lines"));
    Box::new(move |spec, bench| run(spec, bench, games, width.into(), counts_lines))
}

/// All that was found on one seed.
struct Fights {
    seed: u32,
    margins: [i64; 4],
    /// Of the search's turns.
    choices: Vec<Choice>,
    best: Option<Best>,
}

fn fights(settings: &Settings, policies: [Policy; 4], seed: u32, width: usize, counts_lines: bool) -> Fights {
    let (mut choices, rng) = (Vec::new(), Rng::new(seed, "lines"));
    let margins = policies.map(|policy| {
        margin(&settings.play_out(policy, seed, &mut State::empty(settings.opening(seed)), |state, _| {
            if counts_lines && policy == Policy::Search && state.tally.plays == 0 && choices.len() < MOST_TURNS {
                choices.push(lines::choice(settings, state, &rng.branch(state.tally.turn.into())));
            }
        }))
    });
    let known = margins.into_iter().fold(i64::MIN, i64::max);
    Fights { seed, margins, choices, best: (width > 0).then(|| foresight::best(settings, seed, width, known)) }
}

struct Player {
    name: &'static str,
    label: Text,
    margins: Margins,
}

impl Player {
    /// Seeds on which it did better than the other, the same, and worse.
    fn record(&self, other: &Self) -> [usize; 3] {
        let pairs = self.margins.0.iter().zip(&other.margins.0);
        [1, 0, -1].map(|sign| pairs.clone().filter(|(own, theirs)| (*own - *theirs).signum() == sign).count())
    }

    fn others<'a>(&self, players: &'a [Self]) -> impl Iterator<Item = &'a Self> {
        players.iter().filter(|other| other.name != self.name)
    }

    fn json(&self, players: &[Self]) -> Value {
        let against = self.others(players).map(|other| {
            let ([better, same, worse], margins) = (self.record(other), &self.margins);
            let (margin, won) = (margins.lead_over(&other.margins).json(), margins.wins_over(&other.margins).json());
            (
                other.name.to_owned(),
                json!({"better": better, "same": same, "worse": worse, "margin": margin, "won": won}),
            )
        });
        let against: Map<_, _> = against.collect();
        json!({"won": self.margins.won().json(), "margin": self.margins.mean().json(), "against": against})
    }
}

fn run(spec: &Spec, bench: &Bench<'_>, games: u32, width: usize, counts_lines: bool) -> Result<Findings> {
    let script = Some(super::settings(spec)?.policy).filter(|own| matches!(own, Policy::Slot(_)));
    let policies = [script.unwrap_or(Policy::Slot(0)), Policy::Greedy, Policy::Defensive, Policy::Search];
    let (settings, seeds) = (super::settings(&super::under(spec, Policy::Search)?)?, Seeds::scattered(spec, games));
    let all = super::play(bench, seeds, |seed| fights(&settings, policies, seed, width, counts_lines))?;
    let player = |(place, policy)| {
        let (name, label) = entry(policy);
        Player { name, label, margins: Margins(all.iter().map(|fights| fights.margins[place]).collect()) }
    };
    let players: Vec<Player> = policies.into_iter().enumerate().map(player).collect();
    let leader = players.iter().find(|own| own.others(&players).all(|other| own.margins.beats(&other.margins)));
    let best = all.iter().map(|fights| Some(fights.best?.margin)).collect::<Option<_>>().map(Margins);

    let seed_json = |fights: &Fights| {
        let margins: Map<_, _> =
            players.iter().zip(fights.margins).map(|(own, margin)| (own.name.into(), margin.into())).collect();
        let (best, proven) = (fights.best.map(|best| best.margin), fights.best.map(|best| best.is_proven));
        json!({"seed": fights.seed, "margins": margins, "best": best, "proven": proven})
    };
    let mut json = json!({
        "games": all.len(),
        "leader": leader.map(|leader| leader.name),
        "policies": players.iter().map(|own| (own.name.to_owned(), own.json(&players))).collect::<Map<_, _>>(),
    });
    let mut controls = vec![Control::paragraph(verdict(&players, leader)), standings(&players, best.as_ref())];
    controls.extend([Control::figure(chart(spec, &players, best.as_ref()).draw(bench.look)), duels(&players)]);
    let mut rows = Vec::new();
    if counts_lines {
        json["turns"] = turns(&all, &mut rows);
    }
    if let Some(best) = &best {
        json["best"] = foreseen(&all, best, &players[3].margins, &mut rows);
    }
    json["seeds"] = all.iter().map(seed_json).collect();
    controls.extend((!rows.is_empty()).then(|| estimate::table(text!("选择的余地", "Room for choice"), rows)));
    controls.extend([MARGIN_NOTE, source(spec, &["rules.policy"], seeds)].map(Control::note));
    Ok(Findings::new(json, controls))
}

fn verdict(players: &[Player], leader: Option<&Player>) -> Text {
    let second = leader.and_then(|leader| leader.others(players).max_by_key(|own| own.margins.0.iter().sum::<i64>()));
    let Some((leader, second)) = leader.zip(second) else {
        return text!("没有哪种策略明显胜过其余所有策略。", "No policy clearly beats all the others.");
    };
    let [better, _, worse] = leader.record(second);
    text!(
        "“{first}”胜过其余每种策略：胜率 {rate}，与次好的“{second}”相比，它在 {better} 个种子上更好，在 {worse} 个上更差。",
        "{first} beats every other policy: it wins {rate} of fights, and does better than {second}, the next best, on {better} seeds and worse on {worse}.",
        first = leader.label,
        second = second.label,
        rate = percent(leader.margins.won().mean)
    )
}

fn with_best<'a>(players: &'a [Player], best: Option<&'a Margins>) -> impl Iterator<Item = (Text, &'a Margins)> {
    let best = best.map(|best| (text!("预知牌序的最好结果", "Best with foresight"), best));
    players.iter().map(|own| (own.label.clone(), &own.margins)).chain(best)
}

fn standings(players: &[Player], best: Option<&Margins>) -> Control {
    let row = |(label, margins): (Text, &Margins)| vec![label, margins.won().phrase(), margins.mean().phrase()];
    Control::table(Table {
        caption: text!("各策略的成绩与 95% 区间", "Each policy, with 95% intervals"),
        header: vec![text!("策略", "Policy"), text!("胜率", "Won"), text!("战果", "Margin")],
        rows: with_best(players, best).map(row).collect(),
    })
}

fn chart(spec: &Spec, players: &[Player], best: Option<&Margins>) -> Lines {
    let marks = with_best(players, best).enumerate().map(|(place, (_, own))| Mark::of(place as f64, own.mean()));
    Lines {
        labels: Labels {
            title: text!("{spec}：各策略的战果", "{spec}: margin by policy", spec = spec.title()),
            x: text!("策略", "Policy"),
            y: text!("战果（生命）：均值与 95% 区间", "Margin in HP: mean and 95% interval"),
        },
        categories: with_best(players, best).map(|(label, _)| label).collect(),
        lines: vec![Line { name: Text::default(), marks: marks.collect() }],
        ..Lines::default()
    }
}

fn duels(players: &[Player]) -> Control {
    let pairs = players
        .iter()
        .enumerate()
        .rev()
        .flat_map(|(place, own)| players[..place].iter().rev().map(move |other| (own, other)));
    let row = |(own, other): (&Player, &Player)| {
        let [better, same, worse] = own.record(other);
        let record = Text::plain(format_args!("{better} / {same} / {worse}"));
        vec![own.label.clone(), other.label.clone(), record, change(own.margins.lead_over(&other.margins))]
    };
    Control::table(Table {
        caption: text!("逐个种子比较", "Seed by seed"),
        header: vec![
            text!("策略", "Policy"),
            text!("对比", "Against"),
            text!("更好 / 相同 / 更差", "Better / same / worse"),
            text!("战果之差", "Lead in margin"),
        ],
        rows: pairs.map(row).collect(),
    })
}

/// Turns of one fight are related, so each fight counts once, by its mean.
fn turns(all: &[Fights], rows: &mut Vec<Vec<Text>>) -> Value {
    let mut figure = |label: Text, is_share: bool, read: fn(&Choice) -> f64| {
        let fights = all.iter().map(|fights| &fights.choices).filter(|choices| !choices.is_empty());
        let means: Vec<f64> = fights.map(|turns| turns.iter().map(read).sum::<f64>() / turns.len() as f64).collect();
        let estimate = Estimate::of(&means, is_share);
        rows.push(estimate.row(label));
        estimate.json()
    };
    json!({
        "lines": figure(text!("每回合不同的打法", "Distinct lines in a turn"), false, |turn| turn.lines as f64),
        "forced": figure(text!("只有一种打法的回合", "Turns with one line"), true, |turn| u8::from(turn.lines == 1).into()),
        "stake": figure(text!("最好与最差打法的战果之差", "Margin between a turn's best and worst line"), false, |turn| turn.stake),
        "cut": figure(text!("打法多得数不完的回合", "Turns with too many lines to count"), true, |turn| u8::from(turn.is_cut).into()),
    })
}

fn foreseen(all: &[Fights], best: &Margins, search: &Margins, rows: &mut Vec<Vec<Text>>) -> Value {
    let proofs = all.iter().filter(|fights| fights.best.is_some_and(|best| best.is_proven)).count();
    let (proven, gap) = (Estimate::share(proofs as f64, all.len() as u64), best.lead_over(search));
    rows.push(gap.row(text!("预知牌序比搜索多得的战果", "Margin that foresight adds to search")));
    rows.push(
        proven.row(text!("已证明最好的种子（其余是下限）", "Seeds whose best is proven (the rest are lower bounds)")),
    );
    json!({"won": best.won().json(), "margin": best.mean().json(), "overSearch": gap.json(), "proven": proven.json()})
}
