//! The workshop: paint a level, hear the sieves' verdict, share it.

use super::awards::{self, Feat};
use super::{Mode, Ui, chamber};
use crate::games::grainfall::board::{Board, Level, MOVE_LIMITS, SIDES};
use crate::games::grainfall::cell::{CELLS, Cell};
use crate::games::grainfall::code;
use crate::games::grainfall::sieves::{Mark, SIEVE_NAMES, Standard, Verdict};
use crate::kernel::json::object;
use crate::scene::{Action, Area, Control, Host, Ink, Node, Phase, Point, Pointer, Scene, Screen};
use crate::{Lang, Result, Text, text};
use serde_json::Value;

const DRAFT_KEY: &str = "grainfall.draft";

pub(super) struct Workshop {
    pub draft: Level,
    /// The summary and then each sieve's finding; empty while the worker thinks.
    pub verdict: Vec<Text>,
    brush: Cell,
    earlier: Vec<Level>,
    /// Whether the player has painted on the draft, as against opening someone else's.
    painted: bool,
}

impl Default for Workshop {
    fn default() -> Self {
        let board = Board::from_text("...... ...... ...#.. ...... ...... r.#..R").expect("a well-formed board");
        Self {
            draft: Level { board, move_limit: 12 },
            verdict: Vec::new(),
            brush: Cell::Wall,
            earlier: Vec::new(),
            painted: false,
        }
    }
}

/// The worker's job: the verdict on a share code.
pub(super) fn judge(code: &str, state_limit: u32) -> Result<Value> {
    let level = code::decode(code)?;
    level.board.check_sinks()?;
    let verdict = Verdict::of(&level, state_limit);
    let standard =
        if verdict.overall(Standard::TEACHING) == Mark::Passed { Standard::TEACHING } else { Standard::PUZZLE };
    let mut lines = vec![verdict.summary(standard)];
    for ((name, mark), finding) in SIEVE_NAMES.iter().zip(verdict.marks(standard)).zip(verdict.findings(standard)) {
        let sign = ["✓", "✗", "?", "–"][mark as usize];
        lines.push(text!("{sign} {name}：{finding}", "{sign} {name}: {finding}", name = name, finding = finding));
    }
    let words = |lang| lines.iter().map(|line| line.get(lang)).collect::<Value>();
    let real = verdict.overall(Standard::PUZZLE) == Mark::Passed;
    Ok(object([("code", code.into()), ("real", real.into()), ("zh", words(Lang::Zh)), ("en", words(Lang::En))]))
}

impl Workshop {
    pub fn restore(&mut self, host: &Host<'_>) {
        if let Some(draft) = host.stored(DRAFT_KEY).and_then(|code| code::decode(&code).ok()) {
            self.draft = draft;
        }
    }

    /// Stores the draft and asks for its verdict.
    pub fn submit(&mut self, host: &mut Host<'_>) {
        let code = code::encode(&self.draft);
        if let Err(cause) = host.store(DRAFT_KEY, &code) {
            host.notice(cause.text().clone());
        }
        self.verdict.clear();
        host.cancel_jobs();
        host.start_job("judge", code.into());
    }

    pub fn paint(&mut self, pointer: &Pointer<'_>, host: &mut Host<'_>) {
        // The region's value is a cell's side and the chamber's width, in hundredths.
        let Some((size, width)) = pointer.value.split_once(' ') else { return };
        let [size, width] = [size, width].map(|number| number.parse::<u32>().unwrap_or(1) as f32 / 100.0);
        let side = self.draft.board.side();
        let index = |along: f32| {
            Some((along - width / 2.0) / size + side as f32 / 2.0).filter(|at| (0.0..side as f32).contains(at))
        };
        if pointer.phase == Phase::Down {
            self.earlier.push(self.draft.clone());
        }
        if matches!(pointer.phase, Phase::Up | Phase::Cancel) {
            self.submit(host);
        } else if let Some((row, column)) = index(pointer.at.y).zip(index(pointer.at.x)) {
            self.draft.board.cells[row as usize * side + column as usize] = self.brush;
            self.painted = true;
        }
    }
}

impl Ui {
    pub(super) fn hear_verdict(&mut self, result: Result<&Value, &Text>, host: &mut Host<'_>) {
        match result {
            Ok(report) if report["code"] == code::encode(&self.workshop.draft) => {
                let words = |lang, line: usize| {
                    report[if lang == Lang::Zh { "zh" } else { "en" }][line].as_str().unwrap_or("").to_owned()
                };
                self.workshop.verdict = (0..5).map(|line| Text::each(|lang| words(lang, line))).collect();
                if report["real"] == true && self.workshop.painted {
                    self.update(host, &|progress| awards::give(progress, Feat::Built as usize));
                }
            }
            Ok(_) => {}
            Err(cause) => {
                self.workshop.verdict = vec![text!("还不能玩：{cause}", "Not playable yet: {cause}", cause = cause)]
            }
        }
    }

    pub(super) fn workshop_command(
        &mut self,
        name: &str,
        value: &str,
        playing: &Level,
        host: &mut Host<'_>,
    ) -> Result<()> {
        let (shop, number) = (&mut self.workshop, value.parse::<usize>().unwrap_or(0));
        let mut draft = shop.draft.clone();
        match name {
            "brush" => shop.brush = CELLS[number % CELLS.len()].1,
            "side" if SIDES.contains(&number) => {
                let old = &shop.draft.board;
                draft.board = Board::from_fn(number, |row, column| {
                    if row.max(column) < old.side() { old.at(row, column) } else { Cell::Empty }
                });
            }
            "limit" if MOVE_LIMITS.contains(&(number as u16)) => draft.move_limit = number as u16,
            "rows" => (draft.board, shop.painted) = (Board::from_text(value)?, true),
            "clear" => draft.board = draft.board.map(|_| Cell::Empty),
            "borrow" => (draft, shop.painted) = (playing.clone(), false),
            "import code" => (draft, shop.painted) = (code::decode(value)?, false),
            "copy" => host.copy(code::encode(&draft)),
            "stop" => {
                host.cancel_jobs();
                shop.verdict = vec![text!("已停止，结论未定。", "Stopped; the verdict is undecided.")];
            }
            "unpaint" => {
                shop.draft = shop.earlier.pop().unwrap_or(draft);
                shop.submit(host);
                return Ok(());
            }
            "try" => {
                draft.board.check_sinks()?;
                let mode = if self.opened_code.as_ref() == Some(&draft) { Mode::Shared } else { Mode::Trial };
                self.begin(mode, draft, None, &[], host);
                return Ok(());
            }
            _ => {}
        }
        if name == "import code" {
            self.opened_code = Some(draft.clone());
        }
        if draft != shop.draft {
            shop.earlier.push(std::mem::replace(&mut shop.draft, draft));
            shop.submit(host);
        }
        Ok(())
    }
}

pub(super) fn draw(ui: &Ui, narrow: bool) -> Screen {
    let Workshop { draft, verdict, brush, earlier, .. } = &ui.workshop;
    let (width, columns) = if narrow { (340.0, 9) } else { (440.0, 13) };
    let (pitch, size) = (width / columns as f32, chamber::cell_size(&draft.board, width));
    let height = width + 10.0 + pitch * CELLS.len().div_ceil(columns) as f32;
    let mut scene =
        Scene::new(width, height.ceil(), text!("正在编辑的关卡和画笔", "The level being built, and the brushes"));
    let middle = Point::new(width / 2.0, width / 2.0);
    scene.add(Node::group(middle.x, middle.y, vec![chamber::draw(&draft.board, width, None, 0.0)]));
    scene.on_drag(
        Area::around(middle, width / 2.0),
        "paint",
        format_args!("{} {}", (size * 100.0) as u32, width as u32 * 100),
    );
    for (number, (_, cell)) in CELLS.iter().enumerate() {
        let at = Point::new(
            pitch * ((number % columns) as f32 + 0.5),
            width + 10.0 + pitch * ((number / columns) as f32 + 0.5),
        );
        let tile = Area::around(at, pitch / 2.0 - 2.0).node(6.0).fill(Ink::Slate);
        scene.add(if cell == brush { tile.stroke(Ink::Accent, 3.5) } else { tile });
        scene.add(chamber::glyph(*cell, pitch * 0.7, false).at(at.x, at.y));
        scene.on_click(Area::around(at, pitch / 2.0), Action::command("brush", number));
    }
    let mut screen =
        Screen::new(scene, verdict.first().cloned().unwrap_or_else(|| text!("正在过筛……", "Running the sieves…")));
    let command = |name| Action::command(name, "");
    let button = |words, name| Control::button(words, command(name));
    screen.on_key("z", command("unpaint"));
    screen.controls = vec![
        Control::row(vec![
            ui.button(text!("试玩", "Play it"), "try").primary(true),
            button(text!("撤销", "Undo"), "unpaint").enabled(!earlier.is_empty()),
            button(text!("清空", "Clear"), "clear"),
            button(text!("取刚才那关", "Take the last level"), "borrow"),
            button(text!("停止", "Stop"), "stop").enabled(verdict.is_empty()),
        ]),
        Control::number(text!("边长", "Side"), 3..=16, draft.board.side() as i64, command("side")),
        Control::number(
            text!("步数", "Moves"),
            1..=draft.move_limit.max(60).into(),
            draft.move_limit.into(),
            command("limit"),
        ),
    ];
    let rows = Control::field(text!("各行", "Rows"), &draft.board.rows().join("\n"), 8, command("rows"));
    screen.aside = vec![
        Control::note(text!("画笔：{name}", "Brush: {name}", name = brush.name())),
        Control::paragraph(Text::each(|lang| {
            verdict.iter().skip(1).map(|line| line.get(lang)).collect::<Vec<_>>().join("\n")
        })),
        Control::code(Text::plain(code::encode(draft))),
        Control::row(vec![button(text!("复制分享码", "Copy the share code"), "copy")]),
        Control::field(text!("分享码", "Share code"), "", 1, command("import code")).submit(text!("打开", "Open")),
        Control::details(text!("以文字编辑", "Edit as text"), vec![rows.submit(text!("应用", "Apply"))]),
    ];
    screen
}
