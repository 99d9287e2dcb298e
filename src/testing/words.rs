//! Checks that what players read exists in both languages.

use crate::kernel::field::{Field, Kind};
use crate::scene::{Node, Screen, Shape, Widget};
use crate::{Lang, Spec, Text};

fn has_chinese(words: &str) -> bool {
    words.chars().any(|letter| ('\u{4e00}'..='\u{9fff}').contains(&letter))
}

/// Text that may be the same in both languages, such as a number or something typed.
pub(super) fn check_text(text: &Text, what: &str) {
    let (zh, en) = (text.get(Lang::Zh), text.get(Lang::En));
    assert_eq!(zh.is_empty(), en.is_empty(), "{what} lacks a language: {text:?}");
}

/// Text that must really be translated.
fn check_prose(text: &Text, what: &str) {
    let (zh, en) = (text.get(Lang::Zh), text.get(Lang::En));
    assert!(
        has_chinese(zh) && zh != en && en.contains(|letter: char| letter.is_ascii_alphabetic()),
        "{what} is not in both languages: {text:?}"
    );
}

pub(super) fn check_declarations(spec: &Spec) {
    fn check_fields(fields: &[Field]) {
        for field in fields {
            check_prose(&field.about, &field.path);
            if let Kind::List { item, .. } = &field.kind {
                check_fields(item);
            }
        }
    }
    let info = spec.facts();
    assert!(
        !info.rules.is_empty() && !spec.facts().metrics.is_empty() && !spec.invariants.is_empty(),
        "{} lacks rules, metrics or invariants",
        info.id
    );
    [&info.title, &info.summary, &info.ops].into_iter().chain(&info.rules).for_each(|text| check_prose(text, &info.id));
    spec.facts().metrics.iter().for_each(|metric| check_prose(&metric.label, &metric.name));
    check_fields(&spec.fields);
}

fn check_nodes(nodes: &[Node]) {
    for node in nodes {
        let pose = node.pose;
        assert!(
            [pose.at.x, pose.at.y, pose.turn, pose.scale, pose.alpha].iter().all(|value| value.is_finite()),
            "a node has no place: {node:?}"
        );
        match &node.shape {
            Shape::Label { text, .. } => check_text(text, "a label"),
            Shape::Group(children) => check_nodes(children),
            _ => {}
        }
    }
}

pub(super) fn check_screen(screen: &Screen) {
    check_prose(&screen.scene.description, "the board's description");
    check_prose(&screen.status, "the status line");
    assert!(!screen.scene.nodes.is_empty(), "the board is blank");
    check_nodes(&screen.scene.nodes);
    for control in screen.all_controls() {
        check_text(&control.label, "a control's label");
        assert!(control.action.is_none() || !control.label.is_empty(), "a control has no label: {control:?}");
        if let Widget::Figure(figure) = &control.widget {
            check_prose(&figure.description, "a figure's description");
            check_nodes(&figure.nodes);
        }
    }
}
