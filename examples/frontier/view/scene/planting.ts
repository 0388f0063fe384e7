// Where each tree, hedge bush and tuft grows. Each spot of a grid is asked once, and may have nothing.
import { MathUtils } from 'three'
import type { Land } from '../../sim'
import { lanesOf } from '../../sim/land/plan'
import { cloudAt, hashOf } from './noise'
import { PLOT, plotAt, type Terrain } from './terrain'

export interface Plant {
  x: number
  y: number
  z: number
  yaw: number
  scale: number
  color: number
  sort: 'oak' | 'pine' | 'bush' | 'grass' | 'wheat'
  /** The village whose land it is on. */
  cell: number
}

/** `roll` is from 0 to 1. */
export type Planter = (x: number, z: number, roll: number) => Plant | undefined

const LEAVES = [0x6c9c44, 0x5a8e42, 0x84aa48, 0x4f8444, 0x74a048, 0x9cb04a, 0x62944a, 0xb8a848]
const NEEDLES = [0x3f7450, 0x4a7e50]
const FLOWERS = [0xfff8e8, 0xffd850, 0xf07060]

const pickBy = (roll: number, colors: number[]): number =>
  colors[Math.floor(hashOf(1e6 * roll, 0) ** 2 * colors.length)]
const toHedge = (x: number, z: number): number =>
  PLOT * Math.min(...plotAt(x, z).map((line) => Math.abs(line - Math.round(line))))

export function createPlanters(land: Land, terrain: Terrain): Record<'tree' | 'hedge' | 'tuft', Planter> {
  /** Where a place lies in its village: past the houses' end, and along and across the nearest lane. */
  function situate(x: number, z: number) {
    const cell = land.cellAt({ x, y: 0, z })
    if (land.people[cell] === 0) return { cell, out: 1e4, beyond: 1e4, along: 1e4, aside: 1e4, isTilled: false }
    const site = land.siteOf(cell)
    const [dx, dz] = [x - site.x, z - site.z]
    const lane = lanesOf(land, cell).reduce((a, b) => (a.x * dx + a.z * dz > b.x * dx + b.z * dz ? a : b))
    const [along, aside] = [lane.x * dx + lane.z * dz - lane.firstField, Math.abs(lane.z * dx - lane.x * dz)]
    const out = Math.hypot(dx, dz)
    return { cell, out, beyond: out - lane.firstField, along, aside, isTilled: aside < 52 && along < 116 }
  }

  function grow(x: number, z: number, roll: number, cell: number, sort: Plant['sort'], scale: number, color: number) {
    const altitude = terrain.altitudeAt(x, z)
    if (altitude < 0.004 || altitude > 0.59 || terrain.bankAt(x, z) < 2 * scale) return undefined
    return { x, y: terrain.heightAt(x, z), z, yaw: 999 * roll, scale, color, sort, cell }
  }

  return {
    tree(x, z, roll) {
      const wood = terrain.woodAt(x, z)
      const isInLine = roll < 1.3 * cloudAt(x / 900, z / 900) && (toHedge(x, z) < 4 || terrain.bankAt(x, z) < 24)
      if (wood < 0 && !isInLine && roll > 0.3) return undefined
      const { cell, out, beyond, along, aside, isTilled } = situate(x, z)
      const isWood = wood > 1 - MathUtils.smoothstep(beyond, 70, 170)
      const isInOrchard = roll < 0.3 && aside > 19 && along < -16 && out > 36
      if (aside < 9 || !(beyond < 8 ? isInOrchard : !isTilled && (isWood || isInLine))) return undefined
      const isPine = isWood && cloudAt(x / 3000, z / 3000) + roll / 3 + terrain.altitudeAt(x, z) / 2 > 0.88
      const scale = (isWood ? 1.7 : 1.15) + 0.7 * hashOf(1e6 * roll, 1)
      return grow(x, z, roll, cell, isPine ? 'pine' : 'oak', scale, pickBy(roll, isPine ? NEEDLES : LEAVES))
    },

    hedge(x, z, roll) {
      if (toHedge(x, z) > 1.1 || terrain.altitudeAt(x, z) > 0.49 || terrain.bankAt(x, z) < 45) return undefined
      const { cell, beyond, aside, isTilled } = situate(x, z)
      // A hedge stops well short of a road, where armies meet.
      if (beyond < 12 || isTilled || aside < 16) return undefined
      return grow(x, z, roll, cell, 'bush', 1.2 + 0.9 * roll, pickBy(roll, LEAVES))
    },

    tuft(x, z, roll) {
      const { cell, out, along, aside } = situate(x, z)
      if (Math.abs(aside - 26) < 20.7 && Math.abs(along - 28) < 26.2)
        return grow(x, z, roll, cell, 'wheat', 0.8 + 0.25 * roll, roll < 0.5 ? 0xffe088 : 0xf0cc70)
      if (roll > 1.1 * cloudAt(x / 60, z / 60) - 0.3 || aside < 4.2 || out < 16) return undefined
      if (roll < 0.025) return grow(x, z, roll, cell, 'bush', 0.1, pickBy(roll, FLOWERS))
      return grow(x, z, roll, cell, 'grass', 0.2 + 0.6 * roll, roll < 0.12 ? 0xc0e07c : 0xa4cc6c)
    },
  }
}
