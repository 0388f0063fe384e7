// The peer: the same game and planner, with all that each player perceives live, and sent by Schema through his StateView.
import { createPool, Decoder, Encoder, type SchemaType, StateView, schema, t } from '@colyseus/schema'
import { setRotation } from '@farfield/base'
import { columnsOf, Orientation, Position } from '@farfield/soa'
import { createGame, DT, Health, Hunter, PERCEIVED, RANGE, steering, wound } from './game'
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

export function schemaSide(scene: Scene): Side {
  const scripts = scriptsFor(scene)
  const game = createGame(scene.players * (scene.isCrowded ? 5 : 130))
  const { population, world } = game
  const [position, orientation] = [columnsOf(world, Position), columnsOf(world, Orientation)]
  const { points } = columnsOf(world, Health)

  // Every view's patch of a tick goes in the one buffer.
  Encoder.BUFFER_SIZE = 4 * 1024 * 1024
  const state = new State()
  const encoder = new Encoder(state)
  const pool = createPool(Creature)
  const creatures = new Map<number, Creature>()
  const byReference = new Map<number, Creature>()
  const gone: Creature[] = []

  population.onUnfold((entity) => {
    const creature = pool.acquire()
    creature.x = toGrid(position.x[entity])
    creature.z = toGrid(position.z[entity])
    creature.health = points[entity]
    creatures.set(entity, creature)
    byReference.set(population.referenceTo(entity), creature)
    state.creatures.set(String(entity), creature)
  })
  population.onExit((entity) => {
    gone.push(creatures.get(entity) as Creature)
    creatures.delete(entity)
    byReference.delete(population.referenceTo(entity))
    state.creatures.delete(String(entity))
  })
  population.onEffect(({ reference }, kept) => {
    const creature = byReference.get(reference)
    if (creature) creature.health = (kept as { points: number }).points
  })

  const players = scripts.map((script) => {
    const motion = { ...script.start, vx: 0, vy: 0, vz: 0, yaw: 0 }
    const avatar = population.create(Hunter, { position: script.start })
    const view = new StateView()
    const observer = population.observe({ position: motion, range: RANGE, budget: PERCEIVED })
    population.pin(avatar)
    observer.onEnter((_, entity) => view.add(creatures.get(entity) as Creature))
    observer.onExit((leaf) => byReference.has(leaf) && view.remove(byReference.get(leaf) as Creature))
    return { script, motion, avatar, view, entity: 0, patch: null as Uint8Array | null }
  })
  const watched = watchedOf(scene.players)
  const decoders = new Map(watched.map((player) => [player, new Decoder(new State())]))
  const sent = { bytes: 0, messages: 0 }
  const facing = { qx: 0, qy: 0, qz: 0, qw: 1 }

  /** It is handed its players' inputs already decoded. */
  function listenTo(player: (typeof players)[number]): void {
    const { script, motion, view } = player
    player.entity ||= population.inspect(player.avatar)?.entity ?? 0
    const { entity } = player
    if (entity === 0) return
    steering.move(motion, script.input, DT)
    setRotation(facing, motion.yaw, 0)
    position.x[entity] = motion.x
    position.z[entity] = motion.z
    orientation.y[entity] = facing.qy
    orientation.w[entity] = facing.qw
    ;(creatures.get(entity) as Creature).yaw = Math.round((motion.yaw * 128) / Math.PI) & 0xff
    const target = byReference.get(script.target)
    if (target && view.has(target)) population.send(script.target, wound)
  }

  const side: Side = {
    ...{ population, scripts, watched, sent, delay: 0 },
    avatars: players.map(({ avatar }) => avatar),
    runClients() {
      for (const [player, decoder] of decoders) {
        const { patch } = players[player]
        if (patch) decoder.decode(patch)
        players[player].patch = null
      }
    },
    tick() {
      for (const player of players) listenTo(player)
      game.step(DT)
      // Schema sends only the fields whose values have changed.
      for (const [entity, creature] of creatures) {
        creature.x = toGrid(position.x[entity])
        creature.z = toGrid(position.z[entity])
      }
      // As a room does it.
      const cursor = { offset: 0 }
      encoder.encode(cursor)
      const shared = cursor.offset
      for (const player of players) {
        player.patch = encoder.encodeView(player.view, shared, cursor)
        sent.bytes += player.patch.length
        sent.messages++
      }
      encoder.discardChanges()
      for (const creature of gone.splice(0)) pool.release(creature)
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
