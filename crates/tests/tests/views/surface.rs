use std::rc::Rc;

use downhill_document::link;
use downhill_views::prediction::Prediction;
use downhill_views::surface::SurfaceData;

use super::{Worker, assert_near, show};

/// Summed over these examples, E = 3/2 (w₀ − 1)² + (w₁ − 2)² + 3.
const BOWL: &str =
    "#data=own&rows=-1:0;0:-1;1:4&hidden=none&reduce=sum&precision=f64&weights=-1,0&views=surface,result";

fn error((w0, w1): (f64, f64)) -> f64 {
    1.5 * (w0 - 1.0).powi(2) + (w1 - 2.0).powi(2) + 3.0
}

fn surface(link: &str) -> SurfaceData {
    show(link).views.surface.unwrap()
}

#[test]
fn a_linear_unit_has_the_bowl_of_its_closed_form() {
    let SurfaceData { terrain, loss, gradient, .. } = surface(BOWL);
    let (lowest, bounds) = (terrain.lowest.unwrap(), terrain.bounds);
    assert_near(&[loss, gradient.0, gradient.1, lowest.0, lowest.1], &[13.0, -6.0, -4.0, 1.0, 2.0], 1e-12);
    assert!(terrain.is_bowl && !terrain.is_slice);
    for point in [(0.3, 0.7), (-1.0, 3.1), (bounds.x.0, bounds.y.1), (bounds.x.1, bounds.y.0)] {
        assert_near(&[terrain.error_at(point)], &[error(point)], 0.003);
    }
    assert!(terrain.rings.len() >= 7);
    for ring in &terrain.rings {
        let level = terrain.errors.0 + ring.height * (terrain.errors.1 - terrain.errors.0);
        for point in ring.lines.iter().flat_map(|line| line.pairs()) {
            assert_near(&[error(point)], &[level], 0.003);
        }
    }
}

#[test]
fn paths_hold_every_update_of_every_lane() {
    let link = format!("{BOWL}&rate=0.1&shuffle=false&batch=1&race=batch:1;batch:all&epoch=1");
    let paths = surface(&link).paths;
    assert_eq!(paths.iter().map(|path| path.place).collect::<Vec<_>>(), [Some(1), Some(0)]);
    assert_near(&paths[0].value, &[-1.0, 0.0, -0.4, 0.4], 1e-12);
    // Online, t − o is 1, then −0.1, then 5.01.
    assert_near(&paths[1].value, &[-1.0, 0.0, -0.9, -0.1, -0.91, -0.1, -0.409, 0.401], 1e-12);
}

#[test]
fn the_picture_depends_only_on_the_link() {
    let base = "#data=xor&points=40&hidden=3&batch=3&pin=data:xor~points:40~hidden:3";
    let wanted = format!("{base}&views=contours&across=2&along=9&epoch=130&update=4");
    let mut worker = Worker::new();
    for detour in [
        "&epoch=300",
        "&views=surface&epoch=200",
        "&views=surface&across=2&along=9&epoch=400&changes=w2:3@20.1",
        "&views=surface&across=2&along=9&epoch=7",
    ] {
        worker.show(&format!("{base}{detour}"));
    }
    assert_eq!(worker.show(&wanted).views.surface, Some(surface(&wanted)));
}

#[test]
fn leaving_a_trail_does_not_alter_the_run() {
    let link = "#hidden=3&batch=1&optimizer=adam&dropout=0.1&rate=0.01&epoch=9";
    assert_eq!(show(&format!("{link}&views=surface")).summary.standing, show(link).summary.standing);
}

#[test]
fn a_long_path_stays_short() {
    let path = &surface(&format!("{BOWL}&batch=1&rate=0.01&epoch=100000")).paths[0].value;
    assert!((2000..3000).contains(&path.pairs().count()), "{}", path.len());
}

#[test]
fn the_terrain_is_kept_while_the_rate_or_the_position_changes() {
    let mut worker = Worker::new();
    let mut terrain = |more: &str| worker.show(&format!("{BOWL}{more}")).views.surface.unwrap().terrain;
    let first = terrain("");
    assert!(Rc::ptr_eq(&first, &terrain("&rate=0.2&epoch=30")));
    assert!(Rc::ptr_eq(&first, &terrain("&rate=10&epoch=3000")));
}

#[test]
fn a_slice_keeps_the_other_weights_as_they_are() {
    // With o = w₃₀ + w₃₂(w₂₀ + w₂₁x) = 0.5 + w₃₂w₂₁ at x = 1, E = ½ (2 − w₂₁w₃₂)².
    let link =
        "#data=own&rows=1:2.5&hidden=1&activation=linear&weights=0,1,0.5,1&across=1&along=3&views=contours";
    let terrain = surface(link).terrain;
    assert!(terrain.is_slice);
    assert_eq!(terrain.names, ["$w_{21}$", "$w_{32}$"]);
    assert_near(
        &[(1.0, 2.0), (-1.0, 2.0), (0.0, 0.0)].map(|at| terrain.error_at(at)),
        &[0.0, 8.0, 2.0],
        0.01,
    );
}

#[test]
fn moving_the_start_sets_given_weights_or_edits_drawn_ones() {
    let mut given = link::read(&format!("{BOWL}&changes=w0:5@0;w0:6@2")).doc;
    given.start_from((0.5, -2.0)).unwrap();
    assert_eq!([given.text("weights"), given.text("changes")], ["0.5,-2", "w0:6@2"]);
    let mut drawn = link::read("#across=4&along=4").doc;
    drawn.start_from((0.5, -2.0)).unwrap();
    assert_eq!(drawn.text("changes"), "w4:0.5@0;w0:-2@0");
    assert_eq!(drawn.start_point((0.0, 0.0)), (0.5, -2.0));
}

#[test]
fn a_lone_unit_shows_its_equation_its_residuals_and_its_next_batch() {
    let snapshot = show(&format!("{BOWL}&batch=2&shuffle=false"));
    let Some(Prediction::Fit(fit)) = snapshot.views.result.clone() else { panic!() };
    assert_eq!(fit.equation.unwrap(), r"$o = \num{−1.00} + \num{0.00}\,x$");
    assert_near(&fit.residuals, &[-1.0, 0.0, -1.0, 0.0, -1.0, -1.0, 1.0, 4.0, -1.0], 0.0);
    assert_near(&snapshot.views.batch().unwrap().points, &[-1.0, 0.0, 0.0, -1.0], 0.0);
}
