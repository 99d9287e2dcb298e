//! Reads commands as people phrase them, in English and Chinese, and several on a line.

use super::parser::{Direction, Intent, Nouns, Object, Verb, objects, short_command};

/// Commands on one line. Each may fill the log with a room's description.
const MOST_COMMANDS: usize = 24;

/// Words or phrases, with `|` between them. Where one starts another, the longer comes first.
#[derive(Clone, Copy)]
struct Words(&'static str);

const THEN: Words = Words("and then|then|;|.|然后|接着|之后|以后|再");
const AND: Words = Words("and|,|以及|还有|并且|并|和|跟|与");
const OPENING: Words = Words("please|i want to|let's|first|请|我要|我想|我|先");
const CLOSING: Words = Words("please|一下|吧|了");
const ARTICLES: Words = Words(
    "the|an|a|some|my|this|that|of|我的|所有的|那把|这把|一把|那朵|这朵|一朵|那个|这个|一个|那件|这件|一件|那|这",
);
const IT: Words = Words("it|this|that|this one|that one|它|这个|那个");
const ALL: Words = Words(
    "all of them|it all|all|everything|them all|them|全部东西|所有的东西|所有东西|所有物品|全部|所有|一切|它们|东西",
);
const EXCEPT: Words = Words("except for|except|but|apart from|除了");

const LOOK: Words = Words(
    "look around|look round|look about|look here|look around the room|look at the room|look at room|look room|\
    take a look|take a look around|examine room|examine the room|x room|环顾|环顾四周|环视|环视四周|四处看看|到处看看|看看四周|看看周围|看四周|看周围|\
    看一看|观察|观察四周|观察周围|查看四周|查看周围|查看房间|看看房间",
);
const INVENTORY: Words =
    Words("take inventory|check inventory|show inventory|物品|物品栏|查看背包|看背包|看看背包|打开背包");
const RESET: Words = Words("restart|start over|重来|重新开始");
const GO: Words = Words("go|move|walk|head|run|climb|enter|前往|进入|走|去|往|向|朝|到|回|爬|进");
const TOWARDS: Words = Words("back|towards|toward|into|to|in|the|往|向|朝|到|进|回|去");
const WAY: Words = Words("stairs|wards|ward|方向|前进|过去|走|去|边|面|方|楼|爬");

struct Phrasing {
    verb: Verb,
    /// Before the object; in Chinese also after it, as in 把钥匙拿走.
    words: Words,
    /// An English verb whose particle may follow the object, as in "pick it up".
    split: (&'static [&'static str], Words),
}

const PHRASINGS: [Phrasing; 3] = [
    Phrasing {
        verb: Verb::Take,
        words: Words(
            "pick up|pickup|take|get|grab|collect|pick|拿起来|捡起来|收起来|拿走|拿起|拿上|拿取|捡起|捡走|拾起|拾取|\
            取走|带上|带走|收起|摘下|拿|捡|拾|取|摘",
        ),
        split: (&["pick"], Words("up")),
    },
    Phrasing {
        verb: Verb::Drop,
        words: Words("put down|set down|drop|discard|放下来|放下|丢下|丢掉|丢弃|扔下|扔掉|丢|扔"),
        split: (&["put", "set"], Words("down")),
    },
    Phrasing {
        verb: Verb::Examine,
        words: Words("look at|examine|inspect|check|read|look|x|l|仔细看看|仔细看|看一看|查看|检查|观察|看看|看"),
        split: (&["look"], Words("over")),
    },
];

/// Whether a word may end or start between two texts. Chinese has no spaces, so there it always may.
pub(super) fn is_boundary(before: &str, after: &str) -> bool {
    let is_spelt = |letter: char| letter.is_alphanumeric() && letter < '\u{2e80}';
    !(before.ends_with(is_spelt) && after.starts_with(is_spelt))
}

impl Words {
    fn each(self) -> impl Iterator<Item = &'static str> {
        self.0.split('|')
    }

    fn has(self, text: &str) -> bool {
        self.each().any(|word| word == text)
    }

    /// What follows each of the words that starts `text`.
    fn after(self, text: &str) -> impl Iterator<Item = &str> {
        self.each()
            .filter_map(move |word| text.strip_prefix(word).filter(|rest| is_boundary(word, rest)))
            .map(str::trim)
    }

    /// What precedes the first of the words that ends `text`.
    fn before(self, text: &str) -> Option<&str> {
        self.each().find_map(|word| text.strip_suffix(word).filter(|rest| is_boundary(rest, word))).map(str::trim)
    }

    /// `text` without any of the words at its start, unless nothing else is left.
    fn trim_start(self, mut text: &str) -> &str {
        while let Some(rest) = self.after(text).next().filter(|rest| !rest.is_empty()) {
            text = rest;
        }
        text
    }

    /// The pieces of `text` between the words.
    fn split(self, text: &str) -> Vec<&str> {
        let (mut pieces, mut start) = (Vec::new(), 0);
        for (at, _) in text.char_indices() {
            if at >= start
                && is_boundary(&text[..at], &text[at..])
                && let Some(rest) = self.after(&text[at..]).next()
            {
                pieces.push(&text[start..at]);
                start = text.trim_end().len() - rest.len();
            }
        }
        pieces.push(&text[start..]);
        pieces.into_iter().map(|piece| piece.trim_matches([' ', ','])).filter(|piece| !piece.is_empty()).collect()
    }
}

/// `words` without articles and measure words.
pub(super) fn bare(words: &str) -> &str {
    ARTICLES.trim_start(words.trim_matches(['"', ' ']))
}

fn object(words: &str, nouns: &Nouns) -> Object {
    let words = words.strip_prefix("一下").filter(|rest| !rest.is_empty()).unwrap_or(words);
    let all = ALL.after(words).map(|rest| rest.trim_start_matches([' ', ','])).find_map(|rest| match rest {
        "" | "here" => Some(Vec::new()),
        _ => EXCEPT.after(rest).next().map(|others| AND.split(others)),
    });
    match all {
        _ if nouns.contains(words) => Object::Phrase(words.to_owned()),
        Some(except) => Object::All { except: except.into_iter().map(str::to_owned).collect() },
        None if IT.has(words) => Object::It,
        None => Object::Phrase(words.to_owned()),
    }
}

fn is_known(words: &str, nouns: &Nouns) -> bool {
    nouns.contains(words) || nouns.contains(bare(words))
}

/// A verb and its object. Of several readings, one whose object is an item's name wins.
fn action(clause: &str, nouns: &Nouns) -> Option<Intent> {
    const EVERY: Words = Words("全都|全部|统统|都|全");
    const GLANCE: Words = Words("take a look at|have a look at");
    let mut readings: Vec<(Verb, &str)> = GLANCE.after(clause).map(|rest| (Verb::Examine, rest)).collect();
    for &Phrasing { verb, words, split: (verbs, particle) } in &PHRASINGS {
        readings.extend(objects(clause, verbs).filter_map(|rest| particle.before(rest)).map(|rest| (verb, rest)));
        // A verb on its own is not its own first half and an object: 拿走 is not "take 走".
        readings.extend(words.after(clause).filter(|_| !words.has(clause)).map(|rest| (verb, rest)));
    }
    for &Phrasing { verb, words, .. } in PHRASINGS.iter().filter(|_| !clause.ends_with(|last: char| last.is_ascii())) {
        let Some(fronted) = words.before(clause) else { continue };
        let named = fronted.strip_prefix(['把', '将']);
        match EVERY.before(named.unwrap_or(fronted)) {
            Some("") => readings.push((verb, "all")),
            Some(rest) => readings.push((verb, rest)),
            None => readings.extend(named.or(is_known(fronted, nouns).then_some(fronted)).map(|rest| (verb, rest))),
        }
    }
    readings.retain(|(_, rest)| !rest.is_empty());
    let &(verb, words) = readings.iter().find(|(_, rest)| is_known(rest, nouns)).or(readings.first())?;
    Some(Intent::Act(verb, object(words, nouns)))
}

fn journey(clause: &str) -> Option<Intent> {
    let goal = GO.after(clause).next().map(|rest| TOWARDS.trim_start(rest));
    let mut way = goal.unwrap_or(clause);
    while let Some(rest) = WAY.each().find_map(|word| way.strip_suffix(word)).filter(|rest| !rest.is_empty()) {
        way = rest;
    }
    let place = goal.map(|goal| goal.trim_end_matches(['去', '走'])).filter(|goal| !goal.is_empty());
    Direction::read(way).map(Intent::Go).or(place.map(|place| Intent::Enter(place.to_owned())))
}

fn command(clause: &str, nouns: &Nouns) -> Intent {
    let short = |clause| Some(short_command(clause, nouns)).filter(is_understood);
    let opened = OPENING.trim_start(clause);
    let plain = CLOSING.before(opened).filter(|rest| !rest.is_empty()).unwrap_or(opened).trim_matches([' ', ',']);
    let fixed = [(LOOK, Intent::Look), (INVENTORY, Intent::Inventory), (RESET, Intent::Reset)];
    (short(clause).or_else(|| short(plain)))
        .or_else(|| fixed.into_iter().find(|(words, _)| words.has(plain)).map(|(_, intent)| intent))
        .or_else(|| action(plain, nouns))
        .or_else(|| journey(plain))
        .unwrap_or(Intent::Unknown)
}

fn is_understood(intent: &Intent) -> bool {
    !matches!(intent, Intent::Act(_, Object::Name(name)) if name.is_empty()) && *intent != Intent::Unknown
}

/// Whether a reading accounts for every word, so that an "and" or a "then" in it is part of a name.
fn is_whole(intent: &Intent, nouns: &Nouns) -> bool {
    match intent {
        Intent::Act(_, Object::Phrase(words)) => is_known(words, nouns),
        Intent::Enter(_) | Intent::Unknown => false,
        Intent::Act(_, Object::All { except }) => except.iter().all(|words| is_known(words, nouns)),
        _ => true,
    }
}

/// Adds the commands of one sentence. After "and", a thing alone takes the verb before it.
fn read_sentence(sentence: &str, nouns: &Nouns, intents: &mut Vec<Intent>) {
    let whole = command(sentence, nouns);
    if is_whole(&whole, nouns) {
        return intents.push(whole);
    }
    // In 把钥匙和花拿走 the verb comes last, and serves them all.
    let (mut verb, list) = match &whole {
        Intent::Act(verb, Object::Phrase(list)) if sentence.starts_with('把') && !sentence.contains(',') => {
            (Some(*verb), list.as_str())
        }
        _ => (None, sentence),
    };
    for clause in AND.split(list) {
        let intent = match (command(clause, nouns), verb) {
            (read, Some(verb)) if read == Intent::Unknown || is_known(clause, nouns) => {
                Intent::Act(verb, object(clause, nouns))
            }
            (read, _) => read,
        };
        verb = if let Intent::Act(verb, _) = intent { Some(verb) } else { None };
        intents.push(intent);
    }
}

/// What a folded line asks for. A line that version 1 of the rules understood means what it did then.
pub(super) fn understand(line: &str, nouns: &Nouns) -> Intent {
    /// Bytes in a line that could be meant as commands.
    const LONGEST: usize = 2000;
    if line.len() > LONGEST {
        return Some(short_command(line, nouns)).filter(is_understood).unwrap_or(Intent::Unknown);
    }
    let whole = command(line, nouns);
    if is_whole(&whole, nouns) {
        return whole;
    }
    let mut intents = Vec::new();
    THEN.split(line).into_iter().for_each(|sentence| read_sentence(sentence, nouns, &mut intents));
    match intents.len() {
        1 => intents.remove(0),
        2..=MOST_COMMANDS => Intent::Several(intents),
        _ => Intent::Unknown,
    }
}
