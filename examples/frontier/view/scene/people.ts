// Everyone who is near comes from one listing, so it makes no difference who is an entity.
import { createView } from '@farfield/base'
import { Listed, type Reference } from '@farfield/collective'
import { columnsOf, createTable, Orientation, Position } from '@farfield/soa'
import { AGES, Character, Person, Stance } from '../../sim'
import { PLAYER_COLOR } from '../atlas/colors'
import type { Parties, Party } from '../atlas/parties'
import type { Rig } from '../camera/rig'
import { MAN, PEG, SOLDIER, WOMAN } from '../models/people'
import type { Battle, Shown } from '../shown'
import { hashOf } from './noise'
import type { Stage } from './stage'

/** How someone looked in the last frame, from which the next is eased. */
export interface Figure {
  x: number
  z: number
  yaw: number
  /** From 0 at a standstill to 1 at a walk. */
  gait: number
  frame: number
  /** Set for a member of a band. */
  color?: number
}

export type People = ReturnType<typeof createPeople>

const CAPACITY = 6000
const [LIMBS_END, FADE, END] = [190, 550, 850]
const DYES = [0xc8483c, 0x3f74b8, 0xe0a030, 0x8a56a0, 0xf0e6d0, 0x2f8f88, 0xd87850, 0x9a3c50]
const YOUNG = AGES.indexOf('young')
const SECONDS_FALLEN = 40

/** An arm that is raised, and then cuts down. */
const swingOf = (since: number): number => (since < 0 || since > 0.5 ? 0.9 : 2.9 - 9.5 * since + 11 * since * since)

export function moveFigure(figure: Figure, x: number, z: number, dt: number, facing: number, isFacingAhead: boolean) {
  const isMoving = Math.hypot(x - figure.x, z - figure.z) > 0.25 * dt
  const yaw = isMoving && isFacingAhead ? Math.atan2(figure.x - x, figure.z - z) : facing
  const ease = Math.min(1, 8 * dt)
  figure.yaw += ease * Math.atan2(Math.sin(yaw - figure.yaw), Math.cos(yaw - figure.yaw))
  figure.gait += ease * (Number(isMoving) - figure.gait)
  figure.x = x
  figure.z = z
}

export function createPeople(stage: Stage, game: Shown, parties: Parties) {
  const { population, world, scheduler, player } = game
  const table = createTable([Position, Orientation, Listed, Character], { capacity: CAPACITY })
  const [men, women, soldiers, pegs] = [MAN, WOMAN, SOLDIER, PEG].map((model) => stage.copiesOf(model, CAPACITY))
  const stance = columnsOf(world, Stance)
  const sight = createView()
  const figures = new Map<Reference, Figure>()
  const avatar: Figure = { x: player.x, z: player.z, yaw: 0, gait: 0, frame: 0 }
  let fallen: (Figure & { time: number })[] = []
  let frame = 0

  function move(figure: Figure, x: number, z: number, dt: number, facing: number, isFacingAhead: boolean): void {
    moveFigure(figure, x, z, dt, facing, isFacingAhead)
    figure.frame = frame
  }

  /** The bands that are near, by member. */
  function findBands(): Map<Reference, Party> {
    const bands = new Map<Reference, Party>()
    for (const party of parties.near)
      if (
        party.kind === 'band' &&
        stage.nearness(party.x, 0, party.z, 0, END + 60) > 0 &&
        stage.sees(party.x, 0, party.z, 80)
      )
        for (const member of population.group(party.reference)?.members() ?? []) bands.set(member, party)
    return bands
  }

  function drawListed(time: number, dt: number, engaged: Map<Reference, Battle>): void {
    const [{ x, z }, orientation] = [columnsOf(table, Position), columnsOf(table, Orientation)]
    const { reference, entity } = columnsOf(table, Listed)
    const { name, isWoman, age } = columnsOf(table, Character)
    const bands = findBands()
    for (let row = 0; row < table.count; row++) {
      const [who, id] = [reference[row] as Reference, entity[row]]
      const [band, roll] = [bands.get(who), hashOf(name[row], 0)]
      const enemy = band && engaged.get(band.reference)?.position
      const isDuelling = id > 0 && stance.isFighting[id] > 0
      const facing = isDuelling
        ? Math.atan2(-stance.facingX[id], -stance.facingZ[id])
        : enemy
          ? Math.atan2(x[row] - enemy.x, z[row] - enemy.z)
          : (band?.yaw ?? 2 * Math.atan2(orientation.y[row], orientation.w[row]))
      const figure = figures.get(who) ?? { x: x[row], z: z[row], yaw: facing, gait: 0, frame }
      figures.set(who, figure)
      move(figure, x[row], z[row], dt, facing, !enemy)
      figure.color = band?.color

      const height = (age[row] === YOUNG && !band ? 0.8 : 0.96) + 0.1 * roll
      const grown =
        stage.nearness(x[row], 0, z[row], FADE, END) * (1.5 - 0.5 * stage.nearness(x[row], 0, z[row], 60, 400))
      const isNear = stage.nearness(x[row], 0, z[row], 0, LIMBS_END) > 0
      const copies = !isNear ? pegs : band ? soldiers : isWoman[row] ? women : men
      const beat = Math.sin(time * 6.5 + 99 * roll)
      const isHurt = isDuelling && time - stance.hurtAt[id] < 0.25
      const color = isHurt ? 0xffffff : (band?.color ?? DYES[name[row] % DYES.length])
      copies.put(x[row], 0.04 * figure.gait * (1 - Math.abs(beat)), z[row], figure.yaw, height * grown, color)
      const stride = 0.55 * figure.gait * beat
      // Those who are folded only brandish their swords. Villagers who have stopped are at work.
      const toil = (1 - figure.gait) * (0.5 + 0.5 * Math.sin(time * 2.2 + 99 * roll))
      if (isDuelling) copies.pose(stride, swingOf(time - stance.struckAt[id]), isHurt ? 0.3 : -0.08)
      else if (band) copies.pose(stride, enemy ? 1 + toil : 0.5, 0)
      else copies.pose(stride, 0.9 * toil, -0.16 * (1 - figure.gait - toil))
    }
  }

  function drawAvatar(time: number, dt: number): void {
    const ease = Math.hypot(player.x - avatar.x, player.z - avatar.z) > 20 ? 1 : Math.min(1, 14 * dt)
    move(avatar, avatar.x + (player.x - avatar.x) * ease, avatar.z + (player.z - avatar.z) * ease, dt, avatar.yaw, true)
    const { struckAt, downUntil } = game.fighting.champion
    const grown = stage.nearness(avatar.x, 0, avatar.z, FADE, END)
    soldiers.put(avatar.x, 0.05, avatar.z, avatar.yaw, 1.3 * grown, PLAYER_COLOR)
    soldiers.pose(0.7 * avatar.gait * Math.sin(time * 11), swingOf(time - struckAt), time < downUntil ? 1.5 : 0)
  }

  function draw({ view, distance }: Rig, dt: number, engaged: Map<Reference, Battle>): void {
    const time = scheduler.time.displayed
    frame++
    drawAvatar(time, dt)
    if (distance < 1.5 * END) {
      population.list(Object.assign(sight, view, { near: 1, far: END }), time, table, Person)
      drawListed(time, dt, engaged)
    }
    for (const [who, figure] of figures) {
      if (figure.frame === frame) continue
      figures.delete(who)
      // Folded fighters die without an event, so the fallen are those who were in view and are no more.
      if (figure.color !== undefined && stage.sees(figure.x, 0, figure.z, -2) && !population.inspect(who, Person))
        fallen.push({ ...figure, time })
    }
    fallen = fallen.filter((figure) => time - figure.time < SECONDS_FALLEN)
    for (const { x, z, yaw, color, time: since } of fallen) {
      const sunk = Math.max(0, time - since - SECONDS_FALLEN + 4) / 6
      const lean = Math.min(1.52, 5 * (time - since) ** 2)
      soldiers.put(x, 0.1 - sunk, z, yaw, stage.nearness(x, 0, z, FADE, END), color).pose(0.2, 0.3, lean, 0.2 * lean)
    }
  }

  return { draw, figures, avatar }
}
