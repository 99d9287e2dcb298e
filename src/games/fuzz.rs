//! Entry points for fuzzing the parsers. `fuzz/` drives them with libFuzzer, and the test below
//! with seeded mutations. Each may refuse its input but must not panic.
#![allow(missing_docs, reason = "public only so that `fuzz/` can reach it")]

use crate::kernel::ops;
use crate::kernel::shelf::Opened;
use crate::lab::sweep::plan::Varied;
use crate::{Catalog, Playthrough, Spec};
use std::sync::LazyLock;

/// A parser, and valid inputs to start from.
pub struct Target {
    pub name: &'static str,
    pub parse: fn(&str),
    pub samples: fn() -> Vec<String>,
}

static CATALOG: LazyLock<Catalog> = LazyLock::new(Catalog::builtin);
static DEFAULTS: LazyLock<Vec<Spec>> =
    LazyLock::new(|| CATALOG.shelf.ids().iter().map(|id| CATALOG.spec(id).expect("a valid default")).collect());

pub const TARGETS: &[Target] = &[
    Target {
        name: "ops",
        parse: play_ops,
        samples: || openings(|game| format!("{}\n{}", game.spec().info().id, game.ops().join("\n"))),
    },
    Target { name: "link", parse: open_save, samples: || openings(|game| game.link().expect("a small game")) },
    Target { name: "save", parse: open_save, samples: || openings(Playthrough::save) },
    Target {
        name: "vary",
        parse: |text| drop(Varied::parse(text)),
        samples: || vec!["a.b=1..9:2,x,[1]".into(), "a=[\"x\",{\"y\":1.5e1}]".into()],
    },
    #[cfg(feature = "grainfall")]
    Target {
        name: "code",
        parse: |text| drop(crate::games::grainfall::code::decode(text)),
        samples: || vec!["GFL1:600A610100002000B010000000100000B0000200N4HEK6".into()],
    },
    #[cfg(feature = "go")]
    Target {
        name: "sgf",
        parse: |text| drop(crate::games::go::sgf::Record::first(text).and_then(|record| record.replay())),
        samples: || vec!["(;GM[1]SZ[9]KM[7.5]AB[aa:bb]AW[ee]C[a\\]b];B[cc](;W[dd];B[tt];AE[aa]PL[B])(;W[]))".into()],
    },
    #[cfg(all(feature = "go", feature = "cli"))]
    Target {
        name: "gtp",
        parse: crate::games::go::tools::gtp::fuzz_gtp,
        samples: || {
            let setup = "1 boardsize 7\nkomi 6.5\nfixed_handicap 2\ntime_settings 9 5 1\ntime_left w 3 0\n";
            let play = "play w D4 # a\nundo\nshowboard\nclear_board\nset_free_handicap A1 B2\ngenmove w";
            let end = "final_score\nfinal_status_list dead\nloadsgf x 2";
            vec![format!("{setup}{play}\n{end}")]
        },
    },
    #[cfg(feature = "text")]
    Target {
        name: "twee",
        parse: |text| {
            drop(crate::games::text::import_twee(text).and_then(|import| CATALOG.spec("story")?.with(&import.changes)))
        },
        samples: || {
            vec![":: StoryData\n{\"start\":\"A\"}\n:: A [tag] {\"size\":\"1,1\"}\n[[B]] [[go->B]] [[B<-回]] [[x|A][$y]] <<if $x>> (set: $a to 1)\n:: B\nEnd \\[".into()]
        },
    },
];

/// Each game after a few legal ops.
fn openings(write: fn(&Playthrough) -> String) -> Vec<String> {
    let opening = |spec: &Spec| {
        let mut game = Playthrough::new(spec);
        for step in 0..8 {
            let legal = game.legal();
            legal.get(step % legal.len().max(1)).map(|op| game.step(op));
        }
        write(&game)
    };
    DEFAULTS.iter().map(opening).collect()
}

/// The first line names a game, and the rest is an ops file.
fn play_ops(text: &str) {
    let (id, list) = text.split_once('\n').unwrap_or((text, ""));
    let Some(spec) = DEFAULTS.iter().find(|spec| spec.info().id == id) else { return };
    let mut game = Playthrough::recording(spec, crate::kernel::log::Detail::Lines).expect("it starts");
    for op in ops::from_file(spec, list).unwrap_or_default().iter().take(20) {
        assert_eq!(spec.rules.canonical(op).as_ref(), Ok(op), "an op does not print as it parses");
        game.step(op).expect("a checked op is well formed");
    }
    assert_eq!(game.broken_invariants(), [""; 0]);
}

fn open_save(text: &str) {
    if let Ok(Opened { spec, .. }) = CATALOG.shelf.open(text) {
        let again = CATALOG.parse_spec(spec.text());
        assert_eq!(again.expect("a resolved spec is valid").json(), spec.json());
    }
}

#[test]
fn parsers_survive_seeded_mutations() {
    const PIECES: [&str; 16] = [
        "",
        "\"",
        "\\",
        "\n",
        " ",
        "-",
        "0",
        "9",
        "99999999999999999999",
        "4294967296",
        "[",
        "]",
        "}",
        ",",
        "中",
        "\u{0}",
    ];
    for target in TARGETS {
        let (samples, mut rng) = ((target.samples)(), crate::Rng::new(1, target.name));
        for round in 0..3_000 {
            let mut letters: Vec<char> = samples[round % samples.len()].chars().collect();
            for _ in 0..rng.roll(3) {
                let start = rng.below(letters.len() as u32 + 1) as usize;
                let end = letters.len().min(start + rng.below(4) as usize);
                letters.splice(start..end, PIECES[rng.below(16) as usize].chars());
            }
            let text = String::from_iter(letters);
            assert!(std::panic::catch_unwind(|| (target.parse)(&text)).is_ok(), "{} panics on {text:?}", target.name);
        }
    }
}
