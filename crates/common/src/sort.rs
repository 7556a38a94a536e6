//! One sort for every type. The standard library's is compiled afresh for each use, at 2 KB of download a time.

/// A stable sort, by rising key.
pub fn sorted_by<T>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> f64) -> Vec<T> {
    #[inline(never)]
    fn order(keys: &[f64]) -> Vec<usize> {
        let mut order: Vec<usize> = (0..keys.len()).collect();
        order.sort_by(|&a, &b| keys[a].total_cmp(&keys[b]));
        order
    }
    let (keys, mut items): (Vec<f64>, Vec<Option<T>>) =
        items.into_iter().map(|item| (key(&item), Some(item))).unzip();
    order(&keys).into_iter().filter_map(|index| items[index].take()).collect()
}
