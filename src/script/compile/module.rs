//! One file, with its types stripped and its imports made calls, by swc.

use super::guards::Guards;
use crate::kernel::json::parse_json;
use crate::{Result, error};
use serde_json::json;
use swc_core::common::errors::{HANDLER, Handler};
use swc_core::common::sync::Lrc;
use swc_core::common::{BytePos, FileName, GLOBALS, Globals, Mark, SourceMap, Spanned};
use swc_core::ecma::ast::{EsVersion, ModuleDecl, Program};
use swc_core::ecma::codegen::text_writer::JsWriter;
use swc_core::ecma::codegen::{Config, Emitter};
use swc_core::ecma::parser::{Syntax, parse_file_as_module};
use swc_core::ecma::transforms::base::helpers::{HELPERS, Helpers, inject_helpers};
use swc_core::ecma::transforms::base::{fixer::fixer, hygiene::hygiene, resolver};
use swc_core::ecma::transforms::module::common_js::{self, FeatureFlag, common_js};
use swc_core::ecma::transforms::typescript::strip;
use swc_core::ecma::visit::VisitMutWith;

pub(super) struct Module {
    /// The body of a function of `require` and `exports`.
    pub code: String,
    /// The author's line for each line of the code; 0 where there is none.
    pub lines: Vec<usize>,
    /// What it imports, and on which line.
    pub imports: Vec<(String, usize)>,
}

impl Module {
    pub fn compile(name: &str, source: String) -> Result<Self> {
        if name.ends_with(".json") {
            let text = json!(parse_json(&source).map_err(|cause| cause.at(name))?.to_string());
            return Ok(Self {
                code: format!("exports.default = JSON.parse({text});"),
                lines: Vec::new(),
                imports: Vec::new(),
            });
        }
        let quiet = Handler::with_emitter_writer(Box::new(std::io::sink()), None);
        let module = GLOBALS.set(&Globals::new(), || {
            HANDLER.set(&quiet, || HELPERS.set(&Helpers::new(false), || Self::transform(name, source)))
        })?;
        if quiet.has_errors() {
            return Err(
                error!("有无法编译成 JavaScript 的写法", "it has TypeScript that cannot be made JavaScript").at(name)
            );
        }
        Ok(module)
    }

    fn transform(name: &str, source: String) -> Result<Self> {
        let map = Lrc::<SourceMap>::default();
        let file = map.new_source_file(FileName::Anon.into(), source);
        let line = |place: BytePos| {
            file.lookup_line(place).filter(|_| place < file.end_pos + BytePos(1)).map_or(0, |line| line + 1)
        };
        let syntax = if name.ends_with("ts") { Syntax::Typescript(Default::default()) } else { Syntax::default() };
        let mut slips = Vec::new();
        let parsed = parse_file_as_module(&file, syntax, EsVersion::latest(), None, &mut slips);
        let mut program = match (parsed, slips.into_iter().next()) {
            (Err(slip), _) | (_, Some(slip)) => {
                let cause = slip.kind().msg();
                return Err(error!("语法错误：{cause}", "syntax error: {cause}")
                    .at(&format!("{name}:{}", line(slip.span().lo))));
            }
            (Ok(module), None) => Program::Module(module),
        };
        let (free, top) = (Mark::new(), Mark::new());
        program.mutate((resolver(free, top, true), strip(free, top)));

        let declarations =
            program.as_module().into_iter().flat_map(|module| &module.body).filter_map(|item| item.as_module_decl());
        let imports = declarations.filter_map(|declaration| match declaration {
            ModuleDecl::Import(import) => Some(&import.src),
            ModuleDecl::ExportAll(export) => Some(&export.src),
            ModuleDecl::ExportNamed(export) => export.src.as_ref(),
            _ => None,
        });
        let imports =
            imports.map(|import| (import.value.to_string_lossy().into_owned(), line(import.span.lo))).collect();

        program.visit_mut_with(&mut Guards::new(free));
        let (config, features) = (
            common_js::Config { no_interop: true, ..Default::default() },
            FeatureFlag { support_block_scoping: true, support_arrow: true },
        );
        program.mutate((
            common_js(Default::default(), free, config, features),
            inject_helpers(free),
            hygiene(),
            fixer(None),
        ));

        let (mut code, mut positions) = (Vec::new(), Vec::new());
        let writer = JsWriter::new(map.clone(), "\n", &mut code, Some(&mut positions));
        let mut emitter = Emitter { cfg: Config::default(), cm: map.clone(), comments: None, wr: writer };
        emitter.emit_program(&program).expect("a vector takes any bytes");
        let code = String::from_utf8(code).expect("swc writes UTF-8");
        let mut lines = vec![0; code.lines().count() + 1];
        for (place, written) in positions.into_iter().rev().filter(|(place, _)| line(*place) > 0) {
            lines[written.line as usize] = line(place);
        }
        Ok(Self { code, lines, imports })
    }
}
