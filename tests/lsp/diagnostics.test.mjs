// Diagnostics across files, and their quick fixes.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { edited, textIn, withServer } from "./client.mjs";

const rule = (body) => `COND: POS = HEIGHT {\n  ${body}\n}\n`;
const codes = (client, name) => client.problems(name).map((problem) => problem.code);

async function show(client, name, text) {
  client.show(name, text);
  await client.settle();
}

test("places are counted in UTF-16, whatever the line ends", withServer(async (client) => {
  const plain = "/* é😀 */ let _a = STONNE\n" + rule("/* 😀😀 */ {DIRTT, 0, 0, 0}");
  for (const text of [plain, "\ufeff" + plain, plain.replaceAll("\n", "\r\n"), plain.replaceAll("\n", "\r")]) {
    await show(client, "main.struct", text);
    const found = client.problems("main.struct");
    assert.deepEqual(found.map((problem) => textIn(text, problem.range)), ["STONNE", "DIRTT"]);
    assert.equal(found[0].message, "unknown name 'STONNE'\ndid you mean 'STONE'?");
    client.edit("main.struct", text.indexOf("DIRTT"), text.indexOf("DIRTT") + 5, "DIRT");
    await client.settle();
    assert.deepEqual(codes(client, "main.struct"), ["unknown-name"]);
  }
}));

test("the linter's warnings, unless a comment allows them", withServer(async (client) => {
  const twice = "{STONE, 0, 0, 0}\n  {DIRT, 0, 0, 0}";
  const text = "let spare = 1\n" + rule(twice);
  await show(client, "untitled:Untitled-1", text);
  const [cell, unused] = client.problems("untitled:Untitled-1");
  assert.deepEqual([cell.code, cell.severity, unused.code, unused.tags], ["duplicate-cell", 2, "unused-name", [1]]);
  assert.equal(cell.relatedInformation[0].location.uri, "untitled:Untitled-1");
  assert.match(textIn(text, cell.relatedInformation[0].location.range), /STONE/);
  await show(client, "untitled:Untitled-1", rule(twice + " // allow(duplicate-cell)"));
  assert.deepEqual(codes(client, "untitled:Untitled-1"), []);
}));

test("imports are read from the editor, by whatever path", withServer(async (client) => {
  const part = "my parts/é.struct";
  client.write(part, "piece hut { {STONNE, 0, 0, 0} }");
  fs.symlinkSync("my parts", `${client.root}/link`);
  for (const spelling of ["my parts/é", "./my parts/../my parts/é", "link/é"]) {
    await show(client, "main.struct", `import "${spelling}"\n` + rule("place hut"));
    assert.deepEqual(codes(client, spelling.includes("link") ? "link/é.struct" : part), ["unknown-name"]);
    await show(client, part, "piece shed { {STONE, 0, 0, 0} }");
    assert.deepEqual([codes(client, "main.struct"), codes(client, part)], [["unknown-name"], []]);
    await show(client, part, "piece hut { {STONE, 0, 0, 0} }");
    assert.deepEqual([...client.published.values()].flatMap((each) => each.diagnostics), []);
    client.close(part);
  }
  client.close("main.struct");
  await show(client, "other.struct", "");
  assert.deepEqual([...client.published.values()].flatMap((each) => each.diagnostics), []);
}));

test("an import that was never saved, and one that changes on disk", withServer(async (client) => {
  await show(client, "main.struct", 'import "new"\n' + rule("place hut"));
  assert.deepEqual(codes(client, "main.struct"), ["import"]);
  await show(client, "new.struct", "piece hut { {STONE, 0, 0, 0} }");
  assert.deepEqual(codes(client, "main.struct"), []);
  client.close("new.struct");
  await show(client, "other.struct", "");
  assert.deepEqual(codes(client, "main.struct"), ["import"]);
  client.write("new.struct", "piece hut { {STONE, 0, 0, 0} }");
  client.notify("workspace/didChangeWatchedFiles", { changes: [{ uri: client.uri("new.struct"), type: 1 }] });
  await client.next("diagnostics");
  assert.deepEqual(codes(client, "main.struct"), []);
}));

test("a file of pieces is checked as its program uses it", withServer(async (client) => {
  client.write("town.struct", 'import "town/parts/hut"\n' + rule("place hut(STONE)"));
  await show(client, "town/parts/hut.struct", "piece hut(size) { {STONE, size, 0, 0} }");
  const [problem] = client.problems("town/parts/hut.struct");
  assert.equal(problem.code, "type");
  assert.equal(problem.relatedInformation[0].location.uri, client.uri("town.struct"));
  await show(client, "town.struct", rule("{STONE, 0, 0, 0}"));
  await show(client, "town/parts/hut.struct", "piece hut { {STONNE, 0, 0, 0} }");
  assert.deepEqual(codes(client, "town/parts/hut.struct"), ["unknown-name"]);
}));

test("two programs that share a file report its fault once", withServer(async (client) => {
  client.write("part.struct", "piece hut { {STONNE, 0, 0, 0} }");
  client.show("a.struct", 'import "part"\n' + rule("place hut"));
  await show(client, "b.struct", 'import "part"\n' + rule("place hut"));
  assert.deepEqual(codes(client, "part.struct"), ["unknown-name"]);
}));

test("-I and --target hold, and a fault with no place is shown at the top", withServer(async (client) => {
  client.write("lib/part.struct", "piece hut { {STONE, 0, 0, 0} }");
  await show(client, "main.struct", 'import "part"\n' + rule("place hut"));
  const [problem, ...others] = client.problems("main.struct");
  assert.match(problem.message, /no target 'minecraf'/);
  assert.deepEqual([problem.range.start, others], [{ line: 0, character: 0 }, []]);
}, ["-I", "lib", "--target", "minecraf"]));

test("a program cannot read the editor's messages", withServer(async (client) => {
  await show(client, "main.struct", rule('voxels "/dev/stdin"'));
  assert.equal(client.problems("main.struct")[0].severity, 1);
}));

test("a burst of edits is compiled once", withServer(async (client) => {
  await show(client, "main.struct", "");
  let sent = 0;
  client.on("diagnostics", () => sent++);
  client.process.stdin.cork();
  [..."let a = STONNE"].forEach((letter, at) => client.edit("main.struct", at, at, letter));
  client.process.stdin.uncork();
  await client.settle();
  assert.deepEqual([sent, codes(client, "main.struct")], [1, ["unknown-name"]]);
}));

test("a quick fix turns <wrong|right>", withServer(async (client) => {
  const HUT = "piece hut(depth = 1) { {STONE, 0, 0, depth} }\n";
  const cases = [
    rule("/* 😀 */ {<stone|STONE>, 0, 0, 0}"),
    rule("{OAK_STAIRS[<facng|facing>=north], 0, 0, 0}"),
    rule("{OAK_STAIRS[half=top, facing=<nort|north>], 0, 0, 0}"),
    rule("{STONE, 0, 0, 0}\n  decay <15|15%>"),
    HUT + rule("<plcae|place> hut"),
    HUT + rule("<hut|place hut> at (0, 0, 0)"),
    HUT + rule("place hut, <trun|turn>: 90"),
    HUT + rule("place hut(<dept|depth>: 2)"),
    "<peice|piece> hut { }",
    'import "<std/shaeps|std/shapes>"',
    "COND: BIOME< = | in >(\"plains\", \"forest\") { {STONE, 0, 0, 0} }",
    "theme t { wall = STONE }\nstructure s { theme: t\n COND: true { {$<wal|wall>, 0, 0, 0} } }",
    '// A ladder.\n\n<|import "std/stairs"\n\n>' + rule("place ladder(3)"),
    '// A ladder.\n<|import "std/stairs"\n>import "std/trees"\n' + rule("place ladder(3)"),
  ];
  for (const code of cases) {
    const [before, after] = ["$1", "$2"].map((side) => code.replace(/<([^|]*)\|([^>]*)>/, side));
    await show(client, "main.struct", before);
    const { range } = client.problems("main.struct")[0];
    const [action] = await client.about("main.struct", "codeAction", { range, context: { diagnostics: [] } });
    assert.ok(action, code);
    assert.equal(edited(before, action.edit.changes[client.uri("main.struct")][0]), after);
    await show(client, "main.struct", after);
    assert.deepEqual(client.problems("main.struct").filter((problem) => problem.severity === 1), [], after);
  }
}));
