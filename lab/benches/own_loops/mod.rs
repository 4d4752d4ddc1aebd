//! What a user would write for one game. Each takes the number of heights.

/// The Grundy value of the top, from the sets of values in each row, column and diagonal.
pub fn wythoff(side: usize) -> u64 {
    let width = 3 * side / 64 + 1;
    let [mut columns, mut diagonals] = [side, 2 * side].map(|count| vec![0_u64; count * width]);
    let mut value = 0;
    for a in 0..side {
        let mut row = vec![0; width];
        let lines = columns.chunks_mut(width).zip(diagonals.chunks_mut(width).skip(side - a));
        for (column, diagonal) in lines {
            let unions = row.iter().zip(&*column).zip(&*diagonal).map(|((a, b), c)| a | b | c);
            let (word, seen) = unions.enumerate().find(|(_, seen)| *seen != u64::MAX).unwrap();
            value = 64 * word as u64 + u64::from(seen.trailing_ones());
            [&mut row[..], column, diagonal]
                .into_iter()
                .for_each(|set| set[word] |= 1 << (value % 64));
        }
    }
    value
}

/// The lost positions, where a move takes one amount from any of three stacks. It goes through the sorted ones,
/// and flags each line of moves that holds a lost one.
pub fn three(side: usize) -> u64 {
    let [mut singles, mut pairs, mut triples] = [(); 3].map(|()| vec![false; side * side]);
    let mut lost = 0;
    for (a, b) in (0..side).flat_map(|a| (a..side).map(move |b| (a, b))) {
        if singles[a * side + b] {
            continue;
        }
        let lines = |c: usize| {
            (
                [a * side + c, b * side + c],
                [(b - a) * side + c, (c - a) * side + b, (c - b) * side + a],
                (b - a) * side + c - a,
            )
        };
        let is_lost = |&c: &usize| {
            let (one, two, all) = lines(c);
            !(one.iter().any(|&it| singles[it]) || two.iter().any(|&it| pairs[it]) || triples[all])
        };
        if let Some(c) = (b..side).find(is_lost) {
            let (one, two, all) = lines(c);
            one.into_iter().chain([a * side + b]).for_each(|it| singles[it] = true);
            two.into_iter().for_each(|it| pairs[it] = true);
            triples[all] = true;
            lost += [6, 3, 1][usize::from(a == b) + usize::from(b == c)];
        }
    }
    lost
}

/// The lost positions of the takes (1,2), (2,3) and (3,1), with a byte for each of the last few rows.
pub fn vectors(side: usize) -> u64 {
    let mut rows = [(); 4].map(|()| vec![0_u8; 3 + side]);
    let mut lost = 0;
    for _ in 0..side {
        rows.rotate_right(1);
        let [row, first, second, third] = &mut rows;
        for (((own, a), b), c) in
            row[3..].iter_mut().zip(&first[1..]).zip(&*second).zip(&third[2..])
        {
            *own = 1 ^ (a | b | c);
            lost += u64::from(*own);
        }
    }
    lost
}

/// The lost positions, where a move takes an odd amount from one of two stacks or the same even one from both.
pub fn odd(side: usize) -> u64 {
    // Whether each line holds a lost position, by the parity of its place there.
    let [mut columns, mut diagonals] = [side, 2 * side].map(|count| vec![[false; 2]; count]);
    let mut lost = 0;
    for a in 0..side {
        let mut row = [false; 2];
        for (b, (column, diagonal)) in
            columns.iter_mut().zip(&mut diagonals[side - a..]).enumerate()
        {
            if !(row[1 - b % 2] || column[1 - a % 2] || diagonal[a % 2]) {
                (row[b % 2], column[a % 2], diagonal[a % 2]) = (true, true, true);
                lost += 1;
            }
        }
    }
    lost
}
