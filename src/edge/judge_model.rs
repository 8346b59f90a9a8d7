//! Loads the judge's model from the site's files, once for each isolate, when a bar first needs it.

use std::cell::{Cell, OnceCell};

use worker::Env;

use super::js::worker_fault;
use crate::game::Millis;
use crate::judge::sense::Model;
use crate::platform::{Fault, Platform};

/// Only the length is compiled in. `scripts/build-site.ts` cuts the file into parts.
const SIZE: usize = include_bytes!("../../data/judge/model.onnx").len();
/// An object may be evicted while it loads, so its claim lapses.
const CLAIM: Millis = Millis::seconds(10);
const POLL: Millis = Millis(20);

thread_local! {
    static MODEL: OnceCell<&'static Model> = const { OnceCell::new() };
    /// Fifty matches that each fetched a copy would run the isolate out of memory.
    static CLAIMED_UNTIL: Cell<Millis> = const { Cell::new(Millis::ZERO) };
}

pub async fn model(platform: &impl Platform, env: &Env) -> Result<&'static Model, Fault> {
    loop {
        if let Some(model) = MODEL.with(|model| model.get().copied()) {
            return Ok(model);
        }
        if platform.now() < CLAIMED_UNTIL.get() {
            // One object may not wake another's task, so those that wait look again instead.
            platform.sleep(POLL).await;
            continue;
        }
        CLAIMED_UNTIL.set(platform.now() + CLAIM);
        let file = fetch(env).await.map_err(worker_fault);
        CLAIMED_UNTIL.set(Millis::ZERO);
        if MODEL.with(|model| model.get().is_none()) {
            let loaded = Model::load(file?)?;
            MODEL.with(|model| _ = model.set(Box::leak(Box::new(loaded))));
        }
    }
}

async fn fetch(env: &Env) -> worker::Result<Vec<u8>> {
    let (assets, mut file) = (env.assets("ASSETS")?, Vec::with_capacity(SIZE));
    for part in 0.. {
        if file.len() >= SIZE {
            break;
        }
        let mut response = assets.fetch(format!("https://assets/judge/{part}.bin"), None).await?;
        match response.status_code() {
            200 => file.extend(response.bytes().await?),
            status => {
                return Err(format!("judge/{part}.bin among the site's files: {status}").into());
            }
        }
    }
    Ok(file)
}
