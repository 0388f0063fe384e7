// The online game as one player has it. It takes the single-player game's input, and can be read and drawn like it.
import type { Reference } from '@farfield/collective'
import type { Replica } from '@farfield/net'
import { type Command, distanceOf, type Input, Person, SWORD_REACH } from '../sim'
import { SWORD_COOLDOWN } from '../sim/battle/champion'
import { type Chronicle, follow, record } from '../sim/chronicle'
import { Avatar, createOnlineGame, type FrontierProtocol, type OnlineGame, type World } from '../sim/online'
import { type BattleNews, readBattles, readNote } from './news'

type FrontierReplica = Replica<NonNullable<FrontierProtocol['steering']>['input'], FrontierProtocol['actions']>

export type Client = ReturnType<typeof createClient>

export function createClient(world: World, connect: (game: OnlineGame) => FrontierReplica) {
  const game = createOnlineGame(world)
  const { land, population, scheduler, fighting } = game
  const replica = connect(game)
  const player = { ...land.siteOf(world.home), name: '', coins: 0, band: -1 as Reference }
  const chronicle: Chronicle = { entries: [], followed: [] }
  /** The server's answers and refusals, for whoever shows them to take. */
  const replies: string[] = []
  let battles: BattleNews[] = []

  replica.onDenial((action, reason) => action === 'strike' || replies.push(reason))
  replica.onNotice((name, data) => {
    if (name === 'reply') replies.push(String(data))
    if (name === 'note') record(chronicle, readNote(population, data), player)
    if (name === 'battles') battles = readBattles(population, data)
  })

  function ask(command: Command): void {
    if ('person' in command) replica.act(command.type, command.person)
    else if (command.type === 'go') replica.act('ride', -1, { x: command.to.x, z: command.to.z })
    else if (command.type === 'march') replica.act('march', -1, { village: command.village })
    else {
      follow(chronicle, game.referenceOf(command.village))
      replica.act('burn', game.referenceOf(command.village))
    }
  }

  function swing(): void {
    if (scheduler.time.now - fighting.champion.struckAt < SWORD_COOLDOWN) return
    fighting.champion.struckAt = scheduler.time.now
    const foes = battles.flatMap(({ a, b }) => [a, b]).filter((band) => band !== player.band)
    const near = new Float64Array(32)
    const [victim] = [...near.subarray(0, replica.withinRadius(player, SWORD_REACH - Person.radius, near, Person))]
      .flatMap((person) => replica.inspect(person, Person) ?? [])
      .filter(({ group }) => group !== null && foes.includes(group))
      .sort((a, b) => distanceOf(a.position, player) - distanceOf(b.position, player))
    if (victim) replica.act('strike', victim.reference)
  }

  function readAvatar(): void {
    const kept = replica.avatar < 0 ? undefined : replica.inspect(replica.avatar, Avatar)?.kept
    if (kept) Object.assign(player, { x: replica.motion.x, z: replica.motion.z }, kept.Traveller, kept.Purse)
  }

  return {
    ...game,
    isOnline: true,
    replica,
    player,
    chronicle,
    replies,
    fighting: { ...fighting, battles: (): BattleNews[] => [...battles] },
    step(dt: number, { walk = { x: 0, z: 0 }, isStriking, command }: Omit<Input, 'view' | 'speed'> = {}): void {
      const length = Math.max(Math.hypot(walk.x, walk.z), 1)
      replica.steer({ x: walk.x / length, z: walk.z / length })
      if (replica.status === 'playing') {
        if (command) ask(command)
        if (isStriking) swing()
      } else if (command) replies.push('You are not connected.')
      replica.update(dt)
      readAvatar()
    },
    dispose(): void {
      replica.dispose()
      game.dispose()
    },
  }
}
