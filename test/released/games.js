// How each released game is opened, played and looked at. It uses only the released API, so it runs on any version.
const COUNTS = ['total', 'implicit', 'live', 'folded', 'dead', 'pinned']
const STILL = 0
const LEAVING = 2

/** JSON has no infinities. */
const plain = (data) =>
  JSON.parse(
    JSON.stringify(data, (_, value) => (typeof value === 'number' && !Number.isFinite(value) ? `${value}` : value)),
  )

const pick = (object, keys) => Object.fromEntries(keys.map((key) => [key, object[key]]))

function leafAt(population, address) {
  const reference = population.referenceTo(address)
  const leaf = population.inspect(reference)
  const { status, pins, isLeaving } = population.explain(reference)
  if (!leaf) return { status }
  const textOf = (other) => (other === null || other < 0 ? null : population.textOf(other))
  const { entity, kept, carrier, position } = leaf
  const references = 'friend' in kept ? { friend: textOf(kept.friend) } : {}
  const { x, y, z } = position
  return {
    status,
    entity,
    kept: { ...kept, ...references },
    carrier: textOf(carrier),
    position: { x, y, z },
    pins,
    isLeaving,
  }
}

/** Sorted, since `inspect` catches a live leaf up, which runs the game's code. */
export function addressesIn(population, test = () => true) {
  const all = new Set([...population.references({ withRemoved: true })].filter(test))
  for (const reference of all) for (const part of population.carriedBy(reference)) all.add(part)
  return [...all].map(population.textOf).sort()
}

const leavesAt = (population, addresses) =>
  Object.fromEntries(addresses.map((address) => [address, leafAt(population, address)]))

/** All that is not implicit, and enough of the rest to show that the same things are generated. */
function leavesOf(population) {
  const isSample = (address) => [...address].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 211, 0) === 0
  const isSmall = population.census().total < 500
  const isListed = (reference) =>
    isSmall || population.explain(reference).status !== 'implicit' || isSample(population.textOf(reference))
  return leavesAt(population, addressesIn(population, isListed))
}

function rowsOf({ columnsOf, storageOf }, table) {
  const columnsIn = (component) =>
    Object.entries(columnsOf(table, component)).map(([key, column]) => [key, [...column.subarray(0, table.count)]])
  return Object.fromEntries(storageOf(table).components.map((each) => [each.name, Object.fromEntries(columnsIn(each))]))
}

/** The leaves come last, since catching them up may change the rest. */
export function reportOn(kind, code, game) {
  const { population } = game
  const rest = plain({
    sections: kind.sectionsOf(game, code),
    steps: game.scheduler?.time.steps,
    budget: population.budget,
    census: pick(population.census(), COUNTS),
    ledger: population.ledger(),
  })
  return { ...rest, leaves: plain(leavesOf(population)) }
}

/** Waits out any stall, so that the same steps run however slow the disk is. */
export async function run(game, seconds, inputOf) {
  const { time, hertz } = game.scheduler
  for (const end = time.steps + Math.round(seconds * hertz); time.steps < end; ) {
    if (game.step(time.dt, inputOf()) === 0) await new Promise((resolve) => setTimeout(resolve))
  }
}

const scripted = (name) => ({
  open: (code, options) => code[name].createGame(options),
  play: (game, seconds, code) => run(game, seconds, code[name].createPlayer(game)),
})

/** Who is live depends on the planner by now, and not on the save. */
const withoutLiveness = ({ status, kept, carrier, position }) => (kept ? { kept, carrier, position } : { status })

/** What the leaves keep once the effects that were queued for them have had a step to arrive. */
export async function keptAfterStep(kind, code, game, addresses) {
  if (addresses.length > 0) await kind.play(game, game.scheduler.time.dt, code)
  return plain(Object.fromEntries(addresses.map((address) => [address, leafAt(game.population, address).kept ?? null])))
}

export const KINDS = {
  bazaar: { ...scripted('bazaar'), sectionsOf: (game) => pick(game, ['spy', 'tail', 'view']) },
  defender: {
    ...scripted('defender'),
    sectionsOf: ({ turret, raid, debris, view }, code) => ({
      turret: pick(turret, ['shots', 'lastShot']),
      shells: rowsOf(code, turret.shells),
      pieces: rowsOf(code, debris.pieces),
      wrecks: rowsOf(code, debris.wrecks),
      debris: debris.counts,
      raid,
      view,
    }),
  },
  city: {
    ...scripted('city'),
    sectionsOf: (game) => pick(game, ['driver', 'moon', 'view']),
    /** What the player left near a place, apart from those that were in memory all along. */
    async visit(game, [x, z], known) {
      await run(game, 1, () => ({ isGhost: true, place: { x, z, yaw: 0 } }))
      const leaves = Object.entries(leavesAt(game.population, addressesIn(game.population)))
      // Traffic that is gone is replaced when nobody looks, which is the planner's to say.
      const isMarked = ([address, { kept }]) =>
        kept
          ? kept.mode !== LEAVING && (kept.mode === STILL || kept.dents > 0 || 'day' in kept)
          : !/^traffic/.test(address)
      const found = leaves.filter((leaf) => isMarked(leaf) && !Object.hasOwn(known, leaf[0]))
      return plain(Object.fromEntries(found.map(([address, leaf]) => [address, withoutLiveness(leaf)])))
    },
  },
  town: {
    open: (code, options) => code.town.createTown(options),
    play: (game, seconds) => game.play(seconds),
    sectionsOf: (game) => pick(game, ['roots', 'view']),
  },
  coast: {
    open: (code, options) => code.coast.createCoast(options),
    play: (game, seconds) => game.play(seconds),
    sectionsOf: () => ({}),
    /** The view is far away, so nothing unfolds. A step lets the effects that were waiting arrive. */
    visit(game, [x, z]) {
      game.enter(x, z)
      game.play(0.5)
      const leaves = Object.entries(leavesOf(game.population)).filter(([, { entity }]) => !entity)
      return plain({ leaves: Object.fromEntries(leaves), ledger: game.population.ledger() })
    },
  },
}
