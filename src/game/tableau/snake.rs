//! One arm of a line, which winds to and fro in lanes that are as wide as a double is long.
//!
//! On a plain line the head winds up from the lead, and the tail down. Where there is to be a spinner, the line
//! runs straight up and down until that comes. So it lies in the middle, and each of its four arms has a quarter of the table.

use std::ops::RangeInclusive;

const LEFT: i32 = -1;
const RIGHT: i32 = 1;
const UP: i32 = -1;
const DOWN: i32 = 1;

/// The centres of a tile's halves.
type Halves = [[i32; 2]; 2];

pub(super) struct Snake {
    /// The centre of its last half, or of a double that lies across it.
    x: i32,
    y: i32,
    /// Which way this lane goes, and which way the next one lies.
    across: i32,
    onward: i32,
    /// Where the centre of a half may be.
    edges: RangeInclusive<i32>,
    last: Last,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    InLane,
    /// It stands on end, and the next tile starts a lane.
    Upright,
    /// The next tile has to stand on end, to get clear of the side arms.
    Spinner,
}

impl Snake {
    /// The lead, and then the head and the tail.
    pub fn from_lead(is_double: bool, awaits_spinner: bool, reach: i32) -> (Halves, Vec<Self>) {
        let snake = |way: i32| {
            let tip = way * i32::from(!is_double);
            let (last, edges) = (
                if is_double { Last::Spinner } else { Last::Upright },
                if way == UP { 0..=reach } else { -reach..=0 },
            );
            match awaits_spinner {
                true => Self { x: 0, y: tip, across: -way, onward: way, edges, last },
                false => Self::in_lane([tip, 0], way, way, -reach..=reach),
            }
        };
        let halves =
            if is_double == awaits_spinner { [[-1, 0], [1, 0]] } else { [[0, -1], [0, 1]] };
        (halves, vec![snake(UP), snake(DOWN)])
    }

    /// The arms `up` and `down`, which leave the spinner sideways and then wind that way.
    pub fn from_spinner([left, right]: Halves, reach: i32) -> [Self; 2] {
        [Self::in_lane(left, LEFT, UP, -reach..=-3), Self::in_lane(right, RIGHT, DOWN, 3..=reach)]
    }

    fn in_lane([x, y]: [i32; 2], across: i32, onward: i32, edges: RangeInclusive<i32>) -> Self {
        Self { x, y, across, onward, edges, last: Last::InLane }
    }

    /// Where the next tile's inner half goes.
    pub fn next(&self) -> [i32; 2] {
        match self.last {
            Last::InLane => [self.x + 2 * self.across, self.y],
            Last::Upright | Last::Spinner => [self.x, self.y + 2 * self.onward],
        }
    }

    /// Lays one more tile, with its inner half first.
    pub fn lay(&mut self, is_double: bool, awaits_spinner: bool) -> Halves {
        let [x, y] = self.next();
        let (along, on_end) = ([x + 2 * self.across, y], [x, y + 2 * self.onward]);
        // A lane always keeps room for the tile that turns its corner.
        let has_room = self.edges.contains(&(x + if is_double { 2 } else { 4 } * self.across));
        let (halves, tip, last) = match self.last {
            _ if awaits_spinner && is_double => ([[x - 1, y], [x + 1, y]], [x, y], Last::Spinner),
            last if awaits_spinner || last == Last::Spinner => {
                ([[x, y], on_end], on_end, Last::Upright)
            }
            Last::InLane if !has_room => {
                self.across = -self.across;
                ([[x, y], on_end], on_end, Last::Upright)
            }
            Last::InLane if is_double => ([[x, y - 1], [x, y + 1]], [x, y], Last::InLane),
            _ => ([[x, y], along], along, Last::InLane),
        };
        ([self.x, self.y], self.last) = (tip, last);
        halves
    }
}
