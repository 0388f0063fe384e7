import type { Arena, SavedValue } from '@farfield/base'
import { drawFrom, seedOf, uniform } from '@farfield/memento'
import { addRow, columnsOf, createTable, defineComponent, field, spawn, type World } from '@farfield/soa'

const Ware = defineComponent('Ware', { seed: field.u32(), worth: field.u8(), stock: field.u8(), carried: field.u8() })
const Purse = defineComponent('Purse', { coins: field.u32() })

export type Stall = ReturnType<typeof createStall>

/** Goods and coins. A quantity is positive if the player buys, and negative if the player sells. */
export function createStall(world: World, arena: Arena, seed: number, size: number) {
  const table = createTable([Ware], { capacity: size, arena })
  for (let ware = 0; ware < size; ware++) {
    const wareSeed = seedOf(seed, ware)
    const draw = drawFrom(wareSeed)
    const [worth, stock] = [draw('worth').between(3, 13), draw('stock').between(6, 15)].map(Math.floor)
    addRow(table, Ware.with({ seed: wareSeed, worth, stock }))
  }
  const wares = columnsOf(table, Ware)
  const player = spawn(world, Purse.with({ coins: 120 }))
  const merchant = spawn(world, Purse.with({ coins: 80 }))
  const { coins } = columnsOf(world, Purse)
  const priceOf = (ware: number, day: number) => Math.round(wares.worth[ware] * (0.6 + uniform(wares.seed[ware], day)))

  function exchange(ware: number, quantity: number, cost: number): void {
    wares.stock[ware] -= quantity
    wares.carried[ware] += quantity
    coins[player] -= cost
    coins[merchant] += cost
  }

  return {
    size,
    wares,
    coins,
    player,
    merchant,
    priceOf,
    exchange,
    /** How many times over the seller has the goods and the buyer has the coins. */
    lotsOf(ware: number, quantity: number, day: number): number {
      const goods = quantity > 0 ? wares.stock[ware] : wares.carried[ware]
      const affordable = coins[quantity > 0 ? player : merchant] / priceOf(ware, day)
      return Math.floor(Math.min(goods, affordable) / Math.abs(quantity))
    },
    // The merchant has the rest, so no save can make or lose anything.
    save: () => ({ coins: coins[player], carried: [...wares.carried.subarray(0, size)] }),
    /** Checks a save, and returns the function that applies it. */
    read(saved: SavedValue): () => void {
      const purse = saved.get('coins').integer(0, coins[player] + coins[merchant])
      const counts = saved.get('carried').list(size)
      const carried = counts.map((count, ware) => count.integer(0, wares.stock[ware] + wares.carried[ware]))
      return () => {
        for (const [ware, count] of carried.entries()) exchange(ware, count - wares.carried[ware], 0)
        exchange(0, 0, coins[player] - purse)
      }
    },
  }
}
