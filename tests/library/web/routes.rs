//! What each route answers.

use std::sync::Barrier;

use itertools::Itertools;
use queens::{Format, Listing, Sample, SampleMethod, Search, Settings, plain_solutions};
use serde_json::{Value, json};

use super::Site;
use crate::{matching, size};

#[test]
fn the_page_has_every_file_that_it_names_and_nothing_from_outside() {
    let site = Site::new();
    let (mut waiting, mut seen) = (vec![String::new()], Vec::new());
    while let Some(name) = waiting.pop() {
        let reply = site.get(&format!("/{name}"));
        assert_eq!(reply.status, 200, "{name}");
        assert!(reply.head.contains("default-src 'self'"));
        assert!(
            !reply.body.replace("http://www.w3.org/", "").contains("://"),
            "{name}"
        );
        let is_file = |word: &&str| {
            [".js", ".css", ".svg"]
                .iter()
                .any(|end| word.ends_with(end))
        };
        for file in reply.body.split('"').filter(is_file) {
            let file = file.trim_start_matches("./").to_owned();
            if !seen.contains(&file) {
                seen.push(file.clone());
                waiting.push(file);
            }
        }
    }
    assert!(seen.contains(&"racer.js".to_owned()), "{seen:?}");
}

#[test]
fn a_position_has_its_attacks_and_its_lost_rows() {
    let site = Site::new();
    assert_eq!(
        site.ask("position?n=4&queen=A4&queen=2,3&queen=a4"),
        json!({
            "queens": ["a4", "c3"],
            "attacked": ["b4", "c4", "d4", "a3", "b3", "d3", "a2", "b2", "c2", "d2", "a1", "c1", "d1"],
            "attacks": [],
            "lost_rows": [3],
            "solution": null,
        })
    );
    let clash = site.ask("position?n=4&queen=a4&queen=d4");
    assert_eq!(
        clash["attacks"],
        json!([{ "queens": ["a4", "d4"], "words": "the queens on a4 and d4 share a row" }])
    );
    assert_eq!(clash["lost_rows"], json!([2, 3]));
}

#[test]
fn a_solved_position_has_its_class() {
    let site = Site::new();
    let class = site.ask("class?board=3 1 4 2");
    assert_eq!(
        site.ask("position?n=4&queen=c4&queen=a3&queen=d2&queen=b1")["solution"],
        class
    );
    assert_eq!(class["fields"]["canonical"], json!([2, 4, 1, 3]));
    assert_eq!(class["fields"]["quarter_turn_symmetry"], true);
    assert_eq!(
        class["members"][1],
        json!({ "symmetry": "flip_left_right", "board": [3, 1, 4, 2], "is_same": true })
    );
    assert_eq!(
        class["images"][6],
        json!({ "symmetry": "transpose", "board": [2, 4, 1, 3], "is_same": false })
    );
}

#[test]
fn following_the_hints_solves_any_position() {
    let (site, mut random) = (Site::new(), fastrand::Rng::with_seed(8));
    for n in [4, 6, 6, 8, 8, 11, 16] {
        let mut square = || format!("{}{}", char::from(b'a' + random.u8(..n)), random.u8(1..=n));
        let mut queens = (0..n / 2).map(|_| square()).unique().collect_vec();
        let query = |queens: &[String]| {
            format!(
                "n={n}{}",
                queens
                    .iter()
                    .map(|queen| format!("&queen={queen}"))
                    .join("")
            )
        };
        for _ in 0..2 * n {
            let hint = site.ask(&format!("hint?{}", query(&queens)));
            match (hint["action"].as_str(), hint["square"].as_str()) {
                (Some("place"), Some(square)) => queens.push(square.into()),
                (Some("remove"), Some(square)) => queens.retain(|queen| queen != square),
                _ => break,
            }
        }
        assert!(
            site.ask(&format!("position?{}", query(&queens)))["solution"].is_object(),
            "{queens:?}"
        );
    }
    assert_eq!(
        site.ask("hint?n=3")["words"],
        "The 3×3 board has no solution."
    );
}

#[test]
fn pages_of_steps_join_up() {
    let site = Site::new();
    let pages = [0, 500, 1000].map(|skip| site.ask(&format!("steps?n=8&skip={skip}")));
    let steps = pages
        .iter()
        .flat_map(|page| page["steps"].as_array().unwrap());
    assert!(steps.map(|step| step["step"].as_u64().unwrap()).eq(1..=982));
    assert_eq!(
        pages.each_ref().map(|page| page["end"]["step"].as_u64()),
        [None, Some(982), Some(982)]
    );

    let given = site.ask("steps?n=4&queen=a4&strategy=forward&all=true");
    assert_eq!(
        given["start"],
        json!({ "queens": ["a4"], "shaded": [0b1110, 0b0011, 0b0101, 0b1001] })
    );
    let line = given["steps"][3]["pseudocode_line"].as_u64().unwrap() as usize;
    let about = site.ask("about");
    assert_eq!(
        about["strategies"][4]["pseudocode"][line],
        "  if any empty row has no safe square: return"
    );
}

#[test]
fn a_selection_is_counted_mapped_and_charted() {
    let site = Site::new();
    assert_eq!(
        site.ask("count?n=8&where=central_symmetry"),
        json!({ "total": 4, "fundamental": 1 })
    );
    assert_eq!(
        site.ask("count?n=8&queen=a8&queen=b8&total_only=true"),
        json!({ "total": 0 })
    );
    assert_eq!(
        site.ask("heatmap?n=4&block=b4")["counts"],
        json!([[0, 0, 1, 0], [1, 0, 0, 0], [0, 0, 0, 1], [0, 1, 0, 0]])
    );
    assert_eq!(
        site.ask("sizes?n=6&where=q5 >= 1"),
        json!({
            "sizes": [{ "n": 5, "total": 10, "fundamental": 2 }, { "n": 6, "total": 4, "fundamental": 1 }],
            "stopped_at": null,
            "left_out": [{ "error": "sizes 1 to 4 are left out: they lack a row or a square that the question names" }],
        })
    );
}

#[test]
fn the_pages_of_the_gallery_are_the_listing() {
    let site = Site::new();
    let pages = (1..=5)
        .map(|page| site.ask(&format!("boards?n=8&page={page}")))
        .collect_vec();
    let boards = pages
        .iter()
        .flat_map(|page| page["boards"].as_array().unwrap());
    let listed = plain_solutions(size(8)).map(|solution| Value::from(solution.columns()));
    assert!(boards.map(|board| board["solution"].clone()).eq(listed));
    assert!(
        pages
            .iter()
            .map(|page| &page["has_more"])
            .eq([true, true, true, false, false]
                .iter()
                .copied()
                .map(Value::from)
                .collect_vec()
                .iter())
    );
    assert_eq!(
        site.ask("boards?n=6&fundamental=true")["boards"],
        json!([{ "solution": [2, 4, 6, 1, 3, 5], "orbit_size": 4 }])
    );
}

#[test]
fn the_chart_says_which_sizes_have_no_value() {
    let chart = Site::new().ask("sizes?n=7&where=q1 // (n - 5) > 0");
    let sizes = chart["sizes"].as_array().unwrap().iter();
    assert_eq!(
        sizes.map(|size| size["n"].clone()).collect_vec(),
        [1, 2, 3, 4, 6, 7]
    );
    let reason = chart["left_out"][0]["error"].as_str().unwrap();
    assert!(
        reason.starts_with("size 5 is left out: ") && reason.contains("zero"),
        "{reason}"
    );
}

#[test]
fn each_group_has_a_condition_that_selects_it() {
    let site = Site::new();
    for by in [
        "knight_pairs",
        "q1 - q2",
        "q1 < 3 or q2 < 3",
        "canonical",
        "from_canonical,far",
        "q1 if far else -1",
        "n",
        "id",
    ] {
        let question = "n=7&define=far=q1>4&block=a1";
        let answer = site.ask(&format!("groups?{question}&by={by}"));
        let mut all = 0;
        for group in answer["groups"].as_array().unwrap() {
            let selected = site.ask(&format!(
                "count?{question}&where={}",
                group["where"].as_str().unwrap()
            ));
            assert_eq!(selected["total"], group["total"], "{group}");
            all += group["total"].as_u64().unwrap();
        }
        assert_eq!(all, 36, "{by}");
    }
    assert_eq!(
        site.ask("groups?n=8&by=orbit_size"),
        json!({
            "keys": ["orbit_size"],
            "groups": [
                { "values": ["4"], "total": 4, "where": "orbit_size = 4" },
                { "values": ["8"], "total": 88, "where": "orbit_size = 8" },
            ],
        })
    );
}

#[test]
fn a_sample_is_exact_where_that_is_quick_and_everything_where_there_is_little() {
    let site = Site::new();
    for (n, method) in [(12, SampleMethod::Exact), (24, SampleMethod::Walk)] {
        let sample = Sample::new(size(n))
            .count(24)
            .distinct(true)
            .seed(5)
            .method(method);
        let drawn = sample.run(&Settings::new()).unwrap();
        let answer = site.ask(&format!("sample?n={n}&seed=5"));
        let boards = answer["boards"].as_array().unwrap().iter();
        assert!(
            boards
                .map(|board| board["solution"].clone())
                .eq(drawn.iter().map(|own| json!(own.columns())))
        );
        assert_eq!(answer["method"], method.name());
    }
    assert_eq!(
        site.ask("sample?n=20&where=central_symmetry")["method"],
        "exact"
    );
    for few in ["n=6", "n=8&fundamental=true", "n=20&queen=a1&queen=b2"] {
        let answer = site.ask(&format!("sample?{few}"));
        assert_eq!(
            answer["boards"],
            site.ask(&format!("boards?{few}"))["boards"]
        );
        assert!(answer["method"].is_null());
    }
}

#[test]
fn a_puzzle_has_one_completion_and_needs_every_queen() {
    let (site, mut dealt) = (Site::new(), Vec::new());
    for (n, seed) in (4..=16).cartesian_product(0..3) {
        let queens = site.ask(&format!("puzzle?n={n}&seed={seed}"))["queens"].clone();
        let queens: Vec<String> = serde_json::from_value(queens).unwrap();
        let completions = |left_out: usize| {
            let given = queens
                .iter()
                .enumerate()
                .filter(|&(place, _)| place != left_out);
            let given = given.map(|(_, queen)| format!("&queen={queen}")).join("");
            site.ask(&format!("count?n={n}{given}"))["total"]
                .as_u64()
                .unwrap()
        };
        assert_eq!(completions(n), 1, "{queens:?}");
        assert!(
            (0..queens.len()).all(|place| completions(place) > 1),
            "{queens:?}"
        );
        dealt.push(queens);
    }
    assert!(dealt[15..].iter().all_unique());
    assert!(
        site.get("/api/puzzle?n=3")
            .body
            .contains("size 3 has no solution")
    );
}

#[test]
fn claimed_classes_are_checked_and_counted_once() {
    assert_eq!(
        Site::new().ask("classes?found=3 1 4 2&found=2 4 1 3&found=1 2 3 4&found=none"),
        json!({ "classes": [[2, 4, 1, 3]], "invalid": 2 })
    );
}

#[test]
fn a_download_is_the_listing() {
    let site = Site::new();
    for format in [Format::Csv, Format::Grid] {
        let search = Search::new(size(9)).select(&matching("q1 < 4")).unwrap();
        let mut listed = Vec::new();
        let listing = Listing::new(search.fundamental(true), format);
        listing.write(&Settings::new(), &mut listed).unwrap();
        let reply = site.get(&format!(
            "/api/download?n=9&where=q1 < 4&fundamental=true&format={format}"
        ));
        assert!(reply.body.as_bytes() == listed && reply.head.contains("filename=\"queens-9."));
    }
}

#[test]
fn a_selection_has_its_command_or_its_mistake() {
    let site = Site::new();
    assert_eq!(
        site.ask("selection?n=8&where=toroidal&where=q1 <%093&block=a1&fundamental=true")["command"],
        "queens list 8 --where toroidal --where 'q1 < 3' --block a1 --fundamental"
    );
    assert_eq!(
        site.ask("selection?n=8&queen=a8&queen=b7&format=grid"),
        json!({
            "mistake": null,
            "command": "queens list 8 --queen a8 --queen b7 --format grid",
            "note": "the queens on a8 and b7 share a diagonal, so nothing matches at size 8",
        })
    );
    let mistake = &site.ask("selection?n=8&where=q1 < 3 and torodal or q2 = 1")["mistake"];
    assert_eq!(
        mistake["place"],
        json!(["q1 < 3 and ", "torodal", " or q2 = 1"])
    );
}

#[test]
fn every_route_with_a_selection_takes_definitions() {
    let site = Site::new();
    for route in ["count", "heatmap", "boards", "sample", "sizes"] {
        assert_eq!(
            site.ask(&format!(
                "{route}?n=8&define=gap=q1-q2&define=far=gap>2&where=far"
            )),
            site.ask(&format!("{route}?n=8&where=q1-q2>2"))
        );
    }
    let download = site.get("/api/download?n=4&define=gap=q1-q2").body;
    let last_cells = download
        .lines()
        .map(|line| line.rsplit(',').next().unwrap());
    assert!(last_cells.eq(["gap", "-2", "2"]), "{download}");
    assert_eq!(
        site.ask("selection?n=8&define=gap=q1-q2&where=gap>2")["command"],
        "queens list 8 --define 'gap=q1-q2' --where 'gap>2'"
    );
}

#[test]
fn expressions_that_together_unroll_past_the_budget_are_refused() {
    let (site, large) = (Site::new(), "where=sum(q1*i for i in 1..100000)>1");
    assert_eq!(site.ask(&format!("count?n=4&{large}"))["total"], 2);
    let refused = site.get(&format!("/api/count?n=4&{large}&{large}"));
    assert!(refused.body.contains("over 128 MiB"), "{}", refused.body);
}

#[test]
fn fifty_clients_at_once_each_get_their_own_answer() {
    let (site, barrier) = (&Site::new(), &Barrier::new(50));
    let solutions = &plain_solutions(size(10)).collect_vec();
    std::thread::scope(|scope| {
        for (row, column) in (0..5).cartesian_product(1..=10) {
            scope.spawn(move || {
                let own = solutions
                    .iter()
                    .filter(|solution| solution.columns()[row] == column);
                let query = format!("n=10&queen={},{column}", row + 1);
                barrier.wait();
                assert_eq!(
                    site.ask(&format!("count?{query}"))["total"],
                    own.clone().count()
                );
                let heat = site.ask(&format!("heatmap?{query}"));
                assert_eq!(
                    heat["counts"][row][usize::from(column) - 1],
                    own.clone().count()
                );
                let first = site.ask(&format!("boards?{query}"));
                assert_eq!(
                    first["boards"][0]["solution"],
                    json!(own.min().unwrap().columns())
                );
            });
        }
    });
}
