//! Jobs on a real Slurm, which `.ci/slurm` starts. That script describes its two clusters.

use std::thread::sleep;
use std::time::Duration;

use super::{assert_same_folders, records};
use crate::running::wait_until;
use crate::{Scratch, assert_one_line_error, ok};

fn shell(scratch: &Scratch, line: &str) -> String {
    let output = scratch.shell(line);
    assert!(
        output.status.success(),
        "{line}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// The line that submits.
fn submission(arguments: &str) -> String {
    assert!(
        std::env::var_os("QUEENS_TEST_SLURM").is_some(),
        "run this under .ci/slurm, and not on a cluster of yours"
    );
    format!("\"$0\" slurm --submit --sbatch --partition=test --sbatch --time=10 {arguments}")
}

/// The number of each job that was submitted, and what was said of it.
fn submit(scratch: &Scratch, arguments: &str) -> Vec<(String, String)> {
    let said = shell(scratch, &submission(arguments));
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
        queue(scratch, "%i").is_empty()
    });
    assert!(
        is_empty,
        "{}",
        shell(scratch, "squeue -M all; sinfo -M all")
    );
}

/// A line for each job and task on either cluster.
fn queue(scratch: &Scratch, format: &str) -> Vec<String> {
    let line = format!("squeue --clusters all --noheader --array --format '{format}'");
    shell(scratch, &line).lines().map(str::to_owned).collect()
}

/// Empties the queues, so that a failed assertion leaves nothing for the next test, and says what they had.
fn cancel_all(scratch: &Scratch, format: &str) -> Vec<String> {
    let jobs = queue(scratch, format);
    shell(scratch, "scancel --me; scancel --clusters other --me");
    wait_for_all(scratch);
    jobs
}

/// A task that has run leaves a log.
fn tasks_run(scratch: &Scratch) -> usize {
    let logs = scratch.path("queens-state/logs").read_dir().unwrap();
    logs.filter(|log| {
        log.as_ref()
            .unwrap()
            .file_name()
            .to_str()
            .unwrap()
            .contains('_')
    })
    .count()
}

/// Runs a command as 8 tasks, cancels one of them midway, and submits it again.
fn run_with_a_loss(scratch: &Scratch, command: &str) {
    let arguments = format!("--shards 8 -- {command} --state s");
    let jobs = submit(scratch, &arguments);
    assert_eq!(jobs[0].1, "has 8 of the shards.");
    // The task is frozen as soon as it is seen to have begun, so that the cancel cannot come too late.
    shell(scratch, "until [ -s s/1-of-8.journal ] && [ $(wc -l <s/1-of-8.journal) -gt 4 ]; do sleep 0.002; done
                    for task in $(pgrep -f -- '--state s --shard [1]/8'); do [ ! /proc/$task/cwd -ef . ] || kill -STOP $task; done");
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
    let jobs = cancel_all(&scratch, "%F %K %k");
    let of_second = |job: &&String| {
        second[..2]
            .iter()
            .any(|(id, _)| job.starts_with(&format!("{id} ")))
    };
    let index_and_first = |job: &String| {
        let words: Vec<_> = job.split(' ').collect();
        format!("{} {}", words[1], words[3])
    };
    let mut resubmitted: Vec<_> = jobs.iter().filter(of_second).map(index_and_first).collect();
    resubmitted.sort();
    assert_eq!(resubmitted, ["1 10/12", "3 0/12"]);
}

#[test]
#[ignore = "needs Slurm"]
fn slurm_does_300_shards_under_a_limit_of_200_jobs_and_with_no_record_of_memory() {
    let scratch = Scratch::new();
    submit(
        &scratch,
        "--shards 300 --sbatch --clusters=other -- count 1..17 --fields total -o counts.csv",
    );
    wait_for_all(&scratch);
    // From OEIS A000170.
    assert!(
        scratch
            .read("counts.csv")
            .ends_with("16,14772512\n17,95815104\n")
    );
    assert_eq!(tasks_run(&scratch), 300);
}

#[test]
#[ignore = "needs Slurm"]
fn slurm_merges_though_the_tasks_fill_the_queue_exactly() {
    let scratch = Scratch::new();
    let jobs = submit(
        &scratch,
        "--shards 12 --sbatch '--qos few --hold' -- count 16 -o counts.csv",
    );
    let queued = queue(&scratch, "%F");
    shell(&scratch, &format!("scontrol release {}", queued.join(",")));
    wait_for_all(&scratch);
    assert_eq!(
        (jobs[1].1.as_str(), queued.len()),
        ("has 1 of the shards.", 12)
    );
    assert_eq!(scratch.read("counts.csv"), ok("count 16 --format csv"));
    assert_eq!(tasks_run(&scratch), 12);
}

#[test]
#[ignore = "needs Slurm"]
fn slurm_is_given_no_shard_twice_wherever_and_however_it_was_submitted() {
    let line =
        |options: &str| submission(&format!("--sbatch --hold {options} --shards 4 -- count 16"));
    let script = line("").replace("--submit", "") + " >job.sh";
    for (first, second) in [
        (line("--sbatch -Mother"), line("--sbatch -Mother")),
        (line("--sbatch '-M other'"), line("")),
        (line(""), line("--sbatch --clusters=other")),
        (line("--sbatch -Mqueens,other"), line("--sbatch -Mall")),
        (format!("SBATCH_CLUSTERS=other {}", line("")), line("")),
        (
            line(""),
            format!("SLURM_CONF=${{SLURM_CONF%/*}}/other.conf {}", line("")),
        ),
        (line("--sbatch '-J mine --comment=mine'"), line("")),
        (line(""), format!("SQUEUE_USERS=nobody {}", line(""))),
        (
            line(""),
            format!("ln -s queens-state link; {} --state link", line("")),
        ),
        (format!("{script}; sh job.sh"), "sh job.sh".into()),
    ] {
        let scratch = Scratch::new();
        let output = scratch.shell(&format!("set -e; {first}; {second}"));
        let jobs = cancel_all(&scratch, "%K");
        assert!(output.status.success(), "{output:?}");
        assert_eq!(jobs.len(), 5, "{first}; {second}: {jobs:?}");
    }
}

#[test]
#[ignore = "needs Slurm"]
fn slurm_is_given_nothing_if_its_queue_is_unknown_or_has_other_shards() {
    let scratch = Scratch::new();
    let again = |before: &str, shards| {
        let arguments = format!("--sbatch --hold --shards {shards} -- count 16");
        scratch.shell(&format!("{before} {}", submission(&arguments)))
    };
    assert!(again("", 4).status.success());
    // The real squeue, asked about a cluster that there is not.
    scratch.write(
        "bin/squeue",
        "#!/bin/sh\nPATH=${PATH#*:} exec squeue --clusters=gone",
    );
    let outputs = [
        again("chmod +x bin/*; PATH=$PWD/bin:$PATH", 4),
        again("", 3),
    ];
    assert_eq!(cancel_all(&scratch, "%K").len(), 5);
    assert_one_line_error(&outputs[0], &["nothing is submitted", "gone"]);
    assert_one_line_error(&outputs[1], &["give --shards 4"]);
}

#[test]
#[ignore = "needs Slurm"]
fn slurm_takes_options_as_sbatch_does() {
    for options in [
        "--sbatch '-p test -t 60' --sbatch --comment=mine --sbatch -H",
        "--sbatch --quiet --sbatch '--time 60 --comment mine --hold'",
        "--sbatch '-QHt60 --comment=\"mine too\"'",
    ] {
        let scratch = Scratch::new();
        let output = scratch.shell(&submission(&format!("{options} --shards 2 -- count 16")));
        let jobs = cancel_all(&scratch, "%P %l %k");
        assert!(output.status.success(), "{output:?}");
        let has_them = |job: &String| job.starts_with("test 1:00:00 mine ");
        assert!(jobs.len() == 3 && jobs.iter().all(has_them), "{jobs:?}");
    }
}

#[test]
#[ignore = "needs Slurm"]
fn slurm_is_asked_for_the_memory_of_a_task_and_of_the_merge_unless_the_user_names_it() {
    let mebibytes = |options: &str| {
        let scratch = Scratch::new();
        submit(
            &scratch,
            &format!("--sbatch --hold {options} --shards 1 -- count 24"),
        );
        let mut jobs = cancel_all(&scratch, "%K %m");
        jobs.sort();
        let figure = |job: &String| job.split([' ', 'M']).nth(1).unwrap().parse().unwrap();
        jobs.iter().map(figure).collect::<Vec<u32>>()
    };
    // One thread was measured at 152 MiB.
    let usual = mebibytes("");
    assert!(
        (152..1000).contains(&usual[0]) && (20..152).contains(&usual[1]),
        "{usual:?}"
    );
    assert_eq!(mebibytes("--sbatch --mem=777"), [777, 777]);
    assert_eq!(mebibytes("--sbatch --mem-per-cpu=555"), [555, 555]);
}
