//! A stream of records, read one at a time.

use std::io::Read;
use std::path::Path;

use super::fields::Fields;
use super::parsed::Record;
use super::place::Place;
use super::split::{Splitter, not_json};
use crate::error::{Error, Result};
use crate::input::{decoded, open};

impl Record {
    /// Reads records one at a time: one a line, over several lines, or in a JSON array.
    ///
    /// An error means that the input is unreadable: it names the line, and is the last item. An
    /// input with no records gives one.
    pub fn read(input: impl Read) -> impl Iterator<Item = Result<Self, Error>> {
        until_one_fails(texts(input).map(parse))
    }

    /// [Reads](Self::read) a file, or standard input for `-`.
    pub fn open<P: AsRef<Path>>(
        path: P,
    ) -> Result<impl Iterator<Item = Result<Self, Error>> + use<P>, Error> {
        open(path.as_ref()).map(Self::read)
    }

    /// The same for records that will all be checked. It reads ahead, so that the `threads` can share most of that work.
    #[cfg(feature = "cli")]
    pub(crate) fn open_to_check(
        path: &Path,
        threads: crate::threads::Threads,
    ) -> Result<impl Iterator<Item = Result<Self>> + use<>> {
        const BYTES_AHEAD: usize = 1 << 18;
        let (mut texts, queue) = (texts(open(path)?), threads.start()?);
        let batches = std::iter::from_fn(move || {
            let (mut batch, mut bytes) = (Vec::new(), 0);
            while bytes < BYTES_AHEAD
                && let Some(text) = texts.next()
            {
                bytes += text.as_ref().map_or(0, |(_, text)| text.len());
                batch.push(text);
            }
            let replay = |text| parse(text).inspect(|record| _ = record.replayed());
            (!batch.is_empty()).then(|| queue.map(batch, replay))
        });
        Ok(until_one_fails(batches.flatten()))
    }
}

/// Each record's place and text.
fn texts(input: impl Read) -> impl Iterator<Item = Result<(Place, Vec<u8>)>> {
    let (mut splitter, mut last) = (Splitter::new(decoded(input)), Place::default());
    until_one_fails(std::iter::from_fn(move || {
        let text = splitter.next_text().map(|text| text.map(Vec::from));
        let line = splitter.line().max(1);
        last = Place { line, record: last.record + 1, shares_line: line == last.line };
        match text {
            Ok(None) if last.record == 1 => Some(Err(Error::input("holds no records"))),
            Ok(text) => Some(Ok((last, text?))),
            Err(error) if splitter.is_within_record() => Some(Err(error.at(last))),
            Err(error) => Some(Err(error.at(format_args!("line {line}")))),
        }
    }))
}

fn parse(text: Result<(Place, Vec<u8>)>) -> Result<Record> {
    let (place, text) = text?;
    let text = String::from_utf8_lossy(&text);
    let json =
        serde_json::from_str(&text).map_err(|error| Error::input(not_json(&error, place.line)));
    json.and_then(|json| Record::new(place, &Fields::new(json)?)).map_err(|error| error.at(place))
}

/// The first error is the last item, and nothing is read after it.
fn until_one_fails<T>(
    mut items: impl Iterator<Item = Result<T>>,
) -> impl Iterator<Item = Result<T>> {
    let mut has_failed = false;
    std::iter::from_fn(move || {
        if has_failed { None } else { items.next().inspect(|it| has_failed = it.is_err()) }
    })
}
