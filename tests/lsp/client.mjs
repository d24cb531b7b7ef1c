// A small client of `structc lsp`, in a scratch folder of its own.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";

const LINE_END = /\r\n|\r|\n/;

export function frame(body) {
  return Buffer.concat([Buffer.from(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n`), Buffer.from(body)]);
}

// JavaScript's strings are UTF-16, as the protocol's positions are.
export function positionAt(text, offset) {
  const lines = text.slice(0, offset).split(LINE_END);
  return { line: lines.length - 1, character: lines.at(-1).length };
}

export function offsetAt(text, { line, character }) {
  const parts = text.split(/(\r\n|\r|\n)/);
  assert.ok(character <= parts[2 * line]?.length, `${line}:${character} is outside the text`);
  return parts.slice(0, 2 * line).join("").length + character;
}

export const textIn = (text, range) => text.slice(offsetAt(text, range.start), offsetAt(text, range.end));

export const edited = (text, { range, newText }) =>
  text.slice(0, offsetAt(text, range.start)) + newText + text.slice(offsetAt(text, range.end));

export class Client extends EventEmitter {
  texts = new Map();
  published = new Map();
  log = [];
  #received = Buffer.alloc(0);
  #nextId = 1;
  #version = 0;

  constructor(options = []) {
    super();
    this.folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "structc-lsp-")));
    // The server looks for main files up to two folders above a file.
    this.root = path.join(this.folder, "a", "b");
    fs.mkdirSync(this.root, { recursive: true });
    this.process = spawn(process.env.STRUCTC, ["lsp", ...options], {
      cwd: this.root,
      env: { ...process.env, XDG_CACHE_HOME: path.join(this.folder, "cache") },
      stdio: ["pipe", "pipe", "inherit"],
    });
    this.process.stdout.on("data", (bytes) => this.#read(bytes));
    this.exited = once(this.process, "close").then(([status]) => {
      fs.rmSync(this.folder, { recursive: true });
      return status;
    });
  }

  static async start(options, capabilities = {}) {
    const client = new Client(options);
    await client.request("initialize", { capabilities });
    client.notify("initialized", {});
    return client;
  }

  #read(bytes) {
    this.#received = Buffer.concat([this.#received, bytes]);
    for (let gap; (gap = this.#received.indexOf("\r\n\r\n")) >= 0; ) {
      const end = gap + 4 + Number(/^Content-Length: (\d+)$/.exec(this.#received.subarray(0, gap))[1]);
      if (this.#received.length < end) return;
      const body = this.#received.subarray(gap + 4, end);
      assert.ok(Buffer.from(body.toString()).equals(body), "the message is not UTF-8");
      const message = JSON.parse(body);
      this.#received = this.#received.subarray(end);
      if (message.method === "textDocument/publishDiagnostics") {
        this.published.set(message.params.uri, message.params);
        this.emit("diagnostics", message.params);
      } else if (message.method) {
        this.log.push(message.params.message);
      } else {
        this.emit(`reply ${message.id}`, message);
      }
    }
  }

  async next(event) {
    let gone;
    const closed = new Promise((resolve) => this.process.once("close", (gone = () => resolve([]))));
    const [value] = await Promise.race([once(this, event), closed]);
    this.process.off("close", gone);
    assert.ok(value, `the server ended before '${event}'`);
    return value;
  }

  notify(method, params) {
    this.process.stdin.write(frame(JSON.stringify({ jsonrpc: "2.0", method, params })));
  }

  // The whole reply, which may be an error.
  exchange(method, params) {
    const id = this.#nextId++;
    this.process.stdin.write(frame(JSON.stringify({ jsonrpc: "2.0", id, method, params })));
    return this.next(`reply ${id}`);
  }

  async request(method, params) {
    const reply = await this.exchange(method, params);
    assert.ok("result" in reply, JSON.stringify(reply));
    return reply.result;
  }

  uri(name) {
    return name.includes(":") ? name : pathToFileURL(path.join(this.root, name)).href;
  }

  write(name, text) {
    const file = path.join(this.root, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }

  // Opens the document, or replaces its text.
  show(name, text) {
    const textDocument = { uri: this.uri(name), version: ++this.#version };
    if (this.texts.has(name)) this.notify("textDocument/didChange", { textDocument, contentChanges: [{ text }] });
    else this.notify("textDocument/didOpen", { textDocument: { ...textDocument, languageId: "struct", text } });
    this.texts.set(name, text);
  }

  edit(name, start, end, text) {
    const before = this.texts.get(name);
    const range = { start: positionAt(before, start), end: positionAt(before, end) };
    this.texts.set(name, before.slice(0, start) + text + before.slice(end));
    const textDocument = { uri: this.uri(name), version: ++this.#version };
    this.notify("textDocument/didChange", { textDocument, contentChanges: [{ range, text }] });
  }

  close(name) {
    this.texts.delete(name);
    this.notify("textDocument/didClose", { textDocument: { uri: this.uri(name) } });
  }

  // Waits for the diagnostics of the last `show` or `edit`, and all that were sent with them.
  async settle() {
    const isCurrent = (params) => params.version === this.#version;
    while (![...this.published.values()].some(isCurrent)) await this.next("diagnostics");
    await this.exchange("ping");
  }

  problems(name) {
    return this.published.get(this.uri(name))?.diagnostics ?? [];
  }

  about(name, method, params = {}) {
    return this.request(`textDocument/${method}`, { textDocument: { uri: this.uri(name) }, ...params });
  }

  // Shows the text, and asks at the place that `|` marks.
  ask(method, marked, { name = "main.struct", ...params } = {}) {
    const text = marked.replace("|", "");
    this.show(name, text);
    return this.about(name, method, { position: positionAt(text, marked.indexOf("|")), ...params });
  }

  async stop() {
    await this.request("shutdown");
    this.notify("exit");
    assert.equal(await this.exited, 0);
  }
}

// A test's body, with a server that must end cleanly.
export const withServer = (body, options, capabilities) => async () => {
  const client = await Client.start(options, capabilities);
  try {
    await body(client);
  } finally {
    await client.stop();
  }
};
