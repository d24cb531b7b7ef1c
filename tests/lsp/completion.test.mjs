// What is offered in half-typed code.
import assert from "node:assert/strict";
import test from "node:test";
import { edited, withServer } from "./client.mjs";

const DECLARATIONS = `
piece hut(depth = 5, wide = 2) { }
layout maze { room hut }
theme plain { wall = STONE, steps = [OAK_STAIRS, $more], more = STONE_BRICK_STAIRS }
structure village { COND: POS = HEIGHT { } }
block LAMP { turns: true, states: (lit: (false, true)) }
let size = 3
`;

// The code, what must be offered, and what must not.
const CASES = [
  ["|", "piece structure import let COND legend", "place STONE"],
  ["pie|", "piece", "place"],
  ["piece p {\n  pl|\n}", "place layer for if let bounds theme", "room spacing COND piece STONE"],
  ["piece p {\n  {STONE, 0, 0, 0}\n  |", "place", "room"],
  ["layout l {\n  |\n}", "room trunk style rooms for", "place layer"],
  ["layout l { for i in 0..2 { | } }", "room", "place style"],
  ["structure s {\n  |\n}", "spacing COND", "bounds style"],
  ["structure s { spacing: 3, | }", "chance turn", "spacing place"],
  ["structure s {\n  spacing: 3,\n  sep|\n}", "separation", "style"],
  ["feature f { | }", "tag put on", "spacing"],
  ["block B { | }", "solid like", "place let"],
  ["piece p { place | }", "hut maze size", "STONE plain village HEIGHT turn"],
  ["piece p { place hut | }", "at", "hut STONE"],
  ["piece p { place hut, | }", "turn mirror theme", "hut chance"],
  ["piece p { place hut at (0, 0, 0), turn: 90, m|\n  {STONE, 0, 0, 0}\n}", "mirror", "turn"],
  ["piece p {\n  place hut,\n    tu|\n}", "turn", "chance"],
  ["piece p { place hut, t|: 90 }", "turn theme", "hut"],
  ["piece p { ruin | }", "keep rubble", "at STONE"],
  ["piece p { blast | }", "at", "radius"],
  ["piece p { for i in 0..4, | }", "step", "turn"],
  ["piece p { place hut, turn: | }", "any 0 90 270 size", "STONE hut"],
  ["piece p { place hut, mirror: | }", '"x" "z" none any', "STONE"],
  ['piece p { place hut, mirror: "|" }', "x z", "STONE size"],
  ["piece p { place hut, theme: | }", "plain", "STONE hut"],
  ["piece p { slot s, options: [3: hut, 1: |", "hut none", "STONE plain"],
  ["piece p { connector | }", "north up", "STONE"],
  ["layout l { style: | }", "sprawl plots", "STONE staged"],
  ["feature f { on: c| }", "corner ceiling", "sprawl"],
  ["target t { base: | }", "minecraft luanti", "STONE"],
  ["target t { ST| }", "STONE LAMP base", "hut place"],
  ["theme t { | }", "wall steps base", "place STONE"],
  ["theme t { wall = STONE, | }", "steps", "STONE"],
  ["theme t { wall = | }", "STONE hut", "place"],
  ["piece p { {| }", "STONE LAMP KEEP x y size", "hut plain place"],
  ["piece p {\n  {[20: STONE, 30: CO|\n}", "COBBLE", "hut"],
  ["piece p { {STONE, |, 0, 0} }", "size min", "STONE x"],
  ["piece p { {STONE, 0, [|], 0} }", "HEIGHT SEA x", "STONE"],
  ["piece p { {STONE, 0, 0, 0} | }", "where place", "STONE else"],
  ["piece p { if true { } | }", "else", "where"],
  ["piece p { {STONE, 0, 0, 0}\n if true { | } }", "place", "where else"],
  ['piece p { mark "a", | }', "facing", "turn"],
  ["let a = noise(1, 2, |)", "scale salt size", "depth"],
  ["piece p { {STONE, 0, 0, 0} where | }", "x y z abs", "place"],
  ['legend { "#" = | }', "STONE x", "hut"],
  ["piece p { {OAK_STAIRS[|], 0, 0, 0} }", "facing half shape", "axis STONE"],
  ["piece p { {OAK_STAIRS[half=top, |", "facing", "half"],
  ["piece p { {OAK_STAIRS[half=|], 0, 0, 0} }", "top bottom size", "upper STONE hut"],
  ["piece p { {LAMP[|], 0, 0, 0} }", "lit facing", "half"],
  ["piece p { {$steps[|], 0, 0, 0} }", "facing half", "axis"],
  ["piece p(b) { {b[|], 0, 0, 0} }", "facing axis", "STONE"],
  ['piece p { {"minecraft:oak_log"[axis=|], 0, 0, 0} }', "x y z", "top"],
  ['piece p { {"minecraft:oak|", 0, 0, 0} }', "minecraft:oak_stairs default:stone", "STONE"],
  ["piece p { {$|, 0, 0, 0} }", "wall steps empty", "STONE"],
  ['import "std/themes"\npiece p { {$ro|', "roof wall", "STONE"],
  ["piece p { place hut(|) }", "depth wide size", "turn"],
  ["structure s { COND: near(|) { } }", "village", "hut STONE"],
  ["piece p(a, b = 2) {\n let c = 1\n for d in 0..1 {\n let e = |\n let f = 1 }\n}", "a b c d", "e f"],
  ["piece p {\n if true { let a = 1 } else { let b = 2\n {STONE, | } }", "b", "a"],
  ["piece p {\n for i in 0..1 { let a = 1 }\n let f(n) = n\n let g = | }", "f", "i a n"],
  ["piece o(other) { }\nlet f(n) = 1 + |", "n f", "other"],
  ["piece broken( {\n}\npiece p(a) {\n  place hut at (, ]\n  place hut at (|", "a size", "place"],
  ["piece p { place | }", "hut", "stairway"],
  ['import "std/stairs"\npiece p { place | }', "stairway", "_winder"],
  ['import "std/stairs" as s\npiece p { place s.| }', "s.stairway", "stairway s._winder s.STONE"],
  ['import "|"', "std/shapes rooms/ beside", "main church.nbt"],
  ['import "rooms/|', "rooms/crypt", "std/shapes beside"],
  ['piece p { voxels "|" }', "church.nbt", "beside std/shapes"],
];

test("offers what fits", withServer(async (client) => {
  for (const name of ["rooms/crypt.struct", "beside.struct", "church.nbt", "main.struct"]) client.write(name, "");
  for (const [code, wanted, unwanted] of CASES) {
    for (const text of [DECLARATIONS + code, (code + DECLARATIONS).replaceAll("\n", "\r\n")]) {
      const labels = (await client.ask("completion", text)).map((item) => item.label);
      assert.deepEqual(wanted.split(" ").filter((word) => !labels.includes(word)), [], `missing in ${text}`);
      assert.deepEqual(unwanted.split(" ").filter((word) => labels.includes(word)), [], `offered in ${text}`);
    }
  }
}));

test("offers nothing in comments, rows, numbers and new names", withServer(async (client) => {
  const codes = ["// pie|", "piece p { /* | */ }", 'piece p { layer 0 { "#|#" } }', "let a = 12|", "piece |",
    "piece p(a, |) { }", "piece p { let | }", "piece p { for | }", 'import "std/trees" as |', 'let a = "b|"'];
  for (const code of codes) assert.deepEqual(await client.ask("completion", code), [], code);
}));

test("a typed character opens the list only where that helps", withServer(async (client) => {
  const count = async (code) => (await client.ask("completion", code, { context: { triggerKind: 2 } })).length;
  for (const code of ["let a = 0..|", "let a = [|]", "let a =|", "let a = 4 /|", "layout l { style:|"]) assert.equal(await count(code), 0, code);
  for (const code of ["let a = $|", "let a = TORCH[|]", "let a = TORCH[facing=|]", 'import "|"',
    'import "std/trees" as t\nlet a = t.|']) assert.ok(await count(code), code);
}));

test("an item replaces the whole word", withServer(async (client) => {
  const cases = [
    ['/* 😀 */ let a = ("é😀", CO|BB)', "COBBLE", '/* 😀 */ let a = ("é😀", COBBLE)'],
    ["piece p { ruin k| }", "keep", "piece p { ruin keep:  }"],
    ["piece p { ruin k|: 5% }", "keep", "piece p { ruin keep: 5% }"],
    ["let a = TORCH[|]", "facing", "let a = TORCH[facing=]"],
    ["let a = $e|", "empty", "let a = $empty"],
    ['import "std/s|h"', "std/shapes", 'import "std/shapes"'],
    ['import "std/s| as s', "std/shapes", 'import "std/shapes as s'],
    ['let a = "minecraft:oak_l|[axis=x]"', "minecraft:oak_log", 'let a = "minecraft:oak_log[axis=x]"'],
  ];
  for (const [code, label, result] of cases) {
    const item = (await client.ask("completion", code)).find((each) => each.label === label);
    assert.equal(edited(code.replace("|", ""), item.textEdit), result);
  }
}));

test("shows the parameters of a call", withServer(async (client) => {
  const cases = [
    ["piece p { place hut(|) }", "depth = 5"],
    ["piece p { place hut((1, 2), 3 + | }", "wide = 2"],
    ["piece p { place hut(wide: [1, |]) }", "wide = 2"],
    ["piece p { place hut(max(1, 2, 3, 4|)) }", "..."],
    ["piece p { let f(a, b) = a\n let c = f(1, |", "b"],
  ];
  for (const [code, active] of cases) {
    const { signatures: [shown], activeParameter } = await client.ask("signatureHelp", DECLARATIONS + code);
    assert.equal(shown.label.slice(...shown.parameters[activeParameter].label).trim(), active, code);
  }
  assert.equal(await client.ask("signatureHelp", "piece p { place hut at (|) }"), null);
}));
