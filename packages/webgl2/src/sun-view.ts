import { type Point, setRotation, type View, writeBasis } from '@farfield/base'

/** How many times the reach a caster may be toward the sun. */
const TALLEST = 4

const basis = /* @__PURE__ */ new Float64Array(9)

/** Looks from the sun at what is around the eye. It moves by whole texels, so shadows' edges don't crawl. */
export function aimFromSun(out: View, eye: Point, sun: Point, reach: number, size: number): void {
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
