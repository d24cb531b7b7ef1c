// Finding and making elements. Text only ever goes in as text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page lacks #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {...(Node | string)} children
 */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * Shows a message in the middle of the page, or with "" removes it.
 * @param {string} text
 */
export function showNotice(text) {
  const notice = element("notice", HTMLElement);
  notice.textContent = text;
  notice.hidden = !text;
}

/** @param {string} id @param {() => void} action */
export function onClick(id, action) {
  element(id, HTMLButtonElement).addEventListener("click", action);
}

/**
 * Binds keys, by their lower-case names, except where the focused control needs them.
 * @param {Record<string, () => void>} actions
 */
export function onKeys(actions) {
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const { target } = event;
    const isInput = target instanceof HTMLInputElement;
    const takesArrows = target instanceof HTMLSelectElement || (isInput && target.type === "range");
    if (isInput && target.type === "text") return;
    if (takesArrows && /^(arrow|page)/.test(key)) return;
    if (key.length > 1 && document.querySelector("#gallery:not([hidden]), dialog[open]")) return;
    // Some keyboards need AltGr, which may also report Ctrl and Alt, for brackets.
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (modified && !event.getModifierState("AltGraph")) return;
    if (!Object.hasOwn(actions, key)) return;
    event.preventDefault();
    actions[key]();
  });
}
