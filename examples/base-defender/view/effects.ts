// Smoke, fire and tracers. No particle has state: each is a function of its source and the time.
import { type Instances, type View, writeBasis } from '@farfield/base'
import { columnsOf, Position, type Table, Velocity } from '@farfield/soa'
import type { Renderer } from '@farfield/webgl2'
import { Batch } from '../../shared/batch'
import type { Game } from '../sim'
import { LIFETIMES, Piece } from '../sim/debris'
import { Shell } from '../sim/turret'
import { BARREL, FUSELAGE, PARACHUTE, PUFF, STREAK, WING } from './models'

const WRECK_SMOULDERS = 14

export interface Smoke {
  /** Trails smoke behind a damaged aircraft. */
  trail(
    instances: Required<Pick<Instances, 'position' | 'orientation'>>,
    row: number,
    damage: number,
    time: number,
  ): void
}

/** Swells quickly and shrinks slowly, as `age` goes from 0 to 1. */
const billow = (age: number): number => Math.min(1, age * 7) * Math.sqrt(Math.max(0, 1 - age))

export function createEffects(): Smoke & { draw(renderer: Renderer, game: Game, view: View): void } {
  const puffs = new Batch(PUFF, 6000, { isLit: false, opacity: 0.34 })
  const flames = new Batch(PUFF, 1000, { isLit: false })
  const streaks = new Batch(STREAK, 1000, { isLit: false })
  const fuselages = new Batch(FUSELAGE, 1500)
  const wings = new Batch(WING, 500)
  const parachutes = new Batch(PARACHUTE, 500)
  const barrels = new Batch(BARREL, 2)
  const batches = [barrels, flames, streaks, fuselages, wings, parachutes, puffs]
  const basis = new Float64Array(9)
  const at = { x: 0, y: 0, z: 0, vx: 0, vy: 0, vz: 0 }

  function locate(table: Table, row: number, lag: number): void {
    const position = columnsOf(table, Position)
    const velocity = columnsOf(table, Velocity)
    at.vx = velocity.x[row]
    at.vy = velocity.y[row]
    at.vz = velocity.z[row]
    at.x = position.x[row] + at.vx * lag
    at.y = position.y[row] + at.vy * lag
    at.z = position.z[row] + at.vz * lag
  }

  const heading = (): number => Math.atan2(-at.vx, -at.vz)
  const climb = (): number => Math.atan2(at.vy, Math.hypot(at.vx, at.vz))

  function plume(seconds: number, count: number, size: number, color: number, time: number): void {
    for (let i = 0; i < count; i++) {
      const age = (i + (((time * count) / seconds) % 1)) / count
      const back = age * seconds
      puffs
        .add(at.x - at.vx * back, at.y - at.vy * back, at.z - at.vz * back, size * billow(age) * (0.6 + age), color)
        .turn(age * 9, age * 5)
    }
  }

  function explode(age: number, size: number, variant: number): void {
    if (age < 0.14)
      flames.add(at.x, at.y, at.z, size * 1.25 * billow(age / 0.14), age < 0.05 ? 0xfff4b8 : 0xff9a2e).turn(variant)
    for (let i = 0; i < 3; i++) {
      const [angle, spread] = [variant + i * 2.1, size * 0.5 * Math.sqrt(age)]
      puffs
        .add(
          at.x + Math.sin(angle) * spread,
          at.y + Math.cos(angle) * spread + age * 6,
          at.z,
          size * 0.6 * billow(age),
          0x3d3d42,
        )
        .turn(angle, age)
    }
  }

  function addPieces({ pieces }: Game['debris'], time: number, lag: number): void {
    const { kind, born, variant } = columnsOf(pieces, Piece)
    for (let row = 0; row < pieces.count; row++) {
      const age = Math.max(0, time - born[row])
      const name = Piece.fields.kind.options[kind[row]]
      locate(pieces, row, lag)
      if (name === 'fuselage') {
        fuselages.add(at.x, at.y, at.z, 1, 0x5c3630).turn(heading(), climb(), age * (2 + (variant[row] % 4)))
        flames.add(at.x, at.y, at.z, 2.6 + 0.7 * Math.sin(time * 31 + row), 0xffa030).turn(time * 9)
        plume(Math.min(age + 0.1, 1.1), 16, 4.4, 0x2e2e31, age)
      } else if (name === 'wing') wings.add(at.x, at.y, at.z, 1, 0xc4604c).turn(age * 7, age * 3, age * 5)
      else if (name === 'pilot')
        parachutes.add(at.x, at.y, at.z, Math.min(1, 0.3 + age * 0.6)).turn(variant[row], 0, 0.25 * Math.sin(age * 2))
      else if (name === 'tracer')
        streaks.add(at.x, at.y, at.z, Math.min(26, age * 700), 0xff8a5a).turn(heading(), climb())
      else explode(age / LIFETIMES[kind[row]], name === 'burst' ? 11 : 5, variant[row])
    }
  }

  function addWrecks({ wrecks }: Game['debris'], time: number): void {
    const position = columnsOf(wrecks, Position)
    const { born, variant } = columnsOf(wrecks, Piece)
    for (let row = 0; row < wrecks.count; row++) {
      const age = Math.max(0, time - born[row])
      Object.assign(at, { x: position.x[row], y: 1, z: position.z[row], vx: -3, vy: -13, vz: 0 })
      fuselages.add(at.x, 1, at.z, 1, 0x2c2826).turn(variant[row], -0.3, 0.4)
      if (age < 1.5) explode(age / 1.5, 15, variant[row])
      if (age < WRECK_SMOULDERS) plume(3, 8, 5.5 * billow(age / WRECK_SMOULDERS), 0x55555a, age)
    }
  }

  function addGuns({ shells, shots, lastShot }: Game['turret'], view: View, time: number, lag: number): void {
    const { fired } = columnsOf(shells, Shell)
    writeBasis(view, basis)
    for (let row = 0; row < shells.count; row++) {
      const age = time - fired[row]
      locate(shells, row, lag)
      // Shells leave the eye. Drawing them from a barrel, at first, lets the player see them go.
      const side = (Math.round(fired[row] * 12.5) % 2 ? 9 : -9) * Math.min(1, age * 9) * Math.exp(-age * 4)
      const drop = 1.3 * Math.abs(side)
      if (age > 0.02)
        streaks
          .add(
            at.x + basis[0] * side,
            at.y - drop,
            at.z + basis[2] * side,
            Math.min(age * 500, 40 + age * 28),
            0xffe27a,
          )
          .turn(heading(), climb())
    }
    const kick = Math.max(0, 1 - (time - lastShot) * 12)
    for (let side = -1; side <= 1; side += 2) {
      const hasFired = (shots & 1) * 2 - 1 === side
      const place = (batch: Batch, back: number, size: number, color?: number): void =>
        batch
          .add(
            view.x + basis[0] * side * 0.85 - basis[3] * 1.75 + basis[6] * back,
            view.y + basis[1] * side * 0.85 - basis[4] * 1.75 + basis[7] * back,
            view.z + basis[2] * side * 0.85 - basis[5] * 1.75 + basis[8] * back,
            size,
            color,
          )
          .orient(view)
      place(barrels, hasFired ? kick * 0.45 : 0, 1)
      if (hasFired && kick > 0.3) place(flames, -8.4, 0.42 * Math.min(kick, 1), 0xffd770)
    }
  }

  return {
    trail({ position, orientation }, row, damage, time) {
      writeBasis(
        { qx: orientation.x[row], qy: orientation.y[row], qz: orientation.z[row], qw: orientation.w[row] },
        basis,
      )
      Object.assign(at, { x: position.x[row], y: position.y[row], z: position.z[row] })
      Object.assign(at, { vx: -90 * basis[6], vy: -90 * basis[7], vz: -90 * basis[8] })
      plume(0.25 * damage, 4 * damage, 1.4 * damage, damage > 1 ? 0x45454a : 0xb4b4b8, time)
    },
    draw(renderer, game, view) {
      const { displayed, now } = game.scheduler.time
      addPieces(game.debris, displayed, displayed - now)
      addWrecks(game.debris, displayed)
      addGuns(game.turret, view, displayed, displayed - now)
      for (const batch of batches) batch.flush(renderer)
    },
  }
}
