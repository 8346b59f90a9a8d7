//! `Platform`, on Cloudflare's bindings.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use serde_json::to_string as to_json;
use serde_json::{Value, json};
use wasm_bindgen::{JsCast, JsValue};
use worker::js_sys::{Date, Object};
use worker::{
    AbortController, Delay, Env, Fetch, Headers, Method, Request, RequestInit, console_log, web_sys,
};

use super::js::{self, fault, worker_fault};
use super::judge_model;
use super::tasks::settled;
use crate::game::{Corner, Millis};
use crate::judge::remote::Reply;
use crate::judge::sense::Reader;
use crate::league::region::Region;
use crate::platform::{
    Address, Costume, Fault, KnownMatches, LibraryCall, ModelJudge, Platform, Statement, explained,
};
use crate::store::connections::READ_RECORD;

pub struct Cloud {
    env: Env,
    /// The request being served. An object has none.
    request: Option<web_sys::Request>,
}

thread_local! {
    /// What this isolate remembers: each text, and until when.
    static MEMORY: RefCell<HashMap<&'static str, (String, Millis)>> = RefCell::default();
    static KNOWN_MATCHES: Rc<KnownMatches> = Rc::default();
}

/// Cancels a fetch whose reply nobody waits for any longer.
struct AbortOnDrop(Option<AbortController>);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        if let Some(controller) = self.0.take() {
            controller.abort();
        }
    }
}

impl Cloud {
    pub fn new(env: Env, request: Option<web_sys::Request>) -> Self {
        Self { env, request }
    }

    /// A stub that has thrown may keep failing, so each call gets a new one.
    pub fn stub(&self, address: Address) -> Result<js::Stub, Fault> {
        let (namespace, name, region) = match address {
            Address::Lobby => ("LOBBY", "lobby", None),
            Address::Match(match_id) => ("MATCH", match_id.as_str(), None),
            Address::NewMatch(match_id, region) => ("MATCH", match_id.as_str(), region),
            Address::Room(event) => ("ROOM", event.as_str(), None),
        };
        let hint = |region| js::from_json(&json!({ "locationHint": region }));
        let options = region.map_or(Ok(JsValue::UNDEFINED), hint).map_err(fault)?;
        self.binding::<js::Namespace>(namespace)?.stub(name, &options).map_err(fault)
    }

    fn binding<T: JsCast>(&self, name: &str) -> Result<T, Fault> {
        let bound = js::get(&self.env, name).ok().filter(JsValue::is_object);
        bound
            .map(JsCast::unchecked_into)
            .ok_or_else(|| Fault::Misconfigured(format!("{name}: this binding is missing")))
    }

    async fn of_database<T>(&self, result: Result<T, JsValue>) -> Result<T, Fault> {
        match result.map_err(|error| Fault::of_database(js::describe(&error), js::now())) {
            Err(fault) => Err(explained(self, fault).await),
            done => done,
        }
    }

    async fn ask_endpoint(&self, base_url: &str, request: &Value) -> worker::Result<Reply> {
        let headers = Headers::new();
        headers.set("Content-Type", "application/json")?;
        let key = self
            .var("JUDGE_API_KEY")
            .map(|key| key.trim().to_owned())
            .filter(|key| !key.is_empty());
        if let Some(key) = &key {
            // The runtime's own message would quote the key.
            headers
                .set("Authorization", &format!("Bearer {key}"))
                .map_err(|_| "JUDGE_API_KEY is not valid")?;
        }
        let mut init = RequestInit::new();
        init.with_method(Method::Post)
            .with_headers(headers)
            .with_body(Some(to_json(request)?.into()));
        let base_url = base_url.trim_end_matches('/').trim_end_matches("/chat/completions");
        let fetch =
            Fetch::Request(Request::new_with_init(&format!("{base_url}/chat/completions"), &init)?);
        let controller = AbortController::default();
        let signal = controller.signal();
        let _abort = AbortOnDrop(Some(controller));
        let mut response = fetch.send_with_signal(&signal).await?;
        let seconds_until = |date: &str| (Date::parse(date) - Date::now()) / 1000.0;
        let retry_after = response.headers().get("Retry-After")?;
        let (status, body) = (response.status_code(), response.text().await?);
        Ok(Reply {
            status,
            retry_after_seconds: retry_after
                .map(|after| after.parse().unwrap_or_else(|_| seconds_until(&after)))
                .filter(|seconds: &f64| seconds.is_finite()),
            // An error is logged, and may quote the key.
            body: match key.filter(|_| status != 200) {
                Some(key) => body.replace(&key, "JUDGE_API_KEY"),
                None => body,
            },
        })
    }
}

impl Platform for Cloud {
    fn now(&self) -> Millis {
        js::now()
    }

    fn random(&self) -> Result<[u8; 32], Fault> {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes)
            .map(|()| bytes)
            .map_err(|error| Fault::Broken(error.to_string()))
    }

    /// A number or a table in `[vars]` reads as its JSON, so it need not be quoted.
    fn var(&self, name: &str) -> Option<String> {
        let value = js::get(&self.env, name).ok().filter(|value| !value.is_undefined())?;
        value.as_string().or_else(|| js::to_json(&value).ok())
    }

    fn var_names(&self) -> Vec<String> {
        Object::keys::<JsValue>(self.env.unchecked_ref())
            .iter()
            .filter_map(|name| name.as_string())
            .collect()
    }

    fn print(&self, line: &Value) {
        console_log!("{line}");
    }

    fn region(&self) -> Option<Region> {
        let place = js::get(self.request.as_ref()?, "cf").ok().filter(JsValue::is_object)?;
        let field = |name| js::get(&place, name).ok()?.as_string();
        Region::of(&field("continent")?, field("longitude").and_then(|text| text.parse().ok()))
    }

    fn remember(&self, key: &'static str, text: &str, until: Millis) {
        MEMORY.with_borrow_mut(|memory| memory.insert(key, (text.into(), until)));
    }

    fn recall(&self, key: &str) -> Option<String> {
        MEMORY.with_borrow(|memory| {
            memory.get(key).filter(|(_, until)| self.now() < *until).map(|(text, _)| text.clone())
        })
    }

    fn known_matches(&self) -> Rc<KnownMatches> {
        KNOWN_MATCHES.with(Rc::clone)
    }

    fn costume(&self, corner: &Corner) -> Result<Costume, Fault> {
        let costume = js::from_json(corner).and_then(|corner| js::costume_of(&corner));
        Ok(serde_json::from_str(
            &costume.and_then(|costume| js::to_json(&costume)).map_err(fault)?,
        )?)
    }

    async fn ask_library(&self, call: &LibraryCall<'_>) -> Result<String, Fault> {
        let database: js::Database = self.binding("DB")?;
        let ask = async {
            let asked = js::ask_library(&js::from_json(call)?, &database.prepare(READ_RECORD)?);
            js::to_json(&settled(asked).await?)
        };
        self.of_database(ask.await).await
    }

    async fn sleep(&self, duration: Millis) {
        Delay::from(Duration::from_millis(duration.0)).await;
    }

    async fn send(&self, to: Address<'_>, message: &str) -> Result<String, Fault> {
        let reply = settled(self.stub(to)?.call(message)).await.map_err(fault)?;
        js::text(&reply).ok_or_else(|| Fault::Broken("the reply is not text".into()))
    }

    async fn query(&self, statement: Statement) -> Result<String, Fault> {
        let database = self.binding("DB")?;
        let run = async { rows(&settled(prepare(&database, &statement)?.all()).await?) };
        self.of_database(run.await).await
    }

    async fn transact(&self, statements: Vec<Statement>) -> Result<Vec<String>, Fault> {
        let database = self.binding("DB")?;
        let run = async {
            let prepared = statements
                .iter()
                .map(|statement| prepare(&database, statement))
                .collect::<Result<_, _>>()?;
            js::array_from(&settled(database.batch(prepared)).await?)?
                .iter()
                .map(|result| rows(&result))
                .collect::<Result<_, _>>()
        };
        self.of_database(run.await).await
    }

    /// The `pinchline` command binds `DISK`, which answers with the error of a trial write, if any.
    async fn check_disk(&self) -> Result<(), Fault> {
        let ask =
            async { self.env.service("DISK")?.fetch("http://disk/", None).await?.text().await };
        let error = ask.await.ok().filter(|error| !error.is_empty());
        error.map_or(Ok(()), |error| Err(Fault::of_disk(error)))
    }

    async fn reader(&self) -> Result<&'static dyn Reader, Fault> {
        Ok(judge_model::model(self, &self.env).await?)
    }

    async fn ask_model(&self, judge: &ModelJudge, request: &Value) -> Result<Reply, Fault> {
        if let Some(url) = &judge.url {
            return self.ask_endpoint(url, request).await.map_err(worker_fault);
        }
        let ai: js::Ai = self.binding("AI")?;
        let run =
            async { js::to_json(&settled(ai.run(&judge.model, &js::from_json(request)?)).await?) };
        Ok(match run.await {
            Ok(body) => Reply { status: 200, retry_after_seconds: None, body },
            Err(error) => Reply::of_workers_ai_error(js::describe(&error)),
        })
    }
}

/// Parameters cross as JSON, which has no BigInt and no `undefined` for D1 to refuse.
fn prepare(database: &js::Database, statement: &Statement) -> Result<js::Prepared, JsValue> {
    database.prepare(statement.sql)?.bind(&js::from_json(&statement.params)?)
}

fn rows(result: &JsValue) -> Result<String, JsValue> {
    js::to_json(&js::get(result, "results")?)
}
