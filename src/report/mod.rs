//! The pages and the verdict, as pure functions of results.

mod page;
pub(crate) mod verdict;

pub use page::ReviewPages;
pub(crate) use page::{html, sweep_html};
