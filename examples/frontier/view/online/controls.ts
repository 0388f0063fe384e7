// Online the player is always on foot, and the camera follows him. To deal with something, he first goes to it.
import { element, tell } from '../../../shared/page'
import type { Client } from '../../online/client'
import { type Command, distanceOf, type Input, VILLAGE_RADIUS } from '../../sim'
import { EARSHOT } from '../../sim/online'
import type { Place, Target } from '../camera/rig'
import type { Page } from '../page'

/** The camera's distance from the player, and that from beyond which keys and taps are for the map. */
const [BEHIND, ALOFT] = [42, 450]
/** He walks to what is nearer than this, and rides to the rest. */
const LONGEST_WALK = 150

export function createControls(client: Client, { rig, steering, card, subjects, battles, pick }: Page) {
  const { land, player, replica } = client
  const self: Target = () => player
  const gapTo = (place: Place): number => distanceOf({ ...place, y: 0 }, player)
  /** What he will do once he is near enough. */
  let errand: { command: Command; place: Target; reach: number } | undefined
  let isSeekingBattle = false
  let last = { ...player }

  function follow(): void {
    if (!rig.follows(self)) rig.flyTo(self, rig.distance < ALOFT ? rig.distance : BEHIND)
  }

  function goTo(place: Place): void {
    if (gapTo(place) < LONGEST_WALK) steering.walkTo(place)
    else card.commands.push({ type: 'go', to: { x: place.x, y: 0, z: place.z + 4 } })
  }

  function nextCommand(): Command | undefined {
    const command = card.commands.shift()
    if (command?.type === 'go' && card.subject?.actions.includes('join')) {
      card.choose(subjects.avatar(card.subject))
      if (gapTo(command.to) < LONGEST_WALK) return void steering.walkTo(command.to)
    }
    if (command?.type === 'go' || command?.type === 'march') return command
    if (command && card.subject) {
      errand = { command, place: card.subject.place, reach: 0.8 * (command.type === 'burn' ? VILLAGE_RADIUS : EARSHOT) }
      tell('reply', '')
    }
    const place = errand?.place()
    if (!errand || !place) return undefined
    const gap = gapTo(place) - errand.reach
    const { command: due } = errand
    steering.walkTo(gap > 0 && gap < LONGEST_WALK ? place : undefined)
    if (gap <= 0 || gap >= LONGEST_WALK) errand = undefined
    if (gap > 0) tell('reply', errand ? 'You walk over.' : 'That is too far off. Go there first.')
    return gap > 0 ? undefined : due
  }

  card.goTo = (subject) => goTo(subject.place() ?? player)
  element('you').onclick = () => rig.flyTo(self, BEHIND)
  element('village').onclick = () => {
    const cell = land.cellAt(player)
    if (land.people[cell] > 0) card.choose(subjects.village(cell))
    else tell('hint', 'Nobody lives here.')
  }
  element('band').onclick = () => card.visit(subjects.party(player.band, 'band'))
  element('battle').onclick = () => {
    card.choose(undefined)
    replica.act('rideToBattle', -1)
    isSeekingBattle = true
  }
  Object.assign(rig.focus, player)
  // He starts out facing the border.
  Object.assign(rig, { distance: 4 * BEHIND, yaw: -Math.PI / 2 })
  rig.flyTo(self, BEHIND)

  return {
    tap(x: number, y: number): void {
      const subject = pick(x, y, rig.distance > ALOFT)
      card.choose(subject)
      errand = undefined
      if (!subject && rig.distance <= ALOFT) steering.walkTo(rig.placeAt(x, y))
    },

    read(dt: number): Input {
      if (steering.isKeyed()) errand = undefined
      const command = nextCommand()
      const moves = steering.read(dt, rig.distance <= ALOFT || rig.follows(self))
      const hasRidden = gapTo(last) > LONGEST_WALK / 2
      if (hasRidden) rig.flyTo(self, BEHIND)
      else if (moves.walk?.x || moves.walk?.z) follow()
      last = { ...player }
      const battle = isSeekingBattle && battles.all.find(({ position }) => gapTo(position) < LONGEST_WALK)
      if (battle) card.choose(subjects.battle(battle))
      isSeekingBattle &&= !card.subject
      return { ...moves, command }
    },
  }
}
