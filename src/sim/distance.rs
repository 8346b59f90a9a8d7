//! How long the network takes between regions. The figures are rounded typical values for data centres
//! in the cities named. They were not measured, on Cloudflare or anywhere else.

use crate::game::Millis;
use crate::league::region::Region;

/// Each row has a region's round trips, in milliseconds, to the regions above it and then to itself.
const ROUND_TRIPS: [(Region, &[u64]); 9] = [
    // San Jose
    (Region::WesternNorthAmerica, &[10]),
    // Ashburn
    (Region::EasternNorthAmerica, &[70, 10]),
    // São Paulo
    (Region::SouthAmerica, &[180, 120, 10]),
    // Amsterdam
    (Region::WesternEurope, &[140, 80, 190, 10]),
    // Warsaw
    (Region::EasternEurope, &[170, 110, 220, 20, 10]),
    // Dubai
    (Region::MiddleEast, &[250, 190, 300, 120, 130, 10]),
    // Singapore
    (Region::AsiaPacific, &[170, 220, 330, 160, 180, 80, 10]),
    // Sydney
    (Region::Oceania, &[150, 200, 310, 260, 280, 170, 90, 10]),
    // Johannesburg
    (Region::Africa, &[290, 230, 340, 170, 190, 110, 180, 270, 10]),
];

/// Half a round trip. It takes no time if either end has no region.
pub fn one_way(from: Option<Region>, to: Option<Region>) -> Millis {
    let row = |region| ROUND_TRIPS.iter().position(|(it, _)| Some(*it) == region);
    let round_trip = row(from).zip(row(to)).and_then(|(from, to)| {
        let (_, to_each) = ROUND_TRIPS.get(from.max(to))?;
        to_each.get(from.min(to))
    });
    Millis(round_trip.map_or(0, |ms| ms / 2))
}
