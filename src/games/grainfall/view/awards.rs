//! The twenty achievements. Each is a stored bit, so their order is fixed.

use super::progress::{Count, Progress};
use crate::Text;
use crate::games::grainfall::campaign::{CHAPTERS, LEVELS, Slot};

/// The achievements for something done, by their place in [`AWARDS`].
#[derive(Clone, Copy)]
pub(super) enum Feat {
    LastMove = 14,
    Unaided,
    Avalanche,
    Spiked,
    Built,
    Shared,
}

pub(super) struct Award {
    pub name: Text,
    pub how: Text,
    /// The record that earns it; `None` for a [`Feat`].
    due: Option<fn(&Progress) -> bool>,
}

const fn award(name: [&'static str; 2], how: [&'static str; 2], due: Option<fn(&Progress) -> bool>) -> Award {
    Award { name: Text::new(name[0], name[1]), how: Text::new(how[0], how[1]), due }
}

fn has_perfect_chapter(progress: &Progress) -> bool {
    (0..CHAPTERS.len()).any(|chapter| Slot::in_chapter(chapter).all(|slot| progress.stars[slot.0] == 3))
}

#[rustfmt::skip]
pub(super) static AWARDS: [Award; 20] = [
    award(["第一粒砂", "First grain"], ["通过一关", "Win a level"], Some(|own| own.cleared() > 0)),
    award(["一步不多", "Not a move more"], ["得一次三星", "Earn three stars"], Some(|own| own.stars.contains(&3))),
    award(["出师", "Graduate"], ["通过前三章", "Finish chapters 1 to 3"], Some(|own| !own.stars[..15].contains(&0))),
    award(["过半", "Past halfway"], ["通过 30 关", "Win 30 levels"], Some(|own| own.cleared() >= 30)),
    award(["砂尽", "The last grain"], ["通过全部关卡", "Win every level"], Some(|own| own.cleared() == LEVELS)),
    award(["满章", "A clean chapter"], ["一整章三星", "Three stars for a chapter"], Some(has_perfect_chapter)),
    award(["百星", "Constellation"], ["集齐 100 颗星", "Earn 100 stars"], Some(|own| own.total_stars() >= 100)),
    award(["满天星", "Galaxy"], ["集齐所有的星", "Earn every star"], Some(|own| own.stars == [3; LEVELS])),
    award(["今日事", "Today's work"], ["完成每日挑战", "Win a daily"], Some(|own| own.get(Count::BestStreak) >= 1)),
    award(["三日", "A habit"], ["连续三天", "A streak of 3 days"], Some(|own| own.get(Count::BestStreak) >= 3)),
    award(["一周", "A full week"], ["连续七天", "A streak of 7 days"], Some(|own| own.get(Count::BestStreak) >= 7)),
    award(["登高", "Climber"], ["通过试炼塔第 3 层", "Clear tower floor 3"], Some(|own| own.get(Count::BestFloor) >= 3)),
    award(["凌云", "Above the clouds"], ["通过试炼塔第 10 层", "Clear tower floor 10"], Some(|own| own.get(Count::BestFloor) >= 10)),
    award(["博览", "Scholar"], ["看完图鉴", "See the whole codex"], Some(|own| own.get(Count::Seen).count_ones() >= 9)),
    award(["千钧一发", "In the nick of time"], ["用最后一步过关", "Win on the last move"], None),
    award(["胸有成竹", "Foresight"], ["不靠撤销和提示过长关", "Win a long level unaided"], None),
    award(["砂崩", "Avalanche"], ["一步收下三粒砂", "Collect three in one move"], None),
    award(["扎手", "Ouch"], ["让砂落入尖刺", "Lose a grain to a spike"], None),
    award(["匠人", "Maker"], ["造出一道真正的谜题", "Build a real puzzle"], None),
    award(["以砂会友", "Pen friend"], ["通过分享码里的关卡", "Win a level from a code"], None),
];

pub(super) fn is_held(bits: u32, index: usize) -> bool {
    bits >> index & 1 == 1
}

/// Gives an achievement, and an hourglass with it.
pub(super) fn give(progress: &mut Progress, index: usize) {
    let held = progress.get(Count::Awards);
    progress.add(Count::Earned, (!is_held(held, index)).into());
    progress.set(Count::Awards, held | 1 << index);
}

pub(super) fn give_due(progress: &mut Progress) {
    for (index, award) in AWARDS.iter().enumerate() {
        if award.due.is_some_and(|due| due(progress)) {
            give(progress, index);
        }
    }
}

pub(super) fn names(bits: u32) -> Text {
    let held = AWARDS.iter().enumerate().filter(|(index, _)| is_held(bits, *index));
    Text::list(&held.map(|(_, award)| award.name.clone()).collect::<Vec<_>>())
}
