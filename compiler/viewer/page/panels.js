// The switches, the layer slider and the texts around the picture.
/** @import {Item} from "#overlays" */
/** @import {Hit} from "#picking" */
/** @import {Model} from "#types" */
/** @import {Volume} from "#volume" */
import { element, make, onKeys } from "#dom";
import { contains, minus, sizeOf } from "#geometry";
import { OVERLAY_KINDS } from "#overlays";

/** With more markers than this, they start switched off. */
const FEW_MARKERS = 12;
const MOST_POINTED_LINES = 10;

/** @param {Model} model */
export function showSummary({ bounds, cellCount, origin, leftHanded }) {
  element("summary", HTMLElement).textContent = [
    `${cellCount.toLocaleString("en")} ${cellCount === 1 ? "cell" : "cells"}`,
    bounds && sizeOf(bounds).join(" × "),
    origin && `origin ${origin.join(", ")}`,
    leftHanded && "left-handed",
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {Model} model
 * @param {Record<string, Item[]>} items
 * @param {Hit | null} hit
 * @param {Item[]} nearby the items whose marks are under the pointer
 */
export function showPointed(model, items, hit, nearby) {
  const lines = [];
  const found = new Set(nearby);
  if (hit) {
    const local = model.origin
      ? ` (${minus(hit.cell, model.origin).join(", ")} from the origin)`
      : "";
    lines.push(model.looks[hit.id].name + (hit.id >= model.firstGround ? " (terrain)" : ""));
    lines.push(hit.cell.join(", ") + local);
    for (const kind of OVERLAY_KINDS)
      for (const item of items[kind]) if (contains(item.bounds, hit.cell)) found.add(item);
  }
  for (const item of found) lines.push(item.description);
  const panel = element("pointed", HTMLElement);
  panel.replaceChildren(...lines.slice(0, MOST_POINTED_LINES).map((line) => make("div", line)));
  panel.hidden = !lines.length;
}

export class Switches {
  terrain = element("terrain", HTMLSelectElement);
  slider = element("layer", HTMLInputElement);
  boxes = OVERLAY_KINDS.map((kind) => element(kind, HTMLInputElement));
  /** Those that the user has set, which then no scene changes. @type {Set<HTMLElement>} */
  chosen = new Set();
  /** The highest layer that is shown, or Infinity. */
  cut = Infinity;
  /** Of what was built. */
  top = 0;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    for (const control of [this.terrain, ...this.boxes]) {
      control.addEventListener("change", () => {
        this.chosen.add(control);
        changed();
      });
    }
    this.slider.addEventListener("input", () => this.cutAt(this.slider.valueAsNumber));
    // The first step down skips the terrain above the structure.
    const down = () =>
      this.cutAt(
        Math.min(this.slider.valueAsNumber - 1, this.cut < Infinity ? Infinity : this.top),
      );
    const up = () => this.cutAt(this.cut + 1);
    onKeys({
      ...Object.fromEntries(this.boxes.map((box, index) => ["rczm"[index], () => box.click()])),
      t: () => {
        this.terrain.selectedIndex = (this.terrain.selectedIndex + 1) % this.terrain.length;
        this.terrain.dispatchEvent(new Event("change"));
      },
      "[": down,
      pagedown: down,
      "]": up,
      pageup: up,
    });
  }

  get shownKinds() {
    return this.boxes.filter((box) => box.checked).map((box) => box.id);
  }

  /** @param {number} y */
  cutAt(y) {
    const highest = Number(this.slider.max);
    this.slider.valueAsNumber = Math.min(y, highest);
    this.cut = y >= highest ? Infinity : this.slider.valueAsNumber;
    element("layer-name", HTMLElement).textContent = y >= highest ? "all" : `y ${this.cut}`;
    this.changed();
  }

  /** @param {Volume} volume @param {Record<string, Item[]>} items @param {boolean} isPiece */
  suit({ model, bounds, built }, items, isPiece) {
    this.top = built[1][1];
    this.slider.min = String(bounds[0][1]);
    this.slider.max = String(bounds[1][1]);
    this.terrain.disabled = !model.land;
    if (!this.chosen.has(this.terrain))
      this.terrain.value =
        isPiece || !model.land ? "hidden" : model.land.buries ? "ghost" : "solid";
    for (const box of this.boxes) {
      const count = items[box.id].length;
      const usual =
        box.id === "markers" ? count <= FEW_MARKERS : box.id === "connectors" && isPiece;
      element(`${box.id}-count`, HTMLElement).textContent = count.toLocaleString("en");
      box.disabled = !count;
      if (!this.chosen.has(box)) box.checked = usual && count > 0;
    }
  }
}
