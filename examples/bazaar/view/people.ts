// Draws everyone from one listing, so it makes no difference who is an entity.
import type { View } from '@farfield/base'
import { Listed } from '@farfield/collective'
import { columnsOf, createTable, Orientation, Position } from '@farfield/soa'
import type { Renderer } from '@farfield/webgl2'
import { Batch } from '../../shared/batch'
import type { Game } from '../sim'
import { Character, Coins, Heap, Person } from '../sim/crowd'
import { COIN, DRESSES, DYES, HEAD, HEADWEAR, LIMB, MARKER, SHADOW, SPY_HAT } from './models'

const CAPACITY = 4096
const SKINS = [0xe8b88c, 0xc89060, 0xa06c44, 0x744a2c]
const SPY_CLOAK = 0x2a2a34
/** The metres within which people have arms and legs. */
const NEAR = 32

export function createPeoplePainter(): (
  renderer: Renderer,
  game: Game,
  view: View,
  spy: { x: number; z: number },
) => void {
  const people = createTable([Position, Orientation, Listed, Character], { capacity: CAPACITY })
  const heaps = createTable([Position, Orientation, Listed, Heap], { capacity: CAPACITY })
  const { fields } = Character
  const dresses = fields.dress.options.map((name) => new Batch(DRESSES[name], CAPACITY))
  const hats = fields.headwear.options.map((name) => new Batch(HEADWEAR[name], CAPACITY))
  const dyes = fields.dye.options.map((name) => DYES[name])
  const heads = new Batch(HEAD, CAPACITY)
  const limbs = new Batch(LIMB, CAPACITY)
  const spyHat = new Batch(SPY_HAT, 1)
  const coins = new Batch(COIN, CAPACITY, { isLit: false })
  const markers = new Batch(MARKER, CAPACITY, { isLit: false })
  const shadows = new Batch(SHADOW, CAPACITY, { isLit: false, opacity: 0.3 })
  const batches = [...dresses, ...hats, heads, limbs, spyHat, coins, markers, shadows]

  function addLimbs(x: number, z: number, yaw: number, scale: number, swing: number, sleeve: number): void {
    for (let side = -1; side <= 1; side += 2) {
      const dx = side * Math.cos(yaw) * scale
      const dz = -side * Math.sin(yaw) * scale
      limbs.add(x + 0.1 * dx, 0.78 * scale, z + 0.1 * dz, scale, 0x54402e).turn(yaw, side * swing)
      limbs.add(x + 0.26 * dx, 1.37 * scale, z + 0.26 * dz, 0.75 * scale, sleeve).turn(yaw, -side * swing, side * 0.15)
    }
    shadows.add(x - 0.12, 0.03, z - 0.1, scale, 0x402410)
  }

  function addCrowd({ population, quarry }: Game, view: View, time: number): void {
    population.list(view, time, people, Person)
    const position = columnsOf(people, Position)
    const orientation = columnsOf(people, Orientation)
    const { reference } = columnsOf(people, Listed)
    const { name, dress, dye, headwear, height, bumps } = columnsOf(people, Character)
    for (let row = 0; row < people.count; row++) {
      const x = position.x[row]
      const z = position.z[row]
      const yaw = 2 * Math.atan2(orientation.y[row], orientation.w[row])
      const scale = height[row] / 175
      const swing = (dress[row] === fields.dress.codes.robe ? 0.25 : 0.45) * Math.sin((time * 5.5) / scale + name[row])
      const bob = -0.07 * Math.abs(swing)
      dresses[dress[row]].add(x, bob, z, scale, dyes[dye[row]]).turn(yaw)
      heads.add(x, bob, z, scale, SKINS[name[row] % SKINS.length]).turn(yaw + Math.PI / 4)
      hats[headwear[row]].add(x, bob, z, scale).turn(yaw)
      if (Math.hypot(x - view.x, z - view.z) < NEAR) addLimbs(x, z, yaw, scale, swing, dyes[dye[row]])
      if (reference[row] === quarry) markers.add(x, 2.35 + 0.1 * Math.sin(time * 4), z, 1.3, 0xff30d0).turn(time * 2)
      else if (bumps[row] > 0) markers.add(x, 2.15 * scale, z, 0.55, 0x20e8ff).turn(time * 2)
    }
  }

  function addCoins({ population }: Game, view: View, time: number): void {
    population.list(view, time, heaps, Coins)
    const { x, z } = columnsOf(heaps, Position)
    for (let row = 0; row < heaps.count; row++) {
      for (let coin = 0; coin < columnsOf(heaps, Heap).coins[row]; coin++) {
        const [angle, spread] = [coin * 2.4, 0.22 * Math.sqrt(coin)]
        coins
          .add(x[row] + spread * Math.sin(angle), 0.16, z[row] + spread * Math.cos(angle), 1, 0xffc400)
          .turn(time * 4 + coin, 1.2)
      }
    }
  }

  return (renderer, game, view, { x, z }) => {
    const { displayed } = game.scheduler.time
    const { vx, vz, isRunning } = game.spy
    const isMoving = vx !== 0 || vz !== 0
    const yaw = isMoving ? Math.atan2(-vx, -vz) : game.spy.yaw
    addCrowd(game, view, displayed)
    addCoins(game, view, displayed)
    dresses[fields.dress.codes.robe].add(x, 0, z, 1.05, SPY_CLOAK).turn(yaw)
    heads.add(x, 0, z, 1.05, SKINS[1]).turn(yaw + Math.PI / 4)
    spyHat.add(x, 0, z, 1.05).turn(yaw)
    addLimbs(x, z, yaw, 1.05, isMoving ? 0.4 * Math.sin(displayed * (isRunning ? 13 : 7)) : 0, SPY_CLOAK)
    for (const batch of batches) batch.flush(renderer)
  }
}
