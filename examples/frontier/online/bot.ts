// A scripted player. It knows only what its replica shows, and asks for things as a page does.
import type { Point } from '@farfield/base'
import { drawFrom, seedOf } from '@farfield/memento'
import { type Command, distanceOf, Person } from '../sim'
import { borderOf, EARSHOT } from '../sim/online'
import type { Client } from './client'

const SECONDS_BETWEEN_DEEDS = 4
/** So many bots keep to the first village, to and fro over the border. The others ride about the land. */
const STAY_AT_HOME = 6
/** The most cells that one rides along each axis at a time. */
const LONGEST_RIDE = 6

/** Returns a function that plays one frame. */
export function createBot(client: Client, number: number): (dt: number) => void {
  const { land, home, replica, player } = client
  const isRover = number >= STAY_AT_HOME
  const near = new Float64Array(64)
  let goal: Point | undefined
  let wait = (number % 8) * (SECONDS_BETWEEN_DEEDS / 8)
  let turn = 0

  function decide(): Command | undefined {
    const draw = drawFrom(seedOf('bot', number, ++turn))
    const here = land.cellAt(player)
    const [across, down] = ['across', 'down'].map((key) => draw(key).integer(-LONGEST_RIDE, LONGEST_RIDE))
    const elsewhere = here + down * land.columns + across
    if (!goal || distanceOf(goal, player) < 2 || turn % 10 === 0) {
      const [site, { x, z }] = [land.siteOf(isRover ? here : home), draw('stroll').inDisc(30)]
      const isCrossing = !isRover && player.x < borderOf(land)
      goal = { x: isCrossing ? borderOf(land) + 40 + x : site.x + x, y: 0, z: site.z + z }
    }
    if (turn === 1) replica.act('rename', -1, { name: `Bot ${number + 1}` })
    const isRestless = here === home || draw('rides').chance(0.05)
    if (isRover && isRestless && land.people[elsewhere] > 0) {
      goal = undefined
      return { type: 'go', to: land.siteOf(elsewhere) }
    }
    if (turn % 30 === 3 && land.people[elsewhere] > 0) return { type: 'march', village: elsewhere }
    const count = Math.min(replica.withinRadius(player, EARSHOT / 2, near, Person), near.length)
    const person = count > 0 ? near[draw('whom').integer(0, count - 1)] : undefined
    // A village that is wronged shuns every player, so the first one is only talked to.
    if (here === home) return person === undefined ? undefined : { type: 'talk', person }
    if (draw('burns').chance(0.01)) return { type: 'burn', village: here }
    return person === undefined ? undefined : { type: draw('deed').pick(['talk', 'talk', 'rob', 'recruit']), person }
  }

  return (dt) => {
    if (replica.status === 'playing') wait -= dt
    const command = wait < 0 ? decide() : undefined
    if (wait < 0) wait = SECONDS_BETWEEN_DEEDS
    const walk = goal && distanceOf(goal, player) >= 2 ? { x: goal.x - player.x, z: goal.z - player.z } : undefined
    client.replies.length = 0
    client.step(dt, { walk, command })
  }
}
