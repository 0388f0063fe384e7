/** Upright rectangles, each from one point of the ground to another, and from one height to another. */
function upright(...rectangles) {
  const positions = rectangles.flatMap(([x0, z0, x1, z1, low = 0, high = 3]) => [
    ...[x0, low, z0, x1, low, z1],
    ...[x1, high, z1, x0, high, z0],
  ])
  return { positions, indices: rectangles.flatMap((_, i) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * i + corner)) }
}

/**
 * Three rooms in a row along x, each 4 m square. A wooden door joins the first two, and a glass one the last two.
 * cottage-1.ffl was baked from it, so it must not change.
 */
export function cottage() {
  const partition = (x) => [
    [x, 0, x, 1.4],
    [x, 2.6, x, 4],
    [x, 1.4, x, 2.6, 2.1, 3],
  ]
  const walls = upright([0, 0, 12, 0], [12, 0, 12, 4], [12, 4, 0, 4], [0, 4, 0, 0], ...partition(4), ...partition(8))
  // The floor faces up, and the ceiling down.
  walls.indices.push(0, 8 + 1, 8, 0, 8, 1, 3, 2, 8 + 3, 3, 8 + 3, 8 + 2)
  return {
    ...walls,
    doors: [
      { name: 'kitchen', ...upright([4, 1.4, 4, 2.6, 0, 2.1]) },
      { name: 'porch', ...upright(), panes: upright([8, 1.4, 8, 2.6, 0, 2.1]) },
    ],
  }
}
