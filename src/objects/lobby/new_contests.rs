//! Whether a contest may be opened: its id must be new, and there must be room for it.

use super::Lobby;
use crate::game::Millis;
use crate::league::contest::{Contest, ContestId, Creator, INVITE_LIFE, Terms};
use crate::league::position::LobbyRefusal;

/// Of each `Pool`. Challenges are bounded by the queue, as each holds a ticket.
const MAX_TOURNAMENTS: usize = 100;
/// Fighters cost nothing to make, so past this many an address gets one only if it has none.
const FREELY_GIVEN: usize = MAX_TOURNAMENTS / 2;
const MAX_TOURNAMENTS_PER_CREATOR: usize = 3;

/// Each is counted apart, so that no number of fighters can keep a person from hosting.
#[derive(PartialEq)]
enum Pool {
    Unhosted,
    HostedByFighter,
    HostedByPerson,
}

fn pool(contest: &Contest) -> Option<Pool> {
    Some(match contest.terms.creator {
        _ if contest.is_challenge() || contest.is_final() => return None,
        _ if !contest.is_hosted() => Pool::Unhosted,
        Creator::Fighter(_) => Pool::HostedByFighter,
        Creator::Person { .. } => Pool::HostedByPerson,
    })
}

impl Lobby {
    pub(super) fn check_room_for_tournament(&self, new: &Contest) -> Result<(), LobbyRefusal> {
        let Terms { creator, network, .. } = &new.terms;
        let alike = self.every_contest().filter(|it| pool(it) == pool(new));
        let own = alike.clone().filter(|it| it.terms.creator == *creator).count();
        let address_has_one =
            network.is_some() && alike.clone().any(|it| it.terms.network == *network);
        let most = if address_has_one { FREELY_GIVEN } else { MAX_TOURNAMENTS };
        let has_room = alike.count() < most && own < MAX_TOURNAMENTS_PER_CREATOR;
        has_room.then_some(()).ok_or(LobbyRefusal::TooManyContests)
    }

    /// A late copy of the request that opened a contest must not open it again. Its id is
    /// remembered until any such copy has expired.
    pub(super) fn check_is_new(&self, terms: &Terms, now: Millis) -> Result<(), LobbyRefusal> {
        let is_new = now < terms.expires_at && !self.archived.contains_key(&terms.id);
        is_new.then_some(()).ok_or(LobbyRefusal::NoSuchInvite)
    }

    /// The database has its result.
    pub(super) fn let_go_of_contest(&mut self, id: ContestId, now: Millis) {
        if self.contests.remove(&id).is_some() {
            self.archived.insert(id, now + INVITE_LIFE);
        }
    }

    pub(super) fn forget_archived_contests(&mut self, now: Millis) {
        for id in self.archived.keys_where(|&until| until <= now) {
            self.archived.remove(&id);
        }
    }
}
