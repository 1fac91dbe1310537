//! Whoever can be entered in a tournament or seated at a game.

use std::fmt;
use std::sync::Arc;

use crate::bot::{Bot, ProcessPool};
use crate::error::{Error, Result, bail};
use crate::game::View;
use crate::rules::Rules;
use crate::strategy::{
    CATALOGUE, Evaluator, PlayerFactory, Policy, Spec, Strategy, Term, TermInfo, read_no_file,
};
use crate::text::printable;

/// A built-in strategy, a priority list, a strategy of your own, a bot, or a pair of them, under its label.
#[derive(Clone)]
pub struct Entrant(pub(super) Source);

#[derive(Clone)]
pub(super) enum Source {
    /// A strategy, with the rules that it was built for, and any file that it read, to build it for other rules.
    BuiltIn(PlayerFactory, Rules, Option<Arc<[u8]>>),
    /// A built-in strategy with every option settled, as a run wrote it down.
    Restored(Spec),
    Own(PlayerFactory),
    Bot(Bot),
    /// A label, and two partners.
    Pair(String, Box<[Entrant; 2]>),
}

/// A line of [the catalogue](Entrant::catalogue).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StrategyInfo {
    /// What to call it by.
    pub name: &'static str,
    /// How it plays, in a few words.
    pub summary: &'static str,
    /// Each option as it is written, such as `samples=200`, with its meaning.
    pub options: Vec<(String, String)>,
}

impl Entrant {
    /// Two players as partners, labelled `FIRST+SECOND`, for rules with teams.
    ///
    /// In a tournament each sits in every seat, and behind each opponent, equally often.
    pub fn pair(first: Self, second: Self) -> Self {
        Self(Source::Pair(
            format!("{}+{}", first.label(), second.label()),
            Box::new([first, second]),
        ))
    }

    /// A strategy of your own. `new` makes one for each seat on each thread.
    pub fn own<S: Strategy + 'static>(
        label: &str,
        new: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        Self::custom(label, PlayerFactory::fair(new))
    }

    /// An [`Evaluator`] of your own, which plays on the vector kernel wherever the built-in strategies do.
    pub fn evaluator(label: &str, evaluator: impl Evaluator) -> Self {
        Self::custom(label, PlayerFactory::evaluator(evaluator))
    }

    /// A player that is asked about hundreds of games at once, such as a neural network.
    ///
    /// `answer` gives an [action number](crate::Encoder) for each view, and may be called on several threads
    /// at once. If it fails the run stops, with its error as the [source](std::error::Error::source).
    ///
    /// ```
    /// use boneyard::{Encoder, Entrant, Rules, Tournament, View};
    ///
    /// let rules = Rules::preset("block")?;
    /// let encoder = Encoder::new(&rules);
    /// let first = move |view: &View| encoder.to_action(view, view.moves().next().unwrap());
    /// let policy = Entrant::policy("first", move |views| Ok(views.iter().map(&first).collect()));
    /// let results = Tournament::new(rules).entrant(policy).enter("heaviest-first")?.games(100).run()?;
    /// assert_eq!(results.standings[0].score.value, 0.5);
    /// # Ok::<(), boneyard::Error>(())
    /// ```
    pub fn policy(
        label: &str,
        answer: impl Fn(&[View]) -> Result<Vec<usize>, Box<dyn std::error::Error + Send + Sync>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        let policy = Policy(printable(label).into(), Arc::new(answer));
        Self::custom(label, PlayerFactory::of_policy(policy))
    }

    fn custom(label: &str, mut factory: PlayerFactory) -> Self {
        factory.spec = Spec { label: printable(label), name: "custom".into(), ..Spec::default() };
        Self(Source::Own(factory))
    }

    /// A program that answers each line of JSON on its input with one of that line's `legal` moves.
    ///
    /// `docs/bots.md` has the protocol. `command` is split as a shell would, but with no comments and
    /// with the backslashes of a Windows path kept, and is run without one.
    pub fn bot(label: &str, command: &str) -> Result<Self, Error> {
        Bot::new(label, command).map(|bot| Self(Source::Bot(bot)))
    }

    /// Every built-in strategy.
    pub fn catalogue() -> Vec<StrategyInfo> {
        let info = CATALOGUE.iter().map(|built_in| StrategyInfo {
            name: built_in.name,
            summary: built_in.summary,
            options: built_in.options(),
        });
        info.collect()
    }

    /// Every term of a priority list.
    pub fn terms() -> Vec<TermInfo> {
        Term::ALL.iter().map(|term| term.info()).collect()
    }

    /// Its name in results, which also fixes its random choices.
    pub fn label(&self) -> &str {
        match &self.0 {
            Source::BuiltIn(factory, ..) | Source::Own(factory) => &factory.spec.label,
            Source::Restored(spec) => &spec.label,
            Source::Bot(bot) => &bot.name,
            Source::Pair(label, _) => label,
        }
    }

    /// Who takes its seats: itself, or a pair's two.
    pub fn players(&self) -> &[Self] {
        if let Source::Pair(_, players) = &self.0 {
            &players[..]
        } else {
            std::slice::from_ref(self)
        }
    }

    pub(super) fn check_is_one(&self) -> Result<()> {
        if self.players().len() > 1 {
            bail!("`{}` is a pair, and a seat takes one player", self.label());
        }
        Ok(())
    }

    /// Whether it sees every tile, as `oracle` does.
    pub fn cheats(&self) -> bool {
        self.players()
            .iter()
            .any(|it| matches!(&it.0, Source::BuiltIn(factory, ..) if factory.spec.cheats))
    }

    /// A sentence of caution for each of its players whose network wasn't trained by these `rules`.
    pub fn untrained_notes(&self, rules: &Rules) -> Vec<String> {
        let factory = ProcessPool::new(None).and_then(|pool| self.factory(rules, &pool));
        let players = factory.iter().flat_map(|it| it.spec.players());
        players.filter_map(|it| it.untrained_note(rules)).collect()
    }

    /// The entrant that a run wrote down as `spec`, with its default options settled afresh for `rules`.
    pub(super) fn resettled(spec: &Spec, rules: &Rules) -> Self {
        if let [first, second] = &spec.members[..] {
            let players = [first, second].map(|member| Self::resettled(member, rules));
            return Self(Source::Pair(spec.first_label().to_owned(), Box::new(players)));
        }
        match PlayerFactory::named(&spec.as_typed(), rules) {
            Ok(factory) if spec.can_be_typed() => Self(Source::BuiltIn(factory, *rules, None)),
            // Weights from a file or a tuner are the same by any rules.
            _ => Self(Source::Restored(spec.clone())),
        }
    }

    /// This entrant as it plays in a resumed run, which has these `players`.
    ///
    /// Default options may improve between versions, so a strategy that is typed as it was keeps those of the run.
    pub(super) fn resumed(&self, players: &[&Spec]) -> Result<Self> {
        Ok(Self(match &self.0 {
            Source::Bot(bot) => {
                let commands: Vec<_> =
                    players.iter().filter_map(|it| it.command.as_deref()).collect();
                Source::Bot(bot.among(&commands)?)
            }
            Source::BuiltIn(PlayerFactory { spec, .. }, _, None) => {
                let had_other_defaults = |it: &&&Spec| {
                    it.name == spec.name
                        && it.as_typed() == spec.as_typed()
                        && it.options != spec.options
                };
                players
                    .iter()
                    .find(had_other_defaults)
                    .map_or(self.0.clone(), |&it| Source::Restored(it.clone()))
            }
            Source::Pair(label, pair) => {
                let [first, second] = pair.each_ref().map(|it| it.resumed(players));
                Source::Pair(label.clone(), Box::new([first?, second?]))
            }
            other => other.clone(),
        }))
    }

    /// What makes this entrant's players for `rules`. A bot's processes belong to `pool`.
    pub(super) fn factory(&self, rules: &Rules, pool: &ProcessPool) -> Result<PlayerFactory> {
        match &self.0 {
            Source::BuiltIn(factory, built_for, file) if built_for != rules => {
                let as_read = |path: &str, most_mib| {
                    file.clone().map_or_else(|| read_no_file(path, most_mib), Ok)
                };
                PlayerFactory::parse(&factory.spec.as_typed(), rules, &as_read)
            }
            Source::Restored(spec) => PlayerFactory::restore(spec, rules),
            Source::BuiltIn(factory, ..) | Source::Own(factory) => Ok(factory.clone()),
            Source::Bot(bot) => Ok(bot.factory(pool)),
            Source::Pair(label, players) => {
                let [first, second] = players.each_ref().map(|it| it.factory(rules, pool));
                Ok(PlayerFactory::pair(label, [first?, second?]))
            }
        }
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entrant").field(&self.label()).finish()
    }
}
