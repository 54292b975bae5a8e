//! The routes as a WebAssembly module. `worker.js` supplies what it imports, and copies the bytes in and out.

#![cfg(target_family = "wasm")]
#![allow(unsafe_code)]

use std::time::Duration;

use queens::{Control, Settings};

// SAFETY: these are the signatures of the functions in `worker.js`.
#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    safe fn is_time_up() -> bool;
    /// Fills the bytes with the question, which has exactly so many.
    fn read_question(to: *mut u8, len: usize);
    /// Copies each run of bytes. Only a download has a name.
    fn reply(status: u16, name: *const u8, name_len: usize, body: *const u8, body_len: usize);
}

/// Answers a question of so many bytes, within so many seconds.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn answer(question_len: usize, seconds: u32) {
    let mut question = vec![0; question_len];
    // SAFETY: the worker writes only the bytes that it is given.
    unsafe { read_question(question.as_mut_ptr(), question.len()) };
    let answer = queens::answer_route(
        &String::from_utf8_lossy(&question),
        Duration::from_secs(seconds.into()),
        &Settings::new().control(&Control::until(|| is_time_up())),
    );
    let (name, body) = (answer.file_name.as_deref().unwrap_or(""), answer.as_ref());
    // SAFETY: the worker only reads the bytes, and keeps no pointer to them.
    unsafe {
        reply(
            answer.status,
            name.as_ptr(),
            name.len(),
            body.as_ptr(),
            body.len(),
        )
    }
}
