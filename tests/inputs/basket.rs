// Generics, a match, and a call that may unwind past a destructor.
#![crate_type = "lib"]

#[inline(never)]
pub fn largest<T: PartialOrd + Copy>(items: &[T]) -> T {
    let mut best = items[0];
    for &item in items {
        if item > best {
            best = item;
        }
    }
    best
}

pub fn price(kind: u8, items: Vec<i32>) -> i32 {
    match kind {
        0 => largest(&items),
        1 => items[2] * 3,
        _ => 0,
    }
}
