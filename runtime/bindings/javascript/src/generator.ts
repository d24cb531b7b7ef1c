/** Drawing chunks, planning single instances, and searching. */
import { MAX_ID } from "./answers.js";
import { Mirror, checkCells } from "./cells.js";
import { StructvmError, integer } from "./errors.js";
import type { SharedProgram } from "./holdings.js";
import { bridge, cString, memory, withCopy, type Pointer, type Status } from "./machine.js";
import { Occupancy } from "./occupancy.js";
import { MAX_Y, Session } from "./session.js";
import type {
  Box,
  Chunk,
  GeneratorOptions,
  Instance,
  Marker,
  PlanRequest,
  Site,
  Vector,
  Zone,
} from "./types.js";

const MAX_COORDINATE = 1_000_000_000;
const MAX_CHUNK_Y = 1 << 20;
const MARKER = 0;
const ZONE = 1;

function coordinate(value: number, name: string): number {
  return integer(value, name, -MAX_COORDINATE, MAX_COORDINATE);
}

function fits(start: number, length: number, limit: number): boolean {
  return (
    Number.isInteger(start) &&
    Number.isInteger(length) &&
    start >= -limit &&
    length > 0 &&
    start + length <= limit + 1
  );
}

/** It runs for every chunk, so finding the words for a fault is left to another function. */
function checkPlace(origin: Vector, size: Vector): void {
  const sound =
    origin &&
    size &&
    fits(origin[0], size[0], MAX_COORDINATE) &&
    fits(origin[1], size[1], MAX_CHUNK_Y) &&
    fits(origin[2], size[2], MAX_COORDINATE);
  if (!sound) refusePlace(origin, size);
}

function refusePlace(origin: Vector, size: Vector): void {
  if (!origin || !size)
    throw new TypeError("a chunk needs an origin and a size, each as [x, y, z]");
  [MAX_COORDINATE, MAX_CHUNK_Y, MAX_COORDINATE].forEach((limit, axis) => {
    const start = integer(origin[axis], "a coordinate", -limit, limit);
    integer(size[axis], "a size", 1, limit + 1 - start);
  });
}

function sizeOf([min, max]: Box): Vector {
  const size = [max[0] - min[0] + 1, max[1] - min[1] + 1, max[2] - min[2] + 1] as const;
  checkPlace(min, size);
  return size;
}

/** Lends the pairs as an array of stvm_argument, which their strings follow. */
function withArguments(
  pairs: [string, number | boolean | string][],
  use: (list: Pointer) => Status,
): Status {
  const words = new Int32Array(3 * pairs.length);
  const parts: Uint8Array[] = [new Uint8Array(words.buffer)];
  let end = words.byteLength;
  const add = (text: string) => {
    parts.push(cString(text));
    const start = end;
    end += parts[parts.length - 1].length;
    return start;
  };
  pairs.forEach(([name, value], i) => {
    words[3 * i] = add(name);
    if (typeof value === "string") words[3 * i + 1] = add(value);
    else
      words[3 * i + 2] =
        typeof value === "boolean" ? +value : integer(value, name, -(2 ** 31), 2 ** 31 - 1);
  });
  return withCopy(parts, (list) => {
    words.forEach((word, i) => {
      if (word && i % 3 !== 2) memory().words[(list >> 2) + i] += list;
    });
    return use(list);
  });
}

/** One world's structures. Whatever its callbacks throw comes out of the method that was called. */
export class WorldGenerator {
  readonly #session: Session;
  readonly #occupancy = new Occupancy();
  #planned = 0;

  /** @internal */
  constructor(program: SharedProgram, options: GeneratorOptions) {
    this.#session = new Session(program, options);
  }

  /** Draws every structure that reaches the chunk. Returns a box around the written cells, if any. */
  generate(chunk: Chunk): Box | null {
    this.#check(chunk);
    const { origin, size } = chunk;
    const x = origin[0];
    const z = origin[2];
    if (this.#occupancy.isClear(x, z, x + size[0] - 1, z + size[2] - 1)) return null;
    const reach = this.#probe(0, origin, size);
    if (!reach) this.#occupancy.noteMiss(this.#session.held.generator, x, z);
    return reach && this.#drawWithin(chunk, 0, reach);
  }

  /** A box around the cells that `generate` could write within this one, if any. Draws nothing. */
  reach(box: Box): Box | null {
    return this.#probe(0, box[0], sizeOf(box));
  }

  /** Plans the structure at this very column, ignoring spacing, chance and neighbours. */
  plan(structure: string, request: PlanRequest = {}): Instance {
    return this.#plan(this.#indexOf(structure), request, false);
  }

  /** The world's own candidate in the cell of this column. Its rules say why it stands or not. */
  why(structure: string, x: number, z: number): Instance {
    const index = this.#indexOf(structure);
    return this.#plan(index, { x, z }, this.#session.program.structures[index].spacing !== 0);
  }

  /** The instance whose origin is nearest to the column and at most `radius` from it, if any. */
  locate(structure: string, x: number, z: number, radius = 16384): Site | null {
    const session = this.#session;
    const index = this.#indexOf(structure);
    integer(radius, "radius", 0, MAX_COORDINATE);
    return session.call(() =>
      bridge.locate(session.held.generator, index, coordinate(x, "x"), coordinate(z, "z"), radius),
    )
      ? session.results.site(session.program.structures)
      : null;
  }

  /** Each instance that has a piece or room in the box. */
  sitesIn(box: Box): Site[] {
    const session = this.#session;
    const [x, y, z] = box[0];
    session.call(() => bridge.sitesIn(session.held.generator, x, y, z, ...sizeOf(box)));
    const sites: Site[] = [];
    while (!session.results.empty) sites.push(session.results.site(session.program.structures));
    return sites;
  }

  /** Frees it now, not when it is collected. */
  dispose(): void {
    this.#session.free();
  }

  #indexOf(name: string): number {
    const { structures } = this.#session.program;
    const index = structures.findIndex((each) => each.name === name);
    if (index >= 0) return index;
    const names = structures.map((each) => each.name).join(", ");
    throw new StructvmError(
      "argument",
      `there is no structure '${name}'; the program has: ${names}`,
    );
  }

  #plan(index: number, request: PlanRequest, natural: boolean): Instance {
    const session = this.#session;
    const x = coordinate(request.x ?? 0, "x");
    const z = coordinate(request.z ?? 0, "z");
    const hasY = request.y !== undefined;
    const y = integer(request.y ?? 0, "y", -MAX_Y, MAX_Y);
    const given = Object.entries(request.arguments ?? {});
    const slots = Object.entries(request.slots ?? {});
    const plan = () =>
      withArguments([...given, ...slots], (list) =>
        bridge.plan(
          session.held.generator,
          index,
          x,
          z,
          natural,
          hasY,
          y,
          list,
          given.length,
          slots.length,
        ),
      );
    const number = this.#planned++;
    const instance = session.instance(number, plan);
    session.call(() => bridge.report(instance));
    // Not enumerable, so that an instance can be cloned or posted as its report.
    return Object.defineProperty(session.results.report(), "draw", {
      value: (chunk: Chunk) => {
        this.#check(chunk);
        const kept = session.instance(number, plan);
        const reach = this.#probe(kept, chunk.origin, chunk.size);
        return reach && this.#drawWithin(chunk, kept, reach);
      },
    }) as Instance;
  }

  #probe(instance: Pointer, origin: Vector, size: Vector): Box | null {
    const session = this.#session;
    let status: Status;
    session.enter();
    try {
      status = bridge.probe(
        session.held.generator,
        instance,
        origin[0],
        origin[1],
        origin[2],
        size[0],
        size[1],
        size[2],
      );
    } finally {
      session.leave();
    }
    if (!session.check(status)) return null;
    session.results.number();
    return session.results.box();
  }

  #check(chunk: Chunk): void {
    this.#session.checkIdle();
    checkPlace(chunk.origin, chunk.size);
    checkCells(chunk, this.#session.questions.highestId);
  }

  /** Most chunks that receive anything stay nearly empty: only what can change is copied. */
  #drawWithin(chunk: Chunk, instance: Pointer, reach: Box): Box | null {
    const session = this.#session;
    const { origin, size, onMarker, onZone, terrainId } = chunk;
    const blankId = integer(chunk.blankId ?? 0, "blankId", 0, MAX_ID);
    const mirror = new Mirror(chunk);
    const { stride } = mirror;
    const cells = session.held.room(mirror.bytes);
    mirror.copy(reach, cells, true);
    let status: Status;
    session.enter();
    session.questions.overlay = terrainId;
    try {
      status = bridge.draw(
        session.held.generator,
        instance,
        origin[0],
        origin[1],
        origin[2],
        size[0],
        size[1],
        size[2],
        cells,
        8 * mirror.cellBytes,
        stride[0],
        stride[1],
        stride[2],
        !!onMarker,
        !!onZone,
        !!terrainId,
        blankId,
      );
    } finally {
      session.questions.overlay = undefined;
      session.leave();
    }
    if (session.check(status)) mirror.copy(reach, cells, false);

    // All is read before any handler runs, since a handler may use the generator.
    const { results } = session;
    const markers: Marker[] = [];
    const zones: Zone[] = [];
    let touched: Box | null = null;
    while (!results.empty) {
      const kind = results.number();
      if (kind === MARKER) markers.push(results.marker());
      else if (kind === ZONE) zones.push(results.zone());
      else touched = results.box();
    }
    for (const zone of zones) onZone!(zone);
    for (const marker of markers) onMarker!(marker);
    return touched;
  }
}
