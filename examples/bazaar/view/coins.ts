import type { View } from '@farfield/base'
import { Listed } from '@farfield/collective'
import { columnsOf, createTable, Orientation, Position } from '@farfield/soa'
import type { Renderer } from '@farfield/webgl2'
import { Batch } from '../../shared/batch'
import type { Game } from '../sim'
import { Coins, Heap } from '../sim/crowd'
import { COIN } from './models'

const CAPACITY = 4096

export function createCoinPainter(): (renderer: Renderer, game: Game, view: View) => void {
  const heaps = createTable([Position, Orientation, Listed, Heap], { capacity: CAPACITY })
  const coins = new Batch(COIN, CAPACITY, { isLit: false })

  return (renderer, { population, scheduler }, view) => {
    const time = scheduler.time.displayed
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
    coins.flush(renderer)
  }
}
