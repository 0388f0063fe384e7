// The land as an engraved and tinted map.
import { FOREST, HILLS } from '../../../sim'
import { FORTUNES, REALM_COLORS } from '../../atlas/colors'

export const ATLAS = /* glsl */ `
const vec3 INK = rgb(0x4a3a2c);
const vec3 REALMS[7] = vec3[](${REALM_COLORS.slice(0, 7).map((color) => `rgb(${color})`)});

// Lines that follow the coast, as an engraver would draw them, over a sea that deepens.
vec3 paintSea(vec2 world, float altitude, float shore, float pixel) {
  float shallows = smoothstep(-.4, 0., altitude) * (1. - smoothstep(.46, .5, max(abs(world.x), abs(world.y)) / extent));
  vec3 color = mix(rgb(0x2f6a80), rgb(0x4c92a2), 1. - smoothstep(.25, .95, length(world) / extent));
  color = mix(mix(color, rgb(0x6cacb2), shallows * shallows), rgb(0xb0d8cc), .85 * smoothstep(0., .75, shore));
  float rings = sqrt(shore) * 7., ringStep = fwidth(rings) + 1e-5;
  float ring = line(abs(fract(rings) - .5), .4 * ringStep, ringStep) * smoothstep(.1, .4, pixel / extent * 1e3);
  color = mix(color, rgb(0xe4f2e4), .45 * ring * smoothstep(0., .2, shore) * (1. - smoothstep(.4, .6, shore)));
  vec2 grid = abs(fract(world / extent * 7.) - .5) * extent / 7.;
  return mix(color, rgb(0xe8f0dc), .16 * aloft * line(min(grid.x, grid.y), .4 * pixel, pixel));
}

// Little trees, one to a cell of the given size. Returns how much lighter they make the wood.
float stampTrees(vec2 world, float size) {
  vec2 at = world / size;
  at.x += .5 * mod(floor(at.y), 2.);
  vec3 dice = hash(floor(at));
  vec2 within = fract(at) - .32 - .36 * dice.xy;
  return (1. - smoothstep(.22, .4, length(within))) * (.25 + .6 * dice.z - 1.8 * (within.x + within.y));
}

vec3 paintAtlas(vec2 world, vec4 land, float grain, float pixel) {
  vec3 color = mix(rgb(0xaec681), rgb(0xe4dca6), smoothstep(-.1, .5, land.x + .5 * (grain - .5) - .45 * land.w));
  float copses = mix(broadAt(world), .5, smoothstep(100., 500., pixel));
  color = mix(color, rgb(0x7ca264), .55 * smoothstep(.57, .68, copses + .16 * land.w) * (1. - smoothstep(.45, .55, land.x)));
  // Two sizes of tree fade into each other, so that they stay as large on the screen at any zoom.
  float octave = log2(range / 260.), size = exp2(floor(octave));
  float trees = mix(stampTrees(world, size), stampTrees(world, 2. * size), smoothstep(.3, .7, fract(octave)));
  float cover = smoothstep(-.03, .03, land.w - ${FOREST} + .15 * (grain - .45) + .3 * (copses - .4) + .03 * trees);
  return mix(color, rgb(0x4c7c4c) + trees * vec3(.2, .2, .08), .9 * cover * (1. - smoothstep(.52, .62, land.x)));
}

vec3 fortuneColor(vec2 fortune) {
  return mix(mix(rgb(${FORTUNES.Plenty}), rgb(${FORTUNES.Want}), fortune.x), rgb(${FORTUNES.Famine}), fortune.y);
}

// A wash of each realm's colour, which is deepest along its borders.
vec3 paintRealms(vec3 color, vec4 first, vec4 second, float strength) {
  float masks[7] = float[](first.x, first.y, first.z, first.w, second.x, second.y, second.z);
  float most = 0., next = 0., maskStep = dot(fwidth(first), vec4(.8)) + dot(fwidth(second.xyz), vec3(.8)) + 1e-4;
  vec3 tint = vec3(0.);
  for (int realm = 0; realm < 7; realm++) {
    next = max(next, min(most, masks[realm]));
    tint = masks[realm] > most ? REALMS[realm] : tint;
    most = max(most, masks[realm]);
  }
  float inside = most - next;
  color = mix(color, (tint * .75 + .32) * (.35 + .75 * color.g), strength * (.1 + .52 * (1. - inside) * (1. - inside * .5)));
  return mix(color, INK, .65 * sqrt(strength) * line(inside, .6 * maskStep, maskStep));
}

// Ridges of three sizes, as height and slopes.
vec3 ridgesAt(vec2 world) {
  const vec3 MIDDLE = vec3(.55, .5, .5);
  vec2 at = world / extent * 8.;
  vec3 ridges = texture(noise, at).gba - MIDDLE + (texture(noise, at * 3.7).gba - MIDDLE) * vec3(.3, .75, .75);
  return ridges + (texture(noise, at * 15.).gba - MIDDLE) * vec3(.08, .55, .55);
}

vec3 paintRelief(vec3 color, vec4 land, vec3 ridges) {
  float rise = smoothstep(${HILLS} - .12, ${HILLS} + .14, land.x), peak = min(land.x, .4 + .42 * land.x) + .45 * ridges.x * rise;
  color = mix(color, rgb(0xb8ac7c), smoothstep(${HILLS}, ${HILLS} + .1, peak));
  color = mix(color, rgb(0xb0a494), smoothstep(.62, .76, peak));
  color = mix(color, rgb(0xe6e8e8), smoothstep(.8, .86, peak));
  vec2 slope = land.yz * (.3 * aloft + .45 * rise) + ridges.yz * (.25 - .15 * aloft + .45 * land.x * aloft + 2.4 * rise);
  float light = dot(slope, vec2(.8, .6)) / sqrt(1. + dot(slope, slope));
  return color * (1. + light * (light > 0. ? vec3(.24, .21, .14) : vec3(.58, .5, .36)));
}
`
