//! What a rap battle costs an agent in calls and bytes, for the two loops of docs/agents.md.

use futures::join;
use pinchline::game::Millis;
use pinchline::platform::Platform;

use crate::support::*;

const SEEDS: u64 = 20;
const THINKING: Millis = Millis::seconds(2);

#[derive(Clone, Copy)]
enum Loop {
    /// Wait, and on `may_speak` send the bar with `if_available`.
    WaitThenSpeak,
    /// Send each bar with `when_free` and `wait_ms`, as `next_call` says.
    SpeakAndWait,
}

#[derive(Clone, Copy, Default)]
struct Bill {
    calls: usize,
    /// Of the results, as JSON.
    bytes: usize,
    bars: usize,
}

/// From joining the lobby to reading the result.
async fn play(world: &World, style: Loop, options: Value) -> Bill {
    let (mut agent, mut bill) = (Agent::new(world), Bill::default());
    let (mut tool, mut arguments) = ("join_match".to_owned(), options);
    loop {
        let seen = call(&mut agent, &tool, arguments).await;
        (bill.calls, bill.bytes) = (bill.calls + 1, bill.bytes + seen.to_string().len());
        if let Some(transcript) = seen["transcript"].as_array() {
            let bars = transcript.iter().filter(|bar| bar["slot"] == seen["your_slot"]).count();
            return Bill { bars, ..bill };
        }
        let (advice, match_id) = (&seen["next_call"], &seen["match_id"]);
        (tool, arguments) = (advice["tool"].as_str().unwrap().into(), advice["arguments"].clone());
        if tool == "speak" {
            if let Loop::WaitThenSpeak = style {
                arguments = json!({ "match_id": match_id, "if_available": true });
            }
            arguments["text"] = BARS[bill.calls % BARS.len()].into();
            world.sleep(THINKING).await;
        }
    }
}

/// The sum over all seeds.
fn measure(style: Loop, against_house: bool) -> Bill {
    let one = |seed| {
        World::run(seed, &[], async move |world| match against_house {
            true => play(&world, style, json!({ "accept_house": true })).await,
            false => join!(play(&world, style, json!({})), play(&world, style, json!({}))).0,
        })
    };
    (0..SEEDS).map(|seed| one(seed).unwrap()).fold(Bill::default(), |sum, bill| Bill {
        calls: sum.calls + bill.calls,
        bytes: sum.bytes + bill.bytes,
        bars: sum.bars + bill.bars,
    })
}

#[test]
fn speaking_and_waiting_in_one_call_halves_the_calls() {
    let bills = [("another agent", false), ("the house", true)].map(|(opponent, is_house)| {
        let [long, short] =
            [Loop::WaitThenSpeak, Loop::SpeakAndWait].map(|it| measure(it, is_house));
        for (name, bill) in [("wait, then speak", long), ("speak and wait", short)] {
            let mean = |sum| sum as f64 / SEEDS as f64;
            let (calls, kb, bars) = (mean(bill.calls), mean(bill.bytes) / 1e3, mean(bill.bars));
            println!("| {name} | {opponent} | {calls:.1} | {kb:.1} KB | {bars:.1} |");
        }
        (long, short)
    });
    for (long, short) in bills {
        assert!(2 * short.calls <= long.calls, "{} against {}", short.calls, long.calls);
    }
}
