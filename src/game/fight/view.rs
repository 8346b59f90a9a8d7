//! What a fighter and a spectator each see of a fight.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Choice, Fight, Move, Range, Stance, Strike};
use crate::game::view::Meter;
use crate::game::{Millis, Pair, Reason, Sides, Slot};

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct FightView {
    pub hp: Sides<u32>,
    pub stamina: Sides<u32>,
    pub stance: Sides<Option<Stance>>,
    pub range: Range,
    /// Combat only, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round: Option<u8>,
    /// Oldest first: what to base a guess on.
    pub opponent_recent_strikes: Vec<Strike>,
    /// Your moves that are still to be played. Nobody else sees them.
    pub plan: Vec<Choice>,
    /// Your guesses that are still to be used. Nobody else sees them.
    pub predictions: Vec<Strike>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StrikeReason {
    Ready,
    #[serde(untagged)]
    Blocked(Reason),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct LegalMove {
    pub name: Move,
    pub damage: u32,
    pub stamina_cost: u32,
    /// With the opponent's stance and your stamina counted. In combat, if they do not guard.
    pub projected_damage: u32,
    pub projected_stamina_spent: u32,
    pub would_exhaust: bool,
    /// Combat strikes only: the damage if the opponent blocks this round.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub if_blocked: Option<u32>,
    /// Combat strikes only: the damage if the opponent dodges this round.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub if_dodged: Option<u32>,
    /// Present, and false, only while the opponent has not checked in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub callable_now: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocked_reason: Option<Reason>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct FightBoard {
    pub hp: Pair<u32>,
    pub hp_max: u32,
    pub stamina: Pair<u32>,
    pub stamina_max: u32,
    pub stance: Pair<Option<Stance>>,
    pub range: Range,
    /// Brawl only.
    pub cadence_remaining_ms: Option<Pair<Millis>>,
    /// Combat only, from 1.
    pub round: Option<u8>,
    /// Combat only: the most rounds there can be.
    pub rounds: Option<u8>,
}

impl Fight {
    pub fn view(&self, slot: Slot, now: Millis) -> FightView {
        let planned = self.brawl().into_iter().flat_map(|brawl| &brawl.plans[slot]).cloned();
        let committed = self.combat().and_then(|combat| combat.committed[slot]).map(Choice::Just);
        FightView {
            hp: self.mat.hp().seen_by(slot),
            stamina: self.mat.stamina(now).seen_by(slot),
            stance: self.mat.stances().seen_by(slot),
            range: self.mat.range,
            round: self.round(),
            opponent_recent_strikes: self.mat.bodies[slot.other()].recent_strikes.clone().into(),
            plan: planned.chain(committed).filter(|_| !self.is_decided()).collect(),
            predictions: self.mat.bodies[slot].guesses.iter().copied().collect(),
        }
    }

    pub fn legal_moves(&self, slot: Slot, now: Millis) -> Vec<LegalMove> {
        let blocked = self.may_strike(slot, now).err().map(|refusal| refusal.reason);
        let stamina = self.mat.stamina(now)[slot];
        let entry = |name: Move| {
            let blocked_reason = blocked.filter(|_| !(name.is_free() && self.may_guard(slot, now)));
            // A move that only waits for the opponent to check in is still listed.
            if blocked_reason.is_some_and(|reason| reason != Reason::OpponentNotReady) {
                return None;
            }
            let (row, projected) = (self.mat.rules.row(name), self.mat.project(slot, name, now));
            let against = |stance| {
                self.combat().and(name.strike())?;
                Some(self.mat.rules.project(name, stamina, Some(stance)).damage)
            };
            Some(LegalMove {
                name,
                damage: row.damage,
                stamina_cost: row.stamina_cost,
                projected_damage: projected.damage,
                projected_stamina_spent: projected.stamina_spent,
                would_exhaust: projected.exhausts,
                if_blocked: against(Stance::Block),
                if_dodged: against(Stance::Dodge),
                callable_now: blocked_reason.map(|_| false),
                blocked_reason,
            })
        };
        let in_range = Move::ALL.into_iter().filter(|name| name.works_at(self.mat.range));
        in_range.filter_map(entry).collect()
    }

    /// Null in combat, which has no cadence.
    pub fn cadence_remaining(&self, slot: Slot, now: Millis) -> Option<Millis> {
        let remaining = self.brawl()?.cadence_remaining(slot, now);
        Some(if self.is_decided() { Millis::ZERO } else { remaining })
    }

    pub(in crate::game) fn on_cooldown(&self, slot: Slot, now: Millis) -> Option<Move> {
        let (_, played) = self.brawl()?.last[slot]?;
        (self.cadence_remaining(slot, now)? > Millis::ZERO).then_some(played)
    }

    /// Whether a verdict, or a combat move, is owed.
    pub(in crate::game) fn is_turn_of(&self, slot: Slot, now: Millis) -> bool {
        self.can_act(slot, now) && (self.combat().is_some() || self.verdict_owed().is_some())
    }

    pub(in crate::game) fn time_remaining(&self, now: Millis) -> Option<Millis> {
        self.ends().map(|ends| ends - now)
    }

    pub(in crate::game) fn board(&self, now: Millis) -> FightBoard {
        let rules = &self.mat.rules;
        let cadence = |slot| self.cadence_remaining(slot, now).unwrap_or_default();
        FightBoard {
            hp: self.mat.hp(),
            hp_max: rules.hp_start,
            stamina: self.mat.stamina(now),
            stamina_max: rules.stamina_start,
            stance: self.mat.stances(),
            range: self.mat.range,
            cadence_remaining_ms: self.brawl().map(|_| Pair::from_fn(cadence)),
            round: self.round(),
            rounds: self.combat().map(|_| rules.rounds),
        }
    }

    pub(in crate::game) fn meter(&self, slot: Slot, now: Millis) -> Meter {
        self.mat.bodies[slot].stamina.meter(now)
    }

    pub(in crate::game) fn round(&self) -> Option<u8> {
        self.combat().map(|combat| combat.round).filter(|&round| round > 0)
    }
}
