use super::*;
use crate::game::Slot::{A, B};
use crate::game::script::{PAIRED_AT, Script, verse};
use crate::game::view::SpeakReason::{No, Yes};
use crate::game::{
    Accepted, Command, Delivery, Mode, Outcome, OutcomeReason, Presence, Reason, Refusal, Verdict,
};

fn waiting() -> Script {
    Script::paired(Mode::RapBattle, Rules::default())
}

fn openings() -> Script {
    Script::rung(Mode::RapBattle, Rules::default())
}

fn freeform() -> Script {
    let mut bout = openings();
    bout.lands(A).lands(B);
    bout
}

fn prepare(taunt: Option<&str>, fallback: Option<&str>) -> Command {
    Command::Prepare {
        taunt: taunt.map(Into::into),
        gesture: None,
        fallback: fallback.map(Into::into),
    }
}

impl Script {
    fn speak(&mut self, slot: Slot, delivery: Delivery) -> Result<Accepted, Refusal> {
        self.send(slot, Command::Speak(verse("a bar"), delivery))
    }

    #[track_caller]
    fn lands(&mut self, slot: Slot) -> &mut Self {
        assert!(matches!(self.speak(slot, Delivery::Now), Ok(Accepted::Spoken { .. })));
        self
    }

    #[track_caller]
    fn is_refused(&mut self, slot: Slot, reason: Reason) -> &mut Self {
        assert_eq!(self.sees(slot).may_speak_reason, No(reason));
        assert_eq!(self.speak(slot, Delivery::Now).unwrap_err().reason, reason);
        self
    }

    fn interrupt(&mut self, slot: Slot) -> Result<Accepted, Reason> {
        self.send(slot, Command::Interrupt(verse("cut in"))).map_err(|refusal| refusal.reason)
    }

    fn rapper(&self, slot: Slot) -> RapView<'_> {
        self.sees(slot).rap.unwrap()
    }

    fn speakers(&self) -> Vec<Slot> {
        self.game.transcript().iter().map(|line| line.slot).collect()
    }

    fn floor_frees(&self) -> Vec<(u64, Vec<Slot>)> {
        let bell = PAIRED_AT + Millis(3_000);
        let frees = self.game.events_since(0).filter_map(|numbered| match numbered.event {
            Event::FloorFree { open_to } => Some(((numbered.at_ms - bell).0, open_to.clone())),
            _ => None,
        });
        frees.collect()
    }
}

#[test]
fn the_bell_rings_three_seconds_after_both_are_ready_or_at_forty() {
    let mut bout = waiting();
    bout.attend(A, Presence::Ready)
        .attend(B, Presence::CheckedIn)
        .pass(39_999)
        .is_refused(A, Reason::WrongPhase);
    assert_eq!(bout.rapper(A).clock.remaining_ms, Millis(90_000));
    assert_eq!(bout.pass(1).game.phase(), Phase::Openings);

    let mut bout = waiting();
    bout.attend(A, Presence::Ready).pass(5_000).attend(B, Presence::Ready);
    assert_eq!(bout.game.details(Some(A), bout.now).starts_in_ms, Some(Millis(3_000)));
}

#[test]
fn a_fighter_who_never_checks_in_forfeits() {
    let mut bout = waiting();
    bout.attend(B, Presence::CheckedIn).attend(A, Presence::Told).pass(90_000);
    assert_eq!(bout.game.outcome(), Some(Outcome::won(Some(B), OutcomeReason::NoShowForfeit)));
    assert_eq!(waiting().pass(90_000).sees(A).outcome_reason, Some(OutcomeReason::NoContest));
}

#[test]
fn openings_go_a_then_b() {
    let mut bout = openings();
    assert_eq!(bout.sees(A).may_speak_reason, Yes(Opening::YourTurn));
    assert_eq!(bout.sees(A).phase_time_remaining_ms, None);
    bout.is_refused(B, Reason::NotYourTurn).lands(A).is_refused(A, Reason::NotYourTurn).lands(B);
    assert_eq!(bout.sees(A).phase_time_remaining_ms, Some(Millis(60_000)));
    assert!(bout.sees(A).may_speak && !bout.sees(A).your_turn);
}

#[test]
fn an_outsider_may_not_speak() {
    assert_eq!(
        freeform().game.situation(None, PAIRED_AT).may_speak_reason,
        No(Reason::NotAParticipant)
    );
}

#[test]
fn a_bar_locks_the_floor_then_leaves_it_to_the_opponent() {
    let mut bout = freeform();
    bout.lands(A).pass(5_999).is_refused(A, Reason::FloorLocked).is_refused(B, Reason::FloorLocked);
    bout.pass(1).is_refused(A, Reason::SpeakCooldown);
    assert_eq!(bout.sees(B).may_speak_reason, Yes(Opening::OpenFloor));
    assert_eq!(bout.pass(6_000).sees(A).may_speak_reason, Yes(Opening::ContestedFloorAffordable));
    assert_eq!(bout.pass(8_000).sees(A).may_speak_reason, Yes(Opening::OpenFloor));
    assert_eq!(bout.lands(A).rapper(A).karma, 100);
    assert_eq!(bout.floor_frees(), [(6_000, vec![B]), (12_000, vec![A, B])]);
}

#[test]
fn the_floor_cannot_be_monopolised() {
    let mut bout = freeform();
    bout.lands(A).pass(12_000).lands(A).pass(12_000).lands(A).pass(12_000);
    assert_eq!(bout.rapper(A).karma, 30);
    bout.is_refused(A, Reason::ContestedFloorUnaffordable);
    assert_eq!(bout.speak(A, Delivery::Now).unwrap_err().retry_after, Some(Millis(8_000)));
    assert_eq!(bout.pass(8_000).floor_frees().last(), Some(&(44_000, vec![A, B])));
}

#[test]
fn if_available_leaves_no_trace_when_only_the_floor_is_in_the_way() {
    let mut bout = openings();
    bout.speak(B, Delivery::IfAvailable).unwrap_err();
    bout.lands(A).lands(B).lands(A);
    let before = bout.game.clone();
    assert_eq!(
        bout.speak(B, Delivery::IfAvailable),
        Err(Reason::FloorLocked.for_the_next(Millis(6_000)))
    );
    assert_eq!(bout.game, before);
    let reasons: Vec<_> = bout.game.dropped_lines(B).iter().map(|line| line.reason).collect();
    assert_eq!(reasons, [Reason::NotYourTurn]);
}

#[test]
fn an_interrupt_buys_a_locked_floor() {
    assert_eq!(openings().interrupt(B), Err(Reason::WrongPhase));
    let mut bout = freeform();
    assert_eq!(bout.interrupt(B), Err(Reason::NothingToInterrupt));
    assert_eq!(bout.lands(A).interrupt(A), Err(Reason::NothingToInterrupt));
    for slot in [B, A, B, A] {
        assert_eq!(bout.interrupt(slot), Ok(Accepted::Spoken { lock: Millis(6_000) }));
    }
    assert_eq!(bout.interrupt(B), Err(Reason::InsufficientKarma));
    assert_eq!(bout.speakers().len(), 7);
}

#[test]
fn the_rapper_who_is_behind_makes_up_bars_as_far_as_the_cap() {
    let mut bout = Script::rung(Mode::RapBattle, Rules { max_makeup_turns: 3, ..Rules::default() });
    bout.lands(A).lands(B);
    bout.lands(A).pass(12_000).lands(A).pass(12_000).lands(A).pass(20_000).lands(A).pass(16_000);
    bout.lands(B).lands(B).lands(B).lands(B).lands(A).is_refused(B, Reason::WrongPhase);
    assert_eq!(bout.sees(A).phase_time_remaining_ms, Some(Millis(10_000)));
    assert_eq!(
        bout.pass(10_000).game.outcome(),
        Some(Outcome::won(Some(A), OutcomeReason::Judged))
    );
}

#[test]
fn a_rapper_short_of_time_closes_before_its_make_up_turns_and_loses_none() {
    let mut bout = openings();
    bout.lands(A).pass(25_000).lands(B).lands(A).pass(60_000);
    assert_eq!(bout.events().last(), Some(&&Event::Turn { slot: B, kind: TurnKind::Closer }));
    bout.lands(B);
    assert_eq!(bout.events().last(), Some(&&Event::Turn { slot: B, kind: TurnKind::Makeup }));
    assert_eq!(bout.lands(B).lands(A).game.phase(), Phase::Judging);
}

#[test]
fn equal_sums_draw_and_a_winner_plays_its_pledge() {
    let mut bout = freeform();
    assert_eq!(
        bout.pass(60_000).lands(B).lands(A).pass(10_000).sees(A).outcome_reason,
        Some(OutcomeReason::Draw)
    );

    let mut bout = freeform();
    let pledge = Command::PledgeVerdict(RapVerdict::Respect);
    assert_eq!(bout.send(A, pledge.clone()), Err(Reason::WrongPhase.into()));
    bout.pass(60_000)
        .lands(B)
        .send(A, Command::Speak(verse("the longer bar"), Delivery::Now))
        .unwrap();
    bout.send(A, pledge).unwrap();
    bout.send(B, Command::PledgeVerdict(RapVerdict::Disrespect)).unwrap();
    let verdicts: Vec<_> = bout
        .pass(10_000)
        .events()
        .into_iter()
        .filter(|e| matches!(e, Event::Verdict { .. }))
        .collect();
    assert_eq!(
        verdicts,
        [&Event::Verdict { slot: A, verdict: Verdict::Rap(RapVerdict::Respect), target: None }]
    );
}

#[test]
fn a_clock_runs_only_while_its_rapper_may_speak() {
    let mut bout = openings();
    bout.pass(7_000).lands(A).pass(2_000).lands(B).pass(1_000).lands(A).pass(13_000);
    assert_eq!(bout.rapper(A).clock.remaining_ms, Millis(81_000));
    assert_eq!(bout.rapper(B).clock.remaining_ms, Millis(80_000));
    let first = bout.game.chances(A)[0];
    assert_eq!(first.acted_at_ms, Some(first.opened_at_ms + Millis(7_000)));
}

#[test]
fn an_empty_clock_ends_bars_but_not_gestures_and_no_bar_forfeits() {
    let mut bout = openings();
    bout.pass(90_000).is_refused(A, Reason::ClockExpired).lands(B).lands(B);
    assert_eq!(bout.interrupt(A), Err(Reason::ClockExpired));
    assert_eq!(bout.speak(A, Delivery::WhenFree), Err(Reason::ClockExpired.into()));
    assert_eq!(bout.send(A, Command::Expression { name: "sulks".into() }), Ok(Accepted::Done));
    bout.pass(60_000).lands(B).pass(10_000);
    assert_eq!(bout.game.outcome(), Some(Outcome::won(Some(B), OutcomeReason::NoShowForfeit)));
}

#[test]
fn the_fallback_is_spoken_as_the_clock_runs_out() {
    let mut bout = openings();
    bout.send(A, prepare(None, Some("just in case"))).unwrap();
    bout.pass(90_000).is_refused(A, Reason::ClockExpired);
    assert_eq!(bout.game.transcript()[0].via, Via::Fallback);
    assert!(bout.sees(B).your_turn);
}

#[test]
fn a_taunt_waits_for_the_bell_and_feeds_the_opener() {
    let mut bout = waiting();
    bout.send(B, prepare(Some("fear the tide"), None)).unwrap();
    assert_eq!(bout.events(), [&Event::Paired]);
    bout.attend(A, Presence::Ready).attend(B, Presence::Ready).pass(3_000).lands(A);
    assert!(bout.game.entry_for_bar(0).unwrap().opponent_intro.contains(&"fear the tide".into()));
}

#[test]
fn a_held_bar_lands_as_soon_as_it_is_free_and_never_pays() {
    let mut bout = waiting();
    bout.speak(A, Delivery::WhenFree).unwrap();
    assert_eq!(
        bout.send(A, Command::Speak(verse("newer"), Delivery::WhenFree)),
        Ok(Accepted::Held)
    );
    bout.attend(A, Presence::Ready).attend(B, Presence::Ready).pass(3_000).lands(B).lands(A);
    assert_eq!(bout.game.transcript()[0].text, "newer");
    bout.speak(A, Delivery::WhenFree).unwrap();
    assert!(!bout.pass(19_999).game.can_act(A, PAIRED_AT + Millis(22_999)));
    assert_eq!(bout.pass(1).speakers(), [A, B, A, A]);
    assert_eq!(bout.rapper(A).karma, 100);
}

#[test]
fn of_two_held_bars_the_quieter_rapper_goes_first() {
    let mut bout = openings();
    bout.lands(A).speak(A, Delivery::WhenFree).unwrap();
    bout.lands(B).speak(B, Delivery::WhenFree).unwrap();
    assert_eq!(bout.pass(6_000).speakers(), [A, B, A, B]);
}

#[test]
fn a_signature_move_counts_once_whatever_its_spelling() {
    let mut bout = openings();
    for (slot, name) in [(A, " claw  DROP"), (B, "Unknown"), (A, "Claw Drop")] {
        let verse = Verse { uses_move: Some(name.into()), ..verse("say \"hi\"") };
        bout.send(slot, Command::Speak(verse, Delivery::Now)).unwrap();
    }
    let judged =
        [0, 1, 2].map(|bar| bout.game.entry_for_bar(bar).unwrap().signature_move.is_some());
    assert_eq!(judged, [true, false, false]);
    let prompt = &bout.game.transcript()[0].render_prompt;
    assert!(
        prompt.contains(r#""say \"hi\"""#)
            && prompt.contains("BOB")
            && prompt.contains("like a mic")
    );
}

#[test]
fn a_pause_moves_every_deadline() {
    let mut bout = freeform();
    bout.lands(A).now = bout.now + Millis(500_000);
    bout.game.pause(Millis::ZERO, bout.now);
    assert_eq!(bout.pass(0).rapper(B).floor.locked_until_ms, Some(bout.now + Millis(6_000)));
    assert_eq!(bout.sees(B).phase_time_remaining_ms, Some(Millis(60_000)));
}

#[test]
fn conceding_ends_the_match() {
    let mut bout = freeform();
    bout.send(A, Command::Concede { reason: None }).unwrap();
    assert_eq!(bout.game.outcome(), Some(Outcome::won(Some(B), OutcomeReason::Concede)));
    bout.is_refused(B, Reason::WrongPhase);
}
