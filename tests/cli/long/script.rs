//! The script of `queens slurm`, run against stand-ins for Slurm's commands.

use std::process::Output;

use itertools::Itertools;

use crate::{Scratch, assert_one_line_error, ok};

/// It notes its options, and runs each task at once, but for one that the test names. A script
/// `refuse` may stop it first.
const SBATCH: &str = r#"#!/bin/sh
[ "$1" = --help ] && exit
script=$(mktemp) && cat >"$script"
trap 'rm "$script"' EXIT
tasks=merge
for option; do
  case $option in --array=*)
    tasks=$(for run in $(echo "${option#*=}" | cut -d% -f1 | tr , ' '); do seq "${run%-*}" "${run#*-}"; done) ;;
  esac
done
[ ! -e "$HERE/refuse" ] || . "$HERE/refuse"
printf '%s|' "$@" >>"$HERE/calls" && echo >>"$HERE/calls"
job=$(wc -l <"$HERE/calls" | tr -d ' ')
cp "$script" "$HERE/job-$job"
cd /
for task in $tasks; do
  [ "$task" = "$LOST" ] || SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_ON_NODE=2 sh "$script" >&2
done
echo "$job"
"#;

/// `lost` is the index of the tasks that never run.
fn with_stand_ins(scratch: &Scratch, config: &str, lost: &str, line: &str) -> Output {
    scratch.write("bin/sbatch", SBATCH);
    scratch.write("bin/scontrol", &format!("#!/bin/sh\necho '{config}'"));
    for silent in ["bin/squeue", "bin/sinfo", "bin/scancel"] {
        if !scratch.path(silent).exists() {
            scratch.write(silent, "#!/bin/sh");
        }
    }
    scratch.shell(&format!(
        "chmod +x bin/*; export PATH=\"$PWD/bin:$PATH\" HERE=\"$PWD\" LOST={lost}; : >calls; {line}"
    ))
}

/// The options of each job that `sbatch` took.
fn submit(scratch: &Scratch, config: &str, lost: &str, line: &str) -> Vec<Vec<String>> {
    let output = with_stand_ins(scratch, config, lost, line);
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let calls = scratch.read("calls");
    calls
        .lines()
        .map(|call| call.split_terminator('|').map_into().collect())
        .collect()
}

/// The line of a job's script that asks for memory.
fn memory_of(scratch: &Scratch, job: u32) -> Option<String> {
    let script = scratch.read(&format!("job-{job}"));
    let mut lines = script
        .lines()
        .filter(|line| line.starts_with("#SBATCH --mem"));
    lines.next().map(str::to_owned)
}

fn last_options(calls: &[Vec<String>]) -> Vec<&str> {
    calls
        .iter()
        .map(|call| call.last().unwrap().as_str())
        .collect()
}

#[test]
fn arrays_keep_within_the_limit_and_a_second_run_has_only_what_is_unfinished() {
    let scratch = Scratch::new();
    let line = "\"$0\" slurm --shards 10 --sbatch=--partition=short --sbatch '-t 5' --sbatch array=%3 --submit \
                -- count 16 -o out.csv";
    let calls = submit(&scratch, "MaxArraySize            = 4", "1", line);
    assert_eq!(
        last_options(&calls),
        [
            "--array=0-3%3",
            "--array=0-3%3",
            "--array=0-1%3",
            "--dependency=afterany:1:2:3"
        ]
    );
    assert!(
        calls
            .iter()
            .all(|call| call[4..7] == ["--partition=short", "-t", "5"]),
        "{calls:?}"
    );
    assert!(!scratch.path("out.csv").exists());

    let config = "MaxArraySize = 1001\nSchedulerParameters = defer,max_array_tasks=6";
    let calls = submit(&scratch, config, "none", line);
    assert_eq!(
        last_options(&calls),
        ["--array=1,5%3", "--array=3%3", "--dependency=afterany:1:2"]
    );
    assert_eq!(scratch.read("out.csv"), ok("count 16 --format csv"));
    assert_eq!(submit(&scratch, config, "none", line).len(), 1);
    assert!(scratch.read("job-1").contains(" merge "));
}

#[test]
fn shards_that_the_queue_has_no_room_for_follow_in_waves_with_the_scripts_edits() {
    let scratch = Scratch::new();
    // The queue takes five jobs, and is empty again when one that follows tasks begins.
    scratch.write(
        "refuse",
        r#"touch "$HERE/queue"
        if [ "$tasks" = merge ]; then : >"$HERE/queue"
        elif [ $(echo "$tasks" | cat - "$HERE/queue" | wc -l) -le 4 ]; then echo "$tasks" >>"$HERE/queue"
        else echo "sbatch: error: QOSMaxSubmitJobPerUserLimit" >&2; exit 1; fi"#,
    );
    let line = r#""$0" slurm --shards 10 --sbatch '--hold -p short' -- count 15 -o out.csv >job.sh &&
        awk '/^exec .* --shard /{ print "echo $SLURM_ARRAY_TASK_ID >>edited" } 1' job.sh | sh"#;
    let calls = submit(&scratch, "", "none", line);
    assert_eq!(scratch.read("edited"), format!("{}\n", (0..10).join("\n")));
    assert_eq!(scratch.read("out.csv"), ok("count 15 --format csv"));
    let having = |word: &str| {
        calls
            .iter()
            .filter(|call| call.contains(&word.into()))
            .count()
    };
    assert_eq!((calls.len(), having("short"), having("--hold")), (6, 6, 2));
}

#[test]
fn nothing_is_submitted_blindly_when_squeue_fails_or_sbatch_times_out() {
    let (scratch, line) = (
        Scratch::new(),
        "\"$0\" slurm -q --shards 4 --submit -- count 15",
    );
    scratch.write(
        "refuse",
        "echo >>\"$HERE/tries\"; echo Socket timed out >&2; exit 1",
    );
    assert_one_line_error(
        &with_stand_ins(&scratch, "", "none", line),
        &["Socket timed out"],
    );
    scratch.write("bin/squeue", "#!/bin/sh\necho no controller >&2; exit 1");
    let output = with_stand_ins(&scratch, "", "none", line);
    assert_one_line_error(&output, &["nothing is submitted", "no controller"]);
    assert_eq!(scratch.read("tries"), "\n");
}

#[test]
fn jobs_ask_for_memory_unless_the_user_does_or_the_cluster_refuses() {
    let asked = |before: &str, options: &str, command: &str| {
        let scratch = Scratch::new();
        let line = format!("{before} \"$0\" slurm --shards 1 {options} --submit -- {command}");
        submit(&scratch, "", "none", &line);
        [1, 2].map(|job| memory_of(&scratch, job))
    };
    let [task, merge] = asked("", "", "count 8").map(Option::unwrap);
    assert!(task.contains("--mem-per-cpu=") && merge.contains("--mem="));
    let [task, merge_of_dataset] = asked("", "", "dataset 8 --threads 2").map(Option::unwrap);
    assert!(task.contains("--mem=") && merge_of_dataset != merge);
    for (before, options) in [
        ("", "--sbatch --mem=1G"),
        ("", "--sbatch '-c 2 --mem-per-cpu 1G'"),
        ("SBATCH_MEM_PER_NODE=1G", ""),
        ("printf '\\necho 20' >>bin/sinfo;", ""),
        (
            r#"echo '! grep -q "^#SBATCH --mem" "$script" || { echo no --mem here >&2; exit 1; }' >refuse;"#,
            "",
        ),
    ] {
        assert_eq!(
            asked(before, options, "count 8"),
            [None, None],
            "{before}{options}"
        );
    }
}

#[test]
fn paths_and_expressions_reach_the_job_as_text() {
    let scratch = Scratch::new();
    let (name, expression) = (
        "it's \"50%a\" $HOME `pwd` *\nEND\n!",
        "solution != '1 5 8 6 3 7 2 4'\n&& !toroidal",
    );
    scratch.write("name", name);
    scratch.write("expression", expression);
    let line = r#"name=$(cat name) expression=$(cat expression); mkdir "$name" && cd "$name" &&
        "$0" slurm --shards 2 -- dataset 8 --where "$expression" --state "s $name" --out="-$name" >job.sh &&
        sh job.sh && "$0" dataset 8 --where "$expression" --out plain"#;
    submit(&scratch, "", "none", line);
    super::assert_same_folders(
        &scratch,
        &format!("{name}/-{name}"),
        &format!("{name}/plain"),
    );
    assert!(scratch.path(&format!("{name}/s {name}/logs")).is_dir());
    assert!(scratch.read("calls").contains("50%%a"));
}

#[test]
fn what_could_not_run_is_refused_before_it_is_submitted() {
    let scratch = Scratch::new();
    for (arguments, phrase) in [
        ("--shards 0 -- count 8", "from 1 to 1000000"),
        ("--shards 2 -- count 8 -o missing/t.csv", "cannot write"),
        ("--shards 2 --threads 4 -- count 8", "for the tasks"),
        ("--shards 2 -- list 8", "only count and dataset"),
        (
            "--shards 2 -- count 8 --shard 0/2 --state s",
            "its own --shard",
        ),
        ("--shards 2 -- count 8 --estimate", "--estimate"),
        ("--shards 2 -- count 8 --wher toroidal", "--where"),
        ("--shards 2 -- count --instance -", "give --instance a file"),
        ("--shards 2 --sbatch --array=0-9 -- count 8", "--array=%K"),
        ("--shards 2 -- dataset 24", "the dataset needs about"),
    ] {
        scratch.refuses(&format!("slurm --quiet {arguments}"), &[phrase]);
    }
    let output = scratch.shell("PATH=/nowhere \"$0\" slurm --quiet --shards 2 --submit -- count 8");
    assert_one_line_error(&output, &["no sbatch here"]);
}
