//! The fairness table: each check, its goal, and what was measured.

use std::fmt;
use std::ops::RangeInclusive;

use pinchline::game::{Mode, Pace};
use pinchline::house::tactics::Style;
use pinchline::house::{Fighter, Level, ROSTER};

use super::policy::{Holds, Policy, Rapper, Tactics};
use super::sim::{Agent, Lab, Tally, Until};

/// Six points a bar, on average.
const FAIR_SKILL: f32 = 0.5;
/// Seven and a half.
const GOOD_SKILL: f32 = 0.625;
/// Waits, and speaks when it may.
const PLAIN: Rapper = Rapper {
    skill: FAIR_SKILL,
    holds: Holds::Never,
    contests: true,
    interrupts: false,
    yields: false,
    after_a_bar: Until::AtOnce,
};

pub struct Row {
    check: String,
    percent: f64,
    draws: f64,
    /// A row without a goal is there for comparison.
    goal: Option<RangeInclusive<f64>>,
    found: String,
}

impl Row {
    fn new(check: impl Into<String>, tally: Tally) -> Self {
        let draws = tally.percent(tally.draws);
        Self {
            check: check.into(),
            percent: tally.score(),
            draws,
            goal: None,
            found: String::new(),
        }
    }

    fn within(self, goal: RangeInclusive<f64>) -> Self {
        Self { goal: Some(goal), ..self }
    }
}

pub fn rows(lab: &Lab) -> Vec<Row> {
    match lab.mode {
        Mode::RapBattle if lab.pace == Pace::Untimed => {
            [untimed_rows(lab), judged_rows(lab)].into_iter().flatten().collect()
        }
        _ if lab.pace == Pace::Untimed => untimed_rows(lab),
        Mode::RapBattle => [rap_rows(lab), judged_rows(lab)].into_iter().flatten().collect(),
        Mode::Brawl | Mode::Combat => {
            [fight_rows(lab), house_rows(lab)].into_iter().flatten().collect()
        }
    }
}

fn rap_rows(lab: &Lab) -> Vec<Row> {
    let slow = |rapper| Agent { policy: Policy::Rap(rapper), response_ms: lab.slow_ms };
    let fast_against = |rival: &Agent| lab.strongest_rapper(FAIR_SKILL, lab.fast_ms, rival);
    let fast_on_plain = fast_against(&slow(PLAIN));
    let best_slow = lab.strongest_rapper(FAIR_SKILL, lab.slow_ms, &fast_on_plain);
    let fast = fast_against(&best_slow);
    let better = lab.strongest_rapper(GOOD_SKILL, lab.slow_ms, &fast);
    let duel = Row {
        found: format!("{}; against {}", fast.policy, best_slow.policy),
        ..Row::new("Best fast policy against best slow one", lab.measure(&fast, &best_slow))
    };
    vec![
        duel.within(0.0..=55.0),
        found(lab, "Best fast policy against the plain loop, slow", &fast_on_plain, &slow(PLAIN))
            .within(0.0..=60.0),
        Row::new(
            "Better and slow against worse and fast",
            lab.measure(&better, &fast_against(&better)),
        )
        .within(75.0..=100.0),
        slot_row("both fast", lab.measure(&fast, &fast)),
        slot_row("both slow", lab.measure(&best_slow, &best_slow)),
    ]
}

/// No policy can use its speed here, so there is nothing to search for.
fn untimed_rows(lab: &Lab) -> Vec<Row> {
    let policy = match lab.mode {
        Mode::RapBattle => Policy::Rap(Rapper { after_a_bar: Until::CanAct, ..PLAIN }),
        Mode::Brawl | Mode::Combat => Policy::Fight(Tactics::sharp()),
    };
    let [fast, slow] =
        [lab.fast_ms, lab.slow_ms].map(|response_ms| Agent { policy: policy.clone(), response_ms });
    let tally = lab.measure(&fast, &slow);
    vec![
        Row::new("One policy, fast against slow", tally).within(47.0..=53.0),
        slot_row("one policy", tally),
    ]
}

/// The two house rappers of each level, before the real judge.
fn judged_rows(lab: &Lab) -> Vec<Row> {
    let row = |[one, other]: &'static [Fighter; 2]| {
        slot_row(&format!("house {:?}s", one.level), lab.measure(&house(one), &house(other)))
    };
    ROSTER.as_chunks().0.iter().map(row).collect()
}

fn fight_rows(lab: &Lab) -> Vec<Row> {
    let sharp = |response_ms| Agent { policy: Policy::Fight(Tactics::sharp()), response_ms };
    let (fast, slow) = (sharp(lab.fast_ms), sharp(lab.slow_ms));
    let exploit = lab.strongest_style(lab.fast_ms, &slow);
    let slow_exploit = Agent { response_ms: lab.slow_ms, ..exploit.clone() };
    let lesser = ROSTER.iter().filter(|fighter| fighter.level != Level::Champion);
    let lesser =
        lesser.map(|fighter| fighter.tactics).chain([Style { reads: false, ..Style::SHARP }]);
    let worse =
        lab.strongest(lesser.map(Tactics::of).map(Policy::Fight).collect(), lab.fast_ms, &slow);
    let cycle = lab.strongest_cycle(lab.fast_ms, &fast);
    let mirror = lab.measure(&fast, &fast);
    let most_for_speed = if lab.mode == Mode::Brawl { 60.0 } else { 55.0 };
    let mut rows = vec![
        Row::new("Sharp and fast against sharp and slow", lab.measure(&fast, &slow))
            .within(0.0..=most_for_speed),
        found(lab, "Best fast policy against sharp and slow", &exploit, &slow)
            .within(0.0..=most_for_speed),
        Row::new("That policy when it too is slow", lab.measure(&slow_exploit, &slow)),
        Row {
            found: worse.policy.to_string(),
            ..Row::new("Sharp and slow against worse and fast", lab.measure(&slow, &worse))
        }
        .within(75.0..=100.0),
        slot_row("both sharp", mirror),
        found(lab, "Best fixed cycle against sharp", &cycle, &fast).within(0.0..=45.0),
    ];
    if lab.mode == Mode::Brawl {
        let late = 100.0 * mirror.late_knockouts as f64 / mirror.knockouts.max(1) as f64;
        let shares = [
            ("Knockouts, both sharp", mirror.percent(mirror.knockouts)),
            ("Of those, after 30 s", late),
        ];
        rows.extend(shares.map(|(check, percent)| {
            Row { percent, ..Row::new(check, mirror) }.within(50.0..=100.0)
        }));
    }
    rows
}

fn house_rows(lab: &Lab) -> Vec<Row> {
    let slow = Agent { policy: Policy::Fight(Tactics::sharp()), response_ms: lab.slow_ms };
    let row = |fighter: &'static Fighter| {
        let check =
            format!("{} ({:?}) against sharp and slow", fighter.display_name, fighter.level);
        Row::new(check, lab.measure(&house(fighter), &slow))
    };
    ROSTER.iter().map(row).collect()
}

fn house(fighter: &'static Fighter) -> Agent {
    Agent { policy: Policy::House(fighter), response_ms: 1 }
}

fn found(lab: &Lab, check: &str, exploit: &Agent, rival: &Agent) -> Row {
    Row { found: exploit.policy.to_string(), ..Row::new(check, lab.measure(exploit, rival)) }
}

fn slot_row(who: &str, tally: Tally) -> Row {
    let by_slot = Tally { wins: tally.wins_of_slot_a, ..tally };
    Row::new(format!("Slot `a` against slot `b`, {who}"), by_slot).within(47.0..=53.0)
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { check, percent, draws, goal, found } = self;
        let met =
            goal.as_ref().map_or("", |goal| if goal.contains(percent) { "yes" } else { "**no**" });
        let goal = match goal.clone().map(RangeInclusive::into_inner) {
            None => String::new(),
            Some((0.0, most)) => format!("at most {most}%"),
            Some((least, 100.0)) => format!("at least {least}%"),
            Some((least, most)) => format!("{least}% to {most}%"),
        };
        write!(f, "| {check} | {percent:.1}% | {draws:.1}% | {goal} | {met} | {found} |")
    }
}

#[cfg(test)]
mod tests {
    use pinchline::game::Rules;

    use super::*;

    fn quick(mode: Mode, matches: u64, candidates: usize) -> Lab {
        Lab {
            mode,
            pace: Pace::Live,
            rules: Rules::default(),
            seed: 1,
            matches,
            candidates,
            fast_ms: 50,
            slow_ms: 8_000,
        }
    }

    /// The rows that miss their goal by more than two standard errors of so short a run.
    fn misses(lab: &Lab) -> Vec<String> {
        let slack = 100.0 / (lab.matches as f64).sqrt();
        let is_missed = |row: &Row| {
            let goal = row.goal.as_ref();
            goal.is_some_and(|goal| {
                !(goal.start() - slack..=goal.end() + slack).contains(&row.percent)
            })
        };
        let rows = match (lab.pace, lab.mode) {
            (Pace::Untimed, _) => untimed_rows(lab),
            (_, Mode::RapBattle) => rap_rows(lab),
            (_, Mode::Brawl | Mode::Combat) => fight_rows(lab),
        };
        rows.into_iter().filter(is_missed).map(|row| row.to_string()).collect()
    }

    #[test]
    fn a_rap_battle_is_fair() {
        assert_eq!(misses(&quick(Mode::RapBattle, 1_000, 1)), [""; 0]);
    }

    /// This goal is the closest, so it gets a long run and no slack.
    #[test]
    fn the_plain_loop_holds_against_a_fast_rapper_who_spends_all_its_karma() {
        let greedy = Rapper { interrupts: true, yields: true, after_a_bar: Until::News, ..PLAIN };
        let [fast, slow] = [(greedy, 50), (PLAIN, 8_000)]
            .map(|(rapper, response_ms)| Agent { policy: Policy::Rap(rapper), response_ms });
        let score = quick(Mode::RapBattle, 2_000, 0).measure(&fast, &slow).score();
        assert!(score <= 60.0, "{score}");
    }

    #[test]
    fn a_brawl_is_fair_and_would_not_be_with_short_plans() {
        let lab = quick(Mode::Brawl, 120, 2);
        assert_eq!(misses(&lab), [""; 0]);
        let rules = Rules { max_plan_moves: 1, ..lab.rules };
        assert!(!misses(&Lab { rules, slow_ms: 16_000, matches: 40, ..lab }).is_empty());
    }

    #[test]
    fn a_combat_is_fair() {
        assert_eq!(misses(&quick(Mode::Combat, 80, 2)), [""; 0]);
    }

    #[test]
    fn a_minute_a_call_loses_a_live_match_and_costs_nothing_untimed() {
        for (mode, matches) in [(Mode::RapBattle, 400), (Mode::Combat, 60)] {
            let lab = Lab { slow_ms: 60_000, ..quick(mode, matches, 0) };
            assert!(untimed_rows(&lab)[0].percent > 95.0);
            assert_eq!(misses(&Lab { pace: Pace::Untimed, ..lab }), [""; 0]);
        }
    }

    #[test]
    fn each_house_level_beats_the_one_below() {
        for lab in [quick(Mode::Brawl, 30, 0), quick(Mode::Combat, 30, 0)] {
            for (weaker, stronger) in ROSTER.iter().zip(ROSTER.iter().skip(2)) {
                assert!(weaker.level < stronger.level);
                let score = lab.measure(&house(stronger), &house(weaker)).score();
                assert!(score > 60.0, "{:?}: {} scores {score}", lab.mode, stronger.slug);
            }
        }
    }
}
