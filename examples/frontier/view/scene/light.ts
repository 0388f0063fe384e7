// The sun, its shadows and the haze, which every shader shares. Colours stay in sRGB throughout, as a painter's would.
import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  Matrix4,
  RepeatWrapping,
  type Texture,
  Vector2,
  Vector3,
} from 'three'
import { SIZE, tile } from './noise'

const noiseTexture = Object.assign(new DataTexture(new Uint8Array(tile.buffer), SIZE, SIZE), {
  wrapS: RepeatWrapping,
  wrapT: RepeatWrapping,
  magFilter: LinearFilter,
  minFilter: LinearMipmapLinearFilter,
  generateMipmaps: true,
  needsUpdate: true,
})

export const SUN = new Vector3(-0.7, 0.5, 0.52).normalize()

export const shared = {
  noise: { value: noiseTexture },
  origin: { value: new Vector2() },
  /** From the eye to the focus. */
  range: { value: 1 },
  /** Real seconds, for what only stirs. */
  seconds: { value: 0 },
  shadowMap: { value: null as Texture | null },
  toShadow: { value: new Matrix4() },
  shadowStrength: { value: 0 },
}

export const LIGHT = /* glsl */ `
uniform sampler2D noise;
uniform highp sampler2DShadow shadowMap;
uniform mat4 toShadow;
uniform vec2 origin;
uniform float range, seconds, shadowStrength;

const vec3 SUN = vec3(${SUN.toArray()});
const vec3 HAZE = vec3(.92, .91, .84);

#define rgb(hex) (vec3((hex) >> 16, ((hex) >> 8) & 255, (hex) & 255) / 255.)

float sunAt(vec3 place) {
  if (shadowStrength == 0.) return 1.;
  vec3 at = (toShadow * vec4(place, 1.)).xyz;
  float strength = shadowStrength * (1. - smoothstep(.4, .5, max(abs(at.x - .5), abs(at.y - .5))));
  const vec3 BLUR = vec3(.0004, .00015, 0.);
  float lit = textureLod(shadowMap, at + BLUR, 0.) + textureLod(shadowMap, at - BLUR, 0.);
  return 1. - strength * (1. - lit / 2.);
}

vec3 shine(vec3 color, vec3 normal, float sun) {
  vec3 sky = mix(vec3(.78, .7, .64), vec3(.6, .67, .8), normal.y * .5 + .5);
  return color * (sky + vec3(.56, .44, .24) * sun * sqrt(max(dot(normal, SUN), 0.)) * (.85 + .15 * normal.y));
}

// The air thins as the eye rises, until the map has none.
vec3 throughAir(vec3 color, vec3 place) {
  float depth = max(distance(place, cameraPosition) - .7 * range, 0.) / (1100. + 3.6 * range);
  float veil = (1. - exp(-depth)) * (1. - smoothstep(2e4, 2e5, range));
  // Mountains stand out of the haze, in blue.
  float high = smoothstep(0., 1100., place.y);
  return mix(color, mix(vec3(.7, .8, .86), HAZE, veil * veil * (1. - high)), veil * (1. - .3 * high));
}
`
