//! The server behind `queens serve`.

mod connection;
mod guard;
mod page;
mod work;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{AppendHeaders, IntoResponse, Response};

use work::Dispatcher;

use super::api::{self, Failure, Reply};
use crate::error::{Error, ErrorKind, Remedy, Subject};
use crate::runtime::Settings;

/// The ports that are tried when none is asked for.
const USUAL_PORTS: std::ops::Range<u16> = 8092..8192;
/// How soon the server notices that it was cancelled.
const TICK: Duration = Duration::from_millis(50);

/// A web server with a board to play on, and solutions to explore. The server listens on the loopback
/// address alone, and reads and writes no file.
///
/// ```no_run
/// let server = queens::Server::bind(None)?;
/// println!("Open {}", server.url());
/// server.run(&queens::Settings::new())?;
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    port: u16,
    time_limit: Duration,
    patience: Duration,
}

struct Site {
    port: u16,
    dispatcher: Dispatcher,
}

impl Server {
    /// Takes that port, or with none the first free one from 8092. Port 0 lets the system choose.
    pub fn bind(port: Option<u16>) -> Result<Self, Error> {
        let ports = port.map_or(USUAL_PORTS.collect(), |port| vec![port]);
        for &tried in &ports {
            let failed = |source| Error::io(format!("listen on port {tried}"), source);
            match TcpListener::bind((Ipv4Addr::LOCALHOST, tried)) {
                Ok(listener) => {
                    return Ok(Self {
                        port: listener.local_addr().map_err(failed)?.port(),
                        listener,
                        time_limit: Duration::from_secs(5),
                        patience: Duration::from_secs(15),
                    });
                }
                Err(error) if error.kind() == io::ErrorKind::AddrInUse => {}
                Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                    return Err(Error::new(
                        ErrorKind::Port,
                        Subject::Port(tried),
                        format!("port {tried} is not open to this user"),
                    )
                    .with_remedy(Remedy::HigherPort));
                }
                Err(error) => return Err(failed(error)),
            }
        }
        Err(match ports[..] {
            [port] => Error::new(
                ErrorKind::Port,
                Subject::Port(port),
                format!("port {port} is busy"),
            )
            .with_remedy(Remedy::OtherPortOrNone),
            _ => Error::new(
                ErrorKind::Port,
                Subject::Nothing,
                format!("the ports {USUAL_PORTS:?} are all busy"),
            )
            .with_remedy(Remedy::OtherPort),
        })
    }

    /// The address of the page.
    pub fn url(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    /// How long one request may compute. The default is five seconds.
    #[must_use]
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// How long a client may take to send its request, or go without reading any of its answer,
    /// before it is hung up on. The default is fifteen seconds.
    #[must_use]
    pub fn patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Answers requests, each on one thread of its own, until the settings' control is cancelled.
    pub fn run(self, settings: &Settings) -> Result<(), Error> {
        let site = Arc::new(Site {
            port: self.port,
            dispatcher: Dispatcher::new(settings, self.time_limit)?,
        });
        let serve = async {
            self.listener.set_nonblocking(true)?;
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            let router = Router::new().fallback(respond).with_state(site);
            tokio::spawn(connection::serve(listener, router, self.patience));
            while !settings.control.is_cancelled() {
                tokio::time::sleep(TICK).await;
            }
            Ok(())
        };
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build();
        let outcome = runtime.and_then(|runtime| runtime.block_on(serve));
        outcome.map_err(|source| Error::io("start the server", source))
    }
}

async fn respond(State(site): State<Arc<Site>>, request: Request) -> Response {
    let (head, _) = request.into_parts();
    let answer = async {
        guard::admit(&head, site.port)?;
        let path = head.uri.path();
        if let Some(file) = page::file(path) {
            return Ok(file);
        }
        let route = api::route(path.strip_prefix("/api/").unwrap_or_default())?;
        guard::admit_question(&head)?;
        let parameters = route.read(head.uri.query().unwrap_or_default())?;
        site.dispatcher.answer(route, parameters).await
    };
    guard::sealed(response_of(answer.await.unwrap_or_else(Failure::reply)))
}

fn response_of(reply: Reply) -> Response {
    let status = StatusCode::from_u16(reply.status).expect("our statuses have three digits");
    let attachment = |name| {
        (
            CONTENT_DISPOSITION,
            format!("attachment; filename=\"{name}\""),
        )
    };
    (
        status,
        [(CONTENT_TYPE, reply.media_type)],
        AppendHeaders(reply.file_name.as_ref().map(attachment)),
        Bytes::from_owner(reply),
    )
        .into_response()
}
