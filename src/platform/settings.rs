//! What an operator may set, read from `[vars]`. A bad value or a misspelt name is refused.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use url::{Host, Position, Url};

use crate::game::text::folded;
use crate::game::{Millis, Rules};
use crate::identity::Hash;
use crate::judge::EMBEDDED;

/// The name of every setting. The `pinchline` command reads the same file.
const NAMES: &str = include_str!("../../data/settings.txt");
/// Nothing limits guesses at the secret, so its length must.
const SHORTEST_SECRET: usize = 24;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub rules: Rules,
    pub rate_limits: bool,
    pub model_judge: Option<ModelJudge>,
    pub max_live_matches: usize,
    pub max_queue: usize,
    pub judge_calls_per_day: u32,
    pub operator_secret: Option<Hash>,
    pub open_registration: bool,
    /// `None` keeps finished matches for good.
    pub keep_matches: Option<Millis>,
}

/// A match keeps the judge that it began with. The endpoint's key is not part of this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelJudge {
    pub model: String,
    /// The base URL of an OpenAI-compatible API, or `None` for Workers AI.
    pub url: Option<String>,
    pub timeout: Millis,
    /// Added to each request.
    #[serde(default)]
    pub fields: Map<String, Value>,
}

/// What public text may not say. It is read by itself, as every bar needs it.
pub struct WordFilter {
    pub blocks_slurs: bool,
    pub blocked_words: Option<String>,
}

/// Looks a variable up by name.
type Vars<'a> = &'a dyn Fn(&str) -> Option<String>;

impl Settings {
    pub fn read(vars: Vars) -> Result<Self, String> {
        WordFilter::read(vars)?;
        public_url(vars)?;
        lan_host(vars)?;
        let vars: Vars = &|name| given(vars, name);
        let rules = vars("RULES").map_or(Ok(Rules::default()), |json| Rules::with_overrides(&json));
        Ok(Self {
            rules: rules.map_err(|error| format!("RULES: {error}"))?,
            rate_limits: choice(vars, "RATE_LIMITS", &["on", "off"])? == "on",
            model_judge: model_judge(vars)?,
            max_live_matches: number(vars, "MAX_LIVE_MATCHES", 2_000)? as usize,
            max_queue: number(vars, "MAX_QUEUE", 1_000)? as usize,
            judge_calls_per_day: number(vars, "JUDGE_CALLS_PER_DAY", 5_000)?,
            operator_secret: vars("OPERATOR_SECRET").map(operator_secret).transpose()?,
            open_registration: choice(vars, "REGISTRATION", &["open", "invite"])? == "open",
            keep_matches: match number(vars, "KEEP_MATCHES_DAYS", 0)? {
                0 => None,
                days => Some(Millis::days(days.into())),
            },
        })
    }

    pub fn judge_name(&self) -> &str {
        self.model_judge.as_ref().map_or(EMBEDDED, |judge| &judge.model)
    }
}

impl WordFilter {
    pub fn read(vars: Vars) -> Result<Self, String> {
        let vars: Vars = &|name| given(vars, name);
        let blocks_slurs = choice(vars, "BLOCK_SLURS", &["on", "off"])? == "on";
        Ok(Self { blocks_slurs, blocked_words: vars("BLOCKED_WORDS") })
    }
}

/// The name or address by which a room reaches an arena that its host has open at `localhost`.
pub fn lan_host(vars: Vars) -> Result<Option<Host>, String> {
    let wrong = |_| {
        "LAN_HOST: must be a host name or an address, with no port, such as 192.168.1.20".into()
    };
    given(vars, "LAN_HOST").map(|text| Host::parse(&text).map_err(wrong)).transpose()
}

/// The address at which people reach an arena that is behind a tunnel or a proxy. It is read by
/// itself, as every request needs it.
pub fn public_url(vars: Vars) -> Result<Option<Url>, String> {
    let is_origin =
        |url: &Url| matches!(url.scheme(), "https" | "http") && &url[Position::BeforePath..] == "/";
    let wrong =
        || "PUBLIC_URL: must be an address with no path, such as https://arena.example".into();
    let parse = |text: String| Url::parse(&text).ok().filter(is_origin).ok_or_else(wrong);
    given(vars, "PUBLIC_URL").map(parse).transpose()
}

/// Refuses a name that is nearly a setting's. One that is nothing like any is let through, as
/// wrangler also hands us bindings, and whatever a `.env` file holds for other programs.
pub fn check_spelling(name: &str) -> Result<(), String> {
    if NAMES.lines().any(|setting| setting == name) {
        return Ok(());
    }
    let capitals = name.to_ascii_uppercase();
    let is_near = |setting: &&str| {
        let most_slips = setting.len() / 5;
        setting.len().abs_diff(name.len()) <= most_slips
            && strsim::osa_distance(setting, &capitals) <= most_slips
    };
    NAMES.lines().find(is_near).map_or(Ok(()), |setting| {
        Err(format!("{name}: there is no such setting; did you mean {setting}?"))
    })
}

/// A blank value counts as none.
fn given(vars: Vars, name: &str) -> Option<String> {
    vars(name).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

fn operator_secret(secret: String) -> Result<Hash, String> {
    match secret.len() >= SHORTEST_SECRET && secret.is_ascii() {
        true => Ok(Hash::of("operator", &secret)),
        false => {
            Err(format!("OPERATOR_SECRET: must be at least {SHORTEST_SECRET} ASCII characters"))
        }
    }
}

fn model_judge(vars: Vars) -> Result<Option<ModelJudge>, String> {
    let kind = choice(vars, "JUDGE", &["embedded", "workers-ai", "openai"])?;
    let required =
        |name| vars(name).ok_or_else(|| format!("{name}: must be set when JUDGE is {kind}"));
    let url = match kind {
        "embedded" => return Ok(None),
        "workers-ai" => None,
        _ => Some(required("JUDGE_URL")?),
    };
    if url.as_ref().is_some_and(|url| !url.starts_with("https://") && !url.starts_with("http://")) {
        return Err("JUDGE_URL: must start with https:// or http://".into());
    }
    let timeout = Millis(number(vars, "JUDGE_TIMEOUT_MS", 30_000)?.into());
    let fields = serde_json::from_str(vars("JUDGE_FIELDS").as_deref().unwrap_or("{}"))
        .map_err(|error| format!("JUDGE_FIELDS: must be a JSON object: {error}"))?;
    Ok(Some(ModelJudge { model: required("JUDGE_MODEL")?, url, timeout, fields }))
}

/// The first option is the default.
fn choice(vars: Vars, name: &str, options: &[&'static str]) -> Result<&'static str, String> {
    let value = vars(name).map(|value| folded(&value));
    let chosen =
        options.iter().find(|option| value.as_ref().is_none_or(|value| *value == folded(option)));
    chosen.copied().ok_or_else(|| format!("{name}: must be one of {}", options.join(", ")))
}

fn number(vars: Vars, name: &str, default: u32) -> Result<u32, String> {
    vars(name).map_or(Ok(default), |value| {
        value.parse().map_err(|_| format!("{name}: must be a whole number"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(vars: &[(&str, &str)]) -> Result<Settings, String> {
        Settings::read(&|name| {
            vars.iter().find(|(key, _)| *key == name).map(|(_, value)| value.to_string())
        })
    }

    #[test]
    fn the_defaults_are_safe_and_need_no_account() {
        let settings = read(&[("RULES", " ")]).unwrap();
        assert!(settings.rate_limits && settings.model_judge.is_none());
        assert!(!read(&[("RATE_LIMITS", " OFF ")]).unwrap().rate_limits);
    }

    #[test]
    fn every_setting_that_is_read_or_documented_is_listed() {
        let vars = |name: &str| {
            assert!(NAMES.lines().any(|listed| listed == name), "{name}");
            let judge = [("JUDGE", "openai"), ("JUDGE_URL", "http://a"), ("JUDGE_MODEL", "b")];
            judge.iter().find(|(key, _)| *key == name).map(|(_, value)| value.to_string())
        };
        Settings::read(&vars).unwrap();
        let (_, table) =
            include_str!("../../docs/deployment.md").split_once("## Settings").unwrap();
        let first_cells =
            table.lines().filter_map(|row| row.strip_prefix("| `")?.split_once("` |"));
        let mut documented = Vec::from_iter(first_cells.flat_map(|(cell, _)| cell.split("`, `")));
        documented.sort();
        assert_eq!(documented, Vec::from_iter(NAMES.lines()));
    }

    #[test]
    fn a_bad_value_is_refused_with_its_name() {
        assert_eq!(
            read(&[("RATE_LIMITS", "no")]).unwrap_err(),
            "RATE_LIMITS: must be one of on, off"
        );
        assert_eq!(read(&[("MAX_QUEUE", "-1")]).unwrap_err(), "MAX_QUEUE: must be a whole number");
        assert_eq!(
            read(&[("JUDGE", "OpenAI")]).unwrap_err(),
            "JUDGE_URL: must be set when JUDGE is openai"
        );
    }
}
