//! Loads the judge's model when a bar first needs it: its weights from the site's files, and the
//! code that runs them, `judge-model/`, as a second wasm module.

use std::cell::{Cell, RefCell};

use wasm_bindgen::prelude::*;

use super::js::{self, Network};
use super::tasks::settled;
use crate::game::Millis;
use crate::judge::sense::{ModelError, Reader, Reading};
use crate::platform::{Fault, Platform};

/// Only the length is compiled in. `scripts/build-site.ts` cuts the file into parts.
const SIZE: usize = include_bytes!("../../data/judge/model.onnx").len();
/// An object may be evicted while it loads, so its claim lapses.
const CLAIM: Millis = Millis::seconds(10);
const POLL: Millis = Millis(20);

thread_local! {
    static NETWORK: RefCell<Option<Network>> = const { RefCell::new(None) };
    /// Fifty matches that each fetched a copy would run the isolate out of memory.
    static CLAIMED_UNTIL: Cell<Millis> = const { Cell::new(Millis::ZERO) };
}

pub struct Loaded;

impl Reader for Loaded {
    /// A network that fails may have trapped, so it is not put back, and the next bar loads another.
    fn read(&self, context: &str, bar: &str) -> Result<Reading, ModelError> {
        let network = NETWORK.take().ok_or_else(|| ModelError("it is not loaded".into()))?;
        let output =
            network.read(context, bar).map_err(|error| ModelError(js::describe(&error)))?;
        NETWORK.set(Some(network));
        Reading::from_output(&output)
    }
}

pub async fn model(platform: &impl Platform, env: &JsValue) -> Result<&'static Loaded, Fault> {
    while NETWORK.with_borrow(Option::is_none) {
        if platform.now() < CLAIMED_UNTIL.get() {
            // One object may not wake another's task, so those that wait look again instead.
            platform.sleep(POLL).await;
            continue;
        }
        CLAIMED_UNTIL.set(platform.now() + CLAIM);
        let assets = js::get(env, "ASSETS").map_err(js::fault)?;
        let loaded = settled(js::load_network(&assets, SIZE)).await;
        CLAIMED_UNTIL.set(Millis::ZERO);
        NETWORK.set(Some(loaded.map_err(js::fault)?.unchecked_into()));
    }
    Ok(&Loaded)
}
