//! Where two runs of a game part: the first step at which their states differ, and in which fields.

use crate::Findings;
use crate::kernel::error::excerpt;
use crate::kernel::json::{check_size, parse_json};
use crate::kernel::log::Detail;
use crate::kernel::shelf::{Opened, Shelf};
use crate::kernel::{link, path, save};
use crate::lab::report::lines::{Line, Lines, Mark};
use crate::lab::report::sheet::{Labels, Look};
use crate::scene::{Control, Table};
use crate::{Playthrough, Result, Text, error, text};
use serde_json::{Value, json};

/// Differing fields that are listed; the rest are only counted.
const MOST_LISTED: usize = 20;
/// Steps in the chart.
const MOST_DRAWN: usize = 200;
/// Steps searched for a difference that began in hidden state to reach the snapshot.
const LOOK_AHEAD: usize = 1000;

/// One side of the comparison. A trace has only hashes.
pub(crate) struct Run {
    hashes: Vec<String>,
    game: Option<Playthrough>,
}

impl Run {
    /// Reads a save, a link, a spec (for its policy's game) or a trace, as lines or as a JSON array.
    pub fn read(shelf: &Shelf, text: &str) -> Result<Self> {
        check_size(text.len())?;
        let text = text.trim_start_matches('\u{feff}');
        let hashes = match text.trim_start().bytes().next() {
            first if matches!(first, Some(b'{' | b'/')) || link::is_link(text) => {
                let Opened { spec, ops } = shelf.open(text)?;
                let mut game = save::replay(&spec, Some(Vec::new()), Detail::Silent)?;
                let mut hashes = vec![game.state_hash()];
                game.run(ops, &mut |step| hashes.push(step.state_hash()))?;
                return Ok(Self { hashes, game: Some(game) });
            }
            Some(b'[') => {
                let list = parse_json(text)?;
                let entries = list.as_array().into_iter().flatten();
                read_hashes(&mut entries.map(|entry| entry.as_str().filter(|hash| !hash.is_empty()).unwrap_or("?")))?
            }
            _ => read_hashes(&mut text.lines())?,
        };
        Ok(Self { hashes, game: None })
    }

    fn op(&self, step: usize) -> Option<&str> {
        Some(self.game.as_ref()?.timeline().get(step.checked_sub(1)?)?)
    }
}

fn read_hashes(entries: &mut dyn Iterator<Item = &str>) -> Result<Vec<String>> {
    let mut hashes = Vec::new();
    for (number, entry) in (1..).zip(entries.map(str::trim)).filter(|(_, entry)| !entry.is_empty()) {
        if entry.len() != 16 || !entry.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            let found = excerpt(entry);
            return Err(error!(
                "既不是存档也不是轨迹：第 {number} 项“{found}”不是 16 位十六进制的 stateHash",
                "neither a save nor a trace: entry {number}, \"{found}\", is not a stateHash of 16 hex digits"
            ));
        }
        hashes.push(entry.to_ascii_lowercase());
    }
    if hashes.is_empty() {
        return Err(error!("内容为空；应为存档或轨迹", "it is empty; expected a save or a trace"));
    }
    Ok(hashes)
}

/// The values that differ between two JSON documents.
#[derive(Default)]
struct Differences {
    /// Each has `path`, `a` and `b`.
    listed: Vec<Value>,
    count: usize,
}

impl Differences {
    fn between(a: &Value, b: &Value) -> Self {
        let mut found = Self::default();
        found.collect("", a, b);
        found
    }

    fn at(step: usize, a: &mut Playthrough, b: &mut Playthrough) -> Self {
        a.seek(step);
        b.seek(step);
        Self::between(&a.position().snapshot(), &b.position().snapshot())
    }

    fn collect(&mut self, place: &str, a: &Value, b: &Value) {
        match (a, b) {
            (Value::Object(ours), Value::Object(theirs)) => {
                for key in ours.keys().chain(theirs.keys().filter(|key| !ours.contains_key(*key))) {
                    self.collect(&path::join(place, key), &a[key], &b[key]);
                }
            }
            (Value::Array(ours), Value::Array(theirs)) => {
                for index in 0..ours.len().max(theirs.len()) {
                    self.collect(&path::join(place, &index.to_string()), &a[index], &b[index]);
                }
            }
            _ if a == b => {}
            _ => {
                self.count += 1;
                if self.count <= MOST_LISTED {
                    self.listed.push(json!({"path": place, "a": a, "b": b}));
                }
            }
        }
    }

    fn show(&self, caption: Text, controls: &mut Vec<Control>) {
        let row = |field: &Value| vec![cell(&field["path"]), cell(&field["a"]), cell(&field["b"])];
        if self.count > 0 {
            controls.push(table(caption, text!("字段", "Field"), self.listed.iter().map(row).collect()));
        }
        if let more @ 1.. = self.count - self.listed.len() {
            controls.push(Control::note(text!("另有 {more} 处不同。", "Further differences: {more}.")));
        }
    }
}

fn cell(value: &Value) -> Text {
    match value {
        Value::Null => Text::plain("–"),
        Value::String(words) => Text::plain(excerpt(words)),
        other => Text::plain(excerpt(&other.to_string())),
    }
}

fn table(caption: Text, first: Text, rows: Vec<Vec<Text>>) -> Control {
    Control::table(Table { caption, header: vec![first, Text::plain("A"), Text::plain("B")], rows })
}

/// The first of `steps` at which the snapshots differ, and how.
fn first_visible(
    a: &mut Playthrough,
    b: &mut Playthrough,
    steps: std::ops::Range<usize>,
) -> Option<(usize, Differences)> {
    steps.take(LOOK_AHEAD).find_map(|step| {
        let fields = Differences::at(step, a, b);
        (fields.count > 0).then_some((step, fields))
    })
}

/// How far apart the runs are at each of the steps that both have, or at evenly spaced ones.
fn chart(a: &mut Run, b: &mut Run, parted: Option<usize>) -> Lines {
    let (shared, has_states) = (a.hashes.len().min(b.hashes.len()), a.game.is_some() && b.game.is_some());
    let mark = |step: usize| {
        let apart = match a.game.as_mut().zip(b.game.as_mut()) {
            Some((a, b)) => Differences::at(step, a, b).count,
            None => usize::from(a.hashes[step] != b.hashes[step]),
        };
        Mark { x: step as f64, y: apart as f64, band: None }
    };
    let marks = (0..shared).step_by(shared.div_ceil(MOST_DRAWN)).map(mark).collect();
    let y = if has_states {
        text!("快照里不同的值的个数", "Values that differ in the snapshots")
    } else {
        text!("哈希不同时为 1", "1 where the hashes differ")
    };
    Lines {
        labels: Labels {
            title: text!("两者在哪里分开", "Where the runs part"), x: text!("第几步", "Step"), y
        },
        lines: vec![Line { name: Text::default(), marks }],
        upright: parted.map(|step| step as f64),
        ..Lines::default()
    }
}

/// In the JSON, `step` is null when the runs are the same, and `field` when none can be named.
pub(crate) fn compare(mut a: Run, mut b: Run, look: &Look) -> Result<Findings> {
    let shared = a.hashes.len().min(b.hashes.len());
    let parted = (0..shared).find(|step| a.hashes[*step] != b.hashes[*step]);
    let step = parted.or((a.hashes.len() != b.hashes.len()).then_some(shared));
    let (mut spec, mut visible) = (Differences::default(), None);
    if let (Some(a), Some(b)) = (&mut a.game, &mut b.game) {
        let (ours, theirs) = (&a.spec().facts().id, &b.spec().facts().id);
        if ours != theirs {
            return Err(error!(
                "两者不是同一个游戏：{ours} 和 {theirs}",
                "these are different games: {ours} and {theirs}"
            ));
        }
        spec = Differences::between(a.spec().json(), b.spec().json());
        visible = parted.and_then(|step| first_visible(a, b, step..shared));
    }
    let (field_step, fields) = visible.map_or((None, Differences::default()), |(step, fields)| (Some(step), fields));
    let field = fields.listed.first().and_then(|field| field["path"].as_str());
    let both = |read: &dyn Fn(&Run) -> Value| Value::Array(vec![read(&a), read(&b)]);
    let json = json!({
        "same": step.is_none(),
        "step": step,
        "field": field,
        "fieldStep": field_step,
        "steps": both(&|run| (run.hashes.len() - 1).into()),
        "ops": both(&|run| step.and_then(|step| run.op(step)).into()),
        "hashes": both(&|run| step.and_then(|step| run.hashes.get(step)).cloned().into()),
        "fields": fields.listed,
        "spec": spec.listed,
    });

    let last = shared - 1;
    let verdict = match (parted, field.zip(field_step)) {
        (None, _) if step.is_none() => {
            text!("从开局到第 {last} 步，两者完全一致。", "The runs agree from the start to their end at step {last}.")
        }
        (None, _) => {
            let ended = if a.hashes.len() == shared { "A" } else { "B" };
            text!(
                "两者到第 {last} 步都一致；{ended} 到此结束，另一个还在继续。",
                "The runs agree up to step {last}, where {ended} ends and the other goes on."
            )
        }
        (Some(step), Some((field, shown))) if shown == step => {
            text!(
                "两者在第 {step} 步分开，首个不同的字段是 {field}。",
                "The runs part at step {step}, first in {field}."
            )
        }
        (Some(step), Some((field, shown))) => text!(
            "两者在第 {step} 步分开，差别在快照之外（如随机数生成器）；到第 {shown} 步才在 {field} 显现。",
            "The runs part at step {step} in hidden state, such as a generator. It first shows at step {shown}, in {field}."
        ),
        (Some(step), None) if a.game.is_some() && b.game.is_some() => text!(
            "两者在第 {step} 步分开，差别在快照之外（如随机数生成器）。",
            "The runs part at step {step} in hidden state, such as a generator."
        ),
        (Some(step), None) => text!(
            "两者在第 {step} 步分开。轨迹只有哈希；要看字段，请比较两份存档。",
            "The runs part at step {step}. A trace holds only hashes; compare two saves to see the field."
        ),
    };
    let mut controls = vec![Control::paragraph(verdict)];
    if let Some(step) = step {
        let row = |label, key: &str| vec![label, cell(&json[key][0]), cell(&json[key][1])];
        let rows = vec![row(text!("操作", "Op"), "ops"), row(Text::plain("stateHash"), "hashes")];
        controls.push(table(text!("第 {step} 步", "Step {step}"), text!("项目", "Item"), rows));
    }
    fields.show(text!("状态的差别", "Differences in the state"), &mut controls);
    spec.show(text!("规格的差别", "Differences in the spec"), &mut controls);
    controls.push(Control::figure(chart(&mut a, &mut b, parted).draw(look)));
    Ok(Findings { json, controls })
}
