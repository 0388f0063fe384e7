// The other players, and everyone's name tags. A name is only ever painted, so it can't be taken for markup.
import { createView } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import type { Client } from '../../online/client'
import { Avatar, RANGE } from '../../sim/online'
import { cssOf, PLAYER_COLOR, TRAVELLER_COLOR } from '../atlas/colors'
import { INK } from '../atlas/pen'
import type { Place, Rig } from '../camera/rig'
import { SOLDIER } from '../models/people'
import type { Page } from '../page'

const CAPACITY = 1000
/** Tags are written for the nearest so many. */
const MOST_TAGS = 40

export function createTravellers({ replica, player, scheduler }: Client, { rig, pen, scene, card }: Page) {
  const sight = createView()
  const figures = new Map<Reference, Place>()
  const troupe = scene.cast.createTroupe(replica.population, {
    kind: Avatar,
    capacity: CAPACITY,
    dress(figure) {
      // The player himself is drawn where he is predicted to be, among the people.
      const isOther = figure.reference !== replica.avatar
      Object.assign(figure, { model: SOLDIER, color: TRAVELLER_COLOR, scale: isOther ? 1.3 : 0, yaw: figure.heading })
      if (isOther) figures.set(figure.reference, { x: figure.x, z: figure.z })
    },
  })

  function paint({ view, distance }: Rig): void {
    figures.clear()
    troupe.crowd.update(Object.assign(sight, view, { near: 1, far: 2 * (distance + RANGE) }), scheduler.time.displayed)
    troupe.draw()
  }

  function tag(figure: Place, name: string, color: number): void {
    const at = pen.find(figure, 2.7)
    if (!at) return
    const { context } = pen
    const width = context.measureText(name).width + 14
    // Those who stand together have their tags one above another.
    const y = [12, 34, 56].map((lift) => at.y - lift).find((y) => pen.claim(at.x, y, width, 21))
    if (y === undefined) return
    context.beginPath()
    context.roundRect(at.x - width / 2, y - 10, width, 20, 10)
    Object.assign(context, { globalAlpha: 1, fillStyle: cssOf(color), strokeStyle: INK, lineWidth: 1 })
    context.fill()
    context.stroke()
    context.fillStyle = INK
    context.fillText(name, at.x, y)
  }

  function letter(): void {
    const gapOf = ({ x, z }: Place): number => Math.hypot(x - rig.focus.x, z - rig.focus.z)
    pen.setFont('700', 14)
    if (!card.isFighting()) tag(scene.people.avatar, player.name, PLAYER_COLOR)
    for (const [who, figure] of [...figures].sort(([, a], [, b]) => gapOf(a) - gapOf(b)).slice(0, MOST_TAGS))
      tag(figure, replica.inspect(who, Avatar)?.kept.Traveller.name ?? '', TRAVELLER_COLOR)
  }

  /** All whom the player perceives, on the screen or not. */
  const count = (): number => Math.max(replica.withinRadius(player, RANGE, new Float64Array(0), Avatar) - 1, 0)

  return { paint, letter, count }
}
