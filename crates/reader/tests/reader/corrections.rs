use downhill_reader::Choices;

use crate::listed;

fn corrected(bytes: impl AsRef<[u8]>, correct: impl FnOnce(&mut Choices)) -> Result<Vec<String>, String> {
    let mut choices = Choices::default();
    correct(&mut choices);
    downhill_reader::read(bytes.as_ref(), &choices, &mut |_| {}).1.map(|sheet| listed(&sheet))
}

#[test]
fn what_was_assumed_is_reported_and_gives_the_same_reading_when_chosen() {
    let text = "Trees\nkind;mass\nash;1,5\n# again\noak;2\nelm;4\nTotal;7,5\n";
    let (assumed, sheet) = downhill_reader::read(text.as_bytes(), &Choices::default(), &mut |_| {});
    assert_eq!((assumed.header, &assumed.skip[..], &assumed.encoding[..]), (2, "4, 7", "UTF-8"));
    assert_eq!(assumed.types, ["text", "decimal-comma"]);
    let chosen = corrected(text, |choices| {
        (choices.header, choices.skip) = (Some(assumed.header), Some(assumed.skip));
        choices.types = (1..).zip(assumed.types).collect();
    });
    assert_eq!(chosen.unwrap(), listed(&sheet.unwrap()));
}

#[test]
fn each_guess_can_be_overruled() {
    let first = |read: Result<Vec<String>, String>| read.unwrap().remove(0);
    let typed =
        |text: &str, name: &str| first(corrected(text, |choices| choices.types = vec![(1, name.into())]));
    assert_eq!(first(corrected("7,9\n1,2\n3,4", |choices| choices.header = Some(1))), "7=1|3");
    assert_eq!(first(corrected("a,b\nc,d\ne,f", |choices| choices.header = Some(0))), "='a'|'c'|'e'");
    assert_eq!(
        first(corrected("a,b\n1,2\n3,4\n5,6\n7,8", |choices| choices.skip = Some("5, 2-3".into()))),
        "a=5"
    );
    assert_eq!(
        first(corrected("a,b\nx,2\nTotal,4", |choices| choices.skip = Some("".into()))),
        "a='x'|'Total'"
    );
    assert_eq!(typed("a;b\n1,234;1\n5,678;2", "decimal-comma"), "a=1.234|5.678");
    assert_eq!(typed("a;b\n1,234;1\n5,678;2", "number"), "a=1234|5678");
    assert_eq!(typed("a,b\n1,1\n,2\nn/a,3", "zero-filled"), "a=1|0|0");
    assert_eq!(typed("a,b\n10,1\n20,2", "text"), "a='10'|'20'");
    assert_eq!(typed("a,b\nNA,1\nx,2\nX,3", "exact"), "a='NA'|'x'|'X'");
    assert_eq!(typed("a,b\n01/02/2024,1\n01/03/2024,2", "month-first"), "a='2024-01-02'|'2024-01-03'");

    let polish = b"miasto,n\n\xa3\xf3d\x9f,1\nBia\xb3ystok,2\nPozna\xf1,3";
    for read in [
        corrected(polish, |choices| choices.encoding = Some("windows-1250".into())),
        corrected(polish, |choices| choices.region = Some("PL".into())),
    ] {
        assert_eq!(first(read), "miasto='Łódź'|'Białystok'|'Poznań'");
    }
}

#[test]
fn a_choice_that_cannot_be_met_is_refused_by_name() {
    let refusal = |correct: fn(&mut Choices)| corrected("a,b\n1,2\n3,4", correct).unwrap_err();
    assert!(refusal(|choices| choices.header = Some(9)).contains("Row 9 is empty"));
    assert!(refusal(|choices| choices.skip = Some("2-x".into())).contains("“2-x” is not a row"));
    assert!(refusal(|choices| choices.encoding = Some("runes".into())).contains("“runes”"));
    assert!(refusal(|choices| choices.types = vec![(2, "blob".into())]).contains("“blob”"));
}
