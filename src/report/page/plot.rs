//! Each strategy's score, with its interval, against the values of a fact or a rule.

use super::chart::{Scale, Tick};
use super::percent;
use crate::stats::Estimate;

/// How many colours the style sheet has. A larger field is drawn in several plots.
const COLOURS: usize = 6;
const MAX_NUMBER_LABELS: usize = 10;
/// About how many characters fit along a plot on a phone, and on a page at its full width.
const ROOM: [usize; 2] = [30, 90];

/// Every strategy's score at one value.
pub(super) struct Column {
    pub value: String,
    /// The score of one that is as good as the others.
    pub level: f64,
    pub scores: Vec<Option<Score>>,
}

#[derive(Clone, Copy)]
pub(super) struct Score {
    pub estimate: Estimate,
    /// A score that isn't drawn is in the table alone.
    pub is_drawn: bool,
}

pub(super) struct Plots {
    pub axis: String,
    pub ticks: Vec<Tick>,
    pub labels: Vec<Tick>,
    /// Where each stretch of the line at a level score starts and ends, and how far down it is.
    pub levels: Vec<(String, String, String)>,
    /// Whether the values are numbers, so that a strategy's points are joined.
    pub is_numeric: bool,
    /// Where the labels are turned so as not to meet, as a class of the style sheet.
    pub crowding: &'static str,
    /// In characters.
    pub widest_label: usize,
    pub drawn: Vec<Vec<Series>>,
    pub names: Vec<String>,
    /// The table: each value with each strategy's score and interval.
    pub rows: Vec<(String, Vec<(String, String)>)>,
}

pub(super) struct Series {
    pub name: String,
    pub points: Vec<Point>,
}

pub(super) struct Point {
    pub x: String,
    pub y: String,
    pub low: String,
    pub high: String,
    pub title: String,
}

/// A scale for all that is drawn of `columns`.
pub(super) fn scale_of<'a>(columns: impl Iterator<Item = &'a Column> + Clone) -> Scale {
    let mut levels = columns.clone().map(|column| column.level);
    let (first, scores) = (levels.next(), columns.flat_map(Column::drawn).map(|(_, score)| score));
    Scale::covering(scores.chain(levels.map(Estimate::exact)), first.unwrap_or_default())
}

impl Column {
    /// The scores that are drawn, each with its strategy.
    fn drawn(&self) -> impl Iterator<Item = (usize, Estimate)> {
        let drawn = |(strategy, score): (usize, &Option<Score>)| {
            score.filter(|score| score.is_drawn).map(|score| (strategy, score.estimate))
        };
        self.scores.iter().enumerate().filter_map(drawn)
    }

    fn row(&self) -> (String, Vec<(String, String)>) {
        let cell = |score: &Option<Score>| match score {
            Some(Score { estimate, .. }) => (estimate.percent_text(), estimate.interval_text()),
            None => ("–".to_owned(), String::new()),
        };
        (self.value.clone(), self.scores.iter().map(cell).collect())
    }
}

impl Plots {
    pub fn new(axis: &str, names: Vec<String>, all: &[Column], scale: Scale) -> Self {
        let columns: Vec<&Column> = all.iter().filter(|it| it.drawn().next().is_some()).collect();
        let across = |column: usize, within: f64| {
            percent((column as f64 + within) / columns.len() as f64, 2)
        };
        let is_numeric =
            columns.iter().all(|column| column.value.trim_end_matches('*').parse::<u64>().is_ok());
        let every = if is_numeric { columns.len().div_ceil(MAX_NUMBER_LABELS).max(1) } else { 1 };
        let label = |(at, column): (usize, &&Column)| Tick {
            place: across(at, 0.5),
            label: column.value.clone(),
        };
        let labels: Vec<Tick> = columns.iter().enumerate().step_by(every).map(label).collect();
        let widest = labels.iter().map(|tick| tick.label.chars().count()).max().unwrap_or(0);

        let mut drawn: Vec<Vec<Series>> = (names.chunks(COLOURS))
            .map(|names| {
                names.iter().map(|name| Series { name: name.clone(), points: Vec::new() }).collect()
            })
            .collect();
        for (at, column) in columns.iter().enumerate() {
            for (strategy, score) in column.drawn() {
                let (plot, nth) = (&mut drawn[strategy / COLOURS], strategy % COLOURS);
                // The points stand a little apart, so that no whisker hides another.
                let aside = (nth as f64 - (plot.len() - 1) as f64 / 2.0)
                    * (0.01 * columns.len() as f64).min(0.12);
                let [y, low, high] = [score.value, score.low, score.high].map(|it| scale.down(it));
                let title =
                    format!("{} at {}: {}", names[strategy], column.value, score.with_interval());
                plot[nth].points.push(Point { x: across(at, 0.5 + aside), y, low, high, title });
            }
        }
        let mut start = 0;
        let stretch = |alike: &[&Column]| {
            let from = across(start, 0.0);
            start += alike.len();
            (from, across(start, 0.0), scale.down(alike[0].level))
        };
        Self {
            axis: axis.to_owned(),
            ticks: scale.ticks(Scale::down),
            crowding: match labels.len() * (widest + 1) {
                needed if needed > ROOM[1] => "crowded",
                needed if needed > ROOM[0] => "tight",
                _ => "roomy",
            },
            widest_label: widest,
            labels,
            levels: columns.chunk_by(|one, next| one.level == next.level).map(stretch).collect(),
            is_numeric,
            drawn,
            names,
            rows: all.iter().map(Column::row).collect(),
        }
    }
}
