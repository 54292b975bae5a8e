//! Jobs on a real Slurm, which `.ci/slurm` starts. It has a MaxArraySize of 10.

use std::thread::sleep;
use std::time::Duration;

use super::{assert_same_folders, records};
use crate::Scratch;
use crate::running::wait_until;

fn shell(scratch: &Scratch, line: &str) -> String {
    let output = scratch.shell(line);
    assert!(
        output.status.success(),
        "{line}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// The number of each job that was submitted, and what was said of it.
fn submit(scratch: &Scratch, arguments: &str) -> Vec<(String, String)> {
    assert!(
        std::env::var_os("QUEENS_TEST_SLURM").is_some(),
        "run this under .ci/slurm, and not on a cluster of yours"
    );
    let said = shell(
        scratch,
        &format!("\"$0\" slurm --submit --sbatch --partition=test --sbatch --time=10 {arguments}"),
    );
    let job = |line: &str| {
        line.strip_prefix("Job ")?
            .split_once(' ')
            .map(|(job, rest)| (job.into(), rest.into()))
    };
    said.lines().filter_map(job).collect()
}

/// The limit only turns a hang into a failure.
fn wait_for_all(scratch: &Scratch) {
    let is_empty = (0..3000).any(|_| {
        sleep(Duration::from_millis(200));
        shell(scratch, "squeue --noheader").is_empty()
    });
    assert!(is_empty, "{}", shell(scratch, "squeue; sinfo"));
}

/// Runs a command as 8 tasks, cancels one of them midway, and submits it again.
fn run_with_a_loss(scratch: &Scratch, command: &str) {
    let arguments = format!("--shards 8 -- {command} --state s");
    let jobs = submit(scratch, &arguments);
    assert_eq!(jobs[0].1, "has 8 of the shards.");
    // The task is frozen as soon as it is seen to have begun, so that the cancel cannot come too late.
    shell(scratch, "until [ -s s/1-of-8.journal ] && [ $(wc -l <s/1-of-8.journal) -gt 4 ]; do sleep 0.002; done
                    pkill -STOP -f -- '--state s --shard [1]/8'");
    shell(scratch, &format!("scancel {}_1", jobs[0].0));
    wait_for_all(scratch);
    let log = |jobs: &[(String, String)]| scratch.read(&format!("s/logs/merge-{}.log", jobs[1].0));
    assert!(log(&jobs).contains("in shard 1 of 8"), "{}", log(&jobs));
    let kept = records(scratch, "s/1-of-8.journal");

    let jobs = submit(scratch, &arguments);
    assert_eq!(jobs[0].1, "has 1 of the shards.");
    wait_for_all(scratch);
    let resumed = scratch.read(&format!("s/logs/{}_1.log", jobs[0].0));
    assert!(
        resumed.contains(&format!("carrying on: {kept} of")),
        "{resumed}"
    );
    assert!(!log(&jobs).contains("error"), "{}", log(&jobs));
}

/// From OEIS A000170 and A002562.
#[test]
#[ignore = "needs Slurm"]
fn slurm_counts_size_20_though_a_task_is_cancelled() {
    let scratch = Scratch::new();
    run_with_a_loss(
        &scratch,
        "count 20 --fields total,fundamental -o counts.csv",
    );
    assert_eq!(
        scratch.read("counts.csv"),
        "n,total,fundamental\n20,39029188884,4878666808\n"
    );
}

#[test]
#[ignore = "needs Slurm"]
fn slurm_writes_the_dataset_of_size_15_though_a_task_is_cancelled() {
    let scratch = Scratch::new();
    // Without vectors a task lasts long enough to be caught.
    run_with_a_loss(
        &scratch,
        "dataset 15 --formats csv --simd scalar --out merged",
    );
    scratch.ok("dataset 15 --formats csv --out single");
    assert_same_folders(&scratch, "merged", "single");
}

#[test]
#[ignore = "needs Slurm"]
fn slurm_takes_odd_paths_more_shards_than_an_array_and_the_cpus_that_it_grants() {
    for name in ["it's \"50%a\" $HOME", "back\\slash %j"] {
        let scratch = Scratch::new();
        scratch.write("name", name);
        let jobs = submit(
            &scratch,
            r#"--shards 12 -- count 16 --where "solution != '1 3 5 2 13 9 14 12 15 6 16 7 4 11 8 10'" --fields total \
               --state "$(cat name)" -o "$(cat name).csv""#,
        );
        assert_eq!(
            (jobs[0].1.as_str(), jobs[1].1.as_str()),
            ("has 10 of the shards.", "has 2 of the shards.")
        );
        wait_for_all(&scratch);
        assert_eq!(
            scratch.read(&format!("{name}.csv")),
            "n,total\n16,14772511\n"
        );
        assert!(
            scratch
                .path(&format!("{name}/logs"))
                .read_dir()
                .unwrap()
                .count()
                > 0
        );
    }
    let scratch = Scratch::new();
    let jobs = submit(
        &scratch,
        "--sbatch --cpus-per-task=2 --shards 1 -- count 24 --state s",
    );
    wait_until(|| scratch.path("s/0-of-1.journal").exists());
    let running = shell(&scratch, "pgrep -af -- '--state s --shard [0]/1'");
    shell(&scratch, &format!("scancel {} {}", jobs[1].0, jobs[0].0));
    wait_for_all(&scratch);
    assert!(running.ends_with("--threads 2\n"), "{running}");
}

#[test]
#[ignore = "needs Slurm"]
fn slurm_is_not_given_the_shards_that_are_in_its_queue() {
    let (scratch, arguments) = (Scratch::new(), "--sbatch --hold --shards 12 -- count 16");
    let first = submit(&scratch, arguments);
    shell(
        &scratch,
        &format!("scancel {}_3 {}_1", first[0].0, first[1].0),
    );
    let second = submit(&scratch, arguments);
    let tasks = |job: &str| {
        shell(
            &scratch,
            &format!("squeue --noheader --array --format '%K %k' --jobs {job}"),
        )
    };
    let resubmitted = [tasks(&second[0].0), tasks(&second[1].0)];
    shell(&scratch, "scancel --me");
    wait_for_all(&scratch);
    assert_eq!(resubmitted, ["3 0/12\n", "1 10/12\n"]);
}
