#!/bin/sh
# Trains the built-in networks again, into target/built-in, or just those of the presets that are named.
# All take about 100 minutes of CPU time.
set -eu
cd "$(dirname "$0")/.."
if [ -z "${BONEYARD:-}" ]; then
    cargo build --release
    BONEYARD=$PWD/target/release/boneyard
fi
mkdir -p target/built-in
cp -n src/strategy/frozen/networks/*.safetensors target/built-in || true
cd target/built-in

# A preset, its games, and any network that it goes on from.
while read -r preset games from; do
    case " ${*:-$preset} " in *" $preset "*)
        "$BONEYARD" train --rules "$preset" --games "$games" ${from:+--from "$from.safetensors"} \
            ${THREADS:+--threads "$THREADS"} --out "$preset.safetensors" --force
    esac
done <<END
classic 12M
block 12M
partners 6M
cuban 1500k
draw 2M classic
openspiel-block 1M block
fives-and-threes 300k block
all-fives 200k classic
openspiel-team 500k partners
international 150k partners
dominican 100k international
kozel 60k international
puerto-rican 60k dominican
brazilian 120k partners
END
