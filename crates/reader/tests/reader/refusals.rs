use crate::read;

#[test]
fn what_is_broken_or_ambiguous_is_refused_with_its_cause_and_row() {
    for (text, cause) in [
        ("", "empty"),
        ("a,b\n", "no rows"),
        ("a\n1\n2\n", "two columns"),
        ("a b c\n1 2 3\n\n4 5\n6 7 8\n9 1 2\n", "Row 4 has 2 cells"),
        ("[{\"a\": 1, \"b\": 2}, {\"a\": ", "not JSON that can be read"),
        ("{\"a\": 1, \"b\": 2}", "no list of records"),
        ("@relation r\n@attribute a real\n@attribute b real\n@data\n{5 1}", "Row 5 is not a sparse row"),
        ("a,b\r1,2\r3,4,5\r6,7\r8,9\r", "Row 3 has 3 cells"),
        ("a,b\n1,5,2,5\n3,5,4,5\n", "Row 1 has 2 cells"),
        ("a,b\n1,x\n2,\"y\n3,x\n4,y\n", "Row 3 opens a quotation mark"),
        ("a;b\n1,234;1\n5,678;2\n", "Row 2 has “1,234” in “a”"),
        ("a;b\n1,5;1\n2.5;2\n", "Row 3 has “2.5” in “a”, which mixes"),
        ("a\tb\tc\n1\t\t3\n4\t5\t\t6\n7\t8\t9\n1\t2\t3\n", "Row 3 has 4 cells"),
        ("\0\0\u{1}\u{2}PNG", "neither a workbook nor text"),
        ("PK\u{3}\u{4}cut", "not a workbook"),
    ] {
        let refusal = read(text).unwrap_err();
        assert!(refusal.contains(cause), "{text:?}: {refusal}");
    }
}

#[test]
fn what_only_looks_too_large_is_read() {
    assert_eq!(read((vec!["1.5"; 2000].join(",") + "\n").repeat(3)).unwrap().columns.len(), 2000);
    let rows = |text: String| read(text).unwrap().columns[0].values.len();
    assert_eq!(rows("a,b\n1,2\n3,4\n".to_owned() + &",\n".repeat(600_000)), 2);
    assert_eq!(rows(format!("a,b\n1,x\n2,\"{}\"\n3,y\n", "line\n".repeat(600_000))), 3);
}
