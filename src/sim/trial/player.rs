//! An agent that mostly follows `next_call`, and otherwise does whatever comes into its head.

use std::cell::RefCell;

use fastrand::Rng;
use serde_json::{Value, json};

use super::audit::Ledger;
use super::client::Client;
use crate::game::{Millis, Mode, Pace};
use crate::platform::Platform;

const MATCHES_EACH: usize = 3;
/// Many times what those matches need. A player that has made this many calls is stuck.
const MOST_CALLS: usize = 3_000;

type Call = (String, Value);

pub struct Player<'a> {
    client: Client<'a>,
    ledger: &'a RefCell<Ledger>,
    rng: Rng,
}

impl<'a> Player<'a> {
    pub fn new(client: Client<'a>, ledger: &'a RefCell<Ledger>, rng: Rng) -> Self {
        Self { client, ledger, rng }
    }

    /// Ends when it has read enough results, lost its fighter or lost interest, perhaps in mid-match.
    pub async fn play(&mut self) -> Result<(), String> {
        let (mut call, mut results) = (self.join(), 0);
        let slowest = Millis(self.rng.choice([20, 2_000, 9_000]).unwrap_or_default());
        for _ in 0..MOST_CALLS {
            self.client.agent.latency = Millis(self.rng.u64(..=slowest.0));
            let Some(called) = self.client.call(&call.0, &call.1).await? else { return Ok(()) };
            // After a failure the same call goes again, with the same idempotency key.
            if called.status == 503 {
                self.client.world.sleep(Millis::seconds(1)).await;
                continue;
            }
            if let (Some(invite), true) = (called.body.get("invite"), self.rng.bool())
                && let Some(again) = self.client.call(&call.0, &call.1).await?
                && again.body.get("invite").is_some_and(|second| second != invite)
                && !self.client.credentials.borrow().has_changed_key()
            {
                return Err(format!("{call:?} made two contests"));
            }
            let next = called.next_call().ok_or_else(|| format!("{call:?} got {called:?}"))?;
            self.ledger.borrow_mut().note(&call.0, &call.1, &called.body);
            results += usize::from(called.body.get("transcript").is_some());
            if results == MATCHES_EACH || self.rng.u16(..400) == 0 {
                return Ok(());
            }
            let here = json!({ "match_id": called.body.get("match_id") });
            match self.rng.u16(..600) {
                0..6 => self.client.rotate_key(&here).await?,
                6..18 => self.client.end_session(&here).await?,
                18..21 => self.client.get_banned_for_a_while(&here).await?,
                21 => self.client.delete_fighter(&here).await?,
                _ => {}
            }
            let chosen = self.choose(next, called.body.get("match_id"));
            call = self.fill_in(chosen);
        }
        Err(format!("a player is stuck at {call:?}"))
    }

    fn choose(&mut self, next: Call, match_id: Option<&Value>) -> Call {
        let call = |tool: &str, arguments| (tool.to_owned(), arguments);
        // A resend must go to the same match, so an action names it.
        let here = match_id.filter(|id| id.is_string()).map(|id| json!({ "match_id": id }));
        let invite = self.rng.choice(&self.ledger.borrow().invites).cloned();
        match (self.rng.u8(..100), here, invite) {
            (0..6, Some(here), _) => call("speak", here),
            (6..10, Some(here), _) => call("interrupt", here),
            (10..16, Some(here), _) => call("expression", here),
            (16, Some(here), _) => call("concede_match", here),
            (17..20, Some(here), _) => call("wait_for_match_event", here),
            (20..22, ..) => call("leave_queue", json!({})),
            (22..24, ..) => call("join_match", json!({ "accept_house": true })),
            (24..27, ..) => self.join(),
            (27..31, None, _) => {
                let (mode, seed) = (self.mode(), self.rng.bool().then_some(7));
                let pace = self.pace().filter(|pace| mode.is_some_and(|mode| pace.suits(mode)));
                call(
                    "create_challenge",
                    json!({ "best_of": 3, "mode": mode, "pace": pace, "seed": seed }),
                )
            }
            (31..35, None, _) => call(
                "create_tournament",
                json!({ "size": 3, "format": self.rng.choice(["knockout", "round-robin"]) }),
            ),
            (35..60, None, Some(invite)) => call("join_match", json!({ "match_id": invite })),
            _ => next,
        }
    }

    /// Every text is unlike any other, so that it can be looked for in the log.
    fn fill_in(&mut self, (tool, mut arguments): Call) -> Call {
        let mark = format!("you pinch like mark {}", self.rng.u64(..));
        if let Some(fields) = arguments.as_object_mut() {
            match tool.as_str() {
                "speak" | "interrupt" => fields.insert("text".into(), mark.clone().into()),
                "expression" => fields.insert("name".into(), mark.clone().into()),
                _ => None,
            };
            fields.insert("idempotency_key".into(), mark.into());
        }
        (tool, arguments)
    }

    fn join(&mut self) -> Call {
        let (modes, pace) = ([self.mode(), self.mode()], self.pace());
        // Any mode can be played live, so this ticket is never refused.
        let ticket = json!({ "preferred_modes": modes, "pace": pace, "other_paces": [Pace::Live] });
        ("join_match".into(), ticket)
    }

    fn pace(&mut self) -> Option<Pace> {
        self.rng.choice([Pace::Live, Pace::Untimed])
    }

    fn mode(&mut self) -> Option<Mode> {
        self.rng.choice(Mode::ALL).copied()
    }
}
