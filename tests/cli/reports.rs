//! The forms that the lab's findings take: tables, CSV, Markdown and charts.

use crate::Folder;
use crate::lab::LEVELS;

const TUNE: &str = "tune match3 --games 500 --vary params.targetScore --metric won --target 60%";

#[test]
fn user_text_stays_text_in_csv_markdown_and_svg() {
    let folder = Folder::new();
    let line = "sweep match3 --seeds 1..3 --vary id==1+1,<b>&| --metric won";
    let csv = folder.ok(&format!("{line} --format csv --svg chart.svg"));
    assert!(csv.contains("\n'=1+1,won,3,"), "{csv}");
    assert!(folder.ok(&format!("{line} --rows games")).contains("\n1,'=1+1,0\n"));
    assert!(folder.ok(&format!("{line} --format markdown")).contains("\n| &lt;b>&amp;\\| | 0% | [0%, "));
    assert!(folder.read("chart.svg").contains(">&lt;b&gt;&amp;|</text>"));
}

#[test]
fn csv_in_a_file_is_marked_as_utf8_where_excel_needs_that() {
    let folder = Folder::new();
    folder.write("levels.json", LEVELS);
    let saved = |line: &str| {
        let file = std::fs::File::create(folder.0.path().join("out.csv")).unwrap();
        assert!(folder.command(line).stdout(file).output().unwrap().status.success());
        folder.read("out.csv")
    };
    let sweep = "sweep match3 --games 3 --variants levels.json";
    for line in [
        &format!("{sweep} --format csv"),
        &format!("{sweep} --rows games"),
        "audit match3 --games 3 --lang zh --format csv",
    ] {
        assert_eq!(saved(line), format!("\u{feff}{}", folder.ok(line)));
    }
    assert!(saved("sweep match3 --games 3 --format csv").starts_with("metric,games,"));
}

#[test]
fn readers_get_labels_and_percentages_and_spreadsheets_get_paths_and_numbers() {
    let folder = Folder::new();
    let report = folder.ok(&format!("{TUNE} --lang zh"));
    assert!(
        report.contains("（params.targetScore）= ") && report.contains("达到 60%，误差不超过 5 个百分点"),
        "{report}"
    );
    assert!(!report.contains("won") && report.contains("机器人：") && report.contains("500 局"), "{report}");
    assert!(
        folder
            .ok(&format!("{TUNE} --format csv"))
            .starts_with("stage,seeds,won,95% interval\nsearch,scattered 1..500 of ")
    );
    assert!(folder.ok("audit match3 --games 9 --field rules.types --format csv").contains("\nrules.types,mechanism,"));
}

/// The numbers on a chart's axes.
fn ticks(svg: &str) -> Vec<f64> {
    svg.split("</text>").filter_map(|text| text.rsplit('>').next()?.parse().ok()).collect()
}

#[test]
fn the_chart_of_a_search_frames_its_answer() {
    let folder = Folder::new();
    folder.ok(&format!("{TUNE} --svg chart.svg"));
    let ticks = ticks(&folder.read("chart.svg"));
    assert!(ticks.contains(&1000.0) && ticks.iter().all(|tick| *tick <= 2000.0), "{ticks:?}");
}

#[test]
fn every_chart_is_deterministic_in_both_languages() {
    let folder = Folder::new();
    let second = " --vary rules.rows=6,7";
    for (chart, second) in [("curve", ""), ("curve", second), ("compare", ""), ("histogram", ""), ("heatmap", second)] {
        let draw = |rest: &str| {
            folder.ok(&format!(
                "sweep match3 --games 60 --vary rules.types=4..6{second} --svg chart.svg --chart {chart} {rest}"
            ));
            folder.read("chart.svg")
        };
        assert_eq!(draw("--threads 1"), draw("--threads 3"));
        let chinese = draw("--lang zh");
        assert!(chinese.contains("分数") && !chinese.contains("rules.") && !draw("--dark").contains("NaN"));
    }
}

#[test]
fn a_curve_has_a_line_for_each_value_of_a_second_field_and_none_between_categories() {
    let folder = Folder::new();
    folder.write("levels.json", LEVELS);
    let draw = |varied: &str| {
        folder.ok(&format!("sweep match3 --games 40 --metric won {varied} --vary rules.rows=6..8 --svg chart.svg"));
        folder.read("chart.svg")
    };
    let lines = |svg: &str| svg.matches("stroke-width=\"1.8\"").count();
    let [numbers, names] = ["--vary params.targetScore=500,700,900", "--variants levels.json"].map(draw);
    assert_eq!([lines(&numbers), lines(&names)], [3, 0]);
    assert!(names.contains(">第一关<") && numbers.contains("0%<"));
}
