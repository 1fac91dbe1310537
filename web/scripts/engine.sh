#!/bin/sh
# Builds the WebAssembly module, and puts it in lib/generated with its JavaScript and the networks.
set -eu
cd "$(dirname "$0")/../.."

out=web/lib/generated
RUSTFLAGS="-Ctarget-feature=+simd128 --remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=" \
    cargo build --locked --package boneyard-web --profile wasm --target wasm32-unknown-unknown --target-dir target/wasm
rm -rf "$out"
cargo run --locked --quiet --package boneyard-bindgen --target-dir target/wasm -- \
    target/wasm/wasm32-unknown-unknown/wasm/boneyard_web.wasm "$out"
for folder in learned frozen; do
    for file in "src/strategy/$folder/networks"/*.safetensors; do
        cp "$file" "$out/$folder-$(basename "$file")"
    done
done
