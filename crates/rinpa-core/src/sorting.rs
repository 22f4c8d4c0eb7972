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

#[cfg(test)]
mod tests {
    proptest::proptest! {
        #[test]
        fn it_agrees_with_the_standard_sort(numbers in proptest::collection::vec(-9..9, 0..200)) {
            let mut ours: Vec<(i32, usize)> = numbers.into_iter().zip(0..).collect();
            let mut standard = ours.clone();
            super::sort_by_number(&mut ours, |item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
