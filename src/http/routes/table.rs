//! Every route, once. The router and `/openapi.json` both read this table.

use futures::future::LocalBoxFuture;
use schemars::SchemaGenerator;
use serde_json::Value;

use super::{
    HTML, JSON_LINES, Plain, Route, RouteResult, SVG, TEXT, about, account, check, fighters,
    hosting, judge, league, matches, operator, pages, portrait, rooms,
};
use crate::game::Corner;
use crate::game::archive::Archive;
use crate::http::args::{self, Fields};
use crate::http::exchange::JSON;
use crate::http::schema::schema_of;
use crate::league::contest::ContestPage;
use crate::league::contest::hosting::Visit;
use crate::objects::room::{Admitted, Cheered, Controls, HostView, PhoneView, ScreenView, Voted};
use crate::platform::{Applicant, Platform};
use crate::present::{Answer, Card, Configured, Empty, Frame, PublicMatch};
use crate::service::Context;
use crate::service::accounts::AccountPage;
use crate::service::accounts::passkeys::{Signed, SignedIn, Wanted};
use crate::service::check::JudgeCheck;
use crate::service::contests::{NewTournament, Rounds};
use crate::service::fighters::Change;
use crate::service::hosting::{Controlled, HostDesk};
use crate::service::leaderboard::Leaderboard;
use crate::service::new_keys::Repeatable;
use crate::service::paging::Paging;

macro_rules! routes {
    ($($method:ident $path:literal => $module:ident::$name:ident($arguments:ty) -> $status:literal $content_type:ident $result:ty, $summary:literal;)*) => {
        #[allow(non_camel_case_types, reason = "each is named after its function")]
        pub(super) enum Handler { $($name),* }

        pub(super) static ROUTES: &[Route] = &[$(Route {
            handler: Handler::$name,
            name: stringify!($name),
            method: stringify!($method),
            path: $path,
            summary: $summary,
            arguments: || schema_of!($arguments),
            status: $status,
            content_type: $content_type,
        }),*];

        /// In the order of `ROUTES`, but apart from it, so that the Worker is built without them.
        pub(super) fn result_schemas(generator: &mut SchemaGenerator) -> Vec<schemars::Schema> {
            vec![$(generator.subschema_for::<$result>()),*]
        }

        pub(super) fn run<'a, P: Platform>(route: &'a Route, mut cx: Context<'a, P>, id: &'a str, given: Fields) -> LocalBoxFuture<'a, RouteResult> {
            match route.handler {
                $(Handler::$name => Box::pin(async move {
                    let arguments: $arguments = args::read(&mut cx, &(route.arguments)().shape, given)?;
                    $module::$name(&cx, id, arguments).await
                }),)*
            }
        }
    };
}

routes! {
    POST "/api/fighters" => fighters::create_fighter(fighters::NewFighter) -> 201 JSON Answer<Configured>,
        "Make a fighter; `display_name` is required. The key is shown only in this reply.";
    GET "/api/fighters" => fighters::find_fighters(fighters::Search) -> 200 JSON Plain<fighters::FighterList>,
        "The fighters that `q` finds or, without it, all of them by name.";
    GET "/api/fighters/{id}" => fighters::get_fighter(Empty) -> 200 JSON Plain<fighters::FighterPage>,
        "A fighter's public profile, record, ranks, rating history, wins over the house and recent matches.";
    GET "/api/fighters/{id}/matches" => matches::list_results_of(Paging) -> 200 JSON Plain<matches::Results>,
        "A fighter's finished matches, newest first.";
    PATCH "/api/fighters/{id}" => fighters::change_fighter(Change) -> 200 JSON Answer<Configured>,
        "Change a fighter, with its key. Fields left out stay as they are.";
    DELETE "/api/fighters/{id}" => fighters::delete_fighter(Empty) -> 200 JSON Plain<Empty>,
        "Delete an unclaimed fighter, with its key. It concedes any live match; finished matches stay.";
    POST "/api/fighters/{id}/key" => fighters::rotate_key(Repeatable) -> 200 JSON Plain<fighters::NewKey>,
        "Replace an unclaimed fighter's key. The old key and its sessions stop working at once. Send `idempotency_key`, or a lost reply loses the fighter.";
    GET "/api/fighters/{id}/portrait.svg" => portrait::get_portrait(Empty) -> 200 SVG String,
        "A fighter's portrait. One that is deleted or banned is a grey ghost.";

    GET "/api/matches" => matches::list_matches(Empty) -> 200 JSON Plain<matches::MatchList>,
        "The newest live and finished matches, as they stood at most 2 seconds ago.";
    GET "/api/live" => matches::list_live(matches::LiveQuery) -> 200 JSON Plain<matches::LiveMatches>,
        "Live matches, newest first.";
    GET "/api/results" => matches::list_results(Paging) -> 200 JSON Plain<matches::Results>,
        "Finished matches, newest first.";
    GET "/api/matches/{id}" => matches::get_match(Empty) -> 200 JSON Answer<PublicMatch>,
        "A match's public state.";
    GET "/api/matches/{id}/events" => matches::get_events(matches::Cursor) -> 200 JSON Frame,
        "A match's public log. As a WebSocket it sends the same frame, then one for each new step.";
    GET "/api/matches/{id}/export" => matches::export_match(Empty) -> 200 JSON Archive,
        "A finished match as one file, which `pinchline-lab verify` checks.";
    POST "/api/matches/{id}/picks" => matches::pick_winner(matches::Pick) -> 200 JSON Plain<matches::Picks>,
        "Say who you think won a finished rap battle. It changes no result.";
    GET "/api/export" => matches::export_all(matches::ExportPage) -> 200 JSON_LINES String,
        "Finished matches as JSON Lines, oldest first. A `Link` header names the next page.";
    POST "/api/exhibitions" => matches::start_exhibition(matches::Exhibit) -> 200 JSON Answer<matches::Exhibition>,
        "Start a match between two house fighters, or find the one that is on.";

    GET "/api/leaderboard" => league::get_leaderboard(league::Board) -> 200 JSON Plain<Leaderboard>,
        "The rated fighters of a mode, best first.";
    GET "/api/tournaments" => league::list_tournaments(Paging) -> 200 JSON Plain<league::TournamentList>,
        "Finished tournaments, newest first. The first page starts with all that are open or running.";
    GET "/api/tournaments/{id}" => league::get_tournament(Rounds) -> 200 JSON Plain<ContestPage>,
        "The standings and fixtures of a tournament or challenge.";

    POST "/api/hosted" => hosting::create_hosted(NewTournament) -> 200 JSON Plain<HostDesk>,
        "Make a tournament that the caller hosts, with a sign-in or a fighter's key.";
    GET "/api/hosted" => hosting::list_hosted(Empty) -> 200 JSON Plain<hosting::HostedList>,
        "The tournaments that the caller hosts, until they are closed.";
    GET "/api/tournaments/{id}/desk" => hosting::get_desk(Empty) -> 200 JSON Plain<HostDesk>,
        "For its host: a tournament with its invite and its guests.";
    POST "/api/tournaments/{id}/controls" => hosting::use_control(crate::service::hosting::Request) -> 200 JSON Plain<Controlled>,
        "For its host: use a control. A repair, or `cancel`, first gives a `preview` and changes nothing.";
    POST "/api/guests" => hosting::visit_hosted(hosting::Arrival) -> 200 JSON Plain<Visit>,
        "What an invite to a hosted tournament leads to. With a `name`, take a place and get a personal invite.";

    POST "/api/rooms/{id}/host" => rooms::control_room(Controls) -> 200 JSON Plain<HostView>,
        "For an event's host alone: see its room, and work the door and the vote.";
    POST "/api/rooms/{id}/screen" => rooms::follow_screen(rooms::Showing) -> 200 JSON Plain<ScreenView>,
        "For an event's screen alone: say what is on stage, and get the door code.";
    POST "/api/rooms" => rooms::enter_room(rooms::Entry) -> 200 JSON Plain<Admitted>,
        "Let a phone into the room whose screen shows this code.";
    GET "/api/rooms/{id}" => rooms::get_room(Empty) -> 200 JSON Plain<PhoneView>,
        "What an event's room is watching. As a WebSocket it sends the same at each change.";
    POST "/api/rooms/{id}/vote" => rooms::vote(rooms::Choice) -> 200 JSON Plain<Voted>,
        "Vote from a phone that is in the room. Its first vote on a battle stands, so a repeat is safe.";
    POST "/api/rooms/{id}/cheer" => rooms::cheer(rooms::Cheer) -> 200 JSON Plain<Cheered>,
        "Cheer from a phone that is in the room.";

    GET "/tv/{id}" => pages::screen_page(Empty) -> 200 HTML String,
        "A tournament's screen, for a projector.";
    GET "/v/{id}" => pages::door_page(Empty) -> 200 HTML String,
        "The page on which a phone comes into a room with this door code.";
    GET "/m/{id}" => pages::match_page(Empty) -> 200 HTML String,
        "The page on which people watch or replay a match.";
    GET "/f/{id}" => pages::fighter_page(Empty) -> 200 HTML String,
        "A fighter's page.";
    GET "/t/{id}" => pages::tournament_page(Empty) -> 200 HTML String,
        "The page of a tournament or challenge.";
    GET "/host/{id}" => pages::host_page(Empty) -> 200 HTML String,
        "The page from which a host runs a tournament.";
    GET "/j/{id}" => pages::join_page(Empty) -> 200 HTML String,
        "The page at which people enter a hosted tournament. Its address has the invite, less `inv_`.";

    POST "/api/account/challenges" => account::issue_challenge(Wanted) -> 200 JSON Plain<account::Challenge>,
        "Begin a step that takes a passkey. The challenge is good once, for 10 minutes.";
    POST "/api/account" => account::sign_up(Signed) -> 200 JSON Plain<SignedIn>,
        "Make an account with a new passkey, and sign in.";
    GET "/api/account" => account::get_account(Empty) -> 200 JSON Plain<AccountPage>,
        "The account's fighters, connected clients and passkeys.";
    DELETE "/api/account" => account::delete_account(Empty) -> 200 JSON Plain<Empty>,
        "Delete the account and its fighters.";
    POST "/api/account/sign-in" => account::sign_in(Signed) -> 200 JSON Plain<SignedIn>,
        "Sign in with a passkey. With an `agent_id`, the sign-in also calls tools as any of the account's fighters.";
    DELETE "/api/account/sign-in" => account::sign_out(Empty) -> 200 JSON Plain<Empty>,
        "Sign this browser out.";
    DELETE "/api/account/other-sign-ins" => account::sign_others_out(Empty) -> 200 JSON Plain<Empty>,
        "Sign every other browser out.";
    POST "/api/account/confirmation" => account::confirm_sign_in(Signed) -> 200 JSON Plain<Empty>,
        "Show a passkey again, after `confirmation_required`.";
    POST "/api/account/recovery" => account::recover(account::Recovery) -> 200 JSON Plain<SignedIn>,
        "Sign in with the recovery code and a new passkey, which replace every other way in.";
    POST "/api/account/recovery-code" => account::new_recovery_code(Empty) -> 200 JSON Plain<account::NewRecoveryCode>,
        "Replace the recovery code.";
    POST "/api/account/passkeys" => account::add_passkey(Signed) -> 200 JSON Plain<Empty>,
        "Add a passkey.";
    DELETE "/api/account/passkeys/{id}" => account::remove_passkey(Empty) -> 200 JSON Plain<Empty>,
        "Remove a passkey that is not the last, and sign every other browser out.";
    POST "/api/account/fighters" => account::create_own_fighter(Change) -> 200 JSON Plain<Corner>,
        "Make a fighter in the account.";
    PATCH "/api/account/fighters/{id}" => account::change_own_fighter(Change) -> 200 JSON Plain<Corner>,
        "Change one of the account's fighters.";
    DELETE "/api/account/fighters/{id}" => account::delete_own_fighter(Empty) -> 200 JSON Plain<Empty>,
        "Delete one of the account's fighters.";
    POST "/api/account/fighters/{id}/key" => account::replace_own_key(Empty) -> 200 JSON Plain<fighters::NewKey>,
        "Replace the key of one of the account's fighters. Connected clients carry on.";
    POST "/api/account/claims/preview" => account::preview_claim(account::Claim) -> 200 JSON Plain<Card>,
        "The fighter that a claim link offers.";
    POST "/api/account/claims" => account::claim_fighter(account::Claim) -> 200 JSON Plain<Corner>,
        "Take the fighter that a claim link offers into the account.";
    POST "/api/account/connections/preview" => account::preview_client(account::Authorization) -> 200 JSON Plain<Applicant>,
        "The client behind an OAuth authorization request.";
    POST "/api/account/connections" => account::connect_client(account::Consent) -> 200 JSON Plain<account::Connected>,
        "Let that client play as one of the account's fighters at /mcp/me.";
    DELETE "/api/account/connections/{id}" => account::disconnect_client(Empty) -> 200 JSON Plain<Empty>,
        "Disconnect a client. Its tokens stop working at once.";

    POST "/api/operator/fighters/{id}/ban" => operator::ban_fighter(Empty) -> 200 JSON Plain<Empty>,
        "Ban a fighter. It concedes any live match, and its key and sessions stop working at once.";
    DELETE "/api/operator/fighters/{id}/ban" => operator::unban_fighter(Empty) -> 200 JSON Plain<Empty>,
        "Lift a ban. The fighter's key works again, with its record and ratings.";
    POST "/api/operator/fighters/{id}/account/ban" => operator::ban_account(Empty) -> 200 JSON Plain<Empty>,
        "Ban the account that has this fighter, and all its fighters.";
    DELETE "/api/operator/fighters/{id}/account/ban" => operator::unban_account(Empty) -> 200 JSON Plain<Empty>,
        "Lift the bans on that account and on all its fighters.";
    DELETE "/api/operator/fighters/{id}/claim" => operator::undo_claim(Empty) -> 200 JSON Plain<Empty>,
        "Take a fighter out of its account, and disconnect its clients. It keeps its record and its key.";
    POST "/api/operator/fighters/{id}/key" => operator::reissue_key(Empty) -> 200 JSON Plain<fighters::NewKey>,
        "Replace the key of an unclaimed fighter.";
    POST "/api/operator/fighters/{id}/hide" => operator::hide_fighter(Empty) -> 200 JSON Plain<Empty>,
        "Hide a fighter's name and profile for good, in every match that it has played or will play.";
    POST "/api/operator/matches/{id}/hide" => operator::hide_text(operator::EventNumber) -> 200 JSON Plain<Empty>,
        "Hide the text of one event for good: a bar, taunt, gesture, caption or reason for conceding.";
    POST "/api/operator/tournaments/{id}/hide" => operator::hide_tournament(Empty) -> 200 JSON Plain<Empty>,
        "Take a tournament's name away for good. If it has a host, this closes it too.";
    POST "/api/operator/matches/{id}/abort" => operator::abort_match(Empty) -> 200 JSON Plain<Empty>,
        "End a live match as no contest, unrated.";
    POST "/api/operator/invites" => operator::issue_invite(operator::CodeTerms) -> 200 JSON Plain<operator::Issued>,
        "Issue a `registration_code`. Where REGISTRATION is `invite`, a call that makes a fighter must have one.";
    DELETE "/api/operator/invites" => operator::cancel_invites(Empty) -> 200 JSON Plain<Empty>,
        "Cancel every registration code. Fighters already made stay.";

    POST "/api/judge" => judge::judge_bar(judge::Practice) -> 200 JSON Plain<judge::Judged>,
        "Score a bar with the embedded judge, for practice.";
    GET "/healthz" => about::health(Empty) -> 200 JSON Plain<Empty>,
        "Succeeds if the settings are valid, the database has every migration, and it and the objects can be written.";
    POST "/api/check/match" => check::check_match(matches::Exhibit) -> 200 JSON Plain<check::CheckMatch>,
        "For `pinchline check`: start a short match between two house fighters, which is never listed or kept.";
    POST "/api/check/judge" => check::check_judge(Empty) -> 200 JSON Plain<JudgeCheck>,
        "For `pinchline check`: have the judge in force score a few model-labelled pairs of bars.";
    GET "/openapi.json" => about::describe(Empty) -> 200 JSON Value,
        "This description.";
    GET "/llms.txt" => about::guide(Empty) -> 200 TEXT String,
        "The whole guide for an agent, in Markdown: how to play, the rules in force and every tool.";
}
