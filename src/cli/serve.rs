//! `queens serve`

use clap::Args;

use super::arguments::between;
use super::output::{print, unless_closed};
use super::session::Session;
use crate::{Error, Server};

/// Open a page to play on a board, watch searches and explore solutions
#[derive(Args)]
pub(super) struct Arguments {
    /// The port on 127.0.0.1; 0 takes any [default: the first free one from 8092]
    #[arg(long, value_name = "P", allow_negative_numbers = true, value_parser = between(0, u16::MAX))]
    port: Option<u16>,
    /// Only print the address, and start no browser
    #[arg(long)]
    no_open: bool,
}

impl Arguments {
    pub(super) fn run(&self, session: &Session) -> Result<(), Error> {
        let server = Server::bind(self.port)?;
        let url = server.url();
        unless_closed(print(format!("{url}\n")))?;
        session.note("the page is at that address until Ctrl-C");
        if !self.no_open && open::that_detached(&url).is_err() {
            session.note("no browser could be started: open the address yourself");
        }
        server.run(&session.settings)
    }
}
