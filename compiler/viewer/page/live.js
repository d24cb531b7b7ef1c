// The page under `structc view`: asks the server for scenes, and again when the program changes.
// The address's fragment holds what is shown, so reloading and bookmarks keep it.
/** @import {Model, State} from "#types" */
/** @import {Viewer} from "#viewer" */
import { element, make, onClick, onKeys, showNotice } from "#dom";
import { fillGallery } from "#gallery";

const POLL_MILLISECONDS = 120;
const RECONNECT_MILLISECONDS = 1000;
const AREA_SIDES = [256, 512, 1024];

/**
 * A subject is the query that asks for it: "structure=keep".
 * @param {string} kind @param {string} name
 */
const subjectOf = (kind, name) => String(new URLSearchParams({ [kind]: name }));

/**
 * The seed that was typed, or null if it is none.
 * @param {string} text
 */
function readSeed(text) {
  const seed = /^\s*[+-]?\d+\s*$/.test(text) ? BigInt(text) : null;
  return seed !== null && seed >= -(2n ** 63n) && seed < 2n ** 64n ? seed : null;
}

/** @param {State} state */
function subjectGroups({ structures, pieces, hasArea }) {
  const areas = AREA_SIDES.map(
    (side) => new Option(`${side} × ${side} blocks`, subjectOf("area", String(side))),
  );
  if (hasArea) areas.unshift(new Option("the given area", subjectOf("area", "given")));
  const groups = {
    Structures: structures.map((name) => new Option(name, subjectOf("structure", name))),
    Pieces: pieces
      .filter((piece) => !piece.obstacle)
      .map(({ id }) => new Option(id, subjectOf("piece", id))),
    World: structures.length ? areas : [],
  };
  return Object.entries(groups)
    .filter(([, options]) => options.length)
    .map(([label, options]) => Object.assign(make("optgroup", ...options), { label }));
}

/** @param {State} state */
function showMessages({ messages, failed }) {
  const panel = element("messages", HTMLDetailsElement);
  if (failed || panel.classList.contains("failed")) panel.open = failed;
  panel.hidden = !messages;
  panel.classList.toggle("failed", failed);
  element("messages-title", HTMLElement).textContent = failed
    ? "The last save has errors"
    : "Warnings";
  element("messages-text", HTMLElement).textContent = messages;
}

export class LivePage {
  subjects = element("subject", HTMLSelectElement);
  seedField = element("seed", HTMLInputElement);
  gallery = element("gallery", HTMLElement);
  /** @type {State | null} */
  state = null;
  subject = "";
  seed = 0n;
  /** The last scene that was shown. @type {{subject: string, model: Model} | null} */
  last = null;
  /** What the picture and the gallery are of, so that nothing is fetched twice. */
  shown = { scene: "", gallery: "" };
  loading = false;

  /** @param {Viewer | null} viewer null without WebGL, which leaves the gallery and the errors */
  constructor(viewer) {
    this.viewer = viewer;
    element("steering", HTMLElement).hidden = false;
    this.subjects.addEventListener("change", () => {
      this.subjects.blur();
      this.choose(this.subjects.value);
    });
    this.seedField.addEventListener("change", () => {
      const seed = readSeed(this.seedField.value);
      this.seedField.setCustomValidity(seed === null ? "A seed is a 64-bit integer." : "");
      if (seed === null) return void this.seedField.reportValidity();
      this.seedField.blur();
      this.setSeed(seed);
    });
    const actions = {
      b: () => this.setSeed(this.seed - 1n),
      n: () => this.setSeed(this.seed + 1n),
      k: () => this.stepSubject(-1),
      j: () => this.stepSubject(1),
      g: () => this.showGallery(Boolean(this.gallery.hidden)),
    };
    onKeys(actions);
    onClick("previous-seed", actions.b);
    onClick("next-seed", actions.n);
    onClick("previous-subject", actions.k);
    onClick("next-subject", actions.j);
    onClick("open-gallery", actions.g);
    addEventListener("hashchange", () => {
      this.readAddress();
      this.update();
    });
  }

  /** Polls for as long as the page is open. */
  async follow() {
    for (;;) {
      const reached = await this.poll().then(
        () => true,
        () => false,
      );
      element("status", HTMLElement).textContent = reached ? "" : "structc view is not running";
      await new Promise((wake) =>
        setTimeout(wake, reached ? POLL_MILLISECONDS : RECONNECT_MILLISECONDS),
      );
    }
  }

  async poll() {
    if (this.state?.version !== (await (await fetch("/version")).json()))
      this.takeState(await (await fetch("/state")).json());
    this.update();
  }

  /** @param {State} state */
  takeState(state) {
    const isFirst = !this.state;
    this.state = state;
    element("title", HTMLElement).textContent = document.title = state.title;
    showMessages(state);
    this.subjects.replaceChildren(...subjectGroups(state));
    if (isFirst) {
      this.seed = BigInt(state.seed);
      this.readAddress();
    }
    const known = [...this.subjects.options].map((option) => option.value);
    const usual = [
      this.subject,
      subjectOf("area", "given"),
      subjectOf("structure", state.structure ?? state.title),
      known[0],
    ].find((subject) => known.includes(subject));
    if (!this.subject && state.pieces.length && !state.structures.length) this.showGallery(true);
    this.subject = usual ?? this.subject;
    this.showChoices();
    if (!usual && this.viewer) {
      this.viewer.clear();
      showNotice(state.failed ? "" : "There is no structure or piece to show.");
    }
  }

  readAddress() {
    const asked = new URLSearchParams(location.hash.slice(1));
    this.seed = readSeed(asked.get("seed") ?? "") ?? this.seed;
    asked.delete("seed");
    this.subject = String(asked) || this.subject;
    this.showChoices();
  }

  showChoices() {
    this.subjects.value = this.subject;
    this.seedField.value = String(this.seed);
    this.seedField.setCustomValidity("");
    if (this.subject) history.replaceState(null, "", `#${this.subject}&seed=${this.seed}`);
  }

  /** @param {bigint} seed */
  setSeed(seed) {
    this.seed = readSeed(String(seed)) ?? BigInt.asUintN(64, seed);
    this.showChoices();
    this.update();
  }

  /** @param {string} subject */
  choose(subject) {
    this.subject = subject;
    this.showChoices();
    this.showGallery(false);
  }

  /**
   * Goes round the structures, or the pieces, or the areas.
   * @param {number} step
   */
  stepSubject(step) {
    const group = [
      ...(this.subjects.selectedOptions[0]?.parentElement?.querySelectorAll("option") ?? []),
    ];
    const next = group.at((group.findIndex((option) => option.selected) + step) % group.length);
    if (next) this.choose(next.value);
  }

  /** @param {boolean} open */
  showGallery(open) {
    this.gallery.hidden = !open;
    element("open-gallery", HTMLElement).ariaPressed = String(open);
    this.update();
  }

  /** Brings whichever is in front, the gallery or the picture, up to date. */
  update() {
    const { state, shown, subject, viewer } = this;
    if (!state || this.loading) return;
    const query = { seed: String(BigInt.asUintN(64, this.seed)), version: String(state.version) };
    const stamp = String(new URLSearchParams(query));
    if (!this.gallery.hidden) {
      if (shown.gallery === stamp || (state.failed && shown.gallery)) return;
      shown.gallery = stamp;
      fillGallery(state.pieces, query, (piece) => this.choose(subjectOf("piece", piece.id)));
      return;
    }
    const wanted = `${subject}&${stamp}`;
    // While there are errors, the picture stays as it last was unless another is asked for.
    const isKept = state.failed && shown.scene.startsWith(`${subject}&seed=${query.seed}&`);
    if (viewer && this.subjects.length && wanted !== shown.scene && !isKept)
      void this.load(viewer, subject, wanted);
  }

  /**
   * One at a time, so that holding a key down queues nothing.
   * @param {Viewer} viewer @param {string} subject @param {string} query
   */
  async load(viewer, subject, query) {
    const main = viewer.canvas.parentElement ?? viewer.canvas;
    this.loading = true;
    main.ariaBusy = "true";
    const response = await fetch(`/scene?${query}`).catch(() => null);
    try {
      if (!response) return;
      this.shown.scene = query;
      if (!response.ok) throw new Error(await response.text());
      const model = await response.json();
      const previous = this.last?.subject === subject ? this.last.model : undefined;
      await viewer.show(model, { previous, isPiece: subject.startsWith("piece=") });
      this.last = { subject, model };
    } catch (error) {
      viewer.clear();
      showNotice(error instanceof Error ? error.message : String(error));
    } finally {
      this.loading = false;
      main.ariaBusy = "false";
    }
    this.update();
  }
}
