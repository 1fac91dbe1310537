//! Where a comparison's test stands: the lead, the evidence, and what more games would do.

use super::{as_sentence, elo_text, name};
use crate::report::verdict;
use crate::stats::{Sample, Sprt, elo_of};
use crate::store::Manifest;
use crate::tournament::{Challenge, Results};

pub(super) struct Test {
    /// What the verdict says after its first clause, which is the page's finding.
    pub notes: Vec<String>,
    pub challenger: String,
    pub lead: String,
    /// Empty if the lead isn't finite.
    pub lead_interval: String,
    pub bounds: [String; 2],
    /// The log-likelihood ratio and its threshold, which only the tallies give.
    pub evidence: Option<(String, String)>,
}

impl Test {
    /// `None` unless the run is a comparison with results.
    pub fn new(manifest: &Manifest, results: &Results, sample: Option<&Sample>) -> Option<Self> {
        let plan = &manifest.settings.plan;
        let Challenge { challenger, test } = plan.comparison()?;
        let clauses = verdict::clauses(plan, manifest.verdict, results, sample)?;
        let [lead, lead_interval] = elo_text(&results.standing(challenger)?.score.map(elo_of));
        let evidence = |sample: &Sample| {
            let ratio = format!("{:+.2}", test.log_likelihood_ratio(sample)).replace('-', "−");
            (ratio, format!("{:.2}", Sprt::threshold(sample.rounds())))
        };
        Some(Self {
            notes: clauses[1..].iter().map(|clause| as_sentence(clause)).collect(),
            challenger: name(plan, challenger),
            lead,
            lead_interval,
            bounds: [test.elo0, test.elo1].map(|elo| format!("{elo:+}").replace('-', "−")),
            evidence: sample.map(evidence),
        })
    }
}
