// Portable blocks, the minecraft target and native states, against records of the real games.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import test from "node:test";

import { complete, existsInJava, javaBiomes, javaBlocks, javaShape } from "./java.mjs";
import { MIRROR, TURN, biomesOf, everyState, outline, parse, place, print } from "./placing.mjs";
import { portables } from "./portable.mjs";

const target = "minecraft";
const stated = portables.flatMap(({ name, states }) => everyState(name, states));
const bare = portables.map(({ name }) => ({ name, states: {} }));
const inFull = (blocks) => blocks.map(complete).map(print);

test("four turns, or two mirrors, restore every portable state", () => {
  const known = new Set(stated.map(print));
  for (const moves of [Array(4).fill(TURN), Array(2).fill(MIRROR)]) {
    const steps = [stated];
    for (const move of moves) steps.push(place(steps.at(-1), { move }));
    const first = steps[1].map(print);
    assert.notDeepEqual(first, stated.map(print));
    assert.deepEqual(new Set(first), known);
    assert.deepEqual(steps.at(-1), stated);
  }
});

test("every portable state is one that the game has, with the same values", () => {
  place(stated, { target }).forEach((block, i) => {
    assert.ok(existsInJava(block), `${print(stated[i])} became ${print(block)}`);
    if (/(_wall|torch|bookshelf)$/.test(block.name)) return;
    const { states } = complete(block);
    for (const [key, value] of Object.entries(stated[i].states))
      assert.equal(states[key], value, print(stated[i]));
  });
});

test("a block with no stated states has the library's defaults", () => {
  const settledLater = ({ name, states }) =>
    states.north || /SAPLING|TORCH|LADDER|WALL_SIGN|LEVER/.test(name);
  const tried = portables.filter((block) => !settledLater(block));
  const defaults = tried.map(({ name, states }) => everyState(name, states)[0]);
  const unstated = tried.map(({ name }) => parse(name));
  for (const move of [undefined, TURN, MIRROR]) {
    const placed = (blocks) => inFull(place(blocks, { target, move }));
    assert.deepEqual(placed(unstated), placed(defaults));
  }
});

test("what is left to attach or connect is still a state that the game has", () => {
  for (const block of place(bare, { target, move: TURN }))
    assert.ok(existsInJava(block), print(block));
});

test("mapping and moving give the same in either order", () => {
  const mapped = place(stated, { target }).map(complete);
  for (const move of [TURN, MIRROR])
    assert.deepEqual(inFull(place(stated, { target, move })), inFull(place(mapped, { move })));
});

// One of each family of blocks, dry, keeps this quick.
const representative = ({ name, states }) =>
  states.waterlogged !== "true" &&
  (!/_(stairs|wall|door|trapdoor|fence|gate|pane|button|sign|banner|bed)$/.test(name) ||
    /:(oak|brick|white)_/.test(name));

test("native Java blocks move as their shapes do", () => {
  // These are lopsided in a way that no state holds.
  const lopsided = /:(bamboo|pointed_dripstone|cake|turtle_egg|sniffer_egg)$/;
  const blocks = javaBlocks.filter((block) => representative(block) && !lopsided.test(block.name));
  for (const move of [TURN, MIRROR]) {
    place(blocks, { move }).forEach((moved, i) => {
      assert.ok(existsInJava(moved), `${print(blocks[i])} became ${print(moved)}`);
      const before = javaShape(blocks[i]);
      const expected = outline((point) => before(move.undo(point)));
      assert.equal(outline(javaShape(moved)), expected, print(blocks[i]));
    });
  }
});

for (const version of ["1.19.1", "1.26.30"]) {
  test(`native Bedrock ${version} blocks move as their Java twins do`, () => {
    const table = `minecraft-data/minecraft-data/data/bedrock/${version}/blocksJ2B.json`;
    const pairs = Object.entries(createRequire(import.meta.url)(table)).map((pair) =>
      pair.map(parse),
    );
    const twins = new Map(pairs.map((pair) => pair.map(print)));
    // In these, one edition has a direction that the other cannot tell.
    const unequal = [":lever", ":pumpkin", "coral_fan", "(?<!wall)_hanging_sign", "mushroom_block"];
    if (version === "1.19.1") unequal.push(":jigsaw");
    const skipped = new RegExp(`(${unequal.join("|")})$`);
    const tried = pairs.filter(([java]) => representative(java) && !skipped.test(java.name));
    const [java, bedrock] = [0, 1].map((side) => tried.map((pair) => pair[side]));
    for (const move of [TURN, MIRROR]) {
      const expected = place(java, { move }).map((block) => twins.get(print(block)));
      assert.deepEqual(place(bedrock, { move }).map(print), expected);
    }
  });
}

test("the target's biomes exist", () => {
  for (const biome of biomesOf(target)) assert.ok(javaBiomes.includes(biome), biome);
});
