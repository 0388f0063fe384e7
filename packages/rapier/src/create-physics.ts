import {
  Collider,
  ColliderDesc,
  EventQueue,
  HalfSpace,
  type RigidBody,
  RigidBodyDesc,
  version,
  World,
} from '@dimforge/rapier3d-deterministic-compat'
import { checkInteger, checkNumber, FarfieldError, Listeners } from '@farfield/base'
import type { Leaf, Population, Reference } from '@farfield/collective'
import { Deviation } from '@farfield/collective'
import { drive } from '@farfield/collective/driving'
import { addSystem } from '@farfield/scheduler'
import { has } from '@farfield/soa'
import { type BodyDefinition, checkBody, checkColliders, isDynamic } from './body-definition'
import { Columns } from './columns'
import { exit, unfold } from './leaf-bodies'
import type { Parts } from './parts'
import type { Contact, Impact, Physics, PhysicsOptions } from './physics'
import { setPins } from './pins'
import { loadScene, saveScene } from './saved-scene'
import { Scene } from './scene'
import { step } from './step'
import { checkPoint, ZERO } from './vectors'
import { calm, push, wakeAbove, wakeWithin } from './waking'

function readDefinitions({ kinds }: Population, bodies: readonly BodyDefinition[]): Map<Leaf, BodyDefinition> {
  if (!Array.isArray(bodies) || !bodies.every((each) => each?.kind && each.body))
    throw new FarfieldError('The bodies of physics must be a list of what defineBody returns.')
  const definitions = new Map<Leaf, BodyDefinition>()
  for (const each of bodies) {
    if (!kinds.includes(each.kind))
      throw new FarfieldError(`There is a body for ${each.kind.name}, which is not one of the population's kinds.`)
    if (definitions.has(each.kind))
      throw new FarfieldError(`There are two bodies for ${each.kind.name}. Leave one out.`)
    definitions.set(each.kind, each)
  }
  return definitions
}

function createScene({ gravity = { x: 0, y: -9.81, z: 0 }, ground }: PhysicsOptions): Scene {
  const [pull, y] = [checkPoint('gravity', gravity), checkNumber('The ground', ground ?? 0)]
  try {
    version()
  } catch {
    throw new FarfieldError("Rapier isn't ready. Await its init() before createPhysics.")
  }
  const scene = new Scene(new World(pull))
  const floor = new ColliderDesc(new HalfSpace({ x: 0, y: 1, z: 0 }))
  if (ground !== undefined) scene.createBody(RigidBodyDesc.fixed(), { translation: { ...ZERO, y } }, [floor])
  return scene
}

/** Makes a plugin that gives each live leaf a Rapier body. Await Rapier's `init()` first. */
export function createPhysics(population: Population, options: PhysicsOptions): Physics {
  const { name = 'physics', tolerance = 0.05, linger = 20, maxPins, hooks } = options
  const driving = drive(population)
  let failure: { error: unknown } | undefined
  const parts: Parts = {
    population,
    driving,
    columns: new Columns(population.world),
    definitions: readDefinitions(population, options.bodies),
    tolerance: checkNumber('The tolerance of physics', tolerance, 0),
    linger: checkNumber('The linger of physics', linger, 0),
    maxPins: maxPins === undefined ? undefined : checkInteger('The maxPins of physics', maxPins, 0, 0x7fffffff),
    scene: createScene(options),
    report(error) {
      failure ??= { error }
    },
  }
  const queue = new EventQueue(true)
  const [contacts, impacts, loads] = [new Listeners<Contact>(), new Listeners<Impact>(), new Listeners<void>()]
  let stops: (() => void)[] = []
  let isFreed = false
  /** Between planning and simulating. A leaf that gets an entity at any other time is adopted or loaded. */
  let isUnfolding = false

  function open(): Scene {
    if (isFreed) throw new FarfieldError(`The plugin "${name}" was removed, and its world with it. Create a new one.`)
    return parts.scene
  }

  function ownBody(body: RigidBody): RigidBody {
    if (body && open().world.getRigidBody(body.handle) === body) return body
    throw new FarfieldError(
      'This body was removed, or a load has replaced it. Keep its handle, and ask world.getRigidBody.',
    )
  }

  function leafOf(colliderOrBody: Collider | RigidBody): Reference | null {
    const body = colliderOrBody instanceof Collider ? colliderOrBody.parent() : colliderOrBody
    return (body && parts.scene.byBody.get(body)?.reference) ?? null
  }

  /** A listener may remove bodies, so all events are read before any is told. */
  function tellEvents(): void {
    const { world, byBody } = parts.scene
    const tellings: (() => { error: unknown } | undefined)[] = []
    const isIdle = (collider: Collider): boolean => {
      const body = collider.parent()
      const leaf = body && byBody.get(body)
      return !body || body.isFixed() || leaf?.state === 'resting'
    }
    function note<Details>(
      listeners: Listeners<Details & Omit<Contact, 'isStart'>>,
      handles: number[],
      details: Details,
    ) {
      const [a, b] = handles.map((handle) => world.getCollider(handle))
      // Leaves that merely unfold next to each other haven't met.
      if (a?.handle !== handles[0] || b?.handle !== handles[1] || (isIdle(a) && isIdle(b))) return
      const event = { colliders: [a, b] as const, leaves: [leafOf(a), leafOf(b)] as const, ...details }
      tellings.push(() => listeners.tell(event))
    }
    if (!contacts.isEmpty) queue.drainCollisionEvents((a, b, isStart) => note(contacts, [a, b], { isStart }))
    if (!impacts.isEmpty)
      queue.drainContactForceEvents((event) =>
        note(impacts, [event.collider1(), event.collider2()], { force: event.totalForceMagnitude() }),
      )
    for (const tell of tellings) {
      const thrown = tell()
      failure ??= thrown
    }
  }

  function awaitLeaves(): void {
    isUnfolding = true
  }

  function run({ dt }: { dt: number }): void {
    isUnfolding = false
    step(parts, dt, queue, hooks)
    tellEvents()
    const thrown = failure
    failure = undefined
    if (thrown) throw thrown.error
  }

  function listen(): (() => void)[] {
    let held: Reference[] = []
    const forget = (reference: Reference): void => void parts.scene.errands.delete(reference)
    return [
      driving.makeSolid([...parts.definitions.values()].filter(isDynamic).map(({ kind }) => kind)),
      driving.onClearing((isClearing) => {
        if (isClearing) held = [...parts.scene.pinned]
        setPins(parts, new Set(isClearing ? [] : held.filter((reference) => driving.find(reference)?.entity)))
      }),
      population.onUnfold((entity) => unfold(parts, entity, isUnfolding)),
      population.onExit((entity, reason) => exit(parts, entity, reason)),
      population.onDeath(({ reference, kind, position }) => {
        forget(reference)
        if (parts.definitions.has(kind)) wakeAbove(parts, position, kind.radius)
      }),
      population.onForget(forget),
      population.onReset(() => calm(parts)),
    ]
  }

  return {
    name,
    install(scheduler) {
      open()
      if (!scheduler.plugins.includes(population))
        throw new FarfieldError(`Add the population to the scheduler before "${name}".`)
      addSystem(scheduler, awaitLeaves, { name: `await ${name}`, phase: 'plan' })
      addSystem(scheduler, run, { name, phase: 'effects', before: driving.system })
      for (const entity of driving.live()) unfold(parts, entity, true)
      stops = listen()
    },
    uninstall() {
      for (const stop of stops) stop()
      setPins(parts, new Set())
      isFreed = true
      parts.scene.world.free()
      queue.free()
    },
    get world() {
      return open().world
    },
    bodyOf(entity) {
      const isLeaf = has(population.world, entity, Deviation)
      const leaf = isLeaf ? open().leaves.get(population.referenceTo(entity)) : undefined
      return leaf?.entity === entity ? leaf.body : null
    },
    leafOf,
    push(reference, impulse) {
      open()
      push(parts, reference, checkPoint('an impulse', impulse))
    },
    wakeWithin(centre, radius) {
      open()
      wakeWithin(parts, centre, radius)
    },
    addBody(body, colliders) {
      const translation = checkPoint("a body's translation", checkBody('addBody', body).translation)
      return open().createBody(body, { translation }, checkColliders('addBody', colliders))
    },
    positionOf: (body) => open().space.positionOf(ownBody(body)),
    moveBody(body, position) {
      if (leafOf(ownBody(body)) !== null)
        throw new FarfieldError("This is a leaf's body. Write the leaf's Position instead.")
      parts.scene.space.put(body, checkPoint("a body's position", position))
      if (!body.isFixed()) body.wakeUp()
    },
    toLocal: (point) => parts.scene.space.toLocal(point),
    toWorld: (point) => parts.scene.space.toWorld(point),
    onContact: (listener) => contacts.add(listener),
    onImpact: (listener) => impacts.add(listener),
    onLoad: (listener) => loads.add(listener),
    census() {
      const { leaves, pinned, errands } = parts.scene
      const all = [...leaves.values()]
      const standIns = all.filter(({ entity }) => entity === 0).length
      const awake = all.filter(({ isAwake }) => isAwake).length
      return { bodies: all.length - standIns, awake, standIns, pinned: pinned.size, waiting: errands.size }
    },
    save() {
      open()
      return saveScene(parts)
    },
    load(saved) {
      const old = open()
      parts.scene = loadScene(parts, saved, name)
      if (parts.scene === old) return
      old.world.free()
      loads.tellOrThrow()
    },
  }
}
