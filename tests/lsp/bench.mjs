// The time from a keystroke in a file of 5,000 lines to the server's answer, as an editor sees it.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { Client, positionAt } from "./client.mjs";

const LINES = 5000;
const TARGET_MS = 50;
const ROUNDS = 21;

function room(i) {
  return `// Room ${i}.
piece room_${i}(wide = ${3 + (i % 4)}) {
  let high = pick 3..5
  place shell($wall, -wide..wide, -1..6, -3..3)
  {[8: $floor, ${1 + (i % 5)}: GRAVEL], -wide..wide, -1, -3..3}
  for side in (-1, 1) {
    {$stairs[facing=north, half=top], side * (wide - 1), high, -2..2} where z != ${i % 3}
  }
  layer 0..1 at (-2, 0, -1) {
    "#.${"#T."[i % 3]}.#"
    "....."
    "#.#.#"
  }
  {[${1 + (i % 30)}%: COBWEB], 1 - wide..wide - 1, 2, -2..2}
  mark "loot" at (0, 0, 2), table: "room_${i}"
  connector north at (-1..1, 0..2, -3), open: AIR
  connector south at (-1..1, 0..2, 3), open: AIR
}

`;
}

function dungeon() {
  const numbers = [...Array(LINES / 20).keys()];
  return `import "std/themes"
import "std/walls"
legend { "#" = $masonry, "." = AIR, "T" = TORCH }
structure maze { theme: local_dungeon
  COND: POS = HEIGHT { place rooms } }
layout rooms {
${numbers.map((i) => `  room room_${i}\n`).join("")}}
${numbers.map(room).join("")}`;
}

function entries() {
  const blocks = ["STONE", "[20: STONE, 30: COBBLE]", "OAK_STAIRS[facing=east]", "AIR"];
  const entry = (i) => `  {${blocks[(i * i) % 7 % 4]}, ${i % 20}, ${Math.floor(i / 400)}, ${Math.floor(i / 20) % 20}},\n`;
  return `COND: POS = HEIGHT {\n${[...Array(LINES).keys()].map(entry).join("")}}\n`;
}

async function median(run) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    await run(round);
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[ROUNDS >> 1];
}

function print(name, figure, unit, target) {
  const verdict = target ? `  (target ${target}: ${figure <= target ? "met" : "MISSED"})` : "";
  console.log(`  ${name.padEnd(58)} ${figure.toFixed(2).padStart(8)} ${unit}${verdict}`);
}

async function measure(title, name, text, { mainFile = name, target }) {
  const client = await Client.start();
  fs.cpSync("examples", client.root, { recursive: true });
  client.write(name, text);
  client.show(name, text);
  await client.settle();
  const at = text.indexOf("\n  {", text.length / 2) + 4;
  const position = positionAt(text, at);
  const processorMs = () => parseInt(fs.readFileSync(`/proc/${client.process.pid}/schedstat`, "utf8")) / 1e6;
  const before = processorMs();
  // Every edit leaves a correct program, so that the compiler and the linter do all their work.
  const keystroke = await median(async (round) => {
    const textDocument = { uri: client.uri(name), version: round + 100 };
    client.notify("textDocument/didChange", { textDocument, contentChanges: [{ range: { start: position, end: position }, text: " " }] });
    const { diagnostics } = await client.next("diagnostics");
    if (diagnostics.some((problem) => problem.severity === 1)) throw new Error(diagnostics[0].message);
  });
  const build = await median(() => execFileSync(process.env.STRUCTC, [mainFile, "-o", "/dev/null"], { cwd: client.root }));
  print(`${title}: edit to diagnostics`, keystroke, "ms", target);
  print("  of that, the server on a processor (mean)", (processorMs() - before) / ROUNDS, "ms");
  print("  edit to diagnostics / structc build", keystroke / build, "x");
  const inWord = { position: { ...position, character: position.character + ROUNDS + 1 } };
  print("  completion", await median(() => client.about(name, "completion", inWord)), "ms");
  print("  hover", await median(() => client.about(name, "hover", inWord)), "ms");
  await client.stop();
}

console.log("\nThe language server");
await measure("5,000 lines of rooms", "maze.struct", dungeon(), { target: TARGET_MS });
await measure("5,000 entries", "entries.struct", entries(), { target: TARGET_MS });
await measure("a file of the city", "city/parks.struct", fs.readFileSync("examples/city/parks.struct", "utf8"), { mainFile: "city.struct" });
