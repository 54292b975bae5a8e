//! Running a command for its output, its time or its memory.

use std::fs::read_to_string;
use std::io::{BufRead, BufReader};
use std::process::{ChildStdout, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use sha2::{Digest, Sha256};

pub fn read_output<T>(command: &mut Command, read: impl FnOnce(BufReader<ChildStdout>) -> T) -> T {
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let result = read(BufReader::with_capacity(
        1 << 16,
        child.stdout.take().unwrap(),
    ));
    assert!(child.wait().unwrap().success(), "{command:?} failed");
    result
}

pub fn output_hash(command: &mut Command) -> Vec<u8> {
    read_output(command, |mut output| {
        let mut hasher = Sha256::new();
        while let block @ [_, ..] = output.fill_buf().unwrap() {
            hasher.update(block);
            let len = block.len();
            output.consume(len);
        }
        hasher.finalize().to_vec()
    })
}

/// The output is thrown away, so that no reader or disk is timed.
pub fn seconds(command: &mut Command) -> f64 {
    let start = Instant::now();
    assert!(
        command.stdout(Stdio::null()).status().unwrap().success(),
        "{command:?} failed"
    );
    start.elapsed().as_secs_f64()
}

/// The peak resident memory in MiB, as Linux reports it, until the command ends or its time is up.
pub fn peak_memory(command: &mut Command, time: Duration) -> Option<f64> {
    let (start, mut child, mut peak) = (
        Instant::now(),
        command.stdout(Stdio::null()).spawn().unwrap(),
        None,
    );
    while start.elapsed() < time && child.try_wait().unwrap().is_none() {
        let status = read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        peak = labelled(&status, "VmHWM")
            .and_then(|kib| kib.trim_end_matches(" kB").parse::<f64>().ok())
            .or(peak);
        sleep(Duration::from_millis(5));
    }
    assert!(
        child
            .try_wait()
            .unwrap()
            .is_none_or(|status| status.success()),
        "{command:?} failed"
    );
    child.kill().and_then(|()| child.wait()).unwrap();
    peak.map(|kib| kib / 1024.0)
}

pub fn cpu() -> String {
    let info = read_to_string("/proc/cpuinfo").unwrap_or_default();
    let [name, family, model] = ["model name", "cpu family", "model"]
        .map(|label| labelled(&info, label).unwrap_or("unknown"));
    format!("{name}, family {family}, model {model}")
}

fn labelled<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    text.lines()
        .filter_map(|line| line.split_once(':'))
        .find(|(name, _)| name.trim() == label)
        .map(|(_, value)| value.trim())
}
