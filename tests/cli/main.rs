//! The binary, as people and scripts use it.
#![cfg(all(feature = "cli", feature = "match3"))]

mod claims;
mod flags;
mod input;
#[cfg(feature = "scripts")]
mod kernels;
mod lab;
#[cfg(target_os = "linux")]
mod limits;
mod links;
mod output;
mod prose;
mod reports;
mod run;
#[cfg(feature = "pages")]
mod site;
mod specs;
mod studies;

use serde_json::Value;
use std::io::Write;
use std::process::{Command, Output, Stdio};
use tempfile::TempDir;

/// A scratch folder to run commands in.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Arguments are split at spaces; `~` stands for a space within one.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ashdeck"));
        command.args(line.split(' ').map(|word| word.replace('~', " "))).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn output(&self, line: &str, input: &str) -> Output {
        let mut child = self.command(line).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap()
    }

    /// Stdout of a command that must exit with `code`.
    fn exits(&self, code: i32, line: &str) -> String {
        let output = self.output(line, "");
        assert_eq!(output.status.code(), Some(code), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn ok(&self, line: &str) -> String {
        self.exits(0, line)
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(line)).unwrap()
    }

    /// Asserts that the input is refused, with nothing on stdout and a message that holds `words`.
    fn refuses(&self, line: &str, words: &str) {
        let output = self.output(line, "");
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && output.stdout.is_empty() && message.contains(words),
            "{line}: {output:?}"
        );
    }
}
