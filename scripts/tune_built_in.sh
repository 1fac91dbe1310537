#!/bin/sh
# Tunes weights in the way that the built-in ones were, into target/built-in.
set -eu
cd "$(dirname "$0")/.."
cargo build --release
mkdir -p target/built-in
tune="target/release/boneyard tune --force --quiet"
for preset in classic block draw partners cuban all-fives dominican jamaican fives-and-threes \
    brazilian puerto-rican kozel; do
    $tune --rules "$preset" --out "target/built-in/$preset.toml"
done
# The usual opponents lose too badly here to teach anything.
$tune --rules mexican-train --against longest-train self --out target/built-in/mexican-train.toml
$tune --rules chicken-foot --out target/built-in/chicken-foot.toml
