//! Random fights, from fixed seeds.

use fastrand::Rng;
use serde_json::{Value, json};

use super::*;
use crate::game::script::{Script, order, random_rules};
use crate::game::*;

fn random_order(rng: &mut Rng) -> Order {
    let strikes = |rng: &mut Rng, most| -> Vec<Strike> {
        (0..rng.usize(..=most)).map(|_| rng.choice(Strike::ALL).unwrap()).collect()
    };
    let choice = |rng: &mut Rng| match rng.u8(..4) {
        0 => Choice::among(strikes(rng, 3)),
        _ => Choice::Just(rng.choice(Move::ALL).unwrap()),
    };
    Order {
        first: choice(rng),
        then: rng.bool().then(|| (0..rng.usize(..8)).map(|_| choice(rng)).collect()),
        guesses: strikes(rng, 3),
    }
}

/// Plays random fights, and stops at `check` before each call.
fn for_random_fights(mode: Mode, mut check: impl FnMut(&Script, Slot, &mut Rng, u64)) {
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let mut bout = Script::paired(mode, random_rules(&mut rng));
        let late = Millis(rng.u64(..4) / 3 * 50_000);
        for _ in 0..rng.usize(..50) {
            // Whole seconds make commands collide with deadlines.
            bout.pass(rng.u64(..5) * 1_000 + rng.u64(..2) * rng.u64(..1_000));
            if rng.u8(..40) == 0 {
                bout.game.pause(Millis::ZERO, bout.now);
            }
            let is_late = bout.now < script::PAIRED_AT + late;
            let slot = if is_late { Slot::A } else { rng.choice(Slot::BOTH).unwrap() };
            check(bout.attend(slot, Presence::Ready), slot, &mut rng, seed);
            let _ = bout.send(slot, Command::Fight(random_order(&mut rng)));
        }
        for _ in 0..2 {
            let stored = serde_json::to_string(bout.game.log()).unwrap();
            let log: Vec<Record> = serde_json::from_str(&stored).unwrap();
            assert_eq!(Match::restore(bout.game.setup().clone(), log), bout.game, "seed {seed}");
            bout.pass(1 << 40);
        }
        assert!(bout.game.outcome().is_some(), "seed {seed}");
    }
}

#[test]
fn the_menu_is_exactly_what_is_accepted() {
    for mode in [Mode::Brawl, Mode::Combat] {
        for_random_fights(mode, |bout, slot, _, seed| {
            let seen = bout.sees(slot);
            for played in Move::ALL {
                let result = bout.game.rehearse(slot, &order(played.name()), bout.now);
                let mut menu = seen.legal_moves.iter().flatten();
                let listed = menu.any(|entry| entry.name == played && entry.callable_now.is_none());
                assert_eq!(result.is_ok(), listed, "seed {seed}: {played}");
            }
        });
    }
}

#[test]
fn may_strike_is_true_exactly_when_a_strike_deals_what_was_projected() {
    let mut landed = 0;
    for_random_fights(Mode::Brawl, |bout, slot, rng, seed| {
        let seen = bout.sees(slot);
        let before = seen.fight.unwrap();
        let strikes = Strike::ALL.map(Move::Strike).into_iter();
        let strike = rng.choice(Vec::from_iter(strikes.filter(|one| one.works_at(before.range))));
        let mut game = bout.game.clone();
        let result = game.apply(slot, &order(strike.unwrap().name()), bout.now);
        assert_eq!(Some(result.is_ok()), seen.may_strike, "seed {seed}");
        if let Err(refusal) = result {
            assert_eq!(seen.strike_blocked_reason, Some(StrikeReason::Blocked(refusal.reason)));
            return assert_eq!(game, bout.game, "seed {seed}");
        }
        let Some(Fact::Event(Event::Strike(blow))) = game.log().last().map(|last| &last.fact)
        else {
            panic!("seed {seed}: no strike was logged");
        };
        let entry = seen.legal_moves.unwrap().into_iter().find(|entry| Some(entry.name) == strike);
        let (entry, after) =
            (entry.unwrap(), game.fight().unwrap().view(slot, game.play_time(bout.now)));
        let hp = before.hp.opponent.saturating_sub(entry.projected_damage) + blow.healed;
        let stamina = before.stamina.you - entry.projected_stamina_spent;
        assert_eq!((blow.damage, blow.exhausted), (entry.projected_damage, entry.would_exhaust));
        assert_eq!((after.hp.opponent, after.stamina.you), (hp, stamina), "seed {seed}");
        assert_eq!((blow.hp.seen_by(slot), blow.stamina.seen_by(slot)), (after.hp, after.stamina));
        landed += 1;
    });
    assert!(landed > 300, "{landed}");
}

#[test]
fn spamming_block_gains_no_stamina() {
    for seed in 0..100 {
        let mut rng = Rng::with_seed(seed);
        let mut bout = Script::rung(Mode::Brawl, Rules::default());
        for slot in Slot::BOTH {
            bout.send(slot, order("claw_smash then block kick kick")).unwrap();
        }
        for _ in 0..60 {
            bout.pass(rng.u64(..400)).send(Slot::A, order("block")).unwrap();
            let stamina = bout.sees(Slot::A).fight.unwrap().stamina;
            assert_eq!(stamina.you, stamina.opponent, "seed {seed}");
        }
    }
}

/// All that anyone but `secretive` can get out of the match, dry runs and refusals included.
fn all_that_others_learn(game: &Match, secretive: Slot, now: Millis) -> Value {
    let other = secretive.other();
    let views =
        [None, Some(other)].map(|viewer| (game.situation(viewer, now), game.details(viewer, now)));
    let dry_runs =
        Move::ALL.map(|played| format!("{:?}", game.rehearse(other, &order(played.name()), now)));
    let timing = (game.can_act(other, now), game.chances(other));
    json!([views, game.scoreboard(now), game.event(game.next_seq() - 1), dry_runs, timing])
}

#[test]
fn nothing_betrays_a_committed_move_a_plan_or_a_guess() {
    for mode in [Mode::Brawl, Mode::Combat] {
        let mut hidden = 0;
        for_random_fights(mode, |bout, slot, rng, seed| {
            // The other match gets the same public move, if any, with nothing hidden beside it.
            let (mut game, mut plain, now) =
                (bout.game.clone(), bout.game.clone(), bout.now + Millis(1));
            [&mut game, &mut plain].into_iter().for_each(|game| game.advance(now));
            match game.apply(slot, &Command::Fight(random_order(rng)), now) {
                Ok(Accepted::Played { played, .. }) => {
                    assert!(plain.apply(slot, &order(played.name()), now).is_ok())
                }
                Ok(_) => hidden += 1,
                Err(_) => return,
            }
            if rng.bool() {
                [&mut game, &mut plain].into_iter().for_each(|game| game.pause(Millis::ZERO, now));
            }
            let [learnt, baseline] =
                [game, plain].map(|game| all_that_others_learn(&game, slot, now));
            assert_eq!(learnt, baseline, "seed {seed}");
        });
        assert!(hidden > 200, "{hidden}");
    }
}

#[test]
fn swapping_the_corners_swaps_the_result() {
    for (mode, seed) in [Mode::Brawl, Mode::Combat]
        .into_iter()
        .flat_map(|mode| (0..100).map(move |seed| (mode, seed)))
    {
        let [straight, swapped] = Slot::BOTH.map(|first| {
            let mut rng = Rng::with_seed(seed);
            let mut bout = Script::rung(mode, Rules::default());
            while bout.game.outcome().is_none() {
                let slot = if rng.bool() { first } else { first.other() };
                let _ = bout
                    .pass(rng.u64(..3) * 2_000)
                    .send(slot, Command::Fight(random_order(&mut rng)));
            }
            (
                bout.game.totals().seen_by(first),
                bout.game.outcome().unwrap().winner.map(|slot| slot == first),
            )
        });
        assert_eq!(straight, swapped, "seed {seed}");
    }
}
