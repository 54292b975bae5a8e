//! Parquet as other programs write it.

use std::fs::{self, File};
use std::sync::Arc;

use arrow_array::types::Int32Type;
use arrow_array::*;
use arrow_schema::DataType;
use itertools::Itertools;
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use parquet::arrow::arrow_writer::ArrowWriterOptions;
use parquet::basic::Compression;
use parquet::file::properties::WriterProperties;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::schema::parser::parse_message_type;
use parquet::schema::types::SchemaDescriptor;

use crate::Scratch;

const FIRST: [Option<i32>; 4] = [Some(2), Some(4), Some(1), Some(3)];
const SECOND: [Option<i32>; 4] = [Some(3), Some(1), Some(4), Some(2)];

fn boards(rows: &[Option<[Option<i32>; 4]>]) -> (&'static str, ArrayRef) {
    let lists = ListArray::from_iter_primitive::<Int32Type, _, _>(rows.iter().copied());
    ("solution", Arc::new(lists))
}

fn write(scratch: &Scratch, columns: &[(&str, ArrayRef)], options: ArrowWriterOptions) {
    let columns = columns
        .iter()
        .map(|(name, array)| (name, array.clone(), true));
    let batch = RecordBatch::try_from_iter_with_nullable(columns).unwrap();
    let file = File::create(scratch.path("a")).unwrap();
    let mut writer = ArrowWriter::try_new_with_options(file, batch.schema(), options).unwrap();
    writer.write(&batch).unwrap();
    writer.close().unwrap();
}

fn read(scratch: &Scratch, name: &str) -> RecordBatch {
    let file = File::open(scratch.path(name)).unwrap();
    let reader = ParquetRecordBatchReaderBuilder::try_new(file).unwrap();
    reader.build().unwrap().next().unwrap().unwrap()
}

#[test]
fn a_damaged_row_is_a_fault_even_with_nothing_beside_it() {
    let scratch = Scratch::new();
    for damaged in [Some([Some(2), None, None, Some(3)]), Some([None; 4]), None] {
        for (rows, place) in [
            (vec![Some(FIRST), damaged, Some(SECOND)], "a, row 2: "),
            (vec![damaged], "a, row 1: "),
        ] {
            write(&scratch, &[boards(&rows)], ArrowWriterOptions::new());
            let (status, out, _) = scratch.run("check a");
            assert!(status == 1 && out.starts_with(place), "{damaged:?}: {out}");
            scratch.refuses("query a -q -o b.csv", &[place]);
        }
    }
}

#[test]
fn brotli_is_read() {
    let (scratch, brotli) = (Scratch::new(), Compression::BROTLI(Default::default()));
    let properties = WriterProperties::builder().set_compression(brotli).build();
    let options = ArrowWriterOptions::new().with_properties(properties);
    write(&scratch, &[boards(&[Some(FIRST)])], options);
    assert_eq!(scratch.ok("query a --format columns"), "2 4 1 3\n");
}

#[test]
fn values_keep_their_types_in_parquet_and_are_printed_truly_as_text() {
    let decimals = Decimal128Array::from(vec![12, -3]).with_precision_and_scale(5, 0);
    let zoned = TimestampMillisecondArray::from(vec![0, 1]).with_timezone("Europe/Oslo");
    let lists = ListArray::from_iter_primitive::<Int32Type, _, _>([Some([Some(7), None]), None]);
    let columns: [(&str, ArrayRef, [&str; 2]); 12] = [
        (
            "id",
            Arc::new(Int64Array::from(vec![Some(17), None])),
            ["17", ""],
        ),
        (
            "real",
            Arc::new(Float64Array::from(vec![0.0, -2.5])),
            ["0.0", "-2.5"],
        ),
        (
            "odd",
            Arc::new(Float32Array::from(vec![f32::NAN, 0.1])),
            ["NaN", "0.1"],
        ),
        ("decimal", Arc::new(decimals.unwrap()), ["12", "-3"]),
        (
            "time",
            Arc::new(Time64NanosecondArray::from(vec![1, 3_600_000_000_000])),
            ["00:00:00.000000001", "01:00:00"],
        ),
        (
            "when",
            Arc::new(TimestampMicrosecondArray::from(vec![0, i64::MAX])),
            ["1970-01-01T00:00:00", "infinity"],
        ),
        (
            "zoned",
            Arc::new(zoned),
            ["1970-01-01T00:00:00Z", "1970-01-01T00:00:00.001Z"],
        ),
        ("list", Arc::new(lists), ["[7,null]", ""]),
        (
            "bytes",
            Arc::new(BinaryArray::from_vec(vec![b"\xff\0", b"hi"])),
            ["ff00", "hi"],
        ),
        (
            "group",
            Arc::new(DictionaryArray::<Int32Type>::from_iter(["x", "y"])),
            ["x", "y"],
        ),
        (
            "twin",
            Arc::new(StringArray::from(vec!["a", "b"])),
            ["a", "b"],
        ),
        (
            "twin",
            Arc::new(BooleanArray::from(vec![true, false])),
            ["true", "false"],
        ),
    ];
    let (scratch, mut all) = (Scratch::new(), vec![boards(&[Some(FIRST), Some(SECOND)])]);
    all.extend(
        columns
            .iter()
            .map(|(name, array, _)| (*name, array.clone())),
    );
    write(&scratch, &all, ArrowWriterOptions::new());

    scratch.ok("query a --fields solution -o b.parquet");
    let arrays = columns
        .iter()
        .map(|(_, array, _)| array.clone())
        .collect_vec();
    assert_eq!(read(&scratch, "b.parquet").columns()[1..], arrays);
    scratch.ok("query a --fields solution --where q1=3 -o c.parquet");
    let second = arrays.iter().map(|array| array.slice(1, 1)).collect_vec();
    assert_eq!(read(&scratch, "c.parquet").columns()[1..], second);

    let text = scratch.ok("query b.parquet --fields solution");
    for (row, record) in csv::Reader::from_reader(text.as_bytes())
        .records()
        .enumerate()
    {
        let expected = columns.iter().map(|(.., texts)| texts[row]).collect_vec();
        assert_eq!(record.unwrap().iter().skip(1).collect_vec(), expected);
    }
    let json = scratch.ok("query a --fields solution --format jsonl");
    assert!(
        json.contains(r#""id":null,"real":-2.5,"odd":0.1,"decimal":-3,"#),
        "{json}"
    );
}

#[test]
fn a_uuid_and_an_interval_stay_what_they_are() {
    let schema = "message m {
        optional binary solution (STRING);
        optional fixed_len_byte_array(16) key (UUID);
        optional fixed_len_byte_array(12) span (INTERVAL);
    }";
    let schema = SchemaDescriptor::new(parse_message_type(schema).unwrap().into());
    let fixed = |bytes: Vec<u8>| -> ArrayRef {
        Arc::new(FixedSizeBinaryArray::try_from_iter([bytes].into_iter()).unwrap())
    };
    let columns = [
        (
            "solution",
            Arc::new(StringArray::from(vec!["2 4 1 3"])) as _,
        ),
        ("key", fixed((240..=255).collect())),
        ("span", fixed([3_u32, 2, 0].map(u32::to_le_bytes).concat())),
    ];
    let (scratch, options) = (Scratch::new(), ArrowWriterOptions::new());
    let options = options.with_skip_arrow_metadata(true);
    write(
        &scratch,
        &columns,
        options.with_parquet_schema(schema.clone()),
    );
    scratch.ok("query a --fields solution -o b.parquet");
    for name in ["a", "b.parquet"] {
        assert_eq!(
            scratch.ok(&format!("query {name} --fields solution")),
            "solution,key,span\n2 4 1 3,f0f1f2f3-f4f5-f6f7-f8f9-fafbfcfdfeff,3 mons 2 days\n"
        );
    }
    let copy = SerializedFileReader::new(File::open(scratch.path("b.parquet")).unwrap()).unwrap();
    assert_eq!(
        copy.metadata().file_metadata().schema().get_fields()[1..],
        schema.root_schema().get_fields()[1..]
    );
}

#[test]
fn json_members_get_the_types_that_hold_all_their_values() {
    let scratch = Scratch::new();
    let line = |members| format!("{{\"solution\":[2,4,1,3],{members}}}\n");
    let first = line(r#""a":1,"b":1,"c":true,"d":"x","e":1,"f":9007199254740993"#).repeat(2000);
    let last = line(r#""a":2,"b":0.5,"c":null,"d":"","e":"x","f":0.5"#);
    scratch.write("a", &(first + &last));
    scratch.ok("query a --fields solution -o b.parquet");
    let batch = read(&scratch, "b.parquet");
    let types = batch.columns()[1..]
        .iter()
        .map(|array| array.data_type().clone());
    use DataType::*;
    assert_eq!(
        types.collect_vec(),
        [Int64, Float64, Boolean, Utf8, Utf8, Utf8]
    );
    let back = scratch.ok("query b.parquet --fields solution --format jsonl");
    assert!(back.ends_with(&last) && back.contains("9007199254740993"));
}

#[test]
fn a_column_that_one_file_lacks_is_null_in_its_rows() {
    let scratch = Scratch::new();
    let marks = ("mark", Arc::new(Int8Array::from(vec![5])) as _);
    write(
        &scratch,
        &[boards(&[Some(FIRST)]), marks],
        ArrowWriterOptions::new(),
    );
    scratch.write("b", "3 1 4 2\n");
    fs::rename(scratch.path("a"), scratch.path("marked")).unwrap();
    let nulls = ("mark", Arc::new(NullArray::new(1)) as _);
    write(
        &scratch,
        &[boards(&[Some(FIRST)]), nulls],
        ArrowWriterOptions::new(),
    );
    scratch.ok("query b a marked --fields solution -o c.parquet");
    let expected: ArrayRef = Arc::new(Int8Array::from(vec![None, None, Some(5)]));
    assert_eq!(read(&scratch, "c.parquet").column(1), &expected);
}

#[test]
fn no_changed_byte_ends_a_query_without_a_message() {
    let scratch = Scratch::new();
    let when = (
        "when",
        Arc::new(TimestampMicrosecondArray::from(vec![0])) as _,
    );
    let options = ArrowWriterOptions::new().with_skip_arrow_metadata(true);
    write(&scratch, &[boards(&[Some(FIRST)]), when], options);
    let sound = fs::read(scratch.path("a")).unwrap();
    for place in 0..sound.len() {
        let mut bytes = sound.clone();
        bytes[place] ^= 0x41;
        fs::write(scratch.path("a"), bytes).unwrap();
        let (status, _, error) = scratch.run("query a -q");
        let is_told = status == 2 && error.starts_with("error: ") && error.lines().count() == 1;
        assert!(status == 0 || is_told, "byte {place}: {status}, {error}");
    }
}
