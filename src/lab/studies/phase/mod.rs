//! The `phase` study: where a metric flips along one field, and how that place moves with a second.

mod report;
mod scan;

use crate::lab::knob::{Knob, lever, metric_or_headline};
use crate::lab::sweep::plan::{Changes, Seeds, check_paths};
use crate::{Bench, Fields, Procedure, Result, Spec, Study, Text, error, text};
use scan::{Ends, Finding, Scan};

/// Values of the second field; of a longer range, this many are taken evenly.
const MOST_ROWS: i64 = 12;

pub(super) const STUDY: Study = Study {
    name: "phase",
    title: Text::new("相变", "Phase transition"),
    about: Text::new(
        "沿一个字段寻找指标翻转的位置和宽度；给两个字段则画出分界线。",
        "Finds where a metric flips along one field, and how sharply. Over two fields it draws the boundary.",
    ),
    applies: |_| true,
    prepare,
};

fn prepare(fields: &mut Fields<'_>) -> Procedure {
    let mut words = |path, about| fields.string(path, "", 4096, about).trim().to_owned();
    let field = words(
        "field",
        text!(
            "字段；写成 路径、路径=A..B 或 路径=a,b，留空则自动寻找",
            "Field; PATH, PATH=A..B or PATH=a,b, or empty to find one"
        ),
    );
    let second = words("second", text!("第二个字段；写法相同，可以留空", "Second field; in the same forms, or empty"));
    let metric = words("metric", text!("指标；留空则用胜率", "Metric; empty for the win rate"));
    let games = fields.int("games", 400, 1..=20_000, text!("每个取值的局数", "Games for each value"));
    Box::new(move |spec, bench| {
        let metric = metric_or_headline(spec, &metric)?;
        let second = (!second.is_empty()).then(|| Knob::parse(spec, &second)).transpose()?;
        let field = if field.is_empty() { lever(spec, metric, bench)? } else { field.clone() };
        let (knob, seeds) = (Knob::parse(spec, &field)?, Seeds::scattered(spec, games));
        Ok(Phase::measure(spec, knob, second, metric, seeds, bench)?.findings(bench.look))
    })
}

/// One value of the second field, by its number, with the scan along the first.
struct Row {
    index: i64,
    finding: Finding,
}

struct Phase {
    spec: Spec,
    knob: Knob,
    second: Option<Knob>,
    metric: usize,
    seeds: Seeds,
    /// The lowest and the highest mean, if they clearly differ.
    levels: Option<[f64; 2]>,
    rows: Vec<Row>,
}

impl Phase {
    fn measure(
        spec: &Spec,
        knob: Knob,
        second: Option<Knob>,
        metric: usize,
        seeds: Seeds,
        bench: &Bench<'_>,
    ) -> Result<Self> {
        check_paths(&[&knob].into_iter().chain(&second).map(|knob| knob.path.as_str()).collect::<Vec<_>>())?;
        let indices = second.as_ref().map_or(vec![0], |second| second.spread(0, second.last(), MOST_ROWS));
        let mut scans = Vec::new();
        for (place, index) in indices.iter().enumerate() {
            let fixed: Changes = second.iter().map(|second| second.change(*index)).collect();
            let bench = bench.part(0.0, 0.4).nth_of(place, indices.len());
            scans.push(Scan::coarse(spec, &knob, fixed, metric, seeds, &bench)?);
        }
        if scans.iter().all(|scan| scan.values_played() < 2) {
            let cause = error!("至少需要两个规格能接受的取值", "at least two values that the spec accepts are needed");
            return Err(cause.at(&knob.path));
        }
        // All the rows share their ends, so that the boundary is a line of one level.
        let (ends, mut rows) = (Ends::of(&scans), Vec::new());
        for (place, (scan, index)) in scans.into_iter().zip(&indices).enumerate() {
            let finding = scan.refine(ends.as_ref(), &bench.part(0.4, 1.0).nth_of(place, indices.len()))?;
            rows.push(Row { index: *index, finding });
        }
        Ok(Self { spec: spec.clone(), levels: ends.map(|ends| ends.means), knob, second, metric, seeds, rows })
    }
}
