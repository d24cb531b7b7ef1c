// The gallery: a card for each piece, by file. The server draws the thumbnails.
/** @import {Piece} from "#types" */
import { element, make } from "#dom";

/**
 * @param {Piece} piece @param {Record<string, string>} query
 * @param {(piece: Piece) => void} open
 */
function cardOf(piece, query, open) {
  const note = make("small", piece.obstacle ?? (piece.theme && `theme: ${piece.theme}`));
  const card = make("button", make("strong", piece.name), note);
  card.disabled = piece.obstacle !== null;
  if (card.disabled) return card;
  const picture = make("img");
  picture.alt = "";
  picture.loading = "lazy";
  picture.src = `/thumbnail?${new URLSearchParams({ ...query, piece: piece.id })}`;
  picture.addEventListener("error", async () => {
    picture.remove();
    const reason = await fetch(picture.src).then((response) => response.text(), String);
    note.textContent = reason.split("\n")[0];
  });
  card.prepend(picture);
  card.addEventListener("click", () => open(piece));
  return card;
}

/**
 * @param {Piece[]} pieces
 * @param {Record<string, string>} query for the thumbnails
 * @param {(piece: Piece) => void} open
 */
export function fillGallery(pieces, query, open) {
  const shownFirst = pieces.toSorted(
    (a, b) => Number(a.obstacle !== null) - Number(b.obstacle !== null),
  );
  const parts = [...new Set(pieces.map((piece) => piece.file))].flatMap((file) => {
    const cards = shownFirst
      .filter((piece) => piece.file === file)
      .map((piece) => cardOf(piece, query, open));
    return [make("h2", file), make("div", ...cards)];
  });
  element("gallery", HTMLElement).replaceChildren(
    ...(parts.length ? parts : [make("p", "There are no pieces.")]),
  );
}
