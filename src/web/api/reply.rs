//! What a route sends back.

use serde_json::Value;
use tokio::sync::OwnedSemaphorePermit;

/// An answer or an error, as the server would send it. As bytes it is the body.
#[derive(Debug)]
pub struct Reply {
    /// As in HTTP.
    pub status: u16,
    /// Such as `application/json`.
    pub media_type: &'static str,
    /// Only a download has one.
    pub file_name: Option<String>,
    pub(super) body: Vec<u8>,
    /// A download holds its place until it is sent or given up.
    pub(super) place: Option<OwnedSemaphorePermit>,
}

impl Reply {
    pub(in crate::web) fn new(media_type: &'static str, body: Vec<u8>) -> Self {
        Self {
            status: 200,
            media_type,
            file_name: None,
            body,
            place: None,
        }
    }
}

impl From<Value> for Reply {
    fn from(value: Value) -> Self {
        Self::new("application/json", value.to_string().into())
    }
}

impl AsRef<[u8]> for Reply {
    fn as_ref(&self) -> &[u8] {
        &self.body
    }
}
