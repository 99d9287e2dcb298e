//! The one palette. Canvas, SVG and the page's CSS all take their colours from here.

/// Light or dark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    /// Ink on paper.
    #[default]
    Light,
    /// Paper on ink.
    Dark,
}

/// A colour by its role; each has a light and a dark value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the hues are their own description")]
pub enum Ink {
    /// The page behind everything.
    Paper,
    /// A card or panel on the paper.
    Surface,
    /// A recess, such as an empty cell.
    Well,
    /// Hairlines and grids.
    Line,
    /// Secondary text.
    Muted,
    /// Text and strong outlines.
    Text,
    /// Selection and the main action.
    Accent,
    /// A dark board, in both themes.
    Slate,
    /// A wooden board, in both themes.
    Wood,
    /// White in both themes.
    White,
    /// Black in both themes.
    Black,
    Red,
    Blue,
    Yellow,
    Green,
    Purple,
    Orange,
    Teal,
    Pink,
}

/// Each ink with its CSS name and its light and dark value, in the order of the enum.
pub(crate) const PALETTE: [(Ink, &str, [u32; 2]); 19] = [
    (Ink::Paper, "paper", [0xfaf7f1, 0x17181c]),
    (Ink::Surface, "surface", [0xfffefb, 0x202228]),
    (Ink::Well, "well", [0xefeae0, 0x2b2e36]),
    (Ink::Line, "line", [0xd8d1c3, 0x42464f]),
    (Ink::Muted, "muted", [0x675f54, 0xa8a59d]),
    (Ink::Text, "text", [0x26231f, 0xece8e0]),
    (Ink::Accent, "accent", [0xb2441c, 0xf29263]),
    (Ink::Slate, "slate", [0x2b2f3a, 0x272a33]),
    (Ink::Wood, "wood", [0xe2bf84, 0xc39f66]),
    (Ink::White, "white", [0xffffff, 0xf6f4ef]),
    (Ink::Black, "black", [0x1b1b1f, 0x101013]),
    (Ink::Red, "red", [0xdc5246, 0xec6f63]),
    (Ink::Blue, "blue", [0x3f85d6, 0x62a2ea]),
    (Ink::Yellow, "yellow", [0xe8b632, 0xefc553]),
    (Ink::Green, "green", [0x43a167, 0x5fbb82]),
    (Ink::Purple, "purple", [0x9a6fd4, 0xb08ce6]),
    (Ink::Orange, "orange", [0xe5833a, 0xf09a58]),
    (Ink::Teal, "teal", [0x2aa5a8, 0x4cc0c2]),
    (Ink::Pink, "pink", [0xdd6ba5, 0xec8bbc]),
];

impl Ink {
    /// The eight hues in turn, most distinct first, for pieces and chart series.
    pub fn hue(index: usize) -> Self {
        PALETTE[Self::Red as usize + index % 8].0
    }

    pub(crate) fn css(self, theme: Theme) -> String {
        format!("#{:06x}", PALETTE[self as usize].2[theme as usize])
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_table_follows_the_enum() {
        assert!(super::PALETTE.iter().enumerate().all(|(index, entry)| entry.0 as usize == index));
    }
}
