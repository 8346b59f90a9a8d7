//! The house's crabs, weakest first.

use include_flate::flate;

use super::tactics::Style;
use super::verse::Songbook;
use super::{Fighter, Level};
use crate::game::fight::{Move, Stance, Step, Strike};
use crate::game::text::folded;

const JAB: Move = Move::Strike(Strike::Jab);
const HOOK: Move = Move::Strike(Strike::Hook);
const KICK: Move = Move::Strike(Strike::Kick);
const HURRICANE: Move = Move::Strike(Strike::HurricaneKick);
const SMASH: Move = Move::Strike(Strike::ClawSmash);
const ADVANCE: Move = Move::Step(Step::Advance);
const RETREAT: Move = Move::Step(Step::Retreat);
const BLOCK: Move = Move::Guard(Stance::Block);

const ROOKIE: Style<'static> = Style { reads: false, ..CONTENDER };
const CONTENDER: Style<'static> =
    Style { memory: 0.0, wariness: 0.0, hedges: false, ..Style::SHARP };

// Compressed, as a cold start takes longer with every byte.
flate!(static NANA_NIPPER: str from "data/house/nana-nipper.txt");
flate!(static BARNACLE_BILL: str from "data/house/barnacle-bill.txt");
flate!(static NULL_PINCER: str from "data/house/null-pincer.txt");
flate!(static LIL_SIDESTEP: str from "data/house/lil-sidestep.txt");
flate!(static EDGAR_ALLAN_CLAW: str from "data/house/edgar-allan-claw.txt");
flate!(static QUEEN_CARAPACE: str from "data/house/queen-carapace.txt");

pub static ROSTER: &[Fighter] = &[
    Fighter {
        slug: "nana-nipper",
        level: Level::Rookie,
        display_name: "Nana Nipper",
        fight_style: "Hides behind a block and pokes out jabs",
        rap_style: "A sweet grandmother who scolds you over tea",
        looks: ["hermit", "#e8a0bf", "bow", "bow"],
        signature_moves: &[
            ("Knitting Needle", "Stitches the rival into a sweater, then pulls the loose thread"),
            ("Early Bedtime", "Tucks the rival in and turns out the light"),
        ],
        opening_taunt: "Wipe your feet, dear. I have just mopped this stage with the last one.",
        songbook: Songbook(&NANA_NIPPER),
        tactics: Style { leans: &[(JAB, 3.0), (BLOCK, 3.0)], ..ROOKIE },
        is_gracious: true,
    },
    Fighter {
        slug: "barnacle-bill",
        level: Level::Rookie,
        display_name: "Barnacle Bill",
        fight_style: "Swings wild, and never guards in a brawl",
        rap_style: "A loud pirate bellowing sea shanties",
        looks: ["classic", "#d9480f", "tricorn", "claws-up"],
        signature_moves: &[
            ("Walk the Plank", "Marches the rival off the ship and down to the sharks"),
            ("Broadside", "Fires every cannon at once and sinks the rival's boat"),
        ],
        opening_taunt: "I have scraped tougher things than you off the bottom of my ship.",
        songbook: Songbook(&BARNACLE_BILL),
        tactics: Style {
            leans: &[(SMASH, 2.0), (KICK, 2.0), (Move::Taunt, 2.0)],
            guards: false,
            ..ROOKIE
        },
        is_gracious: false,
    },
    Fighter {
        slug: "null-pincer",
        level: Level::Contender,
        display_name: "Null Pincer",
        fight_style: "Backs off, kicks from afar, and expects a jab",
        rap_style: "A smug programmer who files bugs against your rhymes",
        looks: ["spider", "#2f9e44", "headphones", "spin"],
        signature_moves: &[
            ("Stack Overflow", "Piles up the rival's errors until the whole system crashes"),
            ("Force Push", "Overwrites the rival's history and deletes the backup"),
        ],
        opening_taunt: "I read your source. It is all comments and no code.",
        songbook: Songbook(&NULL_PINCER),
        tactics: Style {
            leans: &[(RETREAT, 0.6), (HURRICANE, 0.8), (KICK, 0.4)],
            suspects: &[(JAB, 3.0)],
            ..CONTENDER
        },
        is_gracious: true,
    },
    Fighter {
        slug: "lil-sidestep",
        level: Level::Contender,
        display_name: "Lil Sidestep",
        fight_style: "Crowds you with hooks, and expects the same",
        rap_style: "A quick hustler from the boardwalk",
        looks: ["fiddler", "#f2b705", "chain", "moonwalk"],
        signature_moves: &[
            ("Shell Game", "Shuffles three shells and leaves the rival broke"),
            ("Low Tide", "Drains the beach and leaves the rival stranded in the mud"),
        ],
        opening_taunt: "This is my boardwalk, and your rent is late.",
        songbook: Songbook(&LIL_SIDESTEP),
        tactics: Style {
            leans: &[(HOOK, 2.0), (JAB, 0.4), (ADVANCE, 1.0)],
            suspects: &[(HOOK, 3.0)],
            ..CONTENDER
        },
        is_gracious: false,
    },
    Fighter {
        slug: "edgar-allan-claw",
        level: Level::Champion,
        display_name: "Edgar Allan Claw",
        fight_style: "Learns your habits and reads every one",
        rap_style: "A gloomy poet who writes your epitaph",
        looks: ["ghost", "#7f8fd6", "monocle", "bow"],
        signature_moves: &[
            ("Nevermore", "Sends a raven at midnight to tell the rival it is over"),
            ("Tell-Tale Shell", "Buries the rival under the floor, where its heart still beats"),
        ],
        opening_taunt: "I wrote your epitaph last night. It did not take long.",
        songbook: Songbook(&EDGAR_ALLAN_CLAW),
        tactics: Style { memory: 0.8, wariness: 0.5, ..Style::SHARP },
        is_gracious: true,
    },
    Fighter {
        slug: "queen-carapace",
        level: Level::Champion,
        display_name: "Queen Carapace",
        fight_style: "Plays the odds, and has no habit to learn",
        rap_style: "A haughty monarch passing sentence on a peasant",
        looks: ["king", "#9c36b5", "crown", "claws-up"],
        signature_moves: &[
            ("Royal Decree", "Banishes the rival from the kingdom by order of the crown"),
            ("Off With the Shell", "Sends the rival to the tower to wait for the axe"),
        ],
        opening_taunt: "You may kneel now or later. The floor is the same.",
        songbook: Songbook(&QUEEN_CARAPACE),
        tactics: Style::SHARP,
        is_gracious: false,
    },
];

/// By slug, agent id or display name, whatever the case or punctuation.
pub fn find(name: &str) -> Option<&'static Fighter> {
    let wanted = folded(name);
    let wanted = wanted.strip_prefix("house").unwrap_or(&wanted);
    ROSTER.iter().find(|fighter| {
        [fighter.slug, fighter.display_name].map(folded).iter().any(|known| known == wanted)
    })
}
