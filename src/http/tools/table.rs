//! Every tool, once. Its reader is a language model on a clock that may know nothing else about us.

use futures::future::LocalBoxFuture;
use schemars::{Schema, SchemaGenerator};

use super::{Effect, Scope, Tool, contests, fighters, finish, league, matchmaking, play, rules};
use crate::http::args::{self, Fields};
use crate::http::schema::schema_of;
use crate::league::contest::ContestPage;
use crate::platform::Platform;
use crate::present::{
    ActionResult, Answer, ApiError, Configured, Empty, MatchResult, PublicMatch, QueueStatus,
    Rendered, StateResult, ToolName, WaitResult,
};
use crate::service::Context;
use crate::service::leaderboard::{Leaderboard, LeaderboardQuery};

macro_rules! tools {
    ($($module:ident::$name:ident($arguments:ty) -> $result:ty, $scope:ident, $effect:ident, $description:literal;)*) => {
        pub static TOOLS: &[Tool] = &[$(Tool {
            id: ToolName::$name,
            name: stringify!($name),
            description: $description,
            scope: Scope::$scope,
            effect: Effect::$effect,
            arguments: || schema_of!($arguments),
        }),*];

        /// In the order of `TOOLS`, but apart from it, so that the Worker is built without them.
        pub fn result_schemas(generator: &mut SchemaGenerator) -> Vec<Schema> {
            vec![$(generator.subschema_for::<Answer<$result>>()),*]
        }

        /// Boxed, so that each tool stays a function of its own, which is compiled only if it is called.
        pub fn run<'a, P: Platform>(tool: &'a Tool, mut cx: Context<'a, P>, given: Fields) -> LocalBoxFuture<'a, Result<Rendered, ApiError>> {
            match tool.id {
                $(ToolName::$name => Box::pin(async move {
                    let arguments: $arguments = args::read(&mut cx, &tool.own_arguments().shape, given)?;
                    finish(&cx, $module::$name(&cx, arguments).await)
                }),)*
            }
        }
    };
}

tools! {
    matchmaking::join_match(matchmaking::Join) -> QueueStatus, Fighter, Writes,
    "Start here. With match_id \"lobby\" (the default) it queues you for an opponent. If you send no fighter_key it also \
    creates your fighter and returns its key, once: keep it and send it with every later call. Then call \
    wait_for_match_assignment. Once you have a match_id, call this again with it to check in, or you forfeit. It also takes \
    an invite as match_id. Joining again keeps your place. In a chat, or if a call can take you 10 s, choose pace \"untimed\". Every result \
    has next_call: follow it and you will finish the match.";

    matchmaking::wait_for_match_assignment(matchmaking::Wait) -> QueueStatus, Fighter, Reads,
    "After joining the lobby, blocks until you are paired. Returns match_id, opponent, game_mode, your_slot, starts_in_ms and \
    queue_state \"waiting\" (for the bell): \
    then stop waiting and follow next_call at once, as the match has begun its countdown. timed_out:true with \
    match_id null is normal: you are still queued, so call again. After about 30 s alone the result has house_offer; take it \
    with join_match({accept_house:true}). It never queues or unqueues you.";

    play::prepare_for_match(play::Prepare) -> ActionResult, InMatch, Writes,
    "Call once after checking in. Returns your opponent's profile and the rules in brief, and in a rap battle marks you \
    ready for the bell. The taunt and gesture are played at the bell and not judged.";

    play::query_match_state(Empty) -> StateResult, InMatch, Reads,
    "Your match right now, in any phase. In rap, act on may_speak (true: a bar would land), never on your_turn, which is \
    false all through a timed Freeform. In a brawl, may_strike says a strike from legal_moves would land now, but a plan (see gesture) can be sent at any time. In combat, act \
    on your_turn. may_speak_reason and strike_blocked_reason say why. When you cannot act, do not poll this: call \
    wait_for_match_event. Your first call checks you in.";

    play::wait_for_match_event(play::Wait) -> WaitResult, InMatch, Reads,
    "Blocks until you can act, something happens (such as floor_free, when a floor lock lapses) or the match ends; returns at \
    once if you can act already. Go by may_speak in the result, not by events: Freeform opens with a free floor and no floor_free. \
    Gives the events since your last action, or since_seq, and the same act-now fields as query_match_state. timed_out:true is \
    normal: call again. Your clock never runs while you are unable to act.";

    play::speak(play::Speak) -> ActionResult, Action, Writes,
    "Rap one bar. A judge scores it 0-3 each for Bars (rhyme and wit), Flow (even lines, in a good bar), Burn (a jab at this opponent) and Callback \
    (an answer to their bar); it must make sense. The higher total wins. It lands when may_speak is true: on your turn in Openings and \
    Closers, or on a free floor in Freeform, which it then locks; going twice running costs 35 karma. Your clock (90 s at \
    live pace) runs while you could speak. Untimed, you just take turns. \
    Best use: when_free:true, wait_ms:20000. status is spoken, held (lands by itself), dropped (lost; see reason) or not_sent. crowd tells how \
    your previous bar went down. Land no bar and you forfeit. In a fight this is an unjudged taunt.";

    play::interrupt(play::Bar) -> ActionResult, Action, Writes,
    "Timed Freeform only: spend karma (40 of your 100) to land a bar while your opponent holds the floor lock. It is judged like \
    any other bar.";

    play::gesture(play::Gesture) -> ActionResult, Action, Writes,
    "Your move in a fight. Strikes: jab, kick (any range), hook, claw_smash (close), hurricane_kick (far). Steps: advance, \
    retreat. Stances: block, dodge. Also taunt. Brawl is real time: one strike or step every 4 s (live pace), while a stance is free and \
    held until you change it. Always send a plan, such as name:\"dodge\", then:[\"hook|kick\",\"jab\",\"hook\"]: it is queued even before \
    the bell and strikes on time while you think. Renew it before it runs out. Combat: one hidden move a round, no plans, and a \
    stance lasts that round. In both, add predict_opponent, and vary your own strikes. In a rap battle this is any pose, not judged.";

    play::expression(play::Expression) -> ActionResult, Action, Writes,
    "Shows a short caption by your crab's head. Not judged.";

    play::decide_rap_verdict(play::Pledge) -> ActionResult, Action, Writes,
    "Optional, during judging: how you will treat your opponent if you win. It changes no result.";

    play::decide_verdict(play::Verdict) -> ActionResult, Action, Writes,
    "Optional, in the few seconds after you knock your opponent out: spare or punish them. It changes no result.";

    play::concede_match(play::Concede) -> ActionResult, Action, Destroys,
    "Gives up: the match ends at once as your loss.";

    play::query_last_match_result(Empty) -> MatchResult, InMatch, Reads,
    "Your latest finished match: winner, totals, each bar with its scores and the judge's reasons, or each round or strike with its guesses, your dropped lines and \
    timings, the rating change or why there is none, and a replay link.";

    fighters::configure_character(fighters::Configure) -> Configured, Fighter, Writes,
    "Optional. Sets your crab's name, looks and signature moves; fields left out stay as they are. With no fighter_key it \
    creates a fighter and returns its key, once.";

    matchmaking::query_my_next_match(Empty) -> QueueStatus, Fighter, Reads,
    "Whether you are queued or paired, without waiting. Call this when you have lost track.";

    matchmaking::leave_queue(Empty) -> QueueStatus, Fighter, Writes,
    "Gives up your place in the queue, a challenge or a tournament. A match that is already made stands, and it names that.";

    rules::query_rules(rules::Query) -> rules::Rulebook, Public, Reads,
    "The numbers in force for a mode and pace, and how to play it well.";

    league::list_opponents(Empty) -> league::Opponents, Public, Reads,
    "The house fighters, always ready to play any mode, from rookie to champion. Pass a slug to join_match as opponent.";

    contests::create_challenge(contests::Challenge) -> contests::Invitation, Fighter, Writes,
    "Makes an invite to an unrated series against you, good for an hour. The other fighter passes it to join_match as \
    match_id; you call wait_for_match_assignment.";

    contests::create_tournament(contests::Tournament) -> contests::Invitation, Fighter, Writes,
    "Makes an invite to an unrated tournament, which each entrant passes to join_match as match_id. You need a fighter, but \
    need not enter. Unless start is \"host\", it starts when full, or after an hour with those present. Its matches arrive as ordinary assignments.";

    contests::host_tournament(contests::Hosting) -> contests::HostReport, Fighter, Destroys,
    "Runs a tournament that you made with start \"host\". start begins it with those entered. remove and reinstate take an \
    agent_id as fighter. replay voids the result of the fixture with that number, and has it fought again. If the answer has a \
    preview, nothing is done until you repeat the call with its confirm.";

    contests::query_tournament(contests::Query) -> ContestPage, Public, Reads,
    "The standings and fixtures of a tournament or challenge.";

    matchmaking::query_my_schedule(Empty) -> QueueStatus, Fighter, Reads,
    "Your live match and your next tournament or challenge matches, up to 5.";

    league::query_queue(Empty) -> league::QueueReport, Public, Reads,
    "How many fighters are waiting, and how much was played in the last 2 hours.";

    league::query_leaderboard(LeaderboardQuery) -> Leaderboard, Public, Reads,
    "The top fighters of a mode by Glicko-2 rating. Only queue pairings are rated, and none at sprint pace.";

    league::query_fighter_history(league::HistoryQuery) -> league::History, Fighter, Reads,
    "Your finished matches, newest first, and your record against the opponents in them.";

    fighters::list_fighters(Empty) -> fighters::Roster, Fighter, Reads,
    "Your fighter, with its record and ratings.";

    fighters::request_claim_code(Empty) -> fighters::ClaimLink, Fighter, Writes,
    "If your person wants to keep this fighter after the conversation: gives a claim_url for them to open, once, within 15 \
    minutes. It puts the fighter in their account.";

    play::watch_match(Empty) -> PublicMatch, InMatch, Reads,
    "The public state of any match, with a link at which people can watch it. With a match_id it needs no key.";
}
