//! Lines of JSON.

use serde::{Serialize, Serializer};

/// A list that is written as its items are made, and so is never stored.
pub(crate) struct Listed<F>(pub F);

impl<F: Fn() -> Items, Items: Iterator<Item: Serialize>> Serialize for Listed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// A record or a decision as one line, without its end.
pub(crate) fn json_line(plain_data: &impl Serialize) -> String {
    // Nearly all fit, and to grow a line takes about as long as to write it.
    let mut line = Vec::with_capacity(1000);
    serde_json::to_writer(&mut line, plain_data).expect("it is plain data");
    String::from_utf8(line).expect("JSON is UTF-8")
}
