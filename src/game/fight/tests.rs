use super::Range::{Close, Far};
use super::*;
use crate::game::Mode;
use crate::game::Slot::{A, B};
use crate::game::rap::Opening;
use crate::game::script::{Script, order, verse};
use crate::game::view::SpeakReason;
use crate::game::{
    Accepted, Command, Delivery, FightVerdict, Outcome, OutcomeReason, Presence, Reason, Refusal,
    Target, Verdict,
};

fn brawl() -> Script {
    Script::rung(Mode::Brawl, Rules::default())
}

fn brawl_to(hp_start: u32) -> Script {
    Script::rung(Mode::Brawl, Rules { hp_start, ..Rules::default() })
}

fn combat() -> Script {
    Script::rung(Mode::Combat, Rules::default())
}

impl Script {
    #[track_caller]
    fn plays(&mut self, slot: Slot, written: &str) -> &mut Self {
        self.send(slot, order(written)).unwrap();
        self
    }

    #[track_caller]
    fn cannot(&mut self, slot: Slot, written: &str, reason: Reason) -> &mut Self {
        let before = self.game.clone();
        assert_eq!(self.send(slot, order(written)).unwrap_err().reason, reason);
        assert_eq!(self.game, before);
        self
    }

    #[track_caller]
    fn is_blocked(&mut self, slot: Slot, reason: Reason) -> &mut Self {
        let seen = self.sees(slot);
        assert_eq!(seen.may_strike, Some(false));
        assert_eq!(seen.strike_blocked_reason, Some(StrikeReason::Blocked(reason)));
        self.cannot(slot, "jab", reason)
    }

    fn fighter(&self, slot: Slot) -> FightView {
        self.sees(slot).fight.unwrap()
    }

    fn can_act(&self, slot: Slot) -> bool {
        self.game.can_act(slot, self.now)
    }

    fn hp(&self) -> (u32, u32) {
        (self.game.totals().a, self.game.totals().b)
    }

    fn menu(&self, slot: Slot) -> String {
        let moves = self.sees(slot).legal_moves.unwrap();
        moves.iter().map(|entry| entry.name.name()).collect::<Vec<_>>().join(" ")
    }

    fn moves_of(&self, who: Slot) -> String {
        let played = self.events().into_iter().filter_map(Event::played);
        let names = played.filter(|(slot, _)| *slot == who).map(|(_, played)| played.name());
        names.collect::<Vec<_>>().join(" ")
    }

    fn round(&mut self, a: &str, b: &str) -> &mut Self {
        self.plays(A, a).plays(B, b)
    }
}

#[test]
fn a_move_has_one_name_however_it_is_typed() {
    for played in Move::ALL {
        assert_eq!(serde_json::json!(played), played.name());
        assert_eq!(Move::parse(&played.name().to_uppercase().replace('_', " ")), Some(played));
    }
    assert_eq!(" Hook | claw-smash|hook".parse::<Choice>().unwrap().to_string(), "hook|claw_smash");
    assert_eq!("hook|dodge".parse::<Choice>(), Err(BadChoice::NotAStrike));
    assert_eq!("hook|".parse::<Choice>(), Err(BadChoice::Unknown));
    let uppercut = Command::Gesture { name: "uppercut".into() };
    assert_eq!(brawl().send(A, uppercut), Err(Reason::UnknownMove.into()));
}

#[test]
fn damage_is_rounded_down_once() {
    let (rules, hook) = (Rules::default(), Move::Strike(Strike::Hook));
    let damage = |stamina, stance| rules.project(hook, stamina, stance).damage;
    assert_eq!([20, 19].map(|stamina| damage(stamina, None)), [18, 9]);
    assert_eq!([20, 19].map(|stamina| damage(stamina, Some(Stance::Dodge))), [13, 6]);
    let smash = rules.project(Move::Strike(Strike::ClawSmash), 7, Some(Stance::Block));
    assert_eq!(smash, Projection { damage: 9, stamina_spent: 7, exhausts: true });
}

#[test]
fn before_the_bell_a_fighter_may_guard_and_plan_but_not_strike() {
    let mut bout = Script::paired(Mode::Brawl, Rules::default());
    bout.attend(A, Presence::Ready).is_blocked(A, Reason::MatchNotStarted).plays(A, "block");
    assert_eq!(bout.menu(A), "block dodge taunt");
    assert_eq!(bout.send(A, order("hook then")), Ok(Accepted::Queued));
    assert_eq!(bout.attend(B, Presence::Ready).pass(2_999).hp(), (100, 100));
    assert_eq!(bout.pass(1).hp(), (100, 82));
}

#[test]
fn preparing_does_not_hurry_the_bell_of_a_fight() {
    let prepare = Command::Prepare { taunt: None, gesture: None, fallback: None };
    assert_eq!(brawl().game.presence_of(&prepare), Presence::CheckedIn);
    assert_eq!(brawl().game.presence_of(&order("jab")), Presence::Ready);
}

#[test]
fn the_opponents_first_check_in_enables_damage_and_starts_the_clock() {
    let mut bout = Script::paired(Mode::Brawl, Rules::default());
    bout.attend(A, Presence::Ready).pass(50_000).is_blocked(A, Reason::OpponentNotReady);
    for entry in bout.sees(A).legal_moves.unwrap() {
        let expected = (!entry.name.is_free()).then_some((false, Reason::OpponentNotReady));
        assert_eq!(entry.callable_now.zip(entry.blocked_reason), expected);
    }
    assert_eq!(bout.menu(A), "jab hook kick claw_smash retreat block dodge taunt");
    let seen = bout.attend(B, Presence::CheckedIn).sees(A);
    assert_eq!(seen.strike_blocked_reason, Some(StrikeReason::Ready));
    assert_eq!(seen.time_remaining_ms, Some(Millis(90_000)));
    assert_eq!(seen.phase_time_remaining_ms, None);
    assert!(seen.legal_moves.unwrap().iter().all(|entry| entry.callable_now.is_none()));
}

#[test]
fn an_outsider_may_not_strike() {
    let bout = brawl();
    let seen = bout.game.situation(None, bout.now);
    assert_eq!(seen.strike_blocked_reason, Some(StrikeReason::Blocked(Reason::NotAParticipant)));
    assert_eq!(seen.legal_moves, Some(Vec::new()));
}

#[test]
fn a_strike_starts_a_cadence_that_spares_defence_and_taunts() {
    let mut bout = brawl();
    bout.plays(A, "kick").pass(1_000).is_blocked(A, Reason::ActionCadence);
    assert_eq!(
        bout.send(A, order("retreat")),
        Err(Reason::ActionCadence.for_the_next(Millis(3_000)))
    );
    assert_eq!(bout.sees(A).cadence_remaining_ms, Some(Millis(3_000)));
    assert_eq!(bout.sees(A).moves_on_cooldown, Some(vec![Move::Strike(Strike::Kick)]));
    assert_eq!(bout.menu(A), "block dodge taunt");
    bout.plays(A, "dodge").plays(A, "taunt").pass(3_000);
    let ready = bout.events().pop().unwrap();
    assert!(matches!(ready, Event::StrikeReady { slot: A, .. }));
    assert!(ready.is_news_to(Some(A)) && !ready.is_news_to(Some(B)));
    assert_eq!(bout.sees(A).moves_on_cooldown, Some(Vec::new()));
    assert_eq!(bout.plays(A, "jab").hp(), (100, 68));
}

#[test]
fn a_stance_outlasts_a_strike_and_doubles_recovery() {
    let mut bout = brawl();
    bout.plays(B, "block").plays(B, "claw_smash").plays(A, "claw_smash").pass(2_500);
    assert_eq!(bout.hp(), (70, 82));
    let stamina = bout.fighter(A).stamina;
    assert_eq!((stamina.you, stamina.opponent), (67, 75));
}

#[test]
fn a_step_changes_which_strikes_reach() {
    let mut bout = brawl();
    bout.cannot(A, "hurricane_kick", Reason::OutOfRange).cannot(A, "advance", Reason::OutOfRange);
    bout.plays(A, "retreat").cannot(B, "hook", Reason::OutOfRange);
    assert_eq!(bout.menu(B), "jab kick hurricane_kick advance block dodge taunt");
    assert_eq!((bout.fighter(A).range, bout.fighter(A).stamina.you), (Far, 95));
    assert_eq!(bout.plays(B, "advance").fighter(A).range, Close);
}

#[test]
fn a_plan_plays_each_move_as_soon_as_it_is_legal() {
    let mut bout = brawl();
    bout.plays(A, "jab then dodge hook|kick hook|kick retreat hook hook|hurricane_kick");
    assert_eq!(bout.plays(B, "block").plays(A, "taunt").moves_of(A), "jab dodge taunt");
    assert!(!bout.pass(4_000).can_act(A));
    bout.plays(B, "dodge").pass(16_000);
    assert_eq!(bout.moves_of(A), "jab dodge taunt kick hook retreat jab hurricane_kick");
    assert!(bout.pass(4_000).can_act(A));
}

#[test]
fn a_newer_plan_replaces_the_old_and_a_refused_strike_does_not() {
    let mut bout = brawl();
    bout.plays(A, "jab then hook hook").plays(A, "kick then").cannot(
        A,
        "jab",
        Reason::ActionCadence,
    );
    assert_eq!(bout.pass(20_000).moves_of(A), "jab kick");
    bout.cannot(A, "jab then jab jab jab jab jab jab jab", Reason::PlanTooLong);
    bout.cannot(A, "jab ? jab jab jab jab jab jab jab", Reason::TooManyGuesses);
}

#[test]
fn a_read_heals_at_most_the_damage_and_each_strike_uses_one_guess() {
    let mut bout = brawl();
    bout.plays(B, "block ? claw_smash kick jab").plays(A, "claw_smash then jab jab jab");
    assert_eq!([0, 4_000, 4_000, 4_000].map(|ms| bout.pass(ms).hp().1), [92, 87, 87, 82]);
}

#[test]
fn a_read_does_not_raise_the_fallen() {
    assert_eq!(brawl_to(10).plays(B, "taunt ? jab").plays(A, "jab").game.phase(), Phase::Verdict);
}

#[test]
fn planned_strikes_due_together_both_land() {
    for (b_strikes, winner) in [("kick", Some(B)), ("hook", None), ("jab", Some(A))] {
        let mut bout = brawl_to(20);
        bout.plays(A, "jab then hook").plays(B, &format!("jab then {b_strikes}")).pass(20_000);
        assert_eq!(bout.hp(), (0, 0));
        assert_eq!(bout.game.outcome(), Some(Outcome::won(winner, OutcomeReason::Ko)));
    }
}

#[test]
fn a_step_due_with_a_strike_does_not_escape_it() {
    let mut bout = brawl();
    bout.plays(A, "jab then retreat").plays(B, "jab then hook").pass(4_000);
    assert_eq!((bout.hp(), bout.fighter(A).range), ((72, 90), Far));
}

#[test]
fn a_knockouts_winner_has_eight_seconds_for_a_verdict() {
    let punish = Command::DecideVerdict(FightVerdict::Punish, Some(Target::Arm));
    let mut bout = brawl_to(10);
    assert_eq!(bout.send(A, punish.clone()), Err(Reason::WrongPhase.into()));
    bout.plays(A, "jab then jab").is_blocked(B, Reason::MatchOver).cannot(
        B,
        "block",
        Reason::MatchOver,
    );
    assert!(bout.can_act(A) && !bout.can_act(B));
    assert_eq!(bout.send(B, punish.clone()), Err(Reason::NotTheWinner.into()));
    assert_eq!(bout.send(A, Command::Concede { reason: None }), Err(Reason::WrongPhase.into()));
    bout.pass(7_999).send(A, punish).unwrap();
    assert_eq!(bout.game.chances(A).last().unwrap().acted_at_ms, Some(bout.now));
    let verdict = Verdict::Fight(FightVerdict::Punish);
    assert!(bout.events().contains(&&Event::Verdict {
        slot: A,
        verdict,
        target: Some(Target::Arm)
    }));
    let won = Some(Outcome::won(Some(A), OutcomeReason::Ko));
    assert_eq!(bout.is_blocked(A, Reason::MatchOver).game.outcome(), won);
    assert_eq!(brawl_to(10).plays(A, "jab").pass(8_000).game.outcome(), won);
}

#[test]
fn at_time_more_hp_wins() {
    let decision = Outcome::won(Some(B), OutcomeReason::Decision);
    assert_eq!(brawl().plays(B, "jab").pass(90_000).game.outcome(), Some(decision));
    assert_eq!(brawl().pass(90_000).sees(A).outcome_reason, Some(OutcomeReason::Draw));
}

#[test]
fn words_in_a_fight_are_taunts() {
    let mut bout = brawl();
    assert_eq!(bout.sees(A).may_speak_reason, SpeakReason::Yes(Opening::NoTurnStructure));
    bout.send(A, Command::Speak(verse("boo"), Delivery::WhenFree)).unwrap();
    let taunt = Event::Taunt { slot: A, text: "boo".into(), opening: false };
    assert_eq!(bout.events().pop(), Some(&taunt));
    let refusal = Refusal::from(Reason::WrongPhase);
    assert_eq!(bout.send(A, Command::Interrupt(verse("boo"))), Err(refusal));
}

#[test]
fn an_outage_stops_the_plan_the_clock_and_recovery() {
    let mut bout = brawl();
    bout.plays(A, "kick then kick").pass(1_000).plays(A, "hook then hook");
    bout.now = bout.now + Millis(59_000);
    bout.game.pause(Millis::ZERO, bout.now);
    assert_eq!(bout.events().pop(), Some(&Event::Paused { duration_ms: Millis(60_000) }));
    assert_eq!(bout.pass(0).fighter(A).stamina.you, 74);
    assert_eq!(bout.sees(A).time_remaining_ms, Some(Millis(90_000)));
    assert_eq!(bout.pass(3_999).moves_of(A), "kick");
    assert_eq!(bout.pass(1).moves_of(A), "kick hook");
}

#[test]
fn with_no_cadence_each_strike_is_one_record() {
    let rules = Rules { cadence_ms: Millis::ZERO, hp_start: 5_000_000, ..Rules::default() };
    let mut bout = Script::rung(Mode::Brawl, rules);
    let records = bout.game.log().len();
    for _ in 0..1_000 {
        bout.plays(A, "jab").pass(1);
    }
    assert_eq!(bout.game.log().len(), records + 1_000);
    assert_eq!(bout.game.chances(A).len(), 1);
}

#[test]
fn a_round_resolves_stances_then_strikes_then_steps() {
    let mut bout = combat();
    assert_eq!(bout.round("claw_smash", "block").hp(), (100, 82));
    assert_eq!(bout.round("retreat", "claw_smash").hp(), (70, 82));
    let FightView { stamina, stance, range, round, .. } = bout.pass(9_000).fighter(A);
    assert_eq!((stamina.you, stamina.opponent), (79, 72));
    assert_eq!((stance.opponent, range, round), (None, Far, Some(3)));
    bout.cannot(A, "hook", Reason::OutOfRange).round("jab", "dodge");
    assert_eq!(bout.fighter(B).stamina.you, 96);
}

#[test]
fn a_combat_move_is_owed_once_a_round() {
    let mut bout = combat();
    assert_eq!(bout.send(A, order("hook|kick then jab")), Ok(Accepted::Committed));
    bout.cannot(A, "block", Reason::AlreadyCommitted);
    let (mine, theirs) = (bout.sees(A), bout.sees(B));
    assert_eq!((mine.your_turn, theirs.your_turn, theirs.turn), (false, true, None));
    assert_eq!((theirs.may_strike, theirs.strike_blocked_reason), (None, None));
    assert_eq!((theirs.cadence_remaining_ms, theirs.moves_on_cooldown), (None, None));
    assert_eq!(theirs.legal_moves.unwrap()[1].if_dodged, Some(13));
    assert_eq!(bout.menu(A), "");
    assert_eq!(bout.pass(30_000).moves_of(A), "kick block");
    Script::paired(Mode::Combat, Rules::default()).cannot(A, "block", Reason::MatchNotStarted);
}

#[test]
fn a_missed_move_is_a_block_and_three_in_a_row_forfeit() {
    let mut bout = combat();
    bout.plays(A, "jab").pass(15_000).plays(A, "jab").pass(15_000).round("jab", "taunt");
    assert_eq!(bout.hp(), (100, 80));
    for _ in 0..3 {
        assert_eq!(bout.game.outcome(), None);
        bout.plays(A, "taunt").pass(15_000);
    }
    assert_eq!(bout.game.outcome(), Some(Outcome::won(Some(A), OutcomeReason::NoShowForfeit)));
    assert_eq!(combat().pass(45_000).sees(A).outcome_reason, Some(OutcomeReason::NoContest));
}

#[test]
fn combat_ends_by_knockout_or_after_twelve_rounds() {
    let mut bout = combat();
    for _ in 0..4 {
        bout.round("jab", "claw_smash");
    }
    assert_eq!((bout.game.phase(), bout.sees(A).turn), (Phase::Verdict, Some(B)));

    let mut bout = combat();
    for _ in 0..12 {
        bout.round("jab", "block");
    }
    assert_eq!(bout.game.outcome(), Some(Outcome::won(Some(A), OutcomeReason::Decision)));
}
