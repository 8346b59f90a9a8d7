//! Durable Objects in memory: storage and an alarm that last, and a host that can be evicted.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use futures::channel::oneshot;
use futures::future::{AbortHandle, LocalBoxFuture, abortable};

use super::{Chaos, Outage, World};
use crate::game::{MatchId, Millis};
use crate::league::contest::ContestId;
use crate::league::region::Region;
use crate::objects::Host;
use crate::objects::lobby::{self, Lobby};
use crate::objects::match_object::{self, MatchObject};
use crate::objects::room::{self, RoomObject};
use crate::platform::{Fault, ObjectPlatform, Platform, Rows};

pub const LOBBY: &str = "lobby";

pub struct Object {
    world: World,
    name: String,
    pub rows: RefCell<BTreeMap<String, String>>,
    alarm: Cell<Option<Millis>>,
    awake: RefCell<Option<Awake>>,
    tasks: RefCell<BTreeMap<u64, AbortHandle>>,
}

#[derive(Clone)]
enum Awake {
    Match(Rc<Host<MatchObject, Rc<Object>>>),
    Lobby(Rc<Host<Lobby, Rc<Object>>>),
    Room(Rc<Host<RoomObject, Rc<Object>>>),
}

impl Object {
    pub fn new(world: World, name: &str) -> Rc<Self> {
        let (rows, alarm, awake, tasks) = Default::default();
        Rc::new(Self { world, name: name.into(), rows, alarm, awake, tasks })
    }

    pub fn region(&self) -> Option<Region> {
        self.world.region()
    }

    /// The call runs to its end whether or not its caller stays, unless the object is evicted.
    pub async fn call(self: &Rc<Self>, message: String) -> Result<String, Fault> {
        if let Some((Outage::Stopped, _)) = self.world.outage() {
            return Err(Fault::Retryable("the arena is stopped".into()));
        }
        let (sender, reply) = oneshot::channel();
        let awake = self.wake();
        self.spawn(Box::pin(async move {
            let reply = match awake {
                Awake::Match(host) => match_object::serve(&host, &message).await,
                Awake::Lobby(host) => lobby::serve(&host, &message).await,
                Awake::Room(host) => room::serve(&host, &message).await,
            };
            sender.send(reply).ok();
        }));
        reply.await.map_err(|_| Fault::Retryable("the object was reset".into()))?
    }

    pub fn evict(&self) {
        self.awake.take();
        self.tasks.take().values().for_each(AbortHandle::abort);
    }

    fn wake(self: &Rc<Self>) -> Awake {
        if self.world.strikes(|chaos| chaos.eviction) {
            self.evict();
        }
        let start = || match self.name.as_str() {
            LOBBY => Awake::Lobby(Host::new(self.clone())),
            name if ContestId::parse(name).is_some() => Awake::Room(Host::new(self.clone())),
            _ => Awake::Match(Host::new(self.clone())),
        };
        self.awake.borrow_mut().get_or_insert_with(start).clone()
    }

    fn check_disk(&self) -> Result<(), Fault> {
        match self.world.outage() {
            Some((Outage::DiskFull, _)) => Err(Fault::of_disk("ENOSPC".into())),
            _ => Ok(()),
        }
    }

    async fn ring_at(self: Rc<Self>, at: Millis) {
        let late = if self.world.strikes(|chaos| chaos.late_alarm) {
            self.world.up_to(Chaos::LONGEST_DELAY)
        } else {
            Millis::ZERO
        };
        self.world.sleep(at - self.world.now() + late).await;
        // The platform tries an alarm again until it can run.
        while let Some((_, ends)) = self.world.outage() {
            self.world.sleep(ends - self.world.now()).await;
        }
        if self.alarm.get() != Some(at) {
            return;
        }
        self.alarm.set(None);
        // The Lobby's checks make up for a match's lost alarm. Nothing but a call would wake another object, so theirs are never lost.
        if MatchId::parse(&self.name).is_some() && self.world.strikes(|chaos| chaos.lost_alarm) {
            return self.evict();
        }
        for _ in 0..=u8::from(self.world.strikes(|chaos| chaos.doubled_alarm)) {
            self.world.count(|usage| usage.alarms += 1);
            let rung = match self.wake() {
                Awake::Match(host) => host.on_alarm().await,
                Awake::Lobby(host) => host.on_alarm().await,
                Awake::Room(host) => host.on_alarm().await,
            };
            rung.unwrap_or_else(|fault| {
                self.world.print(&serde_json::json!({ "alarm_failed": fault }))
            });
        }
    }
}

impl ObjectPlatform for Rc<Object> {
    type Platform = World;

    fn platform(&self) -> &World {
        &self.world
    }

    fn rows(&self) -> Result<Rows, Fault> {
        self.world.count(|usage| usage.loads += 1);
        Ok(self.rows.borrow().clone().into_iter().collect())
    }

    fn write(&self, writes: &[(String, Option<String>)]) -> Result<(), Fault> {
        self.check_disk()?;
        self.world.count(|usage| usage.object_rows_written += writes.len());
        for (key, value) in writes.iter().cloned() {
            match value {
                Some(value) => self.rows.borrow_mut().insert(key, value),
                None => self.rows.borrow_mut().remove(&key),
            };
        }
        Ok(())
    }

    fn wipe(&self) -> Result<(), Fault> {
        self.check_disk()?;
        self.rows.take();
        self.alarm.set(None);
        Ok(())
    }

    async fn alarm(&self) -> Result<Option<Millis>, Fault> {
        Ok(self.alarm.get())
    }

    fn set_alarm(&self, at: Option<Millis>) -> Result<(), Fault> {
        self.check_disk()?;
        self.world.count(|usage| usage.object_rows_written += 1);
        self.alarm.set(at);
        if let Some(at) = at {
            self.world.spawn(self.clone().ring_at(at));
        }
        Ok(())
    }

    fn has_socket(&self, _: &str) -> bool {
        false
    }

    fn push(&self, _: &str, _: &str) {}

    fn close_sockets(&self, _: &str) {}

    fn spawn(&self, task: LocalBoxFuture<'static, ()>) {
        let (object, id, (task, handle)) = (self.clone(), self.world.serial(), abortable(task));
        self.tasks.borrow_mut().insert(id, handle);
        self.world.spawn(async move {
            task.await.ok();
            object.tasks.borrow_mut().remove(&id);
        });
    }
}
