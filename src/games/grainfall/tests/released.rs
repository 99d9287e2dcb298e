use super::page::{command, open};
use crate::testing::SharedDevice;
use serde_json::{Value, json};

#[test]
fn what_the_released_page_stored_brings_back_its_level_and_its_draft() {
    let sample: Value =
        serde_json::from_str(include_str!("../../../../tests/released/grainfall-storage.json")).unwrap();
    let device = SharedDevice::default();
    for (key, text) in sample["localStorage"].as_object().unwrap() {
        device.borrow_mut().storage.insert(key.replace("ashdeck:", ""), text.as_str().unwrap().to_owned());
    }
    let mut page = open(&device);
    assert_eq!(json!(page.playthrough().digest().hand), sample["opensOn"]);
    command(&mut page, "workshop", "");
    page.use_control("@try", None);
    assert_eq!(page.playthrough().snapshot()["rows"], sample["draftRows"]);
}
