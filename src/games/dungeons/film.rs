//! The making of a map as a film, which a reader can play, pause, step and scrub.

use crate::scene::{Action, Control, Host, Screen};
use crate::{Text, text};
use serde::{Deserialize, Serialize};

/// However many steps a film has, it takes about this long, in at most so many pictures.
const MILLIS: u32 = 4800;
const MOST_PICTURES: u32 = 80;
const LONGEST_PICTURE: u32 = 400;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Film {
    /// How many steps show; `None` while the page shows the finished map.
    step: Option<u32>,
    #[serde(skip)]
    playing: bool,
}

impl Film {
    /// The step that shows of a film with so many.
    pub fn step(&self, length: u32) -> Option<u32> {
        self.step.map(|step| step.min(length))
    }

    pub fn close(&mut self) {
        *self = Self::default();
    }

    /// Plays on from the step that shows, or from the start if none is left.
    pub fn play(&mut self, length: u32, host: &mut Host<'_>) {
        *self = Self { step: Some(self.step.filter(|step| *step < length).unwrap_or(0)), playing: true };
        wind(length, host);
    }

    /// Answers the commands of [`add_controls`](Self::add_controls) and of its own timer.
    pub fn command(&mut self, name: &str, value: &str, length: u32, host: &mut Host<'_>) {
        let hold = |step: u32| Self { step: Some(step.min(length)), playing: false };
        match (name, self.step(length)) {
            ("replay", _) if self.playing => self.playing = false,
            ("replay", _) => self.play(length, host),
            ("tick", Some(step)) if self.playing && step == length => self.close(),
            ("tick", Some(step)) if self.playing => {
                self.step = Some(length.min(step + length.div_ceil(MOST_PICTURES)));
                wind(length, host);
            }
            ("scrub", step) => *self = hold(value.parse().ok().or(step).unwrap_or(length)),
            ("forward", step) => *self = hold(step.filter(|step| *step < length).map_or(1, |step| step + 1)),
            ("backward", step) => *self = hold(step.unwrap_or(length).saturating_sub(1)),
            ("resume", _) => self.close(),
            _ => {}
        }
    }

    /// Puts the slider, whose `label` says what a step is, and the buttons under the board, and binds their keys.
    pub fn add_controls(&self, screen: &mut Screen, label: Text, length: u32) {
        let (step, command) = (self.step(length).unwrap_or(length), |name| Action::command(name, ""));
        let play = match self.playing {
            true => text!("暂停", "Pause"),
            false if step < length => text!("播放", "Play"),
            false => text!("重放", "Replay"),
        };
        screen.controls.extend([
            Control::number(label, 0..=length.into(), step.into(), command("scrub")),
            Control::row(vec![
                Control::button(text!("单步", "Step"), command("forward")).repeats(true),
                Control::button(text!("看成品", "Finish"), command("resume")).enabled(self.step.is_some()),
                // Last, so that its changing width moves no other button.
                Control::button(play, command("replay")),
            ]),
        ]);
        for (key, name) in [("p", "replay"), (",", "backward"), (".", "forward")] {
            screen.on_key(key, command(name));
        }
    }
}

fn wind(length: u32, host: &mut Host<'_>) {
    host.after((MILLIS / length.clamp(1, MOST_PICTURES)).min(LONGEST_PICTURE), "tick", "");
}
