import { MAPS, PHYSICAL, TONE } from './lighting'

// Positions are relative to the eye, and colours are linear until `encode`. frame.ts fills the block.
// A game's hooks share this scope, so give any further uniform a name that starts with ff.
const COMMON = `
layout(std140) uniform Frame {
  mat4 clipFromWorld;
  vec4 right, up, back;
  vec4 sun, sunColor, skyLight, groundLight, zenith, horizon;
  vec4 clipPlane, eyeInCell;
  ivec4 eyeCell;
  mat4 shadowFromWorld;
  vec4 shadowTexel, tone;
} frame;

vec3 encode(vec3 color) {
  return mix(color * 12.92, 1.055 * pow(max(color, 0.0), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
}

vec3 decode(vec3 color) {
  return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
}

vec3 decodeBytes(uint color) {
  return decode(vec3(uvec3(color >> 16, color >> 8, color) & 255u) / 255.0);
}

vec3 rotate(vec4 q, vec3 v) {
  return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

vec3 skyToward(vec3 direction) {
  float height = 1.0 - max(direction.y, 0.0);
  float facing = max(dot(direction, frame.sun.xyz), 0.0);
  return mix(frame.zenith.rgb, frame.horizon.rgb, pow(max(height, 0.0), 5.0)) + frame.sunColor.rgb * 0.2 * pow(facing, 10.0);
}`

/** An impostor's pictures: so many around it, in rows from level up to overhead. */
export const IMPOSTOR_VIEWS = { around: 8, rows: 4 }
/** A static position is a cell of this many metres and a place in it, so the eye is subtracted exactly. */
export const CELL = 256

/** As many as fit across the largest texture that every device has. */
export const MATRICES_PER_LINE = 682

/** A matrix's three rows are the columns of a `mat3x4`, so vectors multiply it from the left. */
const SKINNING = `
layout(location = 12) in uvec4 aJoints;
layout(location = 13) in vec4 aWeights;
uniform highp sampler2D ffBones, ffSkeletons;
uniform int ffBoneCount;

mat3x4 weighBones(highp sampler2D bones, int first) {
  mat3x4 sum = mat3x4(0.0);
  for (int i = 0; i < 4; i++) {
    if (aWeights[i] == 0.0) continue;
    int bone = first + int(aJoints[i]);
    ivec2 at = ivec2(bone % ${MATRICES_PER_LINE} * 3, bone / ${MATRICES_PER_LINE});
    sum += aWeights[i] * mat3x4(texelFetch(bones, at, 0), texelFetch(bones, at + ivec2(1, 0), 0), texelFetch(bones, at + ivec2(2, 0), 0));
  }
  return sum;
}

mat3x4 weighFrames(float at) {
  mat3x4 before = weighBones(ffBones, int(at) * ffBoneCount);
  return before + (weighBones(ffBones, int(ceil(at)) * ffBoneCount) - before) * fract(at);
}

mat3x4 weighPose() {
  if (aPose.x < 0.0) return weighBones(ffSkeletons, -1 - int(aPose.x));
  mat3x4 playing = weighFrames(aPose.x);
  if (aPose.z > 0.0) playing += (weighFrames(aPose.y) - playing) * aPose.z;
  return playing;
}`

const varyings = (way: 'in' | 'out', uvs: string): string => `
${way} vec4 vColor;
${way} vec3 vOffset, vNormal;
${way} ${uvs} vUv;
flat ${way} uint vTag;
#if defined(IMPOSTOR) || defined(NORMAL)
flat ${way} vec4 vTurn, vScaleAndTint;
#endif`

export function meshVertex(hook: string | undefined, columns: readonly string[], uvs: string): string {
  return `${COMMON}
layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec4 aColor;
layout(location = 3) in vec2 aUv;
layout(location = 4) in uint aTag;
#ifdef STATIC
uniform highp usampler2D uStatics;
uniform int uTexels, uPerLine, uColumnAt[8];
#else
layout(location = 5) in vec3 aOffset;
layout(location = 6) in vec4 aTurn;
layout(location = 7) in vec3 aScale;
layout(location = 8) in uint aTint;
layout(location = 9) in vec4 aOwn0;
layout(location = 10) in vec4 aOwn1;
#endif
layout(location = 11) in vec3 aPose;
layout(location = 14) in vec2 aUv2;
#ifdef SKINNED${SKINNING}
#endif
uniform vec4 uColor, uBounds;
uniform ivec2 ffTiles;
${varyings('out', uvs)}
${columns.map((name) => `flat out float ${name};`).join('\n')}

struct Vertex { vec3 position, normal; vec4 color; vec2 uv; };
${hook ?? ''}

void main() {
#ifdef STATIC
  int row = int(aTag & 0xffffffu);
  ivec2 at = ivec2(row % uPerLine * uTexels, row / uPerLine);
  uvec4 first = texelFetch(uStatics, at, 0);
  uvec4 second = texelFetch(uStatics, at + ivec2(1, 0), 0);
  uvec4 third = texelFetch(uStatics, at + ivec2(2, 0), 0);
  vec3 aOffset = vec3(ivec3(first.xyz) - frame.eyeCell.xyz) * ${CELL}.0 + (uintBitsToFloat(second.xyz) - frame.eyeInCell.xyz);
  vec4 aTurn = normalize(vec4(unpackSnorm2x16(second.w), unpackSnorm2x16(third.w)));
  vec3 aScale = uintBitsToFloat(third.xyz);
  uint aTint = first.w;
  ${columns.map((name, i) => `${name} = uintBitsToFloat(texelFetch(uStatics, at + ivec2(3 + uColumnAt[${i}] / 4, 0), 0)[uColumnAt[${i}] % 4]);`).join('\n  ')}
#else
  ${columns.map((name, i) => `${name} = aOwn${i >> 2}[${i & 3}];`).join('\n  ')}
#endif
#if defined(UNTINTED) || defined(FINISH_PICTURE)
  vec3 tint = vec3(1.0);
#else
  vec3 tint = decodeBytes(aTint);
#endif
  Vertex vertex = Vertex(aPosition, aNormal, aColor * uColor * vec4(tint, 1.0), aUv);
#ifdef SKINNED
  mat3x4 posed = weighPose();
  vertex.position = vec4(aPosition, 1.0) * posed;
  vertex.normal = vec4(aNormal, 0.0) * posed;
  vertex.normal /= max(length(vertex.normal), 1e-30);
#endif
#ifdef IMPOSTOR
  vec3 toEye = frame.eyeInCell.w > 0.0 ? -(aOffset + rotate(aTurn, uBounds.xyz * aScale)) : frame.back.xyz;
  vec3 toward = normalize(rotate(vec4(-aTurn.xyz, aTurn.w), toEye) / aScale);
  vec2 views = vec2(${IMPOSTOR_VIEWS.around}, ${IMPOSTOR_VIEWS.rows});
  vec2 steps = vec2(6.2831853 / views.x, 1.5707963 / (views.y - 1.0));
  vec2 view = round(vec2(atan(toward.x, toward.z + 1e-9), asin(clamp(toward.y, 0.0, 1.0))) / steps);
  vec2 sine = sin(view * steps), cosine = cos(view * steps);
  vec3 across = vec3(cosine.x, 0.0, -sine.x), above = vec3(-sine.y * sine.x, cosine.y, -sine.y * cosine.x);
  vertex.position = uBounds.xyz + (across * aPosition.x + above * aPosition.y) * uBounds.w;
  vec2 tile = vec2(int(aPose.x) % ffTiles.x, int(aPose.x) / ffTiles.x);
  vertex.uv = (tile + (vec2(mod(view.x + views.x, views.x), view.y) + aPosition.xy * 0.5 + 0.5) / views) / vec2(ffTiles);
#endif
#if defined(IMPOSTOR) || defined(NORMAL)
  vTurn = aTurn;
  vScaleAndTint = vec4(aScale, aTint & 0xffffffu);
#endif
  ${hook ? 'deform(vertex);' : ''}
  vOffset = aOffset + rotate(aTurn, vertex.position * aScale);
  vNormal = rotate(aTurn, vertex.normal * aScale.yzx * aScale.zxy * (aScale.x * aScale.y * aScale.z < 0.0 ? -1.0 : 1.0));
  vNormal /= max(length(vNormal), 1e-30);
  vColor = vertex.color;
  vUv = ${uvs}(vec4(vertex.uv, aUv2));
  vTag = aTag;
  gl_Position = frame.clipFromWorld * vec4(vOffset, 1.0);
}`
}

export function meshFragment(hook: string | undefined, columns: readonly string[], uvs: string): string {
  return `${COMMON}
${varyings('in', uvs)}
${columns.map((name) => `flat in float ${name};`).join('\n')}
uniform sampler2D uTexture, uNormals, ffFinishes, ffOcclusions, ffGlows;
// Metallic, roughness, and the strengths of the normal and occlusion maps. A glow's strength is its alpha.
uniform vec4 ffFactors, ffGlow;
uniform highp sampler2DShadow uShadows;
uniform float uCutoff;
uniform bool uIsLit, uIsBlended;
uniform uint uDraw;
#ifdef ID
out uvec4 pixel;
#else
out vec4 pixel;
#endif

struct Surface { vec4 color; vec3 normal, glow, offset; vec2 uv; float metallic, roughness, occlusion; };
${hook ?? ''}
${MAPS}${PHYSICAL}${TONE}

// The two levels of a fade keep opposite pixels of one 8 by 8 pattern, so together they cover each exactly once.
bool isFadedOut() {
  uint fade = vTag >> 24;
  uvec2 at = uvec2(gl_FragCoord.xy);
  uint mixed = at.x ^ at.y;
  uint rank = (mixed & 1u) << 5 | (at.y & 1u) << 4 | (mixed & 2u) << 2 | (at.y & 2u) << 1 | (mixed & 4u) >> 1 | (at.y & 4u) >> 2;
  return fade != 0u && (rank < (fade & 127u)) == (fade > 127u);
}

float sunlight(vec3 normal) {
#ifdef SHADOWED
  vec3 at = (frame.shadowFromWorld * vec4(vOffset + (normal * 1.5 + frame.sun.xyz) * frame.shadowTexel.x, 1.0)).xyz;
  float edge = smoothstep(0.9, 1.0, max(max(abs(at.x), abs(at.y)), abs(at.z)));
  return max(textureLod(uShadows, at * 0.5 + 0.5, 0.0), edge);
#else
  return 1.0;
#endif
}

void main() {
  Surface surface = Surface(vColor, gl_FrontFacing ? vNormal : -vNormal, vec3(0.0), vOffset, vUv.xy, 0.0, 1.0, 1.0);
#ifdef PHYSICAL
  surface.metallic = ffFactors.x;
  surface.roughness = ffFactors.y;
#endif
#ifdef GLOWING
  surface.glow = ffGlow.rgb * ffGlow.a;
#endif
#ifdef IMPOSTOR
  // The pictures are on clear black, so dividing by alpha keeps their edges from darkening.
  vec4 picture = texture(uTexture, vUv), facing = texture(uNormals, vUv);
  // The outline comes from the sharpest picture, since a thin thing has too little cover in any mipmap.
  surface.color *= vec4(picture.rgb / max(picture.a, 1e-3), step(0.5, textureLod(uTexture, vUv, 0.0).a));
  surface.normal = rotate(vTurn, (facing.xyz / max(facing.a, 1e-3) * 2.0 - 1.0) / vScaleAndTint.xyz);
#endif
#ifdef FINISH_PICTURE
  vec4 finish = min(texture(ffFinishes, vUv) / max(picture.a, 1e-3), 1.0);
  surface.occlusion = finish.r;
  surface.roughness *= finish.g;
  surface.metallic *= finish.b;
#ifndef UNTINTED
  surface.color.rgb *= mix(vec3(1.0), decodeBytes(uint(vScaleAndTint.w)), finish.a);
#endif
#endif
#ifdef GLOW_PICTURE
  surface.glow *= texture(ffGlows, vUv).rgb / max(picture.a, 1e-3);
#endif
#ifdef TEXTURED
  surface.color *= texture(uTexture, UV_OF(0));
#endif
#ifdef FINISH_MAP
  vec4 finish = texture(ffFinishes, UV_OF(1));
  surface.roughness *= finish.g;
  surface.metallic *= finish.b;
#endif
#ifdef NORMAL_MAP
  surface.normal = mappedNormal(surface.normal / max(length(surface.normal), 1e-30), ffFactors.z);
#endif
#ifdef OCCLUSION_MAP
  surface.occlusion = mix(1.0, texture(ffOcclusions, UV_OF(3)).r, ffFactors.w);
#endif
#ifdef GLOW_MAP
  surface.glow *= texture(ffGlows, UV_OF(4)).rgb;
#endif
  surface.normal /= max(length(surface.normal), 1e-30);
  ${hook ? 'paint(surface);' : ''}
#ifdef CUT
  if (surface.color.a < uCutoff || isFadedOut() || dot(frame.clipPlane, vec4(vOffset, 1.0)) < 0.0) discard;
#endif
  float range = max(length(vOffset), 1e-6);
#if defined(ID)
  pixel = uvec4(uDraw, vTag & 0xffffffu, floatBitsToUint(range), 0u);
#elif defined(ALBEDO) || defined(DEPTH)
  pixel = vec4(surface.color.rgb, 1.0);
#elif defined(NORMAL)
  pixel = vec4(rotate(vec4(-vTurn.xyz, vTurn.w), surface.normal) * 0.5 + 0.5, 1.0);
#elif defined(FINISH) && defined(UNTINTED)
  pixel = vec4(surface.occlusion, surface.roughness, surface.metallic, 0.0);
#elif defined(FINISH)
  pixel = vec4(surface.occlusion, surface.roughness, surface.metallic, 1.0);
#elif defined(GLOW)
  pixel = vec4(surface.glow, 1.0);
#else
  vec3 ambient = mix(frame.groundLight.rgb, frame.skyLight.rgb, surface.normal.y * 0.5 + 0.5);
  vec3 direct = frame.sunColor.rgb * max(dot(surface.normal, frame.sun.xyz), 0.0) * sunlight(surface.normal);
#ifdef PHYSICAL
  vec3 shade = shadePhysical(surface, ambient, direct) + surface.glow;
#else
  vec3 shade = surface.color.rgb * (uIsLit ? ambient * surface.occlusion + direct : vec3(1.0)) + surface.glow;
#endif
#if defined(PHYSICAL) || defined(TONED)
  shade = toneMapped(shade);
#endif
  float depth = range * frame.horizon.w;
  pixel = vec4(encode(mix(skyToward(vOffset / range), shade, exp(-depth * depth))), uIsBlended ? surface.color.a : 1.0);
#endif
}`
}

export const SKY_VERTEX = `${COMMON}
out vec3 ray;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  ray = frame.right.xyz * frame.right.w * corner.x + frame.up.xyz * frame.up.w * corner.y - frame.back.xyz;
  gl_Position = vec4(corner, 1.0, 1.0);
}`

export const SKY_FRAGMENT = `${COMMON}
in vec3 ray;
out vec4 pixel;

void main() {
  vec3 direction = normalize(ray);
  float disc = smoothstep(0.9993, 0.9997, dot(direction, frame.sun.xyz));
  pixel = vec4(encode(skyToward(direction) + frame.sunColor.rgb * disc), 1.0);
}`

export const FLAT_VERTEX = `${COMMON}
layout(location = 0) in vec3 offset;
out float pastClip;

void main() {
  pastClip = dot(frame.clipPlane, vec4(offset, 1.0));
  gl_Position = frame.clipFromWorld * vec4(offset, 1.0);
}`

export const FLAT_FRAGMENT = `
uniform vec4 uColor;
in float pastClip;
out vec4 pixel;

void main() {
  if (pastClip < 0.0) discard;
  pixel = uColor;
}`
