//! The server, asked over HTTP with no browser.

mod limits;
mod memory;
mod routes;

use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use queens::{Control, Server, Settings};
use serde_json::Value;

/// So long that no question of the tests is refused as hopeless.
const AGES: Duration = Duration::from_secs(100_000_000);

/// A server of the test's own, which stops when it is dropped.
struct Site {
    host: String,
    control: Control,
    thread: Option<JoinHandle<()>>,
}

struct Reply {
    status: u16,
    head: String,
    body: String,
}

impl Site {
    /// However slow the machine, it will not reach its time limit.
    fn new() -> Self {
        Self::with_time_limit(AGES)
    }

    fn with_time_limit(limit: Duration) -> Self {
        Self::with(|server| server.time_limit(limit))
    }

    /// It has all the time and patience that `set_up` leaves it.
    fn with(set_up: impl FnOnce(Server) -> Server) -> Self {
        let server = Server::bind(Some(0)).unwrap();
        let (server, control) = (
            set_up(server.time_limit(AGES).patience(AGES)),
            Control::new(),
        );
        let settings = Settings::new().control(&control);
        Self {
            host: server.url().replace("http://", "").replace('/', ""),
            control,
            thread: Some(thread::spawn(move || server.run(&settings).unwrap())),
        }
    }

    /// `head` is the request without its ending, and `HOST` in it stands for the server.
    fn send(&self, head: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(120)))
            .unwrap();
        let head = head.replace("HOST", &self.host).replace('\n', "\r\n");
        let request = format!("{head}\r\nConnection: close\r\n\r\n");
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn exchange(&self, head: &str) -> Reply {
        let mut text = String::new();
        self.send(head).read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Reply {
            status: head[9..12].parse().unwrap(),
            head: head.into(),
            body: body.into(),
        }
    }

    fn get(&self, path: &str) -> Reply {
        self.exchange(&request(path))
    }

    /// The JSON of a route that must answer.
    #[track_caller]
    fn ask(&self, route: &str) -> Value {
        let reply = self.get(&format!("/api/{route}"));
        assert_eq!(reply.status, 200, "{route}: {}", reply.body);
        reply.json()
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.control.cancel();
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

impl Reply {
    fn json(&self) -> Value {
        assert!(self.head.contains("content-type: application/json"));
        self.body.parse().unwrap()
    }
}

fn request(path: &str) -> String {
    let escape = |c: char| match c {
        ' ' | '<' | '>' | '"' | '\'' => format!("%{:02X}", c as u8),
        _ => c.into(),
    };
    format!(
        "GET {} HTTP/1.1\nHost: HOST",
        path.chars().map(escape).collect::<String>()
    )
}

/// The limit only turns a hang into a failure.
fn eventually(holds: impl Fn() -> bool) -> bool {
    (0..6000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        holds()
    })
}
