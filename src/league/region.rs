//! Where in the world a fighter calls from, so that its match can be held nearby.

use serde::{Deserialize, Serialize};

/// Serialised as Cloudflare's location hints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Region {
    #[serde(rename = "wnam")]
    WesternNorthAmerica,
    #[serde(rename = "enam")]
    EasternNorthAmerica,
    #[serde(rename = "sam")]
    SouthAmerica,
    #[serde(rename = "weur")]
    WesternEurope,
    #[serde(rename = "eeur")]
    EasternEurope,
    #[serde(rename = "me")]
    MiddleEast,
    #[serde(rename = "apac")]
    AsiaPacific,
    #[serde(rename = "oc")]
    Oceania,
    #[serde(rename = "afr")]
    Africa,
}

impl Region {
    /// From a two-letter continent code and degrees east.
    pub fn of(continent: &str, longitude: Option<f64>) -> Option<Self> {
        let is_west_of = |line| longitude.is_some_and(|longitude| longitude < line);
        Some(match continent {
            "NA" if is_west_of(-100.) => Self::WesternNorthAmerica,
            "NA" => Self::EasternNorthAmerica,
            "SA" => Self::SouthAmerica,
            "EU" if is_west_of(15.) => Self::WesternEurope,
            "EU" => Self::EasternEurope,
            "AS" if is_west_of(60.) => Self::MiddleEast,
            "AS" => Self::AsiaPacific,
            "OC" => Self::Oceania,
            "AF" => Self::Africa,
            _ => return None,
        })
    }
}
