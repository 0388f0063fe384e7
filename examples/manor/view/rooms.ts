import type { Mesh } from '@farfield/base'
import { type Corner, Shape } from '../../shared/shape'
import { alongOf, type Exit, HEIGHT, type Room } from '../sim/house'
import { bake } from './light'

/** In the order of the rooms' names. */
const THEMES = [0xa83238, 0x4a8a58, 0x3c6cc8, 0xd89c3c, 0x7c58a8, 0x2c9498, 0xd8848c, 0xd8d0b8]
const [PANEL, TRIM, GILT] = [0x6a4026, 0xeee4cc, 0xf0c050]
/** From the middle of a wall, where the portals are, to its face. */
const THICKNESS = 0.12
const BANDS = [0.16, 0.95, 1.03, HEIGHT - 0.25]

const dim = (color: number, by: number): number =>
  [16, 8, 0].reduce((sum, shift) => sum | ((((color >> shift) & 255) * by) << shift), 0)
const cuts = (half: number, count: number): number[] =>
  Array.from({ length: count + 1 }, (_, i) => half * ((2 * i) / count - 1))
const sorted = (values: number[]): number[] => [...new Set(values)].sort((a, b) => a - b)

/** Calls `visit` with each tile of a grid. Tiles share whole edges, so no crack shows a room that was culled. */
function tile(us: number[], vs: number[], visit: (u0: number, u1: number, v0: number, v1: number, i: number) => void) {
  for (let u = 1; u < us.length; u++)
    for (let v = 1; v < vs.length; v++) visit(us[u - 1], us[u], vs[v - 1], vs[v], u + v)
}

function addWall(shape: Shape, { half, exits, theme, roll }: Room, through: 'x' | 'z', sign: number): void {
  const span = half[alongOf(through)]
  const hole = exits.find((exit) => exit.through === through && exit.sign === sign)
  const at = (u: number, y: number, out: number): Corner =>
    through === 'x' ? [sign * (half.x - out), y, u] : [u, y, sign * (half.z - out)]

  function panel(color: number, u0: number, u1: number, y0: number, y1: number, out = THICKNESS): void {
    const corners = [at(u0, y0, out), at(u1, y0, out), at(u1, y1, out), at(u0, y1, out)]
    shape.face(color, ...((through === 'x') === sign > 0 ? corners : corners.reverse()))
  }

  /** It has no back, which would flicker through the seam with the next room's. */
  function beam(color: number, u0: number, u1: number, y0: number, y1: number, out: number): void {
    panel(color, u0, u1, y0, y1, out)
    shape.sheet(color, at(u0, y0, 0), at(u1, y0, 0), at(u1, y0, out), at(u0, y0, out))
    for (const u of [u0, u1]) addSide(color, u, y0, y1, out, u === u1)
  }

  function addSide(color: number, u: number, y0: number, y1: number, out: number, isHigh: boolean): void {
    const corners = [at(u, y0, 0), at(u, y1, 0), at(u, y1, out), at(u, y0, out)]
    shape.face(color, ...(((through === 'x') === sign > 0) === isHigh ? corners : corners.reverse()))
  }

  function addFrame({ offset, width, height, isWarp }: Exit): void {
    const [color, wide] = isWarp ? [GILT, 0.24] : [TRIM, 0.14]
    // A hair inside the portal, so that nothing shows round it.
    const [left, right, top] = [offset - width / 2 + 0.01, offset + width / 2 - 0.01, height - 0.01]
    beam(color, left - wide, left, -0.05, top + 0.005, 0.18)
    beam(color, right, right + wide, -0.05, top + 0.005, 0.18)
    beam(color, left - wide - 0.05, right + wide + 0.05, top, top + wide * 1.3, 0.22)
  }

  function addPicture(u: number): void {
    const hue = THEMES[Math.floor(roll(`picture ${through} ${sign} ${Math.sign(u)}`) * THEMES.length)]
    panel(GILT, u - 0.5, u + 0.5, 1.5, 2.5, 0.14)
    panel(0xa8c4d8, u - 0.42, u + 0.42, 1.9, 2.42, 0.16)
    panel(dim(hue, 0.7), u - 0.42, u + 0.42, 1.58, 1.9, 0.16)
    shape.sheet(0x4c5c6c, at(u - 0.4, 1.9, 0.17), at(u + 0.25, 1.9, 0.17), at(u - 0.1, 2.25, 0.17))
  }

  const stripes = cuts(span, Math.round(span * 3))
  const edges = hole ? [hole.offset - hole.width / 2, hole.offset + hole.width / 2] : []
  tile(
    sorted([...stripes, ...edges]),
    sorted([-0.05, ...BANDS, hole?.height ?? 2.4, HEIGHT + 0.05]),
    (u0, u1, y0, y1) => {
      if (hole && u0 >= edges[0] && u1 <= edges[1] && y1 <= hole.height) return
      const shade = stripes.findLastIndex((u) => u <= u0) % 2 ? 0.9 : 1
      const bands = [dim(PANEL, 0.6), dim(PANEL, shade), TRIM, dim(THEMES[theme], shade), TRIM]
      panel(bands[BANDS.filter((y) => y <= y0).length], u0, u1, y0, y1)
    },
  )
  if (hole) addFrame(hole)
  for (const u of [-span * 0.56, span * 0.56])
    if (!hole || Math.abs(u - hole.offset) > hole.width / 2 + 0.8) addPicture(u)
}

/** A room's floor, ceiling and walls, about its centre, lit by its chandelier. */
export function createRoomMesh(room: Room): Mesh {
  const { half, theme, roll } = room
  const shape = new Shape()
  const floor = roll('floor') < 0.5 ? [0xe0d8c4, 0x484450] : [0xa87444, 0x8c5c34]
  const flat = (color: number, y: number, x0: number, x1: number, z0: number, z1: number): Shape => {
    const corners: Corner[] = [
      [x0, y, z0],
      [x0, y, z1],
      [x1, y, z1],
      [x1, y, z0],
    ]
    return shape.face(color, ...(y < HEIGHT ? corners : corners.reverse()))
  }
  tile(cuts(half.x, 8), cuts(half.z, 8), (x0, x1, z0, z1, i) => flat(floor[i % 2], 0, x0, x1, z0, z1))
  tile(cuts(half.x, 4), cuts(half.z, 4), (x0, x1, z0, z1) => flat(TRIM, HEIGHT, x0, x1, z0, z1))
  for (const [i, color] of [dim(THEMES[theme], 0.55), GILT, dim(THEMES[theme], 0.75)].entries())
    shape.column(color, [0, 0, 0], 16, [0, 1.6 - i * 0.09], [0.01 + i * 0.008, 1.6 - i * 0.09])
  for (const through of ['x', 'z'] as const) for (const sign of [-1, 1]) addWall(shape, room, through, sign)

  const mesh = bake(shape, ({ x, y, z }, normal) => {
    const rise = HEIGHT - 1 - y
    const distance = Math.hypot(x, rise, z)
    const facing = Math.max(0, (rise * normal.y - x * normal.x - z * normal.z) / distance)
    return 0.14 + ((0.25 + facing) * 11) / (8 + distance * distance)
  })
  return { ...mesh, positions: mesh.positions.map((part, i) => (i % 3 === 1 ? part - HEIGHT / 2 : part)) }
}
