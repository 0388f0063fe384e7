import { checkNumber, checkRows } from '@farfield/base'
import { linkAdvance } from './advance'
import type { ColumnsOf, Component } from './component'
import { type QueryState, queryOf } from './query'
import { Clock, Position, PreviousPosition, Velocity } from './standard'
import { columnsOf, stateOf, type WorldOrTable } from './storage'
import { type World, WorldState } from './world'

type Positions = ColumnsOf<typeof Position>

/** Moves the rows that have `terms`. With a `Clock` among them, each moves from its own time. */
function createMover(owner: WorldOrTable, terms: Component[]): (out: Positions, time: number) => void {
  const state = stateOf(owner)
  const position = columnsOf(owner, Position)
  const velocity = columnsOf(owner, Velocity)
  const clock = terms.includes(Clock) ? columnsOf(owner, Clock).time : null
  const mask = state instanceof WorldState ? (queryOf(owner as World, terms) as QueryState).bits : null
  const advance = linkAdvance(state.arena)
  return (out, time) => {
    checkNumber('The time', time)
    checkRows(out, state.usedRows, state.rows)
    advance(out.x, position.x, velocity.x, clock, time, mask, state.usedRows)
    advance(out.y, position.y, velocity.y, clock, time, mask, state.usedRows)
    advance(out.z, position.z, velocity.z, clock, time, mask, state.usedRows)
  }
}

const createIntegrator = (owner: WorldOrTable) => createMover(owner, [Position, Velocity])
const createPredictor = (owner: WorldOrTable) => createMover(owner, [Position, Velocity, Clock])
const createRemembering = (world: World) => queryOf(world, [Position, PreviousPosition])

/** Adds velocity × dt to the position of every row of a table, or of every entity that has both. It runs on SIMD. */
export function integrate(owner: WorldOrTable, dt: number): void {
  stateOf(owner).once(createIntegrator, owner)(columnsOf(owner, Position), dt)
}

/**
 * Writes where each thing with a position, a velocity and a clock is at `time`, by row or entity id. This is how
 * to read or draw things that tick slowly. It is quickest when `out` is in the owner's arena.
 */
export function predictPositions(owner: WorldOrTable, time: number, out: Positions): void {
  stateOf(owner).once(createPredictor, owner)(out, time)
}

export function rememberPositions(world: World): void {
  const query = stateOf(world).once(createRemembering, world)
  const position = query.columns[0]
  const previous = query.columns[1]
  const ids = query.ids()
  for (let i = 0; i < ids.length; i++) {
    const entity = ids[i]
    previous.x[entity] = position.x[entity]
    previous.y[entity] = position.y[entity]
    previous.z[entity] = position.z[entity]
  }
}

/** Writes, by entity id, the point `blend` of the way from each `PreviousPosition` to its `Position`. */
export function interpolatePositions(world: World, blend: number, out: Positions): void {
  const state = stateOf(world)
  checkRows(out, state.usedRows, state.rows)
  const query = state.once(createRemembering, world)
  const position = query.columns[0]
  const ids = query.ids()
  for (let i = 0; i < ids.length; i++) {
    const entity = ids[i]
    const from = Number.isNaN(query.columns[1].x[entity]) ? position : query.columns[1]
    out.x[entity] = from.x[entity] + (position.x[entity] - from.x[entity]) * blend
    out.y[entity] = from.y[entity] + (position.y[entity] - from.y[entity]) * blend
    out.z[entity] = from.z[entity] + (position.z[entity] - from.z[entity]) * blend
  }
}
