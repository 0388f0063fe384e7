// Walls as plain triangles. A quad is four corners, and a plan point is `[x, z]`.

export const meshOf = (quads) => ({
  positions: quads.flat(2),
  indices: quads.flatMap((_, i) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * i + corner)),
})

export function blockOf(min, max) {
  return [0, 1, 2].flatMap((axis) =>
    [min, max].map((side) =>
      [0, 1, 3, 2].map((corner) => {
        const point = [...side]
        point[(axis + 1) % 3] = (corner & 1 ? max : min)[(axis + 1) % 3]
        point[(axis + 2) % 3] = (corner & 2 ? max : min)[(axis + 2) % 3]
        return point
      }),
    ),
  )
}

/** A part of the plane z = 0, as a sheet or with a thickness. */
export const panelOf = (left, bottom, right, top, thickness = 0) =>
  blockOf([left, bottom, -thickness / 2], [right, top, thickness / 2]).slice(thickness > 0 ? 0 : 5)

/** The wall across the middle of `HALL`, around a hole. */
export const wallAround = (left, bottom, right, top, thickness) => [
  ...panelOf(-6, 0, left, 4, thickness),
  ...panelOf(right, 0, 6, 4, thickness),
  ...panelOf(left, top, right, 4, thickness),
  ...(bottom > 0 ? panelOf(left, 0, right, bottom, thickness) : []),
]

export const HALL = blockOf([-6, 0, -8], [6, 4, 8])

/** Returns a function that tips a point about x, turns it about y, and then moves it. */
export function poseOf(yaw, tip = 0, shift = [0, 0, 0]) {
  return ([x, y, z]) => {
    const [up, back] = [y * Math.cos(tip) - z * Math.sin(tip), y * Math.sin(tip) + z * Math.cos(tip)]
    const turned = [x * Math.cos(yaw) + back * Math.sin(yaw), up, back * Math.cos(yaw) - x * Math.sin(yaw)]
    return turned.map((value, axis) => value + shift[axis])
  }
}

export const posed = (quads, pose) => meshOf(quads.map((quad) => quad.map(pose)))

/** The x, y, z, yaw and pitch of an eye that looks at a point. */
export function eyeAt(from, to) {
  const [x, y, z] = to.map((value, axis) => value - from[axis])
  return [...from, Math.atan2(-x, -z), Math.atan2(y, Math.hypot(x, z))]
}
