import { DataTexture, FloatType, RGBAFormat } from 'three'

/** Every device has textures this wide. */
const WIDTH = 2048

/** A texture that a shader reads as a list of `vec4`s, with `readTexel`. */
export function createTexels(count: number): DataTexture & { image: { data: Float32Array } } {
  const width = Math.min(count, WIDTH)
  const height = Math.ceil(count / width)
  const texture = new DataTexture(new Float32Array(4 * width * height), width, height, RGBAFormat, FloatType)
  texture.needsUpdate = true
  return texture as ReturnType<typeof createTexels>
}

export const READ_TEXEL = /* glsl */ `
vec4 readTexel(highp sampler2D list, int at) {
  return texelFetch(list, ivec2(at & ${WIDTH - 1}, at >> ${Math.log2(WIDTH)}), 0);
}`
