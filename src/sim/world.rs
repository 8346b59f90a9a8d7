//! `Platform` in memory. One seed fixes every random choice, so a run can be repeated exactly.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use fastrand::Rng;
use futures::FutureExt;
use futures::channel::oneshot;
use futures::executor::{LocalPool, LocalSpawner};
use futures::task::LocalSpawnExt;
use serde_json::Value;

use super::isolate::{Destination, Isolate};
use super::objects::{LOBBY, Object};
use super::{Chaos, Outage, database, distance, libraries};
use crate::game::Millis;
use crate::judge::remote::Reply;
use crate::judge::sense::{Model, ModelError, Reader, Reading};
use crate::league::region::Region;
use crate::platform::{
    Address, Fault, KnownMatches, LibraryCall, ModelJudge, ObjectPlatform, Platform, Rows,
    Statement,
};

const START: Millis = Millis(1_800_000_000_000);

/// The world, as one isolate reaches it.
#[derive(Clone)]
pub struct World(Rc<Inner>, Rc<Isolate>);

struct Inner {
    now: Cell<Millis>,
    serial: Cell<u64>,
    timers: RefCell<BTreeMap<(Millis, u64), oneshot::Sender<()>>>,
    spawner: LocalSpawner,
    rng: RefCell<Rng>,
    vars: BTreeMap<String, String>,
    chaos: Cell<Chaos>,
    /// The latest, and when it ends.
    outage: Cell<Option<(Outage, Millis)>>,
    reader: Cell<Option<&'static dyn Reader>>,
    usage: Cell<Usage>,
    log: RefCell<Vec<Value>>,
    database: rusqlite::Connection,
    database_region: Cell<Option<Region>>,
    objects: RefCell<BTreeMap<String, Rc<Object>>>,
}

/// What has been asked of the platform so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    pub lobby_calls: usize,
    pub match_calls: usize,
    pub room_calls: usize,
    pub alarms: usize,
    /// How often an object has read all its rows.
    pub loads: usize,
    /// Setting an alarm counts as a row, as it does on Cloudflare.
    pub object_rows_written: usize,
    pub database_calls: usize,
}

/// All that an arena has stored, at one instant.
pub struct Snapshot {
    pub now: Millis,
    /// D1, as SQL.
    pub database: String,
    pub objects: BTreeMap<String, Rows>,
}

impl World {
    /// Runs `story` in a new world. Fails if it waits for something that can never happen.
    pub fn run<T: 'static>(
        seed: u64,
        vars: &[(&str, &str)],
        story: impl AsyncFnOnce(World) -> T + 'static,
    ) -> Result<T, String> {
        let empty = Snapshot { now: START, database: String::new(), objects: BTreeMap::new() };
        Self::resume(empty, seed, vars, story)
    }

    /// As `run`, on what an earlier version stored. Each object's alarm rings at once.
    pub fn resume<T: 'static>(
        snapshot: Snapshot,
        seed: u64,
        vars: &[(&str, &str)],
        story: impl AsyncFnOnce(World) -> T + 'static,
    ) -> Result<T, String> {
        let mut pool = LocalPool::new();
        let (serial, timers, chaos, outage, reader, usage, log, objects) = Default::default();
        let inner = Inner {
            now: Cell::new(snapshot.now),
            spawner: pool.spawner(),
            rng: RefCell::new(Rng::with_seed(seed)),
            vars: vars.iter().map(|&(name, value)| (name.into(), value.into())).collect(),
            database: database::open(&snapshot.database).map_err(|error| error.to_string())?,
            database_region: Cell::new(None),
            serial,
            timers,
            chaos,
            outage,
            reader,
            usage,
            log,
            objects,
        };
        let world = Self(Rc::new(inner), Rc::default());
        for (name, rows) in snapshot.objects {
            let object = Object::new(world.clone(), &name);
            object.rows.borrow_mut().extend(rows);
            object.set_alarm(Some(snapshot.now)).map_err(|fault| fault.to_string())?;
            world.0.objects.borrow_mut().insert(name, object);
        }
        let teller = world.clone();
        let (task, mut ending) = async move { story(teller).await }.remote_handle();
        world.spawn(task);
        let ending = loop {
            pool.run_until_stalled();
            if let Some(ending) = (&mut ending).now_or_never() {
                break Ok(ending);
            }
            let Some(((at, _), timer)) = world.0.timers.borrow_mut().pop_first() else {
                break Err("the story is stuck".into());
            };
            if timer.send(()).is_ok() {
                world.0.now.set(at);
            }
        };
        // Objects and the world point at each other.
        world.0.objects.take().values().for_each(|object| object.evict());
        ending
    }

    pub fn spawn(&self, task: impl Future<Output = ()> + 'static) {
        self.0.spawner.spawn_local(task).ok();
    }

    /// The same world, through an isolate that remembers nothing yet.
    pub fn new_isolate(&self, region: Option<Region>) -> Self {
        Self(self.0.clone(), Rc::new(Isolate { region, ..Isolate::default() }))
    }

    /// The trips that this isolate has made in series since it was last asked.
    pub fn take_trips(&self) -> Vec<Destination> {
        self.1.trips_in_series.take()
    }

    pub fn set_database_region(&self, region: Region) {
        self.0.database_region.set(Some(region));
    }

    pub fn set_chaos(&self, chaos: Chaos) {
        self.0.chaos.set(chaos);
    }

    /// Puts something else in the place of the judge's model.
    pub fn set_reader(&self, reader: &'static dyn Reader) {
        self.0.reader.set(Some(reader));
    }

    pub fn usage(&self) -> Usage {
        self.0.usage.get()
    }

    pub fn logged(&self) -> Vec<Value> {
        self.0.log.borrow().clone()
    }

    /// The storage of each object that has any, by the object's name.
    pub fn stored(&self) -> BTreeMap<String, Rows> {
        let objects = self.0.objects.borrow();
        let stored = objects
            .iter()
            .map(|(name, object)| (name.clone(), Rows::from_iter(object.rows.borrow().clone())));
        stored.filter(|(_, rows)| !rows.is_empty()).collect()
    }

    /// Queries the database with no delay or injected fault.
    pub fn inspect(&self, sql: &'static str) -> Result<Vec<Value>, Fault> {
        let rows = self.commit(&[Statement { sql, params: Vec::new() }])?;
        Ok(serde_json::from_str(&rows.concat())?)
    }

    /// As a deploy does.
    pub fn evict_all(&self) {
        self.0.objects.borrow().values().for_each(|object| object.evict());
    }

    /// Returns when the outage is over.
    pub async fn suffer(&self, outage: Outage, length: Millis) {
        self.0.outage.set(Some((outage, self.now() + length)));
        if outage == Outage::Stopped {
            self.evict_all();
        }
        self.sleep(length).await;
    }

    /// The outage that is going on, and when it ends.
    pub(super) fn outage(&self) -> Option<(Outage, Millis)> {
        self.0.outage.get().filter(|&(_, ends)| self.now() < ends)
    }

    pub fn up_to(&self, longest: Millis) -> Millis {
        Millis(self.0.rng.borrow_mut().u64(..=longest.0))
    }

    pub(super) fn strikes(&self, chance: impl Fn(Chaos) -> f64) -> bool {
        self.0.rng.borrow_mut().f64() < chance(self.0.chaos.get())
    }

    pub(super) fn serial(&self) -> u64 {
        self.0.serial.replace(self.0.serial.get() + 1)
    }

    pub(super) fn count(&self, change: impl FnOnce(&mut Usage)) {
        let mut usage = self.usage();
        change(&mut usage);
        self.0.usage.set(usage);
    }

    fn commit(&self, statements: &[Statement]) -> Result<Vec<String>, Fault> {
        database::transact(&self.0.database, statements)
            .map_err(|error| Fault::of_database(error.to_string(), self.now()))
    }

    /// An object is held in the region that its first message asks for, or else comes from.
    fn object(&self, name: &str, hint: Option<Region>) -> Rc<Object> {
        let create = || Object::new(self.new_isolate(hint.or(self.region())), name);
        self.0.objects.borrow_mut().entry(name.into()).or_insert_with(create).clone()
    }

    async fn deliver(&self, object: Rc<Object>, message: &str) -> Result<String, Fault> {
        self.travel(object.region(), |chaos| chaos.lost_message).await?;
        if self.strikes(|chaos| chaos.repeated_message) {
            let (world, object, message) = (self.clone(), object.clone(), message.to_owned());
            self.spawn(async move {
                world.sleep(world.up_to(Chaos::LONGEST_DELAY)).await;
                object.call(message).await.ok();
            });
        }
        let reply = object.call(message.into()).await?;
        self.travel(object.region(), |chaos| chaos.lost_reply).await.map(|()| reply)
    }

    /// One way over the network, to or from `far_end`. It is sometimes held up, and may be lost.
    async fn travel(
        &self,
        far_end: Option<Region>,
        loss: impl Fn(Chaos) -> f64,
    ) -> Result<(), Fault> {
        let delay =
            if self.strikes(|chaos| chaos.delay) { Chaos::LONGEST_DELAY } else { Millis(2) };
        self.sleep(distance::one_way(self.region(), far_end) + self.up_to(delay)).await;
        if self.strikes(loss) {
            Err(Fault::Retryable("Network connection lost".into()))
        } else {
            Ok(())
        }
    }
}

impl Platform for World {
    fn now(&self) -> Millis {
        self.0.now.get()
    }

    fn random(&self) -> Result<[u8; 32], Fault> {
        Ok(std::array::from_fn(|_| self.0.rng.borrow_mut().u8(..)))
    }

    fn var(&self, name: &str) -> Option<String> {
        self.0.vars.get(name).cloned()
    }

    fn var_names(&self) -> Vec<String> {
        self.0.vars.keys().cloned().collect()
    }

    fn print(&self, line: &Value) {
        self.0.log.borrow_mut().push(line.clone());
    }

    fn region(&self) -> Option<Region> {
        self.1.region
    }

    fn known_matches(&self) -> Rc<KnownMatches> {
        self.1.known_matches.clone()
    }

    async fn ask_library(&self, call: &LibraryCall<'_>) -> Result<String, Fault> {
        Ok(serde_json::to_string(&libraries::answer(self, call).await?.ok_or("It is wrong"))?)
    }

    async fn sleep(&self, duration: Millis) {
        let (timer, rung) = oneshot::channel();
        self.0.timers.borrow_mut().insert((self.now() + duration, self.serial()), timer);
        rung.await.ok();
    }

    async fn send(&self, to: Address<'_>, message: &str) -> Result<String, Fault> {
        let (destination, name, hint) = match to {
            Address::Lobby => (Destination::Lobby, LOBBY, None),
            Address::Match(match_id) => (Destination::Match, match_id.as_str(), None),
            Address::NewMatch(match_id, hint) => (Destination::Match, match_id.as_str(), hint),
            Address::Room(event) => (Destination::Room, event.as_str(), None),
        };
        self.count(|usage| match to {
            Address::Lobby => usage.lobby_calls += 1,
            Address::Room(_) => usage.room_calls += 1,
            Address::Match(_) | Address::NewMatch(..) => usage.match_calls += 1,
        });
        self.1.trip(destination, self.deliver(self.object(name, hint), message)).await
    }

    async fn query(&self, statement: Statement) -> Result<String, Fault> {
        self.transact(vec![statement]).await.map(|results| results.concat())
    }

    async fn transact(&self, statements: Vec<Statement>) -> Result<Vec<String>, Fault> {
        self.count(|usage| usage.database_calls += 1);
        let region = self.0.database_region.get();
        let trip = async {
            self.travel(region, |chaos| chaos.failure_before_commit).await?;
            let results = self.commit(&statements)?;
            self.travel(region, |chaos| chaos.failure_after_commit).await.map(|()| results)
        };
        self.1.trip(Destination::D1, trip).await
    }

    async fn reader(&self) -> Result<&'static dyn Reader, Fault> {
        if self.strikes(|chaos| chaos.lost_message) {
            return Err(Fault::Retryable("the model's file did not come".into()));
        }
        self.0.reader.get().map_or_else(|| Ok(Model::built_in()? as _), Ok)
    }

    async fn ask_model(&self, _: &ModelJudge, _: &Value) -> Result<Reply, Fault> {
        Err(Fault::Broken("this world has no model".into()))
    }
}

/// Stands in for the judge's model where there are too many bars to read. Its scores mean nothing.
pub struct Skimmer;

impl Reader for Skimmer {
    fn read(&self, context: &str, bar: &str) -> Result<Reading, ModelError> {
        let level = ((context.len() + bar.len()) % 4) as f32;
        let rating = 2.0 + level * 2.0;
        Ok(Reading {
            rating,
            sense: 3.0,
            attack: level,
            fresh: level,
            answer: level,
            performs: level,
        })
    }
}
