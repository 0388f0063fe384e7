// The player's name, and how his connection stands.
import { element, show } from '../../../shared/page'
import type { Client } from '../../online/client'
import { LONGEST_NAME } from '../../sim/online'

/** The milliseconds without a connection that go unremarked. Crossing the border takes fewer. */
const GRACE = 1500

export function createStatus({ replica, player, land }: Client, hasRegions: boolean, askedName: string | null) {
  const [status, field] = [element('status'), element<HTMLInputElement>('called')]
  const rename = (name: string): void => replica.act('rename', -1, { name: name.slice(0, LONGEST_NAME) })
  field.maxLength = LONGEST_NAME
  field.onchange = () => {
    rename(field.value)
    field.blur()
  }
  if (askedName) rename(askedName)
  show('people', land.size)

  let heardAt = performance.now()
  const isLost = (): boolean => replica.status === 'refused' || performance.now() - heardAt > GRACE

  function describe(others: number): string {
    if (isLost()) return replica.refusal ?? 'Reconnecting…'
    const company = others === 0 ? 'alone' : others === 1 ? 'with 1 other' : `with ${others} others`
    return hasRegions ? `In the ${replica.region}, ${company}` : `Online, ${company}`
  }

  return (others: number): void => {
    if (replica.isConnected) heardAt = performance.now()
    status.classList.toggle('is-lost', isLost())
    show(status, describe(others))
    if (document.activeElement !== field && field.value !== player.name) field.value = player.name
  }
}
