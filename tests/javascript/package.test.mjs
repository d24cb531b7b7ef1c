// The installed package's interface, against the structc program. check_package.sh runs it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { deflateSync, gzipSync } from "node:zlib";
import { StructvmError, bytesInUse, loadProgram } from "structvm";
import { height, hills, terrainAt } from "./host.mjs";

const structc = (line) =>
  execFileSync(process.env.STRUCTC, line.split(" "), { encoding: "utf8", maxBuffer: 1 << 28 });
const bytes = readFileSync("features.sbc");
const features = await loadProgram(bytes);
const api = await loadProgram(readFileSync("api.sbc"));
const FLAT = "--terrain flat:64 --biome taiga --seed -5";
const flat = { seed: -5, height: () => 64, biome: () => "taiga" };
const BLANK = 65000;

function forCells({ origin, size, stride = [1, size[0] * size[2], size[0]], offset = 0 }, visit) {
  for (let y = 0; y < size[1]; y++)
    for (let z = 0; z < size[2]; z++)
      for (let x = 0; x < size[0]; x++)
        visit(
          offset + x * stride[0] + y * stride[1] + z * stride[2],
          origin[0] + x,
          origin[1] + y,
          origin[2] + z,
        );
}

function blankChunk(origin, size, more) {
  return { cells: new Uint16Array(size[0] * size[1] * size[2]).fill(BLANK), origin, size, ...more };
}

function hillChunk(origin = [-21, 40, -9], size = [70, 50, 19], more = {}) {
  const chunk = blankChunk(origin, size, more);
  forCells(chunk, (i, x, y, z) => (chunk.cells[i] = terrainAt(y, height(x, z))));
  return chunk;
}

function drawn(generator, chunk = hillChunk()) {
  const markers = [];
  generator.generate({ ...chunk, onMarker: (marker) => markers.push(marker) });
  return { cells: chunk.cells, markers };
}

/** Runs the function with a new generator, and checks that disposing of it frees all it took. */
function using(program, options, use) {
  const before = bytesInUse();
  const generator = program.createGenerator(options);
  const result = use(generator);
  generator.dispose();
  assert.equal(bytesInUse(), before);
  return result;
}

const expected = using(features, hills, drawn);

test("an overlay holds the lines that structc world prints", () => {
  const ids = Object.fromEntries(features.blocks.map(({ name }, id) => [name, id]));
  const marks = [];
  const chunk = blankChunk([-40, -64, -40], [80, 384, 80], {
    blankId: BLANK,
    terrainId: (x, y) => (y < 64 ? ids.STONE : ids.AIR),
    onMarker: ({ position, kind, data }) =>
      marks.push(`mark ${position.join(" ")} ${kind} ${JSON.stringify(data)}`),
  });
  const [min, max] = using(features, flat, (generator) => generator.generate(chunk));
  const blocks = [];
  forCells(chunk, (i, ...at) => {
    if (chunk.cells[i] === BLANK) return;
    blocks.push(`${at.join(" ")} ${features.blocks[chunk.cells[i]].name}`);
    assert.ok(at.every((value, axis) => value >= min[axis] && value <= max[axis]));
  });
  const lines = structc(`world features.sbc --area -40,-40,39,39 ${FLAT}`).trimEnd().split("\n");
  assert.ok(blocks.length > 10000 && marks.length > 50);
  assert.equal(blocks.join("\n"), lines.filter((line) => !line.startsWith("mark")).join("\n"));
  assert.deepEqual(marks.sort(), lines.filter((line) => line.startsWith("mark")).sort());
});

test("every order of axes, sign, gap and type of array gets the same cells, and no others", () => {
  const { origin, size } = hillChunk();
  const orders = [
    [0, 1, 2],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
    [2, 1, 0],
  ];
  const shapes = [
    { Type: Uint16Array, step: 1, gaps: [0, 0], flipped: [] },
    { Type: Uint32Array, step: 1, gaps: [0, 5], flipped: [] },
    { Type: Int32Array, step: 1, gaps: [3, 0], flipped: [1] },
    { Type: Uint16Array, step: 1, gaps: [0, 0], flipped: [0, 2] },
    { Type: Uint16Array, step: 2, gaps: [1, 1], flipped: [] },
  ];
  using(features, hills, (generator) => {
    for (const order of orders) {
      for (const { Type, step, gaps, flipped } of shapes) {
        const stride = [];
        let [length, offset] = [step, 7];
        order.forEach((axis, rank) => {
          stride[axis] = flipped.includes(axis) ? -length : length;
          if (flipped.includes(axis)) offset += length * (size[axis] - 1);
          length = length * size[axis] + (gaps[rank] ?? 0);
        });
        const cells = new Type(length + 14).fill(BLANK);
        const chunk = hillChunk(origin, size, { cells, stride, offset });
        const wanted = cells.slice();
        let next = 0;
        forCells(chunk, (i) => (wanted[i] = expected.cells[next++]));
        assert.deepEqual(drawn(generator, chunk), { cells: wanted, markers: expected.markers });
      }
    }
  });
});

test("small chunks in any order, with no cache, fill one array as a large one does", () => {
  const { cells, origin, size } = hillChunk();
  const stride = [1, size[0] * size[2], size[0]];
  const markers = [];
  using(features, { ...hills, cacheBytes: 0 }, (generator) => {
    for (let i = 0; i < 35; i++) {
      const [x, y] = [((i * 11) % 7) * 10, ((i * 3) % 5) * 10];
      const part = { origin: [origin[0] + x, origin[1] + y, origin[2]], size: [10, 10, size[2]] };
      markers.push(
        ...drawn(generator, { ...part, cells, stride, offset: x + y * stride[1] }).markers,
      );
    }
  });
  assert.deepEqual(cells, expected.cells);
  assert.deepEqual(markers.map(JSON.stringify).sort(), expected.markers.map(JSON.stringify).sort());
});

test("bytes serve as cells while the ids fit", () => {
  const narrow = { ...hills, blockId: (block, index) => hills.blockId(block, index) % 256 };
  const wide = using(features, narrow, drawn).cells;
  const cells = new Uint8Array(wide.length);
  using(features, narrow, (generator) =>
    generator.generate(hillChunk(undefined, undefined, { cells })),
  );
  assert.deepEqual(Uint16Array.from(cells), wide);
  using(api, { blockId: () => 256 }, (generator) =>
    assert.throws(
      () => generator.generate({ cells, origin: [0, 0, 0], size: [1, 1, 1] }),
      /256 does not fit/,
    ),
  );
});

test("plan, why and locate agree with structc", () => {
  const json = (command, name) =>
    JSON.parse(structc(`${command} features.sbc --structure ${name} --at -70,33 --json ${FLAT}`));
  const agree = (ours, theirs, keys) =>
    keys.forEach((key) => assert.deepEqual(ours[key], theirs[key], key));
  using(features, flat, (generator) => {
    for (const { name } of features.structures) {
      const plan = generator.plan(name, { x: -70, z: 33 });
      agree(plan, json("plan", name), [
        "structure",
        "placed",
        "origin",
        "bounds",
        "rooms",
        "slots",
        "zones",
      ]);
      agree(generator.why(name, -70, 33), json("why", name), [
        "placed",
        "reason",
        "origin",
        "rules",
      ]);
      const site = generator.locate(name, -70, 33);
      agree(site, json("locate", name), ["structure", "origin", "bounds"]);
      assert.ok(
        generator
          .sitesIn(site.bounds)
          .some((each) => JSON.stringify(each) === JSON.stringify(site)),
      );
      assert.ok(generator.reach(site.bounds));
    }
    assert.equal(generator.locate("maze", 1, 1, 0), null);
    assert.equal(
      generator.reach([
        [0, 300, 0],
        [15, 319, 15],
      ]),
      null,
    );
  });
});

test("requests carry arguments and slots; markers and zones carry their data", () => {
  using(api, {}, (generator) => {
    const request = {
      x: 5,
      y: 70,
      z: 6,
      arguments: { size: 7, title: "é", lit: true },
      slots: { top: "post" },
    };
    const shrine = generator.plan("shrine", request);
    assert.deepEqual(structuredClone(shrine).slots, [
      { name: "top", piece: "post", at: [5, 71, 6] },
    ]);
    assert.equal(generator.plan("shrine", { slots: { top: "none" } }).slots[0].piece, null);
    for (let i = 0; i < 40; i++) generator.plan("shrine", { x: i }); // the first is planned again

    const seen = [];
    const note = (each) => seen.push(each, generator.plan("shrine").placed);
    const chunk = blankChunk([5, 70, 6], [10, 2, 1], { onMarker: note, onZone: note });
    shrine.draw(chunk);
    assert.equal(chunk.cells.filter((id) => api.blocks[id]?.name === "GLOWSTONE").length, 8);
    const zone = {
      name: "court",
      tags: ["calm", "höf"],
      bounds: [
        [-15, 70, -14],
        [25, 110, 26],
      ],
    };
    const data = JSON.parse(
      '{"facing":"east","text":"Æsir ☃","share":0.4,"on":true,"rows":[1,[2,"b"]],"__proto__":"data"}',
    );
    const marker = {
      kind: "sign",
      structure: "shrine",
      position: [6, 71, 6],
      facing: "east",
      onBlock: false,
      data,
    };
    assert.deepEqual(seen, [zone, true, { ...marker, seed: seen[2].seed }, true]);

    const zones = [];
    assert.equal(
      shrine.draw(blankChunk([20, 100, 20], [2, 2, 2], { onZone: (each) => zones.push(each) })),
      null,
    );
    assert.deepEqual(zones, [zone]);
  });
});

test("the deepest calls fit the stack, and budgets give reasons", () => {
  using(api, {}, (generator) => {
    assert.equal(generator.plan("deep", { arguments: { n: 500 } }).bounds[1][0], 500);
    assert.equal(generator.plan("deep", { arguments: { n: 590 } }).bounds, null);
  });
  using(features, { maxSteps: 10 }, (generator) =>
    assert.match(generator.plan("maze").reason, /step/),
  );
});

test("heights are rounded down, and may be unknown or extreme", () => {
  assert.deepEqual(
    using(features, { ...hills, height: (x, z) => height(x, z) + 0.9 }, drawn),
    expected,
  );
  const originAt = (value) =>
    using(api, { height: () => value }, (generator) => generator.plan("deep"));
  assert.equal(originAt(-0.5).origin[1], -1);
  assert.equal(originAt(null).placed, false);
  for (const value of [-(2 ** 31), -1e30, -Infinity]) assert.equal(originAt(value).origin[1], -64);
});

test("a callback that throws leaves the cells alone and the generator sound", () => {
  for (const name of ["height", "biome", "claimed"]) {
    for (const calls of [0, 3, 9]) {
      let left = calls * (name === "height" ? 500 : 1);
      const failing = (...values) => {
        if (left-- === 0) throw name;
        return hills[name](...values);
      };
      using(features, { ...hills, [name]: failing }, (generator) => {
        const chunk = hillChunk(undefined, undefined, { onMarker: assert.fail });
        assert.throws(
          () => generator.generate(chunk),
          (thrown) => thrown === name,
        );
        assert.deepEqual(chunk.cells, hillChunk().cells);
        assert.deepEqual(drawn(generator), expected);
      });
    }
  }
  const fail = () => assert.fail("mine");
  using(features, hills, (generator) => {
    assert.throws(
      () => generator.generate(hillChunk(undefined, undefined, { terrainId: fail })),
      /mine/,
    );
    const chunk = hillChunk(undefined, undefined, { onMarker: fail });
    assert.throws(() => generator.generate(chunk), /mine/);
    assert.deepEqual(chunk.cells, expected.cells);
  });
  using(features, { height: fail }, (generator) => {
    for (const method of ["why", "locate"])
      assert.throws(() => generator[method]("maze", 0, 0), /mine/);
    assert.throws(() => generator.plan("maze"), /mine/);
  });
  const before = bytesInUse();
  assert.throws(() => features.createGenerator({ blockId: fail }), /mine/);
  assert.equal(bytesInUse(), before);
});

test("a callback may use another generator, even if memory grows, but not its own", () => {
  using(api, {}, (other) => {
    const large = blankChunk([0, 0, 0], [512, 128, 512]);
    let calls = 0;
    const nosy = (x, z) => {
      if (++calls === 1000) other.plan("shrine").draw(large);
      return height(x, z);
    };
    const generator = features.createGenerator({ ...hills, height: nosy });
    assert.deepEqual(drawn(generator), expected);
    assert.ok(calls > 1000);
    generator.dispose();
  });
  for (const misuse of [(own) => own.locate("maze", 0, 0), (own) => own.dispose()]) {
    const own = features.createGenerator({ height: () => misuse(own) });
    assert.throws(() => drawn(own), /must not use the generator that called it/);
    own.dispose();
  }
});

test("damaged files are refused with the cause, and leave nothing behind", async () => {
  const before = bytesInUse();
  const refused = (file, message) =>
    assert.rejects(loadProgram(file), { name: "StructvmError", code: "bytecode", message });
  const resealed = (stored, size = bytes.readUint32LE(8)) => {
    const file = Buffer.concat([bytes.subarray(0, 16), stored]);
    file.writeUint32LE(size, 8);
    gzipSync(stored).subarray(-8, -4).copy(file, 12); // their CRC-32
    return file;
  };
  await refused(readFileSync("api.struct"), /not a .sbc file/);
  await refused(new ArrayBuffer(0), /not a .sbc file/);
  for (let size = 4; size < bytes.length; size += 97)
    await refused(bytes.subarray(0, size), /cut short/);
  await refused(
    bytes.map((byte, i) => (i === 99 ? byte ^ 1 : byte)),
    /checksum/,
  );
  await refused(
    bytes.map((byte, i) => (i === 4 ? 99 : byte)),
    /format version 99/,
  );
  await refused(resealed(bytes.subarray(16, -9)), /does not inflate/);
  await refused(resealed(bytes.subarray(16), bytes.readUint32LE(8) + 1), /does not inflate/);
  await refused(resealed(deflateSync(Buffer.alloc(1 << 24))), /does not inflate/);
  await refused(resealed(deflateSync(Buffer.alloc(99, 7)), 99), /damaged/);
  await assert.rejects(loadProgram("features.sbc"), /takes the bytes/);
  assert.equal(bytesInUse(), before);
});

test("what is remembered of empty land hides nothing, for any shape and order", async () => {
  const sparse = await loadProgram(readFileSync("sparse.sbc"));
  let state = 1;
  const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
  const cells = new Uint16Array(40 * 40);
  let drawnChunks = 0;
  const [generator, witness] = [sparse.createGenerator(), sparse.createGenerator()];
  for (let i = 0; i < 30000; i++) {
    // Regions 32,768 columns apart share a slot.
    const origin = [below(400) - 200 + 32768 * (i >> 13), 63, below(400) - 200];
    const size = [1 + below(40), 1, 1 + below(40)];
    const far = origin.map((start, axis) => start + size[axis] - 1);
    const touched = generator.generate({ cells, origin, size });
    assert.deepEqual(touched, witness.reach([origin, far]));
    drawnChunks += touched ? 1 : 0;
  }
  assert.ok(drawnChunks > 1000 && drawnChunks < 15000);
  for (const held of [generator, witness, sparse]) held.dispose();
});

test("mistakes are named", () => {
  const refuses = (options, error) => assert.throws(() => api.createGenerator(options), error);
  refuses(
    { blockId: ({ name }) => (name === "BRICKS" ? undefined : 0) },
    { code: "missing-blocks", message: /: 'BRICKS'$/ },
  );
  refuses({ blockId: () => -1 }, RangeError);
  refuses({ heights: () => 1 }, /unknown option 'heights'/);
  refuses({ height: 64 }, /must be a function/);
  refuses({ seed: 2 ** 60 }, RangeError);
  refuses({ seed: 2n ** 64n }, RangeError);
  refuses({ minY: 5, maxY: 4 }, StructvmError);
  using(api, { height: () => undefined }, (generator) =>
    assert.throws(() => generator.plan("deep"), /height must return/),
  );
  using(api, {}, (generator) => {
    const refusesChunk = (more, error) =>
      assert.throws(() => generator.generate(blankChunk([0, 0, 0], [2, 2, 2], more)), error);
    refusesChunk({ offset: 1 }, /needs cells 1 to 8, and the array has 8/);
    refusesChunk({ stride: [-1, 2, 4] }, /needs cells -1 to 6/);
    refusesChunk({ stride: [0, 2, 4] }, /must not be 0/);
    refusesChunk({ origin: [0.5, 0, 0] }, RangeError);
    refusesChunk({ origin: [1e9, 0, 0] }, RangeError);
    refusesChunk({ origin: [0, 0] }, TypeError);
    refusesChunk({ size: [2, 0, 2] }, RangeError);
    refusesChunk({ cells: Array(8) }, TypeError);
    assert.throws(
      () => generator.plan("shrin"),
      /no structure 'shrin'; the program has: deep, shrine/,
    );
    assert.throws(() => generator.plan("shrine", { arguments: { size: "3" } }), {
      code: "argument",
      message: /takes a number/,
    });
    assert.throws(() => generator.plan("shrine", { slots: { top: "nest" } }), /no option 'nest'/);
    const vast = { cells: new Uint8Array(1 << 30), origin: [0, 0, 0], size: [1024, 1024, 1024] };
    assert.throws(() => generator.plan("shrine").draw(vast), { code: "memory" });
  });
});

test("memory comes back, by dispose in any order or by collection", async () => {
  const before = bytesInUse();
  const program = await loadProgram(bytes);
  const generator = program.createGenerator(hills);
  const instance = generator.plan("maze");
  program.dispose();
  program.dispose();
  assert.throws(() => program.createGenerator(), /disposed/);
  assert.deepEqual(drawn(generator), expected);
  generator.dispose();
  generator.dispose();
  assert.throws(() => instance.draw(hillChunk()), /disposed/);
  assert.equal(bytesInUse(), before);

  await (async () => {
    const world = { ground: 64 };
    world.generator = (await loadProgram(bytes)).createGenerator({ height: () => world.ground });
    world.generator.plan("maze").draw(hillChunk());
  })();
  assert.ok(bytesInUse() > before);
  for (let tries = 0; tries < 100 && bytesInUse() > before; tries++) {
    globalThis.gc();
    await pause(10);
  }
  assert.equal(bytesInUse(), before);
});
