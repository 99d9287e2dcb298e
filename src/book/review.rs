//! Holds what a chapter prints against what is measured, and works out the edits that would mend it.

use super::cache::Cache;
use super::chapter::{Chapter, Element, Passage};
use super::charts;
use super::sources::{Edit, Source, write_if_changed};
use crate::lab::prose::{Kind, Measurer, ProseContent, ProseRequest, markup};
use crate::lab::report::markdown;
use crate::scene::svg::escape;
use crate::terminal::Context;
use crate::terminal::files::write_whole;
use crate::{Bench, Result, Text, error, text};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// Something that a chapter prints and that is not so.
pub(crate) struct Fault {
    pub message: Text,
    /// False for a claim, whose sentence only the author can change.
    pub is_mendable: bool,
}

pub(crate) struct Review {
    pub(super) chapter: Chapter,
    /// What each element should hold.
    pub(super) contents: Vec<Option<ProseContent>>,
    /// The elements that print a result, and those of them that are wrong.
    pub checked: usize,
    pub wrong: usize,
    pub faults: Vec<Fault>,
    edits: Vec<Edit>,
    charts: Vec<(PathBuf, String)>,
}

pub(crate) struct Reviewer<'a> {
    pub(super) measurer: Measurer,
    context: &'a Context<'a>,
    bench: Bench<'a>,
    pub(super) known: BTreeMap<String, ProseContent>,
    pub(super) used: BTreeMap<String, ProseContent>,
    /// The elements that were not known.
    pub(super) measured: usize,
    charts: BTreeMap<PathBuf, String>,
}

impl<'a> Reviewer<'a> {
    pub fn new(context: &'a Context<'a>, bench: Bench<'a>) -> Self {
        let measurer = Measurer::new(context.catalog.shelf.clone(), context.catalog.studies());
        let (known, used, charts, measured) = Default::default();
        Self { measurer, context, bench, known, used, measured, charts }
    }

    /// Reads every source before it measures any, so that a slip is reported at once.
    pub fn review_all(&mut self, sources: Vec<Source>) -> Result<Vec<Review>> {
        let chapters = sources.into_iter().map(Chapter::read).collect::<Result<Vec<_>>>()?;
        chapters.into_iter().map(|chapter| self.review(chapter)).collect()
    }

    fn review(&mut self, chapter: Chapter) -> Result<Review> {
        // A fault in a scenario or a knob belongs to it, not to the first element that depends on it.
        for Element { request, start_tag, .. } in
            chapter.elements.iter().filter(|element| element.request.kind == Kind::Scenario)
        {
            let without_knobs = ProseRequest { knobs: Vec::new(), ..request.clone() };
            let spec = self.measurer.spec(request).or_else(|_| self.measurer.spec(&without_knobs));
            spec.map_err(|cause| chapter.fault(start_tag.start, cause))?;
        }
        let mut order: Vec<usize> = (0..chapter.elements.len()).collect();
        order.sort_by_key(|index| match chapter.elements[*index].request.kind {
            Kind::Knob => 0,
            Kind::Scenario => 1,
            _ => 2,
        });
        let mut contents = vec![None; order.len()];
        for index in order {
            let element = &chapter.elements[index];
            contents[index] =
                self.content_of(element, &chapter).map_err(|cause| chapter.fault(element.start_tag.start, cause))?;
        }
        let (mut notes, mut checked, mut wrong) =
            (Notes { source: &chapter.source, faults: Vec::new(), edits: Vec::new(), charts: Vec::new() }, 0, 0);
        for (element, content) in chapter.elements.iter().zip(&contents) {
            let before = notes.faults.len();
            match content {
                Some(ProseContent::Number { text, .. }) => {
                    notes.passage(&element.content, text, element.start_tag.start)
                }
                Some(ProseContent::Table { rows }) => notes.table(element, rows),
                Some(ProseContent::Chart { svg, description }) => notes
                    .chart(element, svg, description, &mut self.charts)
                    .map_err(|cause| chapter.fault(element.start_tag.start, cause))?,
                Some(ProseContent::Claim { holds: false, expected, actual }) => {
                    let message = text!("断言 {expected}，实测 {actual}", "claimed {expected}, measured {actual}");
                    notes.fault(element.start_tag.start, &message, false);
                }
                Some(ProseContent::Claim { .. }) => {}
                _ => continue,
            }
            checked += 1;
            wrong += usize::from(notes.faults.len() > before);
        }
        let Notes { faults, edits, charts, .. } = notes;
        Ok(Review { chapter, contents, checked, wrong, faults, edits, charts })
    }

    fn content_of(
        &mut self,
        Element { request, start_tag, .. }: &Element,
        chapter: &Chapter,
    ) -> Result<Option<ProseContent>> {
        // Its pages are another build's, whose games we cannot know.
        if request.attributes.contains_key("base") {
            return Ok(None);
        }
        if request.attributes.contains_key("spec") {
            for warning in &self.measurer.spec(request)?.warnings {
                let place = chapter.source.place(start_tag.start);
                self.context.say(&text!("警告：{place}：{warning}", "warning: {place}: {warning}", warning = warning));
            }
        }
        let key = Cache::key(request, self.measurer.spec(request).map_or(0, |spec| spec.rules_version));
        let content = match self.known.get(&key).or(self.used.get(&key)) {
            Some(content) => Some(content.clone()),
            None => self.measurer.answer(request, None, &self.bench)?.content.inspect(|_| self.measured += 1),
        };
        self.used.extend(content.clone().map(|content| (key, content)));
        Ok(content)
    }
}

impl Review {
    pub fn elements(&self) -> usize {
        self.chapter.elements.len()
    }

    /// Mends every file, or none if one cannot be.
    pub fn update_all(reviews: &[Self]) -> Result<()> {
        let edited = reviews.iter().filter(|review| !review.edits.is_empty());
        let rewritten = edited
            .map(|Self { chapter, edits, .. }| Ok((&chapter.source.path, chapter.source.rewritten(edits.clone())?)));
        let rewritten = rewritten.collect::<Result<Vec<_>>>()?;
        for (path, svg) in reviews.iter().flat_map(|review| &review.charts) {
            write_if_changed(path, svg.as_bytes())?;
        }
        rewritten.iter().try_for_each(|(path, bytes)| write_whole(path, bytes))
    }
}

struct Notes<'a> {
    source: &'a Source,
    faults: Vec<Fault>,
    edits: Vec<Edit>,
    charts: Vec<(PathBuf, String)>,
}

impl Notes<'_> {
    fn fault(&mut self, offset: usize, message: &Text, is_mendable: bool) {
        let place = self.source.place(offset);
        self.faults
            .push(Fault { message: text!("{place}: {message}", "{place}: {message}", message = message), is_mendable });
    }

    fn passage(&mut self, Passage { span, text: printed }: &Passage, measured: &str, offset: usize) {
        if printed == measured {
            return;
        }
        let shown = if printed.is_empty() { text!("（空）", "nothing") } else { Text::plain(printed) };
        self.fault(
            offset,
            &text!("印的是 {shown}，实测 {measured}", "printed {shown}, measured {measured}", shown = shown),
            true,
        );
        // Emphasis and spaces around the old text stay.
        let old = &self.source.text[span.clone()];
        let within =
            old.rfind(printed.as_str()).filter(|_| !printed.is_empty()).map(|start| start..start + printed.len());
        let blank = old.len() - old.trim_start().len();
        let within =
            within.unwrap_or(if blank == old.len() { blank.min(1)..blank.min(1) } else { blank..old.trim_end().len() });
        let new = if self.source.is_markdown() { markdown::escaped(measured) } else { escape(measured) };
        self.edits.push((span.start + within.start..span.start + within.end, new));
    }

    fn table(&mut self, element: &Element, rows: &[Vec<String>]) {
        let Element { cells, start_tag, content, table, .. } = element;
        let is_whole = |cell: &Passage| !cell.span.is_empty();
        if cells.iter().map(Vec::len).eq(rows.iter().map(Vec::len))
            && cells.iter().flatten().all(|cell| is_whole(cell) || cell.text.is_empty())
        {
            let pairs = || cells.iter().flatten().zip(rows.iter().flatten());
            // A cell that the source leaves out has no place to be written in.
            if pairs().all(|(cell, measured)| is_whole(cell) || measured.is_empty()) {
                return pairs().for_each(|(cell, measured)| self.passage(cell, measured, cell.span.start));
            }
        } else if element.request.cells == rows {
            return;
        }
        let [printed, measured] = [&element.request.cells[..], rows]
            .map(|rows| Vec::from_iter(rows.iter().skip(1).map(|row| row.join(" | "))).join("; "));
        self.fault(
            start_tag.start,
            &text!("印的是 [{printed}]，实测 [{measured}]", "printed [{printed}], measured [{measured}]"),
            true,
        );
        let text = &self.source.text;
        let as_markdown =
            self.source.is_markdown() && !table.as_ref().is_some_and(|table| text[table.clone()].starts_with('<'));
        let line_break = self.source.line_break_at(table.as_ref().unwrap_or(start_tag).start);
        let lines = markup::table_lines(rows, as_markdown).join(&line_break);
        self.edits.push(match table {
            Some(table) => (table.start..table.start + text[table.clone()].trim_end().len(), lines),
            None => {
                let blank = if as_markdown { line_break.trim_end_matches([' ', '\t']) } else { "" };
                let span =
                    if content.text.is_empty() { content.span.clone() } else { content.span.end..content.span.end };
                (span, format!("{blank}{line_break}{lines}{blank}{line_break}"))
            }
        });
    }

    /// `drawn` has the charts of the whole check, by file.
    fn chart(
        &mut self,
        element: &Element,
        svg: &str,
        description: &str,
        drawn: &mut BTreeMap<PathBuf, String>,
    ) -> Result<()> {
        let address = match &element.image {
            Some(address) => address.clone(),
            None => {
                let address = charts::new_address(self.source, |file| drawn.contains_key(file))?;
                let start = element.content.span.start;
                self.edits.push((start..start, markup::start_tag("img", [("src", &*address), ("alt", description)])));
                address
            }
        };
        let file = charts::file_of(self.source, &address)?;
        if drawn.entry(file.clone()).or_insert_with(|| svg.to_owned()) != svg {
            return Err(error!("另一张不同的图也用了 {address}", "another, different chart also uses {address}"));
        }
        let message = match std::fs::read_to_string(&file) {
            Ok(old) if old.replace("\r\n", "\n") == svg => return Ok(()),
            Ok(_) => text!("{address} 与实测的图不符", "{address} is not the chart that is measured"),
            Err(_) => text!("还没有图表文件 {address}", "the chart {address} does not exist yet"),
        };
        self.fault(element.start_tag.start, &message, true);
        self.charts.push((file, svg.to_owned()));
        Ok(())
    }
}
