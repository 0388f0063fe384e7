// Laws 1 and 2 for all regions together, and that all which was sent arrived once. It reads the things themselves.
import type { Kept, Reference } from '@farfield/collective'
import { subjectsOf } from '../game'
import { listGroups } from '../living/groups'
import { referencesOf, valueAt } from '../watch/leaves'
import { leafAt, lookUp } from './views'
import type { Process, World } from './world'

const ROUNDING = 1e-9

type Amounts = Record<string, number>

const sum = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0)

function ownersOf({ processes }: World, address: string): Process[] {
  return processes.filter(({ game, region }) => {
    const reference = lookUp(game.population, address)
    return reference >= 0 && region.owns(reference)
  })
}

/** Adds what one region owns beyond what the seed generates, and notes the addresses of all that differs. */
function recount({ name, game: { population }, region }: Process, amounts: Amounts, addresses: Set<string>): void {
  function add(quantities: readonly string[], kept: Kept | null, generated: Kept | null): void {
    for (const path of quantities)
      amounts[path] = (amounts[path] ?? 0) + Number(valueAt(kept, path) ?? 0) - Number(valueAt(generated, path) ?? 0)
  }
  referencesOf(name, population)
  for (const reference of population.references({ withRemoved: true })) {
    if (!region.owns(reference)) continue
    const { kind, status, kept, generated } = population.explain(reference)
    if (status !== 'implicit') addresses.add(population.textOf(reference))
    if (status !== 'implicit' && status !== 'stored') add(kind.conserve, kept(), generated())
  }
  for (const reference of population.references({ ofGroups: true })) {
    const group = region.owns(reference) && population.group(reference)
    if (!group) continue
    addresses.add(population.textOf(reference))
    add(group.kind.conserve, group.kept, group.generated)
  }
}

function checkQuantities({ processes, referee, options }: World, amounts: Amounts): void {
  const ledgers = processes.map(({ game }) => game.population.ledger())
  for (const quantity of Object.keys(ledgers[0])) {
    const accounts = ledgers.map((ledger) => ledger[quantity] as Record<string, number>)
    const total = (cause: string): number => sum(accounts.map((account) => account[cause] ?? 0))
    const isCause = (cause: string): boolean =>
      cause !== 'transferred' && (cause !== 'writes' || options.mayWrite?.includes(quantity) === true)
    const entries = Object.keys(accounts[0]).filter(isCause).map(total)
    const isOff = (amount: number): boolean => Math.abs(amount) > ROUNDING * Math.max(1, ...entries.map(Math.abs))
    const fail = (problem: string): void => referee.fail('conservation', `the world's ${quantity}`, problem)
    const leak = (amounts[quantity] ?? 0) - sum(entries)
    if (entries.some(Boolean)) referee.meet('conservation', 'a quantity had entries in a ledger')
    if (accounts.some(({ transferred }) => transferred)) referee.meet('conservation', 'a quantity crossed a border')
    if (isOff(total('transferred'))) fail(`regions have been handed ${total('transferred')} more than they handed over`)
    if (isOff(leak)) fail(`a recount is off by ${leak} from what the ledgers explain`)
    if (options.traded?.includes(quantity) && isOff(total('effects')))
      fail(`it is only traded, but effects have changed it by ${total('effects')}`)
  }
  for (const { name, region } of processes) {
    const { ledger, recount: found } = region.audit()
    const off = Object.keys(ledger).find(
      (key) => Math.abs(ledger[key] - found[key]) > ROUNDING * (1 + Math.abs(found[key])),
    )
    if (off)
      referee.fail(
        'conservation',
        `the region "${name}"`,
        `its ledger has ${ledger[off]} ${off}, but its audit finds ${found[off]}`,
      )
  }
}

function checkOwners(world: World, addresses: ReadonlySet<string>): void {
  const { referee } = world
  for (const address of addresses) {
    const owners = ownersOf(world, address)
    const names = owners.map(({ name }) => name).join(' and ')
    referee.meet('identity', 'a thing had its owners counted')
    if (owners.length !== 1) referee.fail('identity', address, `it is owned by ${names || 'no region'}`)
  }
}

function checkDeaths(world: World): void {
  const { processes, referee } = world
  const died = processes.flatMap(({ journal }) => journal.died)
  for (const [i, address] of died.entries()) {
    const [owner] = ownersOf(world, address)
    if (!owner) continue
    const { kind, status } = owner.game.population.explain(lookUp(owner.game.population, address))
    // One that is forgotten lives again, and a settlement that nobody touched may be run again from its birth.
    if (kind.forget || subjectsOf(owner.game).livings.some(() => owner.game.population.chunks)) continue
    referee.meet('conservation', 'a death was counted')
    if (died.indexOf(address) < i) referee.fail('conservation', `${kind.name} ${address}`, 'it died twice')
    if (leafAt(owner.game.population, address))
      referee.fail('conservation', `${kind.name} ${address}`, `it died, but is ${status}`)
  }
}

function checkMembers({ processes, referee }: World): void {
  const homes = new Map<string, string>()
  for (const { game, region } of processes) {
    const { population } = game
    for (const living of subjectsOf(game).livings) {
      const groups = living.kinds.flatMap((kind) => listGroups(living, kind)).filter((group) => region.owns(group))
      const membersOf = (group: Reference): Reference[] => population.group(group)?.members() ?? []
      for (const group of groups) {
        for (const member of membersOf(group)) {
          const birth = population.textOf(living.birthOf(member))
          const [first, here] = [homes.get(birth), population.textOf(group)]
          if (living.birthOf(member) !== member) referee.meet('identity', 'a member had been moved')
          if (first) referee.fail('identity', `whoever was born as ${birth}`, `he is in both ${first} and ${here}`)
          homes.set(birth, here)
        }
      }
    }
  }
}

function checkCounters(world: World): void {
  const { processes, referee, options } = world
  const counted = processes.flatMap(({ journal }) => journal.counted)
  for (const [counter, address] of counted) {
    const { effect, field } = (options.counters ?? [])[counter]
    const sent = counted.filter((each) => each[0] === counter && each[1] === address).length
    const population = ownersOf(world, address)[0]?.game.population
    const thing = population && (leafAt(population, address) ?? population.group(address))
    if (!thing) continue
    const count = valueAt(thing.kept, field)
    referee.meet('convergence', 'an effect was counted')
    if (count !== sent)
      referee.fail(
        'convergence',
        `${thing.kind.name} ${address}`,
        `it was sent ${effect.name} ${sent} times, but its ${field} is ${count}`,
      )
  }
}

function checkActions(world: World): void {
  const { processes, referee, tickets } = world
  const performed = processes.flatMap(({ journal }) => journal.performed)
  const nameOf = (ticket: number): string => {
    const { action, player, target } = tickets[ticket]
    return `the action "${action}" of ${player}${target ? ` on ${target}` : ''}`
  }
  const hasEnded = (address: string): boolean =>
    !ownersOf(world, address).some(
      ({ game: { population } }) => leafAt(population, address) ?? population.group(address),
    ) || processes.some(({ journal }) => journal.died.includes(address))
  for (const [i, ticket] of performed.entries()) {
    referee.meet('convergence', 'an action was counted')
    if (performed.indexOf(ticket) < i) referee.fail('convergence', nameOf(ticket), 'it was performed twice')
  }
  const missing = [...tickets.keys()].filter((ticket) => {
    const { isExcused, target } = tickets[ticket]
    return !isExcused && !performed.includes(ticket) && !(target && hasEnded(target))
  })
  const refused = world.refusedActions + sum(processes.map(({ region }) => region.metrics.refusedActions))
  if (missing.length > refused)
    referee.fail(
      'convergence',
      nameOf(missing[0]),
      `${missing.length} such were never performed, but only ${refused} were refused`,
    )
}

/** It holds at every moment. `addresses` gathers the things that have been seen, each of which must keep an owner. */
export function checkNoneOwnedTwice({ processes, referee }: World, addresses: Set<string>): void {
  const owners = new Map<string, string>()
  for (const { name, region } of processes) {
    for (const address of region.audit().things) {
      if (owners.has(address)) referee.fail('identity', address, `it is owned by ${owners.get(address)} and ${name}`)
      owners.set(address, name)
      addresses.add(address)
    }
  }
}

/** Every region must be up, with nothing in its outbox. */
export function checkWhole(world: World, seen: ReadonlySet<string>): void {
  const [amounts, addresses] = [{}, new Set(seen)]
  for (const process of world.processes) recount(process, amounts, addresses)
  checkOwners(world, addresses)
  checkMembers(world)
  checkDeaths(world)
  checkQuantities(world, amounts)
  checkCounters(world)
  checkActions(world)
}
