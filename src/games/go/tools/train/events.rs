//! TensorBoard's event files: protocol buffers in checksummed frames.

use crate::terminal::files::about;
use crate::{Error, Result, error};
use crc32c::crc32c;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

pub(super) struct Events {
    file: File,
    path: PathBuf,
}

impl Events {
    /// Starts a new file, so that a resumed run adds to the curves in `folder`.
    pub fn create(folder: &Path) -> Result<Self> {
        let path = folder.join(format!("events.out.tfevents.{:.6}.ashdeck", now()));
        let file = fs::create_dir_all(folder).and_then(|()| File::create(&path));
        let mut events = Self { file: file.map_err(|cause| unwritable(&path, cause))?, path };
        events.write(0, &nested(3, b"brain.Event:2"))?;
        Ok(events)
    }

    pub fn scalars(&mut self, step: u64, values: &[(&str, f64)]) -> Result<()> {
        let entry = |(tag, value): &(&str, f64)| {
            nested(1, &[&nested(1, tag.as_bytes())[..], &[2 << 3 | 5], &(*value as f32).to_le_bytes()].concat())
        };
        self.write(step, &nested(5, &values.iter().flat_map(entry).collect::<Vec<u8>>()))
    }

    fn write(&mut self, step: u64, what: &[u8]) -> Result<()> {
        let event = [&[1 << 3 | 1][..], &now().to_le_bytes(), &[2 << 3], &varint(step), what].concat();
        let length = (event.len() as u64).to_le_bytes();
        let masked = |bytes: &[u8]| crc32c(bytes).rotate_right(15).wrapping_add(0xa282_ead8).to_le_bytes();
        let frame = [&length[..], &masked(&length), &event, &masked(&event)].concat();
        self.file.write_all(&frame).map_err(|cause| unwritable(&self.path, cause))
    }
}

fn unwritable(path: &Path, cause: io::Error) -> Error {
    about(path, error!("无法写入：{cause}", "cannot write it: {cause}"))
}

fn now() -> f64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64()
}

fn varint(mut number: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
    bytes
}

/// A field that holds a string or a message.
fn nested(field: u8, body: &[u8]) -> Vec<u8> {
    [&[field << 3 | 2][..], &varint(body.len() as u64), body].concat()
}
