//! Runs a program in QuickJS, which has no files, network or timers. Each thread has engines of its own.

use crate::kernel::hash::portable_hash;
use crate::{Result, Text, error};
use rquickjs::{CatchResultExt, Context, Function, Object, Runtime};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

const MEMORY_BYTES: usize = 256 << 20;
/// Half of a spawned thread's stack.
const STACK_BYTES: usize = 1 << 20;
/// The compiler's guards stop a loop long before this. It is for what they cannot see, such as a regular expression.
const PATIENCE: Duration = Duration::from_secs(30);
const MOST_KEPT: usize = 4;

pub(super) struct Engine {
    pub text: String,
    hash: u64,
}

struct Running {
    hash: u64,
    context: Context,
    /// When the engine first looked up from the present call.
    began: Rc<Cell<Option<Instant>>>,
}

thread_local! {
    static RUNNING: RefCell<Vec<Running>> = RefCell::default();
}

fn failed(cause: impl ToString) -> crate::Error {
    let cause = cause.to_string();
    let cause = cause.lines().next().unwrap_or_default();
    // QuickJS lets no script catch some of these.
    if ["string too long", "out of memory"].iter().any(|sign| cause.contains(sign)) {
        return error!("用掉的内存太多", "it uses too much memory");
    }
    error!("JS 引擎出错：{cause}", "the JS engine failed: {cause}")
}

impl Engine {
    pub fn new(text: String) -> Self {
        Self { hash: portable_hash(&text), text }
    }

    fn start(&self) -> Result<Running> {
        let (runtime, began) = (Runtime::new().map_err(failed)?, Rc::new(Cell::new(None)));
        runtime.set_memory_limit(MEMORY_BYTES);
        runtime.set_max_stack_size(STACK_BYTES);
        let clock = began.clone();
        runtime.set_interrupt_handler(Some(Box::new(move || {
            let began = clock.get().unwrap_or_else(Instant::now);
            clock.set(Some(began));
            began.elapsed() > PATIENCE
        })));
        let context = Context::full(&runtime).map_err(failed)?;
        context.with(|scope| {
            let set_up = || {
                let console = Object::new(scope.clone())?;
                let print = |line: String| crate::terminal::options::Options::get().say(&Text::plain(line));
                console.set("log", Function::new(scope.clone(), print)?)?;
                scope.globals().set("console", console)?;
                scope.globals().set("call", scope.eval::<Object<'_>, _>(&*self.text)?.get::<_, Function<'_>>("call")?)
            };
            set_up().catch(&scope).map_err(failed)
        })?;
        Ok(Running { hash: self.hash, context, began })
    }

    pub fn call(&self, task: &str, spec: &str, order: &str) -> Result<String> {
        RUNNING.with_borrow_mut(|all| {
            let kept = all.iter().position(|running| running.hash == self.hash).map(|place| all.remove(place));
            let running = kept.map_or_else(|| self.start(), Ok)?;
            running.began.set(None);
            let answer = running.context.with(|scope| {
                let call = || scope.globals().get::<_, Function<'_>>("call")?.call::<_, String>((task, spec, order));
                call().catch(&scope).map_err(failed)
            });
            if running.began.get().is_some_and(|began| began.elapsed() > PATIENCE) {
                let seconds = PATIENCE.as_secs();
                return Err(error!("一局或一步用了超过 {seconds} 秒", "one game or step took over {seconds} seconds"));
            }
            // An engine whose kernel has failed may be out of memory, so it is not used again.
            if answer.as_ref().is_ok_and(|answer| answer.starts_with(r#"{"Ok""#)) {
                all.truncate(MOST_KEPT - 1);
                all.insert(0, running);
            }
            answer
        })
    }
}
