//! The fuzzer's way into the engine.

use super::engine::{Engine, Player, Rules};
use super::respond;
use crate::games::go::net::Net;
use crate::games::go::search::Settings;

const MOST_LINES: usize = 40;
/// Follows the script in the file, so that `loadsgf` finds a game even if the script holds none.
const RECORD: &str = "(;SZ[5]KM[0.5]AB[aa:ba]AW[ee];W[cc];B[];AE[aa];B[dd])";

/// Answers each line with the bare policy, and checks the framing.
///
/// Whatever file `loadsgf` names, it is given a temporary one that holds the script itself.
pub(crate) fn fuzz_gtp(script: &str) {
    for response in responses(script) {
        assert_eq!(response.find("\n\n"), Some(response.len() - 2), "{response:?} is not one response");
    }
}

fn responses(script: &str) -> Vec<String> {
    let mut engine = Engine::new(
        Rules::default(),
        Player {
            net: Net::builtin(),
            settings: Settings::with_playouts(0),
            playouts_on_clock: 0,
            playouts_to_score: 2,
            resign_below: 0,
            seed: 1,
        },
    );
    let mut execute = |name: &str, words: &[&str]| match (name, words) {
        ("loadsgf", [_, rest @ ..]) => {
            let file = tempfile::NamedTempFile::new().expect("a temporary file");
            std::fs::write(&file, format!("{script}\n{RECORD}")).expect("a writable temporary file");
            engine.execute(name, &[&[&*file.path().to_string_lossy()], rest].concat())
        }
        _ => engine.execute(name, words),
    };
    script.lines().take(MOST_LINES).filter_map(|line| respond(line, &mut execute)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;
    use std::collections::BTreeSet;

    #[test]
    fn loadsgf_reads_the_script_and_not_the_file_that_it_names() {
        let script = "# (;SZ[7]AB[aa])\nload\u{1}sgf no-such-file.sgf\nlist_stones b";
        assert_eq!(responses(script), ["= black\n\n", "= A7\n\n"]);
    }

    #[test]
    fn every_command_survives_random_arguments_in_random_positions() {
        const WORDS: &str = "b w b w A1 B2 C3 E5 T19 pass 0 2 3 7 19 -0.5 65535 4294967295 dead alive seki 中";
        // The second leaves a chain with no liberty, and the third no empty point.
        const RECORDS: [&str; 4] = ["", "(;SZ[5]AB[aa]AW[ab][ba])", "(;SZ[5]AB[aa:ee]AW[cc])", "(;SZ[7];B[aa];W[aa])"];
        let listing = responses("list_commands").concat();
        let names: Vec<&str> = listing.split_whitespace().skip(1).collect();
        let words: Vec<&str> = WORDS.split(' ').collect();
        let (mut rng, mut succeeded) = (Rng::new(1, "gtp"), BTreeSet::new());
        for record in RECORDS.iter().cycle().take(1500) {
            let mut random_line = || {
                let name = *rng.pick(&names).unwrap();
                let arguments: Vec<&str> = (0..rng.below(4)).map(|_| *rng.pick(&words).unwrap()).collect();
                (name, format!("{name} {} # {record}\n", arguments.join(" ")))
            };
            let (asked, script): (Vec<&str>, String) = (0..MOST_LINES).map(|_| random_line()).unzip();
            for (name, response) in asked.into_iter().zip(responses(&script)) {
                assert_eq!(response.find("\n\n"), Some(response.len() - 2), "{script}");
                succeeded.extend(response.starts_with('=').then_some(name));
            }
        }
        assert_eq!(succeeded, names.into_iter().collect());
    }
}
