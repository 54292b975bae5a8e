//! What clients can make the server hold, and for how long.

use std::io::Read;
use std::net::TcpStream;
use std::thread::sleep;
use std::time::Duration;

use itertools::Itertools;

use super::{Site, eventually, request};

/// More than the system's buffers take.
const LARGE: &str = "/api/download?n=13&format=grid";
const SMALL: &str = "/api/download?n=6";

impl Site {
    /// The status, and a client that reads no further.
    fn stall(&self, path: &str) -> (u16, TcpStream) {
        let (mut client, mut start) = (self.send(&request(path)), [0; 12]);
        client.read_exact(&mut start).unwrap();
        let status = str::from_utf8(&start[9..]).unwrap().parse().unwrap();
        (status, client)
    }

    fn wait_for_answer(&self, path: &str) {
        let has_come = eventually(|| self.get(path).status == 200);
        assert!(has_come, "{path} was never answered");
    }
}

#[test]
fn only_six_downloads_that_nobody_reads_are_held() {
    let site = Site::new();
    let (statuses, mut clients): (Vec<_>, Vec<_>) = (0..20).map(|_| site.stall(LARGE)).unzip();
    assert_eq!(statuses, [vec![200; 6], vec![503; 14]].concat());
    let refused = site.get(SMALL).json();
    assert_eq!(
        (&refused["kind"], &refused["command"]),
        (&"busy".into(), &"queens list 6".into())
    );
    assert_eq!(site.ask("count?n=8")["total"], 92);

    let mut late = String::new();
    clients[0].read_to_string(&mut late).unwrap();
    assert_eq!(
        late.split_once("\r\n\r\n").unwrap().1.matches('X').count(),
        13 * 73_712
    );
    site.wait_for_answer(SMALL);
}

#[test]
fn clients_that_stop_reading_lose_their_places() {
    let site = Site::with(|server| server.patience(Duration::from_secs(2)));
    let mut clients = (0..6).map(|_| site.stall(LARGE).1).collect_vec();
    let mut replacements = Vec::new();
    // Six more are let in only when all the first have been hung up on.
    for _ in 0..6000 {
        match site.stall(LARGE) {
            (200, client) => replacements.push(client),
            _ => sleep(Duration::from_millis(10)),
        }
        if replacements.len() == 6 {
            break;
        }
    }
    assert_eq!(replacements.len(), 6);
    let mut cut = Vec::new();
    let _ = clients[0].read_to_end(&mut cut);
    assert!(cut.len() < 13 * 13 * 73_712, "{}", cut.len());
}

#[test]
fn clients_that_never_ask_are_hung_up_on() {
    let site = Site::with(|server| server.patience(Duration::from_secs(2)));
    let connect = |_| TcpStream::connect(&site.host).unwrap();
    let mut silent = (0..300).map(connect).collect_vec();
    assert_eq!(site.ask("count?n=8")["total"], 92);
    silent[0]
        .set_read_timeout(Some(Duration::from_secs(60)))
        .unwrap();
    assert_eq!(silent[0].read(&mut [0]).unwrap(), 0);
}

#[test]
fn large_counts_share_a_budget() {
    let site = Site::new();
    let large = "/api/count?n=24&total_only=true";
    let mut clients = (0..8).map(|_| site.send(&request(large))).collect_vec();
    let has_answer = |client: &&mut TcpStream| {
        client
            .set_read_timeout(Some(Duration::from_millis(10)))
            .unwrap();
        client.peek(&mut [0]).is_ok()
    };
    let answered = (0..1000).map(|_| clients.iter_mut().filter(has_answer).count());
    assert_eq!(
        answered.take_while_inclusive(|&count| count < 6).last(),
        Some(6)
    );
    site.wait_for_searches(2);
    let refused = site.get(large);
    assert_eq!(
        (refused.status, &refused.json()["kind"]),
        (503, &"busy".into())
    );
    assert_eq!(site.ask("count?n=8")["total"], 92);
}
