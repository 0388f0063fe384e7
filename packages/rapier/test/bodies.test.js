import R from '@dimforge/rapier3d-deterministic-compat'
import { defineCollective, defineLeaf } from '@farfield/collective'
import { createPhysics, defineBody } from '@farfield/rapier'
import { createSimulation } from '@farfield/simulation'
import { columnsOf, Position, spawn, Velocity } from '@farfield/soa'
import { beforeAll, describe, expect, test } from 'vitest'
import { BODIES, box, Crate, createYard, DT, init, ORIGIN, Patrol, smash, wallOf } from './yard.js'

beforeAll(init)

const gapOf = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z)
const slots = (count) => [...Array(count).keys()]
const CALM = { awake: 0, standIns: 0, pinned: 0, waiting: 0 }

/** The same wall and ball in Rapier alone, near the origin. */
function inPlainRapier(columns, layers, from, seconds) {
  const world = new R.World({ x: 0, y: -9.81, z: 0 })
  world.timestep = DT
  world.createCollider(new R.ColliderDesc(new R.HalfSpace({ x: 0, y: 1, z: 0 })))
  const crates = slots(columns * layers).map((slot) => {
    const at = [1.1 * (slot % columns), 0.5 + Math.floor(slot / columns), 0]
    const body = world.createRigidBody(R.RigidBodyDesc.dynamic().setTranslation(...at))
    world.createCollider(box(), body)
    return body
  })
  const ball = R.RigidBodyDesc.dynamic().setTranslation(from.x, 0.5, from.z).setLinvel(0, 0, 10).setAngularDamping(3)
  world.createCollider(R.ColliderDesc.ball(0.5).setDensity(8), world.createRigidBody(ball))
  for (let step = 0; step < Math.round(seconds / DT); step++) world.step()
  const places = crates.map((body) => body.translation())
  world.free()
  return places
}

function bowlAt([x, z], options, seconds) {
  const game = createYard({ wall: wallOf(3, 2), at: [x, z], ...options })
  game.run(DT)
  game.bowl({ x: x + 1.1, z: z - 4 })
  game.run(seconds)
  return slots(6)
    .map((slot) => game.placeOf(slot))
    .map((place) => ({ x: place.x - x, y: place.y, z: place.z - z }))
}

describe('beside plain Rapier', () => {
  test.for([
    ['at the origin', [0, 0], {}],
    ['at full detail', [0, 0], { fullDetail: true }],
    ['with nobody near', [0, 0], { range: 0.001 }],
    ['1,000 km out', [1e6 + 333, -1e6], {}],
    ['a million km out', [1e9 + 500, 1e9], {}],
  ])('a ball scatters a wall alike %s', ([, at, options]) => {
    const [ours, theirs] = [bowlAt(at, options, 0.8), inPlainRapier(3, 2, { x: 1.1, z: -4 }, 0.8)]
    expect(theirs[1].z).toBeGreaterThan(2)
    expect(Math.max(...ours.map((place, slot) => gapOf(place, theirs[slot])))).toBeLessThan(0.1)
  })

  test('a dropped leaf falls exactly as a plain body does, and its columns say so', () => {
    const game = createYard()
    const dropped = game.population.create(Crate, { position: { x: 10, y: 20, z: 0 } })
    const world = new R.World({ x: 0, y: -9.81, z: 0 })
    world.timestep = DT
    const body = world.createRigidBody(R.RigidBodyDesc.dynamic().setTranslation(10, 20, 0))
    world.createCollider(box(), body)
    game.run(1)
    for (let step = 0; step < 50; step++) world.step()
    const { position, velocity } = game.population.inspect(dropped)
    expect([position, velocity]).toEqual([{ ...body.translation() }, { ...body.linvel() }])
  })
})

describe('what nobody touches', () => {
  test.for([
    ['stacked well', 1],
    ['inside each other', 0.7],
    ['hovering', 1.5],
  ])('stores nothing and stays put when %s, however the live part changes', ([, rise]) => {
    const game = createYard({ wall: wallOf(8, 5, { rise }), budget: 12, range: 3 })
    const before = slots(40).map((slot) => game.placeOf(slot))
    for (let step = 0; step < 250; step++) {
      Object.assign(game.player, { x: 4 + 5 * Math.sin(step / 40), y: 3 + 3 * Math.cos(step / 23) })
      game.step(DT)
    }
    expect(game.population.census().folds).toBeGreaterThan(20)
    expect([game.population.census().mementoBytes, game.physics.census()]).toMatchObject([0, CALM])
    game.run(2)
    expect(game.physics.world.bodies.getAll().filter((body) => body.isDynamic() && !body.isSleeping())).toEqual([])
    expect(slots(40).map((slot) => game.placeOf(slot))).toEqual(before)
  })

  test('a tap that moves nothing leaves no record', () => {
    const game = createYard()
    game.run(DT)
    game.bodyOf(3).applyImpulse({ x: 0.01, y: 0, z: 0 }, true)
    game.run(0.1)
    expect(game.physics.census().awake).toBe(4)
    game.run(4)
    expect([game.population.census().mementoBytes, game.physics.census()]).toMatchObject([0, CALM])
  })
})

describe('what is knocked over', () => {
  test('stays so through folding, and a second visit changes nothing', () => {
    const game = createYard()
    game.bowl({ x: 0.3, z: -3 })
    game.run(8)
    const poses = () => slots(4).map((slot) => game.population.inspect(game.crate(slot)))
    const fallen = poses().map(({ position, orientation }) => ({ position, orientation, velocity: ORIGIN }))
    expect(fallen[3].position.y).toBeLessThan(3)
    for (const [x, status] of [
      [500, 'folded'],
      [0, 'live'],
      [500, 'folded'],
    ]) {
      game.player.x = x
      game.run(2)
      expect(poses()).toMatchObject(fallen.map((pose) => ({ ...pose, status })))
    }
  })

  test('lands although the player has left, and then folds', () => {
    const game = createYard()
    game.run(1.5)
    game.physics.push(game.crate(3), { x: 3, y: 15, z: 0 })
    game.run(0.1)
    game.player.x = 500
    game.run(8)
    expect(game.placeOf(3).y).toBeCloseTo(0.5, 1)
    expect([game.population.census().live, game.physics.census()]).toMatchObject([0, CALM])
  })

  test('with no pins, folds in the air and goes on with its velocity and spin', () => {
    const game = createYard({ physics: { maxPins: 0 } })
    game.run(1.5)
    game.bodyOf(3).setLinvel({ x: 3, y: 15, z: 0 }, true)
    game.bodyOf(3).setAngvel({ x: 0, y: 2, z: 0 }, true)
    game.run(0.2)
    game.player.x = 500
    game.run(0.2)
    const folded = game.placeOf(3)
    game.run(3)
    expect([game.population.census().live, game.placeOf(3)]).toEqual([0, folded])
    game.player.x = 0
    game.run(DT)
    expect([game.bodyOf(3).linvel().x, game.bodyOf(3).angvel().y]).toEqual([expect.closeTo(3, 1), expect.closeTo(2, 1)])
  })

  test('is let go once it has fallen for longer than `linger`', () => {
    const game = createYard({ range: 0.001, physics: { ground: undefined, linger: 1 } })
    game.physics.push(game.crate(3), { x: 5, y: 0, z: 0 })
    game.run(4)
    expect([game.population.census().live, game.physics.census().pinned]).toEqual([0, 0])
    expect(game.placeOf(3).y).toBeLessThan(0)
  })

  test('stays so through paging, even if its chunk leaves while it flies', () => {
    const game = createYard({ chunks: true, wall: wallOf(3, 2) })
    const { population } = game
    population.loadChunk([0, 0])
    game.run(DT)
    game.physics.push(game.crate(4), { x: 0, y: 8, z: 3 })
    game.run(0.3)
    const flying = game.placeOf(4)
    let page
    population.unloadChunk([0, 0], (bytes) => (page = bytes))
    game.run(1)
    expect([population.census().live, population.explain(game.crate(4)).status]).toEqual([0, 'stored'])
    population.loadChunk([0, 0], page)
    expect([game.placeOf(4), population.census().folded]).toEqual([flying, 1])
    game.run(5)
    expect([game.placeOf(4).y, game.placeOf(4).z > 3]).toEqual([expect.closeTo(0.5, 1), true])
  })

  test('is put back by a reset, even while it tumbles', () => {
    const game = createYard()
    game.physics.push(game.crate(1), { x: 9, y: 0, z: 0 })
    game.run(0.5)
    expect(game.physics.census().pinned).toBeGreaterThan(0)
    game.population.reset()
    game.run(3)
    expect([game.population.census().mementoBytes, game.physics.census()]).toMatchObject([0, CALM])
  })
})

describe('a stack that is only partly live', () => {
  test('holds up a crate that is nudged on top of it', () => {
    const game = createYard({ budget: 1, range: 0.5, physics: { maxPins: 0 } })
    game.player.y = 3.9
    game.run(DT)
    game.bodyOf(3).applyImpulse({ x: 1.2, y: 0, z: 0 }, true)
    game.run(3)
    const { x, y } = game.placeOf(3)
    expect([x > 0.05, y, game.population.census().peakLive]).toEqual([true, expect.closeTo(3.5, 1), 1])
  })

  test.for([2, 200])('comes down in turn within a budget of %i when its foot is smashed', (budget) => {
    const game = createYard({ wall: wallOf(1, 6), budget, range: 0.001 })
    game.player.x = 500
    game.population.send(game.crate(0), smash)
    game.run(15)
    expect(slots(5).map((i) => game.placeOf(i + 1).y)).toEqual(slots(5).map((i) => expect.closeTo(0.5 + i, 0.6)))
    expect(game.physics.census()).toMatchObject(CALM)
    expect(game.population.census().peakLive).toBeLessThanOrEqual(budget)
  })

  test('stops a ball when there is no room for it to unfold', () => {
    const game = createYard({ budget: 0 })
    const ball = game.bowl({ x: 0, z: -3 })
    game.run(2)
    expect(game.physics.positionOf(ball).z).toBeLessThan(-0.9)
  })
})

describe("a leaf's own motion", () => {
  test('a walker pushes a crate, keeps to its path, and stores nothing', () => {
    const game = createYard({ wall: wallOf(1, 1), at: [1e6, 1e6] })
    game.population.addRoot(Patrol, [1e6, 1e6])
    game.run(3)
    const walker = game.population.inspect(game.population.referenceTo('patrol(1000000,1000000)/0'))
    expect(walker.position).toEqual({ x: 1e6, y: 0.9, z: expect.closeTo(1e6 + 1, 6) })
    expect(gapOf(game.physics.positionOf(game.physics.bodyOf(walker.entity)), walker.position)).toBeLessThan(1e-3)
    expect(game.placeOf(0).z - 1e6).toBeGreaterThan(1.5)
    game.population.send(game.crate(0), smash)
    game.player.x = 0
    game.run(3)
    expect(game.population.explain(walker.reference).status).toBe('implicit')
  })

  test('a walker who is split off falls over, and is free again once he is home', () => {
    const game = createYard({ at: [20, 0] })
    const { population, physics } = game
    population.addRoot(Patrol, [0, 0])
    game.run(0.1)
    const walker = population.referenceTo('patrol(0,0)/0')
    const body = physics.bodyOf(population.inspect(walker).entity)
    population.split(walker, { position: population.inspect(walker).position, velocity: { x: 4, y: 0, z: 0 } })
    game.run(2)
    expect([body.isDynamic(), population.inspect(walker).position.y]).toEqual([true, expect.closeTo(0.3, 1)])
    population.sendHome(walker)
    game.run(10)
    expect([body.isKinematic(), population.census().mementoBytes]).toEqual([true, 0])
  })

  test('crates ride a barge, and one that is sent on a route gets there', () => {
    const advance = (_, time, pose) => Object.assign(pose, { x: 2 * time })
    const generate = (_, slot) => ({ offset: { x: 0, y: 5 + slot, z: 0 } })
    const game = createYard({ wall: defineCollective({ name: 'barge', member: Crate, count: 2, advance, generate }) })
    game.run(2)
    expect([game.placeOf(1).y, game.bodyOf(1).translation().x]).toEqual([6, expect.closeTo(4, 3)])
    expect(game.population.census().mementoBytes).toBe(0)
    game.population.travel(game.crate(1), [{ x: 4, y: 6, z: 8 }], { speed: 8 })
    game.run(4)
    expect(game.placeOf(1)).toEqual({ x: expect.closeTo(4, 1), y: expect.closeTo(0.5, 1), z: expect.closeTo(8, 1) })
  })

  test('a write to Position or Velocity reaches the body, and an adopted entity falls', () => {
    const game = createYard()
    game.run(DT)
    const { entity } = game.population.inspect(game.crate(0))
    columnsOf(game.world, Position).x[entity] = 10
    columnsOf(game.world, Velocity).z[entity] = 5
    const adopted = game.population.adopt(spawn(game.world, Position.with({ x: -5, y: 4 })), Crate)
    game.run(4)
    expect([game.placeOf(0).x, game.placeOf(0).z > 1]).toEqual([expect.closeTo(10, 1), true])
    expect(game.placeOf(3).y).toBeCloseTo(2.5, 1)
    expect(game.population.inspect(adopted).position.y).toBeCloseTo(0.5, 1)
  })

  test('a leaf that only spins keeps its turn', () => {
    const game = createYard({ wall: wallOf(1, 1), physics: { gravity: ORIGIN, ground: undefined } })
    game.run(DT)
    game.bodyOf(0).setAngvel({ x: 0, y: 1, z: 0 }, true)
    game.run(1)
    expect(game.population.inspect(game.crate(0)).orientation.qy).toBeCloseTo(Math.sin(0.5), 3)
  })
})

describe("the game's own", () => {
  test('colliders hold things up in two places at once, 2,000 km apart, with others between', () => {
    const game = createYard({ at: [-1e6, 0], wall: wallOf(1, 1), physics: { ground: undefined } })
    const { population, physics } = game
    const shelf = (x) =>
      physics.addBody(R.RigidBodyDesc.fixed().setTranslation(x, -0.5, 0), [R.ColliderDesc.cuboid(300, 0.5, 300)])
    const between = slots(199).map((i) => shelf(-1e6 + 0.01 + 1e4 * (i + 1)))
    for (const x of [-1e6, 1e6]) shelf(x)
    const places = [-1e6 + 5.0123, 1e6 + 5.0123]
    const drop = (x) => {
      population.observe({ position: { x, y: 0, z: 0 }, range: 20 })
      return population.create(Crate, { position: { x, y: 3, z: 0 } })
    }
    const crates = places.map(drop)
    game.run(3)
    places.push(physics.positionOf(between[120]).x)
    crates.push(drop(places[2]))
    game.run(3)
    expect(places[2]).toBe(-1e6 + 0.01 + 121e4)
    // A landing skids a little, so each is compared with the first.
    const landings = crates
      .map((crate) => population.inspect(crate).position)
      .map((at, i) => ({ ...at, x: at.x - places[i] }))
    expect(gapOf(landings[0], { x: 0, y: 0.5, z: 0 })).toBeLessThan(0.02)
    for (const landing of landings) expect(gapOf(landing, landings[0])).toBeLessThan(0.001)
  })

  test("body flies 10 km with its partner on a joint, and stays near Rapier's origin", () => {
    const game = createYard({ physics: { gravity: ORIGIN, ground: undefined } })
    const { physics } = game
    const pair = [10, 12].map((z) =>
      physics.addBody(R.RigidBodyDesc.dynamic().setTranslation(50, 0, z).setLinvel(250, 0, 0), [box()]),
    )
    physics.world.createImpulseJoint(R.JointData.spherical({ ...ORIGIN, z: 1 }, { ...ORIGIN, z: -1 }), ...pair, true)
    game.run(40)
    const [a, b] = pair.map(physics.positionOf)
    expect([a.x, gapOf(a, b)]).toEqual([expect.closeTo(10_050, 0), expect.closeTo(2, 3)])
    expect([Math.abs(pair[0].translation().x) < 4096, game.population.census().mementoBytes]).toEqual([true, 0])
  })

  test('character is teleported, walks into a crate, and is told whose that is', () => {
    const game = createYard({ wall: wallOf(1, 1), at: [1e6, 0] })
    const { physics } = game
    const body = physics.addBody(R.RigidBodyDesc.kinematicPositionBased(), [R.ColliderDesc.capsule(0.5, 0.3)])
    physics.moveBody(body, { x: 1e6, y: 0.85, z: -3 })
    const controller = physics.world.createCharacterController(0.01)
    const met = new Set()
    game.run(DT)
    game.addSystem(function walk() {
      controller.computeColliderMovement(body.collider(0), { x: 0, y: 0, z: 0.05 })
      for (let i = 0; i < controller.numComputedCollisions(); i++)
        met.add(physics.leafOf(controller.computedCollision(i).collider))
      const [at, by] = [body.translation(), controller.computedMovement()]
      body.setNextKinematicTranslation({ x: at.x + by.x, y: at.y + by.y, z: at.z + by.z })
    })
    game.run(2)
    expect([[...met], physics.positionOf(body).z]).toEqual([[game.crate(0)], expect.closeTo(-0.81, 1)])
    const ray = new R.Ray(physics.toLocal({ x: 1e6 + 0.25, y: 9, z: 0 }), { x: 0, y: -1, z: 0 })
    const hit = physics.world.castRay(ray, 20, true)
    expect(physics.leafOf(hit.collider)).toBe(game.crate(0))
    expect(physics.toWorld(ray.pointAt(hit.timeOfImpact))).toEqual({ x: 1e6 + 0.25, y: expect.closeTo(1, 1), z: 0 })
  })

  test('joint between leaves drags one after the other, and making it disturbs neither', () => {
    const game = createYard({ wall: wallOf(2, 1) })
    game.run(DT)
    const rope = R.JointData.rope(1.5, ORIGIN, ORIGIN)
    game.physics.world.createImpulseJoint(rope, game.bodyOf(0), game.bodyOf(1), true)
    game.run(1)
    expect(game.population.census().mementoBytes).toBe(0)
    game.physics.push(game.crate(1), { x: 12, y: 0, z: 0 })
    game.run(3)
    expect(game.placeOf(0).x).toBeGreaterThan(1)
  })

  test('trapdoor lets folded leaves fall, by wakeWithin', () => {
    const game = createYard({ range: 0.001, physics: { ground: -3 } })
    game.player.x = 500
    game.physics.wakeWithin(ORIGIN, 0.1)
    game.run(8)
    expect(game.placeOf(0).y).toBeCloseTo(-2.5, 1)
    expect(game.placeOf(3).y).toBeLessThan(1)
  })

  test('listeners hear of contacts by leaf, but not of those that unfolding makes', () => {
    const game = createYard()
    const [contacts, impacts] = [[], []]
    game.physics.onContact(({ leaves, isStart }) => isStart && contacts.push(leaves))
    game.physics.onImpact((impact) => impacts.push(impact))
    game.run(1)
    expect(contacts).toEqual([])
    game.bowl({ x: 0, z: -3 }).collider(0).setActiveEvents(R.ActiveEvents.CONTACT_FORCE_EVENTS)
    game.run(0.4)
    expect(new Set(contacts[0])).toEqual(new Set([game.crate(0), null]))
    expect(impacts.some(({ leaves, force }) => leaves.includes(game.crate(0)) && force > 100)).toBe(true)
  })
})

describe('bad input', () => {
  test('is refused by name', () => {
    const { population } = createSimulation({ population: { root: wallOf(1, 1), seed: 1 } })
    const create = (options) => () => createPhysics(population, { bodies: [BODIES[0]], ...options })
    expect(create({ bodies: BODIES })).toThrow("walker, which is not one of the population's kinds")
    expect(create({ bodies: [BODIES[0], BODIES[0]] })).toThrow('two bodies for crate')
    expect(create({ bodies: [Crate] })).toThrow('what defineBody returns')
    expect(create({ gravity: { x: 0, y: -9 } })).toThrow('The z of gravity')
    expect(create({ maxPins: -1 })).toThrow('maxPins')
    expect(() => defineBody(Crate, { colliders: box() })).toThrow('The colliders of crate must be a list')
    expect(() => defineBody(wallOf(1, 1), { colliders: [] })).toThrow('a kind of leaf')
    const game = createYard()
    expect(() => game.physics.push(game.crate(0), { ...ORIGIN, x: Number.NaN })).toThrow('The x of an impulse')
    game.dispose()
    expect(() => game.physics.world).toThrow('was removed')
  })

  test('stops only the leaf that it concerns', () => {
    const game = createYard({ wall: wallOf(3, 1) })
    game.run(DT)
    game.physics.push(game.crate(2), { x: 5, y: 0, z: 0 })
    columnsOf(game.world, Velocity).x[game.population.inspect(game.crate(2)).entity] = 4
    game.run(0.1)
    columnsOf(game.world, Velocity).x[game.population.inspect(game.crate(2)).entity] = Number.NaN
    expect(() => game.run(DT)).toThrow(/wall\(0,0\)\/2 was given/)
    game.physics.world.removeRigidBody(game.bodyOf(1))
    expect(() => game.run(DT)).toThrow(/wall\(0,0\)\/1 was removed/)
    game.run(2)
    expect([game.placeOf(2).x > 3, game.bodyOf(1), game.bodyOf(0).isSleeping()]).toEqual([true, null, true])
  })

  test('colliders may depend on the leaf, and one that fails leaves the others whole', () => {
    const Rock = defineLeaf({ name: 'rock', radius: 3 })
    const root = defineCollective({ name: 'scree', member: Rock, count: 3 })
    const { population, addPlugin, step } = createSimulation({ fullDetail: true, population: { root, seed: 1 } })
    const colliders = ({ reference }) => (reference === 1 ? null : [R.ColliderDesc.ball(reference + 1)])
    const physics = createPhysics(population, {
      bodies: [defineBody(Rock, { body: R.RigidBodyDesc.fixed(), colliders })],
    })
    addPlugin(physics)
    expect(() => step(DT)).toThrow('The colliders of scree()/1')
    step(DT)
    const radii = slots(3).map((rock) => physics.bodyOf(population.inspect(rock).entity)?.collider(0).radius())
    expect(radii).toEqual([1, undefined, 3])
  })
})
