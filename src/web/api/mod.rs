//! The routes, and a file of answers for each view.

mod explore;
mod play;
mod watch;

use std::time::Duration;

use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use itertools::Itertools;
use serde_json::{Value, json};

use super::Parameters;
use super::budget::{Budget, DOWNLOAD_BYTES, MOST_DOWNLOADS, SEARCH_MIB};
use super::failure::Setback;
use super::guard::LONGEST_URL;
use crate::field::Field;
use crate::runtime::Settings;
use crate::strategy::Strategy;

/// The largest sizes that the views take.
const LARGEST_PLAYED: usize = 16;
const LARGEST_EXPLORED: usize = 24;

pub(super) struct Route {
    path: &'static str,
    pub(super) parameters: &'static [&'static str],
    pub(super) answer: fn(&Asked) -> Answer,
    /// Other routes answer at once, however busy the server is.
    pub(super) is_search: bool,
    /// The command to run instead, past a limit.
    pub(super) command: Option<&'static str>,
}

pub(super) struct Asked {
    pub(super) parameters: Parameters,
    pub(super) settings: Settings,
    pub(super) time_limit: Duration,
    /// Those that were running when it came.
    pub(super) searches: usize,
    pub(super) most_searches: usize,
    pub(super) budget: Budget,
}

type Answer = Result<Response, Setback>;

static ROUTES: &[Route] = &[
    Route::quick("about", &[], about),
    Route::quick("position", &["n", "queen"], play::position).or_run("count"),
    Route::quick("class", &["board"], play::class),
    Route::search("hint", &["n", "queen"], play::hint).or_run("solve"),
    Route::search(
        "steps",
        &["n", "queen", "strategy", "all", "skip"],
        watch::steps,
    )
    .or_run("trace"),
    Route::quick(
        "selection",
        &["n", "define", "where", "queen", "block", "fundamental"],
        explore::selection,
    )
    .or_run("list"),
    Route::search(
        "count",
        &["n", "define", "where", "queen", "block", "total_only"],
        explore::count,
    )
    .or_run("count"),
    Route::search(
        "heatmap",
        &["n", "define", "where", "queen", "block"],
        explore::heatmap,
    )
    .or_run("heatmap"),
    Route::search(
        "boards",
        &[
            "n",
            "define",
            "where",
            "queen",
            "block",
            "fundamental",
            "page",
        ],
        explore::boards,
    )
    .or_run("list"),
    Route::search("sizes", &["n", "define", "where"], explore::sizes).or_run("count"),
    Route::search(
        "download",
        &[
            "n",
            "define",
            "where",
            "queen",
            "block",
            "fundamental",
            "format",
        ],
        explore::download,
    )
    .or_run("list"),
];

impl Route {
    const fn quick(
        path: &'static str,
        parameters: &'static [&'static str],
        answer: fn(&Asked) -> Answer,
    ) -> Self {
        Self {
            path,
            parameters,
            answer,
            is_search: false,
            command: None,
        }
    }

    const fn search(
        path: &'static str,
        parameters: &'static [&'static str],
        answer: fn(&Asked) -> Answer,
    ) -> Self {
        Self {
            is_search: true,
            ..Self::quick(path, parameters, answer)
        }
    }

    const fn or_run(self, command: &'static str) -> Self {
        Self {
            command: Some(command),
            ..self
        }
    }
}

pub(super) fn route(path: &str) -> Option<&'static Route> {
    let name = path.strip_prefix("/api/")?;
    ROUTES.iter().find(|route| route.path == name)
}

pub(super) fn json_response(value: &Value) -> Response {
    ([(CONTENT_TYPE, "application/json")], value.to_string()).into_response()
}

fn about(asked: &Asked) -> Answer {
    let strategies = Strategy::ALL.iter().map(|strategy| {
        let pseudocode = strategy.pseudocode().collect_vec();
        json!({ "name": strategy.name(), "summary": strategy.summary(), "pseudocode": pseudocode })
    });
    let fields = Field::all().map(|field| {
        let kind = field.field_type().to_string();
        json!({ "name": field.to_string(), "type": kind, "meaning": field.meaning() })
    });
    Ok(json_response(&json!({
        "version": env!("CARGO_PKG_VERSION"),
        "strategies": strategies.collect_vec(),
        "fields": fields.collect_vec(),
        "searches": asked.searches,
        "limits": {
            "seconds": asked.time_limit.as_secs_f64(),
            "searches": asked.most_searches,
            "search_bytes": SEARCH_MIB << 20,
            "url_bytes": LONGEST_URL,
            "downloads": MOST_DOWNLOADS,
            "download_bytes": DOWNLOAD_BYTES,
            "played_size": LARGEST_PLAYED,
            "explored_size": LARGEST_EXPLORED,
            "boards_a_page": explore::PAGE,
            "steps_a_page": watch::PAGE,
            "skipped_steps": watch::MOST_SKIPPED,
        },
    })))
}
