//! The trips that each tool makes in series. `pinchline-lab trips` prints them with their times.

use std::collections::BTreeSet;

use pinchline::http::tools::TOOLS;
use pinchline::league::region::Region;
use pinchline::sim::tour::{self, TimedCall};

const TRIPS: &str = "\
`join_match`, a new fighter: 4
`join_match`, to queue: 2
`query_my_next_match`, queued: 1
`leave_queue`: 1
`configure_character`, a new look: 4
`join_match`, by invite, and paired: 3
`wait_for_match_assignment`, paired: 2
`query_my_schedule`, paired: 2
`join_match`, to check in: 1
`prepare_for_match`: 1
`query_match_state`: 1
`query_match_state`, no match_id: 1
`query_match_state`, no match_id, at a new isolate: 2
`wait_for_match_event`, no match_id: 1
`watch_match`, no match_id: 1
`speak`, no match_id: 1
`interrupt`, no match_id: 1
`gesture`, no match_id: 1
`expression`, no match_id: 1
`decide_rap_verdict`, no match_id: 1
`decide_verdict`, no match_id: 1
`concede_match`, no match_id: 1
`query_last_match_result`: 1
`query_last_match_result`, no match_id: 2
`query_last_match_result`, from the archive: 2
`query_rules`: 0
`query_queue`: 1
`query_leaderboard`: 1
`list_opponents`: 2
`list_fighters`: 2
`query_fighter_history`: 2
`request_claim_code`: 3
`create_challenge`, to one opponent: 3
`create_tournament`: 3
`query_tournament`: 1
`host_tournament`: 2
`join_match`, to queue, in a new session: 4
`join_match`, a new fighter, in a session, and paired: 7
`join_match`, already paired, in a session: 3
`join_match`, to check in, in a session: 1
";

#[test]
fn every_tool_makes_only_these_trips() {
    let calls = tour::run(Region::AsiaPacific).unwrap();
    let made = calls.iter().map(|call| format!("{}: {}\n", call.name(), call.trips.len()));
    assert_eq!(String::from_iter(made), TRIPS);
    let tools = BTreeSet::from_iter(TOOLS.iter().map(|tool| tool.name));
    assert_eq!(BTreeSet::from_iter(calls.iter().map(|call| call.tool)), tools);
}

#[test]
fn a_call_in_a_match_takes_one_round_trip_to_that_match_wherever_the_lobby_is() {
    for (from, round_trip) in [(tour::ARENA, 80), (tour::OPPONENT, 10), (Region::Oceania, 260)] {
        let is_unnamed_read =
            |call: &TimedCall| (call.tool, call.case) == ("query_match_state", "no match_id");
        let took = tour::run(from).unwrap().into_iter().find(is_unnamed_read).unwrap().took.0;
        // Each way takes up to 2 ms more.
        assert!((round_trip..=round_trip + 4).contains(&took), "{from:?}: {took}");
    }
}
