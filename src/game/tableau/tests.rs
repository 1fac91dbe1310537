use super::*;
use crate::game::seeds::PlayerSeed;
use crate::game::testing::{random_table, rules};
use crate::rules::Rules;
use crate::tile::TileSet;

fn gaps([x, y]: Point, [other_x, other_y]: Point) -> [i32; 2] {
    let mut gaps = [(x - other_x).abs(), (y - other_y).abs()];
    gaps.sort();
    gaps
}

/// Whether two squares share some of an edge.
fn touch(one: Point, other: Point) -> bool {
    matches!(gaps(one, other), [0 | 1, 2])
}

/// Where `tile` shows `number` in a `panel`.
fn places(panel: &Panel, tile: Domino, number: u8) -> Vec<Point> {
    let placed = panel.tiles.iter().find(|it| it.domino == tile).unwrap();
    let halves = [placed.domino.top(), placed.domino.bottom()].into_iter().zip(placed.halves);
    halves.filter(|&(shown, _)| shown == number).map(|(_, place)| place).collect()
}

/// Checks a `panel` against the `rows` of tiles that the rules say meet, each of which may lead to an end.
fn check(panel: &Panel, rows: &[(Vec<Domino>, Option<&OpenEnd>)]) {
    let squares: Vec<Point> = panel
        .tiles
        .iter()
        .flat_map(|it| it.halves)
        .chain(panel.ends.iter().map(|it| it.at))
        .collect();
    for (place, &square) in squares.iter().enumerate() {
        assert!(squares[..place].iter().all(|&other| gaps(square, other)[1] >= 2), "{panel:?}");
    }
    assert!(panel.tiles.iter().all(|it| gaps(it.halves[0], it.halves[1]) == [0, 2]));
    for (row, end) in rows {
        let meets = |inner: &Domino, outer: &[Point]| {
            places(panel, *inner, inner.bottom())
                .iter()
                .any(|&one| outer.iter().any(|&it| touch(one, it)))
        };
        for pair in row.windows(2) {
            assert!(
                meets(&pair[0], &places(panel, pair[1], pair[0].bottom())),
                "{pair:?} {panel:?}"
            );
        }
        if let Some((last, end)) = row.last().zip(*end) {
            assert!(last.bottom() == end.number && meets(last, &[end.at]), "{end:?} {panel:?}");
        }
    }
}

#[test]
fn tiles_never_overlap_meet_at_their_numbers_and_stay_where_they_are() {
    let presets = Rules::presets().map(|(name, _)| name);
    let harder = ["all-fives lead=any", "all-fives lead=any set=12 hand=45", "chicken-foot toes=0"];
    for (text, seed) in presets.chain(harder).flat_map(|text| (0..12).map(move |seed| (text, seed)))
    {
        let (whole, width) = (random_table(&rules(text), seed, 200), 24 + 2 * seed as u8);
        let mut earlier: Vec<Panel> = Vec::new();
        for table in (0..=whole.history().len()).map(|events| whole.rewound(events)) {
            let view = View::of_seat(&table, 0, PlayerSeed::default());
            let (panels, branches) = (view.tableau(width), view.branches());
            for (place, panel) in panels.iter().enumerate() {
                let rows: Vec<_> = match branches.get(place) {
                    Some(branch) => vec![(branch.clone(), panel.ends.first())],
                    None => panel.ends.iter().map(|it| (view.tiles_to(it.end), Some(it))).collect(),
                };
                check(panel, &rows);
                let [left, _, across, _] = panel.bounds();
                assert!(
                    view.engine().is_some()
                        || left.abs().max(left + across) <= i32::from(width / 2)
                );
            }
            let tiles = panels.iter().flat_map(|it| &it.tiles).map(|it| it.domino);
            // Each row starts with the double that it branches from.
            let tiles = std::collections::BTreeSet::from_iter(tiles);
            assert_eq!(TileSet::from_dominoes(tiles).unwrap(), view.laid(), "{text}");
            let owed = view.foot().map_or(0, |foot| foot.owed.into());
            assert_eq!(panels.iter().flat_map(|it| &it.ends).count(), view.ends().count() + owed);
            assert!(earlier.len() <= panels.len());
            assert!(
                earlier.iter().zip(&panels).all(|(old, new)| new.tiles.starts_with(&old.tiles)),
                "{text}"
            );
            earlier = panels;
        }
    }
}

#[test]
fn a_late_spinner_lies_in_the_middle_with_an_open_end_on_each_side() {
    let hands = ["1-4 4-5 1-2", "4-4 0-0 6-6"];
    let table = crate::game::testing::table(
        "all-fives hand=3 lead=any",
        &hands,
        "",
        "1-4, 4-4 tail, 4-5 tail",
    );
    let line = table.view(PlayerSeed::default()).tableau(30).remove(0);
    assert_eq!((line.tiles[1].is_spinner, line.tiles[1].halves), (true, [[-1, 3], [1, 3]]));
    assert_eq!(
        Vec::from_iter(line.ends.iter().map(|it| it.at)),
        [[0, -3], [0, 9], [-3, 3], [3, 3]]
    );
}

#[test]
fn nearly_every_line_fits_the_table_that_is_chosen_for_it() {
    for (text, shape) in [("classic", 1.0), ("cuban", 2.0), ("all-fives", 1.0)] {
        let [width, height] = rules(text).table_size(shape);
        let is_too_tall = |&seed: &u64| {
            let table = random_table(&rules(text), seed, 200);
            let line = View::of_seat(&table, 0, PlayerSeed::default()).tableau(width).remove(0);
            let [_, top, _, down] = line.bounds();
            2 * (top + down).max(-top) > height.into()
        };
        assert!((1..=1000).filter(is_too_tall).count() <= 5, "{text}");
        assert!(width.max(height) <= 64, "{text}: {width} by {height}");
    }
}
