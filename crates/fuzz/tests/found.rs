//! What fuzzing has found, with the right answers.

#[test]
fn a_column_of_one_date_does_not_vary() {
    for text in ["a,b\n2020-01-13,2021-05-06\n", "a,b\n2020-01-13,1\n2020-01-13,2\n"] {
        let refusal = downhill_reader::open(text.as_bytes(), "File", &mut |_| {}).unwrap_err();
        assert!(refusal.contains("two columns of numbers or categories that vary"), "{text}: {refusal}");
    }
}
