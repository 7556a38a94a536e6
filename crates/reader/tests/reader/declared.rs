//! Formats that name their own columns.

use downhill_data::Role;

use crate::{columns, read};

#[test]
fn arff_orange_and_json_read_alike() {
    let arff = "% Trees\n@RELATION t\n@attribute 'leaf size' REAL\n@attribute kind {'oak, red', ash}\n@attribute n numeric\n@data\n";
    for text in [
        &format!("{arff}1.5,'oak, red',0\n% late\n?, ash, 2\n"),
        &format!("{arff}{{0 1.5}}\n{{0 ?, 1 ash, 2 2}}\n"),
        "leaf size\tkind\tn\nc\td\tcontinuous\n\tclass\t\n1.5\toak, red\t0\n?\tash\t2\n",
        "leaf size\tkind\tn\nc\td\tc\n\t\t\n1.5\toak, red\t0\n?\tash\t2\n",
        "C#leaf size\tcD#kind\tC#n\n1.5\toak, red\t0\n?\tash\t2\n",
        r#"[{"leaf size": 1.5, "kind": "oak, red", "n": 0}, {"n": 2, "kind": "ash"}]"#,
        r#"{"about": [1], "rows": [{"leaf size": 1.5, "kind": "oak, red", "n": 0}, {"leaf size": null, "kind": "ash", "n": 2}]}"#,
        "{\"leaf size\": 1.5, \"kind\": \"oak, red\", \"n\": 0}\r\n\r\n{\"kind\": \"ash\", \"n\": 2}\r\n",
        r#"[["leaf size", "kind", "n"], [1.5, "oak, red", 0], [null, "ash", 2]]"#,
    ] {
        assert_eq!(columns(text), ["leaf size=1.5|_", "kind='oak, red'|'ash'", "n=0|2"], "{text}");
    }
    assert_eq!(
        columns(r#"[{"a": {"b": 1}, "c": true}, {"a": {"b": 2}, "c": false}]"#),
        ["a.b=1|2", "c='true'|'false'"]
    );
}

#[test]
fn declarations_decide_types_and_the_target() {
    let roles = |text: &str| -> Vec<Role> {
        read(text)
            .unwrap()
            .table("", &mut |_| {})
            .unwrap()
            .headings
            .iter()
            .map(|heading| heading.role)
            .collect()
    };
    let arff = "@relation r\n@attribute label {0,1}\n@attribute rings real\n@data\n0,3\n1,5\n0,4\n";
    assert_eq!(columns(arff)[0], "label='0'|'1'|'0'");
    assert_eq!(roles(arff), [Role::Input, Role::Target]);
    let orange = "y\tprice\tnote\nd\tc\tc\nclass\t\tmeta\n0\t3\t1\n1\t5\t7\n0\t4\t2\n";
    assert_eq!(roles(orange), [Role::Target, Role::Input, Role::Spare]);
}

#[test]
fn pandas_json_reads_the_same_in_each_orientation() {
    let cells = |text: &str| {
        let columns = crate::read(text).unwrap().columns;
        columns.iter().map(|column| format!("{} {:?}", column.name, column.values)).collect::<Vec<_>>()
    };
    for text in [
        r#"{"size":{"0":1.5,"1":2,"2":4},"kind":{"0":"a","1":"b","2":"a"}}"#,
        r#"{"size":[1.5,2,4],"kind":["a","b","a"]}"#,
        r#"{"0":{"size":1.5,"kind":"a"},"1":{"size":2,"kind":"b"},"2":{"size":4,"kind":"a"}}"#,
        r#"{"columns":["size","kind"],"index":[0,1,2],"data":[[1.5,"a"],[2,"b"],[4,"a"]]}"#,
    ] {
        assert_eq!(cells(text), cells("size,kind\n1.5,a\n2,b\n4,a"), "{text}");
    }
}
