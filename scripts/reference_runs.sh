#!/bin/sh
# Remakes results/reference: the quick strategies against each other, expert against its rivals, and the example lists.
set -eu
cd "$(dirname "$0")/.."
cargo build --release
quick="random heaviest-first lightest-first doubles-first most-connections most-suits blocker greedy-score weighted"
run="target/release/boneyard tournament --force --quiet"

# A preset, and the games a pairing for its round robin.
while read -r preset games; do
    $run $quick --rules "$preset" --games "$games" --out "results/reference/$preset"
done <<END
classic 100k
block 100k
draw 100k
partners 100k
cuban 100k
all-fives 10k
END

# The regional presets, whose games are whole matches.
while read -r preset games; do
    $run $quick longest-train --rules "$preset" --games "$games" --out "results/reference/$preset"
done <<END
international 10k
dominican 10k
jamaican 10k
brazilian 10k
puerto-rican 10k
kozel 10k
fives-and-threes 10k
mexican-train 2000
END

# A preset, a seed that nothing was tuned on, the games a pairing for expert, and whom it meets besides its own network.
others="heaviest-first blocker weighted monte-carlo pimc ismcts"
while read -r preset seed games rivals; do
    $run expert learned $rivals --gauntlet --seed "$seed" \
        --rules "$preset" --games "$games" --out "results/reference/$preset-expert"
done <<END
classic 20270202 2000 $others
block 20270202 2000 $others
partners 20270202 2000 $others
draw 20270202 3000
cuban 20270202 8000
openspiel-block 20270202 5000
openspiel-team 20270202 2000
all-fives 20270202 500
fives-and-threes 20270202 500
international 20270202 600
dominican 20270202 500
jamaican 20270202 150
brazilian 20270202 700
puerto-rican 20270202 500
kozel 20270202 600
mexican-train 20270303 1200
chicken-foot 20270202 700
END

# A preset, and the games a pairing for the example lists.
while read -r preset games; do
    $run heaviest-first blocker weighted examples/strategies/*.strategy \
        --rules "$preset" --games "$games" --out "results/reference/$preset-lists"
done <<END
classic 500k
partners 500k
all-fives 20k
END
