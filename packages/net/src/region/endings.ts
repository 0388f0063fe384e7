// Something that has ended or gone home needs no trail, and its cradle may have its slot again.
import type { SavedValue } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import { blankState, DEAD, HOME, PRESENT, RETIRED } from '@farfield/collective/sharing'
import type { Parts } from './parts'
import type { Router } from './routing'

export class Endings {
  constructor(
    private readonly parts: Parts,
    private readonly router: Router,
    private readonly onChange: (thing: Reference) => void,
  ) {}

  /** For something that it has adopted, and that has changed. */
  review(thing: Reference): void {
    const { basis, chart, mail, mirror, pages, server } = this.parts
    const { sharing } = basis
    const cradle = sharing.cradleOf(thing)
    const isCradled = cradle >= 0 && sharing.owns(cradle)
    const { fate, parent } = sharing.describe(thing)
    const isHome = fate === PRESENT && isCradled && parent === HOME
    // Until those who were born in it have ended too, they are found through it.
    if (fate === PRESENT ? !isHome : !isCradled && sharing.contentsOf(thing).claims.length > 0) return
    const visited = chart.adopted.get(thing) ?? []
    const isOwed = cradle >= 0 && !isCradled
    if (isOwed) sharing.transfer([thing], -1)
    chart.forget(thing)
    if (isOwed) {
      this.router.send(
        cradle,
        { type: 'ended', leaf: chart.textOf(thing), fate: fate === DEAD ? DEAD : RETIRED },
        false,
      )
      mirror.orphan(thing)
      server.items.stirAll(thing)
    }
    for (const region of visited) mail.write(region, { type: 'forget', thing: chart.textOf(thing), isCradled })
    pages.remove(thing)
    if (cradle >= 0) this.onChange(cradle)
  }

  /** At the owner of its cradle. */
  openEnded(head: SavedValue): void {
    const { basis, chart, mirror } = this.parts
    const { sharing, scheduler } = basis
    const leaf = sharing.referenceTo(head.get('leaf').text())
    chart.forget(leaf)
    mirror.evictOwned()
    mirror.evict(leaf)
    sharing.put(
      { ...blankState(leaf, sharing.kindOf(leaf)), fate: head.get('fate').integer(DEAD, RETIRED) },
      scheduler.time.now,
    )
    sharing.transfer([leaf], 1)
    this.onChange(leaf)
  }

  openForget(head: SavedValue, step: number): void {
    const { basis, chart, mirror } = this.parts
    const { sharing } = basis
    const thing = sharing.referenceTo(head.get('thing').text())
    const [trail, cradle] = [chart.trails.get(thing), sharing.cradleOf(thing)]
    // It may have come this way again since, and the owner of a cradle waits to be told how its leaf ended.
    if (!trail || trail.step > step || (cradle >= 0 && sharing.owns(cradle) && !head.get('isCradled').flag())) return
    chart.forget(thing)
    if (!sharing.owns(thing)) return
    // The ghosts of those who were born in it would otherwise live on as its own.
    mirror.evictOwned()
    if (sharing.hasRecord(thing)) mirror.evict(thing)
    this.onChange(thing)
  }
}
