//! Brawl tactics. A read heals, so the best strike is a mix: heavy, but not so often that it is guessed.

use arrayvec::ArrayVec;
use fastrand::Rng;

use super::{Sight, Style, best, draw, habit};
use crate::game::Rules;
use crate::game::fight::{Choice, Move, Order, Range, Stance, Strike};

const STANCES: [Stance; 2] = [Stance::Block, Stance::Dodge];
/// A cycle borne out by fewer moves is as likely to be chance.
const SURE_OF_CYCLE: usize = 2;
/// How fast odds shift with each strike or read more than the rules predict.
const LEARNING: f32 = 3.0;

pub fn order(style: &Style<'_>, sight: &Sight<'_>, strikes: usize, rng: &mut Rng) -> Order {
    let (rules, view) = (sight.rules, &sight.view);
    let may_switch = style.guards && rules.max_plan_moves > 0;
    let stance = may_switch.then(|| stance(style, sight, rng)).flatten().or(view.stance.you);
    let switch = stance.filter(|_| stance != view.stance.you).map(Move::Guard).map(Choice::Just);

    let (mut range, mut stamina) = (view.range, view.stamina.you);
    let attacks = (0..strikes).map(|_| {
        let choice = attack(style, sight, range, stamina, rng);
        let played = choice.pick(rules, range, stamina, view.stance.opponent);
        if let Move::Step(step) = played {
            range = step.leads_to();
        }
        stamina = rested(rules, stamina.saturating_sub(rules.row(played).stamina_cost), stance);
        choice
    });
    let mut plan = switch.into_iter().chain(attacks);
    let first = plan.next().unwrap_or(Choice::Just(Move::Taunt));
    let then = Some(plan.take(rules.max_plan_moves.into()).collect());
    let guesses = style.reads.then(|| guesses(style, sight, stance, strikes + 1, rng));
    Order { first, then, guesses: guesses.unwrap_or_default() }
}

/// The pool one cadence later.
fn rested(rules: &Rules, stamina: u32, stance: Option<Stance>) -> u32 {
    let rate = stance.map_or(rules.stamina_regen, |_| rules.guard_stamina_regen);
    let gained = rate as f32 * rules.cadence_ms.0 as f32 / rules.stamina_regen_ms.0.max(1) as f32;
    stamina.saturating_add(gained as u32).min(rules.stamina_start)
}

fn stance(style: &Style<'_>, sight: &Sight<'_>, rng: &mut Rng) -> Option<Stance> {
    if let Some(played) = habit(style.leans, |played| played.stance().is_some(), rng) {
        return played.stance();
    }
    // A stance is held for many strikes, so it is chosen against a rested opponent.
    let against = |stance| {
        Duel::new(style, sight.rules, sight.view.range, sight.rules.stamina_start, Some(stance))
    };
    best(STANCES, |&stance| -against(stance).value)
}

fn attack(
    style: &Style<'_>,
    sight: &Sight<'_>,
    range: Range,
    stamina: u32,
    rng: &mut Rng,
) -> Choice {
    if let Some(played) =
        habit(style.leans, |played| !played.is_free() && played.works_at(range), rng)
    {
        return Choice::Just(played);
    }
    // One draw for every case keeps a light strike from being outbid by a heavy one meant for another.
    let share = rng.f32();
    let throw = |range, stance| {
        let duel = Duel::new(style, sight.rules, range, stamina, stance);
        let odds =
            |option: &DuelOption| (option.strike, option.throw * nerve(style, sight, option));
        draw(duel.options.iter().map(odds), share)
    };
    let held = sight.view.stance.opponent;
    let other_range = if range == Range::Close { Range::Far } else { Range::Close };
    let other_stance =
        STANCES.into_iter().find(|&stance| Some(stance) != held.or(Some(Stance::Block)));
    let Some(meant) = throw(range, held) else { return Choice::among([]) };
    let damage = |strike| sight.rules.project(Move::Strike(strike), stamina, held).damage;
    let stays_out =
        |&hedge: &Strike| !Move::Strike(hedge).works_at(range) || damage(hedge) <= damage(meant);
    let cases = [(range, other_stance), (other_range, held)].into_iter().filter(|_| style.hedges);
    let hedges = cases.filter_map(|(range, stance)| throw(range, stance)).filter(stays_out);
    Choice::among([meant].into_iter().chain(hedges))
}

/// Below 1 for a strike that has been read more often than the rules predict.
fn nerve(style: &Style<'_>, sight: &Sight<'_>, option: &DuelOption) -> f32 {
    if style.wariness == 0.0 {
        return 1.0;
    }
    let thrown = sight.own_blows().filter(|blow| blow.strike == option.strike);
    let surprise: f32 = thrown.map(|blow| f32::from(blow.read) - option.guess).sum();
    (-LEARNING * style.wariness * surprise).exp()
}

fn guesses(
    style: &Style<'_>,
    sight: &Sight<'_>,
    stance: Option<Stance>,
    count: usize,
    rng: &mut Rng,
) -> Vec<Strike> {
    if let Some((coming, _)) =
        sight.cycle().filter(|(_, proof)| style.memory > 0.0 && *proof >= SURE_OF_CYCLE)
    {
        let strikes = coming.skip(sight.lag).take(2 * count).filter_map(Move::strike);
        return strikes.take(count).collect();
    }
    let range = sight.view.range;
    let duel = Duel::new(style, sight.rules, range, sight.view.stamina.opponent, stance);
    let seen = sight.their_moves().iter().filter_map(|seen| seen.strike());
    let all_throws: f32 = duel.options.iter().map(|option| option.throw).sum();
    let odds = duel.options.iter().map(|option| {
        let expected = option.throw / all_throws;
        let surprise: f32 =
            seen.clone().map(|seen| f32::from(seen == option.strike) - expected).sum();
        // A strike that heals little is hardly worth guessing, however often it comes.
        let stake = option.heal / (sight.rules.read_heal.max(1) as f32);
        (option.strike, (option.guess + 0.01) * (LEARNING * style.memory * surprise * stake).exp())
    });
    let odds: Vec<_> = odds.collect();
    let guess = |_| match habit(style.suspects, |played| played.works_at(range), rng) {
        Some(played) => played.strike(),
        None => draw(odds.iter().copied(), rng.f32()),
    };
    (0..count).filter_map(guess).collect()
}

/// One strike against one guess, solved: the mixes that leave the other side nothing to exploit.
struct Duel {
    options: ArrayVec<DuelOption, { Strike::ALL.len() }>,
    /// What the striker can count on, in HP.
    value: f32,
}

struct DuelOption {
    strike: Strike,
    worth: f32,
    heal: f32,
    throw: f32,
    guess: f32,
}

impl Duel {
    fn new(
        style: &Style<'_>,
        rules: &Rules,
        range: Range,
        stamina: u32,
        stance: Option<Stance>,
    ) -> Self {
        // Stamina is free while the pool is brimming.
        let price = style.thrift * (1.0 - stamina as f32 / rules.stamina_start.max(1) as f32);
        let option = |strike| {
            let projected = rules.project(Move::Strike(strike), stamina, stance);
            let worth = projected.damage as f32 - price * projected.stamina_spent as f32;
            let heal = (rules.read_heal.min(projected.damage) as f32).max(0.01);
            DuelOption { strike, worth, heal, throw: 0.0, guess: 0.0 }
        };
        let in_range =
            Strike::ALL.into_iter().filter(|&strike| Move::Strike(strike).works_at(range));
        let mut options: ArrayVec<_, _> = in_range.map(option).collect();
        options.sort_by(|a, b| b.worth.total_cmp(&a.worth));

        // Guesses wear the best strikes down until all that are worth throwing are worth the same.
        let (mut value, mut worths, mut weights) = (f32::MIN, -1.0, 0.0);
        for option in &mut options {
            if option.worth > value {
                option.throw = 1.0 / option.heal;
                worths += option.worth * option.throw;
                weights += option.throw;
                value = worths / weights;
            }
        }
        options.iter_mut().for_each(|option| option.guess = (option.worth - value) * option.throw);
        Self { options, value }
    }
}
