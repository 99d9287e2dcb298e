//! A link stands wherever a save does.

use crate::Folder;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

const GAME: &str = "match3 --set rules.types=6 --ops swap~9~10,swap~0~1";

/// A folder with `save.json`, and the link to the same game.
fn saved() -> (Folder, String) {
    let folder = Folder::new();
    folder.write("save.json", folder.ok(&format!("run {GAME} --save")));
    let link = folder.ok(&format!("run {GAME} --link")).trim_end().to_owned();
    (folder, link)
}

fn link_to(text: &[u8]) -> String {
    format!("#v1.{}", URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(text, 1)))
}

#[test]
fn every_command_that_takes_a_save_takes_a_link() {
    let (folder, link) = saved();
    let address = format!("https://book.example/play/match3.html?lang=zh{link}");
    for line in [
        "run @ --trace",
        "run @ --save",
        "run @ --link",
        "spec @",
        "play @",
        "proxy @",
        "figure @",
        "sweep @ --seeds 1..3 --format json",
        "audit @ --seeds 1..3 --field rules.types --format json",
        "study complexity @ --option games=1 --format json",
        "diverge @ save.json --format json",
    ] {
        assert_eq!(folder.ok(&line.replace('@', &address)), folder.ok(&line.replace('@', "save.json")), "{line}");
    }
    let claim = serde_json::json!({"claims": [{"spec": address, "ops": [], "measure": "digest.turn", "equals": 0}]});
    folder.write("claims.json", claim.to_string());
    folder.ok("check claims.json");
}

#[test]
fn a_link_opens_however_it_was_pasted() {
    let (folder, link) = saved();
    let (expected, (head, tail)) = (folder.ok("run save.json --trace"), link.split_at(40));
    for pasted in [
        format!("Look at this: https://book.example/match3.html{link}. Can you beat it?"),
        format!("{link} and then some words"),
        format!("看这一局：{link}。"),
        format!("[my game](match3.html{link})"),
        format!("<match3.html{link}>"),
        format!("// from chapter 3 {{see note}}\n{link}"),
        format!("Since #v2 of the book, and #video: {link}"),
        format!("\u{feff}{head}\r\n   {tail}\r\n"),
        format!("> {head}\n> {tail}"),
        format!("{head}\u{200b}\u{ad}{tail}"),
        format!("{head}%0A%20{tail}=="),
        format!("https://redirect.example/?to=match3.html{}", link.replace('#', "%23").replace('.', "%2E")),
        link.replace('-', "%2D").replace('_', "\\_"),
    ] {
        folder.write("pasted.txt", &pasted);
        assert_eq!(folder.ok("run pasted.txt --trace"), expected, "{pasted}");
        assert_eq!(folder.ok(&format!("run {} --trace", pasted.replace(' ', "~"))), expected, "{pasted}");
    }
}

#[test]
fn a_spec_that_quotes_a_link_is_still_a_spec() {
    let (folder, link) = saved();
    for spec in
        [format!(r#"{{"game": "match3", "note": "{link}"}}"#), format!("// from {link}\n{{\"game\": \"match3\"}}")]
    {
        folder.write("spec.json", spec);
        assert_eq!(folder.ok("run spec.json"), folder.ok("run match3"));
    }
    folder.write("spec.json", format!(r#"{{"game": "match3", "note": "{link}" "seed": 3}}"#));
    folder.refuses("run spec.json", "line 1");
}

#[test]
fn damaged_newer_and_oversized_links_are_named_as_such() {
    let (folder, link) = saved();
    let changed = format!("{}{}{}", &link[..50], if &link[50..51] == "A" { 'B' } else { 'A' }, &link[51..]);
    for (link, message) in [
        (link[..link.len() - 8].to_owned(), "the link is damaged"),
        (changed, "the link is damaged"),
        ("#v1.".to_owned(), "the link is damaged"),
        (link_to(b"\xff\xfe"), "the link is damaged"),
        (link.replace("#v1.", "#v2."), "this link needs a newer Ashdeck"),
        (link.replace("#v1.", "#v10."), "this link needs a newer Ashdeck"),
        (link_to(folder.read("save.json").replace("Save\":1", "Save\":2").as_bytes()), "needs a newer Ashdeck"),
        (link_to(&vec![b' '; (8 << 20) + 1]), "the link holds more than the limit of 8 MB"),
    ] {
        folder.write("link.txt", link);
        folder.refuses("run link.txt", message);
    }
}

#[test]
fn a_message_quotes_only_the_start_of_a_link() {
    let folder = Folder::new();
    let spec = format!(
        r#"{{"rules": {{"types": 5, "gravity": 1}}, "note": "{}"}}"#,
        (0..300).map(|n| n.to_string()).collect::<String>()
    );
    for link in [link_to(spec.as_bytes()), link_to(spec.as_bytes())[..300].to_owned()] {
        let message = String::from_utf8(folder.output(&format!("run {link}"), "").stderr).unwrap();
        assert!(message.contains(&link[..40]) && !message.contains(&link[..100]), "{message}");
    }
}
