/** The oracle: whether a segment misses every wall of every room, but for what is open of its holes. */
export function isClear({ house, doors }, from, to) {
  for (const { centre, half, exits } of house.rooms) {
    for (const [through, along] of ['xz', 'zx']) {
      for (const sign of [-1, 1]) {
        const t = (centre[through] + sign * half[through] - from[through]) / (to[through] - from[through])
        const u = from[along] + t * (to[along] - from[along]) - centre[along]
        if (!(t > 1e-9 && t < 1 - 1e-9 && Math.abs(u) <= half[along])) continue
        const hole = exits.find((exit) => exit.through === through && exit.sign === sign)
        const share = hole && (u - hole.offset) / hole.width + 0.5
        if (!(share > 0 && share < doors.shares[hole.portal] && from.y + t * (to.y - from.y) < hole.height))
          return false
      }
    }
  }
  return true
}
