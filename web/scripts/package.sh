#!/bin/sh
# Packs lib, with the module that engine.sh built, as one tarball in package.
set -eu
cd "$(dirname "$0")/.."

staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT
npx tsc --project lib --outDir "$staging"
cp -r lib/generated lib/package.json ../LICENSE-* "$staging"
cp ../docs/javascript.md "$staging/README.md"
# Their types include what only the site uses.
rm "$staging"/generated/*.d.ts
rm -rf package
mkdir package
npm pack --silent --pack-destination package "$staging"
