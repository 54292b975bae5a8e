//! Whatever one fault does to a state folder, no wrong result comes of it, and a second run mends it.

use std::fs;
use std::path::{Path, PathBuf};

use queens::{Dataset, Format, Job, Settings, Shard, State};
use tempfile::TempDir;

use super::{count_job, merged_files, merged_rows, run_shards, state, written};
use crate::size;

struct Finished {
    job: Job,
    folder: TempDir,
    /// Each file, and its bytes when it was whole.
    files: Vec<(PathBuf, Vec<u8>)>,
    is_right: Box<dyn Fn(&State) -> bool>,
}

impl Finished {
    fn new(job: Job, is_right: impl Fn(&State) -> bool + 'static) -> Self {
        let folder = tempfile::tempdir().unwrap();
        run_shards(&job, folder.path(), [0], 1);
        let paths = ["journal", "part"].map(|kind| folder.path().join(format!("0-of-1.{kind}")));
        let files = paths
            .into_iter()
            .filter_map(|path| Some((path.clone(), fs::read(path).ok()?)));
        Self {
            files: files.collect(),
            job,
            folder,
            is_right: Box::new(is_right),
        }
    }

    fn count() -> Self {
        Self::new(count_job(11), |state| {
            merged_rows(state)[0].1.columns()[..2] == [("total", 2680), ("fundamental", 341)]
        })
    }

    fn dataset() -> Self {
        let dataset = Dataset::new(size(6).into()).formats([Format::Csv]).unwrap();
        let expected = written(&dataset);
        Self::new(
            Job::dataset(&dataset, &Settings::new()).unwrap(),
            move |state| merged_files(state) == expected,
        )
    }

    fn path(&self) -> &Path {
        self.folder.path()
    }

    /// It gives the notes of the run that carries on.
    fn mend(&self, file: usize, bytes: &[u8]) -> String {
        self.files
            .iter()
            .for_each(|(path, whole)| fs::write(path, whole).unwrap());
        fs::write(&self.files[file].0, bytes).unwrap();
        let settings = Settings::new().threads(1);
        if let Ok(before) = State::open([self.path()], &settings) {
            assert!(before.missing().is_some() || (self.is_right)(&before));
        }
        let run = self
            .job
            .start(self.path(), Shard::WHOLE, &settings)
            .unwrap();
        let notes = run.notes().join("\n");
        run.finish(&settings).unwrap();
        assert!((self.is_right)(&state(self.path())));
        notes
    }
}

#[test]
fn a_journal_cut_at_any_byte_loses_only_its_last_record() {
    for finished in [Finished::count(), Finished::dataset()] {
        let whole = &finished.files[0].1;
        let last_record = whole[..whole.len() - 1]
            .iter()
            .rposition(|&byte| byte == b'\n')
            .unwrap()
            + 1;
        let records = whole.iter().filter(|&&byte| byte == b'\n').count() - 3;
        for len in (0..last_record).step_by(23).chain(last_record..whole.len()) {
            let notes = finished.mend(0, &whole[..len]);
            if len >= last_record {
                assert_eq!(
                    notes,
                    format!("carrying on: {} of {records} units are done", records - 1)
                );
            }
            assert!(state(finished.path()).damage().is_empty(), "{len}");
        }
    }
}

#[test]
fn a_flipped_byte_anywhere_is_reported_and_never_summed() {
    let mut random = fastrand::Rng::with_seed(8);
    for finished in [Finished::count(), Finished::dataset()] {
        for (file, (_, whole)) in finished.files.iter().enumerate() {
            // The headers are long, and alike throughout.
            let is_tried = |&place: &usize| {
                place % 17 == 0 || whole.len() - place < 150 || whole[place] == b'\n'
            };
            for place in (0..whole.len()).filter(is_tried) {
                let mut bytes = whole.clone();
                bytes[place] ^= 1 << random.u8(..8);
                let notes = finished.mend(file, &bytes);
                let is_torn = file == 0 && place == whole.len() - 1;
                assert!(
                    notes.contains("is left out") || is_torn,
                    "{file} {place}: {notes}"
                );
            }
        }
    }
}

#[test]
fn boards_that_are_gone_are_found_again() {
    let finished = Finished::dataset();
    let whole = &finished.files[1].1;
    for len in 0..whole.len() {
        assert!(
            finished
                .mend(1, &whole[..len])
                .contains("missing in the part file")
        );
    }
}

#[test]
fn a_journal_with_other_line_ends_is_whole() {
    let finished = Finished::count();
    let text = String::from_utf8_lossy(&finished.files[0].1).replace('\n', "\r\n");
    assert!(!finished.mend(0, text.as_bytes()).contains("left out"));
}
