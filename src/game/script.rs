//! A driver that lets a test read like the script of a match.

use fastrand::Rng;
use serde_json::{Value, json};

use super::*;
use crate::judge::{Scorecard, Scores};

pub const PAIRED_AT: Millis = Millis(1_800_000_000_000);

pub fn setup(game_mode: Mode, rules: Rules) -> Setup {
    let corner = |slot| {
        let name = if slot == Slot::A { "ada" } else { "bob" };
        let claw = SignatureMove {
            name: "Claw Drop".into(),
            description: "Drops a claw like a mic".into(),
        };
        Corner {
            agent_id: AgentId::parse(name).unwrap(),
            profile: Profile {
                display_name: name.to_uppercase(),
                signature_moves: vec![claw],
                ..Profile::default()
            },
        }
    };
    Setup {
        match_id: MatchId::from_bits(7),
        game_mode,
        pace: Pace::Live,
        rules,
        paired_at_ms: PAIRED_AT,
        corners: Pair::from_fn(corner),
        unrated: None,
        billing: None,
    }
}

/// Half the time the defaults; otherwise any that an operator could set, with some at extremes.
pub fn random_rules(rng: &mut Rng) -> Rules {
    let mut fields = json!({});
    if rng.bool() {
        let extremes = [0, 1, 7, 255, 1_000, 1_000_000_000];
        for (name, usual) in json!(Rules::default()).as_object().unwrap() {
            let mut wider = fields.clone();
            let value = rng.choice(extremes).unwrap();
            wider[name] = match usual {
                Value::Object(row) => json!({ rng.choice(row.keys()).unwrap(): value }),
                _ => json!(value),
            };
            if rng.u8(..5) == 0 && Rules::with_overrides(&wider.to_string()).is_ok() {
                fields = wider;
            }
        }
    }
    Rules::with_overrides(&fields.to_string()).unwrap()
}

pub fn verse(text: &str) -> Verse {
    Verse { text: text.into(), uses_move: None }
}

/// Written as `hook then dodge jab|kick ? jab jab`: a move, its plan, and guesses.
pub fn order(written: &str) -> Command {
    let (moves, guesses) = written.split_once('?').unwrap_or((written, ""));
    let mut words = moves.split_whitespace();
    let guess = |name| fight::Move::parse(name).unwrap().strike().unwrap();
    Command::Fight(fight::Order {
        first: words.next().unwrap().parse().unwrap(),
        then: words.next().map(|_| words.map(|word| word.parse().unwrap()).collect()),
        guesses: guesses.split_whitespace().map(guess).collect(),
    })
}

impl Match {
    /// Applies every deadline up to `now`, each at the instant it was due.
    pub fn advance(&mut self, now: Millis) {
        while self.next_deadline().is_some_and(|at| at <= now.max(self.last_at())) {
            self.step();
        }
    }
}

pub struct Script {
    pub game: Match,
    pub now: Millis,
}

impl Script {
    pub fn paired(mode: Mode, rules: Rules) -> Self {
        Self { game: Match::new(setup(mode, rules)), now: PAIRED_AT }
    }

    pub fn untimed(mode: Mode, rules: Rules) -> Self {
        let setup = Setup { pace: Pace::Untimed, ..setup(mode, rules.at_pace(Pace::Untimed)) };
        Self { game: Match::new(setup), now: PAIRED_AT }
    }

    /// Both are ready, and the bell has just rung.
    pub fn rung(mode: Mode, rules: Rules) -> Self {
        let mut script = Self::paired(mode, rules);
        script
            .attend(Slot::A, Presence::Ready)
            .attend(Slot::B, Presence::Ready)
            .pass(rules.bell_after_ready_ms.0);
        script
    }

    pub fn attend(&mut self, slot: Slot, presence: Presence) -> &mut Self {
        self.game.attend(slot, presence, self.now);
        self.pass(0)
    }

    /// Lets time run. Each bar is scored one point a word, up to 3.
    pub fn pass(&mut self, ms: u64) -> &mut Self {
        self.now = self.now + Millis(ms);
        loop {
            for bar in self.game.rap().map_or(Vec::new(), |rap| rap.unscored().collect()) {
                let words =
                    self.game.entry_for_bar(bar).unwrap().text.split(' ').count().min(3) as u8;
                let card = Scorecard {
                    scores: Scores { bars: words, ..Scores::default() },
                    ..Scorecard::default()
                };
                self.game.score(bar, card, self.game.last_at());
            }
            match self.game.next_deadline() {
                Some(at) if at <= self.now => self.game.step(),
                _ => return self,
            }
        }
    }

    pub fn send(&mut self, slot: Slot, command: Command) -> Result<Accepted, Refusal> {
        let result = self.game.apply(slot, &command, self.now);
        self.pass(0);
        result
    }

    pub fn sees(&self, slot: Slot) -> view::Situation<'_> {
        self.game.situation(Some(slot), self.now)
    }

    pub fn events(&self) -> Vec<&Event> {
        self.game.events_since(0).map(|numbered| numbered.event).collect()
    }
}
