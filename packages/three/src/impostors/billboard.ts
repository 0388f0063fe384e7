import type { Texture } from 'three'
import { afterChunk, type Effect } from '../shading/effect'
import { UNTINTED } from '../shading/effects'
import { REPLACE_VERTEX } from '../shading/skinning'
import { AROUND, type Layout, ROWS } from './layout'

const VARYINGS = /* glsl */ `
#define IMPOSTOR
varying vec3 impostorAt;
flat varying vec3 impostorTint;
flat varying mat3 impostorTurn;`

const VERTEX = /* glsl */ `${VARYINGS}
uniform highp sampler2D impostorBounds;
vec3 impostorFront;
vec2 impostorCorner() { return position.xy; }
${REPLACE_VERTEX}
void faceEye() {
  vec4 bounds = readTexel(impostorBounds, int(farfieldCopy.x));
  mat4 toView = modelViewMatrix * instanceMatrix;
  mat3 fromView = inverse(mat3(toView));
  vec3 toEye = projectionMatrix[2][3] == 0.0 ? vec3(0.0, 0.0, 1.0) : -(toView * vec4(bounds.xyz, 1.0)).xyz;
  vec3 toward = normalize(fromView * toEye);
  vec2 angles = vec2(atan(toward.x, toward.z + 1e-9), asin(clamp(toward.y, -1.0, 1.0)));
  vec2 steps = vec2(6.2831853 / ${AROUND}.0, 1.5707963 / ${ROWS - 1}.0);
  vec2 picture = round(vec2(angles.x, max(angles.y, 0.0)) / steps);
  // From high up, the turn to the nearest picture would show as a spin, so the billboard takes that turn too.
  float spin = (picture.x * steps.x - angles.x) * max(toward.y, 0.0);
  vec3 level = vec3(cos(angles.x), 0.0, -sin(angles.x));
  vec3 across = level * cos(spin) + cross(toward, level) * sin(spin);
  mat3 axes = mat3(across, cross(toward, across), toward);
  position = bounds.xyz + axes * vec3(impostorCorner() * bounds.w, 0.0);
  normal = toward;
  impostorFront = mat3(modelMatrix) * mat3(instanceMatrix) * toward * bounds.w;
  impostorAt = vec3(vec2(mod(picture.x + ${AROUND}.0, ${AROUND}.0), picture.y) + 0.5 + 0.5 * impostorCorner(), farfieldCopy.x);
  impostorTint = instanceColor;
  impostorTurn = transpose(fromView) * axes;
}
${UNTINTED.vertex?.head}`

const fragmentOf = ({ size, bands, finish, glow }: Layout): string => /* glsl */ `${VARYINGS}
uniform highp sampler2DArray impostorPictures;
vec3 impostorColor, impostorNormal, impostorGlow = vec3(1.0);
vec4 impostorFinish = vec4(1.0, 1.0, 1.0, 0.0);
vec4 readBand(int band, float detail) {
  vec2 at = (impostorAt.xy + vec2(0, band * ${ROWS})) / vec2(${AROUND}, ${bands * ROWS});
  return textureLod(impostorPictures, vec3(at, impostorAt.z), detail);
}
bool readImpostor() {
  float detail = log2(${size}.0 * length(dFdy(impostorAt.xy))) - 0.5;
  // The pictures are on clear black, so dividing by the cover keeps their edges from darkening.
  vec4 color = readBand(0, detail);
  float cover = max(color.a, 1e-3);
  vec4 facing = readBand(1, detail) / cover;
  impostorColor = color.rgb / cover * mix(vec3(1.0), impostorTint, facing.a);
  impostorNormal = normalize(impostorTurn * (2.0 * facing.xyz - 1.0));
  ${finish < 0 ? '' : `impostorFinish = readBand(${finish}, detail) / cover;`}
  ${glow < 0 ? '' : `impostorGlow = readBand(${glow}, detail).rgb / cover;`}
  // The outline comes from the sharpest picture, since a thin thing has too little cover in any mipmap.
  return readBand(0, 0.0).a >= 0.5;
}`

/** What the pictures change in three.js's own shaders, by the chunk that it follows. */
const SURFACE = {
  color_fragment: 'diffuseColor.rgb *= impostorColor;',
  roughnessmap_fragment: 'roughnessFactor *= impostorFinish.r;',
  metalnessmap_fragment: 'metalnessFactor *= impostorFinish.g;',
  normal_fragment_begin: 'normal = nonPerturbedNormal = impostorNormal;',
  emissivemap_fragment: /* glsl */ `
totalEmissiveRadiance = totalEmissiveRadiance * impostorGlow + diffuseColor.rgb * impostorFinish.a;
diffuseColor.rgb *= 1.0 - impostorFinish.a;`,
  lights_fragment_end: /* glsl */ `
reflectedLight.indirectDiffuse *= impostorFinish.b;
reflectedLight.indirectSpecular *= impostorFinish.b * (1.0 - impostorFinish.a);
reflectedLight.directSpecular *= 1.0 - impostorFinish.a;`,
}

/** A billboard stands inside the mesh that casts its shadow, so it looks shadows up in front of that. */
const SHADOWS = '#ifdef USE_SHADOWMAP\nworldPosition.xyz += impostorFront;\n#endif'

/** Turns a square toward the eye, and paints it with the nearest picture in the layer that its copy names. */
export const billboardEffect = (layout: Layout, pictures: Texture, bounds: Texture): Effect => ({
  key: `billboard ${layout.size} ${layout.finish} ${layout.glow}`,
  uniforms: { impostorPictures: { value: pictures }, impostorBounds: { value: bounds } },
  vertex: { head: VERTEX, start: 'faceEye();', edit: (source) => afterChunk(source, 'worldpos_vertex', SHADOWS) },
  fragment: {
    head: fragmentOf(layout),
    start: 'if (!readImpostor()) discard;',
    edit: (source) => Object.entries(SURFACE).reduce((text, [chunk, code]) => afterChunk(text, chunk, code), source),
  },
})
