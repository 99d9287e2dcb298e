//! What the lint found in a world or a story, for the terminal, the page and the proxy.

use super::graph::Graph;
use super::merges::{HORIZON, Merges};
use super::names::quoted_list;
use super::widgets::quotient;
use crate::scene::{Action, Control, Host, Input};
use crate::{Lang, Text, text};
use serde_json::{Value, json};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Dangling,
    Unreachable,
    UnreachableEnding,
    /// A place from which no ending can be reached.
    Trap,
}

impl Kind {
    fn name(self) -> &'static str {
        ["dangling", "unreachable", "unreachableEnding", "trap"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub kind: Kind,
    /// The id of the room or node.
    pub place: String,
    pub cause: Text,
}

impl Fault {
    pub fn line(&self) -> Text {
        let place = &self.place;
        text!("“{place}”：{cause}", "\"{place}\": {cause}", cause = self.cause)
    }
}

/// Something that may be a fault, where code hides the answer. It does not fail the lint.
#[derive(Clone, Debug)]
struct Doubt {
    places: Vec<String>,
    cause: Text,
}

impl Doubt {
    fn line(&self) -> Text {
        text!("{places}：{cause}", "{places}: {cause}", places = quoted_list(&self.places), cause = self.cause)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    places: u32,
    links: u32,
    reachable: u32,
    pub(super) endings: u32,
    faults: Vec<Fault>,
    faulty_places: BTreeSet<String>,
    doubts: Vec<Doubt>,
    /// The ops of a shortest win.
    pub(super) shortest_win: Option<Vec<String>>,
    /// Set when a world has too many combinations of keys to try them all.
    pub(super) approximate: bool,
    /// Set when a story has a winning ending that only a hidden link could lead to.
    pub(super) may_hide_a_win: bool,
    merges: Merges,
    /// The ids of the fork that merges last and of the place where it does.
    farthest: [String; 2],
}

impl Report {
    /// A report with the graph's shape measured and no faults yet.
    pub(super) fn new<'a>(graph: &Graph, is_reachable: &dyn Fn(u32) -> bool, id: &dyn Fn(u32) -> &'a str) -> Self {
        let merges = Merges::of(graph, is_reachable);
        Self {
            places: graph.nodes(),
            links: graph.links(),
            reachable: (0..graph.nodes()).filter(|node| is_reachable(*node)).count() as u32,
            farthest: merges.farthest.map(|merge| [id(merge.fork).into(), id(merge.at).into()]).unwrap_or_default(),
            merges,
            ..Self::default()
        }
    }

    pub(super) fn add(&mut self, kind: Kind, place: &str, cause: Text) {
        self.faults.push(Fault { kind, place: place.to_owned(), cause });
        self.faulty_places.insert(place.to_owned());
    }

    /// Says once, of all `places`, what the lint cannot tell.
    pub(super) fn add_doubt(&mut self, places: Vec<String>, cause: Text) {
        if !places.is_empty() {
            self.doubts.push(Doubt { places, cause });
        }
    }

    pub(super) fn is_faulty(&self, place: &str) -> bool {
        self.faulty_places.contains(place)
    }

    pub(super) fn add_unreachable(&mut self, place: &str) {
        self.add(Kind::Unreachable, place, text!("从起点到不了这里", "cannot be reached from the start"));
    }

    pub(super) fn add_trap(&mut self, place: &str) {
        self.add(Kind::Trap, place, text!("从这里到不了任何结局", "no ending can be reached from here"));
    }

    pub fn is_clean(&self) -> bool {
        self.faults.is_empty()
    }

    fn verdict(&self) -> Text {
        match self.faults.len() {
            0 if !self.doubts.is_empty() => {
                text!("检查：没有问题，但有些地方无法判断", "Lint: no faults, but it cannot tell everything")
            }
            0 => text!("检查：没有问题", "Lint: no faults"),
            1 => text!("检查：1 个问题", "Lint: 1 fault"),
            count => text!("检查：{count} 个问题", "Lint: {count} faults"),
        }
    }

    fn win_line(&self) -> Text {
        const MOST_SHOWN: usize = 12;
        let Some(ops) = &self.shortest_win else {
            return if self.approximate {
                text!(
                    "钥匙的组合太多，没有全部试过：未求最短通关，也可能漏报问题。",
                    "Too many combinations of keys to try: no shortest win is given, and faults may be missed."
                )
            } else if self.may_hide_a_win {
                text!(
                    "写明的链接走不到胜利，无法判断有没有别的路。",
                    "No written link leads to a win; cannot tell whether code does."
                )
            } else {
                text!("没有通关的路。", "There is no way to win.")
            };
        };
        let (length, route) = (ops.len(), ops[..ops.len().min(MOST_SHOWN)].join(", "));
        let more = if length > MOST_SHOWN { ", …" } else { "" };
        text!("最短通关 {length} 步：{route}{more}", "Shortest win, of length {length}: {route}{more}")
    }

    fn summary(&self) -> Vec<Text> {
        let Self { places, links, reachable, endings, farthest: [fork, at], .. } = self;
        let Merges { forks, merged, undecided, total_distance, farthest } = self.merges;
        let mut lines = vec![
            text!(
                "地点 {places} 个，可达 {reachable} 个；连线 {links} 条；结局 {endings} 个。",
                "Places: {places}, of which {reachable} reachable. Links: {links}. Endings: {endings}."
            ),
            self.win_line(),
            text!("分岔 {forks} 处，其中 {merged} 处会再汇合。", "Forks: {forks}, of which {merged} merge again."),
        ];
        if let Some(merge) = farthest {
            let (mean, most) = (quotient(total_distance as i64, merged.into()), merge.distance);
            lines.push(text!(
                "平均 {mean} 步后汇合；最远 {most} 步，从“{fork}”到“{at}”。",
                "Steps to a merge: {mean} on average; at most {most}, from \"{fork}\" to \"{at}\"."
            ));
        }
        if undecided > 0 {
            lines.push(text!(
                "有 {undecided} 处分岔在最近的 {HORIZON} 条连线内没有汇合，未再追查。",
                "Forks left undecided after {HORIZON} links without a merge: {undecided}."
            ));
        }
        lines
    }

    /// The report's numbers.
    pub(super) fn proxy(&self) -> Value {
        let count = |kind| self.faults.iter().filter(|fault| fault.kind == kind).count();
        json!({
            "places": self.places,
            "reachable": self.reachable,
            "links": self.links,
            "endings": self.endings,
            "danglingLinks": count(Kind::Dangling),
            "unreachablePlaces": count(Kind::Unreachable),
            "unreachableEndings": count(Kind::UnreachableEnding),
            "traps": count(Kind::Trap),
            "shortestWin": self.shortest_win.as_ref().map(Vec::len),
            "forks": self.merges.forks,
            "mergingForks": self.merges.merged,
            "undecidedForks": self.merges.undecided,
            "mergeDistanceSum": self.merges.total_distance,
            "mergeDistanceMax": self.merges.farthest.map(|merge| merge.distance),
            "exact": !self.approximate && self.doubts.is_empty(),
        })
    }

    /// The numbers, every fault and doubt, and the whole winning route.
    pub fn json(&self, lang: Lang) -> Value {
        let fault =
            |fault: &Fault| json!({"kind": fault.kind.name(), "place": fault.place, "message": fault.cause.get(lang)});
        let doubt = |doubt: &Doubt| json!({"places": doubt.places, "message": doubt.cause.get(lang)});
        let mut report = self.proxy();
        report["faults"] = self.faults.iter().map(fault).collect();
        report["winningOps"] = self.shortest_win.clone().into();
        report["doubts"] = self.doubts.iter().map(doubt).collect();
        report
    }

    /// Every fault and doubt, then the summary and the verdict, a line each.
    pub fn text(&self, lang: Lang) -> String {
        let lines = self
            .faults
            .iter()
            .map(Fault::line)
            .chain(self.doubts.iter().map(Doubt::line))
            .chain(self.summary())
            .chain([self.verdict()]);
        lines.map(|line| format!("{}\n", line.get(lang))).collect()
    }

    /// The report in a page. Faults are in plain view; the summary gives the win away, so it is folded.
    pub(super) fn show(&self, controls: &mut Vec<Control>, list: fn(&[&Fault]) -> Control) {
        const MOST_SHOWN: usize = 8;
        const MOST_FOLDED: usize = 200;
        let download =
            || Control::button(text!("下载完整报告", "Download the whole report"), Action::command("report", ""));
        // One broken link can make a trap of every place before it, so such links come first.
        let is_dangling = |fault: &&Fault| fault.kind == Kind::Dangling;
        let (links, others) =
            (self.faults.iter().filter(is_dangling), self.faults.iter().filter(|fault| !is_dangling(fault)));
        let faults: Vec<&Fault> = links.chain(others).take(MOST_SHOWN + MOST_FOLDED).collect();
        let (shown, rest) = faults.split_at(faults.len().min(MOST_SHOWN));
        controls.push(Control::heading(self.verdict()));
        if !shown.is_empty() {
            controls.push(list(shown));
        }
        if !rest.is_empty() {
            controls.push(Control::details(text!("更多问题", "More faults"), vec![list(rest), download()]));
        }
        if !self.doubts.is_empty() {
            let doubts = Control::list(self.doubts.iter().take(MOST_FOLDED).map(Doubt::line).collect());
            controls
                .push(Control::details(text!("无法判断的地方", "What the lint cannot tell"), vec![doubts, download()]));
        }
        controls.push(Control::details(
            text!("最短通关与分岔", "Shortest win and forks"),
            vec![Control::list(self.summary())],
        ));
    }

    /// Answers the button that [`show`](Self::show) offers.
    pub(super) fn react(&self, input: Input<'_>, host: &mut Host<'_>) {
        if let Input::Command("report", _) = input {
            host.download("lint.txt", format!("{}\n{}", self.text(Lang::En), self.text(Lang::Zh)));
        }
    }
}

/// The headline numbers of [`Report::proxy`].
pub(super) fn show_proxy(proxy: &Value) -> Vec<Control> {
    const SHOWN: [(&str, Text); 6] = [
        ("reachable", Text::new("可达地点", "Reachable")),
        ("endings", Text::new("结局", "Endings")),
        ("shortestWin", Text::new("最短通关", "Shortest win")),
        ("forks", Text::new("分岔", "Forks")),
        ("mergingForks", Text::new("会汇合的分岔", "Merging forks")),
        ("traps", Text::new("绝路", "Traps")),
    ];
    let value = |key: &str| proxy[key].as_i64().map_or(Text::new("无", "none"), Text::plain);
    vec![Control::readouts(SHOWN.iter().map(|(key, label)| (label.clone(), value(key))).collect())]
}
