//! What one isolate remembers of where its callers are playing.

use std::cell::RefCell;
use std::collections::HashMap;

use crate::game::{AgentId, MatchId};
use crate::identity::Hash;

/// By credential. An entry may be out of date, so only the match itself can say that it is right.
#[derive(Default)]
pub struct KnownMatches(RefCell<HashMap<Hash, KnownMatch>>);

/// A match that the Lobby once named as a fighter's live one.
#[derive(Clone)]
pub struct KnownMatch {
    pub agent_id: AgentId,
    pub match_id: MatchId,
    /// Another of the fighter's matches had just ended, to which a repeated action may belong.
    pub follows_another: bool,
}

impl KnownMatches {
    /// At the limit all are forgotten, which costs each caller one trip to the Lobby.
    const CAPACITY: usize = 5_000;

    pub fn get(&self, credential: &Hash) -> Option<KnownMatch> {
        self.0.borrow().get(credential).cloned()
    }

    pub fn insert(&self, credential: &Hash, known: KnownMatch) {
        let mut all = self.0.borrow_mut();
        if all.len() >= Self::CAPACITY {
            all.clear();
        }
        all.insert(credential.clone(), known);
    }

    pub fn remove(&self, credential: &Hash) {
        self.0.borrow_mut().remove(credential);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_the_newest_and_never_more_than_its_capacity() {
        let matches = KnownMatches::default();
        for n in 0..=KnownMatches::CAPACITY as u64 {
            let credential = Hash::of("key", &n.to_string());
            let (agent_id, match_id) = (AgentId::from_bits(n), MatchId::from_bits(n));
            matches.insert(&credential, KnownMatch { agent_id, match_id, follows_another: false });
            assert_eq!(matches.get(&credential).unwrap().match_id, MatchId::from_bits(n));
            assert!(matches.0.borrow().len() <= KnownMatches::CAPACITY);
        }
    }
}
