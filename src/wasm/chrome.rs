//! All that the shell renders around the canvas, in one language.

use super::boundary::Json;
use super::controls::{self, Control, SceneInfo};
use crate::Lang;
use crate::scene;
use crate::stage::{Cause, Stage, Turn};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Chrome {
    scene: SceneInfo,
    status: String,
    notice: Option<String>,
    offer: Option<Offer>,
    controls: Vec<Control>,
    aside: Vec<Control>,
    tools: scene::Tools,
    step: usize,
    steps: usize,
    over: bool,
    /// False while in-between frames remain.
    settled: bool,
    secret: bool,
    can_put_back: bool,
    awaits_bot: bool,
    bot_held: bool,
    hovering: bool,
    /// Rises with each change of position.
    revision: u32,
    /// Rises with each move and each new game, but not with undo or the timeline.
    plays: u32,
    effects: Vec<Effect>,
}

/// A notice with a button that puts back what was replaced.
#[derive(Serialize, Tsify)]
pub struct Offer {
    notice: String,
    /// Whether the button resumes an earlier visit, rather than undoing an act.
    resumes: bool,
}

/// What only a browser can do for a view.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Effect {
    Job { name: &'static str, request: Json },
    CancelJobs,
    Timer { name: &'static str, value: String, millis: u32 },
    Confirm { name: &'static str, question: String },
    Download { name: String, contents: String },
    OpenFile { name: &'static str },
    Copy { text: String },
    SendPrompt { name: &'static str },
    ShowRules,
    FullScreen,
}

fn effect(effect: scene::Effect, lang: Lang) -> Effect {
    use scene::Effect::*;
    match effect {
        StartJob { name, request } => Effect::Job { name, request: Json(request) },
        CancelJobs => Effect::CancelJobs,
        Timer { millis, name, value } => Effect::Timer { name, value, millis },
        Confirm { question, name } => Effect::Confirm { name, question: question.get(lang).into() },
        Download { file_name, contents } => Effect::Download { name: file_name, contents },
        OpenFile { name, .. } => Effect::OpenFile { name },
        Copy(text) => Effect::Copy { text },
        SendPrompt(name) => Effect::SendPrompt { name },
        ShowRules => Effect::ShowRules,
        FullScreen => Effect::FullScreen,
        Play(_) | Seek(_) | Load { .. } | Restore(_) | Notice(_) | Replaced(_) => unreachable!("the stage performs it"),
    }
}

/// The page at this moment of the animation. It hands over pending effects.
pub(super) fn of(stage: &mut Stage, lang: Lang) -> Chrome {
    let effects = stage.effects.drain(..).map(|pending| effect(pending, lang)).collect();
    let (screen, game, mut next_id) = (&stage.reel.current, &stage.playthrough, Some(0));
    let offer = stage.offer.as_ref().filter(|offer| !offer.notice.is_empty());
    Chrome {
        scene: SceneInfo::of(&screen.scene, lang),
        status: screen.status.get(lang).into(),
        notice: stage.notice.as_ref().map(|notice| notice.get(lang).into()),
        offer: offer.map(|offer| Offer { notice: offer.notice.get(lang).into(), resumes: offer.cause == Cause::Visit }),
        controls: controls::numbered(&screen.controls, lang, &mut next_id),
        aside: controls::numbered(&screen.aside, lang, &mut next_id),
        tools: stage.screen().tools,
        step: game.ops().len(),
        steps: game.timeline().len(),
        over: game.is_over(),
        settled: !stage.reel.has_frames(),
        secret: screen.secret || stage.screen().secret,
        can_put_back: stage.can_put_back(),
        awaits_bot: stage.turn() == Turn::Bot,
        bot_held: stage.turn() == Turn::HeldBot,
        hovering: stage.is_hovering(),
        revision: stage.revision,
        plays: stage.plays,
        effects,
    }
}
