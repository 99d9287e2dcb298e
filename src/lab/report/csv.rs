//! CSV that a spreadsheet opens without running any of it.

use crate::Lang;
use crate::scene::{Control, Widget};
use csv::{QuoteStyle, WriterBuilder};

fn is_number(cell: &str) -> bool {
    let digits = cell.strip_prefix(['-', '+']).unwrap_or(cell);
    let (mantissa, exponent) = digits.split_once("e-").unwrap_or((digits, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    mantissa.splitn(2, '.').all(is_digits) && is_digits(exponent)
}

/// Text that would start a formula gets the apostrophe that marks it as text.
fn guarded(cell: String) -> String {
    let could_run = cell.starts_with(['\t', '\r', '\n'])
        || cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if could_run && !is_number(&cell) { format!("'{cell}") } else { cell }
}

/// Some spreadsheets split at `;` or a tab, so a record that holds either has all its text quoted.
pub(crate) fn records(records: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut text = Vec::new();
    for cells in records {
        let could_split = cells.iter().any(|cell| cell.contains([';', '\t']));
        let style = if could_split { QuoteStyle::NonNumeric } else { QuoteStyle::Necessary };
        let mut writer = WriterBuilder::new().quote_style(style).buffer_capacity(256).from_writer(&mut text);
        writer.write_record(cells.into_iter().map(guarded)).expect("memory takes any record");
    }
    String::from_utf8(text).expect("the cells were text")
}

/// The tables among some findings, with a blank line between them.
pub(crate) fn tables(controls: &[Control], lang: Lang) -> String {
    let mut all = Vec::new();
    controls.iter().for_each(|control| control.walk(&mut all));
    let table = |control: &Control| {
        let Widget::Table(table) = &control.widget else { return None };
        let rows = [&table.header].into_iter().chain(&table.rows);
        Some(records(rows.map(|row| row.iter().map(|cell| cell.get(lang).to_owned()).collect())))
    };
    all.into_iter().filter_map(table).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn formulas_stay_text_and_numbers_stay_numbers() {
        let line = |cells: &[&str]| super::records([cells.iter().map(|cell| cell.to_string()).collect()]);
        let cells = ["=1+1", " @x", "-2+3", "-2.5", "-1e-6", "+3", "a,\"b\"", "三消"];
        assert_eq!(line(&cells), "'=1+1,' @x,'-2+3,-2.5,-1e-6,+3,\"a,\"\"b\"\"\",三消\n");
        assert_eq!(line(&["x;=1", "7", "x\t=1"]), "\"x;=1\",7,\"x\t=1\"\n");
    }
}
