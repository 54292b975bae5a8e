//! Errors, as JSON.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::api::json_response;
use crate::error::Error;

/// Why a route has no answer.
pub(super) enum Setback {
    Error(Error),
    /// Other requests hold what it needs. The words say what.
    Busy(String),
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

pub(super) struct Failure {
    status: StatusCode,
    pub(super) body: Value,
}

impl Failure {
    pub(super) fn new(status: StatusCode, kind: &str, message: impl Into<String>) -> Self {
        let body = json!({ "error": message.into(), "kind": kind });
        Self { status, body }
    }

    pub(super) fn foreign(message: impl Into<String>) -> Self {
        Self::new(StatusCode::FORBIDDEN, "foreign", message)
    }

    pub(super) fn not_found() -> Self {
        let message = "there is no such route: the page is at /";
        Self::new(StatusCode::NOT_FOUND, "not_found", message)
    }

    /// With the command that has no such limit. A mistake would be one there too.
    pub(super) fn instead(mut self, command: Option<String>) -> Self {
        if let Some(command) = command.filter(|_| self.status != StatusCode::BAD_REQUEST) {
            self.body["command"] = command.into();
        }
        self
    }
}

impl From<Setback> for Failure {
    fn from(setback: Setback) -> Self {
        match setback {
            Setback::Error(error) => error.into(),
            Setback::Busy(cause) => Self::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "busy",
                format!("{cause}: try again in a moment"),
            ),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let (status, kind) = match error.kind() {
            kind if kind.is_bad_input() => (StatusCode::BAD_REQUEST, "invalid"),
            kind if kind.is_refusal() => (StatusCode::UNPROCESSABLE_ENTITY, "too_large"),
            _ => (StatusCode::INTERNAL_SERVER_ERROR, "failed"),
        };
        let mut failure = Self::new(status, kind, error.message());
        if let (Some(text), Some(span)) = (error.text(), error.span()) {
            let parts = [0..span.start, span.clone(), span.end..text.len()];
            failure.body["place"] = parts.map(|part| text.get(part).unwrap_or("")).into();
        }
        failure
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.status, json_response(&self.body)).into_response()
    }
}
