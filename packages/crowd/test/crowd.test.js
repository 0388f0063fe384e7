import {
  createView,
  FROM_NOTHING,
  pixelsPerMetre,
  setRotation,
  TO_NOTHING,
  touchesFrustum,
  writeFrustum,
} from '@farfield/base'
import { applySkin, clipOf, createPose, matricesAt, readPose } from '@farfield/base/rig'
import { Listed } from '@farfield/collective'
import { createCrowd } from '@farfield/crowd'
import { columnsOf, createTable, Orientation, Position } from '@farfield/soa'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { screensOf } from '../../../test/support/screens.js'
import { chain, createParade, rig, Troop } from './parade'

const DT = 1 / 60
const idsOf = ({ ids, count }) => [...ids.subarray(0, count)]
const leavesOf = (crowd, list = crowd.list) => idsOf(list).map((id) => crowd.references[id])
const poseOf = (crowd, id) => readPose(rig, crowd.instances.animation, id, crowd.list.now, createPose())
const headOf = (crowd, id) =>
  applySkin(chain.levels[0], chain.levels[0].skin, matricesAt(rig, poseOf(crowd, id))).positions[8]
const clipsOf = (crowd) => [
  ...new Set(idsOf(crowd.list).map((id) => rig.clips[crowd.instances.animation.clip[id]].name)),
]

function watch(options = {}, distance = 40) {
  const { population } = createParade()
  const { x, z } = population.locate(12 * 210, 0).position
  const view = createView({ x, z: z + distance, far: distance + 40 })
  return { population, view, crowd: createCrowd(population, { chain, capacity: 5000, ...options }) }
}

test('it draws the leaves that are in view, at levels whose error is under a pixel, wherever the camera goes', () => {
  const { population, crowd, view } = watch({ fade: 0, skeletons: 3 })
  const table = createTable([Position, Orientation, Listed], { capacity: 5000 })
  const home = { ...view }
  const met = new Set()
  const planes = new Float64Array(24)
  let now = 0
  const move = fc.tuple(
    fc.integer({ min: -60, max: 60 }),
    fc.integer({ min: -40, max: 60 }),
    fc.integer({ min: -3, max: 3 }),
  )
  fc.assert(
    fc.property(move, ([x, z, yaw]) => {
      setRotation(Object.assign(view, { x: home.x + x, z: home.z + z, far: 600 }), yaw / 3, 0)
      now += DT
      crowd.update(view, now)
      population.list(view, now, table)
      const [places, { reference }] = [columnsOf(table, Position), columnsOf(table, Listed)]
      const drawn = new Map(idsOf(crowd.list).map((id) => [crowd.references[id], id]))
      const { position } = crowd.instances
      writeFrustum(view, planes)
      for (let row = 0; row < table.count; row++) {
        const id = drawn.get(reference[row])
        const isWithin = (radius) => touchesFrustum(planes, places.x[row] - view.x, 0, places.z[row] - view.z, radius)
        if (isWithin(2) === isWithin(2.1)) expect(id !== undefined).toBe(isWithin(2))
        if (id === undefined) continue
        expect(position.x[id]).toBe(places.x[row])
        const scale = pixelsPerMetre(view) / Math.hypot(position.x[id] - view.x, position.z[id] - view.z)
        const level = crowd.list.levels[id]
        expect(level < 3 ? chain.levels[level].error * scale : (4 * scale) / 8).toBeLessThanOrEqual(1.0001)
        met.add(level)
      }
      expect(crowd.list.hasSkeleton.reduce((sum, has) => sum + has)).toBeLessThanOrEqual(3)
    }),
    { numRuns: 60 },
  )
  expect([...met].sort()).toEqual([0, 1, 2, 3])
})

test('gaits follow the pace, from the first frame on, and no head ever jumps', () => {
  const { crowd, view } = watch()
  const seen = []
  let last
  for (let frame = 30; frame < 560; frame++) {
    crowd.update(view, frame * DT)
    const heads = idsOf(crowd.list).map((id) => headOf(crowd, id))
    for (const [i, head] of last?.entries() ?? []) expect(Math.abs(heads[i] - head)).toBeLessThan(0.25)
    last = heads
    if ([30, 400, 550].includes(frame)) seen.push([...clipsOf(crowd), crowd.instances.animation.speed[0]])
  }
  expect(seen).toEqual([
    ['Walk', 1],
    ['Idle', 1],
    ['Run', 1],
  ])
  expect(new Set(idsOf(crowd.list).map((id) => poseOf(crowd, id).frame)).size).toBe(12)
})

test("a leaf's pose is the same for one who has watched it and one who has just come", () => {
  const [watcher, comer] = [watch(), watch()]
  for (let frame = 1; frame <= 400; frame++) watcher.crowd.update(watcher.view, frame * DT)
  comer.crowd.update(createView({ ...comer.view, z: comer.view.z + 200 }), 0)
  comer.crowd.update(comer.view, 400 * DT)
  const framesOf = ({ crowd }) => idsOf(crowd.list).map((id) => poseOf(crowd, id).frame)
  expect(framesOf(comer)).toEqual(framesOf(watcher).map((frame) => expect.closeTo(frame, 2)))
})

test('unfolding changes no pose, and drawing changes no state', () => {
  const views = [createView({ x: 1e5 }), createView({ x: 1e5 })]
  const [drawn, plain] = views.map((view) => createParade([view]))
  const folded = watch()
  let live = 0
  const crowd = createCrowd(drawn.population, {
    chain,
    marks: true,
    dress: ({ entity }) => (live += Math.sign(entity)),
  })
  for (let frame = 1; frame < 150; frame++) {
    if (frame === 50) for (const view of views) Object.assign(view, folded.view)
    for (const game of [drawn, plain]) game.step(0.02)
    for (const each of [crowd, folded.crowd]) each.update(folded.view, drawn.scheduler.time.displayed)
    expect(headOf(crowd, crowd.list.ids[3])).toBeCloseTo(headOf(folded.crowd, folded.crowd.list.ids[3]), 4)
  }
  expect(live).toBeGreaterThan(100)
  expect(drawn.hash()).toBe(plain.hash())
})

test('a clip plays once from the time that it is given, and again from a new one', () => {
  let struckAt = 1
  const { crowd, view } = watch({ dress: (figure) => Object.assign(figure, { clip: 'Strike', startedAt: struckAt }) })
  const { first, steps } = rig.clips[clipOf(rig, 'Strike')]
  const shareAt = (now) => {
    crowd.update(view, now)
    return (poseOf(crowd, 0).frame - first) / steps
  }
  expect([1.2, 1.6, 2.3].map(shareAt)).toEqual([0.25, 0.75, 1].map((share) => expect.closeTo(share, 4)))
  struckAt = 2.3
  expect(shareAt(2.5)).toBeCloseTo(0.25, 4)
})

test('the nearest get skeletons, which nobody gains or loses in a cross-fade', () => {
  let frame = 0
  const dress = (figure) => Object.assign(figure, { clip: ((frame + 7 * figure.id) / 30) & 1 ? 'Strike' : 'Idle' })
  const { crowd, view } = watch({ dress, skeletons: 2 }, 12)
  let [last, changes] = [null, 0]
  for (; frame < 300; frame++) {
    Object.assign(view, { x: view.x + 0.3 * Math.cos(frame / 40), fieldOfView: 1.8 })
    crowd.update(view, frame * DT)
    for (const id of idsOf(crowd.list)) {
      if (!last?.has(id) || last.get(id) === crowd.list.hasSkeleton[id]) continue
      changes++
      expect(poseOf(crowd, id).lastShare).toBeCloseTo(0, 5)
    }
    last = new Map(idsOf(crowd.list).map((id) => [id, crowd.list.hasSkeleton[id]]))
  }
  expect(changes).toBeGreaterThan(1)

  const still = watch({ skeletons: 2 }, 25)
  still.crowd.update(still.view, 0)
  const { position } = still.crowd.instances
  const gapOf = (id) => Math.hypot(position.x[id] - still.view.x, position.z[id] - still.view.z)
  const byGap = idsOf(still.crowd.list).sort((a, b) => gapOf(a) - gapOf(b))
  expect(byGap.map((id) => still.crowd.list.hasSkeleton[id]).join('')).toMatch(/^110+$/)
})

test('a troop is always wholly shown, as its members, as its mark, or shared between them', () => {
  const { population } = createParade([], 1)
  const { x, z } = population.locate(0, 0).position
  const crowd = createCrowd(population, { chain, marks: true })
  const view = createView({ x })
  const shareOf = ({ fades }, id) =>
    ({ [TO_NOTHING]: 1 - fades.fadeOf(id), [FROM_NOTHING]: fades.fadeOf(id) })[fades.previousOf(id)] ?? 1
  const shares = []
  for (let frame = 0; frame < 400; frame++) {
    view.z = z + 1000 + 500 * Math.sin((Math.PI * frame) / 400)
    crowd.update(view, frame * DT)
    const { list } = crowd.marks
    const mark = list.count > 0 ? shareOf(list, list.ids[0]) : 0
    expect(crowd.list.count).toBe(mark === 1 ? 0 : 12)
    for (const id of idsOf(crowd.list)) expect(shareOf(crowd.list, id) + mark).toBeCloseTo(1, 6)
    expect(Math.abs(mark - (shares.at(-1) ?? 0))).toBeLessThan(0.07)
    shares.push(mark)
  }
  expect([shares[0], shares[200], shares[399]]).toEqual([0, 1, 0])
})

test('what only the light sees casts, and extras come, face where they go, and leave', () => {
  const left = []
  const { crowd, view } = watch({ turn: Math.PI, onLeave: (id) => left.push(crowd.references[id]) })
  const narrow = createView({ ...view, fieldOfView: 0.05 })
  for (let frame = 0; frame < 90; frame++) {
    crowd.add(7, view.x + 8 + frame * DT, 0, view.z - 30)
    crowd.update(narrow, frame * DT, view)
  }
  const [seen, cast] = [leavesOf(crowd), leavesOf(crowd, crowd.casters)]
  expect(seen.length).toBeGreaterThan(0)
  expect(new Set([...seen, ...cast]).size).toBe(13)
  expect(seen.length + cast.length).toBe(13)
  const id = crowd.casters.ids[0]
  const { y, w } = crowd.instances.orientation
  // The model's +Z now points along +X.
  expect([cast[0], 2 * y[id] * w[id]]).toEqual([-8, expect.closeTo(1, 3)])
  crowd.update(view, 1.6)
  expect(left).toEqual([-8])
})

test('a crowd with no population has only its extras', () => {
  const { crowd: other, view } = watch()
  const crowd = createCrowd(null, { chain: other.chain })
  crowd.add(7, view.x, 0, view.z - 30)
  crowd.update(view, 0)
  expect(leavesOf(crowd)).toEqual([-8])
})

test('an extra that takes the place of one who leaves is drawn at once, and a scale of 0 hides', () => {
  const dress = (figure) => Object.assign(figure, { scale: figure.row >= 0 ? 0 : 1 })
  const { crowd, view } = watch({ dress, onLeave: () => crowd.add(2, view.x, 0, view.z - 9) })
  crowd.add(1, view.x, 0, view.z - 9)
  crowd.update(view, 0)
  expect(leavesOf(crowd)).toEqual([-2])
  crowd.update(view, DT)
  expect(leavesOf(crowd)).toEqual([-3])
  crowd.add(2, view.x, 0, view.z - 9)
  crowd.update(view, 2 * DT)
  expect(leavesOf(crowd)).toEqual([-3])
})

test('a model that is larger than its kind says is drawn while any of it may be in view', () => {
  const { population, view } = watch()
  const crowd = createCrowd(population, { chain, scale: 20 })
  // The whole troop is between 10 and 40 m behind the eye.
  crowd.update(createView({ ...view, z: view.z - 65, far: 20 }), 0)
  expect(crowd.list.count).toBe(12)
})

test('those who march back without turning face where they go', () => {
  const { crowd, view } = watch()
  const { y, w } = crowd.instances.orientation
  const aheadX = []
  for (let frame = 0; frame < 560; frame++) {
    crowd.update(view, frame * DT)
    if ([0, 400, 559].includes(frame)) aheadX.push(-2 * y[0] * w[0])
  }
  expect(aheadX).toEqual([1, 1, -1].map((x) => expect.closeTo(x, 3)))
})

test('a performance lasts as long as its clip, and the smallest figure can ask for a skeleton', () => {
  function dress(figure) {
    figure.perform('Strike', 1)
    figure.perform('Run', 1.5)
    figure.needsSkeleton = figure.id === 5
  }
  const { crowd, view } = watch({ dress, crossFade: 0 }, 150)
  const clipAt = (now) => crowd.update(view, now) ?? clipsOf(crowd).join()
  expect([0.9, 1.1, 1.6, 2.2].map(clipAt)).toEqual(['Walk', 'Strike', 'Run', 'Walk'])
  expect(idsOf(crowd.list).filter((id) => crowd.list.hasSkeleton[id])).toEqual([5])
})

test('mistakes are named', () => {
  const [mesh] = chain.levels
  for (const wrong of [mesh, { mesh }, Promise.resolve(chain), { levels: [{ geometry: {} }] }])
    expect(() => watch({ chain: wrong })).toThrow('Await buildChain(model.mesh)')
  expect(() => watch({ chain: { levels: [{ ...mesh, skin: undefined }] }, gaits: { Walk: 1 } })).toThrow('has no rig')
  expect(() => watch().crowd.draw({})).toThrow('update before its draw')
  expect(() => watch({ kind: Troop }).crowd.update(createView(), 0)).toThrow('troop is a collective. Pass marcher.')
  expect(() => watch({ gaits: { Trot: 2 } })).toThrow('no clip named "Trot". It has: Run_armed, Idle,')
  const { crowd, view } = watch({ dress: (figure) => Object.assign(figure, { model: 1 }) })
  expect(() => crowd.update(view, 0)).toThrow('model 1, but the crowd has 1')
  expect(() => crowd.update(view, Number.NaN)).toThrow('The time to draw must be a finite number')
})

test('a hider takes figures out of the list, by the reach of their models, and leaves them casting shadows', () => {
  const { population, view } = watch({}, 220)
  const hider = screensOf([[view.x - 500, view.z - 100, view.x, view.z - 100]], view)
  const light = createView({ ...view, projection: 'orthographic', extent: 900 })
  const run = (...rest) => {
    // These are far larger than their kind's radius.
    const crowd = createCrowd(population, { chain, capacity: 5000, scale: 3 })
    crowd.update(view, 0, ...rest)
    return crowd
  }
  const sorted = (leaves) => leaves.sort((a, b) => a - b)
  const [all, lit, unlit] = [run(light), run(light, hider), run(undefined, hider)]
  const { x, z } = all.instances.position
  const shownAt = (reach) =>
    idsOf(all.list).flatMap((id) => (hider.hidesSphere(x[id], 0, z[id], reach) ? [] : all.references[id]))
  expect(leavesOf(unlit)).toEqual(expect.arrayContaining(shownAt(6)))
  expect(shownAt(6.5)).toEqual(expect.arrayContaining(leavesOf(unlit)))
  expect(unlit.list.count).toBeLessThan(all.list.count)
  expect(unlit.table.count).toBeLessThan(run().table.count)
  expect(sorted(leavesOf(lit))).toEqual(sorted(leavesOf(unlit)))
  const casting = (crowd) => sorted([...leavesOf(crowd), ...leavesOf(crowd, crowd.casters)])
  expect(casting(lit)).toEqual(casting(all))
})
