//! `run.json`: all that a rerun needs, and how far this run got.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::disk::check_all_regular;
use super::versioned::{FORMAT_VERSION, read_versioned};
use super::{MANIFEST, Settings};
use crate::error::Result;
use crate::input::read_bytes;
use crate::stats::{Estimate, Verdict};
use crate::strategy::Spec;
use crate::strategy::learned::{MOST_MIB, name_of_copy};
use crate::tournament::{Progress, Results};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manifest {
    version: u64,
    /// The version of the program that last wrote it.
    pub program: String,
    pub status: Status,
    /// Over all pairings.
    pub games_played: u64,
    /// The score of the side that led, once there are results.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub leader_score: Option<Estimate>,
    /// What a comparison found, once it is complete.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    #[serde(flatten)]
    pub settings: Settings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Status {
    /// Still running, or stopped early.
    Partial,
    Complete,
}

impl Manifest {
    /// The manifest of a run that has no results yet.
    pub(super) fn new(settings: Settings, games_played: u64) -> Self {
        let program = env!("CARGO_PKG_VERSION").to_owned();
        let (leader_score, verdict) = (None, None);
        Self {
            version: FORMAT_VERSION,
            program,
            status: Status::Partial,
            games_played,
            leader_score,
            verdict,
            settings,
        }
    }

    pub fn with_results(settings: &Settings, progress: &Progress, results: &Results) -> Self {
        let (plan, is_complete) = (&settings.plan, progress.is_complete(&settings.plan));
        Self {
            status: if is_complete { Status::Complete } else { Status::Partial },
            leader_score: (!results.standings.is_empty()).then_some(results.leader_score),
            verdict: plan.comparison().filter(|_| is_complete).map(|_| progress.verdict(plan)),
            ..Self::new(settings.clone(), progress.games(plan))
        }
    }

    /// Whether it is complete, with at least so many `games` a pairing.
    pub fn has_played(&self, games: u64) -> bool {
        self.status == Status::Complete && self.settings.plan.games >= games
    }

    pub fn read(folder: &Path) -> Result<Self> {
        check_all_regular(folder)?;
        let path = folder.join(MANIFEST);
        let mut manifest: Self = read_versioned(&path)?;
        manifest.settings.plan.check().map_err(|error| error.at(path.display()))?;
        manifest.settings.plan.strategies.iter_mut().for_each(|spec| read_networks(spec, folder));
        Ok(manifest)
    }

    pub(super) fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a manifest is plain data") + "\n"
    }
}

/// A copy that is missing or changed matters only to a run that goes on, which then says so.
fn read_networks(spec: &mut Spec, folder: &Path) {
    let read = |name: &str| {
        read_bytes(&folder.join(name), MOST_MIB).ok().filter(|it| name_of_copy(it) == name)
    };
    spec.network = spec.network_copy().and_then(read);
    spec.members.iter_mut().for_each(|member| read_networks(member, folder));
}
