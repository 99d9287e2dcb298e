//! The lab's findings in the terminal.

use super::files::{Kind, print, write};
use crate::Findings;
use crate::lab::report::csv;
use crate::scene::{Control, Scene, Table, Theme, Widget, svg};
use crate::{Lang, Result, Text, error};
use clap::{Args, ValueEnum};
use std::path::PathBuf;
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    #[default]
    Table,
    Csv,
    Json,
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
}

impl Output {
    pub fn show(&self, findings: &Findings, lang: Lang) -> Result<()> {
        print(&match self.format {
            Format::Table => plain_text(&findings.controls, lang),
            Format::Csv => csv::tables(&findings.controls, lang),
            Format::Json => format!("{}\n", findings.json),
        })?;
        let figure = findings
            .controls
            .iter()
            .find_map(|control| if let Widget::Figure(scene) = &control.widget { Some(scene.clone()) } else { None });
        self.draw(lang, || figure.ok_or_else(|| error!("这个结果没有图", "this result has no chart")))
    }

    /// Writes the chart, if one was asked for.
    pub fn draw(&self, lang: Lang, chart: impl FnOnce() -> Result<Scene>) -> Result<()> {
        let Some(path) = &self.svg else { return Ok(()) };
        write(
            path,
            &Kind::SVG,
            svg::document(&chart()?, lang, if self.dark { Theme::Dark } else { Theme::Light }).as_bytes(),
        )
    }
}

/// The controls that can be read as text, with a blank line between them.
pub(crate) fn plain_text(controls: &[Control], lang: Lang) -> String {
    let mut all = Vec::new();
    controls.iter().for_each(|control| control.walk(&mut all));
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
    all.into_iter().filter_map(block).collect::<Vec<_>>().join("\n")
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
