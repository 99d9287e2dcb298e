//! Plays a queue of screens one after another, each tweened from the last.

use crate::scene::{Node, Screen, tween};
use std::collections::VecDeque;

pub(crate) struct Reel {
    /// The picture that the current screen is tweened from.
    before: Vec<Node>,
    pub current: Screen,
    /// Milliseconds into the current screen's tween.
    elapsed: f32,
    queue: VecDeque<Screen>,
}

impl Reel {
    pub fn new(screen: Screen) -> Self {
        Self { before: Vec::new(), current: screen, elapsed: f32::INFINITY, queue: VecDeque::new() }
    }

    /// The screen that the animation ends on: the one that takes input.
    pub fn last(&self) -> &Screen {
        self.queue.back().unwrap_or(&self.current)
    }

    /// True while in-between frames remain.
    pub fn has_frames(&self) -> bool {
        !self.queue.is_empty()
    }

    pub fn is_moving(&self) -> bool {
        self.has_frames() || self.elapsed < self.current.millis as f32
    }

    /// Drops what is left of the animation and starts on `screens`, which must not be empty.
    pub fn play(&mut self, screens: Vec<Screen>) {
        self.before = if self.has_frames() { self.last().scene.nodes.clone() } else { self.picture() };
        self.queue = screens.into();
        if let Some(first) = self.queue.pop_front() {
            self.current = first;
        }
        self.elapsed = 0.0;
    }

    /// Replaces the final screen and lets any frames before it play on.
    pub fn amend(&mut self, screen: Screen) {
        match self.queue.back_mut() {
            Some(last) => *last = screen,
            None if screen.scene.nodes == self.current.scene.nodes => self.current = screen,
            None => self.play(vec![screen]),
        }
    }

    /// Lets time pass, and says whether that brought up another screen.
    pub fn advance(&mut self, millis: f32) -> bool {
        self.elapsed += millis;
        let mut changed = false;
        while self.elapsed >= self.current.millis as f32
            && let Some(next) = self.queue.pop_front()
        {
            self.elapsed -= self.current.millis as f32;
            self.before = std::mem::replace(&mut self.current, next).scene.nodes;
            changed = true;
        }
        changed
    }

    /// What to paint now.
    pub fn picture(&self) -> Vec<Node> {
        let Screen { scene, millis, ease, .. } = &self.current;
        if self.elapsed >= *millis as f32 {
            return scene.nodes.clone();
        }
        tween::between(&self.before, &scene.nodes, ease.progress(self.elapsed / *millis as f32))
    }
}
