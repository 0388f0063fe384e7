// One crowd draws everyone, so it makes no difference who is an entity. The spy and the stall keepers are its extras.
import type { View } from '@farfield/base'
import type { Skeleton } from '@farfield/base/rig'
import { createCrowd, type Figure } from '@farfield/crowd'
import { columnsOf } from '@farfield/soa'
import type { Renderer } from '@farfield/webgl2'
import { Batch } from '../../shared/batch'
import { GAITS, glanceOf, turnHead, WALKING_SPEED } from '../../shared/humanoid'
import type { Game } from '../sim'
import { Character, Person } from '../sim/crowd'
import { SUSPICION_TO_SPOT } from '../sim/tail'
import { BODIES, bodyOf, DYES, MARKER, SHADOW, SPY } from './models'
import type { Keeper } from './stalls'

const CAPACITY = 4096
const SPY_KEY = 0
/** In metres from the spy: how near people are when they look at him, and when a keeper starts back. */
const [NOTICE, STARTLE] = [4.5, 1.3]
const { fields } = Character
const dyes = fields.dye.options.map((name) => DYES[name])
const markers = new Batch(MARKER, CAPACITY, { isLit: false })
const shadows = new Batch(SHADOW, CAPACITY, { isLit: false, opacity: 0.3 })

export function createPeoplePainter(game: Game) {
  const { time } = game.scheduler
  const crowd = createCrowd(game.population, {
    chain: BODIES,
    kind: Person,
    capacity: CAPACITY,
    components: [Character],
    // `bumps` is one more than were known in the last frame, and so 0 for someone who has just come into view.
    columns: ['bumps', 'upsetUntil'],
    gaits: GAITS,
    pixels: 1.5,
    skeletons: 24,
    dress(figure) {
      figure.y = 0
      if (figure.row >= 0) dressShopper(figure)
      else if (figure.key === SPY_KEY) dressSpy(figure)
      else dressKeeper(figure, keepers.get(figure.key) as Keeper)
      if (gapOf(figure.x, figure.z) < 28) shadows.add(figure.x - 0.12, 0.03, figure.z - 0.1, figure.scale, 0x402410)
    },
  })
  const { dress, dye, headwear, height, bumps } = columnsOf(crowd.table, Character)
  const spy = { x: 0, z: 0 }
  const gapOf = (x: number, z: number): number => Math.hypot(x - spy.x, z - spy.z)
  let keepers = new Map<number, Keeper>()

  /** Plays a clip through once when someone is provoked, and returns whether it is playing. */
  function react(figure: Figure, clip: string, seconds: number, isProvoked: boolean): boolean {
    const { upsetUntil } = crowd.columns
    if (isProvoked && time.displayed >= upsetUntil[figure.id]) upsetUntil[figure.id] = time.displayed + seconds
    if (time.displayed >= upsetUntil[figure.id]) return false
    figure.clip = clip
    figure.startedAt = upsetUntil[figure.id] - seconds
    return true
  }

  function dressShopper(figure: Figure): void {
    const { id, row, x, z } = figure
    const isQuarry = figure.reference === game.quarry
    figure.model = bodyOf(dress[row], headwear[row])
    figure.color = dyes[dye[row]]
    figure.scale = height[row] / 175
    const isBumped = crowd.columns.bumps[id] > 0 && crowd.columns.bumps[id] <= bumps[row]
    crowd.columns.bumps[id] = bumps[row] + 1
    if (react(figure, 'protest', 2, isBumped || (isQuarry && game.tail.suspicion > SUSPICION_TO_SPOT)))
      figure.speed = Math.min(figure.pace / (WALKING_SPEED * figure.scale), 1.5)
    const spin = 2 * time.displayed
    if (isQuarry) markers.add(x, 2.35 + 0.1 * Math.sin(2 * spin), z, 1.3, 0xff30d0).turn(spin)
    else if (bumps[row] > 0) markers.add(x, 2.15 * figure.scale, z, 0.55, 0x20e8ff).turn(spin)
  }

  function dressSpy(figure: Figure): void {
    Object.assign(figure, { model: SPY, color: 0x34343f, scale: 1.05 })
    if (game.spy.vx === 0 && game.spy.vz === 0) figure.yaw = game.spy.yaw
  }

  function dressKeeper(figure: Figure, { yaw, color }: Keeper): void {
    const { codes } = fields.headwear
    const gap = gapOf(figure.x, figure.z)
    figure.model = bodyOf(Math.floor(figure.phase * 2), figure.key % 3 ? codes.turban : codes.fez)
    figure.color = color
    // They sort their wares, and turn to the street now and then, and for anyone who stops.
    const isHawking = gap < NOTICE - 1 || (time.displayed / 17 + figure.phase) % 1 < 0.4
    figure.clip = isHawking ? 'hawk' : 'sort'
    figure.yaw = isHawking ? yaw : yaw + Math.PI
    react(figure, 'flinch', 0.6, gap < STARTLE && game.spy.isRunning)
  }

  function onSkeleton(skeleton: Skeleton, id: number): void {
    const { position, orientation } = crowd.instances
    const [x, z] = [position.x[id], position.z[id]]
    const bearing = Math.atan2(x - spy.x, z - spy.z) - 2 * Math.atan2(orientation.y[id], orientation.w[id])
    const share = Math.min(Math.max((NOTICE - gapOf(x, z)) / 1.5, 0), 1)
    if (crowd.references[id] !== -1 - SPY_KEY) turnHead(skeleton, share * glanceOf(bearing))
  }

  return {
    draw(renderer: Renderer, view: View, shown: { x: number; z: number }, atStalls: Map<number, Keeper>): void {
      Object.assign(spy, shown)
      keepers = atStalls
      crowd.add(SPY_KEY, spy.x, 0, spy.z)
      for (const [key, { x, z }] of keepers) crowd.add(key, x, 0, z)
      crowd.update(view, time.displayed)
      for (const { chain, list } of crowd.models) renderer.draw(chain, crowd.instances, list, { onSkeleton })
      markers.flush(renderer)
      shadows.flush(renderer)
    },
    dispose: crowd.dispose,
  }
}
