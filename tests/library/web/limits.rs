//! What the server refuses, and when it stops work.

use std::time::Duration;

use itertools::Itertools;

use super::{Site, eventually, request};

/// Each would take hours or more.
const ENDLESS: [(&str, &str); 5] = [
    ("count?n=24", "queens count 24"),
    ("heatmap?n=24&queen=a1", "queens heatmap 24 --queen a1"),
    (
        "boards?n=24&where=knight_pairs = 47",
        "queens list 24 --where 'knight_pairs = 47'",
    ),
    (
        "download?n=24&where=knight_pairs = 47&format=grid",
        "queens list 24 --where 'knight_pairs = 47' --format grid",
    ),
    (
        "count?n=24&where=id = 99999999999",
        "queens count 24 --where 'id = 99999999999'",
    ),
];

impl Site {
    pub(super) fn wait_for_searches(&self, searches: usize) {
        let has_come = eventually(|| self.ask("about")["searches"] == searches);
        assert!(has_come, "there were never {searches} searches");
    }
}

#[test]
fn only_its_own_page_is_answered() {
    let site = Site::new();
    let port = site.host.split(':').nth(1).unwrap();
    for (headers, status) in [
        ("Host: HOST", 200),
        (
            "Host: LocalHost:PORT\nOrigin: http://localhost:PORT\nSec-Fetch-Site: same-origin",
            200,
        ),
        ("Host: HOST\nSec-Fetch-Site: none", 200),
        ("Accept: */*", 403),
        ("Host: example.test:PORT", 403),
        ("Host: localhost.example.test:PORT", 403),
        ("Host: localhost", 403),
        ("Host: HOST\nHost: example.test", 403),
        ("Host: HOST\nOrigin: http://example.test", 403),
        ("Host: HOST\nOrigin: http://localhost:1", 403),
        ("Host: HOST\nOrigin: https://HOST", 403),
        ("Host: HOST\nOrigin: null", 403),
        ("Host: HOST\nSec-Fetch-Site: cross-site", 403),
        ("Host: HOST\nSec-Fetch-Site: same-site", 403),
    ] {
        let reply = site.exchange(&format!(
            "GET /api/count?n=4 HTTP/1.1\n{}",
            headers.replace("PORT", port)
        ));
        assert_eq!(reply.status, status, "{headers}");
        assert_eq!(reply.json()["kind"] == "foreign", status == 403);
    }
    assert_eq!(
        site.exchange("GET / HTTP/1.1\nHost: example.test").status,
        403
    );
    assert_eq!(
        site.exchange("GET / HTTP/1.1\nHost: HOST\nSec-Fetch-Site: cross-site")
            .status,
        200
    );
}

#[test]
fn a_mistake_is_named_in_json() {
    let site = Site::new();
    for (path, status, phrase) in [
        ("/../Cargo.toml", 404, "no such route"),
        ("/api/nothing", 404, "no such route"),
        ("/api/count", 400, "n is missing"),
        ("/api/count?n=0", 400, "not a size"),
        ("/api/count?n=8&n=9", 400, "n is repeated"),
        (
            "/api/count?n=8&instance=Cargo.toml",
            400,
            "unknown parameter 'instance'",
        ),
        ("/api/count?n=8&where=%FF%00", 400, ""),
        (
            "/api/count?n=8&queen=a1&block=a1",
            400,
            "both placed and blocked",
        ),
        ("/api/boards?n=8&page=0", 400, "from 1 to"),
        ("/api/boards?n=8&fundamental=yes", 400, "true or false"),
        ("/api/position?n=4&queen=e1", 400, "off the 4×4 board"),
        ("/api/class?board=1 2", 400, "share a diagonal"),
        ("/api/steps?n=4&strategy=best", 400, "unknown strategy"),
        ("/api/download?n=4&format=png", 400, "csv or grid"),
    ] {
        let reply = site.get(path);
        let error = reply.json()["error"].as_str().unwrap().to_owned();
        assert!(
            reply.status == status && error.contains(phrase),
            "{path}: {} {error}",
            reply.status
        );
    }
    assert_eq!(
        site.exchange("POST /api/count?n=4 HTTP/1.1\nHost: HOST")
            .json()["kind"],
        "method"
    );
}

#[test]
fn each_limit_of_size_is_exact_and_names_the_command() {
    let site = Site::new();
    let padded = |length: usize| format!("count?n=4&where=toroidal{}", "+".repeat(length - 29));
    for (within, past, status, command) in [
        ("position?n=16", "position?n=17", 422, "queens count 17"),
        (
            "hint?n=16",
            "hint?n=17&queen=a1",
            422,
            "queens solve 17 --queen a1",
        ),
        (
            "steps?n=16",
            "steps?n=17&all=true",
            422,
            "queens trace 17 --all",
        ),
        (
            "steps?n=4&skip=10000000",
            "steps?n=4&skip=10000001",
            422,
            "queens trace 4",
        ),
        (
            "boards?n=24&where=toroidal",
            "boards?n=25",
            422,
            "queens list 25",
        ),
        (
            "boards?n=4&page=1000000",
            "boards?n=4&page=1000001",
            422,
            "queens list 4",
        ),
        (
            "groups?n=9&by=id",
            "groups?n=10&by=id",
            422,
            "queens count 10 --by id",
        ),
        (
            "groups?n=14&by=q1",
            "groups?n=14&by=canonical",
            422,
            "queens count 14 --by canonical",
        ),
        ("download?n=13", "download?n=14", 422, "queens list 14"),
        (
            &padded(8192),
            &padded(8193),
            414,
            "queens list N --where EXPR",
        ),
    ] {
        assert_eq!(site.get(&format!("/api/{within}")).status, 200, "{within}");
        let reply = site.get(&format!("/api/{past}"));
        let error = reply.json();
        assert_eq!(
            (reply.status, &error["kind"], &error["command"]),
            (status, &"too_large".into(), &command.into())
        );
    }
    let with_body = site.exchange("GET /api/count?n=4 HTTP/1.1\nHost: HOST\nContent-Length: 9");
    assert_eq!(
        (with_body.status, &with_body.json()["kind"]),
        (413, &"too_large".into())
    );
}

#[test]
fn a_search_is_stopped_at_the_time_limit() {
    let site = Site::with_time_limit(Duration::from_millis(300));
    for (route, command) in ENDLESS {
        let reply = site.get(&format!("/api/{route}"));
        let error = reply.json();
        assert_eq!(
            (reply.status, &error["kind"], &error["command"]),
            (422, &"too_slow".into(), &command.into())
        );
        site.wait_for_searches(0);
    }
    let chart = site.ask("sizes?n=24");
    assert_eq!(
        chart["stopped_at"],
        chart["sizes"].as_array().unwrap().len() + 1
    );
}

#[test]
fn a_hopeless_search_is_not_begun() {
    let site = Site::with_time_limit(Duration::from_secs(5));
    for route in ["count?n=24", "heatmap?n=22", "groups?n=23&by=knight_pairs"] {
        let error = site.get(&format!("/api/{route}")).json();
        let cause = error["error"].as_str().unwrap();
        assert!(
            error["kind"] == "too_slow" && cause.starts_with("this would take about"),
            "{error}"
        );
    }
    assert_eq!(site.ask("count?n=24&where=id <= 3")["total"], 3);
    assert_eq!(
        site.ask("sizes?n=24&where=q23 > 3")["left_out"][1],
        serde_json::json!({
            "error": "sizes 23 to 24 are left out: they would take too long here",
            "command": "queens count 23..24 --where 'q23 > 3'",
        })
    );
}

#[test]
fn a_search_holds_nothing_up_and_ends_when_its_client_hangs_up() {
    let site = Site::new();
    let clients = ENDLESS.map(|(route, _)| site.send(&request(&format!("/api/{route}"))));
    site.wait_for_searches(clients.len());
    assert_eq!(site.ask("count?n=8&queen=a8")["total"], 4);
    drop(clients);
    site.wait_for_searches(0);
}

#[test]
fn past_the_most_searches_a_click_is_still_answered() {
    let site = Site::new();
    let clients = (0..64)
        .map(|_| site.send(&request("/api/heatmap?n=24")))
        .collect_vec();
    site.wait_for_searches(64);
    let (refused, position) = (
        site.get("/api/count?n=4"),
        site.ask("position?n=4&queen=a1"),
    );
    drop(clients);
    assert_eq!(
        (refused.status, &refused.json()["command"]),
        (503, &"queens count 4".into())
    );
    assert_eq!(position["queens"][0], "a1");
    site.wait_for_searches(0);
}
