//! `new` and `test`: start a kernel in TypeScript, and hold it to the generic suite.

use crate::terminal::files::{about, print, write_whole};
use crate::terminal::game::GameArgs;
use crate::terminal::progress::while_showing;
use crate::terminal::{Context, Verdict};
use crate::{ErrorKind, Result, error, testing, text};
use clap::Args;
use std::path::PathBuf;

const TEMPLATE: &str = include_str!("../../web/kernel/template/mine.ts");
const SETTINGS: &str = include_str!("../../web/kernel/template/tsconfig.json");
const TYPES: &str = include_str!("../../web/kernel/kernel.d.ts");

#[derive(Args)]
#[command(after_help = "It writes NAME.ts, the types in ashdeck-kernel.d.ts, and a tsconfig.json if there is none.")]
pub(super) struct New {
    /// The game's id, with any folder before it
    name: PathBuf,
}

impl New {
    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let (path, id) = (self.name.with_extension("ts"), self.name.file_stem().unwrap_or_default().to_string_lossy());
        crate::script::check_name(&id)?;
        if path.exists() {
            return Err(about(&path, error!("这个文件已经存在", "this file exists already")));
        }
        write_whole(&path, TEMPLATE.replace("'mine'", &format!("'{id}'")).as_bytes())?;
        let types = format!("declare module 'ashdeck/kernel' {{\n{TYPES}}}\n");
        write_whole(&path.with_file_name("ashdeck-kernel.d.ts"), types.as_bytes())?;
        if !path.with_file_name("tsconfig.json").exists() {
            write_whole(&path.with_file_name("tsconfig.json"), SETTINGS.as_bytes())?;
        }
        let file = path.display();
        context.say(&text!("已写出 {file}。试试 ashdeck serve {file}", "Wrote {file}. Try: ashdeck serve {file}"));
        Ok(Verdict::Passed)
    }
}

#[derive(Args)]
#[command(
    after_help = "It plays the policies and random moves on the spec, the presets and random valid specs. The exit code
is 1 if an invariant breaks, a replay or a sweep differs, or the game or its view fails."
)]
pub(super) struct Test {
    #[command(flatten)]
    game: GameArgs,
}

impl Test {
    pub fn run(self, context: &Context<'_>) -> Result<Verdict> {
        let tried = self
            .game
            .spec(context)
            .map(|spec| while_showing(|| text!("正在检查", "checking"), || testing::try_game(context.catalog, &spec)));
        match tried {
            Ok(Ok(specs)) => {
                print(text!("通过：检查了 {specs} 份规格\n", "ok    {specs} specs checked\n").get(context.lang))?;
                Ok(Verdict::Passed)
            }
            Err(cause) if cause.kind() != ErrorKind::BadKernel => Err(cause),
            Ok(Err(cause)) | Err(cause) => {
                print(text!("失败  {cause}\n", "FAIL  {cause}\n", cause = cause.text()).get(context.lang))?;
                Ok(Verdict::Failed)
            }
        }
    }
}
