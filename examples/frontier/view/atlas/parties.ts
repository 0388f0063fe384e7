// Where the caravans, refugees and bands are. A slice of each roll is read in a frame, and those in view in every one.
import type { Reference } from '@farfield/collective'
import type { Roll } from '@farfield/living'
import { Band, Caravan, Refugees } from '../../sim'
import type { Rig } from '../camera/rig'
import type { Shown } from '../shown'
import { PLAYER_COLOR, REALM_COLORS } from './colors'

export interface Party {
  kind: 'caravan' | 'refugees' | 'band'
  reference: Reference
  x: number
  z: number
  yaw: number
  color: number
  living: number
}

export type Parties = ReturnType<typeof createParties>

const ROWS_A_FRAME = 1500
const COLORS = { caravan: 0xfff6e0, refugees: 0x6a3c28 }
/** From farther off than this, a party moves less than a pixel between two readings. */
export const CLOSE_RANGE = 40_000

export function createParties({ living, scheduler, player }: Shown) {
  const place = { x: 0, y: 0, z: 0 }
  const lists = ([Caravan, Refugees, Band] as const).map((kind) => ({ kind, rows: [] as Party[], next: 0 }))
  const near: Party[] = []

  function read(party: Party, roll: Roll, row: number): void {
    const reference = roll.referenceAt(row)
    const isSame = reference === party.reference
    party.reference = reference
    party.living = reference < 0 ? 0 : roll.living[row]
    if (party.living === 0) return
    roll.locate(row, scheduler.time.displayed, place)
    if (isSame && (place.x !== party.x || place.z !== party.z))
      party.yaw = Math.atan2(party.x - place.x, party.z - place.z)
    party.x = place.x
    party.z = place.z
    if (party.kind !== 'band') return
    const { Banner } = roll.kept as { Banner: { realm: ArrayLike<number> } }
    party.color = reference === player.band ? PLAYER_COLOR : REALM_COLORS[Banner.realm[row]]
  }

  function update({ focus, distance }: Rig): void {
    const reach = distance < CLOSE_RANGE ? 2500 + 1.5 * distance : 0
    near.length = 0
    for (const list of lists) {
      const [roll] = living.rollsOf<unknown>(list.kind)
      const kind = list.kind.name as Party['kind']
      if (!roll) continue
      for (let row = 0; row < roll.rows; row++) {
        list.rows[row] ??= {
          kind,
          reference: -1,
          x: 0,
          z: 0,
          yaw: 0,
          color: kind === 'band' ? 0 : COLORS[kind],
          living: 0,
        }
        const party = list.rows[row]
        const isNear = party.living > 0 && Math.abs(party.x - focus.x) < reach && Math.abs(party.z - focus.z) < reach
        if (isNear || (row >= list.next && row < list.next + ROWS_A_FRAME)) read(party, roll, row)
        if (isNear && party.living > 0) near.push(party)
      }
      list.next = list.next + ROWS_A_FRAME < roll.rows ? list.next + ROWS_A_FRAME : 0
    }
  }

  return { update, near, all: lists.map(({ rows }) => rows) }
}
