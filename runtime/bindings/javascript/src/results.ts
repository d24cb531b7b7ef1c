/** Turns the values that bridge.c put into objects. Each reader mirrors a `put_` function there. */
import type {
  Block,
  Box,
  Connector,
  Marker,
  MarkerValue,
  Report,
  Room,
  Rule,
  Side,
  Site,
  Slot,
  Structure,
  Vector,
  Zone,
} from "./types.js";

const SIDES: readonly Side[] = ["north", "east", "south", "west", "up", "down"];
const CONNECTOR_STATES = ["joined", "sealed", "open"] as const;
const FIELD_TYPES = ["integer", "percent", "boolean", "text", "list", "record"] as const;
const WHOLE = 1_000_000; // 100%

/** A queue, which one call fills and its caller empties. */
export class Results {
  private readonly values: (number | string | null)[] = [];
  private written = 0;
  private taken = 0;
  private fieldsLeft = 0;

  clear(): void {
    if (this.written > 4096) this.values.length = 0;
    this.written = this.taken = 0;
  }

  put(value: number | string | null): void {
    this.values[this.written++] = value;
  }

  get empty(): boolean {
    return this.taken >= this.written;
  }

  /** The text that explains a failure, if the call gave one. */
  get message(): string | undefined {
    const last = this.values[this.written - 1];
    return typeof last === "string" ? last : undefined;
  }

  number(): number {
    return this.values[this.taken++] as number;
  }

  text(): string {
    return this.values[this.taken++] as string;
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  list<Item>(read: (this: Results) => Item): Item[] {
    const items: Item[] = [];
    for (let count = this.number(); count > 0; count--) items.push(read.call(this));
    return items;
  }

  private index(): number | null {
    const index = this.number();
    return index < 0 ? null : index;
  }

  private vector(): Vector {
    return [this.number(), this.number(), this.number()];
  }

  box(): Box {
    return [this.vector(), this.vector()];
  }

  private boxOrNull(): Box | null {
    const box = this.box();
    return box[0].some((low, axis) => low > box[1][axis]) ? null : box;
  }

  block(): Block {
    return {
      name: this.text(),
      portable: this.text(),
      shape: this.text(),
      color: this.number(),
      solid: this.flag(),
      attaches: this.flag(),
    };
  }

  structure(): Structure {
    return {
      name: this.text(),
      spacing: this.number(),
      separation: this.number(),
      chance: this.number() / WHOLE,
      priority: this.number(),
      reach: this.number(),
      overlap: this.flag(),
    };
  }

  private fields(most: number): [string, MarkerValue][] {
    const fields: [string, MarkerValue][] = [];
    while (fields.length < most && this.fieldsLeft > 0) {
      this.fieldsLeft--;
      fields.push([this.text(), this.fieldValue()]);
    }
    return fields;
  }

  private fieldValue(): MarkerValue {
    switch (FIELD_TYPES[this.number()]) {
      case "integer":
        return this.number();
      case "percent":
        return this.number() / WHOLE;
      case "boolean":
        return this.flag();
      case "text":
        return this.text();
      case "list":
        return this.fields(this.number()).map(([, value]) => value);
      case "record":
        return Object.fromEntries(this.fields(this.number()));
    }
  }

  /** Unlike assignment, `fromEntries` keeps a key named `__proto__` as data. */
  private markerData(): Marker["data"] {
    this.fieldsLeft = this.number();
    return Object.fromEntries(this.fields(Infinity));
  }

  marker(): Marker {
    return {
      kind: this.text(),
      structure: this.text(),
      position: this.vector(),
      facing: SIDES[this.number()] ?? null,
      seed: this.number() >>> 0,
      onBlock: this.flag(),
      data: this.markerData(),
    };
  }

  zone(): Zone {
    return { name: this.text(), tags: this.list(this.text), bounds: this.box() };
  }

  site(structures: readonly Structure[]): Site {
    return { structure: structures[this.number()].name, origin: this.vector(), bounds: this.box() };
  }

  private connector(): Connector {
    return {
      side: SIDES[this.number()],
      bounds: this.box(),
      state: CONNECTOR_STATES[this.number()],
      to: this.index(),
      type: this.text(),
    };
  }

  private room(): Room {
    return {
      piece: this.text(),
      layout: this.text(),
      cap: this.flag(),
      ground: this.flag(),
      mirrored: this.flag(),
      turn: this.number(),
      depth: this.number(),
      parent: this.index(),
      bounds: this.box(),
      connectors: this.list(this.connector),
    };
  }

  private slot(): Slot {
    return { name: this.text(), piece: this.text(), at: this.vector() };
  }

  private rule(): Rule {
    return {
      cond: this.number() || null,
      text: this.text(),
      values: this.text(),
      passed: this.flag(),
    };
  }

  report(): Report {
    return {
      structure: this.text(),
      placed: this.flag(),
      reason: this.text(),
      origin: this.vector(),
      turn: this.number(),
      mirrored: this.flag(),
      bounds: this.boxOrNull(),
      extent: this.boxOrNull(),
      rules: this.list(this.rule),
      rooms: this.list(this.room),
      slots: this.list(this.slot),
      zones: this.list(this.zone),
    };
  }
}
