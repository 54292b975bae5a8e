//! The page's files, which are built into the program.

use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = files![
    "index.html",
    "style.css",
    "board.css",
    "views.css",
    "icon.svg",
    "address.js",
    "ask.js",
    "board.js",
    "chart.js",
    "class.js",
    "dom.js",
    "explore.js",
    "gallery.js",
    "heatmap.js",
    "main.js",
    "play.js",
    "racer.js",
    "watch.js",
];

pub(super) fn file(path: &str) -> Option<Response> {
    let wanted = match path.strip_prefix('/')? {
        "" => "index.html",
        name => name,
    };
    let &(name, text) = FILES.iter().find(|&&(name, _)| name == wanted)?;
    let kind = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some(([(CONTENT_TYPE, kind)], text).into_response())
}
