//! The story formats, and the passages that each treats specially.

use super::passages::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Harlowe,
    SugarCube,
    Snowman,
    Chapbook,
    /// One of which only the `[[links]]` are known.
    Other,
    /// `StoryData` names none, so whatever looks like Harlowe, SugarCube or Snowman is read as that.
    Unstated,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Story,
    /// Shown or run with every passage: a header, a footer, the sidebar.
    Furniture,
    /// Run once, before the first passage.
    Startup,
    Widgets,
    Script,
    /// Styles, media and settings.
    Inert,
}

/// Tags or names, with a space between them.
struct Special {
    format: Option<Format>,
    role: Role,
    tags: &'static str,
    names: &'static str,
}

const SPECIAL: [Special; 8] = [
    Special { format: None, role: Role::Script, tags: "script", names: "" },
    Special {
        format: None,
        role: Role::Inert,
        tags: "stylesheet annotation Twine.private Twine.image Twine.audio Twine.video Twine.vtt",
        names: "StorySettings StoryIncludes StoryAuthor StorySubtitle",
    },
    Special { format: Some(Format::Harlowe), role: Role::Furniture, tags: "header footer", names: "" },
    Special { format: Some(Format::Harlowe), role: Role::Startup, tags: "startup", names: "" },
    Special {
        format: Some(Format::Harlowe),
        role: Role::Inert,
        tags: "debug-header debug-footer debug-startup",
        names: "",
    },
    Special { format: Some(Format::SugarCube), role: Role::Widgets, tags: "widget", names: "" },
    Special { format: Some(Format::SugarCube), role: Role::Startup, tags: "init", names: "StoryInit" },
    Special {
        format: Some(Format::SugarCube),
        role: Role::Furniture,
        tags: "",
        names: "PassageReady PassageDone PassageHeader PassageFooter StoryBanner StoryCaption StoryDisplayTitle \
            StoryInterface StoryMenu StoryShare",
    },
];

impl Format {
    pub fn named(name: &str) -> Self {
        let known = [
            ("harlowe", Self::Harlowe),
            ("sugarcube", Self::SugarCube),
            ("snowman", Self::Snowman),
            ("chapbook", Self::Chapbook),
        ];
        let name = name.trim().to_lowercase();
        known.into_iter().find(|(own, _)| name.starts_with(own)).map_or(Self::Other, |(_, format)| format)
    }

    /// Whether a story in this format may hold the markup of `format`.
    pub fn reads(self, format: Self) -> bool {
        self == format || self == Self::Unstated && format != Self::Chapbook
    }

    pub fn role(self, source: &Source) -> Role {
        let applies = |special: &&Special| {
            special.format.is_none_or(|format| self.reads(format))
                && (special.names.split_whitespace().any(|name| name == source.name)
                    || source.tags().any(|tag| special.tags.split_whitespace().any(|own| own == tag)))
        };
        SPECIAL.iter().find(applies).map_or(Role::Story, |special| special.role)
    }
}
