//! `queens serve`: starting it, and the page in a real browser. Its routes are tested in the library.

use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;

use super::running::Running;
use super::{QUEENS, Scratch};

fn serve(scratch: &Scratch, options: &str) -> (Running, u16) {
    let mut running = Running::start(scratch, &format!("serve --no-open {options}"));
    let mut lines = BufReader::new(running.0.stdout.take().unwrap()).lines();
    let url = lines.next().unwrap().unwrap();
    let port = url.strip_prefix("http://127.0.0.1:").unwrap();
    (running, port.trim_end_matches('/').parse().unwrap())
}

#[test]
fn a_busy_port_is_named() {
    let holder = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = holder.local_addr().unwrap().port();
    let (scratch, named) = (Scratch::new(), format!("port {port} is busy"));
    scratch.refuses(&format!("serve --no-open --port {port}"), &[&named]);
    scratch.refuses("serve --port 70000", &["from 0 to 65535"]);
}

#[test]
fn a_second_server_takes_a_later_port() {
    let scratch = Scratch::new();
    let ((_first, first), (_second, second)) = (serve(&scratch, ""), serve(&scratch, ""));
    assert!(8092 <= first && first < second, "{first} {second}");
}

#[cfg(target_os = "linux")]
#[test]
fn it_listens_on_loopback_alone_until_ctrl_c() {
    let scratch = Scratch::new();
    let (mut running, port) = serve(&scratch, "--port 0");
    // Another address of this machine is still free only if the server did not take them all.
    TcpListener::bind(("127.0.0.2", port)).unwrap();
    running.signal("INT");
    assert_eq!(running.fatal_signal(), Some(2));
    assert!(scratch.contents().is_empty());
}

/// With the static site, if that is given.
fn run_in_browser(tests: &str, site: Option<OsString>) {
    let status = Command::new("node")
        .args([
            "--test",
            "--test-concurrency=1",
            "--test-timeout=600000",
            tests,
        ])
        .env("QUEENS", QUEENS)
        .env_remove("QUEENS_SITE")
        .envs(site.map(|folder| ("QUEENS_SITE", folder)))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .status();
    assert!(status.unwrap().success());
}

fn site() -> Option<OsString> {
    let folder = std::env::var_os("QUEENS_SITE").unwrap_or("queens-site".into());
    assert!(
        Path::new(&folder).is_dir(),
        "build the static site first: cargo run -p queens-site"
    );
    Some(folder)
}

#[test]
#[ignore = "needs Chromium, Node.js and `npm ci --prefix tests/browser`"]
fn the_page_works_in_chromium() {
    run_in_browser("tests/browser/", None);
}

#[test]
#[ignore = "needs the same, and the static site"]
fn the_static_site_works_in_chromium() {
    run_in_browser("tests/browser/", site());
}

#[test]
#[ignore = "needs the same, with Firefox"]
fn both_work_in_firefox() {
    run_in_browser("tests/browser/firefox.js", site());
}
