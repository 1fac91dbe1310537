use super::going_out::{WayOut, bonuses};
use super::{Blocked, Draw, Lead, NextLead, Opening, Points, Rules, Shape, Winner};
use crate::error::Error;
use crate::text::{look_up, shell_line};

pub(crate) struct Preset {
    pub name: &'static str,
    pub summary: &'static str,
    pub rules: Rules,
}

pub(super) const CLASSIC: Rules = Rules {
    set: 6,
    players: 2,
    teams: false,
    hand: 6,
    draw: Draw::UntilPlayable,
    reserve: 0,
    lead: Lead::HighestDouble,
    winner: Winner::FirstOut,
    blocked: Blocked::LightestSide,
    points: Points::Opponents,
    spinner: false,
    fives: false,
    target: 0,
    next_lead: NextLead::Rotate,
    length: 0,
    going_out: bonuses([]),
    pass_bonus: 0,
    opening_bonus: 0,
    six_love: false,
    fives_and_threes: false,
    exact: false,
    layout: Shape::Line,
    opening: Opening::One,
    early_bonus: 0,
    carry: false,
    get_in: 0,
    double_blank: 0,
    arms: 4,
    toes: 3,
};

const TWO_TEAMS: Rules = Rules {
    players: 4,
    teams: true,
    hand: 7,
    draw: Draw::None,
    next_lead: NextLead::Winner,
    ..CLASSIC
};

/// Format version 1 has this many presets.
const FIRST_PRESETS: usize = 8;

pub(crate) const PRESETS: [Preset; 17] = [
    Preset {
        name: "classic",
        summary: "two players, six tiles each, draw until you can play",
        rules: CLASSIC,
    },
    Preset {
        name: "block",
        summary: "two players, seven tiles each, no drawing",
        rules: Rules {
            hand: 7,
            draw: Draw::None,
            lead: Lead::Any,
            points: Points::Difference,
            ..CLASSIC
        },
    },
    Preset {
        name: "draw",
        summary: "two players, seven tiles each, draw all but the last two",
        rules: Rules { hand: 7, reserve: 2, points: Points::Difference, ..CLASSIC },
    },
    Preset {
        name: "partners",
        summary: "two teams of two, every tile dealt",
        rules: Rules { points: Points::All, ..TWO_TEAMS },
    },
    Preset {
        name: "cuban",
        summary: "two teams of two, double-nine, ten tiles each, no drawing",
        rules: Rules { set: 9, hand: 10, blocked: Blocked::LightestPlayer, ..TWO_TEAMS },
    },
    Preset {
        name: "all-fives",
        summary: "a match to 150 with a spinner; multiples of five score",
        rules: Rules {
            hand: 7,
            spinner: true,
            fives: true,
            target: 150,
            next_lead: NextLead::Winner,
            ..CLASSIC
        },
    },
    Preset {
        name: "openspiel-block",
        summary: "OpenSpiel's python_block_dominoes",
        rules: Rules {
            hand: 7,
            draw: Draw::None,
            lead: Lead::Any,
            winner: Winner::Lightest,
            ..CLASSIC
        },
    },
    Preset {
        name: "openspiel-team",
        summary: "OpenSpiel's python_team_dominoes",
        rules: Rules { lead: Lead::Any, winner: Winner::Lightest, ..TWO_TEAMS },
    },
    Preset {
        name: "international",
        summary: "two teams to 100, scoring the opponents' pips",
        rules: Rules { target: 100, next_lead: NextLead::Rotate, ..TWO_TEAMS },
    },
    Preset {
        name: "dominican",
        summary: "two teams to 200, with bonuses of 25",
        rules: Rules {
            points: Points::All,
            target: 200,
            blocked: Blocked::BlockerOrNext,
            going_out: bonuses([(WayOut::Capicu, 25)]),
            pass_bonus: 25,
            opening_bonus: 25,
            ..TWO_TEAMS
        },
    },
    Preset {
        name: "jamaican",
        summary: "two teams play six-love: six hands won, and none lost",
        rules: Rules {
            blocked: Blocked::LightestPlayer,
            points: Points::Hand,
            target: 6,
            six_love: true,
            ..TWO_TEAMS
        },
    },
    Preset {
        name: "fives-and-threes",
        summary: "the British pub game for two, to exactly 61",
        rules: Rules {
            hand: 7,
            draw: Draw::None,
            lead: Lead::Any,
            fives_and_threes: true,
            points: Points::Out,
            target: 61,
            exact: true,
            ..CLASSIC
        },
    },
    Preset {
        name: "mexican-train",
        summary: "four players, double-12, 13 hands; the lowest total wins",
        rules: Rules {
            layout: Shape::Trains,
            opening: Opening::Chain,
            set: 12,
            players: 4,
            hand: 15,
            draw: Draw::One,
            lead: Lead::Any,
            points: Points::Own,
            length: 13,
            ..CLASSIC
        },
    },
    Preset {
        name: "brazilian",
        summary: "two teams to 6: a point a hand, and up to 4 for the last tile",
        rules: Rules {
            blocked: Blocked::LightestPlayer,
            points: Points::Hand,
            target: 6,
            going_out: bonuses([(WayOut::Double, 1), (WayOut::Capicu, 2), (WayOut::Cruzada, 3)]),
            carry: true,
            ..TWO_TEAMS
        },
    },
    Preset {
        name: "puerto-rican",
        summary: "two teams to 500, with bonuses of 100",
        rules: Rules {
            points: Points::All,
            target: 500,
            going_out: bonuses([(WayOut::Capicu, 100), (WayOut::Chuchazo, 100)]),
            early_bonus: 100,
            ..TWO_TEAMS
        },
    },
    Preset {
        name: "kozel",
        summary: "the Russian game: two teams to 101, and 13 to get in",
        rules: Rules { lead: Lead::LowestDouble, target: 101, get_in: 13, ..TWO_TEAMS },
    },
    Preset {
        name: "chicken-foot",
        summary: "four players, double-nine, three toes on each double, lowest of 10 hands",
        rules: Rules {
            layout: Shape::Tree,
            set: 9,
            players: 4,
            hand: 7,
            draw: Draw::One,
            lead: Lead::Any,
            points: Points::Own,
            double_blank: 50,
            length: 10,
            ..CLASSIC
        },
    },
];

impl Rules {
    /// Each preset's name, with a line on what it is.
    pub fn presets() -> impl Iterator<Item = (&'static str, &'static str)> {
        PRESETS.iter().map(|preset| (preset.name, preset.summary))
    }

    /// The preset called `name`, as listed by `boneyard rules`.
    pub fn preset(name: &str) -> Result<Self, Error> {
        look_up("preset", name, PRESETS.iter().map(|preset| (preset.name, preset.rules)))
    }

    /// The name that files give these rules, if they have one.
    pub(crate) fn preset_name(&self) -> Option<&'static str> {
        self.equal_preset().map(|preset| preset.name)
    }

    /// The words that ask the command for these rules: each option, and then its value.
    pub(crate) fn as_options(&self) -> Vec<String> {
        let base = self.nearest_preset();
        let changes = self.changes_from(&base.rules).into_iter();
        let changes = changes.flat_map(|(key, value)| ["--rule".into(), format!("{key}={value}")]);
        ["--rules", base.name].map(String::from).into_iter().chain(changes).collect()
    }

    /// The line of shell with which `program` trains a network by these rules, with `more` options.
    pub(crate) fn train_command(&self, program: &str, more: &[&str]) -> String {
        let rules = self.as_options();
        let rules: Vec<&str> = rules.iter().map(String::as_str).collect();
        shell_line([&[program, "train"], &rules[..], more].concat())
    }

    /// The presets that these rules may be named by. Rules of the first format keep to its presets.
    fn known_presets(&self) -> &'static [Preset] {
        if self.are_in_first_format() { &PRESETS[..FIRST_PRESETS] } else { &PRESETS }
    }

    fn equal_preset(&self) -> Option<&'static Preset> {
        self.known_presets().iter().find(|preset| preset.rules == *self)
    }

    /// The preset that differs in the fewest keys. Trees keep to theirs.
    pub(crate) fn nearest_preset(&self) -> &'static Preset {
        let known = self.known_presets().iter();
        let alike = known.filter(|preset| preset.rules.has_tree() == self.has_tree());
        let nearest = || alike.min_by_key(|preset| self.changes_from(&preset.rules).len());
        self.equal_preset().or_else(nearest).expect("there are presets")
    }
}
