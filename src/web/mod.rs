//! The page only draws and asks. `api/` answers, whether `server/` or the static site's worker brings the question.

mod api;
#[cfg(feature = "web")]
mod server;

pub use api::{Reply, answer};
#[cfg(feature = "web")]
pub use server::Server;
