//! The lab's findings in the terminal.

use super::files::{Kind, print, write};
use super::{Context, Verdict};
use crate::lab::report::sheet::Look;
use crate::lab::report::{csv, in_print, markdown};
use crate::lab::sweep::plan::Seeds;
use crate::scene::{Control, Scene, Table, Theme, Widget, svg};
use crate::{Findings, Lang, Result, Spec, Text, error};
use clap::{Args, ValueEnum};
use std::path::PathBuf;
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    #[default]
    Table,
    Csv,
    Json,
    Markdown,
}

/// Which games to play.
#[derive(Args)]
pub(crate) struct SampleArgs {
    /// Play this many games, on seeds that the spec's seed scatters over the whole range
    #[arg(long, value_name = "N", value_parser = Seeds::parse_games, allow_hyphen_values = true)]
    games: Option<u32>,
    /// Play these seeds instead, both ends included. With neither flag, seeds count up from the spec's
    #[arg(long, value_name = "A..B", allow_hyphen_values = true, conflicts_with = "games")]
    seeds: Option<String>,
}

impl SampleArgs {
    /// `usual` is how many to play if neither flag is given.
    pub fn seeds(&self, spec: &Spec, usual: u32) -> Result<Seeds> {
        self.games
            .map_or_else(|| Seeds::parse(self.seeds.as_deref(), spec, usual), |games| Ok(Seeds::scattered(spec, games)))
    }
}

/// Says so if the seeds give related games.
pub(crate) fn caution(seeds: Seeds, spec: &Spec, context: &Context<'_>) {
    seeds.caution(spec).iter().for_each(|note| context.say(note));
}

#[derive(Args)]
pub(crate) struct Output {
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// Also draw the result as a chart in this SVG file
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    /// Draw the chart with the dark palette
    #[arg(long, requires = "svg")]
    dark: bool,
    /// The chart's title; empty for none
    #[arg(long, value_name = "TEXT", requires = "svg")]
    title: Option<String>,
    /// The label of the chart's horizontal axis
    #[arg(long, value_name = "TEXT", requires = "svg")]
    x_label: Option<String>,
    /// The label of the chart's vertical axis
    #[arg(long, value_name = "TEXT", requires = "svg")]
    y_label: Option<String>,
    /// The chart's size in pixels, as in 640x360
    #[arg(long, value_name = "WxH", requires = "svg", value_parser = Look::parse_size)]
    size: Option<[f32; 2]>,
}

impl Output {
    pub fn look(&self) -> Look {
        let [title, x_label, y_label] =
            [&self.title, &self.x_label, &self.y_label].map(|words| words.as_ref().map(Text::plain));
        Look { title, x_label, y_label, size: self.size }
    }

    pub fn print(&self, findings: &Findings, lang: Lang) -> Result<()> {
        match self.format {
            Format::Table => print(&plain_text(&findings.controls, lang)),
            Format::Csv => print_csv(&csv::tables(&findings.controls, lang)),
            Format::Json => print(&format!("{}\n", findings.json)),
            Format::Markdown => print(&markdown::document(&findings.controls, lang)),
        }
    }

    /// Prints the findings and draws their first chart.
    pub fn show(&self, findings: &Findings, lang: Lang) -> Result<()> {
        let figure = in_print(&findings.controls)
            .into_iter()
            .find_map(|control| if let Widget::Figure(scene) = &control.widget { Some(scene.clone()) } else { None });
        self.print(findings, lang)?;
        self.draw(lang, || figure.ok_or_else(|| error!("这个结果没有图", "this result has no chart")))
    }

    /// Like [`show`](Self::show), but work that was stopped is only printed.
    pub fn conclude(&self, findings: &Findings, is_stopped: bool, lang: Lang) -> Result<Verdict> {
        if is_stopped {
            return self.print(findings, lang).map(|()| Verdict::Interrupted);
        }
        self.show(findings, lang)?;
        Ok(if findings.json["reached"] == false { Verdict::Failed } else { Verdict::Passed })
    }

    /// Writes the chart, if one was asked for.
    pub fn draw(&self, lang: Lang, chart: impl FnOnce() -> Result<Scene>) -> Result<()> {
        let Some(path) = &self.svg else { return Ok(()) };
        let theme = if self.dark { Theme::Dark } else { Theme::Light };
        write(path, &Kind::SVG, svg::document(&chart()?, lang, theme).as_bytes())
    }
}

/// Excel reads a file as UTF-8 only if it starts with a byte-order mark. A pipe, or ASCII, is better without one.
pub(crate) fn begin_csv(is_ascii: bool) -> Result<()> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&std::io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&std::io::stdout()).try_clone_to_owned();
    let target = handle.and_then(|handle| std::fs::File::from(handle).metadata());
    if !is_ascii && target.is_ok_and(|target| target.is_file() && target.len() == 0) {
        print("\u{feff}")
    } else {
        Ok(())
    }
}

pub(crate) fn print_csv(csv: &str) -> Result<()> {
    begin_csv(csv.is_ascii())?;
    print(csv)
}

/// The controls that can be read as text, with a blank line between them.
pub(crate) fn plain_text(controls: &[Control], lang: Lang) -> String {
    let block = |control: &Control| match &control.widget {
        Widget::Heading | Widget::Paragraph | Widget::Note | Widget::Code | Widget::Details(_) => {
            Some(format!("{}\n", control.label.get(lang)))
        }
        Widget::List(items) => Some(items.iter().map(|item| format!("- {}\n", item.get(lang))).collect()),
        Widget::Readouts(pairs) => Some(columns(
            &pairs.iter().map(|(name, value)| vec![name.clone(), value.clone()]).collect::<Vec<_>>(),
            lang,
        )),
        Widget::Table(Table { caption, header, rows }) => {
            let caption = if caption.is_empty() { String::new() } else { format!("{}\n", caption.get(lang)) };
            Some(caption + &columns(&[std::slice::from_ref(header), rows].concat(), lang))
        }
        _ => None,
    };
    in_print(controls).into_iter().filter_map(block).collect::<Vec<_>>().join("\n")
}

fn columns(rows: &[Vec<Text>], lang: Lang) -> String {
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.get(lang).width()).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let pad = |(cell, width): (&Text, &usize)| {
        format!("{}{}", cell.get(lang), " ".repeat(width + 2 - cell.get(lang).width()))
    };
    rows.iter().map(|row| format!("{}\n", row.iter().zip(&widths).map(pad).collect::<String>().trim_end())).collect()
}
