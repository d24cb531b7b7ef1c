// The TextMate grammar, run by the library that VS Code uses.
import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import test from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { withServer } from "./client.mjs";

const EXTENSION = "grammar/editors/vscode";
const readJson = (name) => JSON.parse(fs.readFileSync(`${EXTENSION}/${name}`, "utf8"));
const [{ path, scopeName }] = readJson("package.json").contributes.grammars;
const rules = readJson(path).repository;

await oniguruma.loadWASM(fs.readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")));
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => readJson(path),
}).loadGrammar(scopeName);

function tokenize(text) {
  let state = textmate.INITIAL;
  const tokens = text.split("\n").flatMap((line) => {
    const result = grammar.tokenizeLine(line, state);
    state = result.ruleStack;
    return result.tokens.map((token) => ({ text: line.slice(token.startIndex, token.endIndex), scope: token.scopes.at(-1) }));
  });
  return { tokens, depth: state.depth };
}

test("its words are the compiler's", withServer(async (client) => {
  const [VERB, FUNCTION, BUILT_IN, KEYWORD] = [2, 3, 12, 14];
  const offered = async (kind, ...codes) => {
    const items = (await Promise.all(codes.map((code) => client.ask("completion", code)))).flat();
    return [...new Set(items.filter((item) => item.kind === kind).map((item) => item.label))].sort();
  };
  const listed = (...patterns) => patterns.flatMap((rule) => /\((\w+(?:\|\w+)+)\)/.exec(rule.match)[1].split("|"));
  assert.deepEqual(listed(rules.verb).sort(), await offered(VERB, "piece p { | }", "layout l { | }"));
  assert.deepEqual(listed(rules.function).sort(), await offered(FUNCTION, "let a = |"));
  assert.deepEqual(listed(rules.name).sort(), await offered(BUILT_IN, "let a = |"));
  assert.deepEqual([...listed(rules.declaration, ...rules.keyword.patterns), "let", "COND"].sort(),
    await offered(KEYWORD, "|", "piece p { | }", "let a = |", "piece p { place q | }", 'import "a" |'));
}));

test("scopes", () => {
  const cases = [
    ["piece hut(depth = 5) {", { piece: "storage.type", hut: "entity.name.type", 5: "constant.numeric" }],
    ['block "mod:lamp" { like: TORCH }', { block: "storage.type", like: "support.type", TORCH: "variable.other.constant" }],
    ["  place hut(2) at (0, 0, 0), theme: snowy", { place: "keyword.other.verb", hut: "entity.name.function", at: "keyword.control", theme: "support.type" }],
    ["COND: POS = HEIGHT { place a } // ok", { COND: "keyword.control", POS: "constant.language", place: "keyword.other.verb", "// ok": "comment" }],
    ["  cap: dead_end", { cap: "support.type" }],
    ["{$wall[facing=north], 0..12, 0.25%, x2}", { $wall: "variable.other.role", facing: "support.type", "..": "keyword.operator", 12: "constant.numeric", "0.25%": "constant.numeric" }],
    ["let f(a) = min(a, 1) mod 2", { f: "entity.name.function", min: "support.function", mod: "keyword.operator" }],
    ['"#//\\"\\q"', { "#//": "string", '\\"': "constant.character.escape", "\\q": "invalid" }],
    ['"open\n/* a\nplace */ ruin', { open: "string", "place ": "comment" }],
  ];
  for (const [code, scopes] of cases) {
    const { tokens } = tokenize(code);
    for (const [text, scope] of Object.entries(scopes))
      assert.ok(tokens.find((token) => token.text === text)?.scope.startsWith(scope), `${text} in ${code}`);
  }
  for (const code of ["let a = room", "let a = [odds: b]", "let a = placed", "  level = 3", "{block, 0, 0, 0}"])
    assert.doesNotMatch(tokenize(code).tokens.slice(1).map((token) => token.scope).join(), /verb|property|storage/, code);
});

test("the examples and the library leave nothing open or invalid", () => {
  const files = ["examples", "stdlib"].flatMap((folder) =>
    fs.readdirSync(folder).filter((name) => name.endsWith(".struct")).map((name) => `${folder}/${name}`));
  assert.ok(files.length > 10);
  for (const file of files) {
    const { tokens, depth } = tokenize(fs.readFileSync(file, "utf8"));
    assert.deepEqual([depth, tokens.filter((token) => token.scope.startsWith("invalid"))], [1, []], file);
  }
});
