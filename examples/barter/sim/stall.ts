import { alongPath, defineEffect, defineLeaf, type KeptOf, type Population, type Snapshot } from '@farfield/collective'
import { drawFrom, seedOf, uniform } from '@farfield/memento'
import { defineComponent, field } from '@farfield/soa'

/** `stock` is the merchant's, and `carried` is the player's. */
const Goods = defineComponent('Goods', { worth: field.u8(), stock: field.u8(), carried: field.u8() })
export const Ware = defineLeaf({ name: 'ware', radius: 0.3, kept: Goods })

export const sell = defineEffect(Ware, 'sell', (ware, quantity) => {
  ware.stock -= quantity
  ware.carried += quantity
})

/** A ware for each metre, from the player's end. Their references count up from 0. */
export const planCounter = (seed: number, size: number) =>
  alongPath(Ware, {
    count: size,
    points: [0, size].map((x) => ({ x, y: 0, z: 0 })),
    // Stored games count on what a seed puts on the counter, so these draws must never change.
    generate(_, ware) {
      const draw = drawFrom(seedOf(seed, ware))
      const [worth, stock] = [draw('worth').between(3, 13), draw('stock').between(6, 15)].map(Math.floor)
      return { kept: { worth, stock } }
    },
  })

export type Stall = ReturnType<typeof createStall>

/** Goods and coins. A quantity is positive if the player buys, and negative if the player sells. */
export function createStall(population: Population, seed: number, size: number) {
  const coins = { player: 120, merchant: 80 }
  const inspect = (ware: number) => population.inspect(ware, Ware) as Snapshot<KeptOf<typeof Ware>>
  const priceOf = (ware: number, day: number): number =>
    Math.round(inspect(ware).kept.worth * (0.6 + uniform(seedOf(seed, ware), day)))

  return {
    size,
    coins,
    inspect,
    priceOf,
    exchange(ware: number, quantity: number, cost: number): void {
      population.send(ware, sell, quantity)
      coins.player -= cost
      coins.merchant += cost
    },
    /** How many times over the seller has the goods and the buyer has the coins. */
    lotsOf(ware: number, quantity: number, day: number): number {
      const { stock, carried } = inspect(ware).kept
      const [goods, purse] = quantity > 0 ? [stock, coins.player] : [carried, coins.merchant]
      return Math.floor(Math.min(goods, purse / priceOf(ware, day)) / Math.abs(quantity))
    },
  }
}
