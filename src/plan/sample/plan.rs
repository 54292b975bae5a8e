//! Chooses how a sample is drawn, by costs that are the same on every machine.

use std::cell::OnceCell;
use std::sync::Arc;

use super::request::{Request, SampleMethod};
use crate::board::Constraints;
use crate::error::{Error, Remedy, in_core_time};
use crate::expr::Goal;
use crate::join::Join;
use crate::plan::costs::{Costs, Modelled};
use crate::plan::estimate::{Estimate, Foreseen, expected_boards, sample};
use crate::plan::part::{Engine, Part, is_mask};
use crate::runtime::{Settings, stream};
use crate::tree::{RandomWalk, Scope};

/// In modelled seconds: somewhat more than the count of size 20, and far less than that of 21.
const QUICK: f64 = 15.0;
pub(super) const DAY: f64 = 86_400.0;
/// Ten thousand years.
const HOPELESS: f64 = 3e11;
/// From this size an open board is not worth pricing before the walk is tried.
const SURELY_SLOW: usize = 22;
/// To draw a board from the join or the tree once its unit is counted, and to give a match its lot.
const A_DRAW: [f64; 2] = [6e-6, 1e-4];
const A_LOT: f64 = 4e-8;
/// The most boards in one round, which bounds the memory.
pub(super) const LONGEST_ROUND: u64 = 1 << 20;
/// A pool holds more boards only if they must all be held anyway.
const LARGEST_POOL: f64 = (1 << 23) as f64;
/// The walk serves a condition if so many of the boards of so many chains meet it.
const FEWEST_HITS: usize = 4;
const TRIAL_CHAINS: u64 = 64;

pub(super) struct SamplePlan {
    /// Settled.
    pub(super) request: Request,
    pub(super) scope: Arc<Scope>,
    pub(super) walk: Option<Walking>,
    pub(super) exact: OnceCell<Exact>,
}

pub(super) struct Walking {
    pub(super) walk: RandomWalk,
    /// The whole question as a filter, unless it is only a mask.
    pub(super) test: Option<Scope>,
    /// About how many of the walk's boards pass.
    pub(super) share: f64,
}

/// The two exact ways, each with its modelled seconds.
pub(super) struct Exact {
    /// The count of what meets the constraints, from which boards are drawn and then tested.
    pub(super) urn: (Part, f64),
    /// The search that meets every match.
    pub(super) pool: (Part, f64),
    /// Roughly.
    pub(super) matches: f64,
}

impl SamplePlan {
    pub(super) fn new(request: &Request, settings: &Settings) -> Result<Self, Error> {
        settings.backend()?;
        let request = Request {
            question: request.question.settle(settings)?,
            ..request.clone()
        };
        let mut plan = Self {
            scope: Arc::new(Scope::new(request.question.goal())),
            request,
            walk: None,
            exact: OnceCell::new(),
        };
        let (size, method) = (plan.scope.size(), plan.request.method);
        let Some(root) = plan.scope.root else {
            return Err(plan.request.too_few(0));
        };
        let is_surely_slow = size.get() >= SURELY_SLOW && plan.request.question.is_everything();
        let tries_walk = match method {
            _ if RandomWalk::is_cramped(&root) => false,
            SampleMethod::Auto => is_surely_slow || plan.exact(settings)?.least() > QUICK,
            own => own == SampleMethod::Walk,
        };
        let (mut cause, mut most) = (String::new(), HOPELESS);
        if tries_walk {
            match plan.walking(settings)? {
                Ok(walking) => {
                    plan.walk = Some(walking);
                    return Ok(plan);
                }
                Err(reason) => (cause, most) = (format!("{reason}, and "), DAY),
            }
        }
        let exact = plan.exact(settings)?;
        // A walk that finds no match says that the urn would find none either.
        let seconds = if tries_walk {
            exact.pool.1
        } else {
            exact.least()
        };
        if seconds <= most && !(tries_walk && method == SampleMethod::Walk) {
            return Ok(plan);
        }
        let cause = format!(
            "{cause}an exact draw at size {size} would take {}",
            in_core_time(seconds)
        );
        Err(Error::Refused(cause).with_remedy(match seconds > HOPELESS {
            true if tries_walk => Remedy::SolveInstead,
            true => Remedy::WalkInstead,
            false => Remedy::ExactInstead,
        }))
    }

    pub(super) fn method(&self) -> SampleMethod {
        match self.walk {
            Some(_) => SampleMethod::Walk,
            None => SampleMethod::Exact,
        }
    }

    pub(super) fn exact(&self, settings: &Settings) -> Result<&Exact, Error> {
        if let Some(exact) = self.exact.get() {
            return Ok(exact);
        }
        let exact = Exact::new(&self.scope, settings)?;
        Ok(self.exact.get_or_init(|| exact))
    }

    /// The least number of matches that a class is taken to have.
    pub(super) fn fewest_members(&self) -> u8 {
        let symmetries = self.scope.symmetries.len() as u8;
        match self.walk {
            // Fewer than one solution in 3,000 is symmetric at any size that the walk has room in.
            Some(_) => symmetries,
            None => (symmetries / 4).max(1),
        }
    }

    /// About how many of the boards that are proposed are kept, as far as is known beforehand.
    pub(super) fn share_kept(&self) -> f64 {
        let of_classes = match self.request.fundamental {
            true => f64::from(self.fewest_members()) / 8.0,
            false => 1.0,
        };
        of_classes * self.walk.as_ref().map_or(1.0, |walking| walking.share)
    }

    /// Whether the pool should take over from an urn that would need so many more seconds.
    pub(super) fn prefers_pool(&self, exact: &Exact, seconds: f64) -> bool {
        let fits =
            self.request.distinct || exact.matches.min(self.request.count as f64) <= LARGEST_POOL;
        fits && exact.pool.1 <= seconds
    }

    /// The seconds of the whole run by the urn, unless the pool is to be used from the start.
    pub(super) fn by_urn(&self, exact: &Exact) -> Option<f64> {
        let seconds = exact.urn.1 + exact.drawing(self.request.count as f64 / self.share_kept());
        (!self.prefers_pool(exact, seconds)).then_some(seconds)
    }

    pub(super) fn estimate(&self, settings: &Settings) -> Result<Estimate, Error> {
        let boards = self.request.count as f64;
        let work = match &self.walk {
            Some(Walking { walk, .. }) => walk.seconds() * boards / self.share_kept(),
            None => {
                let exact = self.exact(settings)?;
                self.by_urn(exact).unwrap_or(exact.pool.1)
            }
        };
        Ok(Estimate {
            boards,
            most_boards: boards,
            seconds: work / settings.parallelism() as f64,
            // Where drawing is next to nothing, the time goes with the boards that are written.
            work: if work > boards * A_LOT { work } else { 0.0 },
            bytes: 0.0,
        })
    }

    /// The walk, or why it cannot serve.
    fn walking(&self, settings: &Settings) -> Result<Result<Walking, String>, Error> {
        let (
            backend,
            control,
            Goal {
                constraints,
                filter,
            },
        ) = (settings.backend()?, &settings.control, &self.scope.goal);
        let allowed = *self.scope.root.expect("there may be a match").squares();
        let Some(walk) = RandomWalk::new(self.scope.size(), allowed, backend, control)? else {
            return Ok(Err(
                "so few squares are free that the walk does not forget its start".into(),
            ));
        };
        if is_mask(constraints) && filter.is_none() {
            return Ok(Ok(Walking {
                walk,
                test: None,
                share: 1.0,
            }));
        }
        let (test, mut hits) = (Scope::new(self.request.question.unpruned_goal()), 0);
        for chains in 1..=TRIAL_CHAINS {
            let boards = walk.chain(stream(0, chains), RandomWalk::CHAIN, backend, control)?;
            hits += test.matches(&boards, &mut Vec::new(), backend)?.len();
            if hits >= FEWEST_HITS {
                let share = hits as f64 / (chains * RandomWalk::CHAIN as u64) as f64;
                return Ok(Ok(Walking {
                    walk,
                    test: Some(test),
                    share,
                }));
            }
        }
        let tried = TRIAL_CHAINS * RandomWalk::CHAIN as u64;
        Ok(Err(format!(
            "the selection is too rare for the walk, with {hits} of {tried} boards matching"
        )))
    }
}

impl Exact {
    fn new(scope: &Arc<Scope>, settings: &Settings) -> Result<Self, Error> {
        // A search that prunes by lines of three lets through whatever boards it happens to.
        let constraints = Constraints {
            no_three_in_line: false,
            ..scope.goal.constraints.clone()
        };
        let matches =
            match constraints == Constraints::none(scope.size()) && scope.goal.filter.is_none() {
                true => expected_boards(scope.size(), false),
                false => Foreseen::sampled(scope, &sample(scope, false, 20_000, settings)?).boards,
            };
        let unfiltered = Arc::new(Scope::new(Goal {
            constraints,
            filter: None,
        }));
        let (pool, searching) = cheapest(scope, Engine::Scan, settings)?;
        Ok(Self {
            urn: cheapest(&unfiltered, Engine::Join, settings)?,
            pool: (pool, searching + matches * A_LOT),
            matches,
        })
    }

    fn least(&self) -> f64 {
        self.urn.1.min(self.pool.1)
    }

    /// For one board, once its unit is counted.
    pub(super) fn a_draw(&self) -> f64 {
        A_DRAW[usize::from(self.urn.0.engine == Engine::Tree)]
    }

    /// The seconds for so many boards from the urn. Each round counts again the units that it draws from,
    /// of which there are about a thousand.
    pub(super) fn drawing(&self, boards: f64) -> f64 {
        let counts = (boards / LONGEST_ROUND as f64).max(boards / (boards + 1000.0));
        counts * self.urn.1 + boards * self.a_draw()
    }
}

/// By the tree, or by the other engine if that can take the scope and looks quicker.
fn cheapest(
    scope: &Arc<Scope>,
    joining: Engine,
    settings: &Settings,
) -> Result<(Part, f64), Error> {
    /// A shorter search is over before a join has been priced.
    const BRIEF: f64 = 0.02;
    let priced = |engine| {
        let part = Part {
            is_shifted: false,
            ..Part::new(scope, engine, None)
        };
        let seconds = Modelled(settings).running(&part, scope)?;
        Ok::<_, Error>((part, seconds))
    };
    let tree = priced(Engine::Tree)?;
    if tree.1 <= BRIEF || !is_mask(&scope.goal.constraints) || scope.size().get() > Join::LARGEST {
        return Ok(tree);
    }
    Ok(Some(priced(joining)?)
        .filter(|join| join.1 < tree.1)
        .unwrap_or(tree))
}
