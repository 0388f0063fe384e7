// How saves and pages fare when the components of a kind that keeps several of them change.
import { exact } from '@farfield/memento'
import { attach, defineComponent, field, plain, spawn } from '@farfield/soa'
import { addComponent, getRelationTargets, hasComponent } from 'bitecs'
import { describe, expect, onTestFinished, test } from 'vitest'
import { createVillage, describeVillage, tellStory } from './saved-village.js'

const [ANN, ZOE] = ['village(0,0)/0', 'village(2,0)/0']

function start(options) {
  const village = createVillage(options)
  onTestFinished(village.dispose)
  return village
}

/** Ann is live, and Zoë is folded. Both have muddy boots, a cloak and 50 coins. */
function tellOldStory() {
  const village = tellStory(start())
  for (const address of [ANN, ZOE])
    village.send(address, 'change', { Boots: { mud: 6 }, Cloak: { colour: 3 }, Purse: { coins: 50 } })
  village.play(0.2)
  return village
}

describe.for(['save', 'page'])('in a %s', (where) => {
  function loadInto(options) {
    const [old, village] = [tellOldStory(), start({ ...options, chunks: [] })]
    if (where === 'page') old.leave(2)
    const { dropped } = village.load(old.save())
    if (where === 'page') village.population.loadChunk([2, 0], old.pages.get(2))
    return { old, village, dropped, both: [ANN, ZOE].map((address) => village.look(address).kept) }
  }

  test('components may change places, which changes neither a value nor the hash', () => {
    const keeps = ({ kept, optional, ...rest }) => ({
      ...rest,
      kept: kept.toReversed(),
      optional: optional.toReversed(),
    })
    const { old, village, dropped } = loadInto({ keeps })
    if (where === 'page') old.enter(2)
    expect(dropped).toEqual([])
    for (const each of [old, village]) each.play(12)
    expect(describeVillage(village)).toEqual(describeVillage(old))
  })

  test('a component and its field are renamed, and the ledger follows', () => {
    const { old, village, both } = loadInto({
      parts: { Purse: defineComponent('Wallet', { gold: field.u32() }) },
      keeps: (options) => ({ ...options, conserve: ['Wallet.gold'] }),
      migrations: [{ renames: { Purse: 'Wallet', 'Purse.coins': 'gold' } }],
    })
    if (where === 'page') old.enter(2)
    for (const kept of both) expect(kept.Wallet).toEqual({ gold: 50 })
    expect(village.population.ledger()['Wallet.gold']).toEqual(old.population.ledger()['Purse.coins'])
  })

  test('an optional component is renamed and converted', () => {
    const parts = { Cloak: defineComponent('Cape', { dye: field.enum(['red', 'blue']) }) }
    expect(() => loadInto({ parts })).toThrow('This save has Cloak, which the game lacks, and the game has gained Cape')
    function Cape(cape) {
      if ('colour' in cape) cape.dye = cape.colour === 3 ? 'blue' : 'red'
      delete cape.colour
    }
    const { village, both } = loadInto({ parts, migrations: [{ renames: { Cloak: 'Cape' }, values: { Cape } }] })
    for (const kept of both) expect(kept.Cape).toEqual({ dye: 1 })
    expect(village.look('village(2,0)/1').kept.Cape).toBeUndefined()
  })

  test('a component is removed, and reported', () => {
    const keeps = ({ kept, optional, conserve }) => ({ kept: kept.slice(0, -1), optional, conserve })
    const { dropped, both } = loadInto({ keeps })
    expect(dropped).toEqual(['Boots'])
    for (const kept of both) expect([kept.Boots, kept.Cloak]).toEqual([undefined, { colour: 3 }])
  })

  test('a component becomes optional, and stays with those who had changed it', () => {
    const keeps = ({ kept, optional, ...rest }) => ({
      ...rest,
      kept: kept.slice(0, -1),
      optional: [kept.at(-1), ...optional],
    })
    const { village, both } = loadInto({ keeps })
    for (const kept of both) expect(kept.Boots).toEqual({ mud: 6 })
    expect(village.look('village(2,0)/1').kept.Boots).toBeUndefined()
  })

  test("a collective's field is renamed", () => {
    const Granary = defineComponent('Granary', { grain: field.u32(), saying: field.string(), elder: field.reference() })
    expect(() => loadInto({ parts: { Granary } })).toThrow('That looks like a rename')
    const { village } = loadInto({ parts: { Granary }, migrations: [{ renames: { 'Granary.motto': 'saying' } }] })
    const { population, ref } = village
    expect(population.group('village(2,0)').kept.Granary).toEqual({ grain: 77, saying: 'Plenty', elder: ref(ANN) })
  })

  test('a value that no longer fits is refused by its address', () => {
    const keeps = (options) => ({ ...options, memento: { Purse: { coins: exact(0, 9) } } })
    expect(() => loadInto({ keeps })).toThrow(/A saved villager at village\(\d,0\)\/0 no longer fits/)
  })
})

test('a component that was attached in play must be declared to be saved', () => {
  const village = start({ parts: { Scar: undefined } })
  village.play(1)
  attach(village.world, village.look(ANN).entity, defineComponent('Scar', { length: field.f32() }))
  expect(village.save).toThrow("A villager has Scar, which a load would not know. Add it to the kind's optional")
})

describe('the bitecs components of entities that are not leaves', () => {
  function saveWith(Brave, fill) {
    const village = start({ parts: { Brave } })
    const entity = spawn(village.world)
    addComponent(village.world, entity, Brave.term)
    fill(Brave.term, entity)
    return { entity, bytes: village.save() }
  }
  const saveOld = () =>
    saveWith(plain('Brave', { deeds: [] }), ({ deeds }, entity) => Object.assign(deeds, { [entity]: 7 }))

  test('are renamed by migrations, and refused without', () => {
    const { entity, bytes } = saveOld()
    const Brave = plain('Bold', { feats: new Uint8Array(101), scars: [] })
    expect(() => start({ parts: { Brave } }).load(bytes)).toThrow('This save has Brave, which the game lacks')
    const village = start({ parts: { Brave }, migrations: [{ renames: { Brave: 'Bold', 'Brave.deeds': 'feats' } }] })
    village.load(bytes)
    expect([hasComponent(village.world, entity, Brave.term), Brave.term.feats[entity]]).toEqual([true, 7])
  })

  test('are reported once the game has dropped them', () => {
    expect(start({ parts: { Brave: undefined } }).load(saveOld().bytes)).toEqual({ dropped: ['Brave'] })
  })

  test('refuse the save if they hold objects', () => {
    const fill = ({ meshes }, entity) => Object.assign(meshes, { [entity]: {} })
    expect(() => saveWith(plain('Brave', { meshes: [] }), fill)).toThrow("The column Brave.meshes can't be kept")
  })

  test('are saved on a live leaf too, if it got them as it unfolded', () => {
    const [saver, loader] = [start(), start()]
    const { world, population, Brave, Likes } = saver
    const post = spawn(world)
    population.onUnfold((entity) => [Brave.term, Likes.term(post)].map((term) => addComponent(world, entity, term)))
    saver.play(1)
    loader.load(saver.save())
    const { entity, kept } = loader.look(ANN)
    expect(hasComponent(loader.world, entity, loader.Brave.term)).toBe(true)
    expect(getRelationTargets(loader.world, entity, loader.Likes.term)).toEqual([post])
    expect([kept.Brave, kept.Likes]).toEqual([undefined, undefined])
  })
})
