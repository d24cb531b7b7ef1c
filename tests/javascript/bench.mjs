// bench.mjs PACKAGE NATIVE FILE.sbc...
// Times the package beside the native runtime: the same chunks from a cold cache, with markers.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { biome, height } from "./host.mjs";

const [folder, native, ...files] = process.argv.slice(2);
const { loadProgram } = await import(pathToFileURL(resolve(folder, "lib/index.js")));
const REACH = 384;
const ROUNDS = 3;
const ROUND_MS = 100; // long enough for V8 to compile what a short run uses
const CASES = [
  ["flat", [16, 384, 16]],
  ["hills", [16, 384, 16]],
  ["hills", [32, 32, 32]],
];

function timePackage(program, terrain, size) {
  const cells = new Uint16Array(size[0] * size[1] * size[2]);
  const onMarker = () => {};
  const start = performance.now();
  const generator = program.createGenerator(terrain === "flat" ? { biome } : { height, biome });
  for (let z = -REACH; z < REACH; z += size[2])
    for (let x = -REACH; x < REACH; x += size[0])
      for (let y = -64; y < 320; y += size[1])
        generator.generate({ cells, origin: [x, y, z], size, onMarker });
  generator.dispose();
  return (performance.now() - start) * 1e6;
}

const row = (...texts) =>
  console.log(
    texts.map((text, i) => (i < 3 ? text.padEnd([18, 7, 10][i]) : text.padStart(13))).join(""),
  );

console.log("JavaScript beside native code. Times are for a chunk; a speed of 1 is native speed.");
row("program", "ground", "chunk", "native ns", "package ns", "speed", "of 128-bit");
for (const file of files) {
  const program = await loadProgram(readFileSync(file));
  for (const [terrain, size] of CASES) {
    const timeNative = (path) =>
      Number(execFileSync(native, [file, path, terrain, ...size, REACH]));
    let [best, portable, ours] = [Infinity, Infinity, Infinity];
    for (let round = 0; round < ROUNDS; round++) {
      best = Math.min(best, timeNative("best"));
      portable = Math.min(portable, timeNative("portable"));
      for (const end = performance.now() + ROUND_MS; performance.now() < end; )
        ours = Math.min(ours, timePackage(program, terrain, size));
    }
    const chunks = (4 * REACH * REACH * 384) / (size[0] * size[1] * size[2]);
    const times = [best, ours].map((time) => (time / chunks).toFixed(0));
    row(
      basename(file),
      terrain,
      size.join("x"),
      ...times,
      (best / ours).toFixed(2),
      (portable / ours).toFixed(2),
    );
  }
  program.dispose();
}
