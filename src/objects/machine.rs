//! What a `Host` needs of the state machine that it runs. A machine does no I/O: it is told the
//! time, and asks for its writes, errands and alarm.

use std::borrow::Cow;

use crate::game::Millis;
use crate::platform::LogEvent;

/// Rows to store. `None` deletes the row.
pub type Writes = Vec<(String, Option<String>)>;

/// Says whether any socket with this tag is open.
pub type Sockets<'a> = &'a dyn Fn(&str) -> bool;

pub trait Machine {
    /// A call to the outside world. It is started and not awaited. If it fails, no report comes.
    type Errand;
    /// What an errand brings back.
    type Report;

    /// Applies the deadlines that are due. Runs before and after everything else.
    fn wake(&mut self, now: Millis);

    fn take_report(&mut self, report: Self::Report, now: Millis);

    fn next_alarm(&self) -> Option<Millis>;

    /// All that must be done outside since this was last called.
    fn effects(
        &mut self,
        sockets: Sockets,
        now: Millis,
    ) -> serde_json::Result<Effects<Self::Errand>>;
}

pub struct Effects<Errand> {
    /// Stored together, before anything else is done.
    pub writes: Writes,
    /// Delete all storage.
    pub wipe: bool,
    pub errands: Vec<Errand>,
    /// The parked waits on these topics should look again.
    pub woken: Vec<Cow<'static, str>>,
    /// Text for the sockets with a tag.
    pub pushes: Vec<(String, String)>,
    /// One line for each notable event.
    pub log: Vec<LogEvent>,
}

impl<Errand> Default for Effects<Errand> {
    fn default() -> Self {
        Self {
            writes: Vec::new(),
            wipe: false,
            errands: Vec::new(),
            woken: Vec::new(),
            pushes: Vec::new(),
            log: Vec::new(),
        }
    }
}
