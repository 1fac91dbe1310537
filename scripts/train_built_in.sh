#!/bin/sh
# Trains the built-in networks again, into target/built-in, or just those that are named.
# All take about 100 minutes of CPU time.
set -eu
cd "$(dirname "$0")/.."
if [ -z "${BONEYARD:-}" ]; then
    cargo build --release
    BONEYARD=$PWD/target/release/boneyard
fi
mkdir -p target/built-in/frozen
cp src/strategy/frozen/networks/*.safetensors target/built-in/frozen
cp -n src/strategy/learned/networks/*.safetensors target/built-in || true
cd target/built-in
for preset in classic block draw cuban; do
    printf 'base = "%s"\ntarget = 100\n' "$preset" >"$preset-100.toml"
done

# Keys that change a single hand very little.
hand="lead=highest-double,lowest-double,any next-lead=rotate,winner points=opponents,difference,all,hand,out,none"
# Keys for every layout, and then the rest of those for a line, with the values of `get-in`.
any="blocked=lightest-side,lightest-player,blocker-or-next double-blank=0,1,5,25,1000 target=0,3,7,25,60,100,200,500"
line() {
    echo "$hand $any draw=until-playable,one,none six-love=false,true carry=false,true get-in=$1
      capicu=0,1,10,25,1000 chuchazo=0,1,10,100,1000 cruzada=0,1,3,25,1000 double-out=0,1,2,25,1000 key-tile=0,1,6,25,1000
      pass-bonus=0,1,5,25,1000 opening-bonus=0,1,3,25,1000 early-bonus=0,1,9,99,1000"
}
engine="$any length=0,1,4,13 next-lead=rotate,winner points=own,opponents,difference,all,hand,out,none winner=first-out,lightest"
seats="2/4,2/7,2/10,2/15,2/22,3/5,3/8,3/15,4/1,4/4,4/7,4/10,4/12,4/18,5/7,5/12,5/15,6/5,6/8,6/12,7/4,7/7,7/10,8/3,8/6,8/11"

# A name, a preset, its games, any network that it goes on from, and what is varied.
train() {
    name=$1 preset=$2 games=$3 from=$4
    shift 4
    # A second round needs new deals.
    seed=$([ "$from" != "$name" ] || echo "--seed 2")
    case " ${WANTED:-$name} " in *" $name "*)
        "$BONEYARD" train --rules "$preset" --games "$games" $seed ${from:+--from "$from.safetensors"} \
            $(printf ' --vary %s' $*) ${THREADS:+--threads "$THREADS"} --out "$name.safetensors" --force
    esac
}
WANTED=$*
train classic classic 18M frozen/classic rules=classic,draw hand=3..10 reserve=0,2 "$hand"
train block block 18M frozen/block hand=4..10 "$hand"
train block block 18M block rules=block,openspiel-block hand=4..10 "$hand"
train partners partners 13M frozen/partners hand=4..7 "$hand"
train two-players openspiel-block 3M classic rules=classic,block,classic-100.toml,block-100.toml,draw-100.toml \
    hand=1..14 reserve=0,1,2,3,8,26 winner=first-out,lightest "$(line 0,2,13,100)" length=0,1,3,8
train teams dominican 2M partners rules=openspiel-team,international,jamaican,brazilian,puerto-rican,kozel \
    hand=1..7 reserve=0,1,2,4,24 winner=first-out,lightest "$(line 0,2,13,100)" length=0,1,3,8
train cuban cuban 2M frozen/cuban rules=cuban,cuban-100.toml hand=1..13 reserve=0,1,3,15,51 "$(line 0,2,13,100)" length=0,1,3,8
train all-fives all-fives 1400k frozen/all-fives hand=1..14 reserve=0,1,2,3,8,26 spinner=true,false "$(line 0,2,13,100)" length=0,1,3,8
train fives-and-threes fives-and-threes 1M frozen/fives-and-threes hand=1..14 reserve=0,1,2,3,8,26 exact=true,false "$(line 0,2,5)"
train trains mexican-train 200k "" "players/hand=$seats" set=6,9,12 opening=chain,one "$engine"
train trains mexican-train 300k trains "players/hand=$seats" set=6,9,12 opening=chain,one "$engine"
train tree chicken-foot 200k "" "players/hand=$seats" set=6,9,12 arms=1..8 toes=0..3 draw=one,until-playable,none "$engine"
