import { SPACING } from '../../../sim'

export const WATER = /* glsl */ `
const vec3 RIVER = rgb(0x5a9fb8);

// The metres to the middle of the nearest river, and its half width. A river bends by quarter circles.
vec2 riverAt(vec2 local) {
  vec2 at = (local + 42. * sin(WAVE * 3. * (local.yx + local)) + 20. * sin(WAVE * 8. * local.yx) + inCell) / ${SPACING}., corner = round(at), from = at - corner;
  vec2 river = round(255. * texelFetch(rivers, ivec2(clamp(corner + originCell, 0., columns)), 0).xy);
  vec4 ways = vec4(ivec4(river.x) >> ivec4(0, 1, 2, 3) & 1);
  vec2 bend = ways.xy - ways.zw;
  vec4 behind = min(vec4(from, -from), 0.), offs = mix(vec4(1.), sqrt(behind * behind + from.yxyx * from.yxyx), ways);
  bool isBend = dot(ways, ways) == 2. && bend.x != 0.;
  float off = isBend ? abs(distance(from, bend / 2.) - .5) : min(min(offs.x, offs.y), min(offs.z, offs.w));
  return vec2(off * ${SPACING}., river.y);
}

// From afar a river is drawn wider than it is, as on any map.
float riverCover(vec2 world, vec2 river, float pixel) {
  float near = line(river.x, max(river.y, min(pixel * river.y / 17., 300.)), max(pixel, .6));
  float far = 255. * texture(rivers, (world / ${SPACING}. + columns / 2. + .5) / (columns + 1.)).y / 15.;
  return mix(near, min(far, 1.), smoothstep(300., 600., pixel));
}
`
