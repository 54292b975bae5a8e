//! Any bytes, under any options, are read or refused. What is read as a solution is one.
#![no_main]

use queens::{Format, Input, InputFormat, Query, Settings, Size, Solution};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // The last byte picks the options. A line end picks none, so that any ordinary file is a seed.
    let options = data.last().map_or(0, |last| last ^ b'\n');
    let mut input = Input::from_bytes("fuzz", data).by_column(options & 1 != 0);
    if options & 2 != 0 {
        input = input.size(Size::new(5).unwrap());
    }
    if options & 4 != 0 {
        input = input.zero_based(options & 8 != 0);
    }
    if let Some(&format) = InputFormat::ALL.get(usize::from(options >> 4).wrapping_sub(1)) {
        input = input.format(format);
    }

    let _ = input.board(&String::from_utf8_lossy(data));
    let (settings, mut solutions) = (Settings::new(), 0);
    let outcome = input.for_each(&settings, |board| {
        match board {
            Ok(solution) => {
                assert_eq!(Solution::new(solution.columns()).unwrap(), solution);
                solutions += 1;
            }
            Err(fault) => assert!(!fault.reason.is_empty() && !fault.reason.contains('\n')),
        }
        Ok(())
    });
    match outcome {
        Err(error) => assert_eq!(error.to_string().lines().count(), 1),
        Ok(()) if solutions == 0 => {}
        Ok(()) => {
            let query = Query::new(input, Format::Csv).fields(["solution".parse().unwrap()]);
            let mut text = Vec::new();
            query
                .unwrap()
                .skip_invalid(true)
                .write(&settings, &mut text)
                .unwrap();
            assert!(text.iter().filter(|&&byte| byte == b'\n').count() > solutions);
        }
    }
});
