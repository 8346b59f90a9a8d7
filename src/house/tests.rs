use std::collections::BTreeSet;

use fastrand::Rng;

use super::{Fighter, ROSTER, find};
use crate::game::script::{Script, order, random_rules, verse};
use crate::game::*;
use crate::moderation::text::{BarText, Description, Name};

/// A match against the house in slot `b`, seated as the arena seats it.
fn against(house: &Fighter, mode: Mode, rules: Rules) -> Script {
    let mut bout = Script::paired(mode, rules);
    let mut setup = bout.game.setup().clone();
    setup.corners.b = house.corner();
    bout.game = Match::new(setup);
    house.arrive(&mut bout.game, Slot::B);
    bout.pass(0);
    bout
}

/// Lets time run to `until`, with the house acting when it is due.
fn run(bout: &mut Script, house: &Fighter, seed: u64, until: Millis) {
    while bout.now < until && bout.game.outcome().is_none() {
        let due = house.due(&bout.game, Slot::B, seed);
        let next = [due, bout.game.next_deadline()].into_iter().flatten().fold(until, Millis::min);
        bout.pass((next - bout.now).0);
        if house.due(&bout.game, Slot::B, seed).is_some_and(|due| due <= bout.now) {
            let command = house.command(&bout.game, Slot::B, seed, bout.now);
            assert!(bout.send(Slot::B, command.clone()).is_ok(), "seed {seed}: {command:?}");
            let due = house.due(&bout.game, Slot::B, seed);
            assert!(due.is_none_or(|due| due > bout.now), "seed {seed}: {command:?}");
        }
    }
}

fn against_an_idler(house: &Fighter, mode: Mode) -> Match {
    let mut bout = against(house, mode, Rules::default());
    bout.attend(Slot::A, Presence::Ready);
    run(&mut bout, house, 1, Millis(u64::MAX));
    bout.game
}

#[test]
fn a_crab_is_found_by_any_of_its_names() {
    for fighter in ROSTER {
        let id = fighter.corner().agent_id;
        assert_eq!(AgentId::parse(id.as_str()).as_ref(), Some(&id));
        for name in
            [fighter.slug, id.as_str(), &format!(" {}!", fighter.display_name.to_uppercase())]
        {
            assert_eq!(find(name).map(|found| found.slug), Some(fighter.slug));
        }
    }
    assert!(find("house").is_none() && find("").is_none());
}

#[test]
fn the_house_keeps_to_the_limits_on_text() {
    for fighter in ROSTER {
        assert!(BarText::try_from(fighter.opening_taunt.to_owned()).is_ok());
        for SignatureMove { name, description } in fighter.corner().profile.signature_moves {
            assert!(Name::try_from(name).is_ok() && Description::try_from(description).is_ok());
        }
    }
}

#[test]
fn the_house_raps_for_free_with_its_signature_moves_and_pledges_a_verdict() {
    let game = against_an_idler(&ROSTER[0], Mode::RapBattle);
    assert_eq!(game.rap().unwrap().karma(Slot::B), 100);
    let mut used = BTreeSet::new();
    for seed in 0..20 {
        let mut bout = against(&ROSTER[0], Mode::RapBattle, Rules::default());
        bout.attend(Slot::A, Presence::Ready);
        run(&mut bout, &ROSTER[0], seed, Millis(u64::MAX));
        let lines = bout.game.transcript();
        let moves: Vec<_> =
            lines.iter().filter_map(|line| line.uses_move.map(String::from)).collect();
        assert_eq!(moves.len(), BTreeSet::from_iter(&moves).len(), "a move counts once a match");
        used.extend(moves);
    }
    assert_eq!(Vec::from_iter(used), ["Early Bedtime", "Knitting Needle"]);
    let verdict = game.event(game.next_seq() - 2).unwrap().event;
    assert!(matches!(verdict, Event::Verdict { slot: Slot::B, .. }));
}

#[test]
fn every_crab_knocks_out_a_brawler_who_does_nothing() {
    for fighter in ROSTER {
        let game = against_an_idler(fighter, Mode::Brawl);
        assert_eq!(game.outcome(), Some(Outcome::won(Some(Slot::B), OutcomeReason::Ko)));
        assert!(matches!(game.event(game.next_seq() - 2).unwrap().event, Event::Verdict { .. }));
    }
}

#[test]
fn an_outage_moves_the_house_on_by_its_length() {
    for &mode in Mode::ALL {
        let house = &ROSTER[0];
        let mut bout = against(house, mode, Rules::default());
        bout.attend(Slot::A, Presence::Ready).pass(3_000);
        let _ = bout.send(Slot::A, Command::Speak(verse("first"), Delivery::Now));
        let due = house.due(&bout.game, Slot::B, 5).unwrap();
        bout.game.pause(Millis::ZERO, bout.now + Millis(60_000));
        assert_eq!(house.due(&bout.game, Slot::B, 5), Some(due + Millis(60_000)));
    }
}

#[test]
fn whatever_the_rules_a_command_is_legal_and_moves_due_on() {
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        // Composing bars is the slow part, so most of these are fights.
        let mode = if seed % 15 == 0 { Mode::RapBattle } else { Mode::ALL[rng.usize(1..3)] };
        let house = rng.choice(ROSTER).unwrap();
        let mut bout = against(house, mode, random_rules(&mut rng));
        for _ in 0..30 {
            let until = bout.now + Millis(rng.u64(..6_000));
            run(&mut bout, house, seed, until);
            let due = house.due(&bout.game, Slot::B, seed);
            bout.game.apply(Slot::A, &Command::Expression { name: "hm".into() }, bout.now).ok();
            assert_eq!(house.due(&bout.game, Slot::B, seed), due, "seed {seed}");
            let command = match (mode, rng.bool()) {
                (Mode::RapBattle, true) => Command::Interrupt(verse("cut in")),
                (Mode::RapBattle, false) => Command::Speak(verse("a bar"), Delivery::Now),
                _ => order(rng.choice(fight::Move::ALL).unwrap().name()),
            };
            let _ = bout.attend(Slot::A, Presence::Ready).send(Slot::A, command);
        }
    }
}
