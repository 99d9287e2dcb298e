//! A sweep as the page's panels show it.

use crate::Findings;
use crate::lab::report::charts::{self, Chart};
use crate::lab::report::sheet::Look;
use crate::lab::report::wording::apply_button;
use crate::lab::stats::summary::{Extreme, Summary};
use crate::lab::sweep::Sweep;
use crate::scene::Control;
use crate::{Text, text};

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
    Findings { json: sweep.json(), controls }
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
