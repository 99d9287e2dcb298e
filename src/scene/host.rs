//! The two directions between a view and its page: input comes in, requests go out.

use super::node::Point;
use crate::{Result, Text, error};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fmt::Display;

/// The stage of a press on a draggable region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_arch = "wasm32", derive(serde::Deserialize, tsify::Tsify), serde(rename_all = "camelCase"))]
#[allow(missing_docs)]
pub enum Phase {
    Down,
    Move,
    Up,
    /// The browser took the pointer away.
    Cancel,
}

/// A press that began in a region declared with [`Scene::on_drag`](super::Scene::on_drag).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Pointer<'a> {
    /// The region's name.
    pub name: &'a str,
    /// The region's value.
    pub value: &'a str,
    /// How far the press has got.
    pub phase: Phase,
    /// Where it began.
    pub from: Point,
    /// Where it is now.
    pub at: Point,
}

/// Something that a view may react to.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Input<'a> {
    /// The page has opened: the moment to read storage. `fresh` is false when a link, an embed or
    /// the page's author chose the spec or ops, which stored progress must then not replace.
    Opened {
        /// Whether the page shows the game's default spec with no ops.
        fresh: bool,
    },
    /// The position or spec has changed. `by_player` is false for scripts, links and the spec panel.
    Changed {
        /// Whether the change came from play on this page.
        by_player: bool,
    },
    /// A command's name and value, from a control, key, region, timer, confirmation or opened file.
    Command(&'a str, &'a str),
    /// The op that the page has just given as a hint, for a form to follow.
    Hint(&'a str),
    /// A press, drag or release.
    Pointer(Pointer<'a>),
    /// A job's name and its result, or the message of its error.
    JobDone(&'a str, Result<&'a Value, &'a Text>),
    /// Another tab changed the storage under this key.
    Stored(&'a str),
}

/// What the browser knows and rules must not: storage, the date, real chance.
#[doc(hidden)]
pub trait Device {
    fn load(&self, key: &str) -> Option<String>;
    /// False when storage is full or blocked.
    fn store(&mut self, key: &str, value: &str) -> bool;
    /// Seconds since 1970 in UTC, and the local time zone's offset in seconds.
    fn clock(&self) -> (i64, i32);
    fn entropy(&mut self) -> u32;
}

/// A device for figures and tests: storage in memory and a clock that stands still.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct MemoryDevice {
    pub storage: BTreeMap<String, String>,
    pub storage_blocked: bool,
    pub now: i64,
    pub draws: u32,
}

impl Device for MemoryDevice {
    fn load(&self, key: &str) -> Option<String> {
        self.storage.get(key).cloned()
    }

    fn store(&mut self, key: &str, value: &str) -> bool {
        if !self.storage_blocked {
            self.storage.insert(key.to_owned(), value.to_owned());
        }
        !self.storage_blocked
    }

    fn clock(&self) -> (i64, i32) {
        (self.now, 0)
    }

    fn entropy(&mut self) -> u32 {
        self.draws += 1;
        self.draws
    }
}

/// Finds the name of the encoding that a file declares in its own bytes.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Charset(pub fn(&[u8]) -> Option<String>);

/// Functions cannot be compared, and a request is known by its name.
impl PartialEq for Charset {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Play(String),
    Seek(usize),
    Load { changes: Vec<(String, Value)>, ops: Vec<String> },
    Restore(String),
    Notice(Text),
    Replaced(Text),
    StartJob { name: &'static str, request: Value },
    CancelJobs,
    Timer { millis: u32, name: &'static str, value: String },
    Confirm { question: Text, name: &'static str },
    Download { file_name: String, contents: String },
    OpenFile { name: &'static str, accept: &'static str, charset: Charset },
    Copy(String),
    SendPrompt(&'static str),
    ShowRules,
    FullScreen,
}

/// What a view can ask of the page. Requests are carried out in order once `react` returns.
pub struct Host<'a> {
    pub(crate) device: &'a mut dyn Device,
    pub(crate) playthrough: &'a crate::Playthrough,
    pub(crate) effects: Vec<Effect>,
}

impl Host<'_> {
    /// The game so far: its spec, its ops, its save.
    pub fn playthrough(&self) -> &crate::Playthrough {
        self.playthrough
    }

    /// Plays an op, with its animation.
    pub fn play(&mut self, op: impl Display) {
        self.effects.push(Effect::Play(op.to_string()));
    }

    /// Goes to the position after `step` ops; 0 restarts.
    pub fn seek(&mut self, step: usize) {
        self.effects.push(Effect::Seek(step));
    }

    /// Starts a new game with some spec values changed, then plays `ops` without animation.
    pub fn load(&mut self, changes: Vec<(String, Value)>, ops: Vec<String>) {
        self.effects.push(Effect::Load { changes, ops });
    }

    /// Opens a save of this game.
    pub fn restore(&mut self, save: &str) {
        self.effects.push(Effect::Restore(save.to_owned()));
    }

    /// Shows a message until the next input.
    pub fn notice(&mut self, message: Text) {
        self.effects.push(Effect::Notice(message));
    }

    /// Says that this input has replaced work of the reader's, and offers to undo it: the game and all that
    /// [`View::remember`](super::View::remember) holds then go back to what they were. The page does this by
    /// itself when [`load`](Self::load) or [`restore`](Self::restore) replaces a game that has begun.
    pub fn replaced(&mut self, notice: Text) {
        self.effects.push(Effect::Replaced(notice));
    }

    /// Runs [`View::job`](super::View::job) in a worker; the answer is [`Input::JobDone`].
    pub fn start_job(&mut self, name: &'static str, request: Value) {
        self.effects.push(Effect::StartJob { name, request });
    }

    /// Stops every running job. Their answers never arrive.
    pub fn cancel_jobs(&mut self) {
        self.effects.push(Effect::CancelJobs);
    }

    /// Sends the command after a delay. A newer timer with the same name replaces it.
    pub fn after(&mut self, millis: u32, name: &'static str, value: impl Display) {
        self.effects.push(Effect::Timer { millis, name, value: value.to_string() });
    }

    /// Asks the player, and sends the command `name` if they agree.
    pub fn confirm(&mut self, question: Text, name: &'static str) {
        self.effects.push(Effect::Confirm { question, name });
    }

    /// Offers a text file.
    pub fn download(&mut self, file_name: &str, contents: String) {
        self.effects.push(Effect::Download { file_name: file_name.to_owned(), contents });
    }

    /// Asks for a file and sends its text as the command `name`. `accept` is like `.sgf,.txt`, but a page
    /// offers every file, since iOS greys out those whose ending it does not know.
    pub fn open_file(&mut self, name: &'static str, accept: &'static str) {
        self.open_file_with(name, accept, |_| None);
    }

    /// Like [`open_file`](Self::open_file), for a format that names its own encoding. `charset` finds that name.
    pub fn open_file_with(&mut self, name: &'static str, accept: &'static str, charset: fn(&[u8]) -> Option<String>) {
        self.effects.push(Effect::OpenFile { name, accept, charset: Charset(charset) });
    }

    /// Puts text on the clipboard.
    pub fn copy(&mut self, text: String) {
        self.effects.push(Effect::Copy(text));
    }

    /// Sends any line that waits in the prompt of the command `name`, ahead of timers that are set after this.
    #[cfg(feature = "text")]
    pub(crate) fn send_prompt(&mut self, name: &'static str) {
        self.effects.push(Effect::SendPrompt(name));
    }

    /// Opens the Rules panel.
    pub fn show_rules(&mut self) {
        self.effects.push(Effect::ShowRules);
    }

    /// Enters or leaves full screen.
    pub fn full_screen(&mut self) {
        self.effects.push(Effect::FullScreen);
    }

    /// What is stored under `key` now. Read it again before each write, since tabs share it.
    pub fn stored(&self, key: &str) -> Option<String> {
        self.device.load(key)
    }

    /// Stores text for later visits. Start `key` with the game's id.
    pub fn store(&mut self, key: &str, value: &str) -> Result<()> {
        let stored = self.device.store(key, value);
        if stored {
            Ok(())
        } else {
            Err(error!("浏览器的存储已满或被禁用", "the browser's storage is full or blocked")
                .with_kind(crate::ErrorKind::Io))
        }
    }

    /// Seconds since 1970 in UTC, and the local time zone's offset in seconds.
    pub fn clock(&self) -> (i64, i32) {
        self.device.clock()
    }

    /// An unpredictable seed.
    pub fn fresh_seed(&mut self) -> u32 {
        crate::seed_after(1, self.device.entropy().into())
    }
}
