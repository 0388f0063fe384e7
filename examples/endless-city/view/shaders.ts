// Roads, windows and lights are painted by the pixel, so a far proxy has them all with no more triangles.
import type { Shader } from '@farfield/webgl2'
import { BAY, FLOOR } from '../sim/blocks'
import { BLOCK, KERB, LOT, SIGHT } from '../sim/grid'

const float = (value: number): string => value.toFixed(2)

/** `uNight` and `uWet` are from 0 to 1. `uBeam` is where the headlights are from the eye, and which way they face. */
export const CITY: Shader = {
  vertex: `
void deform(inout Vertex vertex) {
  vec3 at = vertex.position;
  vertex.color.a = vertex.uv.x;
  vertex.uv = vertex.normal.y > 0.5 ? at.xz : vec2(abs(vertex.normal.x) > 0.5 ? at.z : at.x, at.y);
}`,
  fragment: `
uniform float uNight, uWet;
uniform vec4 uBeam;
const vec3 LAMP = vec3(1.0, 0.72, 0.38);

float under(float value, float edge, float blur) { return clamp((edge - value) / blur + 0.5, 0.0, 1.0); }
float stripes(float value, float period, float share, float blur) {
  float sharp = under(abs(mod(value, period) - period / 2.0), share * period / 2.0, blur);
  return mix(sharp, share, smoothstep(0.2, 0.7, blur / period));
}

void paintGround(inout Surface surface, vec2 blur) {
  vec2 off = abs(mod(surface.uv + ${float(BLOCK / 2)}, ${float(BLOCK)}) - ${float(BLOCK / 2)});
  float across = min(off.x, off.y), along = max(off.x, off.y);
  vec2 soft = off.x < off.y ? blur : blur.yx;
  float slabs = stripes(surface.uv.x, 2.0, 0.97, blur.x) * stripes(surface.uv.y, 2.0, 0.97, blur.y);
  vec3 color = mix(surface.color.rgb, vec3(0.4, 0.385, 0.36) * (0.75 + 0.25 * slabs), under(across, ${float(LOT)}, soft.x));
  color = mix(color, vec3(0.56), under(across, ${float(KERB + 0.3)}, soft.x));
  float isOpen = 1.0 - under(along, 14.0, soft.y);
  float middle = under(across, 0.09, soft.x) * isOpen;
  float dashes = under(abs(across - 3.7), 0.07, soft.x) * stripes(along, 6.0, 0.4, soft.y) * isOpen;
  float zebra = under(abs(along - 9.8), 1.7, soft.y) * stripes(across, 1.3, 0.5, soft.x);
  float thin = min(1.0, 0.25 / soft.x);
  vec3 road = mix(vec3(0.085, 0.088, 0.098), vec3(0.62), max(dashes * thin, zebra));
  color = mix(color, mix(road, vec3(0.8, 0.55, 0.08), middle * thin), under(across, ${float(KERB)}, soft.x));
  surface.color.rgb = color * (1.0 - 0.35 * uWet);
  vec2 toLamp = vec2(across - ${float(KERB - 1)}, along - ${float(BLOCK / 4)});
  surface.glow = (color + 0.06) * LAMP * uNight * 1.1 * exp(-dot(toLamp, toLamp) / 46.0);
}

void paintWindows(inout Surface surface, vec2 blur, bool isGlass) {
  vec2 cell = vec2(${float(BAY / 2)}, ${float(FLOOR)});
  vec2 share = isGlass ? vec2(0.9, 0.78) : surface.uv.y < cell.y ? vec2(0.8, 0.6) : vec2(0.5, 0.5);
  float pane = stripes(surface.uv.x, cell.x, share.x, blur.x) * stripes(surface.uv.y, cell.y, share.y, blur.y);
  float frame = stripes(surface.uv.x, cell.x, share.x + 0.1, blur.x) * stripes(surface.uv.y, cell.y, share.y + 0.07, blur.y);
  vec2 room = floor(surface.uv / cell / vec2(isGlass ? 2.0 : 1.0, 1.0));
  float luck = fract(sin(dot(room, vec2(12.99, 78.23)) + floor(surface.color.r * 31.0)) * 437.585);
  vec3 wall = surface.color.rgb * (0.8 + 0.2 * min(surface.uv.y / 8.0, 1.0));
  vec3 glass = isGlass ? wall * (0.5 + 0.4 * luck) : vec3(0.04, 0.07, 0.11) * (0.6 + luck);
  surface.color.rgb = mix(mix(wall, vec3(0.6), frame * 0.6), glass, pane);
  float lit = mix(step(0.62, luck), 0.38, smoothstep(0.8, 2.5, blur.x));
  surface.glow = pane * lit * uNight * mix(LAMP, vec3(0.8, 0.9, 1.0), isGlass ? 0.6 : 0.0) * (0.2 + 0.6 * luck);
}

void paint(inout Surface surface) {
  vec2 blur = fwidth(surface.uv) + 1e-4;
  float kind = round(surface.color.a);
  surface.color.a = 1.0;
  if (kind == 0.0) paintGround(surface, blur);
  else if (kind == 4.0) surface.glow = LAMP * 2.0 * uNight;
  else if (kind > 1.0 && surface.normal.y < 0.5) paintWindows(surface, blur, kind == 3.0);
  vec2 ray = surface.offset.xz - uBeam.xy;
  float range = length(ray) + 1e-3;
  float beam = smoothstep(0.86, 0.97, dot(ray, uBeam.zw) / range) * smoothstep(2.0, 5.0, range) * exp(-range / 22.0);
  surface.glow += (surface.color.rgb + 0.05) * vec3(1.6, 1.5, 1.2) * beam * uNight * smoothstep(1.0, -3.0, surface.offset.y);
}`,
}

/** Cars, people and cones dissolve with distance, so that none is seen to begin or end. Street lamps light them. */
export const MOVER: Shader = {
  fragment: `
uniform float uNight;

void paint(inout Surface surface) {
  float grain = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584))));
  if (length(surface.offset.xz) > ${float(SIGHT - 45)} + 40.0 * grain) discard;
  surface.glow = surface.color.rgb * vec3(0.2, 0.16, 0.1) * uNight * (0.6 + 0.4 * surface.normal.y);
}`,
}
