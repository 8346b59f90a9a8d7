//! Runs one machine in one Durable Object: stores its rows, parks waits and starts errands.
//! The object may be evicted at any await, so only what is in storage counts.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, VecDeque};
use std::pin::pin;
use std::rc::Rc;

use futures::channel::oneshot;
use futures::future::{Either, select};

use super::idle::{self, IDLE, Resident};
use super::machine::{Effects, Machine};
use crate::game::Millis;
use crate::platform::{Fault, LogEvent, ObjectPlatform, Platform, Rows};

/// A machine that knows how to start from storage and how its errands are run.
#[allow(async_fn_in_trait, reason = "Workers are single-threaded, so no future need be Send")]
pub trait Hosted: Machine + Sized + 'static {
    fn open(rows: &Rows, platform: &impl Platform) -> Result<Self, Fault>;

    async fn run(
        errand: Self::Errand,
        platform: &impl Platform,
    ) -> Result<Option<Self::Report>, Fault>;

    /// How many waits may be parked on a topic. At the limit, the oldest returns as a timeout.
    fn max_parked(topic: &str) -> usize;
}

pub struct Host<M, R> {
    object: R,
    machine: RefCell<Option<M>>,
    armed: Cell<Option<Millis>>,
    stepped_at: Cell<Millis>,
    parked: RefCell<HashMap<String, VecDeque<oneshot::Sender<()>>>>,
    errands_out: Cell<usize>,
}

impl<M, R> Resident for Host<M, R> {
    fn stays_open(&self, now: Millis) -> bool {
        let is_busy = self.errands_out.get() > 0 || !self.parked.borrow().is_empty();
        if !is_busy && self.stepped_at.get() + IDLE <= now {
            self.machine.take();
        }
        self.machine.borrow().is_some()
    }
}

impl<M: Hosted, R: ObjectPlatform> Host<M, R> {
    pub fn new(object: R) -> Rc<Self> {
        Rc::new(Self {
            object,
            machine: RefCell::default(),
            armed: Cell::default(),
            stepped_at: Cell::default(),
            parked: RefCell::default(),
            errands_out: Cell::default(),
        })
    }

    pub fn object(&self) -> &R {
        &self.object
    }

    /// Applies what is due, makes one change, and stores all of it before anyone is told.
    pub async fn step<T>(
        self: &Rc<Self>,
        change: impl FnOnce(&mut M, Millis) -> T,
    ) -> Result<T, Fault> {
        self.open().await?;
        let now = self.object.platform().now();
        // Taken out, so that a failure below leaves nothing in memory that storage lacks.
        let mut machine =
            self.machine.take().ok_or(Fault::Retryable("the object is not open".into()))?;
        machine.wake(now);
        let changed = change(&mut machine, now);
        machine.wake(now);
        let effects = machine.effects(&|tag| self.object.has_socket(tag), now)?;
        self.store(&effects, machine.next_alarm(), now)?;
        self.machine.replace(Some(machine));
        self.stepped_at.set(now);
        self.carry_out(effects);
        Ok(changed)
    }

    /// Looks at the machine as the last step left it, and at that step's time.
    pub fn look<T>(&self, view: impl FnOnce(&M, Millis) -> T) -> Result<T, Fault> {
        let machine = self.machine.borrow();
        let machine = machine.as_ref().ok_or(Fault::Retryable("the object is not open".into()))?;
        Ok(view(machine, self.stepped_at.get()))
    }

    pub async fn on_alarm(self: &Rc<Self>) -> Result<(), Fault> {
        self.open().await?;
        self.armed.set(None);
        self.step(|_, _| ()).await
    }

    /// Parks while `until` names an instant that is still ahead. Returns whether it parked at all.
    pub async fn park(
        self: &Rc<Self>,
        topic: &str,
        until: impl Fn(&M, Millis) -> Option<Millis>,
    ) -> Result<bool, Fault> {
        let mut parked = false;
        loop {
            let left = self.look(|machine, now| until(machine, now).map(|at| at - now))?;
            let Some(left) = left.filter(|&left| left > Millis::ZERO) else { return Ok(parked) };
            parked = true;
            let was_displaced = matches!(
                select(self.listen(topic), pin!(self.object.platform().sleep(left))).await,
                Either::Left((Err(oneshot::Canceled), _))
            );
            self.drop_ended_waits(topic);
            self.step(|_, _| ()).await?;
            if was_displaced {
                return Ok(parked);
            }
        }
    }

    async fn open(self: &Rc<Self>) -> Result<(), Fault> {
        if self.machine.borrow().is_none() {
            let armed = self.object.alarm().await?;
            if self.machine.borrow().is_none() {
                let now = self.object.platform().now();
                idle::admit(Rc::<Self>::downgrade(self), now);
                self.stepped_at.set(now);
                self.machine.replace(Some(M::open(&self.object.rows()?, self.object.platform())?));
                self.armed.set(armed);
            }
        }
        Ok(())
    }

    fn store(
        &self,
        effects: &Effects<M::Errand>,
        alarm: Option<Millis>,
        now: Millis,
    ) -> Result<(), Fault> {
        if effects.wipe {
            self.object.wipe()?;
            self.armed.set(None);
        }
        if !effects.writes.is_empty() {
            self.object.write(&effects.writes)?;
        }
        // The runtime can stall on an alarm that is set for the present instant.
        let alarm = alarm.map(|at| at.max(now + Millis(1)));
        // One that is set too early does no harm, and setting it at every action would cost a write.
        let will_do = |(armed, alarm)| now < armed && armed <= alarm;
        if alarm != self.armed.get() && !self.armed.get().zip(alarm).is_some_and(will_do) {
            self.object.set_alarm(alarm)?;
            self.armed.set(alarm);
        }
        Ok(())
    }

    fn carry_out(self: &Rc<Self>, effects: Effects<M::Errand>) {
        for topic in &effects.woken {
            for waiter in self.parked.borrow_mut().remove(&**topic).into_iter().flatten() {
                waiter.send(()).ok();
            }
        }
        effects.pushes.iter().for_each(|(tag, text)| self.object.push(tag, text));
        effects.log.into_iter().for_each(|event| self.object.platform().log(event));
        for errand in effects.errands {
            self.errands_out.update(|out| out + 1);
            self.object.spawn(Box::pin(self.clone().run_errand(errand)));
        }
    }

    /// A failure is only logged: the machine has already set the time of its next try.
    async fn run_errand(self: Rc<Self>, errand: M::Errand) {
        let reported = match M::run(errand, self.object.platform()).await {
            Ok(Some(report)) => self.step(|machine, now| machine.take_report(report, now)).await,
            other => other.map(drop),
        };
        self.errands_out.update(|out| out - 1);
        if let Err(fault) = reported {
            self.object.platform().log(LogEvent::ErrandFailed { fault: fault.to_string() });
        }
    }

    fn listen(&self, topic: &str) -> oneshot::Receiver<()> {
        let (sender, receiver) = oneshot::channel();
        let mut parked = self.parked.borrow_mut();
        let waiters = parked.entry(topic.into()).or_default();
        waiters.push_back(sender);
        if waiters.len() > M::max_parked(topic) {
            waiters.pop_front();
        }
        receiver
    }

    fn drop_ended_waits(&self, topic: &str) {
        let mut parked = self.parked.borrow_mut();
        let Some(waiters) = parked.get_mut(topic) else { return };
        waiters.retain(|waiter| !waiter.is_canceled());
        if waiters.is_empty() {
            parked.remove(topic);
        }
    }
}
