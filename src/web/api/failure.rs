//! Errors, as JSON.

use std::time::Duration;

use serde_json::{Value, json};

use super::Reply;
use crate::error::{Error, in_core_time};

/// Why a route has no answer.
pub(in crate::web) enum Setback {
    /// One that says it was cancelled has met the time limit.
    Error(Error),
    /// Other requests hold what it needs. The words say what.
    Busy(String),
    /// It was not begun, since by the model it would take so many seconds.
    Hopeless(f64),
    #[cfg(feature = "web")]
    Panic,
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl Setback {
    pub(in crate::web) fn failure(self, time_limit: Duration) -> Failure {
        let limit = time_limit.as_secs_f64();
        let too_slow = |cause| {
            Failure::new(
                422,
                "too_slow",
                format!("{cause}: narrow it, or use the command"),
            )
        };
        match self {
            Self::Error(Error::Cancelled) => too_slow(format!(
                "this takes over {limit} seconds, the limit of a request"
            )),
            Self::Hopeless(seconds) => too_slow(format!(
                "this would take {}, and a request has {limit} seconds",
                in_core_time(seconds)
            )),
            Self::Error(error) => error.into(),
            Self::Busy(cause) => {
                Failure::new(503, "busy", format!("{cause}: try again in a moment"))
            }
            #[cfg(feature = "web")]
            Self::Panic => Failure::new(
                500,
                "failed",
                "the answer ended in a panic, which the server has printed: please report it",
            ),
        }
    }
}

pub(in crate::web) struct Failure {
    status: u16,
    pub(super) body: Value,
}

impl Failure {
    const INVALID: u16 = 400;

    pub(in crate::web) fn new(status: u16, kind: &str, message: impl Into<String>) -> Self {
        let body = json!({ "error": message.into(), "kind": kind });
        Self { status, body }
    }

    /// With the command that has no such limit. A mistake would be one there too.
    pub(in crate::web) fn instead(mut self, command: Option<String>) -> Self {
        if let Some(command) = command.filter(|_| self.status != Self::INVALID) {
            self.body["command"] = command.into();
        }
        self
    }

    pub(in crate::web) fn reply(self) -> Reply {
        Reply {
            status: self.status,
            ..self.body.into()
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let (status, kind) = match error.kind() {
            kind if kind.is_bad_input() => (Self::INVALID, "invalid"),
            kind if kind.is_refusal() => (422, "too_large"),
            _ => (500, "failed"),
        };
        let mut failure = Self::new(status, kind, error.message());
        if let (Some(text), Some(span)) = (error.text(), error.span()) {
            let parts = [0..span.start, span.clone(), span.end..text.len()];
            failure.body["place"] = parts.map(|part| text.get(part).unwrap_or("")).into();
        }
        failure
    }
}
