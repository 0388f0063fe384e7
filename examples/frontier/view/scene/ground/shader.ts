// One shader paints the ground at every scale: the country from near, the map from afar, and both in between.
import { SPACING } from '../../../sim'
import { ORIGIN_STEP } from '../../camera/rig'
import { LIGHT } from '../light'
import { ATLAS } from './atlas'
import { COUNTRY } from './country'
import { WATER } from './water'

export const vertexShader = /* glsl */ `
varying vec3 vPlace;
void main() {
  vPlace = position;
  gl_Position = projectionMatrix * viewMatrix * vec4(position, 1.);
}`

export const fragmentShader = /* glsl */ `${LIGHT}
uniform sampler2D relief, firstMasks, secondMasks, cells, rivers, fortunes;
// The last is 0 for the country, and 1 for the map.
uniform float extent, columns, aloft;
// The origin's cell, and the metres from that cell's corner to the origin.
uniform vec2 originCell, inCell;
varying vec3 vPlace;

const float WAVE = 6.2831853 / ${ORIGIN_STEP}.;

// How much of a pixel is within a half width of a line.
float line(float off, float halfWidth, float pixel) {
  return clamp((halfWidth - off) / pixel + .5, 0., min(1., 2. * halfWidth / pixel));
}

vec3 hash(vec2 cell) {
  vec3 mixed = fract(cell.xyx * vec3(.1031, .103, .0973));
  mixed += dot(mixed, mixed.yxz + 33.33);
  return fract((mixed.xxy + mixed.yzz) * mixed.zyx);
}

// Two patterns of noise at an angle, so that neither is seen to repeat.
float broadAt(vec2 world) {
  return .5 * (texture(noise, world / 11000.).r + texture(noise, mat2(1., -.6, .6, 1.) * world / 29000.).r);
}
${ATLAS}
${WATER}
${COUNTRY}

void main() {
  vec2 local = vPlace.xz, world = local + origin, onMap = world / extent + .5;
  float pixel = sqrt(length(dFdx(local)) * length(dFdy(local)));
  vec4 land = texture(relief, onMap), masks = texture(secondMasks, onMap);
  vec2 fortune = texture(fortunes, world / (columns * ${SPACING}.) + .5).xy, river = riverAt(local);
  vec3 ridges = ridgesAt(world), color = vec3(0.);
  Village village = villageAt(local);
  float flowing = riverCover(world, river, pixel) * (1. - smoothstep(.5, .56, land.x));

#ifdef HAS_COUNTRY
  color = paintCountry(local, world, village, land, river, flowing, max(.6 * fortune.x, fortune.y), pixel);
#endif
#ifdef HAS_MAP
  vec3 map = paintAtlas(world, land, ridges.x + .5, pixel);
  // Famine is hatched, so that it isn't told from a realm by colour alone.
  float hatch = sin((world.x + world.y) * 650. / exp2(floor(log2(range))));
  map = mix(map, fortuneColor(vec2(1., fortune.y)), max(.5 * fortune.x, fortune.y * (.45 + .2 * hatch)));
  color = mix(color, map, aloft);
#endif
  color = paintRelief(color, land, ridges);
#ifdef HAS_MAP
  color = paintRealms(color, texture(firstMasks, onMap), masks, aloft * (.5 + .5 * smoothstep(5e4, 4e5, range)));
  color = mix(color, RIVER * .9, flowing * aloft);
  float shown = smoothstep(0., .35, aloft) * step(1., village.firstField) * (1. - smoothstep(50., 220., pixel));
  float size = village.isTown ? 170. : .9 * village.firstField - 25., off = length(village.from);
  color = mix(color, rgb(0xfbf0cc), .5 * aloft * shown * float(village.hasRoad) * line(abs(village.lane.y), 14., pixel));
  color = mix(color, rgb(0xfbf0cc), .8 * shown * line(off, size + .9 * pixel, pixel));
  color = mix(color, .85 * fortuneColor(fortune), shown * line(off, size, pixel));
#endif

  // No village stands in the sea, whatever the map's coarser coast says.
  float coast = land.x + .02 * ridges.x + .004;
  float coastStep = fwidth(coast) + 1e-7;
  if (village.firstField > 0.) coast = max(coast, (360. * (1. - aloft) - length(village.from)) * coastStep / pixel);
  color = mix(color, rgb(0xf0e2b4), .8 * (1. - smoothstep(0., coastStep * (3. + 40. / pixel), coast)));
  vec3 sea = paintSea(world, land.x, masks.w, pixel) * (1. + .04 * ridges.x);
#ifdef HAS_COUNTRY
  float swell = texture(noise, (local + seconds * 2.) / vec2(1024., 256.)).r, offshore = -coast / coastStep * pixel;
  sea += .08 * smoothstep(.58, .7, swell) + .16 * smoothstep(.5, .9, sin(offshore / 7. + seconds + 9. * swell)) * (1. - smoothstep(10., 90., offshore));
#endif
  color = mix(sea, color, clamp(coast / coastStep + .5, 0., 1.));
  color = mix(color, INK, .7 * aloft * line(abs(coast), .55 * coastStep, coastStep));

#ifdef HAS_COUNTRY
  float cloud = smoothstep(.56, .7, texture(noise, (world + seconds * 6.) / 26000.).r) * smoothstep(500., 2500., range);
  color = mix(shine(color, vec3(0., 1., 0.), sunAt(vPlace) * (1. - .4 * cloud * (1. - aloft))), color, aloft);
#endif
  gl_FragColor = vec4(throughAir(color, vPlace), 1.);
}`
