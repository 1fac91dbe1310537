//! The layout that has some tiles on the table, and shows some ends.

use super::ends::Ends;
use super::readings::{is_possible, question, settle};
use super::trails;
use crate::error::{Result, bail};
use crate::game::{End, Layout, Line, Tip, Trains};
use crate::inference::history::CHAIN_IS_OVER;
use crate::rules::{Opening, Rules};
use crate::text::counted;
use crate::tile::{Dashed, Tile, TileSet};

/// All that a player has said of the table, and of who has had a turn at it.
pub(super) struct Told<'a> {
    pub rules: &'a Rules,
    pub engine: Option<Tile>,
    /// With any engine.
    pub laid: TileSet,
    pub ends: &'a Ends,
    pub marked: &'a [End],
    pub hand: TileSet,
    /// From the player's own.
    pub sizes: &'a [usize],
    pub drawn: usize,
    pub is_first_turn: Option<bool>,
}

impl Told<'_> {
    pub fn layout(&self) -> Result<Layout> {
        match self.engine {
            Some(engine) => self.with_rows_from(Some(engine), |tips| self.trains(engine, tips)),
            None => self.line(),
        }
    }

    fn line(&self) -> Result<Layout> {
        let Self { rules, laid, ends, .. } = *self;
        if ends.at(End::Head).and(ends.at(End::Tail)).is_none() {
            bail!("the ends: give the numbers at both, as in `3,5`");
        }
        let doubles = (laid & TileSet::DOUBLES).only_if(rules.spinner);
        let spinners: Vec<Option<Tile>> = match ends.spinner {
            Some(spinner) if !laid.has(spinner) => {
                bail!("the spinner, {}, isn't on the table", TileSet::only(spinner))
            }
            None if !doubles.is_empty() => doubles.tiles().map(Some).collect(),
            named => vec![named],
        };
        let round = |&spinner: &_| self.with_rows_from(spinner, |tips| self.arms(spinner, tips));
        settle(
            spinners,
            round,
            |layout| self.gist(layout),
            |spinners| {
                let doubles: TileSet = spinners.iter().flatten().copied().collect();
                let number = spinners[0].map_or(0, Tile::high);
                let how = format!("say which, as in `spinner={number}`,");
                question("ends", format_args!("any of {doubles} could be the spinner; {how}"))
            },
        )
    }

    /// A line whose `tips` are its head, its tail, and any arms that have been started.
    fn arms(&self, spinner: Option<Tile>, tips: &[Tip]) -> Result<Layout> {
        let mut tips = tips.to_vec();
        tips.sort_by_key(|tip| tip.end);
        match spinner.filter(|&spinner| tips.iter().all(|tip| tip.tile != Some(spinner))) {
            Some(covered) => trails::check_round(covered, self.laid, &tips)?,
            None if self.ends.tips.len() > 2 => {
                bail!("there are more than two ends only once a spinner has a tile on both sides")
            }
            None => trails::check_line(self.laid, &tips)?,
        }
        Ok(Layout::Line(Line::mid_hand(self.rules, &tips, spinner, self.laid.len())))
    }

    /// Trains whose `tips` are those that have been started.
    fn trains(&self, engine: Tile, tips: &[Tip]) -> Result<Layout> {
        trails::check_round(engine, self.laid, tips)?;
        let played = (engine, self.laid - TileSet::only(engine));
        let opening = self.seats_yet_to_open(tips)?;
        let trains = Trains::mid_hand(self.rules, played, tips, self.marked, opening);
        if trains.is_chaining() && !self.hand.meets(trains.open()) {
            bail!("{CHAIN_IS_OVER}");
        }
        Ok(Layout::Trains(trains))
    }

    /// How many seats, from the player's, have yet to finish an opening chain.
    fn seats_yet_to_open(&self, tips: &[Tip]) -> Result<usize> {
        let Self { rules, marked, sizes, .. } = *self;
        if rules.opening != Opening::Chain {
            return Ok(0);
        }
        let tip_at = |end: End| tips.iter().find(|tip| tip.end == end);
        let (dealt, is_early) = (usize::from(rules.hand), tip_at(End::Mexican).is_none());
        // A first turn ends with a tile or a mark on the player's own train.
        let is_unused = |&seat: &usize| {
            tips.iter().map(|tip| &tip.end).chain(marked).all(|end| end.owner() != Some(seat))
        };
        let waiting = (1..rules.players()).take_while(is_unused).count();
        for seat in (0..rules.players()).filter(is_unused) {
            let unused = format!("`train{seat}` has no tile and no mark");
            if seat > waiting || !is_early {
                bail!("{unused}, but its owner must have had a turn; is a mark missing?");
            } else if !(dealt..=dealt + usize::from(seat == 0)).contains(&sizes[seat]) {
                let tiles = counted(dealt as u64, "tile");
                bail!(
                    "{unused}, so its owner should still hold the {tiles} dealt; is a mark missing?"
                );
            }
        }
        // The last to open may be laying a chain, or may have had every turn since on their own train.
        let is_from_one_turn = |tip: &Tip| {
            !marked.contains(&tip.end) && tip.end.owner().is_some_and(|seat| sizes[seat] <= dealt)
        };
        let could_be_chaining = self.drawn <= rules.players()
            && tips.iter().all(is_from_one_turn)
            && tip_at(End::Train0).is_some_and(|tip| self.hand.meets(TileSet::showing(tip.number)));
        let is_plainly_first = waiting > 0 || is_unused(&0);
        match self.is_first_turn {
            Some(false) if is_plainly_first => bail!("by the trains, this is your first turn"),
            Some(true) if !is_plainly_first && !could_be_chaining => {
                bail!("by the trains, your first turn is over")
            }
            _ if is_plainly_first && marked.contains(&End::Train0) => {
                bail!(
                    "your train is marked, but `train1` has no tile and no mark; is a mark missing?"
                )
            }
            None if !is_plainly_first && could_be_chaining => Err(question(
                "first-turn",
                "you could still be laying your opening chain; say whether this is your first turn",
            )),
            said => Ok(waiting + usize::from(said.unwrap_or(is_plainly_first))),
        }
    }

    /// Has `build` lay out the started ends. An arm or a train that shows the number of its
    /// `centre` may have no tile yet, or may have come back round to that number.
    fn with_rows_from(
        &self,
        centre: Option<Tile>,
        build: impl Fn(&[Tip]) -> Result<Layout>,
    ) -> Result<Layout> {
        let is_row = |tip: &Tip| tip.end > End::Tail;
        let mut tips = self.ends.tips.clone();
        tips.retain(|tip| !(is_row(tip) && centre.is_some() && tip.tile == centre));
        let is_unclear = |tip: &Tip| {
            is_row(tip) && tip.tile.is_none() && centre.is_some_and(|it| it.high() == tip.number)
        };
        let read = |tips: &Vec<Tip>| self.with_doubles(tips, centre, &build);
        // Whoever leaves out a row that has no tile has listed only those that have.
        let every_end = if self.engine.is_some() { self.rules.players() + 1 } else { 4 };
        if self.ends.tips.len() < every_end && is_possible(&read(&tips)) {
            return read(&tips);
        }
        let unclear: Vec<Tip> = tips.iter().copied().filter(is_unclear).collect();
        let only_some = |started: u32| {
            let is_started = |tip: &Tip| {
                unclear.iter().position(|it| it == tip).is_none_or(|nth| started >> nth & 1 == 1)
            };
            tips.iter().copied().filter(is_started).collect()
        };
        settle(
            (0..1 << unclear.len()).map(only_some),
            read,
            |it| self.gist(it),
            |_| {
                let ends: Vec<String> =
                    unclear.iter().map(|tip| format!("`{}`", tip.end)).collect();
                let (ends, Tip { end, number, .. }) = (ends.join(" or "), unclear[0]);
                let last = (self.laid & TileSet::showing(number)) - TileSet::DOUBLES;
                let other = last.lightest().map_or(0, |tile| tile.other_half(number));
                question(
                    "ends",
                    format_args!(
                        "{ends} could have no tile, or could have come back round to {number}; give its \
                 last tile, as in `{end}={other}-{number}`, or `{end}={number}-{number}` for none,"
                    ),
                )
            },
        )
    }

    /// Checks the tiles that `tips` name, and has `build` lay them out with each double that can lie nowhere but at an end.
    fn with_doubles(
        &self,
        tips: &[Tip],
        centre: Option<Tile>,
        build: &dyn Fn(&[Tip]) -> Result<Layout>,
    ) -> Result<Layout> {
        let (laid, mut tips) = (self.laid, tips.to_vec());
        let named = |tile: Tile| tips.iter().filter(|tip| tip.tile == Some(tile)).count();
        for tile in tips.iter().filter_map(|tip| tip.tile) {
            if !laid.has(tile) {
                bail!("{} is at an end, but the table doesn't list it", TileSet::only(tile));
            } else if named(tile) > 1 && laid.len() > 1 {
                bail!("{} can't be at two ends", TileSet::only(tile));
            }
        }
        if laid.len() == 1 {
            let double = (laid & TileSet::DOUBLES).lightest();
            tips.iter_mut().for_each(|tip| tip.tile = double.filter(|it| it.high() == tip.number));
            return build(&tips);
        }
        let places_for = |double: Tile| -> Vec<usize> {
            let is_free = |tip: &Tip| tip.number == double.high() && tip.tile.is_none();
            let may_end = |tip: &Tip| Some(double) != centre || tip.end <= End::Tail;
            (0..tips.len()).filter(|&at| is_free(&tips[at]) && may_end(&tips[at])).collect()
        };
        let has_to_end = |&double: &Tile| {
            let ends = tips.iter().filter(|tip| tip.number == double.high()).count();
            let joins = ((laid & TileSet::showing(double.high())) - TileSet::DOUBLES).len();
            // A spinner in the middle has a join for each of its arms too.
            let arms = if centre == Some(double) { tips.len() } else { 1 };
            named(double) == 0 && joins < ends + arms && !places_for(double).is_empty()
        };
        let Some(double) = (laid & TileSet::DOUBLES).tiles().find(has_to_end) else {
            return build(&tips);
        };
        let put_at = |&place: &usize| {
            let mut tips = tips.clone();
            tips[place].tile = Some(double);
            self.with_doubles(&tips, centre, build)
        };
        settle(
            places_for(double),
            put_at,
            |it| self.gist(it),
            |places| {
                let ([one, other], double) =
                    ([0, 1].map(|nth| tips[places[nth]].end), double.domino());
                question(
                    "ends",
                    format_args!(
                        "{} could lie at `{one}` or at `{other}`; write it whole where it does",
                        Dashed(double)
                    ),
                )
            },
        )
    }

    /// All of a `layout` that can change the advice.
    fn gist(&self, layout: &Layout) -> (Option<[(u8, u8, bool); 4]>, Option<u128>) {
        let describe = |line: &Line, end: End| {
            let (number, worth, is_bare_spinner) = line.describe(end);
            (number, worth * u8::from(self.rules.counts_ends()), is_bare_spinner)
        };
        let ends = [End::Head, End::Tail, End::Up, End::Down];
        let of_line = layout.line().map(|line| ends.map(|end| describe(line, end)));
        (of_line, layout.trains().map(Trains::signature))
    }
}
