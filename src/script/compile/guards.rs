//! Rewrites what could differ between engines, or never end, into calls to `web/kernel/guards.js`.
//!
//! A browser cannot interrupt its own main thread, so the code must count its own work.

use swc_core::common::util::take::Take;
use swc_core::common::{DUMMY_SP, Mark, Span, Spanned, SyntaxContext};
use swc_core::ecma::ast::*;
use swc_core::ecma::utils::ExprFactory;
use swc_core::ecma::visit::{VisitMut, VisitMutWith};

pub(super) const FUEL: &str = "ashdeck$fuel";
/// The runtime's own versions of these take the engine's place.
const REPLACED: [&str; 3] = ["Math", "console", "structuredClone"];
const GUARDS: [&str; 5] = ["spent", "absent", "power", "weigh", "thrown"];
/// The globals that are the same everywhere.
const STANDARD: &str = "undefined NaN Infinity arguments Object Array String Number Boolean BigInt Symbol JSON RegExp Reflect Proxy \
    Map Set WeakMap WeakSet Error TypeError RangeError SyntaxError ReferenceError ArrayBuffer DataView Int8Array Uint8Array \
    Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float32Array Float64Array BigInt64Array BigUint64Array \
    parseInt parseFloat isNaN isFinite encodeURIComponent decodeURIComponent";
/// Methods that can make something long without a loop.
const ALLOCATING: &str = "from fill concat repeat padStart padEnd slice flat join split";

/// The pattern that binds the runtime's guards to the names used here.
pub(super) fn given() -> String {
    Vec::from_iter(REPLACED.map(str::to_owned).into_iter().chain(GUARDS.map(|name| format!("{name}: ashdeck${name}"))))
        .join(", ")
}

pub(super) struct Guards {
    /// The context of a name that the file does not declare.
    free: SyntaxContext,
}

impl Guards {
    pub fn new(free: Mark) -> Self {
        Self { free: SyntaxContext::empty().apply_mark(free) }
    }

    fn call(&self, guard: &str, span: Span, arguments: Vec<Expr>) -> Expr {
        let name = Ident::new(format!("ashdeck${guard}").into(), span, self.free);
        name.as_call(span, arguments.into_iter().map(ExprFactory::as_arg).collect())
    }

    /// `--fuel < 0 && spent()`
    fn tick(&self, span: Span) -> Expr {
        let fuel = Ident::new(FUEL.into(), span, self.free);
        let less = UpdateExpr { span, op: UpdateOp::MinusMinus, prefix: true, arg: fuel.into() };
        less.make_bin(BinaryOp::Lt, 0.0).make_bin(BinaryOp::LogicalAnd, self.call("spent", span, Vec::new()))
    }

    fn is_foreign(&self, expression: &Expr) -> bool {
        let is_known = |name: &str| STANDARD.split(' ').chain(REPLACED).any(|own| own == name);
        expression.as_ident().is_some_and(|name| name.ctxt == self.free && !is_known(&name.sym))
    }

    fn absent(&self, name: &str, span: Span) -> Expr {
        self.call("absent", span, vec![name.into()])
    }
}

fn method_of(call: &CallExpr) -> Option<&str> {
    Some(&call.callee.as_expr()?.as_member()?.prop.as_ident()?.sym)
}

impl VisitMut for Guards {
    fn visit_mut_stmt(&mut self, statement: &mut Stmt) {
        statement.visit_mut_children_with(self);
        match statement {
            Stmt::While(WhileStmt { span, body, .. })
            | Stmt::DoWhile(DoWhileStmt { span, body, .. })
            | Stmt::For(ForStmt { span, body, .. })
            | Stmt::ForIn(ForInStmt { span, body, .. })
            | Stmt::ForOf(ForOfStmt { span, body, .. }) => {
                let stmts = vec![self.tick(*span).into_stmt(), (**body).take()];
                **body = BlockStmt { span: DUMMY_SP, stmts, ..BlockStmt::default() }.into();
            }
            Stmt::Throw(ThrowStmt { span, arg }) => **arg = self.call("thrown", *span, vec![(**arg).take()]),
            _ => {}
        }
    }

    fn visit_mut_function_body(&mut self, body: &mut FunctionBody) {
        body.visit_mut_children_with(self);
        body.stmts.insert(0, self.tick(body.span).into_stmt());
    }

    fn visit_mut_arrow_function_body(&mut self, body: &mut ArrowFunctionBody) {
        body.visit_mut_children_with(self);
        if let ArrowFunctionBody::Expr(value) = body {
            **value = SeqExpr { span: value.span(), exprs: vec![self.tick(value.span()).into(), value.take()] }.into();
        }
    }

    fn visit_mut_expr(&mut self, expression: &mut Expr) {
        let span = expression.span();
        if let Expr::Unary(UnaryExpr { op: UnaryOp::TypeOf, arg, .. }) = expression
            && self.is_foreign(arg)
        {
            return *expression = "undefined".into();
        }
        expression.visit_mut_children_with(self);
        let allocates = |call: &CallExpr| {
            let is_array = call.callee.as_expr().is_some_and(|callee| callee.is_ident_ref_to("Array"));
            is_array || method_of(call).is_some_and(|method| ALLOCATING.split(' ').any(|own| own == method))
        };
        match expression {
            Expr::Ident(name) if self.is_foreign(&name.clone().into()) => *expression = self.absent(&name.sym, span),
            Expr::Call(call)
                if method_of(call)
                    .is_some_and(|method| method == "localeCompare" || method.starts_with("toLocale")) =>
            {
                *expression = self.absent(method_of(call).unwrap_or_default(), span);
            }
            Expr::Bin(BinExpr { op: BinaryOp::Exp, left, right, .. }) => {
                *expression = self.call("power", span, vec![(**left).take(), (**right).take()]);
            }
            Expr::Assign(AssignExpr { op: AssignOp::ExpAssign, .. }) => *expression = self.absent("**=", span),
            Expr::Call(call) if allocates(call) => {
                // `Array.from({ length })` says its size beforehand.
                let is_from = method_of(call) == Some("from");
                if let Some(first) = call.args.first_mut().filter(|first| is_from && first.spread.is_none()) {
                    *first.expr = self.call("weigh", span, vec![(*first.expr).take()]);
                }
                *expression = self.call("weigh", span, vec![expression.take()]);
            }
            Expr::New(NewExpr { callee, .. }) if callee.as_ident().is_some_and(|name| name.sym.ends_with("Array")) => {
                *expression = self.call("weigh", span, vec![expression.take()]);
            }
            Expr::Array(list) if list.elems.iter().flatten().any(|item| item.spread.is_some()) => {
                *expression = self.call("weigh", span, vec![expression.take()]);
            }
            _ => {}
        }
    }
}
