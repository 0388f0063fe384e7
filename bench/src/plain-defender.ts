// Base defender with no level of detail: every aircraft is a plain bitecs entity that ticks at 50 Hz.
// It calls the game's own rules, and uses the same neighbour grid, so only the levels of detail differ.
import { createView, type Point, writeBasis } from '@farfield/base'
import { Listed } from '@farfield/collective'
import { seedOf } from '@farfield/memento'
import { columnsOf, createTable, Orientation, Position } from '@farfield/soa'
import { createGrid } from '@farfield/spatial'
import { addEntity, createWorld, entityExists, query, removeEntity } from 'bitecs'
import { createGame } from '../../examples/base-defender/sim'
import { Aircraft, Airframe, FULL_HEALTH, Squadron } from '../../examples/base-defender/sim/armada'
import { RE_FORMING } from '../../examples/base-defender/sim/re-forming'
import {
  alarm,
  bank,
  type Flock,
  firedBy,
  flak,
  hitsBase,
  NEIGHBOUR_RANGE,
  steer,
} from '../../examples/base-defender/sim/rules'
import { flySortie, type Sortie, SQUADRON_SIZE, TOP_SPEED } from '../../examples/base-defender/sim/sortie'
import { type Aim, createTurret, TURRET } from '../../examples/base-defender/sim/turret'

const DT = 0.02

const columns = <Name extends string, T>(names: Name[], create: () => T): Record<Name, T> =>
  Object.fromEntries(names.map((name) => [name, create()])) as Record<Name, T>

/** The same aircraft as in the game of that seed: each squadron's orders, and each aircraft's place and pilot. */
function muster(seed: number, size: number) {
  const { population } = createGame({ seed, size })
  const sorties: Sortie[] = []
  population.visit(Squadron, TURRET, 1e12, 0, ({ traits }) => sorties.push(traits))
  const table = createTable([Position, Orientation, Listed, Airframe], { capacity: size })
  population.list(createView({ projection: 'orthographic', extent: 1e12, near: -1e12, far: 1e12 }), 0, table)
  return { sorties, start: columnsOf(table, Position), pilots: columnsOf(table, Airframe).pilot }
}

export function createPlainDefender(seed: number, size: number) {
  const world = createWorld()
  const { sorties, start, pilots } = muster(seed, size)
  const [floats, doubles] = [() => new Float32Array(size + 1), () => new Float64Array(size + 1)]
  const position = { ...columns(['x', 'y', 'z'], doubles), radius: 0 }
  const offset = columns(['x', 'y', 'z'], doubles)
  const airframe = columns(['health', 'glass', 'lostWing'], floats)
  const flock: Flock = {
    here: position,
    grid: createGrid({ cellSize: 2 * NEIGHBOUR_RANGE, capacity: size + 1 }),
    found: new Uint32Array(256),
    deviation: columns(['x', 'y', 'z', 'vx', 'vy', 'vz'], doubles),
    orientation: columns(['x', 'y', 'z', 'w'], floats),
    dodge: columns(['x', 'y', 'z'], floats),
    pilot: new Uint32Array(size + 1),
  }
  const squadrons = sorties.map((sortie) => ({
    sortie,
    losses: 0,
    newcomers: 0,
    pose: { x: 0, y: 0, z: 0, qx: 0, qy: 0, qz: 0, qw: 1, radius: 0 },
    basis: new Float64Array(9),
  }))
  type Flying = (typeof squadrons)[0]
  const hosts = Uint32Array.from({ length: size + 1 }, (_, id) => (id - 1) / SQUADRON_SIZE)
  const squadronOf = (id: number) => squadrons[hosts[id]]
  /** When each squadron that has had losses next thinks of re-forming. */
  const turns = new Map<Flying, number>()
  /** For those that are flying over to another squadron: how far from their places they began, and when they arrive. */
  const transits = new Map<number, Point & { start: number; end: number }>()
  const time = { now: 0, dt: DT, steps: 0, blend: 0, displayed: 0, frameDt: DT, dropped: 0, isStalled: false }
  const totals = { kills: 0, baseDamage: 0, diceHits: 0 }
  const hits: number[] = []
  const turret = createTurret(seedOf(seed, 'turret'), {
    withinRadius({ x, y, z }: Point, radius, out) {
      const count = flock.grid.withinRadius(x, y, z, radius + Aircraft.radius, flock.found)
      for (let i = 0; i < count; i++) out[i] = flock.found[i]
      return count
    },
    hit: (id) => hits.push(id),
    threaten: (x, y, z) => alarm(flock, x, y, z),
    burst() {},
  })

  function advanceSquadrons(): void {
    for (const { sortie, pose, basis } of squadrons) {
      flySortie(sortie, time.now, pose)
      writeBasis(pose, basis)
    }
  }

  function place(id: number): void {
    const { deviation, orientation } = flock
    const { pose, basis } = squadronOf(id)
    const { x, y, z } = offset
    const squared =
      deviation.x[id] * deviation.x[id] + deviation.y[id] * deviation.y[id] + deviation.z[id] * deviation.z[id]
    if (squared > Aircraft.stray * Aircraft.stray) {
      for (const column of [deviation.x, deviation.y, deviation.z]) column[id] *= Aircraft.stray / Math.sqrt(squared)
    }
    position.x[id] = pose.x + basis[0] * x[id] + basis[3] * y[id] + basis[6] * z[id] + deviation.x[id]
    position.y[id] = pose.y + basis[1] * x[id] + basis[4] * y[id] + basis[7] * z[id] + deviation.y[id]
    position.z[id] = pose.z + basis[2] * x[id] + basis[5] * y[id] + basis[8] * z[id] + deviation.z[id]
    orientation.x[id] = pose.qx
    orientation.y[id] = pose.qy
    orientation.z[id] = pose.qz
    orientation.w[id] = pose.qw
  }

  function strike(id: number): void {
    const kept = {
      health: airframe.health[id],
      glass: airframe.glass[id],
      lostWing: airframe.lostWing[id],
      pilot: flock.pilot[id],
      isRaider: 0,
    }
    if (flak.apply(kept, 1) === 'dead') {
      removeEntity(world, id)
      squadronOf(id).losses++
      totals.kills++
      if (!turns.has(squadronOf(id))) turns.set(squadronOf(id), time.now + RE_FORMING.every)
    }
    for (const name of ['health', 'glass', 'lostWing'] as const) airframe[name][id] = kept[name]
  }

  function reForm(squadron: Flying): boolean {
    const { within, most, mergeBelow, sideOfGroup } = RE_FORMING
    const livingIn = ({ losses }: Flying): number => SQUADRON_SIZE - losses
    const gapTo = ({ pose }: Flying): number =>
      Math.hypot(pose.x - squadron.pose.x, pose.y - squadron.pose.y, pose.z - squadron.pose.z)
    const suits = (other: Flying): boolean =>
      other !== squadron &&
      gapTo(other) <= within &&
      livingIn(other) > 0 &&
      livingIn(other) + livingIn(squadron) <= most &&
      sideOfGroup({ traits: other.sortie }) === sideOfGroup({ traits: squadron.sortie })
    if (livingIn(squadron) >= mergeBelow || livingIn(squadron) === 0) return true
    const [host] = squadrons.filter(suits).sort((a, b) => gapTo(a) - gapTo(b))
    if (!host) return false
    for (const id of query(world, [position, airframe])) if (squadronOf(id) === squadron) send(id, host)
    host.losses -= livingIn(squadron)
    squadron.losses = SQUADRON_SIZE
    return true
  }

  function send(id: number, host: Flying): void {
    const from = { x: position.x[id], y: position.y[id], z: position.z[id] }
    const seat = RE_FORMING.place(host.newcomers++)
    for (const axis of ['x', 'y', 'z'] as const) offset[axis][id] = seat[axis]
    hosts[id] = squadrons.indexOf(host)
    place(id)
    const [x, y, z] = [from.x - position.x[id], from.y - position.y[id], from.z - position.z[id]]
    transits.set(id, { x, y, z, start: time.now, end: time.now + Math.hypot(x, y, z) / TOP_SPEED })
  }

  function flyOver(): void {
    for (const [id, transit] of transits) {
      const left = (transit.end - time.now) / (transit.end - transit.start)
      if (!(left > 0)) transits.delete(id)
      else for (const axis of ['x', 'y', 'z'] as const) position[axis][id] += transit[axis] * left
    }
  }

  advanceSquadrons()
  for (let row = 0; row < size; row++) {
    const id = addEntity(world, position, airframe)
    const { pose, basis } = squadronOf(id)
    const away = [start.x[row] - pose.x, start.y[row] - pose.y, start.z[row] - pose.z]
    Object.values(offset).forEach((column, axis) => {
      column[id] = away.reduce((sum, part, i) => sum + part * basis[axis * 3 + i], 0)
    })
    airframe.health[id] = FULL_HEALTH
    flock.pilot[id] = pilots[row]
    place(id)
  }
  flock.grid.build(position, size, query(world, [position, airframe]))

  function step(aim: Aim): void {
    time.now = ++time.steps / 50
    advanceSquadrons()
    const ids = query(world, [position, airframe])
    for (let i = 0; i < ids.length; i++) steer(flock, ids[i], DT, time.now)
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i]
      const { sortie, losses } = squadronOf(id)
      const pilot = flock.pilot[id]
      place(id)
      bank(flock, id, 1)
      const fired = firedBy(sortie, pilot, time.now)
      for (let shot = firedBy(sortie, pilot, time.now - DT); shot < fired; shot++)
        if (hitsBase(pilot, shot, losses)) totals.baseDamage++
    }
    flyOver()
    flock.grid.build(position, ids.length, ids)
    turret.update(aim, TURRET, time)
    for (const id of hits.splice(0)) if (entityExists(world, id)) strike(id)
    for (const [squadron, due] of turns) {
      if (due > time.now) continue
      if (reForm(squadron)) turns.delete(squadron)
      else turns.set(squadron, time.now + RE_FORMING.every)
    }
  }

  return { step, totals }
}
