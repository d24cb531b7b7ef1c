// Hover, go to definition, symbols and formatting.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { edited, offsetAt, positionAt, textIn, withServer } from "./client.mjs";

test("goes from | to ^", withServer(async (client) => {
  const cases = [
    "piece ^hut { }\npiece p { place h|ut }",
    "piece p { place hut| }\npiece ^hut { }",
    "let /* 😀 */ ^size = 1\nlet b = |size",
    "let a = 1\npiece p(^a) { {STONE, |a, 0, 0} }",
    "piece p(a) { let ^a = 2\n {STONE, |a, 0, 0} }",
    "piece p(^a) { let a = |a + 1 }",
    "piece p(^a) { if a { let a = 1 }\n {STONE, |a, 0, 0} }",
    "piece p { for ^i in 0..3 { {STONE, 0..|i, 0, 0} } }",
    "let f(^n) = |n + 1",
    "piece hut(^depth = 1) { }\npiece p { place hut(dep|th: 2) }",
    "piece hut(depth = 1) { }\npiece p(^depth) { place hut(dep|th) }",
    "theme t { ^wall = STONE }\npiece p { {$wa|ll, 0, 0, 0} }",
    "block ^STONE { }\nlet a = ST|ONE",
    'block ^"mod:lamp" { like: TORCH }\nlet a = "mod:la|mp[param2=1]"',
    "structure ^village { }\nstructure s { COND: near(vil|lage, 9) { } }",
    'legend { "." = AIR, ^"#" = STONE }\npiece p { layer 0 { "..|#" } }',
    'legend { "😀" = STONE }\npiece p { legend { ^"😀" = DIRT }\n layer 0 { "😀|😀" } }',
    'piece p { legend { ^"#" = DIRT }\n layer 0 { "|#" }\n legend { "#" = SAND } }',
    'piece p { layer 0 { "#|\\"" }\n legend { ^"\\"" = SAND } }',
    "piece ^hut { }\npiece p {\n  place (\n  place h|ut at (1,\n",
  ];
  for (const code of cases.flatMap((each) => [each, "\ufeff" + each.replaceAll("\n", "\r\n")])) {
    const places = await client.ask("definition", code.replace("^", ""));
    const target = code.replace("|", "");
    assert.deepEqual(places.map((place) => place.range.start), [positionAt(target, target.indexOf("^"))], code);
    assert.equal(places[0].uri, client.uri("main.struct"));
  }
  for (const code of ["let a = un|known", "let a = HEI|GHT", "// h|ut\npiece hut { }", "|"])
    assert.deepEqual(await client.ask("definition", code), [], code);
}));

test("goes into other files, and into the library", withServer(async (client) => {
  client.write("my rooms/é #1%.struct", '\ufeffpiece crypt { }\r\nlegend { "#" = STONE }\r\n');
  const cases = [
    ['import "my rooms/é #1%"\npiece p { place cr|ypt }', "/my rooms/é #1%.struct", "crypt"],
    ['import "my rooms/é #1%" as r\npiece p { place r.cr|ypt }', "/my rooms/é #1%.struct", "crypt"],
    ['import "my rooms/é #1%"\npiece p { layer 0 { "|#" } }', "/my rooms/é #1%.struct", '"#"'],
    ['import "absent"\nimport "my ro|oms/é #1%"', "/my rooms/é #1%.struct", ""],
    ['import "std/st|airs"', "/std/stairs.struct", ""],
    ['import "std/stairs"\npiece p { place lad|der(3) }', "/std/stairs.struct", "ladder"],
    ['import "std/themes"\nlet a = $ro|of', "/std/themes.struct", "roof"],
    ["let a = OAK_ST|AIRS", "/std/blocks.struct", "OAK_STAIRS"],
  ];
  for (const [code, ending, name] of cases) {
    const [place] = await client.ask("definition", code);
    assert.ok(decodeURIComponent(new URL(place.uri).pathname).endsWith(ending), place.uri);
    assert.equal(textIn(fs.readFileSync(new URL(place.uri), "utf8").replace("\ufeff", ""), place.range), name);
  }
  const [{ uri }] = await client.ask("definition", "let a = ST|ONE");
  client.show(uri, fs.readFileSync(new URL(uri), "utf8") + "let wrong = (");
  await client.settle();
  assert.deepEqual(client.problems(uri), []);
}));

test("finds a role in the theme of the main file", withServer(async (client) => {
  client.write("town.struct", 'import "parts/hut"\ntheme t { wall = STONE }\nCOND: true { place hut, theme: t }');
  client.show("parts/hut.struct", "");
  await client.settle();
  const [place] = await client.ask("definition", "piece hut { {$wa|ll, 0, 0, 0} }", { name: "parts/hut.struct" });
  assert.equal(place.uri, client.uri("town.struct"));
}));

test("hover", withServer(async (client) => {
  const cases = [
    ["piece p { pl|ace q }", "Builds a piece"],
    ["piece p { place q, tu|rn: 90 }", "clockwise"],
    ["layout l { ch|ance: 5% }", "growing at an opening"],
    ["structure s { ch|ance: 5% }", "has a candidate"],
    ["layout l { style: spr|awl }", "How it grows"],
    ["pi|ece p { }", "placed, turned"],
    ["let a = cla|mp(1, 2, 3)", "clamp(a, low, high)"],
    ["let a = [HEI|GHT]", "own column"],
    ["let a = OAK_ST|AIRS", "[half = bottom | top]", '"minecraft:oak_stairs"', "target luanti"],
    ["let a = OAK_STAIRS[ha|lf=top]", "bottom | top"],
    ["// far\n\n// A home.\n// Small.\npiece hut(a = 1) {\n}\nlet b = h|ut", "struct\n// A home.\n// Small.\npiece hut(a = 1)\n```"],
    ["piece p {\n  // Odd.\n  let a = 1 + 2\n  let b = |a\n}", "struct\n// Odd.\nlet a = 1 + 2\n```"],
    ["theme a { wall = STONE }\ntheme b { wall = DIRT }\nlet c = $w|all", "a { wall = STONE }", "b { wall = DIRT }"],
    ['legend { "#" = STONE }\npiece p { layer 0 { "|#" } }', '"#" = STONE'],
    ['import "std/st|airs"', "Ways up."],
    ["// ``` ![](x)\nlet a = 1\nlet b = |a", "````struct\n// ``` ![](x)\nlet a = 1\n````"],
  ];
  for (const [code, ...parts] of cases) {
    const text = (await client.ask("hover", code))?.contents.value;
    for (const part of parts) assert.ok(text?.includes(part), `${code} gave ${text}`);
  }
  assert.equal(await client.ask("hover", "let a = 1 |+ 2"), null);
  client.write("old.struct", Buffer.from("// caf\xe9\nlet a = 1", "latin1"));
  assert.match((await client.ask("hover", 'import "old"\nlet b = |a')).contents.value, /caf\ufffd/);
}));

const OUTLINED = `let f(a) = a
theme t { wall = STONE }
piece hut {
  place (
  zone "cellar" { if true { slot chest, options: none } }
}
structure s { COND: POS = SEA { } }`;

test("symbols, as a tree", withServer(async (client) => {
  const shape = (symbol) => [symbol.name, ...symbol.children.map(shape)];
  const symbols = await client.ask("documentSymbol", "|" + OUTLINED);
  assert.deepEqual(symbols.map(shape), [["f"], ["t", ["$wall"]], ["hut", ['"cellar"', ["chest"]]], ["s", ["COND"]]]);
  assert.equal(textIn(OUTLINED, symbols[2].selectionRange), "hut");
}, [], { textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } } }));

test("symbols, as a list", withServer(async (client) => {
  const slot = (await client.ask("documentSymbol", "|" + OUTLINED)).find((symbol) => symbol.name === "chest");
  assert.equal(slot.containerName, '"cellar"');
  assert.equal(offsetAt(OUTLINED, slot.location.range.start), OUTLINED.indexOf("slot"));
}));

test("formatting keeps the editor's line ends, and leaves broken code", withServer(async (client) => {
  const cases = [
    ['let a = 1\nlet  b="😀"\nlet c = 3\n', 'let a = 1\nlet b = "😀"\nlet c = 3\n'],
    ["\ufefflet a=1\r\n\r\n\r\nlet b = 2", "\ufefflet a = 1\r\n\r\nlet b = 2\r\n"],
    ["let a = 1\n\n\n\nlet b = 1\n\n", "let a = 1\n\nlet b = 1\n"],
    ["\n\n", ""],
  ];
  for (const [before, after] of cases) {
    const [edit] = await client.ask("formatting", "|" + before);
    assert.equal(edited(before, edit), after);
    assert.deepEqual(await client.ask("formatting", "|" + after), []);
  }
  assert.equal((await client.ask("formatting", "|" + cases[0][0]))[0].newText, 'let b = "😀"\n');
  assert.equal(await client.ask("formatting", "|let  a = ("), null);
}));
