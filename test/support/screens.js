// Upright walls without end up or down, and exact answers about them, worked out in plan.

const cross = (ax, az, bx, bz) => ax * bz - az * bx

/** Whether a disc is wholly in the shadow that one wall, as `[x0, z0, x1, z1]`, casts from an eye. */
function shades([x0, z0, x1, z1], eye, x, z, radius) {
  const turn = Math.sign(cross(x0 - eye.x, z0 - eye.z, x1 - eye.x, z1 - eye.z))
  const isPast = (fromX, fromZ, toX, toZ) =>
    turn * cross(toX - fromX, toZ - fromZ, x - fromX, z - fromZ) > radius * Math.hypot(toX - fromX, toZ - fromZ)
  return isPast(eye.x, eye.z, x0, z0) && isPast(x1, z1, eye.x, eye.z) && isPast(x1, z1, x0, z0)
}

/** A hider for `view`, which also has `hidesFrom`, and counts what it is `asked`. Change `walls` freely. */
export function screensOf(walls, view) {
  const screens = {
    asked: 0,
    hidesFrom(eye, x, _y, z, radius) {
      screens.asked++
      return walls.some((wall) => shades(wall, eye, x, z, radius))
    },
    hidesSphere: (x, y, z, radius) => screens.hidesFrom(view, x, y, z, radius),
    hidesBox(minX, _minY, minZ, maxX, _maxY, maxZ) {
      screens.asked++
      return walls.some((wall) => [minX, maxX].every((x) => [minZ, maxZ].every((z) => shades(wall, view, x, z, 0))))
    },
  }
  return screens
}

/** The same walls as triangles, which reach `height` above the ground and below it. */
export const trianglesOf = (walls, height = 50) => ({
  positions: walls.flatMap(([x0, z0, x1, z1]) => [x0, -height, z0, x1, -height, z1, x1, height, z1, x0, height, z0]),
  indices: walls.flatMap((_, i) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * i + corner)),
})

/** The four walls of a rectangle. */
export const roomOf = (x0, z0, x1, z1) => [
  [x0, z0, x1, z0],
  [x1, z0, x1, z1],
  [x1, z1, x0, z1],
  [x0, z1, x0, z0],
]
