//! The one sort that growth uses.

proptest::proptest! {
    #[test]
    fn it_agrees_with_the_standard_sort(numbers in proptest::collection::vec(-9..9, 0..200)) {
        let mut ours: Vec<(i32, usize)> = numbers.into_iter().zip(0..).collect();
        let mut standard = ours.clone();
        rinpa_core::sort_by_number(&mut ours, |item| item.0);
        standard.sort_by_key(|item| item.0);
        assert_eq!(ours, standard);
    }
}
