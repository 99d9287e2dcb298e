//! A sign of life during work whose length is not known.

use crate::Text;
use indicatif::{ProgressBar, ProgressStyle};
use std::io::IsTerminal;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

/// Work that ends sooner than this shows nothing.
const TICK: Duration = Duration::from_millis(250);

/// Does `work`, and shows the time taken and `status` on stderr meanwhile, if that is a terminal.
pub(crate) fn while_showing<T>(status: impl Fn() -> Text + Sync, work: impl FnOnce() -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work();
    }
    let (working, ended) = channel::<()>();
    let status = &status;
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{spinner} {elapsed}  {msg}").expect("the template is valid");
            let bar = ProgressBar::new_spinner().with_style(style);
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                bar.set_message(status().get(super::options::Options::get().lang()).to_owned());
                bar.tick();
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work()
    })
}
