//! The save format: the resolved spec and the ops. A link is a compressed save.

use super::error::Result;
use super::log::Detail;
use super::ops;
use super::playthrough::Playthrough;
use super::spec::Spec;
use crate::error;
use serde_json::Value;

/// The value of a save's `ashdeckSave` key.
const FORMAT: u64 = 1;

pub(crate) fn is_save(document: &Value) -> bool {
    document.get("ashdeckSave").is_some()
}

impl Playthrough {
    /// The game so far as one line of JSON, which every later release can open.
    pub fn save(&self) -> String {
        let (rules, spec, ops) = (self.spec().info().rules_version, self.spec().text(), Value::from(self.ops()));
        format!(r#"{{"ashdeckSave":{FORMAT},"rulesVersion":{rules},"spec":{spec},"ops":{ops}}}"#)
    }
}

/// Reads a save into its spec and its checked ops. `load` validates the spec.
pub(crate) fn read(save: &Value, load: &dyn Fn(&Value) -> Result<Spec>) -> Result<(Spec, Vec<String>)> {
    let damaged = |key: &str| {
        error!("这不是完整的存档：缺少“{key}”或其已损坏", "this is not a whole save: \"{key}\" is missing or damaged")
    };
    let version = |key| save[key].as_u64().filter(|version| *version > 0).ok_or_else(|| damaged(key));
    let format = version("ashdeckSave")?;
    if format > FORMAT {
        return Err(error!(
            "存档的格式是第 {format} 版，需要更新的 Ashdeck",
            "the save has format {format} and needs a newer Ashdeck"
        ));
    }
    let rules = version("rulesVersion")?;
    let spec = load(save.get("spec").ok_or_else(|| damaged("spec"))?)?;
    let (id, known) = (spec.info().id, spec.info().rules_version);
    if rules > known.into() {
        return Err(error!(
            "存档用的是 {id} 的第 {rules} 版规则，这里只到第 {known} 版，需要更新的 Ashdeck",
            "the save uses version {rules} of the {id} rules and needs a newer Ashdeck; this one has version {known}"
        ));
    }
    let ops = ops::from_json(&spec, save.get("ops").ok_or_else(|| damaged("ops"))?)?;
    Ok((spec, ops))
}

/// The position after checked `ops`, or after the policy's game if there are none.
pub(crate) fn replay(spec: &Spec, ops: Option<Vec<String>>, detail: Detail) -> Playthrough {
    let mut playthrough = Playthrough::recording(spec, detail);
    playthrough.run(ops, &mut |_| {});
    playthrough
}
