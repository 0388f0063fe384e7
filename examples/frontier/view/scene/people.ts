// Everyone who is near is one crowd, so it makes no difference who is an entity. The player and the fallen are its extras.
import { createView } from '@farfield/base'
import { Listed, type Reference } from '@farfield/collective'
import type { Figure, Marks } from '@farfield/crowd'
import { columnsOf } from '@farfield/soa'
import { MathUtils } from 'three'
import { AGES, Character, Person, Stance, TRADES } from '../../sim'
import { radiusOf } from '../../sim/battle/soldier'
import { PLAYER_COLOR } from '../atlas/colors'
import type { Parties, Party } from '../atlas/parties'
import type { Place, Rig } from '../camera/rig'
import { MAN, SOLDIER, THRONG, WOMAN } from '../models/people'
import type { Battle, Shown } from '../shown'
import type { Cast } from './cast'
import type { Cover } from './cover'
import type { Stage } from './stage'

export type People = ReturnType<typeof createPeople>

/** Within this, a collective is drawn as its people, or as one mark if each would be under so many pixels. */
const [END, MARK_PIXELS] = [2500, 5]
const DYES = [0xc8483c, 0x3f74b8, 0xe0a030, 0x8a56a0, 0xf0e6d0, 0x2f8f88, 0xd87850, 0x9a3c50]
const [YOUNG, FARMER] = [AGES.indexOf('young'), TRADES.indexOf('farmer')]
const [SECONDS_FALLEN, SECONDS_BETWEEN_FEINTS] = [40, 4]
/** Those who are far off are drawn larger than life, so that they still show. */
const FAR_SCALE = 1.5
const AVATAR = 0
/** In metres a second. Anyone slower is standing. */
const AMBLE = 0.4

function fight(figure: Figure, struckAt: number, hurtAt: number): void {
  figure.perform('strike', struckAt)
  figure.perform('flinch', hurtAt)
}

export function createPeople(stage: Stage, cover: Cover, cast: Cast, game: Shown, parties: Parties, avatar: Place) {
  const { population, world, player } = game
  const { time } = game.scheduler
  const stance = columnsOf(world, Stance)
  const sight = createView()
  /** By key, which counts up from the avatar's. */
  const fallen = new Map<number, Place & { yaw: number; color: number; scale: number; time: number }>()
  /** The colours of the living soldiers, by their figures' ids. */
  const soldiers = new Map<number, number>()
  let near = new Map<Reference, Party>()
  let engaged = new Map<Reference, Battle>()
  let falls = 0

  const troupe = cast.createTroupe(population, {
    kind: Person,
    capacity: 8000,
    components: [Character],
    skeletons: 8,
    marks: {
      pixels: MARK_PIXELS,
      chain: THRONG,
      dress({ reference, living }, id) {
        const { color, scale } = (troupe.crowd.marks as Marks).instances
        // A village has its houses to stand for it.
        scale.y[id] *= near.has(reference) ? FAR_SCALE : 0
        scale.x[id] = scale.z[id] = radiusOf(living)
        color[id] = near.get(reference)?.color ?? 0
      },
    },
    dress(figure) {
      soldiers.delete(figure.id)
      if (figure.row >= 0) dressListed(figure)
      else if (figure.key === AVATAR) dressAvatar(figure)
      else dressFallen(figure)
    },
    // Folded fighters die without an event, so the fallen are those who were in view and are no more.
    onLeave(id) {
      const { references, instances } = troupe.crowd
      const [x, z, color] = [instances.position.x[id], instances.position.z[id], soldiers.get(id)]
      if (color === undefined || !stage.sees(x, 0, z, -2) || population.inspect(references[id], Person)) return
      const yaw = 2 * Math.atan2(instances.orientation.y[id], instances.orientation.w[id])
      fallen.set(++falls, { x, z, yaw, color, scale: instances.scale[id], time: time.displayed })
      troupe.crowd.add(falls, x, 0, z)
    },
  })

  function dressListed(figure: Figure): void {
    const { row, x, z, phase, pace } = figure
    const { name, isWoman, age, trade } = columnsOf(troupe.crowd.table, Character)
    const party = near.get(columnsOf(troupe.crowd.table, Listed).group[row])
    const isSoldier = party?.kind === 'band'
    const height = (age[row] === YOUNG && !isSoldier ? 0.8 : 0.96) + 0.1 * phase
    figure.scale = height * MathUtils.lerp(FAR_SCALE, 1, stage.nearness(x, 0, z, 60, 400))
    figure.yaw = pace > AMBLE ? figure.heading : (party?.yaw ?? Number.NaN)
    figure.model = isSoldier ? SOLDIER : isWoman[row] ? WOMAN : MAN
    figure.color = isSoldier ? party.color : DYES[name[row] % DYES.length]
    if (isSoldier) dressSoldier(figure, engaged.get(party.reference))
    else if (pace < AMBLE && !party && trade[row] === FARMER) figure.clip = isWoman[row] ? 'gather' : 'hoe'
    else if (pace < AMBLE && !party && isWoman[row]) figure.clip = 'hawk'
  }

  function dressSoldier(figure: Figure, battle?: Battle): void {
    const { id, entity, x, z, phase } = figure
    soldiers.set(id, figure.color)
    if (!battle) return
    if (figure.pace < AMBLE) figure.clip = 'guard'
    if (entity > 0 && stance.isFighting[entity]) {
      figure.yaw = Math.atan2(-stance.facingX[entity], -stance.facingZ[entity])
      fight(figure, stance.struckAt[entity], stance.hurtAt[entity])
      return
    }
    // The blows of those who are folded are only dice, so they swing to a beat of their own.
    const beat = Math.floor(time.displayed / SECONDS_BETWEEN_FEINTS + phase) - phase
    figure.yaw = Math.atan2(x - battle.position.x, z - battle.position.z)
    figure.perform('strike', beat * SECONDS_BETWEEN_FEINTS)
  }

  function dressAvatar(figure: Figure): void {
    const { struckAt, hurtAt, downUntil } = game.fighting.champion
    Object.assign(figure, { model: SOLDIER, color: PLAYER_COLOR, scale: 1.3 })
    if (figure.pace < AMBLE && time.displayed - Math.max(struckAt, hurtAt) < 5) figure.clip = 'guard'
    if (time.displayed < downUntil) Object.assign(figure, { clip: 'fall', startedAt: hurtAt })
    else fight(figure, struckAt, hurtAt)
  }

  function dressFallen(figure: Figure): void {
    const { time: startedAt = 0, yaw, color, scale } = fallen.get(figure.key) ?? {}
    Object.assign(figure, { model: SOLDIER, clip: 'fall', startedAt, yaw, color, scale })
    figure.y = -Math.max(0, time.displayed - startedAt - SECONDS_FALLEN + 4) / 6
  }

  function update(): void {
    troupe.crowd.add(AVATAR, avatar.x, 0, avatar.z)
    for (const [key, { x, z, time: since }] of fallen) {
      if (time.displayed - since < SECONDS_FALLEN) troupe.crowd.add(key, x, 0, z)
      else fallen.delete(key)
    }
    troupe.crowd.update(sight, time.displayed, undefined, cover.people)
  }

  /** Returns how many figures it drew. */
  function draw({ view, distance }: Rig, dt: number, battles: Map<Reference, Battle>): number {
    const ease = Math.hypot(player.x - avatar.x, player.z - avatar.z) > 20 ? 1 : Math.min(1, 14 * dt)
    for (const axis of ['x', 'z'] as const) avatar[axis] += (player[axis] - avatar[axis]) * ease
    if (distance > END) return 0
    near = new Map(parties.near.map((party) => [party.reference, party]))
    engaged = battles
    Object.assign(sight, view, { near: 1, far: END })
    update()
    troupe.draw()
    return troupe.crowd.models.reduce((sum, { list }) => sum + list.count, 0)
  }

  /** Everyone who was last drawn, and where. */
  function* shown(): Iterable<[Reference, Place]> {
    const { models, references, instances } = troupe.crowd
    for (const { list } of models)
      for (const id of Array.from({ length: list.count }, (_, i) => list.ids?.[i] ?? i))
        if (references[id] >= 0) yield [references[id], { x: instances.position.x[id], z: instances.position.z[id] }]
  }

  return { draw, shown, avatar }
}
