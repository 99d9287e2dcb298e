//! Another program, spoken to over GTP.

use crate::kernel::error::excerpt;
use crate::{Error, Result, Text, error, text};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

/// A program that says more than this in one game is not speaking GTP.
const MOST_BYTES: u64 = 16 << 20;

pub(super) struct Opponent {
    child: Child,
    input: ChildStdin,
    lines: Receiver<Vec<u8>>,
    patience: Duration,
}

impl Opponent {
    /// Starts a command line, split into words as a shell would; no shell runs.
    pub fn start(command: &str, patience: Duration) -> Result<Self> {
        let words = shell_words::split(command).ok().filter(|words| !words.is_empty());
        let words =
            words.ok_or_else(|| error!("命令为空，或引号不成对", "the command is empty or has an open quote"))?;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        // If Ctrl-C reached it first, its exit would be saved as a forfeit. It ends when its input does.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn().map_err(|cause| error!("无法启动：{cause}", "cannot start it: {cause}"))?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        // A thread does the reading, since a pipe has no timeout.
        let (sender, lines) = sync_channel(64);
        std::thread::spawn(move || {
            BufReader::new(output.take(MOST_BYTES))
                .split(b'\n')
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Ok(Self { child, input, lines, patience })
    }

    /// The text of a successful response. Anything printed before its `=` is skipped.
    pub fn ask(&mut self, command: &str) -> Result<String> {
        let fault =
            |what: Text| Error::from(text!("对“{command}”：{what}", "asked \"{command}\", {what}", what = what));
        let gone = || fault(text!("程序已退出", "it exited"));
        writeln!(self.input, "{command}").map_err(|_| gone())?;
        let (deadline, mut response) = (Instant::now() + self.patience, String::new());
        loop {
            let waited = deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout);
            let line = waited.and_then(|left| self.lines.recv_timeout(left)).map_err(|cause| {
                let seconds = self.patience.as_secs();
                match cause {
                    RecvTimeoutError::Timeout => {
                        fault(text!("{seconds} 秒内没有回答", "it gave no answer in {seconds} s"))
                    }
                    RecvTimeoutError::Disconnected => gone(),
                }
            })?;
            match String::from_utf8_lossy(&line).trim() {
                "" if !response.is_empty() => break,
                line if !response.is_empty() || line.starts_with(['=', '?']) => response += &format!("{line} "),
                _ => {}
            }
        }
        let refusal = excerpt(response.trim());
        let answer =
            response.strip_prefix('=').ok_or_else(|| fault(text!("回答是“{refusal}”", "it answered \"{refusal}\"")))?;
        Ok(answer.trim().to_owned())
    }
}

impl Drop for Opponent {
    fn drop(&mut self) {
        self.patience = Duration::from_secs(1);
        // It may be gone already.
        let _ = (self.ask("quit"), self.child.kill(), self.child.wait());
    }
}
