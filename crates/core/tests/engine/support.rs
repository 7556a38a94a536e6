//! Made-up data, and comparisons.

/// Each value is within `tolerance` × (1 + |expected|).
#[track_caller]
pub fn assert_close(what: &str, got: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(got.len(), expected.len(), "{what}: lengths differ");
    for (index, (got, expected)) in got.iter().zip(expected).enumerate() {
        let close = (got - expected).abs() <= tolerance * (1.0 + expected.abs());
        assert!(close, "{what}[{index}] is {got}, not {expected}");
    }
}
