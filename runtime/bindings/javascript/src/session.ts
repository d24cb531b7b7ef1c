/** Guards a generator's calls into the runtime. */
import { Answers } from "./answers.js";
import { integer } from "./errors.js";
import { Holdings, abandoned, type SharedProgram } from "./holdings.js";
import {
  NOT_FOUND,
  bridge,
  failure,
  swapCaller,
  type Caller,
  type Pointer,
  type Status,
} from "./machine.js";
import { Results } from "./results.js";
import type { GeneratorOptions } from "./types.js";

export const MAX_Y = 32767;

function seedOf(seed: number | bigint): bigint {
  if (typeof seed !== "bigint")
    return BigInt(
      integer(seed, "a seed that is no bigint", Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
    );
  if (seed < -(2n ** 63n) || seed >= 2n ** 64n)
    throw new RangeError("the seed must fit in 64 bits");
  return seed;
}

const CALLBACKS = ["blockId", "height", "biome", "claimed"] as const;
/** In the order of newGenerator's parameters. */
const LIMITS = [
  ["seaLevel", -MAX_Y, MAX_Y],
  ["minY", -MAX_Y, MAX_Y],
  ["maxY", -MAX_Y, MAX_Y],
  ["cacheBytes", 0, 2 ** 31],
  ["maxSteps", 0, Number.MAX_SAFE_INTEGER],
  ["maxWork", 0, Number.MAX_SAFE_INTEGER],
  ["maxPlanBytes", 0, Number.MAX_SAFE_INTEGER],
] as const;

/** A misspelt option would otherwise give a flat world without a word. */
function checkOptions(options: GeneratorOptions): void {
  const known: string[] = ["seed", ...CALLBACKS, ...LIMITS.map(([name]) => name)];
  for (const name of Object.keys(options))
    if (!known.includes(name))
      throw new TypeError(`unknown option '${name}'; there are ${known.join(", ")}`);
  for (const name of CALLBACKS)
    if (options[name] !== undefined && typeof options[name] !== "function")
      throw new TypeError(`${name} must be a function`);
}

export class Session implements Caller {
  readonly results = new Results();
  readonly questions: Answers;
  texts: Map<Pointer, string>;
  readonly held: Holdings;
  private readonly seed: bigint;
  private busy = false;
  private freed = false;
  private outer: Caller | undefined;

  constructor(
    readonly program: SharedProgram,
    options: GeneratorOptions,
  ) {
    checkOptions(options);
    this.texts = program.texts;
    this.seed = seedOf(options.seed ?? 0);
    const limits = LIMITS.map(([name, low, high]) =>
      options[name] === undefined ? NaN : integer(options[name], name, low, high),
    );
    const { blockId, height, biome, claimed } = options;
    this.questions = new Answers({ blockId, height, biome, claimed }, program);
    this.held = new Holdings(program);
    abandoned.register(this, this.held, this);
    try {
      this.call(() => {
        const status = bridge.newGenerator(
          program.address,
          this.seed,
          !!height,
          !!biome,
          !!claimed,
          ...limits,
        );
        this.held.generator = this.results.number();
        return status;
      });
    } catch (error) {
      this.free();
      throw error;
    }
  }

  checkIdle(): void {
    if (this.freed || this.busy) this.refuse();
  }

  /** A call into the runtime is `enter()`, the call, `leave()` in a `finally`, then `check()`. */
  enter(): void {
    this.checkIdle();
    this.busy = true;
    this.results.clear();
    this.outer = swapCaller(this);
  }

  leave(): void {
    swapCaller(this.outer);
    this.outer = undefined;
    this.busy = false;
  }

  /** Throws what went wrong. False if nothing was found. */
  check(status: Status): boolean {
    if (this.questions.thrown || status > NOT_FOUND) throw this.fault(status);
    return status !== NOT_FOUND;
  }

  /** For all but drawing. The strings of these calls may be gone after them, so none is kept. */
  call(run: () => Status): boolean {
    let status: Status;
    this.enter();
    this.texts = new Map();
    try {
      status = run();
    } finally {
      this.texts = this.program.texts;
      this.leave();
    }
    if (status > NOT_FOUND && !this.questions.thrown) throw failure(status, this.results.message);
    return this.check(status);
  }

  /** The instance of that number. If it is no longer kept, `plan` makes it again. */
  instance(number: number, plan: () => Status): Pointer {
    let address = this.held.instance(number);
    if (address) return address;
    this.call(() => {
      const status = plan();
      address = this.results.number();
      if (address) this.held.keepInstance(number, address);
      return status;
    });
    return address;
  }

  free(): void {
    if (this.busy) this.refuse();
    if (this.freed) return;
    this.freed = true;
    abandoned.unregister(this);
    this.held.free();
  }

  // These two are apart from the methods that run for every chunk, so that those are inlined.
  private refuse(): never {
    throw new Error(
      this.busy
        ? "a callback for terrain must not use the generator that called it"
        : "the generator was disposed of",
    );
  }

  private fault(status: Status): unknown {
    const { thrown } = this.questions;
    if (!thrown) return failure(status);
    this.questions.thrown = null;
    this.forget();
    return thrown.error;
  }

  /** What was planned after a callback threw rests on made-up answers. */
  private forget(): void {
    this.held.trimInstances(0);
    if (this.held.generator) bridge.stvm_set_seed(this.held.generator, this.seed);
  }
}
