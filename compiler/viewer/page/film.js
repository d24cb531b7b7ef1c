// A picture is drawn out of sight, over as many frames as it takes, and then shown at once. So a
// slow machine can be interrupted in the middle of a detailed one.

const SAMPLES = 4;

export class Film {
  /** @type {Generator<number> | null} */
  steps = null;
  /** @type {WebGLSync | null} */
  fence = null;
  size = [0, 0, 0];

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.framebuffer = gl.createFramebuffer();
    this.layers = [
      { buffer: gl.createRenderbuffer(), format: gl.RGBA8, role: gl.COLOR_ATTACHMENT0 },
      { buffer: gl.createRenderbuffer(), format: gl.DEPTH_COMPONENT24, role: gl.DEPTH_ATTACHMENT },
    ];
  }

  /**
   * Starts a picture, and drops any that is unfinished.
   * @param {number} width @param {number} height @param {boolean} smooth
   * @param {Generator<number>} steps draws it, and yields how many quads each step took
   */
  start(width, height, smooth, steps) {
    const { gl } = this;
    const size = [width, height, smooth ? SAMPLES : 0];
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    for (const { buffer, format, role } of String(size) === String(this.size) ? [] : this.layers) {
      gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, size[2], format, width, height);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, role, gl.RENDERBUFFER, buffer);
    }
    gl.viewport(0, 0, width, height);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.deleteSync(this.fence);
    Object.assign(this, { size, steps, fence: null });
  }

  /**
   * Draws about that many quads, unless the last are still being drawn.
   * @param {number} quads
   */
  advance(quads) {
    const { gl, steps, fence } = this;
    if (!steps || (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED)) return;
    gl.deleteSync(fence);
    this.fence = null;
    for (let left = quads; left > 0;) {
      const step = steps.next();
      if (step.done) return this.show();
      left -= step.value;
    }
    this.fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
  }

  show() {
    const { gl } = this;
    const [width, height] = this.size;
    this.steps = null;
    if (gl.canvas.width !== width || gl.canvas.height !== height)
      Object.assign(gl.canvas, { width, height });
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  }
}
