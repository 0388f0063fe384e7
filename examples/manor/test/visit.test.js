import { readFileSync } from 'node:fs'
import { readLevel } from '@farfield/assets/gltf'
import { bakeLevel } from '@farfield/spatial/occlusion'
import { beforeAll, expect, test } from 'vitest'
import { createRayCaster, loadLevel } from '../../../test/support/levels.ts'
import { WAIST } from '../sim/visit/guests'
import { surveyLevel } from '../sim/visit/survey'
import { createVisit } from '../sim/visit/visit'
import { writeGltf } from '../view/visit/sample'
import { LODGE } from './lodge.js'

const read = (text) => readLevel(new TextEncoder().encode(text))
const raised = ([x, y, z], by) => [x, y + by, z]
let model, survey, level

beforeAll(async () => {
  model = await read(LODGE)
  survey = surveyLevel(model)
  level = bakeLevel(model.walls, { pvs: false })
})

function visitAt(x, z, yaw = 0, budget = 5) {
  const visit = createVisit(level, survey, { budget })
  visit.step(0, { to: { x, y: 0, z } })
  visit.visitor.state.yaw = yaw
  const run = (seconds, input) => {
    for (let i = 0; i < seconds * 60; i++) visit.step(1 / 60, input)
    return visit.visitor.state
  }
  return { ...visit, run }
}

/** Counts the strides of the rounds that go through a triangle, and those that don't end just over one. */
function faultsOf({ rounds }, caster) {
  const faults = { strides: 0, through: 0, adrift: 0 }
  for (let at = 3; at < rounds.length; at += 3) {
    if (at % 96 === 0) continue
    const [from, to] = [at - 3, at].map((i) => [...rounds.subarray(i, i + 3)])
    faults.strides++
    faults.through += !caster.isClear(raised(from, 1), raised(to, 1))
    faults.adrift += caster.isClear(raised(to, 0.5), raised(to, -0.5))
  }
  return faults
}

test('guests keep to the floors, and go through no wall, glass or door', () => {
  const faults = faultsOf(survey, createRayCaster(model.mesh, model.doors[0].mesh))
  expect(faults).toMatchObject({ through: 0, adrift: 0 })
  expect(faults.strides).toBeGreaterThan(10_000)
  expect(surveyLevel(model).rounds).toEqual(survey.rounds)
})

test('in a level whose largest floor is its roof, everyone is put inside', async (context) => {
  const { caster } = loadLevel('zdm2', context)
  const found = surveyLevel(await readLevel(readFileSync(`${process.env.FARFIELD_DATA}/levels/zdm2.glb`)))
  const { middle } = found.floors.start
  expect(caster.isClear(raised(middle, 1), raised(middle, 100))).toBe(false)
  const { strides, through, adrift } = faultsOf(found, caster)
  expect([strides > 30_000, through, adrift < strides / 500]).toEqual([true, 0, true])
})

test('walls and glass stop the visitor, a door opens for him, and he climbs stairs and flies', () => {
  expect(visitAt(12, 2).run(2, { forward: 1 }).z).toBeGreaterThan(0.3)
  expect(visitAt(0, 2).run(2, { forward: 1 }).z).toBeGreaterThan(0.3)
  expect(visitAt(-2, 4, Math.PI).run(3, { forward: 1 }).y).toBeCloseTo(2, 0.8)

  const { run, step, doors } = visitAt(5, 1)
  expect(run(0.6, { forward: 1 }).z).toBeGreaterThan(0.15)
  expect(run(0.7, { forward: 1 }).z).toBeLessThan(-1)
  step(0, { use: true })
  run(1)
  expect(doors.shares[0]).toBe(0)

  run(0.5, { up: 1 })
  expect(run(0.5, { right: 1 })).toMatchObject({ x: expect.closeTo(8), patch: -1 })
  expect(run(2, { up: -1 }).y).toBeCloseTo(0, 0.8)
})

test('guests are live where a ray reaches them, and fold behind walls and a shut door', () => {
  const { run, step, population, visitor } = visitAt(5, 2, 0, 1000)
  function census(caster) {
    run(2.5)
    const { x, y, z } = visitor.eye
    const guests = [...population.references()].map((reference) => population.inspect(reference))
    const seen = guests.filter(({ position: at }) => caster.isClear([x, y, z], [at.x, at.y + WAIST / 2, at.z]))
    const liveIn = (left, right) =>
      guests.filter(({ status, position: at }) => status === 'live' && at.z < -3 && at.x > left && at.x < right).length
    expect(seen.filter(({ status }) => status !== 'live').length).toBe(0)
    return { pastGlass: liveIn(-3, 3) > 0, pastDoor: liveIn(4.2, 5.8) > 0, pastWall: liveIn(9, 20) > 0 }
  }
  const shut = createRayCaster(model.walls, model.walls.doors[0])
  expect(census(shut)).toEqual({ pastGlass: true, pastDoor: false, pastWall: false })
  step(0, { use: true })
  expect(census(createRayCaster(model.walls))).toEqual({ pastGlass: true, pastDoor: true, pastWall: false })
})

test('a visit goes on from a save as it would have', () => {
  const [first, second] = [visitAt(5, 1), visitAt(12, 6)]
  first.run(0.5, { forward: 1 })
  second.load(first.save())
  for (const { run } of [first, second]) run(1.5, { forward: 1, turn: 0.1 })
  expect([second.hash(), second.visitor.state.z < -1]).toEqual([first.hash(), true])
})

test('a level with no floor, or in the wrong unit, is refused with the cause', async () => {
  const slab = (side) => read(writeGltf([{ paint: 'oak', x: [0, side], y: [0, 0.1], z: [0, side] }]))
  const [tiny, huge] = await Promise.all([0.5, 5000].map(slab))
  expect(() => surveyLevel(tiny)).toThrow('no floor that a person could stand on')
  expect(() => surveyLevel({ ...model, mesh: { positions: new Float32Array() } })).toThrow('no floor')
  expect(() => surveyLevel(huge)).toThrow('It is 5000 by 0 by 5000 m, past the limit')
})
