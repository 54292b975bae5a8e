//! Running an answer: on a thread of its own, within the time limit, and only while it is wanted.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Semaphore, oneshot};
use tokio::time::timeout;

use crate::error::Error;
use crate::runtime::{Control, Needs, Settings, in_background};
use crate::web::api::{Asked, Budget, Failure, Parameters, Reply, Route, Setback};

/// At once. Nothing queues, so that a short search never waits for a long one.
const MOST_SEARCHES: usize = 64;
/// For a cancelled search to hand over what it has.
const GRACE: Duration = Duration::from_secs(1);

pub(super) struct Dispatcher {
    settings: Settings,
    time_limit: Duration,
    most_searches: usize,
    places: Arc<Semaphore>,
    budget: Budget,
}

/// When a client hangs up, the future of its request is dropped, and this with it.
struct CancelOnDrop(Control);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Dispatcher {
    pub(super) fn new(settings: &Settings, time_limit: Duration) -> Result<Self, Error> {
        let workers = settings
            .clone()
            .threads(MOST_SEARCHES)
            .workers(Needs::LISTING)?;
        Ok(Self {
            settings: settings.clone().threads(1),
            time_limit,
            most_searches: workers.threads,
            places: Arc::new(Semaphore::new(workers.threads)),
            budget: Budget::new(),
        })
    }

    pub(super) async fn answer(
        &self,
        route: &'static Route,
        parameters: Parameters,
    ) -> Result<Reply, Failure> {
        let command = route.command(&parameters);
        let outcome = self.run(route, parameters).await;
        outcome.map_err(|setback| setback.failure(self.time_limit).instead(command))
    }

    async fn run(&self, route: &'static Route, parameters: Parameters) -> Result<Reply, Setback> {
        let place = route
            .is_search
            .then(|| Arc::clone(&self.places).try_acquire_owned());
        let place = place
            .transpose()
            .map_err(|_| Setback::Busy(format!("{} searches are running", self.most_searches)))?;
        let wanted = CancelOnDrop(Control::new());
        let asked = Asked {
            parameters,
            settings: self.settings.clone().control(&wanted.0),
            time_limit: self.time_limit,
            searches: self.most_searches - self.places.available_permits(),
            most_searches: self.most_searches,
            budget: self.budget.clone(),
        };
        let (sender, mut job) = oneshot::channel();
        let started = in_background(move || {
            let answer = (route.answer)(&asked);
            drop(place);
            // Nobody waits for the answer if the client has hung up.
            let _ = sender.send(answer);
        });
        started.map_err(|_| Setback::Busy("the system allows no more threads".into()))?;
        let mut outcome = timeout(self.time_limit, &mut job).await;
        if outcome.is_err() {
            drop(wanted);
            outcome = timeout(GRACE, job).await;
        }
        let answer = outcome.map_err(|_| Error::Cancelled)?;
        answer.map_err(|_| Setback::Panic)?
    }
}
