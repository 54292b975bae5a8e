//! The page's files, which are built into the program.

use crate::web::api::Reply;

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = files![
    "address.js",
    "ask.js",
    "board.css",
    "board.js",
    "chart.js",
    "class.js",
    "dom.js",
    "download.js",
    "explore.css",
    "explore.js",
    "found.js",
    "gallery.js",
    "heatmap.js",
    "histogram.js",
    "icon.svg",
    "index.html",
    "linked.js",
    "main.js",
    "opened.js",
    "panel.js",
    "play.css",
    "play.js",
    "puzzle.js",
    "racer.js",
    "style.css",
    "transport.js",
    "watch.css",
    "watch.js",
];

pub(super) fn file(path: &str) -> Option<Reply> {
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
    Some(Reply::new(kind, text.into()))
}
