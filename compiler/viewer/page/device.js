// The little of WebGL that the page needs. Shaders fetch their quads from a texture, which takes a
// third of the memory that vertices would.
import { Film } from "#film";
import { LINE_SHADERS, QUAD_SHADERS } from "#shaders";

const PREAMBLE = "#version 300 es\nprecision highp float;\nprecision highp int;\n";
/** In texels of four words. */
const TEXTURE_WIDTH = 1024;
const CORNERS = [0, 1, 2, 2, 1, 3];

class Program {
  /** @type {Map<string, WebGLUniformLocation | null>} */
  locations = new Map();

  /** @param {WebGL2RenderingContext} gl @param {string[]} sources */
  constructor(gl, sources) {
    this.gl = gl;
    this.handle = gl.createProgram();
    const logs = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((type, index) => {
      const shader = gl.createShader(type);
      if (!shader) return "no shader could be made";
      gl.shaderSource(shader, PREAMBLE + sources[index]);
      gl.compileShader(shader);
      gl.attachShader(this.handle, shader);
      return gl.getShaderInfoLog(shader);
    });
    gl.linkProgram(this.handle);
    if (!gl.getProgramParameter(this.handle, gl.LINK_STATUS))
      throw new Error(logs.join("") + gl.getProgramInfoLog(this.handle));
  }

  /** @param {string} name */
  uniform(name) {
    if (!this.locations.has(name))
      this.locations.set(name, this.gl.getUniformLocation(this.handle, name));
    return this.locations.get(name) ?? null;
  }

  /** @param {Float32Array} matrix by rows */
  use(matrix) {
    this.gl.useProgram(this.handle);
    this.gl.uniformMatrix4fv(this.uniform("matrix"), false, matrix);
  }
}

export class Device {
  indexedQuads = 0;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.film = new Film(gl);
    this.quads = new Program(gl, QUAD_SHADERS);
    this.lines = new Program(gl, LINE_SHADERS);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.enable(gl.DEPTH_TEST);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  isSoftware() {
    const info = this.gl.getExtension("WEBGL_debug_renderer_info");
    const renderer = this.gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? this.gl.RENDERER);
    return /swiftshader|llvmpipe|software|basic render/i.test(renderer);
  }

  /**
   * Null for no words.
   * @param {Uint32Array} words
   */
  upload(words) {
    const { gl } = this;
    if (!words.length) return null;
    const width = Math.min(words.length / 4, TEXTURE_WIDTH);
    const height = Math.ceil(words.length / 4 / width);
    const padded = new Uint32Array(4 * width * height);
    padded.set(words);
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.texImage2D(
      gl.TEXTURE_2D,
      0,
      gl.RGBA32UI,
      width,
      height,
      0,
      gl.RGBA_INTEGER,
      gl.UNSIGNED_INT,
      padded,
    );
    return texture;
  }

  /** @param {WebGLTexture | null} [texture] */
  release(texture) {
    this.gl.deleteTexture(texture ?? null);
  }

  /**
   * Blends what is drawn next with what is there, or covers it.
   * @param {boolean} blended
   */
  setBlended(blended) {
    this.gl.depthMask(!blended);
    if (blended) this.gl.enable(this.gl.BLEND);
    else this.gl.disable(this.gl.BLEND);
  }

  /** @param {WebGLTexture | null} texture @param {number} first @param {number} end */
  drawQuads(texture, first, end) {
    const { gl } = this;
    if (first >= end) return;
    if (end > this.indexedQuads) {
      this.indexedQuads = 2 * end;
      const indices = new Uint32Array(6 * this.indexedQuads);
      for (let i = 0; i < indices.length; i++) indices[i] = 4 * Math.floor(i / 6) + CORNERS[i % 6];
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    }
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.drawElements(gl.TRIANGLES, 6 * (end - first), gl.UNSIGNED_INT, 24 * first);
  }
}
