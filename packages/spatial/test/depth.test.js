import { createArena, createView, setRotation, writeBasis } from '@farfield/base'
import { createOccluder } from '@farfield/spatial/occlusion'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { between } from '../../../test/support/arbitraries.js'
import {
  columnsOf,
  createRayCaster,
  isInView,
  judge,
  LEVELS,
  loadLevel,
  newPlaces,
  shows,
  viewFrom,
} from '../../../test/support/levels.ts'

const arenas = { simd: createArena(), scalar: createArena({ kernels: 'scalar' }) }
const occluderOf = (walls, kernels = 'simd') => createOccluder(walls, { arena: arenas[kernels] })
/** The radians of a pixel, in the middle of the sight files' view. */
const PIXEL = 2 / 256

const join = (...meshes) => {
  const positions = meshes.flatMap((mesh) => mesh.indices.flatMap((i) => mesh.positions.slice(3 * i, 3 * i + 3)))
  return { positions, indices: Array.from({ length: positions.length / 3 }, (_, i) => i) }
}
const quad = (...corners) => ({ positions: corners.flat(), indices: [0, 1, 2, 0, 2, 3] })
const wall = (left, right, z, bottom = -50, top = 50) =>
  quad([left, bottom, z], [right, bottom, z], [right, top, z], [left, top, z])

function cull(occluder, view, spheres) {
  const out = new Uint32Array(spheres.length)
  return [...out.subarray(0, occluder.cull(view, columnsOf(spheres), spheres.length, out))]
}

const points = (reach) => fc.tuple(...[0, 1, 2].map(() => between(-reach, reach)))
/** From slivers to triangles that pass the eye on all sides. */
const soups = fc
  .array(fc.tuple(points(12), fc.constantFrom(0.05, 1, 4, 30), points(1), points(1), points(1)), {
    minLength: 1,
    maxLength: 80,
    size: 'max',
  })
  .map((triangles) =>
    join(
      ...triangles.map(([at, size, ...corners]) => ({
        positions: corners.flatMap((corner) => corner.map((value, axis) => at[axis] + size * value)),
        indices: [0, 1, 2],
      })),
    ),
  )
const nearViews = fc
  .record({
    at: points(8),
    projection: fc.constantFrom('perspective', 'orthographic'),
    fieldOfView: between(0.4, 2.2),
    extent: between(5, 30),
    near: between(0.01, 2),
    far: between(15, 60),
    width: fc.integer({ min: 300, max: 2000 }),
    angles: points(3),
  })
  .map(({ at: [x, y, z], angles, ...lens }) => {
    const view = createView({ x, y, z, ...lens })
    setRotation(view, ...angles)
    return view
  })

/** Where the ray through a place on the screen, from −1 to 1, meets the near and the far plane. */
function rayThrough(view, across, up) {
  const basis = new Float64Array(9)
  writeBasis(view, basis)
  return [view.near, view.far].map((ahead) => {
    const half = view.projection === 'perspective' ? ahead * Math.tan(view.fieldOfView / 2) : view.extent / 2
    const [x, y] = [(across * half * view.width) / view.height, up * half]
    return [view.x, view.y, view.z].map((eye, i) => eye + x * basis[i] + y * basis[3 + i] - ahead * basis[6 + i])
  })
}

describe('the depth buffer', () => {
  test('has the depths that rays find, and the same bits with SIMD as with the twin', () => {
    const seen = { samples: 0, hits: 0, onEdges: 0 }
    fc.assert(
      fc.property(soups, nearViews, (mesh, view) => {
        const [simd, scalar] = ['simd', 'scalar'].map((kernels) => {
          const occluder = occluderOf(mesh, kernels)
          occluder.draw(view)
          const picture = occluder.picture()
          occluder.dispose()
          return picture
        })
        expect(simd.metres.findIndex((metres, at) => metres !== scalar.metres[at])).toBe(-1)
        const caster = createRayCaster(mesh)
        for (let at = 0; at < simd.metres.length; at += 97) {
          const [column, row] = [at % simd.width, Math.floor(at / simd.width)]
          const ray = rayThrough(view, (2 * column) / (simd.width - 1) - 1, 1 - (2 * row) / (simd.height - 1))
          const share = caster.firstHit(...ray)
          const metres = share <= 1 ? view.near + share * (view.far - view.near) : Infinity
          seen.samples++
          if (metres < Infinity) seen.hits++
          if (metres !== simd.metres[at] && !(Math.abs(metres - simd.metres[at]) < 0.02)) seen.onEdges++
        }
      }),
      { numRuns: 60 },
    )
    expect(seen.hits).toBeGreaterThan(seen.samples / 4)
    expect(seen.onEdges).toBeLessThan(seen.samples / 5000)
  })

  test.each(['simd', 'scalar'])('has no cracks between triangles, even on its samples, with %s', (kernels) => {
    const tiles = []
    for (let x = -20; x < 20; x++)
      for (let y = -12; y < 12; y++) tiles.push(wall(x / 2, x / 2 + 0.5, -8, y / 2, y / 2 + 0.5))
    const occluder = occluderOf(join(...tiles), kernels)
    for (const options of [{}, { projection: 'orthographic', extent: 9 }]) {
      for (const yaw of [0, 0.02]) {
        occluder.draw(viewFrom([0, 0, 0, yaw], options))
        expect(Math.max(...occluder.picture().metres)).toBeLessThan(8.3)
      }
    }
  })

  test('drops no sphere or box that shows, and lists the same with SIMD as with the twin', () => {
    // A few large triangles, which leave no gap that is narrower than a pixel for long.
    const screens = fc.array(fc.tuple(points(15), points(15), points(15)), { minLength: 2, maxLength: 5 })
    const balls = fc.array(fc.tuple(points(16), fc.constantFrom(0, 0.1, 1, 5)), { minLength: 60, maxLength: 60 })
    const seen = { hidden: 0, culled: 0, shown: 0, boxes: 0 }
    fc.assert(
      fc.property(screens, nearViews, balls, (triangles, view, given) => {
        const mesh = join(...triangles.map((corners) => ({ positions: corners.flat(), indices: [0, 1, 2] })))
        const spheres = given.map(([at, radius]) => [...at, radius])
        const caster = createRayCaster(mesh)
        const [simd, scalar] = [occluderOf(mesh), occluderOf(mesh, 'scalar')]
        const listed = cull(simd, view, spheres)
        expect(cull(scalar, view, spheres)).toEqual(listed)
        for (const [row, sphere] of spheres.entries()) {
          const [x, y, z, radius] = sphere
          const isHidden = simd.hidesSphere(...sphere)
          const isBoxHidden = simd.hidesBox(x - radius, y - radius, z - radius, x + radius, y + radius, z + radius)
          expect(isHidden).toBe(!listed.includes(row))
          if (shows(caster, view, sphere)) {
            seen.shown++
            expect([isHidden, isBoxHidden]).toEqual([false, false])
          } else if (isInView(view, sphere)) {
            seen.hidden++
            seen.culled += isHidden
            seen.boxes += isBoxHidden
          }
        }
        simd.dispose()
        scalar.dispose()
      }),
      { numRuns: 150 },
    )
    expect(seen.shown).toBeGreaterThan(300)
    expect(seen.culled).toBeGreaterThan(0.7 * seen.hidden)
    expect(seen.boxes).toBeGreaterThan(0.5 * seen.hidden)
  })

  test('keeps a slit of one pixel open, at any angle and place', () => {
    const occluder = occluderOf()
    const half = occluder.add(wall(0, 100, 0, -100, 100))
    const other = occluder.add(wall(0, 100, 0, -100, 100))
    const view = viewFrom([0, 0, 0, 0])
    fc.assert(
      fc.property(between(-4, 4), between(-2, 2), between(0, 7), (x, y, angle) => {
        function isHiddenThrough(pixels) {
          for (const [side, turn] of [
            [half, angle],
            [other, angle + Math.PI],
          ]) {
            const aside = (pixels * PIXEL * 5) / 2
            Object.assign(side, { x: x + aside * Math.cos(turn), y: y + aside * Math.sin(turn), z: -5 })
            setRotation(side, 0, 0, turn)
          }
          occluder.draw(view)
          return occluder.hidesSphere(4 * x, 4 * y, -20, 0)
        }
        expect([isHiddenThrough(1.01), isHiddenThrough(-0.01)]).toEqual([false, true])
      }),
    )
  })

  test('keeps a sphere that shows only a hair of its edge', () => {
    const occluder = occluderOf(wall(-50, 0, -5))
    const hairs = Array.from({ length: 20 }, (_, i) => [-1 + 1e-4, i / 7, -10 - i, 1])
    expect(cull(occluder, viewFrom([0, 0, 0, 0.123]), [...hairs, [-1.5, 0, -10, 1]])).toEqual([...hairs.keys()])
  })

  test('hides nothing behind what the near plane cuts away', () => {
    const occluder = occluderOf(wall(-50, 50, -0.5))
    const behind = [[0, 0, -5, 1]]
    expect(cull(occluder, createView({ near: 0.4 }), behind)).toEqual([])
    expect(cull(occluder, createView({ near: 0.6 }), behind)).toEqual([0])
  })

  test.each([1e2, 1e5, 1e8])('leaves what lies on a ground %d m wide, and hides what is far under it', (half) => {
    const ground = quad([-half, 0, -half], [half, 0, -half], [half, 0, half], [-half, 0, half])
    const occluder = occluderOf(ground)
    const pebbles = Array.from({ length: 30 }, (_, i) => [0.3, 0.001, -4 - i, 0.001])
    for (const projection of ['perspective', 'orthographic']) {
      const view = viewFrom([0.1, 1.7, 0.2, 0.3, -0.4], { projection, extent: 100, far: 1e9 })
      expect(cull(occluder, view, pebbles)).toHaveLength(30)
    }
    expect(cull(occluder, viewFrom([0, 2, 0, 0, -1]), [[0, -half / 100, -half / 200, 0.1]])).toEqual([])
  })

  test('gives the same answers 100,000 km from the origin', () => {
    const spheres = Array.from({ length: 40 }, (_, i) => [i / 8 - 3, 0, -10, 0.1])
    const [home, away] = [0, 1e8].map((shift) => {
      const view = viewFrom([shift, 0, 0, 0])
      const moved = spheres.map(([x, ...rest]) => [x + shift, ...rest])
      const placed = occluderOf()
      placed.add(wall(-50, 0.01, -5), { x: shift })
      return [cull(occluderOf(wall(shift - 50, shift + 0.01, -5)), view, moved), cull(placed, view, moved)]
    })
    expect(away).toEqual(home)
    expect(home[0]).toEqual([...spheres.keys()].slice(24))
  })
})

describe('obstacles', () => {
  test('hide as their triangles would where they stand, in whatever order they came', () => {
    const poses = fc.tuple(points(10), points(3), between(0.2, 2)).map(([[x, y, z], angles, scale]) => {
      const pose = { x, y, z, scale }
      setRotation(pose, ...angles)
      return pose
    })
    function placed({ positions, indices }, pose) {
      const basis = new Float64Array(9)
      writeBasis(pose, basis)
      const at = [pose.x, pose.y, pose.z]
      const place = (_, i) =>
        [0, 1, 2].reduce((sum, k) => sum + pose.scale * positions[i - (i % 3) + k] * basis[3 * k + (i % 3)], at[i % 3])
      return { positions: positions.map(place), indices }
    }
    fc.assert(
      fc.property(soups, fc.array(poses, { minLength: 2, maxLength: 4 }), nearViews, (mesh, places, view) => {
        const occluders = [occluderOf(), occluderOf(undefined, 'scalar')]
        for (const pose of places) occluders[0].add(mesh, pose)
        for (const pose of places.toReversed()) Object.assign(occluders[1].add(mesh), pose)
        occluders.push(occluderOf(join(...places.map((pose) => placed(mesh, pose)))))
        const [forward, backward, whole] = occluders.map((occluder) => {
          occluder.draw(view)
          const { metres } = occluder.picture()
          occluder.dispose()
          return metres
        })
        expect(forward.findIndex((metres, at) => metres !== backward[at])).toBe(-1)
        const apart = whole.filter((metres, at) => metres !== forward[at] && !(Math.abs(metres - forward[at]) < 0.02))
        expect(apart.length).toBeLessThan(whole.length / 1000)
      }),
      { numRuns: 20 },
    )
  })

  test('move, and come and go, as doors do', () => {
    const occluder = occluderOf({
      ...join(wall(-50, -1, -5), wall(1, 50, -5)),
      doors: [{ name: 'front', ...wall(-1, 1, -5) }],
    })
    const view = createView()
    const isHidden = () => [
      cull(occluder, view, [[0, 0, -9, 0.5]]).length === 0,
      occluder.hidesFrom(view, 0, 0, -9, 0.5),
    ]
    const lorry = occluder.add(wall(-1, 1, 0), { x: 5, z: -3 })
    const changes = [
      [() => {}, false],
      [() => occluder.setDoorOpen('front', false), true],
      [() => occluder.setDoorOpen('front', true), false],
      [() => Object.assign(lorry, { x: 0 }), true],
      [() => Object.assign(lorry, { isSolid: false }), false],
      [() => Object.assign(lorry, { isSolid: true }), true],
      [() => Object.assign(lorry, { scale: 0.05 }), false],
      [() => Object.assign(lorry, { scale: 1 }), true],
      [() => lorry.remove(), false],
    ]
    for (const [change, hidden] of changes) {
      change()
      expect(isHidden(), String(change)).toEqual([hidden, hidden])
    }
    expect(() => occluder.setDoorOpen('back', true)).toThrow("no door named 'back'. There are: front.")
  })

  test('share the memory of their mesh, and give it all back', () => {
    const arena = createArena({ bytes: 1 << 24 })
    const occluder = createOccluder(undefined, { arena })
    const [empty, mesh] = [arena.usedBytes, wall(-1, 1, 0)]
    const first = occluder.add(mesh)
    const used = arena.usedBytes
    const second = occluder.add(mesh, { z: -3 })
    expect(() => occluder.add(wall(0, 1, 0), { qw: 2 })).toThrow('unit quaternion')
    first.remove()
    first.remove()
    expect(arena.usedBytes).toBe(used)
    second.remove()
    expect([used > empty, arena.usedBytes]).toEqual([true, empty])
    cull(occluder, createView(), [[0, 0, 0, 1]])
    occluder.hidesFrom(createView(), 9, 9, 9, 1)
    occluder.dispose()
    expect(arena.usedBytes).toBe(0)
    expect(() => occluder.draw(createView())).toThrow('disposed')
  })
})

test('from a point, it drops nothing that shows in any direction, whatever was asked before', (context) => {
  const level = loadLevel('dungeon', context)
  const occluder = occluderOf(level.mesh)
  const eyes = level.eyes.slice(0, 12).map(([x, y, z]) => ({ x, y, z }))
  const answers = eyes.map((eye) => level.spheres.map((sphere) => occluder.hidesFrom(eye, ...sphere)))
  for (const [i, hidden] of answers.entries()) expect(level.visible[i].filter((row) => hidden[row])).toEqual([])
  const hiddenCentres = eyes.reduce((sum, _, i) => sum + level.spheres.length - level.visible[i].length, 0)
  expect(answers.flat().filter(Boolean).length).toBeGreaterThan(0.93 * hiddenCentres)
  for (const [row, sphere] of level.spheres.slice(0, 40).entries())
    expect(eyes.map((eye) => occluder.hidesFrom(eye, ...sphere))).toEqual(answers.map((hidden) => hidden[row]))
})

test.for(LEVELS)('on %s, it culls 93% of what is hidden, and nothing that shows through a pixel', (name, context) => {
  const level = loadLevel(name, context)
  const occluder = occluderOf(level.mesh)
  const { eyes, spheres } = newPlaces(level, 1, 25 * Number(process.env.FARFIELD_SOAK ?? 1), 300)
  const { share, visible, wrong } = judge(
    occluder,
    level.caster,
    eyes.map((eye) => viewFrom(eye)),
    spheres,
  )
  expect(share).toBeGreaterThan(0.93)
  expect(visible).toBeGreaterThan(100)
  expect(wrong.filter(({ radians }) => radians >= PIXEL)).toEqual([])
})

describe('bad input', () => {
  test('an empty, flat or degenerate mesh hides nothing that it should not', () => {
    const point = { positions: [0, 0, -5], indices: new Array(3000).fill(0) }
    const edgeOn = quad([-9, 0, 9], [9, 0, 9], [9, 0, -9], [-9, 0, -9])
    for (const kernels of ['simd', 'scalar'])
      for (const mesh of [{ positions: [], indices: [] }, point, edgeOn])
        expect(cull(occluderOf(mesh, kernels), createView(), [[0, 0, -20, 0.1]])).toEqual([0])
  })

  test('triangles that halve in size for ever, or lie on each other, do not overflow the tree', () => {
    const halving = Array.from({ length: 3000 }, (_, i) => wall(0.97 ** i, 0.97 ** (i + 1), -1, 0, 0.97 ** i))
    const stacked = Array.from({ length: 3000 }, () => wall(-9, 0, -3))
    for (const kernels of ['simd', 'scalar']) {
      const spheres = [-4, 4].map((x) => [x, -1, -9, 0.1])
      expect(cull(occluderOf(join(...halving, ...stacked), kernels), createView(), spheres)).toEqual([1])
    }
  })

  test('what is not a number is never hidden, and a short list still gets the count', () => {
    const occluder = occluderOf(wall(-50, 50, -5))
    expect(occluder.hidesSphere(0, 0, -9, 1)).toBe(false)
    const spheres = { x: [0, 0, 0], y: [0, 0, 0], z: [-2, -9, -3], radius: 1 }
    expect(occluder.cull(createView(), spheres, 3, new Uint32Array(1))).toBe(2)
    expect(occluder.tally).toEqual({ spheres: 3, inView: 3, shown: 2 })
    expect([1, Number.NaN, Infinity].map((radius) => occluder.hidesSphere(0, 0, -9, radius))).toEqual([
      true,
      false,
      false,
    ])
    expect([1, Number.NaN].map((x) => occluder.hidesBox(0, 0, -9, x, 1, -8))).toEqual([true, false])
    expect([0, Number.NaN].map((x) => occluder.hidesFrom({ x, y: 0, z: 0 }, 0, 0, -9, 1))).toEqual([true, false])
  })

  test.each([
    [{ positions: [0, 0, 0] }, 'must have an array of indices'],
    [{ positions: [0, 0], indices: [] }, '2 numbers in its positions'],
    [{ positions: [0, 0, 0], indices: [0, 0, 0, 0, 7, 0] }, 'triangle 1 uses corner 7'],
    [{ positions: [0, Number.NaN, 0], indices: [0, 0, 0] }, 'NaN as the y of corner 0'],
    [{ positions: [], indices: new Uint8Array(12_000_003) }, 'past the limit of 4000000'],
    [{ positions: [], indices: [], doors: [{ name: 'a', positions: [], indices: [0, 0, 0] }] }, "The door 'a'"],
  ])('a bad mesh is refused with its cause: %#', (mesh, message) => {
    expect(() => occluderOf(mesh)).toThrow(message)
  })

  test('a bad pose is refused, and changes nothing', () => {
    const obstacle = occluderOf().add(wall(0, 1, 0), { x: 2 })
    expect(() => Object.assign(obstacle, { x: Number.NaN })).toThrow("An obstacle's x")
    expect(() => Object.assign(obstacle, { scale: 0 })).toThrow("An obstacle's scale")
    expect([obstacle.x, obstacle.scale]).toEqual([2, 1])
  })
})
