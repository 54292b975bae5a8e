//! Running an answer: on a thread of its own, within the time limit, and only while it is wanted.

use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use axum::response::Response;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::api::{Asked, Route};
use super::{Failure, Parameters};
use crate::error::Error;
use crate::search::{Control, Settings};

/// At once. Nothing queues, so that a short search never waits for a long one.
pub(super) const MOST_SEARCHES: usize = 64;
/// For a cancelled search to hand over what it has.
const GRACE: Duration = Duration::from_secs(1);

pub(super) struct Workshop {
    settings: Settings,
    time_limit: Duration,
    places: Arc<Semaphore>,
}

/// When a client hangs up, the future of its request is dropped, and this with it.
struct CancelOnDrop(Control);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Workshop {
    pub(super) fn new(settings: &Settings, time_limit: Duration) -> Self {
        Self {
            settings: settings.clone().threads(1),
            time_limit,
            places: Arc::new(Semaphore::new(MOST_SEARCHES)),
        }
    }

    pub(super) async fn answer(
        &self,
        route: &'static Route,
        parameters: Parameters,
    ) -> Result<Response, Failure> {
        let command = route.command.map(|name| parameters.command(name));
        let outcome = self.run(route, parameters).await;
        outcome.map_err(|failure| failure.instead(command))
    }

    async fn run(
        &self,
        route: &'static Route,
        parameters: Parameters,
    ) -> Result<Response, Failure> {
        let place = route
            .is_search
            .then(|| Arc::clone(&self.places).try_acquire_owned());
        let place = place.transpose().map_err(|_| {
            let message = format!("{MOST_SEARCHES} searches are running: try again in a moment");
            Failure::new(StatusCode::SERVICE_UNAVAILABLE, "busy", message)
        })?;
        let wanted = CancelOnDrop(Control::new());
        let asked = Asked {
            parameters,
            settings: self.settings.clone().control(&wanted.0),
            time_limit: self.time_limit,
            searches: MOST_SEARCHES - self.places.available_permits(),
        };
        let mut job = tokio::task::spawn_blocking(move || {
            let _place = place;
            (route.answer)(&asked)
        });
        let mut outcome = timeout(self.time_limit, &mut job).await;
        if outcome.is_err() {
            drop(wanted);
            outcome = timeout(GRACE, job).await;
        }
        match outcome {
            Err(_) | Ok(Ok(Err(Error::Cancelled))) => {
                let seconds = self.time_limit.as_secs_f64();
                let message = format!(
                    "this takes over {seconds} seconds, the limit of a request: narrow it, or use the command"
                );
                Err(Failure::new(
                    StatusCode::UNPROCESSABLE_ENTITY,
                    "too_slow",
                    message,
                ))
            }
            Ok(Ok(answer)) => Ok(answer?),
            Ok(Err(panic)) => Err(Failure::new(
                StatusCode::INTERNAL_SERVER_ERROR,
                "failed",
                panic.to_string(),
            )),
        }
    }
}
