use arrayvec::ArrayVec;

use super::seeds::SeedSequence;
use crate::error::{Result, bail};
use crate::rules::{MAX_SEATS, Rules};
use crate::text::counted;
use crate::tile::shuffle::fisher_yates;
use crate::tile::{Bracketed, Domino, MAX_TILES, Pile, Tile, TileSet};

/// Where every tile lies before a hand is played.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deal {
    /// By seat. Seats that aren't in the game hold nothing.
    pub hands: [TileSet; MAX_SEATS],
    /// Only the first `undealt` mean anything.
    boneyard: [Tile; MAX_TILES],
    undealt: u8,
}

impl Deal {
    /// `boneyard` lists the undealt tiles, next to be drawn first.
    #[inline]
    pub fn new(hands: [TileSet; MAX_SEATS], boneyard: &[Tile]) -> Self {
        let mut deal =
            Self { hands, boneyard: [Tile::default(); MAX_TILES], undealt: boneyard.len() as u8 };
        deal.boneyard[..boneyard.len()].copy_from_slice(boneyard);
        deal
    }

    /// A deal that someone wrote down for this `hand` of a game. It must hold each tile of the stack once.
    pub fn checked(rules: &Rules, hand: u32, hands: &[Pile], boneyard: &Pile) -> Result<Self> {
        if hands.len() != rules.players() {
            bail!("{} for {} players", counted(hands.len() as u64, "hand"), rules.players());
        }
        let mut missing = rules.stack(hand);
        let mut take = |pile: &Pile| -> Result<ArrayVec<Tile, MAX_TILES>> {
            let take_one = |&domino: &Domino| {
                let tile = rules.tile(domino)?;
                if rules.starting_double(hand) == Some(tile) {
                    bail!("{} is this hand's engine, so it isn't dealt", Bracketed(domino));
                } else if !missing.has(tile) {
                    bail!("{} is dealt twice", Bracketed(domino));
                }
                missing -= TileSet::only(tile);
                Ok(tile)
            };
            pile.iter().map(take_one).collect()
        };
        let mut held = [TileSet::EMPTY; MAX_SEATS];
        for (seat, hand) in hands.iter().enumerate() {
            held[seat] = take(hand)?.into_iter().collect();
        }
        let boneyard = take(boneyard)?;
        if !missing.is_empty() {
            bail!("missing from the deal: {missing}");
        }
        if let Some(seat) = hands.iter().position(|hand| hand.len() != usize::from(rules.hand)) {
            bail!(
                "seat {seat} is dealt {}, not {}",
                counted(hands[seat].len() as u64, "tile"),
                rules.hand
            );
        }
        Ok(Self::new(held, &boneyard))
    }

    #[inline]
    pub fn boneyard(&self) -> &[Tile] {
        &self.boneyard[..usize::from(self.undealt)]
    }

    #[inline]
    pub fn boneyard_mut(&mut self) -> &mut [Tile] {
        &mut self.boneyard[..usize::from(self.undealt)]
    }
}

/// Deals any hand of any round of a run.
#[derive(Clone, Debug)]
pub(crate) struct Dealer {
    rules: Rules,
    key: SeedSequence,
    /// Padded to the largest set.
    stack: [Tile; MAX_TILES],
}

impl Dealer {
    pub fn new(rules: Rules, seed: u64) -> Self {
        let mut pile = Pile::default();
        pile.new_stack(rules.set);
        let stack = std::array::from_fn(|place| {
            pile.get(place).copied().and_then(Tile::new).unwrap_or_default()
        });
        Self { rules, key: Self::key(seed), stack }
    }

    /// The same as a new one with this `seed`, but sooner.
    #[inline]
    pub fn reseeded(&self, seed: u64) -> Self {
        Self { key: Self::key(seed), ..self.clone() }
    }

    #[inline]
    fn key(seed: u64) -> SeedSequence {
        SeedSequence::new(seed, "deal")
    }

    /// A dealer whose deals serve only the game with these strategies in these seats.
    pub fn unpaired<'a>(&self, labels_by_seat: impl Iterator<Item = &'a str>) -> Self {
        Self { key: labels_by_seat.fold(self.key, SeedSequence::word), ..self.clone() }
    }

    /// A dealer whose deals serve only this `purpose`, so that no tournament has them.
    pub fn apart(self, purpose: &str) -> Self {
        Self { key: self.key.word(purpose), ..self }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What shuffles this hand.
    #[inline]
    pub fn seed(&self, round: u64, hand: u32) -> SeedSequence {
        self.key.hand(round, hand)
    }

    /// Shuffles a new stack, less any engine, as [`Pile::shuffle`] does. The boneyard comes off it first, then each hand.
    #[inline(always)]
    pub fn deal(&self, round: u64, hand: u32) -> Deal {
        let undealt = self.rules.boneyard_size();
        let mut deal = Deal {
            hands: [TileSet::EMPTY; MAX_SEATS],
            boneyard: self.stack,
            undealt: undealt as u8,
        };
        if let Some(engine) = self.rules.starting_double(hand) {
            let place = self.stack.iter().position(|&tile| tile == engine).unwrap_or_default();
            deal.boneyard.copy_within(place + 1.., place);
        }
        let pile = &mut deal.boneyard[..self.rules.stack_size()];
        fisher_yates(pile, &mut self.seed(round, hand).rng());
        let (mut dealt, size) = (&pile[undealt..], usize::from(self.rules.hand));
        for hand in &mut deal.hands[..self.rules.players()] {
            *hand = dealt[..size].iter().copied().collect();
            dealt = &dealt[size..];
        }
        deal
    }
}
