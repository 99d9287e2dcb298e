//! The save format: the resolved spec and the ops.

use super::error::{ErrorKind, Result};
use super::log::Detail;
use super::ops;
use super::playthrough::Playthrough;
use super::shelf::{Opened, Shelf};
use super::spec::{Origin, Spec};
use crate::error;
use serde_json::Value;

/// The value of a save's `ashdeckSave` key.
const FORMAT: u32 = 1;

pub(crate) fn is_save(document: &Value) -> bool {
    document.get("ashdeckSave").is_some()
}

/// `spec` is JSON text already, since a page saves after every move and a spec may be large.
pub(crate) fn write(rules_version: u32, spec: &str, ops: &[String]) -> String {
    let ops = Value::from(ops);
    format!(r#"{{"ashdeckSave":{FORMAT},"rulesVersion":{rules_version},"spec":{spec},"ops":{ops}}}"#)
}

impl Playthrough {
    /// The game so far as one line of JSON, which every later release can open.
    pub fn save(&self) -> String {
        write(self.spec().rules_version, self.spec().text(), self.ops())
    }
}

/// Reads a save into its spec, under the rules that it was played by, and its checked ops.
pub(crate) fn read(save: &Value, shelf: &Shelf) -> Result<Opened> {
    let damaged = |key: &str| {
        error!("这不是完整的存档：缺少“{key}”或其已损坏", "this is not a whole save: \"{key}\" is missing or damaged")
            .with_kind(ErrorKind::BadSave)
    };
    let version = |key| {
        let number = save[key].as_u64().filter(|version| *version > 0).ok_or_else(|| damaged(key));
        number.map(|number| u32::try_from(number).unwrap_or(u32::MAX))
    };
    let format = version("ashdeckSave")?;
    if format > FORMAT {
        return Err(error!(
            "存档的格式是第 {format} 版，需要更新的 Ashdeck",
            "the save has format {format} and needs a newer Ashdeck"
        )
        .with_kind(ErrorKind::Newer));
    }
    let origin = Origin { rules_version: Some(version("rulesVersion")?), ..Origin::default() };
    let spec = shelf.load(save.get("spec").ok_or_else(|| damaged("spec"))?, origin)?;
    let ops = ops::from_json(&spec, save.get("ops").ok_or_else(|| damaged("ops"))?)?;
    Ok(Opened { spec, ops: Some(ops) })
}

/// The position after checked `ops`, or after the policy's game if there are none.
pub(crate) fn replay(spec: &Spec, ops: Option<Vec<String>>, detail: Detail) -> Result<Playthrough> {
    let mut playthrough = Playthrough::recording(spec, detail)?;
    playthrough.run(ops, &mut |_| {})?;
    Ok(playthrough)
}
