// People step aside for the player, and those whom he has robbed keep well away. Only the live do, and it is never stored.
import { Deviation } from '@farfield/collective'
import { defineLadder } from '@farfield/lod'
import type { Due } from '@farfield/scheduler'
import { columnsOf, Position, type World } from '@farfield/soa'
import { Stance } from './battle/soldier'
import type { Player } from './commands'
import type { Land } from './land/land'
import { stepOutside } from './land/walls'
import { Memory } from './people'

/** Those who are farther from the camera than this are ticked less often. */
export const TICK_RATES = defineLadder({ axis: 'distance', finer: 'below', thresholds: [40] })
/** The metres that they would like to keep. */
const BERTH = 1.5
const WIDE_BERTH = 9

export function createShyness(world: World, land: Land, player: Player) {
  const [position, deviation] = [columnsOf(world, Position), columnsOf(world, Deviation)]
  const [memory, stance] = [columnsOf(world, Memory), columnsOf(world, Stance)]

  return function shy({ ids, elapsed, count }: Due): void {
    for (let i = 0; i < count; i++) {
      const id = ids[i]
      if (stance.isFighting[id] || stance.isOutOfPlace[id]) continue
      const [x, z] = [position.x[id] - player.x, position.z[id] - player.z]
      const gap = Math.sqrt(x * x + z * z) + 0.01
      let push = (Math.max((memory.stolen[id] > 0 ? WIDE_BERTH : BERTH) - gap, 0) * elapsed[i]) / gap
      if (push > 0 && stepOutside(land, { x: position.x[id] + x * push, y: 0, z: position.z[id] + z * push })) push = 0
      deviation.x[id] = (deviation.x[id] + x * push) / (1 + elapsed[i] / 2)
      deviation.z[id] = (deviation.z[id] + z * push) / (1 + elapsed[i] / 2)
    }
  }
}
