/** Drawing chunks, planning single instances, and searching. */
import { MAX_ID } from "./answers.js";
import { Mirror, checkCells } from "./cells.js";
import { StructvmError, integer } from "./errors.js";
import type { SharedProgram } from "./holdings.js";
import { bridge, cString, memory, withCopy, type Pointer, type Status } from "./machine.js";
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

function checkPlace(origin: Vector, size: Vector): void {
  if (!origin || !size)
    throw new TypeError("a chunk needs an origin and a size, each as [x, y, z]");
  for (let axis = 0; axis < 3; axis++) {
    const limit = axis === 1 ? MAX_CHUNK_Y : MAX_COORDINATE;
    integer(
      size[axis],
      "a size",
      1,
      limit + 1 - integer(origin[axis], "a coordinate", -limit, limit),
    );
  }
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
  #planned = 0;

  /** @internal */
  constructor(program: SharedProgram, options: GeneratorOptions) {
    this.#session = new Session(program, options);
  }

  /** Draws every structure that reaches the chunk. Returns a box around the written cells, if any. */
  generate(chunk: Chunk): Box | null {
    return this.#draw(chunk, 0);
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
      value: (chunk: Chunk) => this.#draw(chunk, session.instance(number, plan)),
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

  /** Most chunks stay empty, and most of the others nearly so: only what can change is copied. */
  #draw(chunk: Chunk, instance: Pointer): Box | null {
    checkPlace(chunk.origin, chunk.size);
    checkCells(chunk, this.#session.questions.highestId);
    const reach = this.#probe(instance, chunk.origin, chunk.size);
    return reach || chunk.onZone ? this.#drawWithin(chunk, instance, reach) : null;
  }

  #drawWithin(chunk: Chunk, instance: Pointer, reach: Box | null): Box | null {
    const session = this.#session;
    const { origin, size, onMarker, onZone, terrainId } = chunk;
    const blankId = integer(chunk.blankId ?? 0, "blankId", 0, MAX_ID);
    const mirror = new Mirror(chunk);
    const { stride } = mirror;
    const cells = session.held.room(mirror.bytes);
    if (reach) mirror.copy(reach, cells, true);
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
    if (session.check(status) && reach) mirror.copy(reach, cells, false);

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
