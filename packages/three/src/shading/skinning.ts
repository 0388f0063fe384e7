import type { Rig } from '@farfield/base/rig'
import type { DataTexture } from 'three'
import type { Effect } from './effect'
import { createTexels } from './texels'

/** From here on, the shader's `position` and `normal` are those that an effect has worked out. */
export const REPLACE_VERTEX = /* glsl */ `
vec3 farfieldPosition, farfieldNormal;
#define position farfieldPosition
#define normal farfieldNormal`

/** It follows a `boneMatrix` that gives a bone's three rows as a matrix's columns. */
const POSE_VERTEX = /* glsl */ `
attribute vec3 boundPosition, boundNormal;
${REPLACE_VERTEX}
void poseVertex() {
  mat3x4 weighed = mat3x4(0.0);
  for (int i = 0; i < 4; i++) if (skinWeight[i] != 0.0) weighed += skinWeight[i] * boneMatrix(int(skinIndex[i]));
  position = vec4(boundPosition, 1.0) * weighed;
  normal = vec4(boundNormal, 0.0) * weighed;
  normal /= max(length(normal), 1e-30);
}`

export function createBoneTexture({ matrices }: Rig): DataTexture {
  const texture = createTexels(Math.max(1, matrices.length / 4))
  texture.image.data.set(matrices)
  return texture
}

/** Blends up to four frames of a bone texture, as `matricesAt` does. */
export const skinningEffect = (rig: Rig, texture: DataTexture): Effect => ({
  key: 'skinning',
  owner: texture.uuid,
  uniforms: { farfieldBones: { value: texture }, farfieldBoneCount: { value: rig.bones.length } },
  vertex: {
    head: /* glsl */ `
attribute vec4 skinIndex, skinWeight;
uniform highp sampler2D farfieldBones;
uniform int farfieldBoneCount;
mat3x4 boneInFrame(int bone, int frame) {
  int at = 3 * (frame * farfieldBoneCount + bone);
  return mat3x4(readTexel(farfieldBones, at), readTexel(farfieldBones, at + 1), readTexel(farfieldBones, at + 2));
}
mat3x4 boneBetweenFrames(int bone, float frame) {
  mat3x4 before = boneInFrame(bone, int(frame));
  return before + (boneInFrame(bone, int(ceil(frame))) - before) * fract(frame);
}
mat3x4 boneMatrix(int bone) {
  mat3x4 playing = boneBetweenFrames(bone, farfieldCopy.x);
  if (farfieldCopy.z > 0.0) playing += (boneBetweenFrames(bone, farfieldCopy.y) - playing) * farfieldCopy.z;
  return playing;
}
${POSE_VERTEX}`,
    start: 'poseVertex();',
  },
})

/** Makes a `SkinnedMesh` look to its material like one instance, so that a shader is written once for both. */
export const PUPPET: Effect = {
  key: 'puppet',
  vertex: {
    head: /* glsl */ `
#undef USE_SKINNING
#define USE_INSTANCING
#define USE_INSTANCING_COLOR
#define instanceMatrix mat4(1.0)
#define instanceColor farfieldCopy.rgb
uniform highp sampler2D boneTexture;
mat3x4 boneMatrix(int bone) {
  int width = textureSize(boneTexture, 0).x;
  ivec2 at = ivec2(4 * bone % width, 4 * bone / width);
  mat4x3 columns;
  for (int i = 0; i < 4; i++) columns[i] = texelFetch(boneTexture, at + ivec2(i, 0), 0).xyz;
  return transpose(columns);
}
${POSE_VERTEX}`,
    start: 'poseVertex();',
  },
  fragment: { head: '#undef USE_COLOR\n#define USE_COLOR' },
}
