// The life of a session, malformed messages, and seeded random use.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { Client, edited, frame, offsetAt, positionAt, withServer } from "./client.mjs";

const errorOf = async (reply) => (await reply).error?.code;

test("initialize comes first, and shutdown last", async () => {
  const client = new Client();
  assert.equal(await errorOf(client.exchange("shutdown")), -32002);
  assert.equal((await client.request("initialize", {})).serverInfo.name, "structc");
  assert.equal(await errorOf(client.exchange("initialize", {})), -32600);
  assert.equal(await client.request("shutdown"), null);
  assert.equal(await errorOf(client.exchange("textDocument/hover", {})), -32600);
  client.notify("exit");
  assert.equal(await client.exited, 0);
});

test("an editor that leaves without shutdown ends the server with 1", async () => {
  for (const last of [frame('{"method": "exit"}'), "", "Content-Len", "Content-Length: 50\r\n\r\n{"]) {
    const client = await Client.start();
    client.process.stdin.end(last);
    assert.equal(await client.exited, 1);
  }
});

test("malformed messages get errors, and the session goes on", withServer(async (client) => {
  const cases = [
    [frame("{"), -32700],
    [frame("{} {}"), -32700],
    [frame("[".repeat(5000)), -32700],
    [frame(Buffer.from('{"id": 1, "method": "\xff"}', "latin1")), -32700],
    ["Content-Type: text\r\n\r\n", -32700],
    ["Content-Length: -1\r\n\r\n", -32700],
    ["x".repeat(9000), -32700],
    [frame("[]"), -32600],
    [frame('{"method": 3}'), -32600],
    [frame('{"id": {}, "method": "shutdown"}'), -32600],
  ];
  for (const [bytes, code] of cases) {
    client.process.stdin.write(bytes);
    assert.equal(await errorOf(client.next("reply null")), code, String(bytes).slice(0, 60));
    assert.equal(await errorOf(client.exchange("unknown")), -32601);
  }
  for (const byte of Buffer.from('content-length: 28\r\nContent-Type: x\r\n\r\n{"id": "a", "method": "who"}'))
    client.process.stdin.write(Buffer.from([byte]));
  assert.equal(await errorOf(client.next("reply a")), -32601);
}));

test("a message past the limit is refused before it is read", async () => {
  const client = await Client.start();
  client.process.stdin.end("Content-Length: 99999999999999999999999\r\n\r\n{");
  assert.match((await client.next("reply null")).error.message, /limit/);
  assert.equal(await client.exited, 1);
});

test("wrong parameters change nothing", withServer(async (client) => {
  client.show("main.struct", "let  a = 1\n");
  const textDocument = { uri: client.uri("main.struct") };
  const wrong = [undefined, 3, [], { textDocument: { uri: "file:///closed" }, position: { line: 0, character: 0 } },
    { textDocument }, { textDocument, position: { line: -1, character: 0 } }, { textDocument, position: "0" }];
  for (const params of wrong) {
    for (const method of ["hover", "completion", "definition", "signatureHelp", "codeAction"])
      assert.equal(await errorOf(client.exchange(`textDocument/${method}`, params)), -32602);
    client.notify("textDocument/didOpen", params);
    client.notify("textDocument/didChange", params);
  }
  const range = { start: { line: 0, character: 5 }, end: { line: 0, character: 1 } };
  client.notify("textDocument/didChange", { textDocument, contentChanges: [{ text: "" }, { range, text: "" }] });
  assert.equal((await client.about("main.struct", "formatting"))[0].newText, "let a = 1\n");
  assert.equal(client.log.length, 2 * wrong.length + 1);
  assert.equal(await client.about("main.struct", "hover", { position: { line: 2 ** 40, character: 2 ** 40 } }), null);
}));

function seeded(seed) {
  return (bound) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * bound);
  };
}

const SCRAPS = [..."{}[](),:=$\"\\.- \n😀é\0", "\r\n", "//", "/*", "..", "let ", "piece ", "for i in ", " at ", "place ",
  "theme t { a = $a }", "block B { like: B }", 'import "main"\n', "OAK_DOOR[", "legend", "near(", '"a:b"', "else"];

// The nearest offset that splits no character and no line end.
const whole = (text, offset) => offset - (/[\udc00-\udfff]/.test(text[offset]) || text.startsWith("\r\n", offset - 1) && offset > 0);

function editAtRandom(client, random) {
  const text = client.texts.get("main.struct");
  const start = whole(text, random(text.length + 1));
  const end = whole(text, Math.min(text.length, start + [0, 1, random(40)][random(3)]));
  const scrap = random(4) ? SCRAPS[random(SCRAPS.length)] : "";
  client.edit("main.struct", start, end, scrap);
  return start + scrap.length;
}

function checkRanges(text, value) {
  if (value?.start && value.end) assert.ok(offsetAt(text, value.start) <= offsetAt(text, value.end));
  else if (typeof value === "object" && value && !value.uri) Object.values(value).forEach((each) => checkRanges(text, each));
}

// LSP_SEEDS=500 searches further.
test("random edits and requests", withServer(async (client) => {
  const samples = ["examples/keep.struct", "examples/lodge.struct", "tests/syntax/tour.txt", "tests/cli/town.struct"];
  for (let seed = 0; seed < Number(process.env.LSP_SEEDS ?? 8); seed++) {
    const random = seeded(seed * 7919);
    client.show("main.struct", fs.readFileSync(samples[seed % samples.length], "utf8"));
    for (let round = 0; round < 8; round++) {
      const cursor = editAtRandom(client, random);
      const text = client.texts.get("main.struct");
      for (const method of ["completion", "hover", "definition", "signatureHelp", "codeAction"]) {
        const position = positionAt(text, whole(text, random(2) ? cursor : random(text.length)));
        const answer = await client.about("main.struct", method, { position, range: { start: position, end: position } });
        checkRanges(text, Array.isArray(answer) ? answer.slice(0, 3) : answer);
      }
      checkRanges(text, client.problems("main.struct"));
    }
    // What the edits added up to is what the server gets from the whole text.
    const text = client.texts.get("main.struct");
    const state = async () => {
      await client.settle();
      return [client.problems("main.struct"), await client.about("main.struct", "documentSymbol")];
    };
    const afterEdits = await state();
    client.show("main.struct", text);
    assert.deepEqual(await state(), afterEdits, `seed ${seed}`);
    for (const edit of (await client.about("main.struct", "formatting")) ?? [])
      assert.deepEqual(await client.ask("formatting", "|" + edited(text, edit)), [], `seed ${seed}`);
  }
}));

// The sanitizers hold on to freed memory, and find leaks at exit themselves.
test("memory does not grow", { skip: Boolean(process.env.SANITIZE) }, withServer(async (client) => {
  const kilobytes = () => Number(/VmRSS:\s*(\d+)/.exec(fs.readFileSync(`/proc/${client.process.pid}/status`, "utf8"))[1]);
  const text = Array.from({ length: 40 }, (_, i) => `let a${i} = STONNE\n`).join("");
  const sizes = [];
  for (let round = 0; round < 150; round++) {
    client.show(`${round}.struct`, text);
    await client.ask("completion", text + "let b = |");
    await client.settle();
    client.close(`${round}.struct`);
    sizes.push(kilobytes());
  }
  const growth = Math.min(...sizes.slice(-20)) - Math.max(...sizes.slice(0, 40));
  // The heap settles in steps of some 600 kB.
  assert.ok(growth < 2048, `it grew by ${growth} kB`);
}));
