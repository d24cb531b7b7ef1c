// The luanti target and native nodes, against a real server with Minetest Game.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { javaShape } from "./java.mjs";
import { MIRROR, TURN, biomesOf, everyState, outline, place, print } from "./placing.mjs";
import { scratch, shapeOf } from "./placing.mjs";
import { portables } from "./portable.mjs";

function runSurvey() {
  const world = join(scratch, "world");
  cpSync(new URL("survey", import.meta.url), join(world, "worldmods/survey"), { recursive: true });
  writeFileSync(join(world, "world.mt"), "gameid = minetest\n");
  const config = join(scratch, "server.conf");
  const settings = ["bind_address = 127.0.0.1", "ipv6_server = false", "server_announce = false"];
  settings.push(`port = ${20000 + (process.pid % 10000)}`, "mg_name = flat", "chunksize = 1");
  writeFileSync(config, settings.join("\n") + "\n");
  // Debian's wrapper in /usr/games would add the system's configuration and log.
  execFileSync("/usr/lib/minetest/minetestserver", ["--world", world, "--config", config], {
    env: { ...process.env, HOME: scratch },
    stdio: "pipe",
    timeout: 120_000,
  });
  return JSON.parse(readFileSync(join(world, "survey.json"), "utf8"));
}

const game = runSurvey();
const target = "luanti";
const stated = portables.flatMap(({ name, states }) => everyState(name, states));
const nodes = place(stated, { target });

const SIDES = { north: [0, 0, -1], east: [1, 0, 0], south: [0, 0, 1], west: [-1, 0, 0] };
const UP = [0, 1, 0];
const opposite = (vector) => vector.map((value) => 0 - value);
const TOPS = [UP, SIDES.south, SIDES.north, SIDES.east, SIDES.west, opposite(UP)];
const listed = ({ x, y, z }) => [x, y, z].map((value) => value + 0);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [1, 2, 0].map((i) => a[i] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i]);

const param2Of = (node) => Number(node.states.param2 ?? 0);
const topOf = (node) => TOPS[param2Of(node) >> 2];
const backOf = (node) => listed(game.backs[param2Of(node)]);
const wallOf = (node) => listed(game.walls[param2Of(node)]);

function nodeShape(node) {
  const { boxes, kind } = game.nodes[node.name];
  if (!boxes) return () => true;
  if (kind !== "facedir") return shapeOf(boxes);
  const axes = [cross(topOf(node), backOf(node)), topOf(node), backOf(node)];
  return (point) => shapeOf(boxes)(axes.map((axis) => dot(axis, point)));
}

// Calls `check` for each portable state whose text fits, with its node and its index.
function forEachLike(pattern, check) {
  const found = stated.map((_, i) => i).filter((i) => pattern.test(print(stated[i])));
  assert.ok(found.length > 0);
  for (const i of found) check(stated[i], nodes[i], i);
}

test("every portable state is a node that the game has", () => {
  nodes.forEach((node, i) => assert.ok(game.nodes[node.name], print(stated[i])));
  forEachLike(/_LEAVES/, (block, node) => assert.equal(param2Of(node), 1, print(block)));
  for (const biome of biomesOf(target)) assert.ok(game.biomes.includes(biome), biome);
});

test("nodes have the shapes that the same states have in Java Edition", () => {
  const java = place(stated, { target: "minecraft" });
  const straight = "east=(true|false),north=(?!\\2)(\\w+),south=\\3,west=\\2";
  const shaped = `STAIRS|SLAB|TRAPDOOR|_DOOR.*lower|GATE.*open=false|(PANE|BARS).${straight}`;
  forEachLike(new RegExp(shaped), (block, node, i) =>
    assert.equal(outline(nodeShape(node)), outline(javaShape(java[i])), print(block)),
  );
});

test("a generated door swings about its hinge, whether it starts open or shut", () => {
  forEachLike(/_DOOR.*lower/, (block, node) => {
    const { name, param2 } = game.nodes[node.name].used[param2Of(node)];
    const states = { ...block.states, open: String(block.states.open === "false") };
    const expected = javaShape({ name: "minecraft:oak_door", states });
    assert.equal(outline(nodeShape({ name, states: { param2 } })), outline(expected), print(block));
  });
});

test("nodes point where their states say", () => {
  const facing = (block) => SIDES[block.states.facing] ?? UP;
  forEachLike(/TORCH|LADDER|WALL_SIGN/, (block, node) =>
    assert.deepEqual(wallOf(node), opposite(facing(block)), print(block)),
  );
  forEachLike(/CHEST|FURNACE|BOOKSHELF/, (block, node) =>
    assert.deepEqual(backOf(node), opposite(facing(block)), print(block)),
  );
  forEachLike(/BED\[/, (block, node) => assert.deepEqual(backOf(node), facing(block)));
  forEachLike(/_LOG/, (block, node) =>
    assert.equal("xyz"[topOf(node).findIndex(Boolean)], block.states.axis),
  );
});

// Several values of param2 can give one look: a slab, a log or a pane has symmetries.
function look(node) {
  if (/slab_|_flat/.test(node.name)) return `${node.name} ${outline(nodeShape(node))}`;
  if (/tree$/.test(node.name)) return `${node.name} ${topOf(node).map(Math.abs)}`;
  return print(node);
}

test("mapping and moving give the same in either order", () => {
  // A barrel has no front, but the chest that stands in for it has.
  const looks = (placed) => placed.filter((_, i) => stated[i].name !== "BARREL").map(look);
  for (const move of [TURN, MIRROR])
    assert.deepEqual(looks(place(stated, { target, move })), looks(place(nodes, { move })));
});

test("native nodes turn as the engine's schematic placer turns them", () => {
  const usesParam2 = ([name, { kind }]) => kind !== "none" || /leaves$|needles$|apple$/.test(name);
  const tried = Object.entries(game.nodes)
    .filter(usesParam2)
    .flatMap(([name, { turned }]) => everyState(name, { param2: Object.keys(turned) }));
  place(tried, { move: TURN }).forEach((node, i) =>
    assert.equal(param2Of(node), game.nodes[node.name].turned[param2Of(tried[i])], print(tried[i])),
  );
});

test("a native node with no param2 turns if its shape does", () => {
  const tried = Object.keys(game.nodes)
    .filter((name) => game.nodes[name].kind === "facedir" && game.nodes[name].boxes)
    .map((name) => ({ name, states: {} }));
  place(tried, { move: TURN }).forEach((node, i) => {
    const expected = outline((point) => nodeShape(tried[i])(TURN.undo(point)));
    assert.equal(outline(nodeShape(node)), expected, node.name);
  });
});
