use super::*;
use crate::games::go::board::Illegal;
use crate::games::go::point::{Color, Point};
use crate::games::go::position::Position;
use crate::games::go::sgf::{Record, Step, Tree, trees};
use encoding_rs::{GBK, SHIFT_JIS};
use serde_json::{Value, json};

#[test]
fn names_survive_each_encoding() {
    // In Shift-JIS the second byte of ソ is a backslash.
    let japanese = "(;PB[山田ソ]C[これは短い練習の対局です。黒の勝ち。];B[aa])";
    let chinese = "(;PB[王小明]C[这是一盘用来练习的短对局，黑棋获胜。];B[aa])";
    let declared = |text: &str, label: &str| text.replace("]C[", &format!("]CA[{label}]C["));
    let wide: Vec<u8> = format!("\u{feff}{chinese}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, name) in [
        (SHIFT_JIS.encode(japanese).0.into_owned(), "山田ソ"),
        (SHIFT_JIS.encode(&declared(japanese, "Shift_JIS")).0.into_owned(), "山田ソ"),
        (GBK.encode(chinese).0.into_owned(), "王小明"),
        (GBK.encode(&declared(chinese, "GB2312")).0.into_owned(), "王小明"),
        (format!("\u{feff}{chinese}").into_bytes(), "王小明"),
        (b"(;CA[ISO-8859-1]PB[Jos\xe9];B[aa])".to_vec(), "José"),
        (wide, "王小明"),
    ] {
        let record = Record::first(&decode(&bytes).unwrap()).unwrap();
        assert_eq!((record.players[0].as_str(), record.moves().count()), (name, 1));
    }
}

#[test]
fn an_oversized_file_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((MOST_MEGABYTES << 20) + 1).unwrap();
    assert!(read_sgf(file.path()).unwrap_err().to_string().contains("limit of 256 MB"));
}

/// What we make of a tree, under the keys of the corpus's `expected.json`.
fn reading(tree: &Tree) -> Value {
    let mut facts = json!({
        "GM": tree.get("GM").map_or(1, |game| game.parse().unwrap()), "size": 19, "leaves": tree.leaves,
        "main_line_nodes": tree.nodes.len(), "HA": tree.get("HA").map(|stones| stones.parse::<u8>().unwrap()),
    });
    let Ok(record) = Record::read(tree) else { return facts };
    let mut position = Position::new(record.size, 0);
    for step in &record.steps {
        if let Err(rule) = step.apply(&mut position.board.clone()) {
            let key = if rule == Illegal::Ko { "ko_violation_at_move" } else { "suicide_at_move" };
            facts[key] = (position.moves() + 1).into();
            break;
        }
        position.push(*step);
        if position.has_repeated() && facts["first_repeated_position_at_move"].is_null() {
            facts["first_repeated_position_at_move"] = position.moves().into();
        }
    }
    let set_up = |color| {
        record.steps.iter().filter(|step| matches!(step, Step::Arrange(_, stone) if *stone == Some(color))).count()
    };
    let more = json!({
        "size": record.size, "PB": record.players[0], "PW": record.players[1], "RE": record.result,
        "KM": record.komi.map(|halves| f64::from(halves) / 2.0), "moves": record.moves().count(),
        "passes": record.moves().filter(|(_, point)| *point == Point::PASS).count(),
        "setup_black_white": Color::BOTH.map(set_up),
        "final_stones_black_white": Color::BOTH.map(|color| position.board.stones(color).count()),
    });
    more.as_object().unwrap().iter().for_each(|(key, value)| facts[key] = value.clone());
    facts
}

/// The corpus is other people's files, so it is not part of the project.
#[test]
#[ignore = "needs SGF_CASES, a folder of records with their readings in expected.json"]
fn the_corpus_of_awkward_files_reads_as_expected() {
    let folder = PathBuf::from(std::env::var_os("SGF_CASES").expect("SGF_CASES is set"));
    let expected: Value = serde_json::from_slice(&read_bytes(&folder.join("expected.json")).unwrap()).unwrap();
    let read = |name: &str| trees(&read_sgf(&folder.join(name)).unwrap()).map(Result::unwrap).collect::<Vec<_>>();
    assert_eq!(find(&folder).unwrap().len(), expected.as_object().unwrap().len());
    for (name, games) in expected.as_object().unwrap() {
        let (trees, games) = (read(name), games.as_array().unwrap());
        assert_eq!(trees.len(), games.len(), "{name}");
        for (tree, game) in trees.iter().zip(games) {
            let facts = reading(tree);
            game.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&facts[key], value, "{name}: {key}"));
            assert_eq!(Record::read(tree).is_ok(), game["GM"] == 1, "{name}");
        }
    }
    for (name, words) in
        [("03-shift-jis.sgf", "囲碁"), ("04-gbk.sgf", "围棋是"), ("06-gbk-no-ca-problem.sgf", "【第三型】")]
    {
        assert!(
            read(name)[0].properties().any(|property| property.id == "C" && property.value.starts_with(words)),
            "{name}"
        );
    }
}
