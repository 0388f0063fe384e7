// The orders of a player who has the land to himself.
import { checkInteger, checkNumber, FarfieldError, type Point } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import type { Living } from '@farfield/living'
import { type Chronicle, follow } from './chronicle'
import { burnGranary, createDeeds, type Meeting } from './deeds'
import type { Atlas } from './kinds'
import { nameOfVillage } from './land/names'
import { Person } from './people'

export type Command =
  { type: Meeting; person: Reference } | { type: 'burn' | 'march'; village: number } | { type: 'go'; to: Point }

export interface Player {
  x: number
  y: number
  z: number
  /** The way that he is walking, no longer than 1. */
  walk: { x: number; z: number }
  isStriking: boolean
  coins: number
  band: Reference
  /** The answer to the last command. */
  reply: string
}

export function createCommands(atlas: Atlas, living: Living, player: Player, chronicle: Chronicle) {
  const { land, Village } = atlas
  const { meet, raiseAlarm, order } = createDeeds(atlas, living)

  // Effects wait for the next step, so the coins are counted as they leave the purse.
  living.population.onEffect((before, kept) => {
    player.coins += kept.Memory.stolen - before.kept.Memory.stolen
  }, Person)

  function pay(coins: number): void {
    player.coins -= coins
  }

  function burn(number: number): string {
    const village = atlas.referenceOf(number)
    follow(chronicle, village)
    const answer = raiseAlarm(number)
    living.change(village, Village, ({ kept }) => burnGranary(kept))
    return answer
  }

  return function obey(command: Command): string {
    switch (command.type) {
      case 'talk':
      case 'rob':
      case 'recruit':
        return meet({ ...player, pay }, command.type, command.person)
      case 'burn':
      case 'march': {
        const number = checkInteger("A command's village", command.village, 0, land.cells - 1)
        if (land.people[number] === 0) return 'There is no village there.'
        return command.type === 'burn' ? burn(number) : order(player.band, number)
      }
      case 'go':
        Object.assign(player, {
          x: checkNumber('The x to go to', command.to?.x),
          z: checkNumber('The z to go to', command.to?.z),
        })
        return `You come to ${nameOfVillage(land, land.cellAt(player))}.`
      default:
        throw new FarfieldError(
          `There is no command "${(command as Command).type}". Use talk, rob, recruit, burn, march or go.`,
        )
    }
  }
}
