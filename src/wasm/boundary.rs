//! How values and errors cross to JS. wasm-bindgen writes the TypeScript type of each.

use crate::{Error, ErrorKind, Lang, Result, Text, error};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_wasm_bindgen::Serializer;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Data whose shape belongs to one game or study.
#[derive(Clone, Serialize, Deserialize, Tsify)]
#[serde(transparent)]
#[tsify(type = "null | boolean | number | string | Json[] | { [key: string]: Json }")]
pub struct Json(pub Value);

/// What an `Error` from the kernel carries. `message` is the command line's.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Failure {
    message: String,
    zh: String,
    kind: ErrorKind,
}

impl Failure {
    pub(super) fn text(&self) -> Text {
        Text::each(|lang| if lang == Lang::Zh { &self.zh } else { &self.message }.clone())
    }
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let [zh, message] = [Lang::Zh, Lang::En].map(|lang| error.text().get(lang).to_owned());
        let thrown = js_sys::Error::new(&message);
        let details = send(&Failure { message, zh, kind: error.kind() }).expect("it holds only text");
        js_sys::Object::assign(&thrown, details.js_value().unchecked_ref()).into()
    }
}

/// A value as plain JSON data: no `Map`, `BigInt` or `undefined`.
pub(super) fn send<T: Tsify + Serialize>(value: &T) -> Result<Ts<T>> {
    value.serialize(&Serializer::json_compatible()).map(Ts::new_unchecked).map_err(refused)
}

pub(super) fn send_all<T: Tsify + Serialize>(values: Vec<T>) -> Result<Vec<Ts<T>>> {
    values.iter().map(send).collect()
}

pub(super) fn receive<T: Tsify + DeserializeOwned>(value: Ts<T>) -> Result<T> {
    serde_wasm_bindgen::from_value(value.into()).map_err(refused)
}

fn refused(cause: serde_wasm_bindgen::Error) -> Error {
    error!("这个值无法在页面和内核之间传递：{cause}", "this value cannot pass between the page and its kernel: {cause}")
}
