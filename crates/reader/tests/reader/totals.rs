use crate::read;

const BODY: &str = "ash,37,5.6\nash,28,3.0\noak,83,7.1\noak,80,6.2\nelm,46,1.8\nelm,26,8.1\n";

fn rows(text: &str) -> usize {
    read(text).unwrap().columns[0].values.len()
}

#[test]
fn totals_are_known_by_their_arithmetic_in_any_language() {
    for totals in [
        "Summe,300,31.8",
        "合計,300,31.8",
        ",300,31.8",
        "Σύνολο,300,",
        "Yhteensä,300,5.3",
        "Moyenne,50,5.3",
        "Итого,300,31.8\nСреднее,50,5.3",
        "Media,50,5\nTotale,300,31.8",
        "Mean,50,5.3\nSD,25.44,2.43",
    ] {
        assert_eq!(rows(&format!("kind,mass,length\n{BODY}{totals}\n")), 6, "{totals}");
    }
    assert_eq!(rows(&format!("kind,mass,length\nAlle,300,31.8\n{BODY}")), 6);
    assert_eq!(
        rows(&format!("kind,mass,length\n{BODY}Gesamt,300,31.8").replace(',', ";").replace('.', ",")),
        6
    );
}

#[test]
fn data_that_happens_to_add_up_stays() {
    for text in [
        "a,b,t\n0,0,0\n0,1,1\n1,0,1\n1,1,0",
        "x,y\n1,1\n2,4\n3,9\n6,36",
        "x,y\n1,2\n2,4\n3,6\n6,12",
        "x,y\n1,2\n2,4\n3,6\n4,8\n10,",
        "team,goals\nAjax,9\nPSV,4\nAZ,3\nNEC,2",
        "fever,cough,flu\n+,+,+\n-,-,-\n-,+,-\n+,-,-",
        "height,weight\n170,unknown\n180,80\n165,58\n172,66\n190,91",
        "name,a,b\nAl,2,4\nBo,4,2\nCy,3,3\nDi,1,5\nEd,4,2\nFi,3,3",
        &format!("kind,mass,length\n{BODY}yew,50,9.9"),
    ] {
        assert_eq!(rows(text), text.lines().count() - 1, "{text}");
    }
}

#[test]
fn subtotals_and_totals_of_some_columns_are_found() {
    let groups = "shop,n,kg\na,1,10\nb,5,20\nNord,6,30\nd,2,11\ne,4,19\nf,9,40\nSüd,15,70\nGesamt,21,100";
    assert_eq!(rows(groups), 5);
    let body = (1..=6)
        .map(|n| format!("{n},{},{},{},{},{},{}\n", 2010 + n, 20 + 3 * n, n * n, 60 + n, 10 * n, 7 * n + 1));
    assert_eq!(rows(&format!("id,year,a,b,c,paid,due\n{}Gesamt,,,,,210,153", body.collect::<String>())), 6);
}
