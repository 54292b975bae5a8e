//! Makes a count's plan: it writes the question in several equal ways, and takes the cheapest.

use std::collections::BTreeMap;
use std::sync::Arc;

use hashbrown::HashMap;
use itertools::{Itertools, iproduct};

use super::costs::Costs;
use super::count_plan::{CountQuestion, Method, Plan};
use super::marginal::Marginal;
use super::part::{Engine, Part, is_mask};
use super::rewrite::{Expansion, Rewriter, Sum, tightened};
use super::sums::{Figure, Term};
use crate::board::{Constraints, Symmetries, Symmetry, Turn};
use crate::error::Error;
use crate::expr::{Goal, Key, Predicate};
use crate::join::Join;
use crate::tree::{Census, Scope};

/// A count that takes only as long as setting so many parts up is not worth comparing with another.
const BRIEF: f64 = 10.0;
/// Pricing a part takes about as long as setting it up, and several candidates are priced. So a candidate is
/// tried only if setting its parts up takes this share of the best price, or less.
const SHARE_FOR_PRICING: f64 = 0.25;
const MOST_PARTS: usize = 600;
/// On smaller boards a scan gains too little to pay for pricing a search that prunes.
const SMALLEST_UNPRUNED: usize = 18;
/// A scan shares its evaluator with the tree, so as a check it comes after any rewriting of under a day.
const LAST_RESORT: f64 = 86_400.0;

/// The weight of each subcount in each figure of each row: a plan, with its parts by number.
#[derive(Clone, Default, PartialEq)]
struct Candidate(BTreeMap<(usize, u8, Figure), i64>);

impl Candidate {
    fn add(&mut self, subcount: Option<usize>, code: u8, figure: Figure, weight: i64) {
        if let Some(subcount) = subcount {
            *self.0.entry((subcount, code, figure)).or_default() += weight;
        }
    }

    fn and(&self, other: &Self) -> Self {
        Self(
            self.0
                .iter()
                .chain(&other.0)
                .map(|(&key, &weight)| (key, weight))
                .collect(),
        )
    }

    fn terms(&self) -> impl Iterator<Item = (usize, Term)> {
        let weighty = self.0.iter().filter(|&(_, &weight)| weight != 0);
        weighty.map(|(&(subcount, code, figure), &weight)| {
            (
                subcount,
                Term {
                    code,
                    figure,
                    weight,
                },
            )
        })
    }

    fn subcounts(&self) -> Vec<usize> {
        self.terms().map(|(subcount, _)| subcount).dedup().collect()
    }
}

/// Something to count, which many candidates may share.
struct Subcount {
    scope: Arc<Scope>,
    census: Option<Census>,
    /// The cheaper engine and its seconds, once they have been needed.
    price: Option<(Engine, f64)>,
}

struct Planner<'a> {
    asked: &'a CountQuestion,
    keys: Arc<[Key]>,
    method: Method,
    costs: &'a dyn Costs,
    subcounts: Vec<Subcount>,
    /// By the least image of a goal, since images have equal counts. Nothing if it has no solution.
    numbers: HashMap<(Goal, Option<Census>), Option<usize>>,
}

pub(crate) fn plan(
    asked: &CountQuestion,
    method: Method,
    costs: &dyn Costs,
) -> Result<Plan, Error> {
    let keys = asked.by.iter().map(|key| key.at(asked.question.size));
    let mut planner = Planner {
        asked,
        keys: keys.try_collect()?,
        method,
        costs,
        subcounts: Vec::new(),
        numbers: HashMap::new(),
    };
    let as_asked = planner.as_asked(asked.classes);
    let candidate = match planner.cheapest(asked.classes)? {
        Some(candidate) => candidate,
        None if asked.classes => {
            let totals = planner
                .cheapest(false)?
                .ok_or_else(|| planner.refusal_of_join())?;
            let mut classes = as_asked.clone();
            classes.0.retain(|&(.., figure), _| figure != Figure::Total);
            totals.and(&classes)
        }
        None => return Err(planner.refusal_of_join()),
    };
    let is_rewritten = !candidate.terms().eq(as_asked.terms());
    let parts = planner.parts(&candidate, is_rewritten)?;
    planner.check_size(&parts)?;
    Ok(Plan {
        asked: asked.clone(),
        keys: planner.keys,
        is_rewritten,
        method,
        parts,
    })
}

impl Planner<'_> {
    /// Nothing if the method is the join, and no candidate suits it.
    fn cheapest(&mut self, classes: bool) -> Result<Option<Candidate>, Error> {
        let as_asked = self.as_asked(classes);
        let (rows, less_pruned) = (
            self.rows_to_rewrite(&as_asked),
            self.less_pruned(&as_asked, classes),
        );
        if rows.is_none() && less_pruned.is_empty() {
            return Ok(self.suits_method(&as_asked).then_some(as_asked));
        }
        let mut best = (self.price(&as_asked, f64::INFINITY)?, as_asked);
        if best.0 <= BRIEF * self.costs.setting_up() && self.method == Method::Fastest {
            return Ok(Some(best.1));
        }
        let most_parts = self.most_parts(best.0);
        let rewritings = rows.map_or(Vec::new(), |rows| {
            self.rewritings(&rows, classes, most_parts)
        });
        for candidate in less_pruned.into_iter().chain(rewritings) {
            if candidate.subcounts().len() <= self.most_parts(best.0) {
                let price = self.price(&candidate, best.0)?;
                if price < best.0 {
                    best = (price, candidate);
                }
            }
        }
        Ok(best.0.is_finite().then_some(best.1))
    }

    /// One search with the table of attacks as a filter, and one with every condition so. A condition may
    /// prune less than the symmetries that it breaks would, or than the scan gains, which takes only masks.
    fn less_pruned(&mut self, as_asked: &Candidate, classes: bool) -> Vec<Candidate> {
        let (question, keys) = (&self.asked.question, &self.keys);
        let needs_order =
            !question.ranks().is_empty() || keys.iter().any(|key| key.formula.is_none());
        let is_settled = match self.method {
            Method::Fastest => as_asked.subcounts().is_empty(),
            Method::Join => self.suits_method(as_asked),
            Method::Tree => true,
        };
        let (size, constraints) = (question.size.get(), question.goal().constraints);
        let is_best_as_asked =
            size < SMALLEST_UNPRUNED || is_mask(&constraints) || constraints.turn != Turn::Full;
        let has_nothing_to_gain = keys.is_empty()
            && (size > Join::LARGEST || self.method == Method::Fastest && is_best_as_asked);
        if is_settled || needs_order || has_nothing_to_gain {
            return Vec::new();
        }
        let goals = [question.untabulated_goal(), question.unpruned_goal()];
        let by_turns = self.by_turns(classes);
        let all = goals
            .into_iter()
            .dedup()
            .map(|goal| self.one_search(goal, classes));
        all.filter(|candidate| candidate != as_asked)
            .chain(by_turns)
            .collect()
    }

    /// For a sum that a class shares, the totals by it, and those of the symmetric searches, which give its classes.
    /// So no solution need be compared with its images.
    fn by_turns(&mut self, classes: bool) -> Option<Candidate> {
        let (goal, keys) = (self.asked.question.goal(), Arc::clone(&self.keys));
        let census = Some(Census {
            keys,
            classes: false,
        });
        let is_shared = self.keys.iter().all(Key::is_shared_by_class);
        let is_marginal = || Marginal::of(&goal, &census, Symmetries::IDENTITY).is_some();
        if !(classes && is_shared && is_marginal() && Scope::new(goal.clone()).is_symmetric()) {
            return None;
        }
        let mut candidate = Candidate::default();
        for figure in Figure::all(classes) {
            candidate.add(
                self.subcount(turned(&goal, figure), census.clone()),
                0,
                figure,
                1,
            );
        }
        Some(candidate)
    }

    fn most_parts(&self, best_price: f64) -> usize {
        ((SHARE_FOR_PRICING * best_price / self.costs.setting_up()) as usize).min(MOST_PARTS)
    }

    /// One search for the whole question or for each column, and the symmetric ones if they give its classes.
    fn as_asked(&mut self, classes: bool) -> Candidate {
        let goal = self.asked.question.goal();
        if !matches!(&self.keys[..], [key] if key.row().is_some()) {
            return self.one_search(goal, classes);
        }
        // With its queen given, a column is quicker to count than to tell from the others.
        let mut candidate = Candidate::default();
        for (code, predicate) in self.rows().into_iter().flatten() {
            let goal = Goal::of(&predicate, goal.size()).tabulated();
            self.add_unrewritten(&mut candidate, code, goal, classes);
        }
        candidate
    }

    /// For all the values of the keys, with the symmetric searches if they give its classes.
    fn one_search(&mut self, goal: Goal, classes: bool) -> Candidate {
        let (keys, mut candidate) = (Arc::clone(&self.keys), Candidate::default());
        match keys.is_empty() {
            true => self.add_unrewritten(&mut candidate, 0, goal, classes),
            false => self.add_census(&mut candidate, 0, goal, Census { keys, classes }),
        }
        candidate
    }

    fn add_unrewritten(&mut self, candidate: &mut Candidate, code: u8, goal: Goal, classes: bool) {
        let total = self.subcount(goal.clone(), None);
        if classes && total.is_some_and(|subcount| !self.subcounts[subcount].scope.is_symmetric()) {
            return self.add_census(candidate, code, goal, Census::of_classes(classes));
        }
        for figure in Figure::all(classes) {
            self.add_goal(candidate, code, figure, &goal, 1);
        }
    }

    fn add_census(&mut self, candidate: &mut Candidate, code: u8, goal: Goal, census: Census) {
        let (figures, subcount) = (
            Figure::all(census.classes),
            self.subcount(goal, Some(census)),
        );
        figures.for_each(|figure| candidate.add(subcount, code, figure, 1));
    }

    fn add_goal(
        &mut self,
        candidate: &mut Candidate,
        code: u8,
        figure: Figure,
        goal: &Goal,
        weight: i64,
    ) {
        candidate.add(
            self.subcount(turned(goal, figure), None),
            code,
            figure,
            weight,
        );
    }

    /// Each row's code and condition, unless no rewriting could be of use.
    fn rows_to_rewrite(&self, as_asked: &Candidate) -> Option<Vec<(u8, Predicate)>> {
        let question = &self.asked.question;
        // Ranks become a mask only once they are listed, so nothing is known of their cost. And a condition
        // that can fail must see no board that the others rule out.
        if self.method == Method::Tree || !question.ranks().is_empty() || question.can_fail() {
            return None;
        }
        if self.keys.is_empty() {
            let is_ideal = |&subcount: &usize| {
                let Subcount { scope, .. } = &self.subcounts[subcount];
                scope.is_symmetric() && scope.goal.filter.is_none()
            };
            return (!as_asked.subcounts().iter().all(is_ideal))
                .then(|| vec![(0, question.whole())]);
        }
        self.rows()
    }

    /// Each row's code and condition, if the count is by one key whose values may prune.
    fn rows(&self) -> Option<Vec<(u8, Predicate)>> {
        let (whole, size) = (self.asked.question.whole(), self.asked.question.size);
        let values = self.keys.iter().exactly_one().ok()?.cases()?.into_iter();
        Some(
            values
                .map(|(code, has)| (code, Predicate::all([whole.clone(), has], size)))
                .collect(),
        )
    }

    /// Those with the fewest parts come first, since a good price spares the pricing of the rest.
    fn rewritings(
        &mut self,
        rows: &[(u8, Predicate)],
        classes: bool,
        most_parts: usize,
    ) -> Vec<Candidate> {
        let size = self.asked.question.size;
        let (mut row_by_row, mut totals) = (Candidate::default(), Candidate::default());
        for (code, predicate) in rows {
            let goal = Goal::of(predicate, size);
            self.add_goal(&mut totals, *code, Figure::Total, &goal, 1);
            self.add_unrewritten(&mut row_by_row, *code, goal, classes);
        }
        let (mut totals, mut of_classes) = (vec![totals], Vec::new());
        for expansion in [
            Expansion::Masks,
            Expansion::QueensUnlessSymmetric,
            Expansion::Queens,
        ] {
            let rewriter = || Rewriter::new(size, expansion);
            let matches = |predicate: &Predicate| rewriter().matches(predicate);
            totals.extend(self.rewritten(rows, &[Figure::Total], matches, most_parts));
            let members = |predicate: &Predicate| rewriter().members(predicate);
            of_classes.extend(match classes {
                true => self.rewritten(rows, &Figure::OF_CLASSES, members, most_parts),
                false => Some(Candidate::default()),
            });
        }
        let pairs = iproduct!(&totals, &of_classes).map(|(totals, classes)| totals.and(classes));
        let candidates = [row_by_row].into_iter().chain(pairs);
        candidates
            .sorted_by_cached_key(|candidate| candidate.subcounts().len())
            .dedup()
            .collect()
    }

    fn rewritten(
        &mut self,
        rows: &[(u8, Predicate)],
        figures: &[Figure],
        rewrite: impl Fn(&Predicate) -> Option<Sum>,
        most_parts: usize,
    ) -> Option<Candidate> {
        let mut candidate = Candidate::default();
        for (code, predicate) in rows {
            // Only one of a goal's images is turned, and made a subcount.
            let mut merged = Candidate::default();
            for (goal, weight) in rewrite(predicate)?.0 {
                merged.add(self.subcount(goal, None), *code, Figure::Total, weight);
            }
            for ((subcount, term), &figure) in iproduct!(merged.terms(), figures) {
                let goal = self.subcounts[subcount].scope.goal.clone();
                self.add_goal(&mut candidate, *code, figure, &goal, term.weight);
            }
            if candidate.subcounts().len() > most_parts {
                return None;
            }
        }
        Some(candidate)
    }

    /// The number of the subcount for a goal or for an image of it, unless there is plainly no match.
    fn subcount(&mut self, goal: Goal, census: Option<Census>) -> Option<usize> {
        let key = match tightened(goal.clone()) {
            Some(tight)
                if self.method != Method::Tree
                    && census.as_ref().is_none_or(|census| census.keys.is_empty()) =>
            {
                least_image(&tight)
            }
            _ => goal.clone(),
        };
        *self
            .numbers
            .entry((key, census.clone()))
            .or_insert_with(|| {
                // The join finds out for itself, so that it can check the tree.
                let is_checked = self.method == Method::Join && joining(&goal, &census).is_some();
                let scope = Arc::new(Scope::new(goal));
                (scope.root.is_some() || is_checked).then(|| {
                    self.subcounts.push(Subcount {
                        scope,
                        census,
                        price: None,
                    });
                    self.subcounts.len() - 1
                })
            })
    }

    fn suits_method(&self, candidate: &Candidate) -> bool {
        let subcounts = candidate
            .subcounts()
            .into_iter()
            .map(|subcount| &self.subcounts[subcount])
            .collect_vec();
        let is_joined =
            |subcount: &&Subcount| joining(&subcount.scope.goal, &subcount.census).is_some();
        let is_pruned = |subcount: &&Subcount| {
            subcount.census.is_none() && !is_mask(&subcount.scope.goal.constraints)
        };
        // Beside parts for the tree, a join with nothing to count would check nothing.
        let is_real_join =
            |subcount: &&Subcount| is_joined(subcount) && subcount.scope.root.is_some();
        self.method != Method::Join
            || !subcounts.is_empty() && subcounts.iter().all(is_joined)
            || subcounts.iter().any(is_real_join)
                && subcounts
                    .iter()
                    .all(|subcount| is_joined(subcount) || is_pruned(subcount))
    }

    /// The seconds of a candidate, or any figure past `bound` if they are more.
    fn price(&mut self, candidate: &Candidate, bound: f64) -> Result<f64, Error> {
        if !self.suits_method(candidate) {
            return Ok(f64::INFINITY);
        }
        let subcounts = candidate.subcounts();
        let mut sum = subcounts.len() as f64 * self.costs.setting_up();
        for subcount in subcounts
            .into_iter()
            .sorted_by_key(|&subcount| self.subcounts[subcount].price.is_none())
        {
            if sum >= bound {
                break;
            }
            sum += match self.price_of_subcount(subcount)? {
                (Engine::Scan, seconds) if self.method == Method::Join => LAST_RESORT + seconds,
                (_, seconds) => seconds,
            };
        }
        Ok(sum)
    }

    fn price_of_subcount(&mut self, number: usize) -> Result<(Engine, f64), Error> {
        let Subcount {
            scope,
            census,
            price,
        } = &self.subcounts[number];
        if let Some(price) = price {
            return Ok(*price);
        }
        let by = |engine| {
            let seconds = self
                .costs
                .running(&Part::new(scope, engine, census.clone()), scope)?;
            Ok::<_, Error>((engine, seconds))
        };
        let price = match self.only_engine(number) {
            Some(engine) => by(engine)?,
            None => match by(Engine::Tree)? {
                tree if tree.1 <= BRIEF * self.costs.setting_up() => tree,
                tree => Some(by(joining(&scope.goal, census).expect("there is a choice"))?)
                    .filter(|join| join.1 < tree.1)
                    .unwrap_or(tree),
            },
        };
        self.subcounts[number].price = Some(price);
        Ok(price)
    }

    /// Nothing if the costs must decide.
    fn only_engine(&self, number: usize) -> Option<Engine> {
        let Subcount { scope, census, .. } = &self.subcounts[number];
        match (self.method, joining(&scope.goal, census)) {
            (Method::Join, Some(engine)) => Some(engine),
            (Method::Fastest, Some(_)) => None,
            _ => Some(Engine::Tree),
        }
    }

    fn parts(&mut self, candidate: &Candidate, is_rewritten: bool) -> Result<Vec<Part>, Error> {
        let mut parts = Vec::new();
        for (number, terms) in &candidate.terms().chunk_by(|&(subcount, _)| subcount) {
            let (engine, seconds) = match self.only_engine(number) {
                Some(engine) if !is_rewritten => (engine, 0.0),
                _ => self.price_of_subcount(number)?,
            };
            let Subcount { scope, census, .. } = &self.subcounts[number];
            parts.push(Part {
                terms: terms.map(|(_, term)| term).collect(),
                seconds: if is_rewritten && engine == Engine::Tree {
                    seconds
                } else {
                    0.0
                },
                ..Part::new(scope, engine, census.clone())
            });
        }
        parts.sort_by_key(|part| part.goal.constraints.turn);
        Ok(parts)
    }

    /// Past the join's sizes, the question itself must prune the search, or else a rule in each part.
    fn check_size(&self, parts: &[Part]) -> Result<(), Error> {
        let (question, size) = (&self.asked.question, self.asked.question.size);
        let is_open = |constraints: &Constraints| *constraints == Constraints::none(size);
        let is_hopeless = |part: &Part| {
            let constraints = &part.goal.constraints;
            is_open(constraints) || is_mask(constraints) && is_open(&question.goal().constraints)
        };
        if size.get() > Join::LARGEST && parts.iter().any(is_hopeless) {
            return Err(Error::Refused(format!(
                "counting size {size} would take tens of thousands of years of core time or more: \
                 give sizes from 1 to {}, or a selection that prunes the search",
                Join::LARGEST
            )));
        }
        Ok(())
    }

    fn refusal_of_join(&self) -> Error {
        let size = self.asked.question.size;
        Error::Refused(match &self.keys[..] {
            _ if size.get() > Join::LARGEST => {
                format!("the join takes sizes up to {}", Join::LARGEST)
            }
            keys if keys.iter().any(|key| key.formula.is_none()) => format!(
                "the join finds its solutions in no order, so it cannot count by {}",
                self.asked.by.iter().format(",")
            ),
            _ => {
                "the join finds its solutions in no order, so it takes no condition on ranks".into()
            }
        })
    }
}

/// The join or its scan, if either can count this.
pub(super) fn joining(goal: &Goal, census: &Option<Census>) -> Option<Engine> {
    let mut keys = census.iter().flat_map(|census| &*census.keys);
    let needs_order = !goal.ranks().is_empty() || keys.any(|key| key.formula.is_none());
    match (census, &goal.filter) {
        _ if needs_order || !is_mask(&goal.constraints) || goal.size().get() > Join::LARGEST => {
            None
        }
        (None, None) => Some(Engine::Join),
        _ => Some(Engine::Scan),
    }
}

/// The solutions of a goal that count for a figure.
fn turned(goal: &Goal, figure: Figure) -> Goal {
    Goal {
        constraints: goal.constraints.with_turn(figure.turn()),
        filter: goal.filter.clone(),
    }
}

fn least_image(goal: &Goal) -> Goal {
    let images = Symmetry::ALL
        .into_iter()
        .filter_map(|symmetry| goal.image(symmetry));
    let least = images.min_by_key(|image| image.constraints.allowed);
    least.expect("the identity keeps every filter")
}
