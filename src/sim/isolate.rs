//! One copy of the Worker: where it runs, what it remembers, and the trips that it makes.

use std::cell::RefCell;
use std::rc::Rc;

use crate::league::region::Region;
use crate::platform::KnownMatches;

#[derive(Default)]
pub struct Isolate {
    pub region: Option<Region>,
    pub known_matches: Rc<KnownMatches>,
    /// The longest chain of trips, each begun after the one before had ended.
    pub trips_in_series: RefCell<Vec<Destination>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Destination {
    Lobby,
    Match,
    Room,
    D1,
}

impl Isolate {
    /// Awaits a trip. It lengthens the chain unless another has done so meanwhile.
    pub async fn trip<T>(&self, to: Destination, trip: impl Future<Output = T>) -> T {
        let before = self.trips_in_series.borrow().len();
        let reply = trip.await;
        let mut chain = self.trips_in_series.borrow_mut();
        if chain.len() == before {
            chain.push(to);
        }
        reply
    }
}
