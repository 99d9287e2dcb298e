//! The `complexity` study: size, entropy, description length and statistical complexity of play.

mod measures;
#[cfg(test)]
mod tests;

use crate::kernel::error::excerpt;
use crate::kernel::hash::portable_hash;
use crate::kernel::log::Detail;
use crate::kernel::save;
use crate::lab::report::lines::{Line, Lines, Mark};
use crate::lab::report::sheet::{Labels, Look};
use crate::lab::report::wording;
use crate::lab::sweep::plan::Seeds;
use crate::scene::chart::decimal;
use crate::scene::{Control, Table};
use crate::{Bench, Findings, Procedure, Study};
use crate::{Fields, Result, Spec, Text, error, text};
use measures::{LONGEST_HISTORY, Stream, tally};
use serde_json::json;
use std::cmp::Reverse;

/// Longer streams are cut here, because Lempel-Ziv parsing is quadratic at worst.
const MOST_SYMBOLS: usize = 50_000;
const MOST_LISTED: usize = 12;

pub(super) const STUDY: Study = Study {
    name: "complexity",
    title: Text::new("复杂度", "Complexity"),
    about: Text::new(
        "估计事件流或操作流的熵、描述长度和统计复杂度。",
        "Estimates the entropy, description length and statistical complexity of a stream of events or ops.",
    ),
    applies: |_| true,
    prepare,
};

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Events,
    Ops,
    Verbs,
}

fn prepare(fields: &mut Fields<'_>) -> Procedure {
    let source = fields.options(
        "stream",
        &[
            ("events", text!("事件名", "Event names"), Source::Events),
            ("ops", text!("整个操作", "Whole ops"), Source::Ops),
            ("verbs", text!("操作的第一个词", "The first words of ops"), Source::Verbs),
        ],
        text!("符号", "The symbols"),
    );
    let games = fields.int("games", 20_u32, 1..=10_000, text!("局数", "Games to play"));
    let history = fields.int(
        "history",
        0,
        0..=LONGEST_HISTORY as u8,
        text!("回看几个符号；0 表示数据允许的最长值", "Symbols of history; 0 for the most that the data supports"),
    );
    let own = fields.string(
        "symbols",
        "",
        1 << 20,
        text!("改测这串字母，或以空格分隔的词", "Measure these letters, or words between spaces, instead"),
    );
    Box::new(move |spec, bench| {
        let (own, seeds) = (own.trim(), bench.seeds(spec, games));
        let games = match own {
            "" => play(spec, source, seeds, bench)?,
            _ if own.contains(char::is_whitespace) => vec![own.split_whitespace().map(str::to_owned).collect()],
            _ => vec![own.chars().map(String::from).collect()],
        };
        let mut findings = report(&games, history.into(), bench.look)?;
        if own.is_empty() {
            findings.controls.push(Control::note(wording::source(spec, &[], seeds.part(0, games.len() as u32))));
        }
        Ok(findings)
    })
}

fn play(spec: &Spec, source: Source, seeds: Seeds, bench: &Bench<'_>) -> Result<Vec<Vec<String>>> {
    let (mut games, mut length, count) = (Vec::new(), 0, seeds.count);
    for offset in 0..count {
        let seed = seeds.nth(offset);
        let symbol = |op: &String| op.split(|gap| source == Source::Verbs && gap == ' ').take(1).collect();
        let game: Vec<String> = match source {
            Source::Events => spec.rules.events(seed)?.into_iter().map(String::from).collect(),
            _ => save::replay(&spec.reseeded(seed), None, Detail::Silent)?.ops().iter().map(symbol).collect(),
        };
        length += game.len();
        games.push(game);
        bench.report(f64::from(offset + 1) / f64::from(count));
        if length > MOST_SYMBOLS && (offset > 0 || count == 1) {
            break;
        }
    }
    // Where the seed changes nothing, the copies would pass for evidence.
    if games.iter().all(|game| *game == games[0]) {
        games.truncate(1);
    }
    Ok(games)
}

fn chart(stream: &Stream, history: usize) -> Lines {
    let marks = (0..=history).map(|known| Mark { x: known as f64, y: stream.entropy_rate(known), band: None });
    let labels = Labels {
        title: text!("下一个符号有多难猜", "How hard the next symbol is to guess"),
        x: text!("已知的前文符号数", "Earlier symbols known"),
        y: text!("熵（比特）", "Entropy in bits"),
    };
    Lines { labels, lines: vec![Line { name: Text::default(), marks: marks.collect() }], ..Lines::default() }
}

fn report(games: &[Vec<String>], history: usize, look: &Look) -> Result<Findings> {
    let (mut names, mut lengths) = (Vec::new(), Vec::new());
    for game in games {
        let kept = &game[..game.len().min(MOST_SYMBOLS - names.len())];
        names.extend(kept);
        lengths.push(kept.len());
    }
    let length = names.len();
    if length == 0 {
        return Err(error!("这个流是空的，无从度量", "the stream is empty, so there is nothing to measure"));
    }
    let stream = Stream::new(names.iter().map(portable_hash).collect(), &lengths);
    let supported = |history: &usize| matches!(stream.coverage(*history), (windows, needed) if windows >= needed);
    let history = if history > 0 { history } else { (1..=LONGEST_HISTORY).take_while(supported).last().unwrap_or(1) };
    let ((windows, needed), (states, memory)) = (stream.coverage(history), stream.statistical_complexity(history));
    let (rate, phrases, counts) = (stream.entropy_rate(history), stream.lempel_ziv(), tally(stream.symbols().to_vec()));
    let description = phrases as f64 * libm::log2(length as f64) / length as f64;
    let blocks: Vec<f64> = (1..=history + 1).map(|length| stream.block_entropy(length)).collect();

    let mut commonest = counts.clone();
    commonest.sort_by_key(|&(symbol, count)| Reverse((count, symbol)));
    let (mut count_json, mut count_rows) = (Vec::new(), Vec::new());
    for (symbol, count) in commonest.into_iter().take(MOST_LISTED) {
        let name = names[stream.symbols().iter().position(|own| *own == symbol).unwrap_or(0)];
        count_json.push(json!({"symbol": name, "count": count}));
        count_rows.push(vec![Text::plain(excerpt(name)), Text::plain(count)]);
    }

    let bits = |value| Text::plain(decimal(value, 3));
    let table = |caption, header, rows| Control::table(Table { caption, header, rows });
    let mut controls = Vec::new();
    if windows < needed {
        controls.push(Control::paragraph(text!(
            "警告：流太短。回看 {history} 个符号至少需要 {needed} 个窗口，现有 {windows} 个，下面的估计不可靠。",
            "Warning: the stream is too short. A history of {history} needs at least {needed} windows and there are {windows}, so these estimates are unreliable."
        )));
    }
    let block_row = |(index, entropy): (usize, &f64)| {
        vec![Text::plain(index + 1), bits(*entropy), bits(stream.entropy_rate(index))]
    };
    controls.extend([
        Control::readouts(vec![
            (text!("符号数", "Symbols"), Text::plain(length)),
            (text!("符号种类", "Distinct symbols"), Text::plain(counts.len())),
            (text!("回看长度", "History"), Text::plain(history)),
            (text!("熵率（估计）", "Entropy rate (estimate)"), bits(rate)),
            (text!("Lempel-Ziv 率（估计）", "Lempel-Ziv rate (estimate)"), bits(description)),
            (text!("统计复杂度（估计）", "Statistical complexity (estimate)"), bits(memory)),
        ]),
        Control::note(text!(
            "单位是比特。Lempel-Ziv 分段（{phrases} 段）代替最短描述；统计复杂度是预测所需的记忆（{states} 个状态）。它们都不衡量好不好玩。",
            "In bits. Lempel-Ziv parsing (phrases: {phrases}) stands in for the shortest description; statistical complexity is the memory that prediction needs (states: {states}). None measures fun."
        )),
        Control::figure(chart(&stream, history).draw(look)),
        table(
            text!("块熵", "Block entropy"),
            vec![text!("长度", "Length"), text!("整块", "Whole block"), text!("最后一个符号", "Its last symbol")],
            blocks.iter().enumerate().map(block_row).collect(),
        ),
        table(text!("最常见的符号", "Commonest symbols"), vec![text!("符号", "Symbol"), text!("次数", "Count")], count_rows),
    ]);
    let json = json!({
        "length": length,
        "alphabet": counts.len(),
        "counts": count_json,
        "history": history,
        "tooShort": windows < needed,
        "blockEntropy": blocks,
        "entropyRate": rate,
        "lempelZivPhrases": phrases,
        "lempelZivRate": description,
        "causalStates": states,
        "statisticalComplexity": memory,
    });
    Ok(Findings { json, controls })
}
