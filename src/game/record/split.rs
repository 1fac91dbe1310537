//! Finds where each record starts and ends, whether there is one a line or an array of them.

use std::io::BufRead;

use crate::error::{Error, Result, bail};

const MAX_MIB: usize = 1;
const DEEPEST: usize = 32;

static IS_PLAIN: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < table.len() {
        table[byte] = !matches!(byte as u8, b'{' | b'}' | b'[' | b']' | b'\\' | b'\r' | b'\n');
        byte += 1;
    }
    table
};

/// Cuts a stream into the text of its top-level JSON objects, holding one at a time.
pub(super) struct Splitter<R> {
    input: R,
    scan: Scan,
}

#[derive(Default)]
struct Scan {
    /// The record so far.
    text: Vec<u8>,
    lines_ended: u64,
    first_line: u64,
    previous: u8,
    depth: usize,
    in_string: bool,
    escaped: bool,
    in_array: bool,
}

impl<R: BufRead> Splitter<R> {
    pub fn new(input: R) -> Self {
        Self { input, scan: Scan::default() }
    }

    /// The line on which the latest record starts, or on which something else was found.
    pub fn line(&self) -> u64 {
        self.scan.first_line
    }

    pub fn is_within_record(&self) -> bool {
        self.scan.depth > 0
    }

    /// The next record, or `None` at the end of the input.
    pub fn next_text(&mut self) -> Result<Option<&[u8]>> {
        self.scan.text.clear();
        loop {
            let chunk = self.input.fill_buf().map_err(Error::unreadable)?;
            if chunk.is_empty() {
                return self.scan.finish().map(|()| None);
            }
            let (used, is_whole) = self.scan.take(chunk)?;
            self.input.consume(used);
            if is_whole {
                return Ok(Some(&self.scan.text));
            }
        }
    }
}

impl Scan {
    /// Tells how many bytes it used, and whether they completed a record.
    fn take(&mut self, chunk: &[u8]) -> Result<(usize, bool)> {
        let mut rest = chunk;
        while let [byte, after @ ..] = self.past_plain(rest) {
            let ends_line = *byte == b'\r' || *byte == b'\n' && self.previous != b'\r';
            self.lines_ended += u64::from(ends_line);
            (self.previous, rest) = (*byte, after);
            if self.depth == 0 {
                self.between_records(*byte)?;
            } else if self.within_record(*byte)? {
                return Ok((chunk.len() - rest.len(), true));
            }
        }
        Ok((chunk.len(), false))
    }

    /// Takes the bytes of a record that can do no more than open or close a string, but never the last of the `rest`.
    #[inline]
    fn past_plain<'a>(&mut self, rest: &'a [u8]) -> &'a [u8] {
        let (true, [run @ .., _]) = (self.depth > 0 && !self.escaped, rest) else { return rest };
        let mut in_string = self.in_string;
        let plain = run.iter().take_while(|&&byte| IS_PLAIN[usize::from(byte)]);
        let (plain, rest) =
            rest.split_at(plain.inspect(|&&byte| in_string ^= byte == b'"').count());
        self.text.extend_from_slice(plain);
        (self.in_string, self.previous) = (in_string, *plain.last().unwrap_or(&self.previous));
        rest
    }

    fn between_records(&mut self, byte: u8) -> Result<()> {
        // Joining files leaves their byte order marks in the middle.
        if byte.is_ascii_whitespace() || "\u{feff},".as_bytes().contains(&byte) {
            return Ok(());
        }
        self.first_line = self.lines_ended + 1;
        match (byte, self.in_array) {
            (b'{', _) => {
                self.text.push(byte);
                self.depth = 1;
            }
            (b'[', false) | (b']', true) => self.in_array = !self.in_array,
            (b'[', true) => bail!("arrays are nested, but records may only be in one array"),
            _ => bail!("a record is JSON that starts with `{{`, not `{}`", byte.escape_ascii()),
        }
        Ok(())
    }

    fn within_record(&mut self, byte: u8) -> Result<bool> {
        self.text.push(byte);
        match (self.in_string, byte) {
            (true, b'\n' | b'\r') => {
                bail!("the record is cut off, or lacks a quote, on line {}", self.lines_ended)
            }
            (true, _) if self.escaped => self.escaped = false,
            (true, b'\\') => self.escaped = true,
            (_, b'"') => self.in_string = !self.in_string,
            (false, b'{' | b'[') => self.depth += 1,
            (false, b'}' | b']') => self.depth -= 1,
            _ => {}
        }
        if self.depth > DEEPEST {
            bail!("the record is nested deeper than the limit of {DEEPEST} levels");
        } else if self.text.len() > MAX_MIB << 20 {
            self.check_syntax_so_far()?;
            bail!("the record is larger than the limit of {MAX_MIB} MiB");
        }
        Ok(self.depth == 0)
    }

    fn finish(&self) -> Result<()> {
        if self.depth > 0 {
            self.check_syntax_so_far()?;
            bail!("the record is cut off by the end of the input");
        } else if self.in_array {
            bail!("the array of records is cut off: it has no closing `]`");
        }
        Ok(())
    }

    /// A record that lacks a bracket swallows those after it, so look for where it went wrong.
    fn check_syntax_so_far(&self) -> Result<()> {
        match serde_json::from_slice::<serde::de::IgnoredAny>(&self.text) {
            Err(error) if !error.is_eof() => {
                bail!("the record is cut off or {}", not_json(&error, self.first_line))
            }
            _ => Ok(()),
        }
    }
}

/// Words a syntax error with the line of the file, rather than that of the record.
pub(super) fn not_json(error: &serde_json::Error, first_line: u64) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    match error.line() as u64 {
        0 | 1 => format!("not valid JSON: {cause} at character {}", error.column()),
        line => format!("not valid JSON: {cause} on line {}", first_line + line - 1),
    }
}
