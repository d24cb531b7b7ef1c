// Starts the page: with the scene that is in it or, if there is none, with its server's.
/** @import {Model} from "#types" */
import { element, onClick, onKeys, showNotice } from "#dom";
import { LivePage } from "#live";
import { Viewer } from "#viewer";

function openViewer() {
  const gl = element("blocks", HTMLCanvasElement).getContext("webgl2", {
    antialias: false,
    depth: false,
  });
  if (gl) return new Viewer(gl);
  for (const id of ["switches", "layers"]) element(id, HTMLElement).hidden = true;
  showNotice(
    "This page draws with WebGL 2, which this browser lacks or has switched off.\n" +
      "Turn on its hardware acceleration, or draw a picture with -o FILE.png.",
  );
  return null;
}

const help = element("help", HTMLDialogElement);
const toggleHelp = () => (help.open ? help.close() : help.showModal());
onClick("open-help", toggleHelp);
onKeys({ "?": toggleHelp, h: toggleHelp });

try {
  const viewer = openViewer();
  const embedded = document.getElementById("model");
  if (embedded) {
    /** @type {Model} */
    const model = JSON.parse(embedded.textContent);
    element("title", HTMLElement).textContent = document.title = model.title;
    await viewer?.show(model);
  } else {
    await new LivePage(viewer).follow();
  }
} catch (error) {
  showNotice(`The viewer failed: ${error}`);
}
