// The player's name, and how his connection stands.
import { element, show } from '../../../shared/page'
import type { Client } from '../../online/client'
import { LONGEST_NAME } from '../../sim/online'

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

  function describe(others: number): string {
    if (replica.status === 'connecting') return 'Reconnecting…'
    if (replica.refusal) return replica.refusal
    const company = others === 0 ? 'alone' : others === 1 ? 'with 1 other' : `with ${others} others`
    return hasRegions ? `In the ${replica.region}, ${company}` : `Online, ${company}`
  }

  return (others: number): void => {
    status.dataset.status = replica.status
    show(status, describe(others))
    if (document.activeElement !== field && field.value !== player.name) field.value = player.name
  }
}
