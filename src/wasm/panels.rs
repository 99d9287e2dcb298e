//! A sweep as the page's panels show it.

use crate::Findings;
use crate::lab::report::charts::{self, Chart};
use crate::lab::stats::summary::{Extreme, Summary};
use crate::lab::sweep::plan::assignments;
use crate::lab::sweep::{Sweep, load_button};
use crate::scene::Control;
use crate::scene::chart::readable;
use crate::{Text, text};

/// One metric, with the charts that suit the plan, as the Lab panel shows it.
pub(super) fn lab(sweep: &Sweep, metric: usize) -> Findings {
    let mut controls = vec![Control::note(sweep.heading())];
    controls.extend(
        Chart::ALL.iter().filter_map(|(_, chart)| charts::draw(sweep, *chart, metric).ok()).map(Control::figure),
    );
    controls.push(Control::table(sweep.table(metric, false)));
    let extreme = |word: Text, pick: fn(&Summary) -> Extreme, sign: i64| {
        let (variant, row) = sweep.rows().min_by_key(|(_, row)| sign * pick(&row.metrics[metric]).value)?;
        let (Extreme { value, seed }, mut changes, label) =
            (pick(&row.metrics[metric]), variant.json(), assignments(&variant.changes));
        changes["seed"] = seed.into();
        let under = if label.is_empty() { label } else { format!(" · {label}") };
        Some(load_button(
            text!("{word} {value}：种子 {seed}{under}", "{word} {value}: seed {seed}{under}", word = word),
            &changes,
        ))
    };
    let extremes = [
        extreme(text!("最小", "Lowest"), |summary| summary.min, 1),
        extreme(text!("最大", "Highest"), |summary| summary.max, -1),
    ];
    controls.push(Control::row(extremes.into_iter().flatten().collect()));
    Findings { json: sweep.json(), controls }
}

/// The headline metrics and a histogram, as the Spec panel shows them beside a slider.
pub(super) fn preview(sweep: &Sweep) -> Findings {
    let readout = |(index, summary): (usize, &Summary)| {
        (sweep.metric(index).label.clone(), Text::plain(readable(summary.moments.mean())))
    };
    let games = sweep.tally.games();
    let mut controls =
        vec![Control::readouts(sweep.tally.rows[0].metrics.iter().enumerate().take(3).map(readout).collect())];
    controls.push(Control::figure(charts::histogram(sweep, 0, 130.0)));
    controls.push(Control::note(text!("策略对局 {games} 局的均值", "Means over {games} games of the policy")));
    Findings { json: sweep.json(), controls }
}
