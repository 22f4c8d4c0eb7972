//! One stable sort for every kind of item. The standard one is compiled again for each, at about 3 kB of
//! download a time.

/// Sorts by a number, least first. Items with the same number keep their order.
pub fn sort_by_number<T, N: Into<f64>>(items: &mut [T], number: impl Fn(&T) -> N) {
    let mut order: Vec<_> = items.iter().map(|item| number(item).into()).zip(0..).collect();
    sort_order(&mut order);
    for place in 0..order.len() {
        // What was at an earlier place has been swapped to where that place's item came from.
        let mut from = order[place].1;
        while from < place {
            from = order[from].1;
        }
        order[place].1 = from;
        items.swap(place, from);
    }
}

fn sort_order(order: &mut [(f64, usize)]) {
    order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
}
