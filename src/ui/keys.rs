/// Pairs each of a few `items` with the number of equal items before it. As a `For` key, the pair is
/// unique, and unlike an index it does not change when a different item is inserted.
pub fn number_duplicates<T: Clone + PartialEq>(items: &[T]) -> Vec<(usize, T)> {
    let number_item = |(index, item): (usize, &T)| {
        (items[..index].iter().filter(|&earlier_item| earlier_item == item).count(), item.clone())
    };
    items.iter().enumerate().map(number_item).collect()
}
