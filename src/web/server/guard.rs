//! Who may ask, and how much. Any site that the user visits can make the browser call this port.

use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, header};
use axum::response::Response;

use crate::web::api::{Failure, check_length};

const NAMES: [&str; 2] = ["127.0.0.1", "localhost"];

fn foreign(message: impl Into<String>) -> Failure {
    Failure::new(403, "foreign", message)
}

pub(super) fn admit(head: &Parts, port: u16) -> Result<(), Failure> {
    // A name of someone else's can be pointed at this machine, and then counts as their own site.
    let is_ours = |host: &str| {
        let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
        NAMES.iter().any(|ours| name.eq_ignore_ascii_case(ours)) && named_port == port.to_string()
    };
    let texts = |name| {
        let values = head.headers.get_all(name).iter();
        values.map(|value| value.to_str().unwrap_or_default())
    };
    let named_in_url = head.uri.authority().map(|authority| authority.as_str());
    if texts(header::HOST).count() != 1 || !texts(header::HOST).chain(named_in_url).all(is_ours) {
        return Err(foreign(format!(
            "the Host is not this server: use http://127.0.0.1:{port}/"
        )));
    }
    if !texts(header::ORIGIN).all(|origin| origin.strip_prefix("http://").is_some_and(is_ours)) {
        return Err(foreign(format!(
            "the Origin is another site: ask from the page at http://127.0.0.1:{port}/"
        )));
    }
    if ![Method::GET, Method::HEAD].contains(&head.method) {
        let message = "only GET is answered: put the question in the URL";
        return Err(Failure::new(405, "method", message));
    }
    if texts(header::CONTENT_LENGTH).any(|length| length != "0")
        || head.headers.contains_key(header::TRANSFER_ENCODING)
    {
        let message = "a request has no body: put the question in the URL";
        return Err(Failure::new(413, "too_large", message));
    }
    check_length(head.uri.to_string().len())
}

/// Another site may link to the page, but not start a search from an image, which sends no Origin.
pub(super) fn admit_question(head: &Parts) -> Result<(), Failure> {
    match head.headers.get("sec-fetch-site") {
        Some(site) if site != "same-origin" && site != "none" => Err(foreign(
            "the request comes from another site: ask from the page itself",
        )),
        _ => Ok(()),
    }
}

/// With the headers that keep the page to itself.
pub(super) fn sealed(mut response: Response) -> Response {
    let policy = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
        (header::ALLOW, "GET, HEAD"),
    ] {
        let value = HeaderValue::from_static(value);
        response.headers_mut().insert(name, value);
    }
    response
}
