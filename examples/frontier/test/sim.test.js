import { FarfieldError } from '@farfield/base'
import { describe, expect, test } from 'vitest'
import {
  Band,
  Caravan,
  createGame,
  createLand,
  createPlayer,
  DAY,
  distanceOf,
  doorstepOf,
  nameOfPerson,
  nameOfVillage,
  OUTLAWS,
  Person,
  planOf,
  Refugees,
  tell,
  WAGE,
} from '../sim'
import { findWay } from '../sim/land/roads'
import { MARCHING_PACE } from '../sim/rules/war'

const ALOFT = { y: 1e5 }

/** The step changes nothing out of sight, so a long one makes hours cheap. */
function start(options) {
  const game = createGame({ size: 100_000, hertz: 1, ...options })
  const { population, living, player, land } = game
  const events = []
  living.onEvent((event) => events.push(event))
  const realmOf = (village) => population.group(game.referenceOf(village)).kept.Banner.realm
  const isQuiet = (village) =>
    land.roadsFrom(village).length === 4 &&
    land.roadsFrom(village).every((other) => realmOf(other) === realmOf(village)) &&
    [0, 500, 1000].every((time) => land.droughtAt(land.siteOf(village).x, land.siteOf(village).z, time) === 0)
  return {
    ...game,
    events,
    notes: (what) => events.filter((event) => event.what === what),
    /** A village that neither war nor drought will trouble. */
    quiet: land.people.findIndex((_, village) => isQuiet(village)),
    villageAt: (number) => population.group(game.referenceOf(number)),
    keptOf: (person) => population.inspect(person, Person).kept,
    wait(seconds, view = ALOFT) {
      for (let left = seconds; left > 0; left -= 500) game.step(Math.min(left, 500), { view })
    },
    say(command) {
      game.step(1, { command, view: ALOFT })
      return player.reply
    },
  }
}

function setFields({ land, living, referenceOf, Village }, feeds) {
  for (let number = 0; number < land.cells; number++)
    living.change(
      referenceOf(number),
      Village,
      ({ kept }) => kept.Farm.feeds > 0 && Object.assign(kept.Farm, { feeds }),
    )
}

/** Nobody is left to stop the player's band, since a village that is short of hands raises no army. */
function startAtPeace(options) {
  const game = start(options)
  const { land, living, player, home } = game
  setFields(game, 60_000)
  for (const band of living.within(Band, player, 1e6).filter((band) => band !== player.band))
    living.change(band, Band, (army) => [army.kill(army.living), army.disband()])
  const isFar = (cell) => land.isTown(cell) && findWay(land, home, cell).length > 5
  return { ...game, town: land.people.findIndex((_, cell) => isFar(cell)) }
}

/** An oracle that looks at every building. */
function isIndoors(land, place) {
  const village = land.cellAt(place)
  const [site, { houses, granary }] = [land.siteOf(village), planOf(land, village)]
  return [...houses, granary].some(({ x, z, yaw, width, length }) => {
    const [dx, dz] = [place.x - site.x - x, place.z - site.z - z]
    const [across, along] = [dx * Math.cos(yaw) - dz * Math.sin(yaw), dx * Math.sin(yaw) + dz * Math.cos(yaw)]
    return Math.abs(across) < width / 2 && Math.abs(along) < length / 2
  })
}

describe('the land', () => {
  test.each([100, 1234, 500_000])('has exactly %d people, whatever the seed', (size) => {
    for (const seed of [1, 2, 3]) {
      const { land, population, home, referenceOf, player, living } = createGame({ seed, size })
      expect(population.census().total).toBe(size)
      expect(population.textOf(referenceOf(land.cells - 1))).toBe(`land()/${land.cells - 1}`)
      expect(distanceOf(living.inspect(referenceOf(home)).position, player)).toBeLessThan(1e-6)
      expect(population.group(player.band).living).toBeGreaterThan(0)
    }
  })

  test('has villages only on farmland, and roads that run both ways between them', () => {
    const land = createLand(1, 3_000_000)
    const grounds = new Set()
    for (let cell = 0; cell < land.cells; cell++) {
      const ground = land.groundAt(land.siteOf(cell).x, land.siteOf(cell).z)
      grounds.add(ground)
      if (land.people[cell] > 0 !== (ground === 'farmland')) expect.fail(`Cell ${cell} is ${ground}.`)
      if (land.roadsFrom(cell).some((other) => !land.roadsFrom(other).includes(cell))) expect.fail(`Cell ${cell}.`)
    }
    expect(grounds.size).toBe(4)
  })

  test('gives the shortest way by road, or none', () => {
    const land = createLand(2, 400_000)
    const lengthOf = (a, b) => distanceOf(land.siteOf(a), land.siteOf(b))
    const from = land.cellAt({ x: 0, z: 0 })
    const least = new Map([[from, 0]])
    for (const queue = [from]; queue.length > 0; ) {
      const at = queue.shift()
      for (const next of land.roadsFrom(at)) {
        if (least.get(at) + lengthOf(at, next) >= (least.get(next) ?? Number.POSITIVE_INFINITY)) continue
        least.set(next, least.get(at) + lengthOf(at, next))
        queue.push(next)
      }
    }
    for (let to = 0; to < land.cells; to += 13) {
      const way = findWay(land, from, to)
      expect(way.length > 0 && [way[0], way.at(-1)]).toEqual(least.has(to) && [from, to])
      expect(way.slice(1).every((village, i) => land.roadsFrom(way[i]).includes(village))).toBe(true)
      const metres = way.slice(1).reduce((sum, village, i) => sum + lengthOf(way[i], village), 0)
      expect(metres).toBeCloseTo(least.get(to) ?? 0, 6)
    }
  })
})

describe('villagers', () => {
  test('walk from their doorsteps to work and back, and never through a house', () => {
    const { land, population, villageAt, wait } = start()
    const town = land.people.findIndex((people, cell) => people > 0 && land.isTown(cell))
    const [site, { houses, fields }] = [land.siteOf(town), planOf(land, town)]
    const people = villageAt(town).members().slice(-40)
    const isAt = (spots, metres, { x, z }) =>
      spots.some((spot) => distanceOf(spot, { x: x - site.x, z: z - site.z }) < metres)
    const [atHome, atWork] = [new Set(), new Set()]
    for (let time = 0; time < DAY; time += 8) {
      wait(8)
      for (const person of people) {
        const { position } = population.inspect(person)
        expect(isIndoors(land, position)).toBe(false)
        if (isAt(houses.map(doorstepOf), 0.01, position)) atHome.add(person)
        if (isAt(fields, 34, position) || isAt([{ x: 0, z: 0 }], 9.01, position)) atWork.add(person)
      }
    }
    expect([atHome.size, atWork.size]).toEqual([40, 40])
  })

  test('who are born while the player watches step out of a door', () => {
    const { land, living, population, quiet, referenceOf, villageAt, Village, wait } = start()
    const site = land.siteOf(quiet)
    wait(2, { x: site.x, y: 2, z: site.z + 400 })
    living.change(referenceOf(quiet), Village, (village) => village.bear(20))
    const doors = planOf(land, quiet).houses.map(doorstepOf)
    for (const newborn of villageAt(quiet)
      .members()
      .filter((person) => living.birthOf(person) === person)
      .slice(-20)) {
      const { x, z } = population.inspect(newborn).position
      expect(Math.min(...doors.map((door) => distanceOf(door, { x: x - site.x, z: z - site.z })))).toBeLessThan(0.01)
    }
  })

  test('in a band that fills the street keep out of the houses', () => {
    const { land, living, population, quiet, wait } = start()
    const [site, [{ x, z }]] = [land.siteOf(quiet), planOf(land, quiet).houses]
    const band = living.found(Band, { x: site.x + x, y: 0, z: site.z + z }, (band) => {
      band.bear(200)
      Object.assign(band.kept.Errand, { goal: quiet })
    })
    wait(1)
    const places = population
      .group(band)
      .members()
      .map((person) => population.inspect(person).position)
    expect(isIndoors(land, living.inspect(band).position)).toBe(true)
    expect(places.filter((place) => isIndoors(land, place))).toEqual([])
  })
})

describe('the player', () => {
  test('burns a granary, and comes back to a famine, and to refugees who are the same people', () => {
    const [burnt, spared] = [start(), start()]
    const { land, living, population, chronicle, quiet, villageAt, keptOf } = burnt
    const home = burnt.referenceOf(quiet)
    const before = new Map(
      villageAt(quiet)
        .members()
        .map((person) => [living.birthOf(person), keptOf(person)]),
    )
    burnt.say({ type: 'burn', village: quiet })
    spared.wait(1)
    for (const game of [burnt, spared]) game.wait(700)

    expect(spared.notes('famine').filter(({ group }) => group === home)).toEqual([])
    expect(villageAt(quiet).living).toBeLessThan(0.8 * spared.villageAt(quiet).living)
    expect(population.census().unfolds).toBe(0)
    const [refuge] = burnt.notes('refuge').filter(({ other }) => other === home)
    const guests = population
      .group(refuge.group)
      .members()
      .filter((person) => before.has(living.birthOf(person)))
    expect(guests.length).toBeGreaterThanOrEqual(refuge.amount)
    for (const guest of guests) expect(keptOf(guest)).toEqual(before.get(living.birthOf(guest)))

    const news = chronicle.entries.filter(({ isPlayers }) => isPlayers)
    expect([...new Set(news.map(({ what }) => what))]).toEqual(['fire', 'famine', 'flight', 'refuge'])
    expect(news[1].position).toEqual(land.siteOf(quiet))
    expect(tell(land, news[1])).toContain(`Famine comes to ${nameOfVillage(land, quiet)}`)
  })

  test.each([1, 0.13])('orders his band to a far town, which it reaches folded and on time, at %d Hz', (hertz) => {
    const { land, population, player, home, step, wait, events, chronicle, town } = startAtPeace({ hertz })
    const sites = findWay(land, home, town).map(land.siteOf)
    const seconds = sites.slice(1).reduce((sum, site, i) => sum + distanceOf(site, sites[i]), 0) / MARCHING_PACE
    const members = population.group(player.band).living
    step(0, { command: { type: 'march', village: town } })
    wait(seconds + 100)

    const arrivals = events.filter(({ type, group }) => type === 'arrival' && group === player.band)
    expect(arrivals).toEqual([expect.objectContaining({ time: expect.closeTo(seconds, 6), position: sites.at(-1) })])
    expect(population.census().unfolds).toBe(0)
    expect(chronicle.entries.find(({ what }) => what === 'arrival')).toMatchObject({ amount: members, isPlayers: true })
  })

  test('robs a villager, who remembers it after she has fled, and her village closes its doors', () => {
    const { population, player, quiet, villageAt, keptOf, say, wait } = start()
    const [victim] = villageAt(quiet).members().slice(20)
    const [friend, second, third] = villageAt(quiet).members().slice(-3)
    const { Character, Purse } = keptOf(victim)
    expect(say({ type: 'talk', person: friend })).toContain('I am a')
    expect(say({ type: 'rob', person: victim })).toBe(`You take ${Purse.coins} coins from ${nameOfPerson(Character)}.`)
    expect(say({ type: 'rob', person: victim })).toContain('nothing left')
    expect(player.coins).toBe(50 + Purse.coins)
    expect(say({ type: 'talk', person: friend })).toContain('You again')
    for (const person of [second, third]) say({ type: 'rob', person })
    expect(say({ type: 'recruit', person: friend })).toContain('Go away')

    say({ type: 'burn', village: quiet })
    wait(300)
    expect(population.group(population.inspect(victim).group, Refugees)).not.toBe(null)
    expect(say({ type: 'talk', person: victim })).toContain(`You took ${Purse.coins} coins`)
  })

  test('is given a wide berth by someone whom he has robbed', () => {
    const gapAfter = (type) => {
      const { population, player, quiet, villageAt, step } = start({ hertz: 10, size: 20_000 })
      const person = villageAt(quiet).members().at(-1)
      step(0.1, { command: { type, person } })
      population.pin(person)
      for (let frame = 0; frame < 10; frame++) {
        const { position } = population.inspect(person)
        if (frame === 0) step(0, { command: { type: 'go', to: { ...position, x: position.x + 2, z: position.z + 2 } } })
        step(0.1, { view: { ...position, y: 2 } })
      }
      return distanceOf(population.inspect(person).position, player)
    }
    expect(gapAfter('rob')).toBeGreaterThan(gapAfter('talk') + 1)
  })

  test('recruits a villager, who marches with the band and stays the same person', () => {
    const { land, population, living, player, home, villageAt, keptOf, say, wait, town } = startAtPeace()
    const recruit = villageAt(home).members().at(-1)
    const { Character, Purse } = keptOf(recruit)
    say({ type: 'recruit', person: recruit })
    expect(say({ type: 'recruit', person: recruit })).toContain('already')
    say({ type: 'march', village: town })
    wait(living.inspect(player.band).route.at(-1).time)

    const { group, position, kept } = population.inspect(recruit, Person)
    expect([group, player.coins]).toEqual([player.band, 50 - WAGE])
    expect(distanceOf(position, land.siteOf(town))).toBeLessThan(Band.radius)
    expect(kept).toMatchObject({ Character, Purse: { coins: Purse.coins + WAGE } })
    expect(say({ type: 'talk', person: recruit })).toContain('Captain')
  })

  test('robs his own men, who desert and band together as outlaws', () => {
    const { population, player, say, step, wait } = start()
    const deserters = population.group(player.band).members().slice(0, 3)
    for (const person of deserters) step(0, { command: { type: 'rob', person } })
    wait(7)
    const [band, ...others] = new Set(deserters.map((person) => population.inspect(person).group))
    expect([population.group(band, Band).kept.Banner.realm, others]).toEqual([OUTLAWS, []])
    expect(say({ type: 'recruit', person: deserters[0] })).toContain('You took')
  })

  test('changes nothing with an input that is refused', () => {
    const { land, step, hash, player } = start({ size: 1000 })
    const before = hash()
    const inputs = [
      { command: { type: 'dance' } },
      { command: { type: 'burn', village: land.cells } },
      { command: { type: 'march', village: 0.5 } },
      { command: { type: 'rob', person: -5 } },
      { command: { type: 'rob' } },
      { command: { type: 'go' } },
      { command: { type: 'go', to: { x: 1, z: Number.NaN } } },
      { command: { type: 'burn', village: 0 }, speed: -1 },
      { command: { type: 'burn', village: 0 }, view: { qw: 2 } },
      { walk: { x: Number.NaN, z: 0 } },
    ]
    for (const input of inputs) expect(() => step(1, input), JSON.stringify(input)).toThrow(FarfieldError)
    expect(() => step(Number.NaN, { command: { type: 'burn', village: 0 } })).toThrow(FarfieldError)
    expect([hash(), player.reply]).toEqual([before, ''])
    expect(() => createGame({ size: 99 })).toThrow(/size/)
  })
})

describe('unwatched', () => {
  test('caravans sell food for silver, and neither trade nor plunder makes or loses any', () => {
    const game = start({ hertz: 0.1 })
    const { living, population, player, Village, wait } = game
    // With no fields, nothing is grown or eaten.
    setFields(game, 0)
    const storesOf = (kind) => living.within(kind, player, 1e6).map((group) => population.group(group).kept.Stores)
    const totalOf = (good) => [Village, Caravan, Band].flatMap(storesOf).reduce((sum, stores) => sum + stores[good], 0)
    const before = [totalOf('food'), totalOf('silver')]
    let [laden, paid] = [0, 0]
    for (let time = 0; time < 2000; time += 200) {
      wait(200)
      expect([totalOf('food'), totalOf('silver')]).toEqual(before)
      laden += storesOf(Caravan).filter(({ food, silver }) => food > 0 && silver === 0).length
      paid += storesOf(Caravan).filter(({ silver }) => silver > 0).length
    }
    expect(Math.min(laden, paid)).toBeGreaterThan(20)
    expect(game.notes('raid').length).toBeGreaterThan(0)
  })

  test('the land lives for half a day without dying out or filling up, and the chronicle stays short', () => {
    const { living, population, chronicle, land, notes, wait } = start({ hertz: 0.02 })
    const parties = () =>
      [Caravan, Refugees, Band].reduce((sum, kind) => sum + living.rollsOf(kind)[0].living.filter(Boolean).length, 0)
    for (let hour = 0; hour < 12; hour++) {
      wait(3600)
      expect(Math.abs(population.census().total / land.size - 0.95)).toBeLessThan(0.1)
      expect(parties()).toBeGreaterThan(10)
      expect(parties()).toBeLessThan(120)
    }
    for (const what of ['famine', 'flight', 'refuge', 'relief', 'raid', 'battle', 'victory']) {
      expect(notes(what).length).toBeGreaterThan(20)
      expect(chronicle.entries.filter((entry) => entry.what === what && !entry.isPlayers)).toHaveLength(8)
    }
    for (const entry of chronicle.entries) expect(tell(land, entry)).toMatch(/^[A-Z0-9].*\.$/)
  })
})

test('the scripted player does everything, and a game that is loaded in mid-battle goes on exactly', () => {
  const [game, copy] = [start({ hertz: 5 }), start({ hertz: 5 })]
  const play = createPlayer(game)
  const commands = new Set()
  for (let frame = 0; frame < 5 * 45; frame++) {
    const input = play()
    if (frame === 5 * 20) {
      expect(game.fighting.battles().length).toBeGreaterThan(0)
      copy.load(game.save())
    }
    for (const each of frame < 5 * 20 ? [game] : [game, copy]) each.step(0.2, input)
    if (input.command) commands.add(input.command.type)
  }
  expect([...commands].sort()).toEqual(['burn', 'go', 'march', 'recruit', 'rob', 'talk'])
  expect(game.fighting.champion.provoked).not.toBe(-1)
  expect(copy.hash()).toBe(game.hash())
  expect(copy.chronicle).toEqual(game.chronicle)
})
