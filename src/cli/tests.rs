//! A game made at run time from the erased traits alone, under the shared commands.

use super::{Context, Verdict, dispatch, program};
use crate::kernel::facts::{Facts, Name, Quantity};
use crate::kernel::field::Kind;
use crate::kernel::loader::Loader;
use crate::kernel::log::{Detail, Event};
use crate::kernel::position::{Position, Report};
use crate::kernel::rules::Rules;
use crate::kernel::sandbox::Sandbox;
use crate::scene::presenter::{Presenter, Situation};
use crate::scene::{Control, Host, Input, Node, Scene, Screen};
use crate::site::Site;
use crate::{Catalog, Digest, Fields, Lang, MetricKind, Preset, Result, Rng, Text, error};
use serde_json::{Value, json};
use std::sync::Arc;

/// Not a constant, as no name from an author's file would be.
fn owned(name: &str) -> Name {
    name.to_owned().into()
}

/// Counts up to a goal. Its rules fail on reaching `trap`.
#[derive(Clone, Copy)]
struct Counter {
    goal: i64,
    trap: i64,
    count: i64,
}

struct CounterLoader(Facts);

impl Loader for CounterLoader {
    fn facts(&self) -> &Facts {
        &self.0
    }

    fn build(&self, fields: &mut Fields<'_>) -> Result<Arc<dyn Rules>> {
        let mut int = |path, default: i64| {
            fields.read(owned(path), default.into(), Kind::Int { min: 0, max: 9 }, Text::plain(path)).as_i64().unwrap()
        };
        Ok(Arc::new(Counter { goal: int("params.goal", 3), trap: int("params.trap", 0), count: 0 }))
    }

    fn presets(&self) -> Vec<Preset> {
        vec![Preset::new("long", Text::plain("long"), r#"{"params": {"goal": 8, "trap": 9}}"#)]
    }
}

impl Counter {
    fn finished(mut self) -> Result<Self> {
        while !self.is_over() {
            self.apply("up", Detail::Silent)?;
        }
        Ok(self)
    }
}

impl Rules for Counter {
    fn simulate(&self, _seed: u32, metrics: &mut [i64]) -> Result<()> {
        self.finished().map(|end| metrics[0] = end.count)
    }

    fn events(&self, _seed: u32) -> Result<Vec<Name>> {
        Ok(vec![owned("counted"); self.finished()?.count as usize])
    }

    fn proxy(&self, _seed: u32) -> Result<Value> {
        Ok(self.finished()?.snapshot())
    }

    fn canonical(&self, op: &str) -> Result<String> {
        if op == "up" { Ok(op.into()) } else { Err(error!("只能是 up", "the only op is up")) }
    }

    fn op_from_json(&self, _op: &Value) -> Option<String> {
        None
    }

    fn start(self: Arc<Self>, _seed: u32, _detail: Detail) -> Result<(Box<dyn Position>, Report)> {
        Ok((self.duplicate(), Report::default()))
    }

    fn search(&self, _position: &dyn Position, _nodes: u32, _rng: &mut Rng) -> Result<Option<String>> {
        Ok(None)
    }
}

impl Position for Counter {
    fn duplicate(&self) -> Box<dyn Position> {
        Box::new(*self)
    }

    fn apply(&mut self, _op: &str, _detail: Detail) -> Result<Report> {
        if self.count + 1 == self.trap {
            return Err(error!("规则出错了", "the rules threw"));
        }
        self.count += 1;
        Ok(Report {
            events: vec![Event { name: owned("counted"), line: Text::plain(self.count) }],
            ..Report::default()
        })
    }

    fn choose(&self, _step: u32, _rng: &mut Rng) -> Result<Option<String>> {
        Ok(self.legal().pop())
    }

    fn legal(&self) -> Vec<String> {
        if self.is_over() { Vec::new() } else { vec!["up".into()] }
    }

    fn is_over(&self) -> bool {
        self.count >= self.goal
    }

    fn digest(&self) -> Digest {
        Digest { turn: self.count, over: self.is_over(), damage_conserved: true, ..Digest::default() }
    }

    fn snapshot(&self) -> Value {
        json!({"count": self.count})
    }

    fn hash(&self) -> u64 {
        self.count as u64
    }

    fn measure(&self) -> Vec<i64> {
        vec![self.count]
    }

    fn series(&self, _before: &dyn Position) -> Vec<i64> {
        Vec::new()
    }

    fn broken(&self) -> Vec<Name> {
        if self.count > 8 { vec![owned("small")] } else { Vec::new() }
    }

    fn sandbox(&self) -> Option<Box<dyn Sandbox + '_>> {
        None
    }
}

struct CounterView;

impl Presenter for CounterView {
    fn draw(&self, position: &dyn Position, _situation: &Situation) -> Result<Screen> {
        let mut scene = Scene::new(100.0, 100.0, Text::default());
        scene.add(Node::label(50.0, 50.0, 20.0, self.sketch(position)));
        Ok(Screen::new(scene, Text::default()))
    }

    fn react(&mut self, _position: &dyn Position, _input: Input<'_>, _host: &mut Host<'_>) {}

    fn remember(&self) -> Value {
        Value::Null
    }

    fn recall(&mut self, _memory: &Value) {}

    fn is_bot_turn(&self, _position: &dyn Position) -> bool {
        false
    }

    fn job(&self, _position: &dyn Position, _name: &str, _request: &Value) -> Result<Value> {
        Ok(Value::Null)
    }

    fn describe(&self, _position: &dyn Position, op: &str) -> Text {
        Text::plain(op)
    }

    fn sketch(&self, position: &dyn Position) -> Text {
        Text::plain(format!("at {}", position.digest().turn))
    }

    fn show_proxy(&self, _position: &dyn Position, _proxy: &Value) -> Vec<Control> {
        Vec::new()
    }
}

/// What a command line prints, or its error.
fn ashdeck(line: &str) -> Result<(Verdict, String)> {
    let facts = Facts {
        id: owned("counter"),
        rules_version: 1,
        oldest_rules_version: 1,
        seed: 1,
        seats: 1,
        events: vec![owned("counted")],
        invariants: vec![owned("small")],
        metrics: vec![Quantity { name: owned("count"), label: Text::plain("count"), kind: MetricKind::Count }],
        ..Facts::default()
    };
    let catalog = Catalog::default().with_game(Arc::new(CounterLoader(facts)), Arc::new(|| Box::new(CounterView)));
    let matches = program(&catalog).try_get_matches_from(format!("ashdeck {line}").split(' ')).unwrap();
    let verdict =
        dispatch(&matches, &Site::default().with_games(&catalog, None), &Context { catalog: &catalog, lang: Lang::En });
    let printed = crate::terminal::files::PRINTED.take();
    Ok((verdict?, printed))
}

fn json(line: &str) -> Value {
    serde_json::from_str(&ashdeck(line).unwrap().1).unwrap()
}

#[test]
fn it_runs_saves_and_draws() {
    assert_eq!(json("list --json")[0]["presets"], json!(["long"]));
    assert_eq!(json("run counter")["turn"], 3);
    assert_eq!(json("run counter --preset long --set params.goal=7")["turn"], 7);
    let link = ashdeck("run counter --ops up,up --link").unwrap().1;
    assert_eq!(json(&format!("run {link} --snapshot"))["count"], 2);
    assert!(ashdeck(&format!("figure {link}")).unwrap().1.contains(">at 2</text>"));
    assert_eq!(ashdeck("run counter --set params.goal=9").unwrap().0, Verdict::Failed, "its invariant is checked");
}

#[test]
fn it_is_swept() {
    let sweep = json("sweep counter --seeds 1..10 --vary params.goal=2,5 --format json");
    assert_eq!([0, 1].map(|row| sweep["rows"][row]["metrics"]["count"]["sum"].clone()), [20, 50]);
}

#[test]
fn a_failure_in_its_rules_is_an_error_in_every_command() {
    for line in [
        "run counter",
        "run counter --ops up,up",
        "figure counter --step 3",
        "proxy counter",
        "sweep counter --seeds 1..100 --threads 2",
        "audit counter --seeds 1..5",
        "tune counter --vary params.goal=2..5 --metric count --target 4",
        "study complexity counter",
    ] {
        let failure = ashdeck(&format!("{line} --set params.trap=2")).expect_err(line).to_string();
        assert!(failure.contains("the rules threw"), "{line}: {failure}");
    }
}
