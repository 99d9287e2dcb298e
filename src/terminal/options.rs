//! The flags that every command takes. They are set once for the process, so that code deep inside
//! a tool obeys them without passing them down.

use crate::{Lang, Text};
use clap::Args;
use encoding_rs::Encoding;
use std::sync::OnceLock;

static CHOSEN: OnceLock<Options> = OnceLock::new();

#[derive(Args, Default)]
#[command(next_help_heading = "Options of every command")]
pub(crate) struct Options {
    /// The language of logs, figures and messages
    #[arg(long, global = true, default_value = "en", value_parser = ["en", "zh"])]
    lang: String,
    /// Read files that have no byte-order mark in this encoding, such as gb18030 or windows-1252
    #[arg(long, global = true, value_name = "NAME", value_parser = encoding_named)]
    pub encoding: Option<&'static Encoding>,
    /// Let output replace a file of another kind
    #[arg(long, global = true)]
    pub force: bool,
}

impl Options {
    /// Makes these the process's options.
    pub fn choose(self) {
        CHOSEN.get_or_init(|| self);
    }

    pub fn get() -> &'static Self {
        CHOSEN.get_or_init(Self::default)
    }

    pub fn lang(&self) -> Lang {
        Lang::from_tag(&self.lang)
    }

    /// Writes a message to stderr, where there is no `Context` at hand.
    pub fn say(&self, message: &Text) {
        crate::catalog::command::say(message, self.lang());
    }
}

fn encoding_named(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("no such encoding; try utf-8, utf-16le, gb18030, big5, shift_jis, euc-kr or windows-1252")
}
