import { checkInteger, checkPositive, createView, type Point, setRotation, type View, writeBasis } from '@farfield/base'
import type { Gpu } from './gpu'
import { largestSide } from './limits'
import type { Pass } from './pass'
import type { ShadowOptions } from './renderer'
import { DAYLIGHT, type Sky } from './sky'
import { Target } from './target'
import { FEATURES } from './variants'

/** How many times the reach a caster may be toward the sun. */
const TALLEST = 4

const basis = /* @__PURE__ */ new Float64Array(9)

/** Looks from the sun at what is around the eye. It moves by whole texels, so shadows' edges don't crawl. */
function aimFromSun(out: View, eye: Point, sun: Point, reach: number, size: number): void {
  setRotation(out, Math.atan2(sun.x, sun.z), -Math.atan2(sun.y, Math.hypot(sun.x, sun.z)))
  writeBasis(out, basis)
  const texel = (2 * reach) / size
  out.x = eye.x
  out.y = eye.y
  out.z = eye.z
  for (let at = 0; at < 6; at += 3) {
    const along = basis[at] * eye.x + basis[at + 1] * eye.y + basis[at + 2] * eye.z
    const shift = Math.round(along / texel) * texel - along
    out.x += basis[at] * shift
    out.y += basis[at + 1] * shift
    out.z += basis[at + 2] * shift
  }
  out.projection = 'orthographic'
  out.extent = 2 * reach
  out.near = -TALLEST * reach
  out.far = TALLEST * reach
  out.width = out.height = size
}

export class Shadows {
  readonly sunView = createView()

  cast(
    gpu: Gpu,
    pass: Pass,
    eye: Point,
    sky: Partial<Sky>,
    options: ShadowOptions,
    drawCasters: (sun: View) => void,
  ): void {
    const { reach = 100, coarser = 1 } = options
    const { gl } = gpu
    const size = Math.min(checkInteger("A shadow map's size", options.size ?? 2048, 1, 0x10000), largestSide(gl))
    checkPositive("The shadows' reach", reach)
    checkInteger('The number of levels by which casters are coarser', coarser, 0, 254)
    if (gpu.shadowMap?.width !== size) {
      gpu.shadowMap?.dispose()
      gpu.shadowMap = new Target(gl, size, size)
    }
    aimFromSun(this.sunView, eye, sky.sun ?? DAYLIGHT.sun, reach, size)
    pass.look(this.sunView, sky)
    pass.start(gpu, gpu.shadowMap.bind, FEATURES.DEPTH, coarser)
    gl.clear(gl.DEPTH_BUFFER_BIT)
    try {
      drawCasters(this.sunView)
    } finally {
      pass.aim = null
    }
  }
}
