//! Random play, from fixed seeds.

use fastrand::Rng;

use crate::game::script::{Script, verse};
use crate::game::*;

fn random_rules(rng: &mut Rng) -> Rules {
    let mut rules = Rules::default();
    if rng.bool() {
        rules.clock_ms = Millis(rng.u64(0..30) * 1_000);
        rules.speak_cooldown_ms = Millis(rng.u64(0..3) * 1_000);
        rules.floor_lock_ms = Millis(rng.u64(0..3) * 1_000);
        rules.karma_contested_speak_cost = rng.u32(0..3) * 60;
    }
    rules
}

fn random_command(rng: &mut Rng) -> Command {
    match rng.u8(..8) {
        0..3 => Command::Speak(verse("plain bar"), Delivery::Now),
        3 => Command::Speak(verse("careful"), Delivery::IfAvailable),
        4 => Command::Speak(verse("held for later"), Delivery::WhenFree),
        5 => Command::Interrupt(verse("cut in")),
        6 => Command::PledgeVerdict(RapVerdict::Respect),
        _ => Command::Prepare {
            taunt: Some("boo".into()),
            gesture: None,
            fallback: Some("late".into()),
        },
    }
}

#[test]
fn the_view_never_lies_the_fold_is_the_state_and_every_match_ends() {
    for seed in 0..400 {
        let mut rng = Rng::with_seed(seed);
        let mut bout = Script::paired(Mode::RapBattle, random_rules(&mut rng));
        for _ in 0..rng.usize(..90) {
            // Whole seconds make commands collide with deadlines.
            bout.pass(rng.u64(..5) * 1_000 + rng.u64(..2) * rng.u64(..1_000));
            let (slot, command) = (Slot::BOTH[rng.usize(..2)], random_command(&mut rng));
            let seen = bout.attend(slot, Presence::Ready).sees(slot);
            let (may_speak, reason) = (seen.may_speak, seen.may_speak_reason);
            assert_eq!(seen.rap.unwrap().clock.running, may_speak, "seed {seed}");
            let bars = bout.game.transcript().len();
            let result = bout.send(slot, command.clone());
            if matches!(command, Command::Speak(_, Delivery::Now | Delivery::IfAvailable)) {
                assert_eq!(result.is_ok(), may_speak, "seed {seed}");
                if let Err(refusal) = result {
                    assert_eq!(reason, view::SpeakReason::No(refusal.reason), "seed {seed}");
                    assert_eq!(bout.game.transcript().len(), bars, "seed {seed}");
                }
            }
        }
        for _ in 0..2 {
            let stored = serde_json::to_string(bout.game.log()).unwrap();
            let log: Vec<Record> = serde_json::from_str(&stored).unwrap();
            assert_eq!(Match::restore(bout.game.setup().clone(), log), bout.game, "seed {seed}");
            bout.pass(300_000);
        }
        assert!(bout.game.outcome().is_some(), "seed {seed}");
    }
}
