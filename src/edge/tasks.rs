//! Runs the future of a request or a call, in place of `wasm-bindgen-futures`, for three reasons.
//!
//! That crate makes two closures for each await and a microtask for each poll, which makes a read
//! 11% slower. When a client hangs up, the runtime drops its request and tells nobody:
//! the promise never settles, and that crate would hold the future for ever. And if this
//! instance dies, that crate leaves its callers waiting, where here their promises are rejected.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};

use futures::channel::oneshot;
use futures::future::LocalBoxFuture;
use wasm_bindgen::prelude::*;
use worker::js_sys::Date;
use worker::wasm_bindgen_futures::spawn_local;

/// Well past the longest wait, and a stalled database's retries.
const ABANDONED_AFTER_MS: f64 = 300_000.0;

type Settled = Result<JsValue, JsValue>;

struct Task {
    future: LocalBoxFuture<'static, Settled>,
    waker: Waker,
    outcome: Rc<Resolvers>,
    started_ms: f64,
}

struct TaskId(u32);

thread_local! {
    static LAST_ID: Cell<u32> = Cell::default();
    /// Oldest first.
    static TASKS: RefCell<BTreeMap<u32, Task>> = RefCell::default();
    static AWAITED: RefCell<BTreeMap<u32, oneshot::Sender<Settled>>> = RefCell::default();
    static SETTLE: Closure<dyn Fn(u32, bool, JsValue)> = Closure::new(settle);
    /// The outcome of the task that is being polled.
    static POLLED: RefCell<Option<Rc<Resolvers>>> = RefCell::default();
    /// Set while a promise's callback is all that is running, so that its task can go on at once.
    static MAY_POLL: Cell<bool> = Cell::default();
}

#[wasm_bindgen(inline_js = "export function watch(promise, id, settle, outcome) {
  const state = globalThis.__worker_init_state, instance = state.instanceId;
  const resume = (isFulfilled, value) => {
    try {
      settle(id, isFulfilled, value);
      if (state.instanceId !== instance) throw new Error('The wasm instance was replaced.');
    } catch (error) {
      outcome?.reject(error);
    }
  };
  promise.then((value) => resume(true, value), (error) => resume(false, error));
}")]
extern "C" {
    fn watch(
        promise: JsValue,
        id: u32,
        settle: &Closure<dyn Fn(u32, bool, JsValue)>,
        outcome: Option<&Resolvers>,
    );
}

#[wasm_bindgen]
extern "C" {
    type Resolvers;
    #[wasm_bindgen(js_namespace = Promise, js_name = withResolvers)]
    fn with_resolvers() -> Resolvers;
    #[wasm_bindgen(method, getter)]
    fn promise(this: &Resolvers) -> JsValue;
    #[wasm_bindgen(method)]
    fn resolve(this: &Resolvers, value: JsValue);
    #[wasm_bindgen(method)]
    fn reject(this: &Resolvers, error: JsValue);
}

/// The future's value if it has one at once, and otherwise a promise of it.
pub fn run(future: impl Future<Output = Settled> + 'static) -> Settled {
    let id = next_id();
    let (future, waker) = (Box::pin(future), Waker::from(Arc::new(TaskId(id))));
    let mut task = Task { future, waker, outcome: Rc::new(with_resolvers()), started_ms: 0.0 };
    if let Poll::Ready(settled) = task.poll() {
        return settled;
    }
    task.started_ms = Date::now();
    drop_tasks_from_before(task.started_ms - ABANDONED_AFTER_MS);
    let promise = task.outcome.promise();
    TASKS.with_borrow_mut(|tasks| tasks.insert(id, task));
    Ok(promise)
}

impl Task {
    fn poll(&mut self) -> Poll<Settled> {
        let outer = POLLED.replace(Some(self.outcome.clone()));
        let polled = self.future.as_mut().poll(&mut Context::from_waker(&self.waker));
        POLLED.set(outer);
        polled
    }
}

/// Awaits the promise that a call into JavaScript returned, unless the call threw.
pub async fn settled(promise: Settled) -> Settled {
    let (promise, id, (sender, receiver)) = (promise?, next_id(), oneshot::channel());
    AWAITED.with_borrow_mut(|awaited| awaited.insert(id, sender));
    let outcome = POLLED.with_borrow(Clone::clone);
    SETTLE.with(|settle| watch(promise, id, settle, outcome.as_deref()));
    receiver.await.unwrap_or(Err(JsValue::UNDEFINED))
}

fn settle(id: u32, is_fulfilled: bool, value: JsValue) {
    let Some(sender) = AWAITED.with_borrow_mut(|awaited| awaited.remove(&id)) else { return };
    MAY_POLL.set(true);
    sender.send(if is_fulfilled { Ok(value) } else { Err(value) }).ok();
    MAY_POLL.set(false);
}

impl Wake for TaskId {
    fn wake(self: Arc<Self>) {
        let id = self.0;
        if MAY_POLL.take() { poll(id) } else { spawn_local(async move { poll(id) }) }
    }
}

fn poll(id: u32) {
    let Some(mut task) = TASKS.with_borrow_mut(|tasks| tasks.remove(&id)) else { return };
    match task.poll() {
        Poll::Ready(Ok(value)) => task.outcome.resolve(value),
        Poll::Ready(Err(error)) => task.outcome.reject(error),
        Poll::Pending => drop(TASKS.with_borrow_mut(|tasks| tasks.insert(id, task))),
    }
}

fn drop_tasks_from_before(ms: f64) {
    let oldest = |tasks: &mut BTreeMap<u32, Task>| {
        Some(tasks.first_entry().filter(|oldest| oldest.get().started_ms < ms)?.remove())
    };
    if std::iter::from_fn(|| TASKS.with_borrow_mut(oldest)).count() > 0 {
        AWAITED.with_borrow_mut(|awaited| awaited.retain(|_, sender| !sender.is_canceled()));
    }
}

fn next_id() -> u32 {
    LAST_ID.set(LAST_ID.get().wrapping_add(1));
    LAST_ID.get()
}
