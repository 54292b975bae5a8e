//! The script of `queens slurm`, run against stand-ins for Slurm's commands.

use itertools::Itertools;

use crate::{Scratch, ok};

/// It notes its options, and runs each task at once, but for one that the test names.
const SBATCH: &str = r#"#!/bin/sh
[ "$1" = --help ] && exit
script=$(mktemp) && cat >"$script"
printf '%s|' "$@" >>"$CALLS" && echo >>"$CALLS"
tasks=0
for option; do case $option in --array=*) tasks=$(echo "${option#*=}" | cut -d% -f1 | tr , ' ') ;; esac; done
cd /
for run in $tasks; do
  for task in $(seq "${run%-*}" "${run#*-}"); do
    [ "$task" = "$LOST" ] || SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_ON_NODE=2 sh "$script" >&2
  done
done
rm "$script"
echo "$(wc -l <"$CALLS" | tr -d ' ');cluster"
"#;

/// The options of each call of `sbatch`. `lost` is the index of the tasks that never run.
fn submit(scratch: &Scratch, config: &str, lost: &str, line: &str) -> Vec<Vec<String>> {
    scratch.write("bin/sbatch", SBATCH);
    scratch.write("bin/squeue", "#!/bin/sh");
    scratch.write("bin/scontrol", &format!("#!/bin/sh\necho '{config}'"));
    let output = scratch.shell(&format!(
        "chmod +x bin/*; export PATH=\"$PWD/bin:$PATH\" CALLS=\"$PWD/calls\" LOST={lost}; : >calls; {line}"
    ));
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
            "--dependency=afterany:1:2:3,singleton"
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
        [
            "--array=1,5%3",
            "--array=3%3",
            "--dependency=afterany:1:2,singleton"
        ]
    );
    assert_eq!(scratch.read("out.csv"), ok("count 16 --format csv"));
    assert_eq!(
        last_options(&submit(&scratch, config, "none", line)),
        ["--dependency=singleton"]
    );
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
    crate::assert_one_line_error(&output, &["no sbatch here"]);
}
