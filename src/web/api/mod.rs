//! The routes, free of any transport, and a file of answers for each part of the page.

mod budget;
mod counts;
mod failure;
mod listings;
mod parameters;
mod play;
mod reply;
mod watch;

use std::time::Duration;

use itertools::Itertools;
use serde_json::json;
use tokio::sync::OwnedSemaphorePermit;

pub(super) use self::budget::Budget;
use self::budget::{DOWNLOAD_BYTES, MOST_DOWNLOADS, SEARCH_MIB};
pub(super) use self::failure::{Failure, Setback};
pub(super) use self::parameters::Parameters;
pub use self::reply::Reply;
use crate::board::Size;
use crate::expr::Selection;
use crate::field::Field;
use crate::runtime::Settings;
use crate::strategy::Strategy;

/// The largest sizes that the views take.
const LARGEST_PLAYED: usize = 16;
const LARGEST_EXPLORED: usize = 24;
/// Of a path with its query, in bytes.
const LONGEST_URL: usize = 8192;
/// Work whose model passes the time limit so many times over could not end within it on any machine.
const HOPELESS: f64 = 20.0;

const NOTHING: &[&str] = &[];
const POSITION: &[&str] = &["n", "queen"];
const SELECT: &[&str] = &["n", "define", "where", "queen", "block"];

pub(super) struct Route {
    name: &'static str,
    /// Those that it shares with other routes, and its own.
    parameters: [&'static [&'static str]; 2],
    pub(super) answer: fn(&Asked) -> Answer,
    /// Other routes answer at once, however busy the server is.
    #[cfg_attr(not(feature = "web"), expect(dead_code))]
    pub(super) is_search: bool,
    /// The command to run instead, past a limit.
    command: Option<&'static str>,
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

type Answer = Result<Reply, Setback>;

#[rustfmt::skip]
static ROUTES: &[Route] = &[
    Route::quick("about", [NOTHING, &[]], about),
    Route::quick("position", [POSITION, &[]], play::position).or_run("count"),
    Route::quick("class", [NOTHING, &["board"]], play::class),
    Route::quick("classes", [NOTHING, &["found"]], play::classes),
    Route::search("hint", [POSITION, &[]], play::hint).or_run("solve"),
    Route::search("puzzle", [NOTHING, &["n", "seed"]], play::puzzle),
    Route::search("steps", [POSITION, &["strategy", "all", "skip"]], watch::steps).or_run("trace"),
    Route::search("count", [SELECT, &["total_only"]], counts::count).or_run("count"),
    Route::search("groups", [SELECT, &["by"]], counts::groups).or_run("count"),
    Route::search("heatmap", [SELECT, &[]], counts::heatmap).or_run("heatmap"),
    Route::search("sizes", [NOTHING, &["n", "define", "where"]], counts::sizes).or_run("count"),
    Route::quick("selection", [SELECT, &["fundamental", "format"]], listings::selection).or_run("list"),
    Route::search("boards", [SELECT, &["fundamental", "page"]], listings::boards).or_run("list"),
    Route::search("sample", [SELECT, &["fundamental", "seed"]], listings::sample).or_run("sample"),
    Route::search("download", [SELECT, &["fundamental", "format"]], listings::download).or_run("list"),
];

impl Route {
    const fn quick(
        name: &'static str,
        parameters: [&'static [&'static str]; 2],
        answer: fn(&Asked) -> Answer,
    ) -> Self {
        Self {
            name,
            parameters,
            answer,
            is_search: false,
            command: None,
        }
    }

    const fn search(
        name: &'static str,
        parameters: [&'static [&'static str]; 2],
        answer: fn(&Asked) -> Answer,
    ) -> Self {
        Self {
            is_search: true,
            ..Self::quick(name, parameters, answer)
        }
    }

    const fn or_run(self, command: &'static str) -> Self {
        Self {
            command: Some(command),
            ..self
        }
    }

    pub(super) fn read(&self, query: &str) -> Result<Parameters, Failure> {
        Ok(Parameters::of(query, &self.parameters.concat())?)
    }

    pub(super) fn command(&self, parameters: &Parameters) -> Option<String> {
        self.command.map(|name| parameters.command(name))
    }
}

impl Asked {
    /// With room in the budget for its unrolled expressions, until that is dropped.
    fn selection(&self) -> Result<(Size, Selection, OwnedSemaphorePermit), Setback> {
        let size = self.parameters.size(LARGEST_EXPLORED)?;
        let selection = self.parameters.selection()?;
        let room = self.budget.unroll(selection.unrolled_bytes(size))?;
        Ok((size, selection, room))
    }

    /// Spares the wait for work of so many modelled seconds, if it could only meet the time limit.
    fn check_hope(&self, seconds: f64) -> Result<(), Setback> {
        match seconds > HOPELESS * self.time_limit.as_secs_f64() {
            true => Err(Setback::Hopeless(seconds)),
            false => Ok(()),
        }
    }
}

pub(super) fn route(name: &str) -> Result<&'static Route, Failure> {
    let found = ROUTES.iter().find(|route| route.name == name);
    found.ok_or_else(|| Failure::new(404, "not_found", "there is no such route: the page is at /"))
}

pub(super) fn check_length(url_bytes: usize) -> Result<(), Failure> {
    if url_bytes <= LONGEST_URL {
        return Ok(());
    }
    let message = format!("the URL has over {LONGEST_URL} bytes: shorten it, or use the command");
    Err(Failure::new(414, "too_large", message).instead(Some("queens list N --where EXPR".into())))
}

/// Answers a question such as `count?n=8` on this thread, as the server would under `/api/`. The caller
/// has the settings' control cancelled at the time limit.
pub fn answer(question: &str, time_limit: Duration, settings: &Settings) -> Reply {
    let (name, query) = question.split_once('?').unwrap_or((question, ""));
    let answer = || {
        check_length("/api/".len() + question.len())?;
        let route = route(name)?;
        let asked = Asked {
            parameters: route.read(query)?,
            settings: settings.clone().threads(1),
            time_limit,
            searches: 0,
            most_searches: 1,
            budget: Budget::new(),
        };
        (route.answer)(&asked).map_err(|setback| {
            setback
                .failure(time_limit)
                .instead(route.command(&asked.parameters))
        })
    };
    answer().unwrap_or_else(Failure::reply)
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
    Ok(Reply::from(json!({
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
            "groups": counts::MOST_GROUPS,
            "boards_a_page": listings::PAGE,
            "steps_a_page": watch::PAGE,
            "skipped_steps": watch::MOST_SKIPPED,
        },
    })))
}
