// Runs check.rs, compiled to WebAssembly. It is given no imports, so it can't reach any system.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const differing = instance.exports.main(0, 0);
const native = readFileSync(process.env.NATIVE_RESULTS, "utf8").trimEnd().split("\n");
if (differing !== 0) {
  throw new Error(`WebAssembly doesn't give this line:\n${native[differing - 1]}`);
}
console.log(`WebAssembly gives all ${native.length} native results.`);
