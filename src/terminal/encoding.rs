//! The one place where the bytes of a file become text.

use super::options::Options;
use crate::{Result, Text, error, text};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::collections::BTreeSet;
use std::sync::Mutex;

/// The text of a file. `declared` is the label that its own format gives, such as SGF's `CA`.
///
/// A byte-order mark decides, else `--encoding`. Else text that is valid Unicode is that, since editors
/// convert a file without changing its label. Else the label decides, and last of all chardetng's guess.
/// An encoding other than Unicode is named on stderr, once for a whole folder of files.
pub(crate) fn decode(bytes: &[u8], declared: Option<&str>) -> Result<String> {
    static SAID: Mutex<Vec<Text>> = Mutex::new(Vec::new());
    let Decoded { text, note } = Decoded::new(bytes, Options::get().encoding, declared)?;
    if let (Some(note), Ok(mut said)) = (note, SAID.lock())
        && !said.contains(&note)
    {
        Options::get().say(&text!("提示：{note}", "note: {note}", note = note));
        said.push(note);
    }
    Ok(text)
}

pub(super) struct Decoded {
    pub text: String,
    /// What to tell the user, if the text was not plain Unicode.
    pub note: Option<Text>,
}

impl Decoded {
    pub fn new(bytes: &[u8], asked: Option<&'static Encoding>, declared: Option<&str>) -> Result<Self> {
        let certain = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or(asked).or_else(|| unicode(bytes));
        // A label that could be read as ASCII is not in UTF-16, whatever it says.
        let labelled = || Encoding::for_label_no_replacement(declared?.as_bytes()).map(Encoding::output_encoding);
        let (text, encoding, damaged) = certain.or_else(labelled).unwrap_or_else(|| guess(bytes)).decode(bytes);
        let (name, is_unicode) = (encoding.name(), encoding.output_encoding() == UTF_8);
        let note = match certain {
            Some(_) if damaged => {
                return Err(error!("这不是 {name} 编码的文本", "this is not text in {name}"));
            }
            None if text.contains('\0') => return Err(error!("这不是文本文件", "this is not a text file")),
            None if damaged => Some(text!(
                "已按 {name} 读取，有些字节不合这种编码，换成了 \u{fffd}；可以用 --encoding 指定编码",
                "read as {name}, with \u{fffd} for bytes that do not fit it; --encoding names another"
            )),
            _ if is_unicode => None,
            Some(_) => Some(text!("已按 {name} 读取", "read as {name}")),
            None => Some(text!(
                "不是 Unicode，已按 {name} 读取；如果文字不对，请用 --encoding 指定编码",
                "not Unicode, so read as {name}; if the letters look wrong, name the encoding with --encoding"
            )),
        };
        Ok(Self { text: text.into_owned(), note })
    }
}

/// Unicode without a byte-order mark. chardetng leaves out UTF-16, which shows in an ASCII first letter.
fn unicode(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [_, 0, ..] => Some(UTF_16LE),
        [0, ..] => Some(UTF_16BE),
        _ => std::str::from_utf8(bytes).is_ok().then_some(UTF_8),
    }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(may_be_brief_chinese(bytes).then_some(b"cn"), Utf8Detection::Deny)
}

/// With six Chinese characters or fewer chardetng often guesses wrong, unless it is told the region.
/// They come as pairs of high bytes, whereas accents come singly or inside a Latin word.
fn may_be_brief_chinese(bytes: &[u8]) -> bool {
    let runs: Vec<&[u8]> = bytes.chunk_by(|left, right| left.is_ascii() == right.is_ascii()).collect();
    let high = || runs.iter().filter(|run| !run[0].is_ascii());
    let inside_word =
        |near: &&[&[u8]]| near[0].last().is_some_and(u8::is_ascii_alphabetic) && near[2][0].is_ascii_lowercase();
    high().all(|run| run.len() % 2 == 0)
        && high().copied().flatten().collect::<BTreeSet<_>>().len() <= 12
        && runs.windows(3).filter(inside_word).count() < high().count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::{BIG5, EUC_KR, GB18030, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    fn read(bytes: &[u8], asked: Option<&'static Encoding>, declared: Option<&str>) -> (String, String) {
        let Decoded { text, note } = Decoded::new(bytes, asked, declared).unwrap();
        (text, note.unwrap_or_default().get(crate::Lang::En).to_owned())
    }

    #[test]
    fn unicode_is_read_without_a_word() {
        let text = "{\"name\":\"三消\"}";
        for bom in ["", "\u{feff}"] {
            let marked = format!("{bom}{text}");
            let wide = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<_>>();
            for bytes in [wide(u16::to_le_bytes), wide(u16::to_be_bytes), marked.clone().into_bytes()] {
                assert_eq!(read(&bytes, None, Some("gb2312")), (text.into(), String::new()));
            }
        }
    }

    #[test]
    fn other_encodings_are_guessed_and_named() {
        let chinese = ["名", "北", "你好", "迷宫", "卡牌", "A版", "boss关卡", "三消𠀀", "每局下令次数", "龍與地下城"];
        let western = ["It’s a long détour.", "José", "Größe", "ação", "Müller", "“Hello”", "l’été"];
        let others = [
            (SHIFT_JIS, "これは短い練習の対局です"),
            (EUC_KR, "이세돌 구단의 짧은 연습 대국"),
            (BIG5, "這是一盤用來練習的短對局"),
            (WINDOWS_1251, "Привет, как дела"),
        ];
        let cases = chinese.map(|name| (GB18030, name)).into_iter().chain(western.map(|name| (WINDOWS_1252, name)));
        for (encoding, name) in cases.chain(others) {
            let typed = format!("{{\"name\":\"{name}\"}}");
            let (text, note) = read(&encoding.encode(&typed).0, None, None);
            assert_eq!(text, typed);
            assert!(note.contains(if encoding == GB18030 { "GBK" } else { encoding.name() }), "{note}");
        }
    }

    #[test]
    fn a_mark_outranks_the_flag_which_outranks_a_label() {
        assert_eq!(read("\u{feff}é".as_bytes(), Some(WINDOWS_1252), None).0, "é");
        assert_eq!(read("é".as_bytes(), Some(WINDOWS_1252), None), ("Ã©".into(), "read as windows-1252".into()));
        assert_eq!(read(b"Jos\xe9", Some(WINDOWS_1251), Some("ISO-8859-1")).0, "Josй");
        assert_eq!(read(b"Jos\xe9", None, Some("cp1251")).0, "Josй");
        assert_eq!(read(b"Jos\xe9 ", None, Some("no such label")).0, "José ");
    }

    #[test]
    fn bytes_that_do_not_fit_are_never_dropped_in_silence() {
        let refusal = |bytes: &[u8], asked| Decoded::new(bytes, asked, None).err().unwrap().to_string();
        assert_eq!(refusal(b"Jos\xe9", Some(UTF_8)), "this is not text in UTF-8");
        assert_eq!(refusal(b"\x89PNG\r\n\x1a\n\0\0\0\r", None), "this is not a text file");
        assert!(read(b"Jos\xe9]", None, Some("UTF-8")).1.contains("bytes that do not fit"));
    }
}
