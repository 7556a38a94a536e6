//! One table, saved in many ways.

use crate::{columns, read};

const CLEAN: &str = "size,mass,région\n1.5,1200,Nord\n-2.25,,Île sud\n3,3400.5,Nord\n4,7,Nord\n";
const READ: [&str; 3] =
    ["size=1.5|-2.25|3|4", "mass=1200|_|3400.5|7", "région='Nord'|'Île sud'|'Nord'|'Nord'"];

#[test]
fn every_way_of_saving_reads_alike() {
    let forms = [
        CLEAN.into(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\n\n,,\n  \n"),
        CLEAN.replace('\n', ",\n"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', ", "),
        CLEAN.replace(',', ";").replace('.', ","),
        CLEAN.replace(',', ";").replace('.', ",").replace("1200", "1.200").replace("3400", "3.400"),
        CLEAN.replace(',', ";").replace("1200", "1\u{202f}200").replace('-', "−"),
        CLEAN.replace("1200", "\"$1,200\"").replace("-2.25", "(2.25)"),
        CLEAN.replace(",,", ",NA,").replace("Île sud", "\"Île sud\"").replace(',', "   "),
        CLEAN.replace("-2.25", "2.25-"),
        CLEAN.replace(",,", ",?,"),
        CLEAN.replace("7,Nord", "7, NORD.").replace("Île sud", "I\u{302}le  sud"),
        CLEAN.replace("3,3400", "# checked twice\nsize,mass,région\n3,3400"),
        format!("\u{feff}{CLEAN}"),
        format!("# {CLEAN}"),
        format!("sep=,\n{CLEAN}"),
        format!("My survey, 2024\n\n{CLEAN}\nSource: the field\n"),
        format!("Survey,,\nExported:,2024-03-01,\n,,\n{CLEAN}Total,4607.5,\n"),
        format!("# one, two, three\n# \"notes\n{CLEAN}"),
        format!("{CLEAN}\nNotes\n* provisional\n"),
        CLEAN.replace(",,", ",NA,").replace(',', "   "),
        CLEAN.replace(",,", ",-Infinity,").replace(',', "\t").replace("7\t", "7\t\t"),
        format!("Measures,,Place\n{CLEAN}"),
        format!("```csv\n{CLEAN}```\n"),
        CLEAN
            .replacen('\n', "\n---,---,---\n", 1)
            .lines()
            .map(|l| format!("| {} |\n", l.replace(',', " | ")))
            .collect(),
    ];
    for form in forms {
        assert_eq!(columns(&form), READ, "{form}");
    }
}

#[test]
fn encodings_read_alike() {
    let latin: Vec<u8> = CLEAN.chars().map(|letter| letter as u8).collect();
    let utf16 =
        |order: fn(u16) -> [u8; 2]| format!("\u{feff}{CLEAN}").encode_utf16().flat_map(order).collect();
    for bytes in [latin, utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(columns(bytes), READ);
    }
}

#[test]
fn a_header_is_told_from_data() {
    assert_eq!(columns("1,2,3\n4,5,6\n7,8,9\n1,1,1"), ["=1|4|7|1", "=2|5|8|1", "=3|6|9|1"]);
    assert_eq!(columns("1,5;2,5\n3,5;4"), ["=1.5|3.5", "=2.5|4"]);
    assert_eq!(columns("1,5 2,5\n3,5 4,5"), ["=1.5|3.5", "=2.5|4.5"]);
    assert_eq!(columns("a b\n\"r1\" 1 2\n\"r2\" 3 4"), ["='r1'|'r2'", "a=1|3", "b=2|4"]);
    assert_eq!(columns("town,2019,2020\nA,1,2\nB,3,4\nC,5,6")[1], "2019=1|3|5");
    assert_eq!(columns("0,1,2\n.5,.1,.2\n.3,.9,.4\n.1,.2,.3")[0], "0=0.5|0.3|0.1");
    assert_eq!(columns("sky,play\nsun,yes\nrain,no\nsun,no")[1], "play='yes'|'no'|'no'");
    assert_eq!(columns("sun,yes\nrain,no\nsun,no")[1], "='yes'|'no'|'no'");
    assert_eq!(columns("#,colour\n1,#f00\n2,#0f0"), ["#=1|2", "colour='#f00'|'#0f0'"]);
    assert_eq!(columns("colour,n\n#f00,1\n#0f0,2\n#00f,3")[0], "colour='#f00'|'#0f0'|'#00f'");
    assert_eq!(columns("1  2  3\t\"a b\"\n4  ?  6\t\"c d\""), ["=1|4", "=2|_", "=3|6", "='a b'|'c d'"]);
}

#[test]
fn numbers_and_dates_can_name_columns() {
    for names in ["town,1990,2000,2005", "town,2022,2021,2020", "town,1/22/20,1/23/20,1/24/20", "0,1,2,3"] {
        let read = columns(format!("{names}\n7,1500,2500,3000\n8,3000,400,5000\n5,100,2000,700\n"));
        assert_eq!(read[1], format!("{}=1500|3000|100", names.split(',').nth(1).unwrap()));
    }
    assert_eq!(columns("town,2020\nA,1\nB,3\nC,5")[1], "2020=1|3|5");
    assert_eq!(columns(",0,1\n0,1.5,2\n1,2.5,1\n2,3,4"), ["=0|1|2", "0=1.5|2.5|3", "1=2|1|4"]);
    assert_eq!(columns("900.5,902,904.3,fat\n1,2,3,22\n2,3,1,40")[3], "fat=22|40");
    assert_eq!(columns("A,1900,1950,1980\nB,1910,1940,1999\nC,1850,1870,1900")[1], "=1900|1910|1850");
    assert_eq!(columns("0,1\n1,3\n2,5\n3,7")[0], "=0|1|2|3");
}

#[test]
fn gaps_and_titles_do_not_hide_the_first_row() {
    assert_eq!(columns("a,b,c\n1,,3\n4,,6\n7,,9"), ["a=1|4|7", "b=_|_|_", "c=3|6|9"]);
    assert_eq!(columns("?,?,x\n1,2,y\n3,4,x\n5,6,y")[0], "=_|1|3|5");
    assert_eq!(columns("Scores\n1,2\n3,4\n5,6"), ["=1|3|5", "=2|4|6"]);
    assert_eq!(columns("# name: X\n# rows: 2\n# columns: 2\n 1 2\n 3 4\n")[1], "=2|4");
    assert_eq!(columns("a,b,c\n-,,-\n1,2,3\n4,5,6")[0], "a=1|4");
    assert_eq!(columns("tag,kind\n#f00,ash\nplain,oak\n#f00,oak")[0], "tag='#f00'|'plain'|'#f00'");
    assert_eq!(columns("# of rings,b\n1,2\n3,4")[0], "# of rings=1|3");
    assert_eq!(
        columns("Leaf length  Kind\n5.1          a\n4.9          b\n4.7          a")[0],
        "Leaf length=5.1|4.9|4.7"
    );
}

#[test]
fn doubtful_dates_stay_text_with_a_notice() {
    let text = "day,n\n01/01/2024,1\n01/02/2024,2\n";
    assert_eq!(columns(text), ["day='01/01/2024'|'01/02/2024'", "n=1|2"]);
    assert!(read(text).unwrap().notices[0].starts_with("Row 3 has “01/02/2024” in “day”, and no date"));
}

#[test]
fn dates_read_alike() {
    for [one, other] in [
        ["2024-02-01", "2024-02-13"],
        ["2024-02", "2024-02-13"],
        ["01/02/2024", "13/02/2024"],
        ["2/1/24", "2/13/24"],
        ["01.02.2024", "13.02.2024"],
        ["1 Feb 2024", "13-Feb-24"],
        ["\"February 1, 2024\"", "2024-02-13T00:00:00Z"],
    ] {
        assert_eq!(columns(format!("day,n\n{one},1\n{other},2"))[0], "day='2024-02-01'|'2024-02-13'");
    }
}

#[test]
fn what_was_assumed_of_a_cell_is_said() {
    for (text, column, notice) in [
        ("b,a\n2,1\n4,3\n6,5\n8kg,7\n1,9", "b=2|4|6|_|1", "Row 5 has “8kg” in “b”, which is not a number"),
        (
            "dose,a\n5,1\nnone,3\n10,5\nNA,2",
            "dose=5|0|10|_",
            "Row 3 has “none” in “dose”, which was read as 0",
        ),
        ("area,a\nEU,1\nNA,3\nAPAC,5", "area='EU'|'NA'|'APAC'", "“NA” was read as a category"),
        ("c,a,b\n3,1,x\n5,4\n8,6\n9,7", "c=3|5|8|9", "Row 3 has only 2 cells"),
        ("g,n\nAA,1\naa,2\nAA,4\naa,1\nAA,2\naa,7", "g='AA'|'aa'|'AA'|'aa'|'AA'|'aa'", "kept apart"),
        (
            "d,n\n2024-01-01,1\nsoon,2\n2024-01-03,4\n2024-01-04,1",
            "d='2024-01-01'|_|'2024-01-03'|'2024-01-04'",
            "“soon”",
        ),
    ] {
        assert_eq!(columns(text)[0], column);
        assert!(read(text).unwrap().notices.concat().contains(notice), "{text}");
    }
    assert_eq!(columns("x,a\n5,1\nNone,3\n10,5")[0], "x=5|_|10");
    assert_eq!(columns("sex,a\nM,1\nNA,3\nF,5")[0], "sex='M'|_|'F'");
    assert_eq!(columns("born,a\n13/02/50,1\n14/02/29,2")[0], "born='1950-02-13'|'2029-02-14'");
    assert_eq!(columns(b"cost,n\n\xa312,1\n\xa37,2")[0], "cost=12|7");
}
