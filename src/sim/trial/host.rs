//! A host who uses every control at random, while the players come and go.

use std::cell::RefCell;

use fastrand::Rng;
use serde_json::{Value, json};

use super::audit::{Ledger, ensure};
use crate::game::{Millis, Mode};
use crate::league::contest::hosting::Desk;
use crate::platform::Platform;
use crate::sim::{Agent, Called, World};

const ORDERS: usize = 60;

pub struct Host<'a> {
    pub world: &'a World,
    pub agent: Agent,
    pub ledger: &'a RefCell<Ledger>,
    pub rng: Rng,
}

impl Host<'_> {
    /// It may leave the tournament in any state, to expire.
    pub async fn run(&mut self) -> Result<(), String> {
        let terms = json!({
            "size": self.rng.usize(2..7),
            "best_of": self.rng.usize(1..3),
            "format": self.rng.choice(["knockout", "round-robin"]),
            "mode": self.rng.choice(Mode::ALL),
        });
        let mut desk = read(self.send("/api/hosted", terms).await)?;
        let id = desk.tournament.view.heading.tournament_id.clone();
        let path = format!("/api/tournaments/{}/controls", id.as_str());
        self.ledger.borrow_mut().invites.push(json!(desk.invite));
        for _ in 0..ORDERS {
            self.world.sleep(self.world.up_to(Millis::seconds(40))).await;
            let mut order = self.choose(&desk);
            let mut reply = self.send(&path, order.clone()).await;
            if let (Some(confirm), Some(fields)) =
                (reply.body.pointer("/preview/confirm"), order.as_object_mut())
            {
                fields.insert("confirm".into(), confirm.clone());
                reply = self.send(&path, order.clone()).await;
                let is_made = reply.body.get("preview") == Some(&Value::Null);
                self.ledger.borrow_mut().repairs += usize::from(is_made);
            }
            match reply.status {
                404 => break,
                400 | 409 => continue,
                _ => {}
            }
            let before = repairs(&std::mem::replace(&mut desk, read(reply)?), &order);
            ensure(repairs(&desk, &order) <= before + 1, || format!("{order} was obeyed twice"))?;
            let unused = desk.guests.iter().filter(|guest| guest.agent_id.is_none());
            self.ledger
                .borrow_mut()
                .invites
                .extend(unused.map(|guest| json!(guest.invite)).take(1));
        }
        Ok(())
    }

    fn choose(&mut self, desk: &Desk) -> Value {
        let (view, rng) = (&desk.tournament.view, &mut self.rng);
        let fixture = rng.choice(&view.fixtures);
        let fighter = match fixture {
            Some(fixture) => rng.choice(&fixture.fighters).cloned().flatten(),
            None => rng.choice(&view.standings).map(|row| row.agent_id.clone()),
        };
        let reserve = rng.choice(&desk.guests).filter(|guest| guest.is_reserve);
        let replacement = reserve.and_then(|guest| guest.agent_id.as_ref()).map(|id| id.as_str());
        let actions: &[&str] = match (fixture, rng.u8(..60)) {
            (_, 0) => &["cancel", "close"],
            (None, _) => &["invite", "revoke", "resize", "fill", "seed", "remove", "start"],
            (_, 1..20) => &["one_at_a_time", "all_at_once", "pause", "resume", "resume", "invite"],
            (_, 20..35) => &["next"],
            _ => {
                &["walkover", "reinstate", "reinstate", "substitute", "replay", "replay", "remove"]
            }
        };
        json!({
            "action": rng.choice(actions),
            "fixture": fixture.map(|fixture| fixture.number),
            "fighter": fighter,
            "order": [fighter],
            "replacement": replacement.unwrap_or("house-null-pincer"),
            "guest": rng.choice(&desk.guests).map(|guest| &guest.invite),
            "name": "A guest",
            "size": rng.usize(2..7),
            "pause_seconds": rng.u8(..20),
        })
    }

    /// After a failure the same request goes again, with the same idempotency key.
    async fn send(&mut self, path: &str, mut body: Value) -> Called {
        if let Some(fields) = body.as_object_mut() {
            fields.insert("idempotency_key".into(), self.rng.u64(..).to_string().into());
        }
        loop {
            match self.agent.request("POST", path, body.clone()).await {
                Called { status: 503, .. } => self.world.sleep(Millis::seconds(1)).await,
                called => return called,
            }
        }
    }
}

fn read(called: Called) -> Result<Desk, String> {
    serde_json::from_value(called.body.clone()).map_err(|_| format!("a host got {called:?}"))
}

/// How many of the order's kind there have been. A guest can make a substitution too.
fn repairs(desk: &Desk, order: &Value) -> usize {
    let kinds =
        desk.tournament.view.hosted.iter().flat_map(|it| &it.repairs).map(|it| json!(it.kind));
    kinds.filter(|kind| Some(kind) == order.get("action") && kind != "substitute").count()
}
