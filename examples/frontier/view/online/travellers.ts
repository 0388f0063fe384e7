// The other players, and everyone's name tags. A name is only ever painted, so it can't be taken for markup.
import { createView } from '@farfield/base'
import { Listed, type Reference } from '@farfield/collective'
import { columnsOf, createTable, Orientation, Position } from '@farfield/soa'
import type { Client } from '../../online/client'
import { Avatar, RANGE } from '../../sim/online'
import { cssOf, PLAYER_COLOR, TRAVELLER_COLOR } from '../atlas/colors'
import { INK } from '../atlas/pen'
import type { Rig } from '../camera/rig'
import { SOLDIER } from '../models/people'
import type { Page } from '../page'
import { type Figure, moveFigure } from '../scene/people'

const CAPACITY = 1000
/** Tags are written for the nearest so many. */
const MOST_TAGS = 40

export function createTravellers({ replica, player, scheduler }: Client, { stage, rig, pen, scene, card }: Page) {
  const table = createTable([Position, Orientation, Listed], { capacity: CAPACITY })
  const [position, listed] = [columnsOf(table, Position), columnsOf(table, Listed)]
  const soldiers = stage.copiesOf(SOLDIER, CAPACITY)
  const sight = createView()
  let figures = new Map<Reference, Figure>()

  function paint({ view, distance }: Rig, dt: number): void {
    const [time, before] = [scheduler.time.displayed, figures]
    figures = new Map()
    replica.list(Object.assign(sight, view, { near: 1, far: 2 * (distance + RANGE) }), time, table, Avatar)
    for (let row = 0; row < table.count; row++) {
      const [who, x, z] = [listed.reference[row] as Reference, position.x[row], position.z[row]]
      if (who === replica.avatar) continue
      const figure = before.get(who) ?? { x, z, yaw: 0, gait: 0, frame: 0 }
      figures.set(who, figure)
      moveFigure(figure, x, z, dt, figure.yaw, true)
      soldiers.put(x, 0.05, z, figure.yaw, 1.3, TRAVELLER_COLOR).pose(0.7 * figure.gait * Math.sin(time * 11), 0.9, 0)
    }
  }

  function tag(figure: Figure, name: string, color: number): void {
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
    const gapOf = ({ x, z }: Figure): number => Math.hypot(x - rig.focus.x, z - rig.focus.z)
    pen.setFont('700', 14)
    if (!card.isFighting()) tag(scene.people.avatar, player.name, PLAYER_COLOR)
    for (const [who, figure] of [...figures].sort(([, a], [, b]) => gapOf(a) - gapOf(b)).slice(0, MOST_TAGS))
      tag(figure, replica.inspect(who, Avatar)?.kept.Traveller.name ?? '', TRAVELLER_COLOR)
  }

  /** All whom the player perceives, on the screen or not. */
  const count = (): number => Math.max(replica.withinRadius(player, RANGE, new Float64Array(0), Avatar) - 1, 0)

  return { paint, letter, count }
}
