// The peer: the same game and planner, with all that each player perceives live, and sent by Schema through his StateView.
import { createPool, Decoder, Encoder, type SchemaType, StateView, schema, t } from '@colyseus/schema'
import { setRotation } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import { columnsOf, Orientation, Position, type World } from '@farfield/soa'
import { createGame, DT, Health, Hunter, LIVE_EACH, PERCEIVED, RANGE, steering, wound } from './game'
import { type Scene, scriptsFor } from './script'
import { JOINING, type Picture, rest, type Side, watchedOf } from './side'

/** The widest grid on which no point is over 5 cm from a node. A coordinate wraps in 16 bits, and is read as the nearest. */
const GRID = 0.07
const toGrid = (metres: number): number => Math.round(metres / GRID) & 0xffff
const fromGrid = (node: number, near: number): number =>
  (Math.round(near / GRID) + (((node - toGrid(near)) << 16) >> 16)) * GRID

const Creature = schema({ x: t.uint16(), z: t.uint16(), health: t.uint16(), yaw: t.uint8() }, 'Creature')
const State = schema({ creatures: t.map(Creature).view() }, 'State')
type Creature = SchemaType<typeof Creature>

/** One state, which has all that any of its players perceives. */
function createRoom(world: World, players: number) {
  const { x, z } = columnsOf(world, Position)
  const { points } = columnsOf(world, Health)
  // Every view's patch of a tick goes in the one buffer.
  Encoder.BUFFER_SIZE = players * 16 * 1024
  const state = new State()
  const encoder = new Encoder(state)
  const pool = createPool(Creature)
  const shown = new Map<Reference, { entity: number; creature: Creature; views: number; yaw?: () => number }>()
  const gone: Creature[] = []
  const views: StateView[] = []
  return {
    shown,
    views,
    show(view: StateView, leaf: Reference, entity: number, yaw?: () => number): void {
      const entry = shown.get(leaf) ?? { entity, creature: pool.acquire(), views: 0, yaw }
      if (entry.views++ === 0) {
        Object.assign(entry.creature, { x: toGrid(x[entity]), z: toGrid(z[entity]), health: points[entity] })
        shown.set(leaf, entry)
        state.creatures.set(String(entity), entry.creature)
      }
      view.add(entry.creature)
    },
    hide(view: StateView, leaf: Reference): void {
      const entry = shown.get(leaf)
      if (!entry) return
      view.remove(entry.creature)
      if (--entry.views > 0) return
      shown.delete(leaf)
      state.creatures.delete(String(entry.entity))
      gone.push(entry.creature)
    },
    /** Gives each view's patch, by the same calls as a Colyseus room. */
    encode(only: ReadonlySet<StateView> | null): Uint8Array[] {
      // Schema sends only the fields whose values have changed.
      for (const { entity, creature, yaw } of shown.values()) {
        creature.x = toGrid(x[entity])
        creature.z = toGrid(z[entity])
        creature.health = points[entity]
        if (yaw) creature.yaw = Math.round((yaw() * 128) / Math.PI) & 0xff
      }
      const cursor = { offset: 0 }
      encoder.encode(cursor)
      const shared = cursor.offset
      const patches = views.map((view) =>
        only?.has(view) === false ? new Uint8Array(0) : encoder.encodeView(view, shared, cursor),
      )
      encoder.discardChanges()
      for (const creature of gone.splice(0)) pool.release(creature)
      return patches
    },
  }
}

/** A room has one state for all its players. A smaller `perState` spares each view from reading everyone's changes. */
export function schemaSide(scene: Scene, perState = scene.players): Side {
  const scripts = scriptsFor(scene)
  const game = createGame(scene.players * LIVE_EACH)
  const { population, world } = game
  const [position, orientation] = [columnsOf(world, Position), columnsOf(world, Orientation)]
  const rooms = Array.from({ length: Math.ceil(scene.players / perState) }, () => createRoom(world, perState))
  const yaws = new Map<Reference, () => number>()
  const players = scripts.map((script, i) => {
    const motion = { ...script.start, vx: 0, vy: 0, vz: 0, yaw: 0 }
    const avatar = population.create(Hunter, { position: script.start })
    const [room, view] = [rooms[Math.floor(i / perState)], new StateView()]
    const observer = population.observe({ position: motion, range: RANGE, budget: PERCEIVED })
    population.pin(avatar)
    yaws.set(avatar, () => motion.yaw)
    room.views.push(view)
    observer.onEnter((leaf, entity) => room.show(view, leaf, entity, yaws.get(leaf)))
    observer.onExit((leaf) => room.hide(view, leaf))
    return { script, motion, avatar, room, view }
  })
  const watched = watchedOf(scene.players)
  const decoders = new Map(watched.map((player) => [player, new Decoder(new State())]))
  const sent = { bytes: 0, messages: 0 }
  const facing = { qx: 0, qy: 0, qz: 0, qw: 1 }
  let only: Set<StateView> | null = null
  let patches: Uint8Array[] = []

  /** It is handed its players' inputs already decoded. */
  function listenTo({ script, motion, avatar, room, view }: (typeof players)[number]): void {
    const entity = room.shown.get(avatar)?.entity
    if (!entity) return
    steering.move(motion, script.input, DT)
    setRotation(facing, motion.yaw, 0)
    position.x[entity] = motion.x
    position.z[entity] = motion.z
    orientation.y[entity] = facing.qy
    orientation.w[entity] = facing.qw
    const target = room.shown.get(script.target)
    if (target && view.has(target.creature)) population.send(script.target, wound)
  }

  const side: Side = {
    ...{ population, scripts, watched, sent, delay: 0 },
    avatars: players.map(({ avatar }) => avatar),
    runClients() {
      for (const [player, decoder] of decoders) if (patches[player]?.length) decoder.decode(patches[player])
    },
    tick() {
      for (const player of players) listenTo(player)
      game.step(DT)
      patches = rooms.flatMap((room) => room.encode(only))
      for (const { length } of patches) sent.bytes += length
      sent.messages += patches.length
    },
    stopMeasuring() {
      only = new Set(watched.map((player) => players[player].view))
    },
    pictureOf(player) {
      const { motion } = players[player]
      const picture: Picture = new Map()
      for (const [entity, { x, z, health }] of decoders.get(player)?.state.creatures ?? [])
        picture.set(population.textOf(population.referenceTo(Number(entity))), {
          x: fromGrid(x, motion.x),
          z: fromGrid(z, motion.z),
          health,
        })
      return picture
    },
  }
  rest(side, JOINING)
  return side
}
