//! Where the points of a review's chart lie.

use super::super::chart::{Scale, Tick};
use super::super::percent;
use crate::coach::review::{Mark, Point};
use crate::stats::Estimate;

pub(super) struct ChanceChart<'a> {
    pub ticks: Vec<Tick>,
    /// How far down a level chance is.
    pub level: String,
    /// That of each point's column, all of which is its link.
    pub width: String,
    pub points: Vec<Placed<'a>>,
}

pub(super) struct Placed<'a> {
    pub left: String,
    pub x: String,
    pub y: String,
    pub point: &'a Point,
}

impl<'a> ChanceChart<'a> {
    pub fn new(points: &'a [Point], even: f64) -> Self {
        let scale = Scale::covering(points.iter().map(|it| Estimate::exact(it.chance)), even);
        let across = |place: f64| percent(place / points.len() as f64, 2);
        let placed = |(point, place): (&'a Point, u32)| Placed {
            left: across(place.into()),
            x: across(f64::from(place) + 0.5),
            y: scale.down(point.chance),
            point,
        };
        Self {
            ticks: scale.ticks(Scale::down),
            level: scale.down(even),
            width: across(1.0),
            points: points.iter().zip(0..).map(placed).collect(),
        }
    }

    pub fn has(&self, mark: Mark) -> bool {
        self.points.iter().any(|it| it.point.mark == mark)
    }
}
