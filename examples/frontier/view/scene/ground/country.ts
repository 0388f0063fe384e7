// Hedged plots, woods, roads and villages. A village is painted from the same measures as its plan.
import { SPACING } from '../../../sim'
import { LINKS } from '../../atlas/survey'
import { PLOT } from '../terrain'

export const COUNTRY = /* glsl */ `
const vec3 GRASS = rgb(0x86ab58), DIRT = rgb(0xdfcda4), HEDGE = rgb(0x48703f);

struct Village {
  // From its centre, in the world's axes and then along and across the nearest lane.
  vec2 from, lane;
  float firstHouse, firstField, number;
  bool hasRoad, isTown;
};

vec4 cellAt(ivec2 cell) { return texelFetch(cells, clamp(cell, ivec2(0), ivec2(columns - 1.)), 0); }

Village villageAt(vec2 local) {
  vec2 at = (local + inCell) / ${SPACING}., whole = floor(at);
  ivec2 cell = ivec2(whole + originCell);
  vec4 own = cell == clamp(cell, ivec2(0), ivec2(columns - 1.)) ? cellAt(cell) : vec4(0.);
  vec2 from = local + inCell - (whole + .5) * ${SPACING}. - own.xy, side = step(0., from) * 2. - 1.;
  vec2 across = normalize(vec2(side.x * ${SPACING}., 0.) + cellAt(cell + ivec2(side.x, 0)).xy - own.xy);
  vec2 down = normalize(vec2(0., side.y * ${SPACING}.) + cellAt(cell + ivec2(0, side.y)).xy - own.xy);
  bool isAcross = dot(from, across) > dot(from, down);
  vec2 way = isAcross ? across : down, between = normalize(across + down);
  int links = int(own.w);
  int road = isAcross ? (side.x > 0. ? ${LINKS.east} : ${LINKS.west}) : (side.y > 0. ? ${LINKS.south} : ${LINKS.north});
  bool isTown = links >= ${LINKS.town};
  bool isBetween = isTown && side.x + side.y < 2. && dot(from, between) > dot(from, way);
  if (isBetween) way = between;
  vec2 lane = vec2(dot(from, way), from.x * way.y - from.y * way.x);
  float number = float(cell.x * 7 + cell.y * 131 + road);
  return Village(from, lane, isBetween ? 67. : 34., own.z, number, !isBetween && (links & road) > 0, isTown);
}

vec3 cropColor(float kind, float want) {
  vec3 color = kind < .28 ? rgb(0xd8c070) : kind < .42 ? rgb(0xc4b876) : kind < .62 ? rgb(0xa4ba6a)
    : kind < .8 ? rgb(0x6c9c56) : kind < .9 ? rgb(0xa08464) : rgb(0xe2d494);
  return mix(color, rgb(0xb49468) + .12 * (kind - .5), .85 * want);
}

float furrows(float across, float spacing, float pixel) {
  return sin(across * 6.2832 / spacing) * (1. - smoothstep(.15, .5, pixel / spacing));
}

vec3 paintPlots(vec2 local, vec3 grass, float meadows, float want, float pixel) {
  vec4 bend = sin(WAVE * vec4(local.y, 2. * local.x + 3. * local.y, local.x, 4. * local.x - local.y) + vec4(1, 0, 0, 2));
  vec2 at = (local + vec2(150., 130.) * bend.xz + vec2(30., 26.) * bend.yw) / ${PLOT}.;
  vec2 plot = floor(at) + origin / ${PLOT}., within = fract(at), edge = ${PLOT}. * (.5 - abs(within - .5));
  vec3 dice = hash(plot), color = grass * (.93 + .16 * dice.y);
  if (dice.x > meadows) {
    float across = dice.y > .5 ? within.x : within.y, strip = floor(across * (1. + floor(dice.z * 4.)));
    color = mix(cropColor(hash(plot + strip * 17.).z, want), grass, .22);
    color *= 1. + .022 * furrows(across * ${PLOT}., 8., pixel) + .05 * furrows(across * ${PLOT}., 1.3, pixel);
  }
  color = mix(color, mix(grass, cropColor(.5, want), .5), .6 * smoothstep(4., 30., pixel));
  return mix(color, HEDGE, .6 * line(min(edge.x, edge.y), 1.6, max(pixel, 1.5)) * smoothstep(90., 260., distance(vPlace, cameraPosition)));
}

vec3 paintVillage(vec3 color, Village village, vec3 grass, float want, float rough, float pixel) {
  float along = village.lane.x, aside = abs(village.lane.y), side = sign(village.lane.y), end = village.firstField + 112.;
  float green = max(line(length(village.from), village.firstField + 12., pixel), line(aside, 52., pixel) * line(along, end + 4., pixel));
  color = mix(color, grass, green);

  float row = (along - village.firstField) / 56.;
  if (row > 0. && row < 2.) {
    vec3 crop = cropColor(floor(row) == 0. ? .2 : .5 + .2 * side, want);
    crop *= 1. + .08 * furrows(aside, 1.5, pixel) + .04 * furrows(aside, 7., pixel);
    color = mix(color, crop, line(abs(aside - 26.), 21., pixel) * line(abs(fract(row) - .5) * 56., 26.5, pixel));
  }

  float house = floor((along - village.firstHouse) / 11. + .5), middle = village.firstHouse + 11. * house;
  float isHoused = float(house >= 0. && middle < village.firstField - 11.), off = abs(along - middle);
  vec3 dice = hash(vec2(house * side, village.number));
  vec3 garden = cropColor(.5 + .4 * dice.x, want) * (1. + .1 * furrows(along, 1.1, pixel));
  color = mix(color, garden, isHoused * line(abs(aside - 21. - 4. * dice.y), 5. + 4. * dice.y, pixel) * line(off, 4.6, pixel));

  // A road keeps a little width on the screen, so that it shows from far above.
  float worn = aside + 1.3 * (rough - .5), width = 3.6 - smoothstep(-20., 20., along - village.firstField);
  float road = line(worn, max(width, min(.8 * pixel, 9.)), max(pixel, .25)) * float(village.hasRoad || along < end);
  road = max(road, line(length(village.from) + 6. * (rough - .5), 14., max(pixel, 1.)));
  road = max(road, .8 * isHoused * line(off + 2. * (rough - .5), .7, max(pixel, .5)) * step(aside, 8.));
  float ruts = line(abs(aside + .25 * rough - 1.05), .2, max(pixel, .35)) * smoothstep(.3, .6, rough) * step(14., along);
  color = mix(color, DIRT * (1. - .1 * ruts + .1 * smoothstep(1., 5., pixel)), road);

  // Painted roofs stand in for houses that are too far to draw.
  float painted = smoothstep(900., 1800., distance(vPlace, cameraPosition)), spread = min(.6 * pixel, 5.);
  float plot = line(abs(aside - 10.), 3. + spread, max(pixel, 2.5 - 2.5 * painted)) * line(off, 4.2 + spread, max(pixel, 2.5 - 2.5 * painted));
  return mix(color, mix(color * .72, village.isTown || dice.z > .4 ? rgb(0xb85a3c) : rgb(0xa87a44), painted), isHoused * plot);
}

vec3 paintCountry(vec2 local, vec2 world, Village village, vec4 land, vec2 river, float flowing, float want, float pixel) {
  float broad = broadAt(world), patches = texture(noise, world / 2400. + .5 * sin(world.yx / vec2(3100., 2700.))).r, fine = texture(noise, local / 128.).r;
  float rough = .5 * (fine + texture(noise, local / 16.).r), bank = river.x - river.y;
  vec3 grass = mix(GRASS, rgb(0xa4b866), smoothstep(.3, .8, .65 * patches + .35 * fine));
  grass = mix(grass, rgb(0xbba870), .8 * want);
  vec3 color = paintPlots(local, grass, 2.4 * broad - .85, want, pixel);
  color = mix(color, grass, max(smoothstep(.49, .5, land.x), line(bank + 40. * patches, 65., max(pixel, 8.))));

  float wood = .9 * broad + .65 * patches + .6 * smoothstep(.38, .6, land.w) - .91 + .03 * (fine - .5);
  float isSettled = step(1., village.firstField);
  wood -= isSettled * (1. - smoothstep(70., 170., length(village.from) - village.firstField));
  wood -= float(village.hasRoad) * (1. - smoothstep(4., 12., abs(village.lane.y)));
  float cover = smoothstep(0., .008 + pixel * .0012, wood) * (1. - smoothstep(.54, .6, land.x));
  float trees = stampTrees(local, 32.) * (1. - smoothstep(8., 20., pixel)) * smoothstep(1200., 2400., distance(vPlace, cameraPosition));
  color = mix(color, rgb(0x47744a) * (.8 + .4 * fine) + trees * vec3(.16, .2, .06), cover);

  color = mix(color, DIRT * .9, .8 * line(bank + 5. * fine, 4., max(pixel, 1.5)) * step(1., river.y));
  float ripples = texture(noise, (local + seconds * .6) / vec2(64., 32.)).r;
  color = mix(color, RIVER * (1.12 - .2 * smoothstep(0., 6., -bank)) + .12 * smoothstep(.6, .68, ripples), flowing);
  color = mix(color, paintVillage(color, village, grass, want, rough, pixel), isSettled);
  return color * (.92 + .16 * rough);
}
`
