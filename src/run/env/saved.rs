//! An environment as bytes: a line of JSON, and then the networks of its opponents and its partner.

use serde::{Deserialize, Serialize};

use super::Env;
use crate::engine::SavedSlot;
use crate::error::{Error, Result, bail};
use crate::rules::Rules;
use crate::run::entrant::{Entrant, Source};
use crate::strategy::Spec;
use crate::text::excerpt;

/// The version that this program writes, and that it reads.
const FORMAT_VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Saved {
    version: u64,
    rules: Rules,
    games: usize,
    seed: u64,
    threads: usize,
    forfeits: bool,
    opponents: Vec<Spec>,
    partner: Option<Spec>,
    /// For each player among those, the length of its network, or 0.
    networks: Vec<usize>,
    in_progress: bool,
    /// None before the first reset.
    slots: Vec<SavedSlot>,
}

impl Env {
    /// Its settings, its opponents, its partner and its games in progress, for [`from_bytes`](Self::from_bytes).
    ///
    /// The games that have ended take no room.
    pub fn to_bytes(&self) -> Vec<u8> {
        let players = self.setup.others().flat_map(|it| it.spec.players());
        let networks: Vec<&[u8]> = players.map(|it| it.network.as_deref().unwrap_or(&[])).collect();
        let in_progress = self.check_started().is_ok();
        let saved = Saved {
            version: FORMAT_VERSION,
            rules: self.setup.rules,
            games: self.games,
            seed: self.seed,
            threads: self.most_threads,
            forfeits: self.forfeits,
            opponents: self.setup.opponents.iter().map(|it| it.spec.clone()).collect(),
            partner: self.setup.partner.as_ref().map(|it| it.spec.clone()),
            networks: networks.iter().map(|it| it.len()).collect(),
            in_progress,
            slots: self.slots.iter().flat_map(|it| it.save(in_progress)).collect(),
        };
        let line = serde_json::to_string(&saved).expect("it is plain data") + "\n";
        [line.as_bytes(), &networks.concat()].concat()
    }

    /// One that goes on just as the one that gave these `bytes` would. It reads no file.
    ///
    /// A policy, a bot or a strategy of your own can't be saved, so it is found by its label among `own`.
    /// Different ones therefore need different labels.
    ///
    /// ```
    /// use boneyard::{Env, Rules};
    ///
    /// let mut env = Env::new(Rules::default(), 1, 0)?;
    /// env.reset(None, &mut vec![0.0; env.encoder().observation_size()])?;
    /// let copy = Env::from_bytes(&env.to_bytes(), &[])?;
    /// assert!(copy.game(0)?.moves().eq(env.game(0)?.moves()));
    /// # Ok::<(), boneyard::Error>(())
    /// ```
    pub fn from_bytes(bytes: &[u8], own: &[Entrant]) -> Result<Self, Error> {
        restore(bytes, own).map_err(|error| error.at("can't restore the environment"))
    }
}

fn restore(bytes: &[u8], own: &[Entrant]) -> Result<Env> {
    let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
    let (line, mut rest) = (parts.next().unwrap_or(&[]), parts.next().unwrap_or(&[]));
    let saved: Saved = serde_json::from_slice(line).map_err(Error::unreadable)?;
    if saved.version != FORMAT_VERSION {
        bail!("it has format version {}, but this boneyard reads {FORMAT_VERSION}", saved.version);
    }
    let mut env = Env::new(saved.rules, saved.games, saved.seed)?.threads(saved.threads);
    env.forfeits = saved.forfeits;
    let mut networks = saved.networks.iter().map(|&length| rest.split_off(..length));
    let mut player = |spec: &Spec| entrant(spec, networks.next().flatten(), own);
    let mut player_or_pair = |spec: &Spec| match &spec.members[..] {
        [first, second] => {
            let players = Box::new([player(first)?, player(second)?]);
            Ok(Entrant(Source::Pair(spec.label.clone(), players)))
        }
        _ => player(spec),
    };
    let opponents = saved.opponents.iter().map(&mut player_or_pair).collect::<Result<Vec<_>>>()?;
    if !opponents.is_empty() {
        env = env.opponents(&opponents)?;
    }
    if let Some(partner) = &saved.partner {
        env = env.partner(&player_or_pair(partner)?)?;
    }
    if !saved.slots.is_empty() {
        env.slots = env.new_slots();
        for slots in &mut env.slots {
            let masks = saved.in_progress.then_some(&mut env.action_mask);
            if slots.restore(&env.setup, &saved.slots, masks).is_none() {
                bail!("its games are damaged");
            }
        }
    }
    Ok(env)
}

fn entrant(spec: &Spec, network: Option<&[u8]>, own: &[Entrant]) -> Result<Entrant> {
    let Some(network) = network else { bail!("it is cut short") };
    if spec.name != "custom" && spec.command.is_none() {
        let network = (!network.is_empty()).then(|| network.into());
        return Ok(Entrant(Source::Restored(Spec { network, ..spec.clone() })));
    }
    match own.iter().find(|it| it.label() == spec.label) {
        Some(entrant) => Ok(entrant.clone()),
        None => bail!("its player `{}` has to be given again", excerpt(&spec.label)),
    }
}
