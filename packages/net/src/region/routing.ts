// Letters for a thing follow the trails that it has left. Each hop is a letter behind the one that took the thing, so it
// can't overtake that.
import { FarfieldError, type Json, type Point, type SavedValue } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import type { Letter as Sent } from '@farfield/collective/sharing'
import { checkValues } from '../definitions/arguments'
import type { Request } from '../host/connection'
import type { Requester } from '../host/host'
import { noticeOf, type Seat } from '../host/seat'
import type { Parts } from './parts'

export class Router {
  constructor(private readonly parts: Parts) {}

  /** The next region to ask. It is this one for whatever it owns, or would if that hadn't ended. */
  nextHop(thing: Reference): string {
    const { chart, basis } = this.parts
    const { sharing } = basis
    for (let each = thing; ; each = sharing.cradleOf(each)) {
      if (chart.adopted.has(each)) return chart.name
      const trail = chart.trails.get(each)
      if (trail) return trail.to
      if (sharing.cradleOf(each) >= 0) continue
      const birthplace = sharing.birthplaceOf(each)
      const owner = birthplace ? chart.ownerAt(birthplace) : chart.map.regions[sharing.numberOf(each) % chart.most]
      if (owner !== undefined) return owner
      throw new FarfieldError(`${chart.textOf(each)} was made by a region that this map lacks.`)
    }
  }

  /** Returns false, and sends nothing, if the target is here. Whoever has just spoken of a ghost is the best first guess. */
  send(target: Reference, head: Record<string, Json>, isFirstHop = true): boolean {
    const { chart, mail, mirror, server } = this.parts
    const next = this.nextHop(target)
    if (next === chart.name) return false
    const ghost = isFirstHop ? mirror.ghosts.get(target) : null
    mail.write(ghost && !ghost.held.isAbsent ? ghost.source.name : next, { ...head, target: chart.textOf(target) })
    if (head.type === 'effect' || head.type === 'action') server.metrics.forwarded++
    return true
  }

  sendEffect({ reference, effect, data }: Sent): void {
    this.send(reference, { type: 'effect', effect: effect.name, data: data as Json })
  }

  sendAction({ id, avatar, position }: Seat, { name, target, args }: Request): boolean {
    const actor = { id, avatar: this.parts.chart.textOf(avatar), position: [position.x, position.y, position.z] }
    return target >= 0 && this.send(target, { type: 'action', name, args, actor })
  }

  /** Passes a letter on, or returns its target if that is here. */
  relay(head: SavedValue): Reference | null {
    const target = this.parts.basis.sharing.referenceTo(head.get('target').text())
    return this.send(target, head.value as Record<string, Json>, false) ? null : target
  }

  openEffect(target: Reference, head: SavedValue): void {
    const { sharing } = this.parts.basis
    const effect = sharing.effectFor(target, head.get('effect').text())
    if (!effect)
      throw new FarfieldError(
        `This game has no effect ${head.get('effect').text()}, which was sent to ${head.get('target').text()}.`,
      )
    sharing.applyNow({ reference: target, effect, data: head.get('data').value })
  }

  openAction(target: Reference, head: SavedValue): void {
    const { server, basis } = this.parts
    const name = head.get('name').text()
    const actor = head.get('actor')
    const [x, y, z] = actor
      .get('position')
      .list(3)
      .map((each) => each.number())
    const [id, avatar] = [actor.get('id').text(), basis.sharing.referenceTo(actor.get('avatar').text())]
    if (!Object.hasOwn(basis.protocol.actions, name)) throw new FarfieldError(`This game has no action "${name}".`)
    const args = checkValues(basis.protocol.actions[name].args, head.get('args').value as Record<string, unknown>)
    // It may have ended while the letter was on its way.
    if (basis.population.inspect(target) || basis.population.group(target))
      server.perform(server.seats.get(id) ?? this.visitor(id, avatar, { x, y, z }), { name, target, args })
  }

  openNotice(head: SavedValue): void {
    this.parts.server.notify(head.get('id').text(), noticeOf(head.get('name').text(), head.get('data').value as Json))
  }

  private visitor(id: string, avatar: Reference, position: Point): Requester {
    const tell = (name: string, data: Json = null): void => {
      const notice = noticeOf(name, data)
      if (!this.send(avatar, { type: 'notice', id, name, data })) this.parts.server.notify(id, notice)
    }
    return { id, avatar, position, tell }
  }
}
