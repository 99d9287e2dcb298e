//! A sweep as the page's panels show it.

use crate::lab::report::charts::{self, Chart};
use crate::lab::report::sheet::Look;
use crate::lab::report::wording::apply_button;
use crate::lab::stats::estimate;
use crate::lab::stats::summary::{Extreme, Summary};
use crate::lab::sweep::Sweep;
use crate::lab::sweep::plan::Seeds;
use crate::scene::Control;
use crate::{Bench, Findings, Result, Spec, Text, text};

/// One metric, with the charts that suit the plan, as the Lab panel shows it.
pub(super) fn lab(sweep: &Sweep, metric: usize) -> Findings {
    let mut controls = vec![Control::note(sweep.heading())];
    controls.extend(
        Chart::ALL
            .iter()
            .filter_map(|(_, chart)| charts::draw(sweep, *chart, metric, &Look::default()).ok())
            .map(Control::figure),
    );
    controls.push(Control::table(sweep.table(metric, false)));
    let extreme = |word: Text, pick: fn(&Summary) -> Extreme, sign: i64| {
        let (variant, row) = sweep.rows().min_by_key(|(_, row)| sign * pick(&row.metrics[metric]).value)?;
        let Extreme { value, seed } = pick(&row.metrics[metric]);
        let changes = [variant.changes.clone(), vec![("seed".to_owned(), seed.into())]].concat();
        Some(apply_button(
            sweep.plan.spec(),
            text!("{word} {value}：看这一局", "{word} {value}: show that game", word = word),
            &changes,
        ))
    };
    let extremes = [
        extreme(text!("最小", "Lowest"), |summary| summary.min, 1),
        extreme(text!("最大", "Highest"), |summary| summary.max, -1),
    ];
    controls.extend(extremes.into_iter().flatten());
    cautioned(Findings { json: sweep.json(), controls }, sweep.plan.seeds, sweep.plan.spec())
}

/// The findings, under a warning if their seeds give related games.
pub(super) fn cautioned(mut findings: Findings, seeds: Seeds, spec: &Spec) -> Findings {
    if seeds.caution(spec).is_some() {
        let warning = text!(
            "这个游戏的相邻种子彼此相关，区间可能偏窄。要独立的对局，请只写局数。",
            "Neighbouring seeds of this game give related games, so an interval may be too narrow. Give a number of games for independent ones."
        );
        findings.controls.insert(0, Control::paragraph(warning));
    }
    findings
}

/// The proxy. The default one keeps only totals, so its games are played again for their intervals.
pub(super) fn proxy(spec: &Spec, bench: &Bench<'_>) -> Result<Findings> {
    let json = spec.rules.proxy(spec.seed)?;
    let Some(games) = json["seeds"].as_u64().filter(|_| json["metrics"].is_object()) else {
        return Ok(Findings::new(json, Vec::new()));
    };
    let sweep = bench.compare(std::slice::from_ref(spec), Seeds::consecutive(spec.seed, games as u32))?;
    let row = |metric: &usize| sweep.mean(0, *metric).row(sweep.metric(*metric).label.clone());
    Ok(Findings::new(json, vec![estimate::table(sweep.heading(), sweep.metrics.iter().map(row).collect())]))
}

/// The headline metrics and a histogram, as the Spec panel shows them beside a slider.
pub(super) fn preview(sweep: &Sweep) -> Findings {
    let readout = |metric: &usize| (sweep.metric(*metric).label.clone(), sweep.mean(0, *metric).phrase());
    let small = Look { title: Some(Text::default()), size: Some([420.0, 150.0]), ..Look::default() };
    let controls = vec![
        Control::readouts(sweep.metrics.iter().take(3).map(readout).collect()),
        Control::figure(charts::histogram(sweep, 0, &small)),
        Control::note(text!(
            "均值与 95% 区间。{source}",
            "Means and 95% intervals. {source}",
            source = sweep.heading()
        )),
    ];
    Findings { json: sweep.json(), controls }
}
