// The WebGL programs: one for quads of blocks, one for the lines of overlays.

const QUAD_VERTEX = `
uniform highp usampler2D quads; // as mesher.js packs them
uniform mat4 matrix;
uniform vec4 placing;           // an offset, and the size of a cell
uniform float opacity, pixelSize; // at a distance of 1
flat out vec4 color, shades;
flat out vec3 style; // the face's plane, how plain its cell borders are, whether it was cut
out vec2 withinQuad, onPlane;

const float LIGHT[6] = float[](0.76, 0.82, 0.55, 1.0, 0.64, 0.68); // by side
const float OPACITY[4] = float[](1.0, 1.0, 0.42, 0.62);            // by finish
const uint GLOWING = 1u, WATER = 3u;

void main() {
  int index = gl_VertexID >> 2, width = textureSize(quads, 0).x;
  uvec4 quad = texelFetch(quads, ivec2(index % width, index / width), 0);
  int side = int(quad.x >> 22 & 7u), axis = side >> 1;
  uint finish = quad.x >> 25 & 3u;
  vec3 low = vec3(quad.x & 2047u, quad.y & 2097151u, quad.x >> 11 & 2047u) / 16.0;
  vec3 size = vec3(quad.z & 2047u, quad.y >> 21, quad.z >> 11 & 2047u) / 16.0;
  vec3 normal = vec3(axis == 0, axis == 1, axis == 2), u = normal.zxy, v = normal.yzx;
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
  float positive = float(side & 1);
  withinQuad = positive > 0.0 ? corner : corner.yx;
  vec3 across = u * withinQuad.x + v * withinQuad.y;
  vec3 position = low + size * (across + normal * positive);
  onPlane = vec2(dot(position, u), dot(position, v));
  gl_Position = vec4(position * placing.w + placing.xyz, 1.0) * matrix;
  // Opaque quads overlap by a hair, or the sky would glint where a short one meets a long one.
  float hair = finish <= GLOWING && opacity == 1.0 ? 0.08 * pixelSize * abs(gl_Position.w) : 0.0;
  gl_Position += vec4(2.0 * across - u - v, 0.0) * matrix * hair;

  vec3 paint = vec3(quad.w >> 16, quad.w >> 8 & 255u, quad.w & 255u) / 255.0;
  color = vec4(paint * (finish == GLOWING ? 1.08 : LIGHT[side]), OPACITY[finish] * opacity);
  shades = finish == GLOWING ? vec4(0.0) : vec4(uvec4(quad.z) >> uvec4(22, 24, 26, 28) & 3u);
  style = vec3(dot(low, normal), finish == WATER || placing.w > 1.0 ? 0.0 : 1.0, quad.x >> 27 & 1u);
}`;

const QUAD_FRAGMENT = `
flat in vec4 color, shades;
flat in vec3 style;
in vec2 withinQuad, onPlane;
out vec4 pixel;

void main() {
  vec2 at = clamp(withinQuad, 0.0, 1.0), perPixel = fwidth(onPlane) + 1e-6;
  vec2 edgeShades = mix(shades.xz, shades.yw, at.x);
  float light = 1.0 - 0.15 * mix(edgeShades.x, edgeShades.y, at.y);
  float near = style.y * (1.0 - smoothstep(0.1, 0.4, max(perPixel.x, perPixel.y)));
  vec2 toBorder = abs(fract(onPlane + 0.5) - 0.5) / perPixel;
  float border = 1.0 - min(min(toBorder.x, toBorder.y), 1.0);
  uvec3 cell = uvec3(abs(vec3(onPlane, style.x)));
  uint hash = (cell.x + 67u * cell.y + 4489u * cell.z) * 2654435761u;
  float grain = float((hash ^ hash >> 15) * 2654435761u >> 24) / 255.0 - 0.5;
  float hatch = smoothstep(0.3, 0.4, abs(fract(2.0 * (onPlane.x + onPlane.y)) - 0.5));
  light *= 1.0 + near * (0.05 * grain - 0.14 * border);
  light *= 1.0 - style.z * (0.36 + 0.12 * near * hatch);
  pixel = vec4(color.rgb * light, color.a);
}`;

const LINE_VERTEX = `
uniform highp usampler2D quads; // two texels a line: each end, with the colour and the layer
uniform mat4 matrix;
uniform vec3 offset;
uniform vec2 thickness;
uniform float opacity, cut;
flat out vec4 color;

uvec4 texel(int index) {
  int width = textureSize(quads, 0).x;
  return texelFetch(quads, ivec2(index % width, index / width), 0);
}

// A little toward the eye, so that an edge shows on the blocks that it borders.
vec4 project(uvec4 end) {
  vec3 position = uintBitsToFloat(end.xyz);
  position.y = min(position.y, cut + 1.0);
  vec4 here = vec4(position + offset, 1.0) * matrix;
  vec3 lift = normalize(matrix[2].xyz) * (0.03 + 0.004 * abs(here.w));
  vec4 nearer = vec4(position + offset - lift, 1.0) * matrix;
  return vec4(here.xy, nearer.z * here.w / nearer.w, here.w);
}

void main() {
  uvec4 first = texel(gl_VertexID >> 2 << 1), second = texel((gl_VertexID >> 2 << 1) + 1);
  vec4 a = project(first), b = project(second);
  const float NEAR = 0.1;
  color = vec4(vec3(first.w >> 16, first.w >> 8 & 255u, first.w & 255u) / 255.0, opacity);
  if (uintBitsToFloat(second.w) > cut || max(a.w, b.w) < NEAR) {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    return;
  }
  if (a.w < NEAR) a = mix(a, b, (NEAR - a.w) / (b.w - a.w));
  if (b.w < NEAR) b = mix(b, a, (NEAR - b.w) / (a.w - b.w));
  vec2 course = normalize((b.xy / b.w - a.xy / a.w) / thickness + 1e-6);
  gl_Position = (gl_VertexID & 1) == 0 ? a : b;
  vec2 aside = vec2(-course.y, course.x) * float((gl_VertexID & 2) - 1);
  gl_Position.xy += aside * thickness * gl_Position.w;
}`;

const LINE_FRAGMENT = `
flat in vec4 color;
out vec4 pixel;

void main() {
  pixel = color;
}`;

export const QUAD_SHADERS = [QUAD_VERTEX, QUAD_FRAGMENT];
export const LINE_SHADERS = [LINE_VERTEX, LINE_FRAGMENT];
