// The latest of what happened, most of it unseen. A click goes there.
import { add, element } from '../../../shared/page'
import { type Entry, tell } from '../../sim'
import type { Shown } from '../shown'
import { dateOf } from './clock'

const SHOWN = 5

/** Chooses the player's own doings, and one entry of each sort before a second of any. The newest is at the top. */
function pick(entries: readonly Entry[]): Entry[] {
  const latest = entries.toReversed()
  const rivalsOf = (entry: Entry, at: number): number =>
    latest.slice(0, at).filter(({ what, isPlayers }) => what === entry.what && isPlayers === entry.isPlayers).length
  const ranks = new Map(latest.map((entry, at) => [entry, rivalsOf(entry, at) - (entry.isPlayers ? 0.5 : 0)]))
  const chosen = latest.toSorted((a, b) => (ranks.get(a) as number) - (ranks.get(b) as number)).slice(0, SHOWN)
  return latest.filter((entry) => chosen.includes(entry))
}

export function createChronicle({ chronicle, land }: Shown, visit: (entry: Entry) => void) {
  const [holder, list] = [element<HTMLDetailsElement>('chronicle'), element('entries')]
  const hasRoom = (): boolean => element('hud').clientWidth >= 1000 && element('hud').clientHeight >= 640
  let shown: Entry[] = []
  let age = 0
  holder.open = hasRoom()
  holder.ontoggle = () => {
    if (holder.open) refresh()
  }

  function refresh(): void {
    const picked = pick(chronicle.entries)
    age = 0
    if (picked.length === shown.length && picked.every((entry, i) => entry === shown[i])) return
    shown = picked
    list.replaceChildren()
    for (const entry of shown) {
      const button = add(add(list, 'li'), 'button', { type: 'button' })
      add(button, 'time', { textContent: dateOf(entry.time) })
      button.append(' ', tell(land, entry))
      button.onclick = () => {
        holder.open = hasRoom()
        visit(entry)
      }
    }
  }

  return (dt: number): void => {
    age += dt
    // It holds still under a mouse or the keyboard's focus, so that an entry can be read and chosen.
    const isRead = list.matches(':has(:focus-visible)') || (matchMedia('(hover)').matches && list.matches(':hover'))
    if (holder.open && age > (shown.length < SHOWN ? 0.2 : 4) && !isRead) refresh()
  }
}
