// What a fight leaves in the air and on the ground. None of it needs to be an entity.
import type { Arena, Point } from '@farfield/base'
import type { Time } from '@farfield/scheduler'
import {
  addRow,
  columnsOf,
  createTable,
  defineComponent,
  field,
  integrate,
  Position,
  removeRow,
  type Table,
  Velocity,
} from '@farfield/soa'

export const Piece = defineComponent('Piece', {
  kind: field.enum(['fuselage', 'wing', 'pilot', 'burst', 'tracer', 'impact']),
  born: field.f64(),
  /** A number of its own, to vary how it looks. */
  variant: field.u32(),
})

export type PieceKind = (typeof Piece.fields.kind.options)[number]

/** By kind: the seconds that it lasts, the pull of gravity on it, and the share of its speed it loses in a second. */
export const LIFETIMES = [30, 30, 30, 2.2, 0.55, 2.5]
const GRAVITIES = [34, 22, 9, 0, 0, 0]
const DRAGS = [0.22, 0.6, 1.1, 0, 0, 0]

export interface Debris {
  readonly pieces: Table
  /** A position and a date are all that a wreck is. The oldest make way for new ones. */
  readonly wrecks: Table
  readonly counts: { added: number; crashes: number }
  add(kind: PieceKind, at: Point, velocity: Point, now: number): void
  update(time: Time): void
}

export function createDebris(arena: Arena): Debris {
  const pieces = createTable([Position, Velocity, Piece], { capacity: 2048, arena })
  const wrecks = createTable([Position, Piece], { capacity: 1024, arena })
  const position = columnsOf(pieces, Position)
  const velocity = columnsOf(pieces, Velocity)
  const { kind, born, variant } = columnsOf(pieces, Piece)
  const { codes } = Piece.fields.kind
  const counts = { added: 0, crashes: 0 }

  function crash(piece: number, now: number): void {
    const crashes = counts.crashes++
    const row = crashes < wrecks.capacity ? addRow(wrecks) : crashes % wrecks.capacity
    columnsOf(wrecks, Position).x[row] = position.x[piece]
    columnsOf(wrecks, Position).z[row] = position.z[piece]
    columnsOf(wrecks, Piece).born[row] = now
    columnsOf(wrecks, Piece).variant[row] = variant[piece]
  }

  return {
    pieces,
    wrecks,
    counts,
    add(name, at, speed, now) {
      if (pieces.count === pieces.capacity) return
      const row = addRow(pieces)
      position.x[row] = at.x
      position.y[row] = at.y
      position.z[row] = at.z
      velocity.x[row] = speed.x
      velocity.y[row] = speed.y
      velocity.z[row] = speed.z
      kind[row] = codes[name]
      born[row] = now
      variant[row] = counts.added++
    },
    update({ now, dt }) {
      for (let row = pieces.count - 1; row >= 0; row--) {
        const keeps = 1 - DRAGS[kind[row]] * dt
        velocity.x[row] *= keeps
        velocity.y[row] = velocity.y[row] * keeps - GRAVITIES[kind[row]] * dt
        velocity.z[row] *= keeps
        const hasLanded = position.y[row] < 0
        if (hasLanded && kind[row] === codes.fuselage) crash(row, now)
        if (hasLanded || now - born[row] > LIFETIMES[kind[row]]) removeRow(pieces, row)
      }
      integrate(pieces, dt)
    },
  }
}
