#!/bin/sh
# Remakes the built-in weights of `weighted`. Rebuild afterwards, since they are compiled in.
set -eu
cd "$(dirname "$0")/.."
cargo build --release
for preset in classic block draw partners cuban all-fives; do
    target/release/boneyard tune --rules "$preset" --out "src/strategy/weighted/built_in/$preset.toml" --force --quiet
done
