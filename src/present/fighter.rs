//! A fighter's profile and record, as results show them.

use schemars::JsonSchema;
use serde::Serialize;

use crate::game::Corner;
use crate::league::rating::is_provisional;
use crate::league::records::Standing;

#[derive(Serialize, JsonSchema)]
pub struct Configured {
    #[serde(flatten)]
    pub corner: Corner,
    /// Only when the fighter has just been made. It is never shown again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fighter_key: Option<String>,
}

/// A fighter's public profile and record.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "FighterCard")]
pub struct Card {
    #[serde(flatten)]
    corner: Corner,
    portrait_url: String,
    wins: u32,
    losses: u32,
    draws: u32,
    pub standings: Vec<Ranked<Standing>>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Ranked{T}")]
pub struct Ranked<T> {
    #[serde(flatten)]
    pub entry: T,
    /// Too few rated matches played out for the rating to be trusted.
    provisional: bool,
}

impl<T> Ranked<T> {
    pub fn new(played_out: u32, entry: T) -> Self {
        Self { entry, provisional: is_provisional(played_out) }
    }
}

impl Card {
    pub fn new(corner: Corner, all: &[Standing], origin: &str) -> Self {
        let own = || all.iter().filter(|standing| standing.agent_id == corner.agent_id);
        let ranked = |standing: &Standing| Ranked::new(standing.played_out, standing.clone());
        Self {
            portrait_url: format!("{origin}/api/fighters/{}/portrait.svg", corner.agent_id),
            wins: own().map(|standing| standing.wins).sum(),
            losses: own().map(|standing| standing.losses).sum(),
            draws: own().map(|standing| standing.draws).sum(),
            standings: own().map(ranked).collect(),
            corner,
        }
    }
}
