import { buildCells, createCells, createDoorSight, loadPvs } from '@farfield/spatial'
import { bakeSight, findCells, loadCells } from '@farfield/spatial/occlusion'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createRayCaster, LEVELS, loadLevel, newPlaces } from '../../../test/support/levels.ts'
import { judgeSight, rejectedBy } from '../../../test/support/sight.ts'
import { randoms } from './houses.js'
import { blockOf, HALL, meshOf, panelOf, posed, poseOf, wallAround } from './plain-walls.js'

const IS_SOAK = Boolean(process.env.FARFIELD_SOAK)
const SLOW = { timeout: 900_000 }
const runs = (count) => ({ numRuns: IS_SOAK ? count * 20 : count })
const AXES = [0, 1, 2]
const listOf = ({ x, y, z }) => [x, y, z]

/** A block of rooms that are 2.5 m high, with a window or a hatch in most walls. It is the whole of its bounds. */
function warrenOf(random, counts, side) {
  const sizes = [side, 2.5, side]
  const quads = []
  for (let room = 0; room < counts[0] * counts[1] * counts[2]; room++) {
    const at = [room % counts[0], Math.floor(room / counts[0]) % counts[1], Math.floor(room / counts[0] / counts[1])]
    for (const axis of AXES.filter((axis) => at[axis] > 0)) {
      const [u, v] = [(axis + 1) % 3, (axis + 2) % 3]
      const cutsOf = (i) => {
        const width = random() < 0.1 ? 0 : random(0.4, 1.4)
        const start = random(0, sizes[i] - width)
        return [0, start, start + width, sizes[i]].map((cut) => at[i] * sizes[i] + cut)
      }
      const [us, vs] = [cutsOf(u), cutsOf(v)]
      for (const part of [0, 1, 2, 3, 5, 6, 7, 8]) {
        const cornerOf = (sides) => {
          const corner = AXES.map((i) => at[i] * sizes[i])
          corner[u] = us[(part % 3) + (sides & 1)]
          corner[v] = vs[Math.floor(part / 3) + (sides >> 1)]
          return corner
        }
        quads.push([0, 1, 3, 2].map(cornerOf))
      }
    }
  }
  const [x, y, z] = AXES.map((axis) => counts[axis] * sizes[axis])
  return { quads, walls: meshOf(quads), bounds: { min: { x: 0, y: 0, z: 0 }, max: { x, y, z } } }
}

/** The ways out of each cell, with each portal's box grown by half a voxel. */
function waysOf({ cellCount, layout, voxelSize }) {
  const ways = Array.from({ length: cellCount }, () => [])
  for (const { from, to, polygon } of layout.portals) {
    const [low, high] = [polygon[0], polygon[2]].map(listOf)
    const axis = AXES.find((i) => low[i] === high[i])
    const box = { axis, min: low.map((at) => at - voxelSize / 2), max: high.map((at) => at + voxelSize / 2) }
    ways[from].push({ ...box, to, sign: 1 })
    ways[to].push({ ...box, to: from, sign: -1 })
  }
  return ways
}

/** Each cell that a line enters from another, by meeting boxes in order. It tries every route. */
function cellsAlong(ways, source, start, step) {
  const earliest = new Map([[source, Number.NEGATIVE_INFINITY]])
  for (const waiting = [source]; waiting.length > 0; ) {
    const cell = waiting.pop()
    for (const { to, axis, sign, min, max } of ways[cell]) {
      let [enter, leave] = [earliest.get(cell), Number.POSITIVE_INFINITY]
      for (let i = 0; i < 3; i++) {
        const [a, b] = [(min[i] - start[i]) / step[i], (max[i] - start[i]) / step[i]]
        enter = Math.max(enter, Math.min(a, b))
        leave = Math.min(leave, Math.max(a, b))
      }
      if (!(step[axis] * sign > 0 && enter <= leave) || enter >= earliest.get(to)) continue
      earliest.set(to, enter)
      waiting.push(to)
    }
  }
  return [...earliest.keys()]
}

/** The ordered pairs that some lines join. Most are aimed at portals' edges and corners, where the rarest sightlines are. */
function pairsJoined(cells, random, lines) {
  const { cellCount } = cells
  const ways = waysOf(cells)
  const pick = (list) => list[random.below(list.length)]
  const pointOf = ({ min, max }) =>
    AXES.map((i) => min[i] + (max[i] - min[i]) * pick([random(0, 1e-3), random(), random(0.999, 1)]))
  const joined = new Set()
  for (let line = 0; line < lines; line++) {
    const source = random.below(cellCount)
    if (ways[source].length === 0) continue
    const first = pick(ways[source])
    let last = first
    for (let hops = random.below(6); hops >= 0; hops--) last = pick(ways[last.to])
    const start = pointOf(first)
    const step = pointOf(last).map((at, i) => at - start[i])
    for (const cell of cellsAlong(ways, source, start, step))
      joined.add(source * cellCount + cell).add(cell * cellCount + source)
  }
  return [...joined].map((pair) => [Math.floor(pair / cellCount), pair % cellCount])
}

test('sets hold every pair that a line joins through the portals, and few more', SLOW, () => {
  const totals = { joined: 0, kept: 0, all: 0 }
  const property = fc.property(randoms, (random) => {
    const isLong = random() < 0.4
    const { walls, bounds } = isLong ? warrenOf(random, [2, 1, 12], 7) : warrenOf(random, [3, 2, 4], random(2, 4))
    const cells = findCells(walls, { bounds })
    const pvs = bakeSight(cells)
    const pairs = pairsJoined(cells, random, 8000)
    expect(pairs.filter((pair) => !pvs.canSee(...pair))).toEqual([])
    totals.joined += pairs.length
    totals.all += cells.cellCount ** 2
    for (let cell = 0; cell < cells.cellCount; cell++) totals.kept += pvs.visibleFrom(cell, new Uint32Array(0))
  })
  fc.assert(property, runs(4))
  expect(totals.kept).toBeLessThan(1.25 * totals.joined)
  expect(totals.kept).toBeLessThan(0.8 * totals.all)
})

test('no pair is lost among the ragged cells of slanted walls, at any reach', SLOW, () => {
  const property = fc.property(randoms, (random) => {
    const { quads } = warrenOf(random, [3, 2, 3], 4)
    const cells = findCells(posed(quads, poseOf(random(0.3, 1.2), random(0.2, 0.6))))
    const pairs = pairsJoined(cells, random, 10_000)
    expect(pairs.length).toBeGreaterThan(1000)
    for (const reach of [Number.POSITIVE_INFINITY, random(0.5, 5)]) {
      const pvs = bakeSight(cells, { reach })
      expect(pairs.filter((pair) => !pvs.canSee(...pair))).toEqual([])
    }
  })
  fc.assert(property, runs(1))
})

test('among rooms and sheets at any angle, no sphere is rejected that a ray reaches', SLOW, () => {
  let shares = 0
  const property = fc.property(randoms, (random) => {
    const anywhere = () => [random(0.6, 5.4), random(0.6, 1.9), random(0.6, 35.4)]
    const { quads } = warrenOf(random, [2, 1, 12], 3)
    const sheets = [0, 1, 2].flatMap(() =>
      panelOf(-1, -1, 1, 1).map((quad) => quad.map(poseOf(random(0, 7), random(0, 7), anywhere()))),
    )
    const pose = poseOf(random() < 0.5 ? 0 : random(0, 7), 0, [random(), random(), random()])
    const walls = posed([...blockOf([0, 0, 0], [6, 2.5, 36]), ...quads, ...sheets], pose)
    const cells = findCells(walls)
    // A third of the eyes and of the spheres all but touch a wall.
    const place = (i) => pose(anywhere().map((at, axis) => (i % 3 || axis ? at : 3 + random(-0.05, 0.05))))
    const eyes = Array.from({ length: 40 }, (_, i) => place(i))
    const spheres = Array.from({ length: 60 }, (_, i) => [...place(i), i % 3 ? random(0, 0.5) : 0])
    const { share, missed } = judgeSight(bakeSight(cells), cells, createRayCaster(walls), { eyes, spheres }, 8)
    expect(missed).toEqual([])
    shares += share
  })
  fc.assert(property, runs(3))
  expect(shares / runs(3).numRuns).toBeGreaterThan(0.3)
})

test('a hole of 2 cm or more is seen through, in a wall at any angle', SLOW, () => {
  let seen = 0
  const property = fc.property(randoms, (random) => {
    const [left, bottom, size] = [random(-2, 2), random(0.5, 2), random() < 0.5 ? 0.02 : random(0.02, 0.5)]
    const pose = poseOf(random() < 0.5 ? 0 : random(0, 7), 0, [random(), random(), random()])
    const walls = posed([...HALL, ...wallAround(left, bottom, left + size, bottom + size, random(0, 0.2))], pose)
    const cells = findCells(walls)
    const [pvs, caster] = [bakeSight(cells), createRayCaster(walls)]
    for (let i = 0; i < 40; i++) {
      const [across, up] = [random(-1, 1) ** 3 / 2, random(-1, 1) ** 3 / 4]
      const through = (z) => pose([left + size / 2 + across * z, bottom + size / 2 + up * z, z])
      const [eye, speck] = [through(random(0.7, 7)), through(-random(0.7, 7))]
      if (!caster.isClear(eye, speck)) continue
      seen++
      expect(rejectedBy(pvs, cells, { eyes: [eye], spheres: [[...speck, 0]] })).toEqual([[]])
    }
  })
  fc.assert(property, runs(4))
  expect(seen).toBeGreaterThan(40)
})

test('doors are open for the bake, and a door sight drops what a shut one hides', () => {
  const door = { name: 'door', ...meshOf(panelOf(0, 0, 1, 2)) }
  const cells = findCells({ ...meshOf([...HALL, ...wallAround(0, 0, 1, 2, 0)]), doors: [door] })
  const [front, back, outside] = [5, -5, 10].map((z) => cells.locate(0.5, 1, z))
  cells.setDoorOpen('door', false)
  const pvs = bakeSight(cells)
  const sight = createDoorSight({ cells, pvs })
  expect([pvs.canSee(front, back), pvs.canSee(front, outside), sight.canSee(front, back)]).toEqual([true, false, false])
  cells.setDoorOpen('door', true)
  expect(sight.canSee(front, back)).toBe(true)
})

test('stored cells bake to the same bytes, which load, and progress rises to 1', () => {
  const property = fc.property(randoms, (random) => {
    const { walls, bounds } = warrenOf(random, [3, 1, 3], 3)
    const cells = findCells(walls, { bounds })
    const shares = []
    const bytes = bakeSight(cells, { onProgress: (share) => shares.push(share) }).save()
    expect(loadPvs(bakeSight(loadCells(cells.toBytes())).save()).save()).toEqual(bytes)
    expect([shares.length > 1, shares.at(-1), shares]).toEqual([true, 1, shares.toSorted((a, b) => a - b)])
  })
  fc.assert(property, runs(2))
})

test('with no walls, every cell sees every other', () => {
  const cells = findCells({ positions: [], indices: [] })
  expect(bakeSight(cells).visibleFrom(0, new Uint32Array(0))).toBe(cells.cellCount)
})

test('cells that were placed by hand are refused, and so are too many, and a reach of 0', () => {
  const house = buildCells({ rooms: { hall: { min: [0, 0, 0], max: [6, 3, 6] } }, doorways: {} })
  for (const wrong of [createCells(house), house, undefined]) expect(() => bakeSight(wrong)).toThrow('use bakePvs')
  expect(() => bakeSight(findCells(meshOf(HALL)), { reach: 0 })).toThrow('reach of bakeSight')
  const many = Object.create(findCells(meshOf(HALL)), { cellCount: { value: 32_769 } })
  expect(() => bakeSight(many)).toThrow('32769 cells, and a PVS holds up to 32768')
})

const LEAST_SHARES = { dungeon: 0.4, pandora: 0.25, zdm2: 0.1, institute: 0.15 }

test.for(IS_SOAK ? LEVELS : ['dungeon'])(
  '%s: no pair is missed, from the listed eyes or others',
  SLOW,
  (name, context) => {
    const level = loadLevel(name, context)
    const cells = findCells(level.mesh)
    const sight = createDoorSight({ cells, pvs: bakeSight(cells) })
    const rejected = rejectedBy(sight, cells, level)
    const missed = rejected.flatMap((rows, eye) => {
      const visible = new Set(level.visible[eye])
      return rows.filter((row) => visible.has(row))
    })
    expect(missed).toEqual([])
    expect(rejected.flat().length / level.eyes.length / level.spheres.length).toBeGreaterThan(LEAST_SHARES[name])
    const others = newPlaces(level, 3, IS_SOAK ? 400 : 50, IS_SOAK ? 2000 : 200)
    expect(judgeSight(sight, cells, level.caster, others, 12).missed).toEqual([])
  },
)
