//! Every request that the Lobby takes.

use std::rc::Rc;

use super::house_matches::Occasion;
use super::{Census, JoinOptions, Joiner, LivePosition, Lobby, Obeyed, Rejection};
use crate::game::archive::Listing;
use crate::game::{AgentId, Corner, MatchId, Millis, Mode};
use crate::identity::{Caller, Denial, Hash, Revocation, Session};
use crate::league::contest::hosting::{Desk, Order, Secrets, Visit};
use crate::league::contest::{Closed, ContestId, ContestPage, Creator, Heading, Invite, Terms};
use crate::league::position::{LobbyRefusal, Position};
use crate::objects::Host;
use crate::objects::match_object::Release;
use crate::objects::request::{self, requests};
use crate::platform::{Address, Fault, ObjectPlatform, Platform};

requests! { LobbyClient => host: Lobby;
    fn join(joiner: Joiner, options: JoinOptions) -> Result<Position, Rejection> {
        let joined = change(host, |lobby, now| lobby.join(&joiner, options, now)).await?;
        position(host, joined.map(|lapsed| (joiner.corner.agent_id, lapsed)), Millis::ZERO).await
    }

    /// Where the caller stands, once it is paired or `until` has come.
    fn locate(caller: Caller, route: Option<Session>, until: Millis) -> Result<Position, Denial> {
        let found = host.step(|lobby, now| {
            let agent_id = caller.identify(lobby, now)?;
            lobby.hear_from(&agent_id, route, until.max(now));
            Ok((agent_id.clone(), lobby.has_lapsed(&agent_id)))
        });
        position(host, found.await?, until).await
    }

    fn leave(caller: Caller) -> Result<Position, Denial> {
        let left = change(host, |lobby, now| caller.identify(lobby, now).inspect(|id| lobby.leave(id)));
        position(host, left.await?.map(|agent_id| (agent_id, false)), Millis::ZERO).await
    }

    fn open_contest(creator: Joiner, terms: Terms) -> Result<Heading, Rejection> {
        change(host, |lobby, now| lobby.open_contest(creator, terms, now)).await
    }

    fn exhibit(mode: Mode) -> Result<MatchId, LobbyRefusal> {
        house_match(host, mode, Occasion::Exhibition).await
    }

    fn book_check(mode: Mode) -> Result<MatchId, LobbyRefusal> {
        house_match(host, mode, Occasion::Check).await
    }

    /// Puts a changed profile on the fighter's ticket, which carries it into the next match.
    fn refresh(corner: Corner) -> () {
        change(host, |lobby, _| lobby.refresh(corner)).await
    }

    /// Sends the fighter's notifications to this session from now on.
    fn claim_route(agent_id: AgentId, session: Session) -> () {
        host.step(|lobby, _| lobby.route_claims.push((agent_id, session))).await
    }

    /// Both fighters know of the match, so anyone may.
    fn list(match_id: MatchId) -> () {
        host.step(|lobby, _| lobby.list(&match_id)).await
    }

    fn close_stream(session: Hash) -> () {
        host.object().close_sockets(session.as_str());
        Ok(())
    }

    fn release(release: Release) -> () {
        change(host, |lobby, now| lobby.release(&release, now)).await
    }

    /// Gives the matches that may hold the fighter's credentials too.
    fn revoke(agent_id: AgentId, revocation: Revocation) -> Vec<MatchId> {
        change(host, |lobby, now| lobby.revoke(&agent_id, &revocation, now)).await
    }

    /// Hides a fighter's profile. Gives the matches that may hold a copy too.
    fn hide(agent_id: AgentId) -> Vec<MatchId> {
        change(host, |lobby, _| lobby.hide(&agent_id)).await
    }

    fn census() -> Census {
        host.step(|lobby, _| lobby.census()).await
    }

    /// Newest first. With no `fighters`, everyone's.
    fn live(fighters: Vec<AgentId>, after: Option<LivePosition>, limit: usize) -> Vec<Listing> {
        host.step(|lobby, _| lobby.live(&fighters, after.as_ref(), limit)).await
    }

    fn contest(id: ContestId, first_round: usize) -> Option<ContestPage> {
        host.step(|lobby, now| lobby.page(&id, first_round, now)).await
    }

    fn open_hosted(terms: Terms, secrets: Secrets) -> Result<Heading, LobbyRefusal> {
        change(host, |lobby, now| lobby.open_hosted(terms, secrets, now)).await
    }

    fn host_of(id: ContestId) -> Option<Creator> {
        host.step(|lobby, _| Some(lobby.hosted(&id)?.terms.creator.clone())).await
    }

    fn hosted_by(hosts: Vec<Creator>) -> Vec<Heading> {
        host.step(|lobby, _| lobby.hosted_by(&hosts)).await
    }

    /// The sender has made sure that it is the host who asks, here and in `control`.
    fn desk(id: ContestId) -> Option<Desk> {
        host.step(|lobby, now| lobby.desk(&id, now)).await
    }

    fn control(id: ContestId, order: Order) -> Option<(Obeyed, Desk)> {
        let obeyed = change(host, |lobby, now| lobby.obey(&id, &order, now)).await?;
        host.look(|lobby, now| Some((obeyed, lobby.desk(&id, now)?)))
    }

    fn visit(invite: Invite) -> Option<Visit> {
        host.step(|lobby, _| lobby.hosted(&invite.contest_id())?.visit(&invite)).await
    }

    fn sign_up(shared: Invite, name: String, token: Hash) -> Result<Invite, Closed> {
        change(host, |lobby, _| lobby.sign_up(&shared, name, token.as_str())).await
    }

    fn hide_contest(id: ContestId) -> () {
        change(host, |lobby, _| lobby.hide_contest(&id)).await
    }
}

impl<'a, P> LobbyClient<'a, P> {
    pub fn new(platform: &'a P) -> Self {
        Self(platform, Address::Lobby)
    }
}

/// A step after which the Lobby looks for work, such as tickets to pair. A read skips that scan.
async fn change<T>(
    host: &Rc<Host<Lobby, impl ObjectPlatform>>,
    change: impl FnOnce(&mut Lobby, Millis) -> T,
) -> Result<T, Fault> {
    let step = host.step(|lobby, now| {
        lobby.due = Some(now);
        change(lobby, now)
    });
    step.await
}

/// A live match between two house fighters. The reply waits until its page can be opened.
async fn house_match(
    host: &Rc<Host<Lobby, impl ObjectPlatform>>,
    mode: Mode,
    occasion: Occasion,
) -> Result<Result<MatchId, LobbyRefusal>, Fault> {
    let booked = change(host, |lobby, now| lobby.house_match(mode, occasion, now)).await?;
    if let Ok(id) = &booked {
        host.park(id.as_str(), |lobby, _| lobby.pairings.get(id)?.awaited_until()).await?;
    }
    Ok(booked)
}

/// Waits as `Lobby::parks_until` says. `found` is the fighter, and whether its ticket had lapsed.
async fn position<E>(
    host: &Rc<Host<Lobby, impl ObjectPlatform>>,
    found: Result<(AgentId, bool), E>,
    until: Millis,
) -> Result<Result<Position, E>, Fault> {
    if let Ok((agent_id, _)) = &found {
        host.park(agent_id.as_str(), |lobby, _| lobby.parks_until(agent_id, until)).await?;
    }
    host.look(|lobby, now| found.map(|(agent_id, lapsed)| lobby.position(agent_id, lapsed, now)))
}
