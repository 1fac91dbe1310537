//! What a player leaves unsaid may be read in several ways. Where those differ, the player is asked.

use crate::error::{Error, Remedy, Result};

/// An error that asks for more, which the `option` of this name can give.
pub(crate) fn question(option: &'static str, message: impl std::fmt::Display) -> Error {
    Error::input(message).try_to(Remedy::Tell(option))
}

/// Tries each of the `guesses`, of which there is at least one, and keeps those that could be true.
///
/// If they differ in what `matters`, it fails with what `ask` makes of them. If there are none, it fails as the first guess did.
pub(crate) fn settle<G, T, K: PartialEq>(
    guesses: impl IntoIterator<Item = G>,
    read: impl Fn(&G) -> Result<T>,
    matters: impl Fn(&T) -> K,
    ask: impl FnOnce(&[G]) -> Error,
) -> Result<T> {
    let (possible, refuted): (Vec<_>, Vec<_>) =
        guesses.into_iter().map(|guess| (read(&guess), guess)).partition(|it| is_possible(&it.0));
    if possible.is_empty() {
        return refuted.into_iter().next().expect("there is a guess").0;
    }
    let (mut readings, guesses): (Vec<_>, Vec<_>) = possible.into_iter().unzip();
    let agree =
        |pair: &[Result<T>]| pair[0].as_ref().map(&matters) == pair[1].as_ref().map(&matters);
    if readings.windows(2).all(agree) { readings.swap_remove(0) } else { Err(ask(&guesses)) }
}

/// A reading that only raises another question could still be true.
pub(super) fn is_possible<T>(reading: &Result<T>) -> bool {
    reading.as_ref().err().is_none_or(|error| error.remedy().is_some())
}
