//! Every decision of the Match and the Lobby. Each is a pure machine that is told the time, and
//! asks for its writes, errands and alarm. Uses `game`, `judge`, `house` and `league`, and no I/O.

pub mod archive;
mod bucket;
pub mod hiding;
pub mod lobby;
mod retry;
pub mod ring;
mod settings;
mod table;
pub mod verify;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
pub use settings::{ModelJudge, Settings};

use crate::game::Millis;
use crate::log::Notable;

/// The version of everything that is stored: objects' rows, archived logs and exports.
pub const FORMAT: u32 = 1;

/// An object's storage: text under text keys, in key order.
pub type Rows = Vec<(String, String)>;

/// Says whether any socket with this tag is open.
pub type Sockets<'a> = &'a dyn Fn(&str) -> bool;

/// How long a call will wait. Its end is fixed at the door, so a call that is sent again after an
/// object's reset waits only for what is left.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Patience {
    pub timeout: Millis,
    pub until: Millis,
}

pub trait Machine {
    /// A call to the outside world. It is started, not awaited, and may fail without a word.
    type Errand;
    /// What an errand brings back.
    type Report;

    /// Applies the deadlines that are due. Runs before and after everything else.
    fn wake(&mut self, now: Millis);

    fn hear(&mut self, report: Self::Report, now: Millis);

    fn next_alarm(&self) -> Option<Millis>;

    /// All that must be done outside since this was last called.
    fn effects(&mut self, sockets: Sockets, now: Millis) -> Effects<Self::Errand>;
}

pub struct Effects<Errand> {
    /// Stored together, before anything else is done. `None` deletes the row.
    pub writes: Vec<(String, Option<String>)>,
    /// Delete all storage.
    pub wipe: bool,
    pub errands: Vec<Errand>,
    /// The parked waits on these topics should look again.
    pub stirred: Vec<Cow<'static, str>>,
    /// Text for the sockets with a tag.
    pub pushes: Vec<(String, String)>,
    /// One line for each notable event.
    pub log: Vec<Notable>,
}

impl<Errand> Default for Effects<Errand> {
    fn default() -> Self {
        Self {
            writes: Vec::new(),
            wipe: false,
            errands: Vec::new(),
            stirred: Vec::new(),
            pushes: Vec::new(),
            log: Vec::new(),
        }
    }
}

/// JSON text. Our types have only text keys and finite numbers, so this cannot fail.
pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
