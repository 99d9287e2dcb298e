//! CSV that a spreadsheet opens without running any of it.

use crate::Lang;
use crate::scene::{Control, Widget};

fn is_number(cell: &str) -> bool {
    let digits = cell.strip_prefix(['-', '+']).unwrap_or(cell);
    let (mantissa, exponent) = digits.split_once("e-").unwrap_or((digits, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    mantissa.splitn(2, '.').all(is_digits) && is_digits(exponent)
}

/// One record. Text that would start a formula gets the apostrophe that marks it as text.
pub(crate) fn line(cells: Vec<String>) -> String {
    let field = |mut cell: String| {
        let could_run = cell.starts_with(['\t', '\r', '\n'])
            || cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if could_run && !is_number(&cell) {
            cell.insert(0, '\'');
        }
        if cell.contains([',', ';', '"', '\t', '\n', '\r']) {
            format!("\"{}\"", cell.replace('"', "\"\""))
        } else {
            cell
        }
    };
    cells.into_iter().map(field).collect::<Vec<_>>().join(",") + "\n"
}

/// The tables among some findings, with a blank line between them.
pub(crate) fn tables(controls: &[Control], lang: Lang) -> String {
    let (mut all, mut tables) = (Vec::new(), Vec::new());
    controls.iter().for_each(|control| control.walk(&mut all));
    for control in all {
        if let Widget::Table(table) = &control.widget {
            let rows = [&table.header].into_iter().chain(&table.rows);
            tables.push(
                rows.map(|row| line(row.iter().map(|cell| cell.get(lang).to_owned()).collect())).collect::<String>(),
            );
        }
    }
    tables.join("\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn formulas_stay_text_and_numbers_stay_numbers() {
        let cells = ["=1+1", " @x", "-2+3", "-2.5", "-1e-6", "+3", "a,\"b\"", "x;=1", "三消"].map(String::from);
        assert_eq!(super::line(cells.to_vec()), "'=1+1,' @x,'-2+3,-2.5,-1e-6,+3,\"a,\"\"b\"\"\",\"x;=1\",三消\n");
    }
}
