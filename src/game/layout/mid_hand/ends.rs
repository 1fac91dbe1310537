//! The ends and the marks of a table, as people write them.

use super::Tip;
use crate::error::{Result, bail};
use crate::game::End;
use crate::game::layout::trains::no_such;
use crate::rules::Rules;
use crate::text::vocabulary::Meaning;
use crate::text::{excerpt, keyword};
use crate::tile::{Tile, is_blank, read_tile};

#[derive(Default)]
pub(crate) struct Ends {
    pub tips: Vec<Tip>,
    pub spinner: Option<Tile>,
}

impl Ends {
    /// Reads numbers or tiles, each of which may follow the name of its end, or the word `spinner`.
    pub fn read(text: &str, rules: &Rules) -> Result<Self> {
        let (mut ends, mut words) = (Self::default(), words(text));
        while let Some(word) = words.next() {
            let name = Some(word).filter(|word| word.starts_with(char::is_alphabetic));
            let Some(shown) = (if name.is_some() { words.next() } else { Some(word) }) else {
                bail!("`{}` needs the number that it shows, as in `{0}=5`", excerpt(word));
            };
            let (number, tile) = read_shown(shown, rules)?;
            let end = match name {
                None if rules.has_tree() => Some(End::on(number)),
                Some(name) if keyword(name) == "spinner" && rules.spinner => None,
                Some(name) => Some(end_named(name, rules)?),
                None => Some(ends.next_unnamed(rules)?),
            };
            match end {
                Some(end) if ends.at(end).is_some() && !rules.has_tree() => {
                    bail!("`{end}` is given twice")
                }
                Some(end) => ends.tips.push(Tip { end, number, tile }),
                None => ends.spinner = Some(Tile::of_halves(number, number)),
            }
        }
        Ok(ends)
    }

    pub fn at(&self, end: End) -> Option<&Tip> {
        self.tips.iter().find(|tip| tip.end == end)
    }

    fn next_unnamed(&self, rules: &Rules) -> Result<End> {
        let all = rules.ends();
        match all.iter().find(|&&end| self.at(end).is_none()) {
            _ if rules.has_trains() => bail!("name each train, as in `train0=5,mexican=12`"),
            Some(&end) => Ok(end),
            None => bail!("by these rules there are only {} of them", all.len()),
        }
    }
}

/// The trains in a list of their names, or of their owners' seats.
pub(crate) fn read_marks(text: &str, rules: &Rules) -> Result<Vec<End>> {
    let train = |word: &str| match word.parse::<u8>() {
        _ if !rules.has_trains() => bail!("by these rules there are no trains"),
        Ok(seat) => end_named(&format!("train{seat}"), rules),
        Err(_) => match end_named(word, rules)? {
            End::Mexican => bail!("the Mexican train is open to all, and takes no mark"),
            end => Ok(end),
        },
    };
    words(text).map(train).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c| is_blank(c) || ",;=".contains(c));
    words.filter(|word| !word.is_empty() && Meaning::of(word) != Some(Meaning::And))
}

fn end_named(name: &str, rules: &Rules) -> Result<End> {
    match name.parse()? {
        end if rules.ends().contains(&end) => Ok(end),
        end if rules.has_trains() => bail!("{}", no_such(end, rules.players)),
        end => bail!("by these rules there is no `{end}`"),
    }
}

/// A number; or a tile, with the number that it shows last.
fn read_shown(word: &str, rules: &Rules) -> Result<(u8, Option<Tile>)> {
    match word.parse::<u64>() {
        Ok(number) if number <= rules.set.into() => Ok((number as u8, None)),
        Ok(number) => bail!("no tile of a double-{} set shows {number}", rules.set),
        Err(_) => {
            let domino = read_tile(word, rules.set)?;
            Ok((domino.bottom(), Some(rules.tile(domino)?)))
        }
    }
}
