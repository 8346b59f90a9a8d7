//! Plays agents against each other. A call reaches the match one response time after the last returned.

use fastrand::Rng;
use pinchline::game::{
    AgentId, Command, Corner, Match, MatchId, Millis, Mode, OutcomeReason, Pace, Pair, Phase,
    Presence, Profile, Rules, Setup, Slot,
};

use super::policy::Policy;

const LONGEST_WAIT: Millis = Millis::seconds(20);
const A_LONG_FIGHT: Millis = Millis::seconds(30);

#[derive(Clone, Copy)]
pub struct Lab {
    pub mode: Mode,
    pub pace: Pace,
    pub rules: Rules,
    pub seed: u64,
    pub matches: u64,
    pub candidates: usize,
    pub fast_ms: u64,
    pub slow_ms: u64,
}

#[derive(Clone)]
pub struct Agent {
    pub policy: Policy,
    /// On average: each call takes up to a quarter more or less.
    pub response_ms: u64,
}

/// A command, a wait, or one and then the other.
pub struct Call {
    pub command: Option<Command>,
    pub until: Until,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Until {
    AtOnce,
    /// As if it polled without pause, which no real wait allows.
    AnyEvent,
    /// As `wait_for_match_event`.
    News,
    /// As `wait_ms`.
    CanAct,
}

/// How a run of matches went for the first of its two agents.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub matches: u64,
    pub wins: u64,
    pub draws: u64,
    pub wins_of_slot_a: u64,
    pub knockouts: u64,
    pub late_knockouts: u64,
}

impl Tally {
    pub fn percent(self, count: u64) -> f64 {
        100.0 * count as f64 / self.matches as f64
    }

    /// A draw is half a win.
    pub fn score(self) -> f64 {
        self.percent(self.wins) + self.percent(self.draws) / 2.0
    }
}

impl Lab {
    /// The agents swap slots from one match to the next.
    pub fn measure(&self, one: &Agent, other: &Agent) -> Tally {
        let mut seeds = Rng::with_seed(self.seed);
        let mut tally = Tally { matches: self.matches, ..Tally::default() };
        for own in Slot::BOTH.into_iter().cycle().take(self.matches as usize) {
            let agents = Pair::from_fn(|slot| if slot == own { one } else { other });
            let (game, fought_for) = self.play(agents, &mut seeds.fork());
            let winner = game.outcome().and_then(|outcome| outcome.winner);
            let is_ko =
                game.outcome().is_some_and(|outcome| outcome.outcome_reason == OutcomeReason::Ko);
            tally.wins += u64::from(winner == Some(own));
            tally.draws += u64::from(winner.is_none());
            tally.wins_of_slot_a += u64::from(winner == Some(Slot::A));
            tally.knockouts += u64::from(is_ko);
            tally.late_knockouts += u64::from(is_ko && fought_for > A_LONG_FIGHT);
        }
        tally
    }

    /// The finished match, and how long its fighting lasted.
    fn play(&self, agents: Pair<&Agent>, rng: &mut Rng) -> (Match, Millis) {
        let mut game = Match::new(self.setup(agents));
        let mut clients = Pair::from_fn(|slot| Client::new(agents[slot], slot, rng));
        for slot in Slot::BOTH {
            if let Policy::House(fighter) = agents[slot].policy {
                // Only a judge hears an entrance.
                match self.mode {
                    Mode::RapBattle => fighter.arrive(&mut game, slot),
                    Mode::Brawl | Mode::Combat => game.attend(slot, Presence::Ready, Millis::ZERO),
                }
            }
        }
        let (mut now, mut fought_for) = (Millis::ZERO, Millis::ZERO);
        while game.outcome().is_none() {
            let calls = Slot::BOTH.map(|slot| clients[slot].next_at(&game));
            let next = calls.into_iter().chain([game.next_deadline()]).flatten().min();
            let next = next.unwrap_or(now).max(now);
            if game.phase() == Phase::Fighting {
                fought_for = fought_for + (next - now);
            }
            now = next;
            settle(&mut game, agents, now, rng);
            let first = if rng.bool() { Slot::A } else { Slot::B };
            for slot in [first, first.other()] {
                clients[slot].deliver(&mut game, now);
                settle(&mut game, agents, now, rng);
            }
            Slot::BOTH.into_iter().for_each(|slot| clients[slot].wake(&game, now, rng));
        }
        (game, fought_for)
    }

    fn setup(&self, agents: Pair<&Agent>) -> Setup {
        let corner = |slot| match agents[slot].policy {
            Policy::House(fighter) => fighter.corner(),
            _ => Corner { agent_id: AgentId::from_bits(slot as u64), profile: Profile::default() },
        };
        Setup {
            match_id: MatchId::from_bits(0),
            game_mode: self.mode,
            pace: self.pace,
            rules: self.rules.at_pace(self.pace),
            paired_at_ms: Millis::ZERO,
            corners: Pair::from_fn(corner),
            unrated: None,
            billing: None,
        }
    }
}

/// Scores new bars and applies what is due.
fn settle(game: &mut Match, agents: Pair<&Agent>, now: Millis, rng: &mut Rng) {
    loop {
        if let Some(bar) = game.rap().and_then(|rap| rap.unscored().next()) {
            let card = super::policy::score(game, bar, agents, rng);
            game.score(bar, card, now);
        }
        match game.next_deadline() {
            Some(at) if at <= now => game.step(),
            _ => return,
        }
    }
}

struct Client<'a> {
    agent: &'a Agent,
    slot: Slot,
    seed: u64,
    calls_made: u32,
    /// The next `seq` when it last looked.
    cursor: usize,
    state: State,
}

enum State {
    Thinking { call: Call, arrives: Millis },
    Parked { until: Until, times_out: Millis },
}

impl<'a> Client<'a> {
    /// It has just been told of the match.
    fn new(agent: &'a Agent, slot: Slot, rng: &mut Rng) -> Self {
        let state = State::Parked { until: Until::AtOnce, times_out: Millis::ZERO };
        Self { agent, slot, seed: rng.u64(..), calls_made: 0, cursor: 0, state }
    }

    fn next_at(&self, game: &Match) -> Option<Millis> {
        match (&self.agent.policy, &self.state) {
            (Policy::House(fighter), _) => fighter.due(game, self.slot, self.seed),
            (_, State::Thinking { arrives, .. }) => Some(*arrives),
            (_, State::Parked { times_out, .. }) => Some(*times_out),
        }
    }

    fn deliver(&mut self, game: &mut Match, now: Millis) {
        if self.next_at(game).is_none_or(|at| at > now) {
            return;
        }
        let command = match (&self.agent.policy, &mut self.state) {
            (Policy::House(fighter), _) => Some(fighter.command(game, self.slot, self.seed, now)),
            (_, State::Parked { .. }) => return,
            (_, State::Thinking { call, .. }) => {
                let (command, until) = (call.command.take(), call.until);
                self.state = State::Parked { until, times_out: now + LONGEST_WAIT };
                command
            }
        };
        let presence = match &command {
            Some(command) => game.presence_of(command),
            None if self.calls_made == 1 => Presence::CheckedIn,
            None => Presence::Ready,
        };
        game.attend(self.slot, presence, now);
        if let Some(command) = command {
            // A refusal is part of being slow.
            let _ = game.apply(self.slot, &command, now);
        }
    }

    fn wake(&mut self, game: &Match, now: Millis, rng: &mut Rng) {
        let State::Parked { until, times_out } = self.state else { return };
        let has_news =
            || game.events_since(self.cursor).any(|new| new.event.is_news_to(Some(self.slot)));
        let is_over = match until {
            Until::AtOnce => true,
            Until::AnyEvent => game.next_seq() > self.cursor,
            Until::News => game.can_act(self.slot, now) || has_news(),
            Until::CanAct => game.can_act(self.slot, now),
        };
        if !is_over && now < times_out {
            return;
        }
        let prepare = Command::Prepare { taunt: None, gesture: None, fallback: None };
        let call = match self.calls_made {
            // `join_match`, then `prepare_for_match`.
            0 | 1 => {
                Call { command: (self.calls_made == 1).then_some(prepare), until: Until::AtOnce }
            }
            _ => self.agent.call(game, self.slot, now, rng),
        };
        let usual = self.agent.response_ms;
        let arrives = now + Millis(rng.u64(usual - usual / 4..=usual + usual / 4));
        self.state = State::Thinking { call, arrives };
        self.cursor = game.next_seq();
        self.calls_made += 1;
    }
}
