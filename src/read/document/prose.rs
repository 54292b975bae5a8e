//! Lists of numbers within a model's sentences, where other numbers stand near them.

use itertools::Itertools;

use crate::read::found::base_of_permutation;

/// Each run of exactly so many numbers with only spaces, commas or an `and` between them. A run of twice
/// as many is a puzzle and its answer. One with empty rows is left out if there are others.
pub(super) fn lists(text: &str, len: usize) -> Vec<Vec<i64>> {
    let mut runs = vec![Vec::new()];
    for (is_number, part) in &text.chars().chunk_by(char::is_ascii_digit) {
        let part = String::from_iter(part);
        if let Some(run) = runs.last_mut().filter(|_| is_number) {
            run.push(part.parse().unwrap_or(i64::MAX));
        } else if !["", "and"].contains(&part.trim_matches([' ', '\t', ','])) {
            runs.push(Vec::new());
        }
    }
    runs.retain(|run| run.len() == len || run.len() == 2 * len && run[..len].contains(&0));
    let lists = runs
        .iter()
        .flat_map(|run| run.chunks(len).map(<[i64]>::to_vec));
    let is_puzzle = |list: &Vec<i64>| list.contains(&0) && base_of_permutation(list).is_none();
    let (puzzles, answers): (Vec<_>, Vec<_>) = lists.partition(is_puzzle);
    if answers.is_empty() { puzzles } else { answers }
}
