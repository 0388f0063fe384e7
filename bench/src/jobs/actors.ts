import { addRows, createCatalog, createStage } from '@farfield/actors'
import { readLibrary } from '@farfield/actors/files'
import * as soa from '@farfield/soa'
import { defineJob, sumOf } from '../job'

const COUNT = 10_000

const { Position, Orientation, Scale, field } = soa
const Health = soa.defineComponent('Health', { points: field.i16(), armour: field.u8() })
const Legs = soa.defineComponent('Legs', { speed: field.f32(), reach: field.f32(), isLame: field.bool() })
const components = [Position, Orientation, Scale, Health, Legs]

const content = `<templates>
  <template name="Creature">
    <component name="Health"><attr name="Points" type="int" value="100"/></component>
    <component name="Legs"><attr name="Speed" type="float" value="1.5"/></component>
  </template>
  <template name="Orc" extends="Creature" scale="2">
    <component name="Health"><attr name="Armour" type="int" value="3"/></component>
    <component name="Legs"><attr name="Reach" type="float" value="0.75"/></component>
  </template>
</templates>`

const orcs = () => createCatalog(readLibrary([{ file: 'orcs.xml', content }]).library, { components: [Health, Legs] })

const sumsIn = (owner: soa.WorldOrTable): number[] =>
  components.flatMap((component) => Object.values<Iterable<number>>(soa.columnsOf(owner, component)).map(sumOf))

/** Table rows, against one `fill` of each column with no table at all. */
const rows = defineJob({
  name: 'actors.spawn',
  peer: 'filling the same columns',
  target: 0.8,
  runsPerRound: 3000,
  ours() {
    const table = soa.createTable(components, { capacity: COUNT })
    const catalog = orcs()
    return {
      run() {
        soa.resizeTable(table, 0)
        addRows(table, catalog.template('Orc'), COUNT)
      },
      answer: () => sumsIn(table),
    }
  },
  theirs() {
    const columns = components.flatMap(({ fields }) =>
      Object.values(fields).map(({ type }) => new type(new ArrayBuffer(8 * COUNT), 0, COUNT)),
    )
    const values = [0, 0, 0, 0, 0, 0, 1, 2, 100, 3, 1.5, 0.75, 0]
    return {
      run() {
        for (let i = 0; i < columns.length; i++) columns[i].fill(values[i] as never)
      },
      answer: () => columns.map((column) => sumOf(column as Iterable<number>)),
    }
  },
})

function inEmptyWorld(setUp: (world: soa.World) => () => void) {
  const world = soa.createWorld({ capacity: COUNT })
  const all = soa.queryOf(world, [Health])
  return {
    prepare() {
      for (const entity of all.ids()) soa.despawn(world, entity)
    },
    run: setUp(world),
    answer: () => [all.count, ...sumsIn(world)],
  }
}

/** Entities in a line. Ours also get `Spawned`, which lets them reload. */
const entities = defineJob({
  name: 'actors.entities',
  peer: 'spawn, then writing the columns',
  target: 0.8,
  runsPerRound: 2,
  ours: () =>
    inEmptyWorld((world) => {
      const stage = createStage(world, orcs())
      const place = (pose: { x: number }, i: number) => {
        pose.x = i
      }
      return () => stage.spawnMany('Orc', COUNT, { place })
    }),
  theirs: () =>
    inEmptyWorld((world) => {
      const position = soa.columnsOf(world, Position)
      const scale = soa.columnsOf(world, Scale)
      const health = soa.columnsOf(world, Health)
      const legs = soa.columnsOf(world, Legs)
      return () => {
        for (let i = 0; i < COUNT; i++) {
          const orc = soa.spawn(world, Position, Orientation, Scale, Health, Legs)
          position.x[orc] = i
          scale.value[orc] = 2
          health.points[orc] = 100
          health.armour[orc] = 3
          legs.speed[orc] = 1.5
          legs.reach[orc] = 0.75
        }
      }
    }),
})

export const actorJobs = [rows, entities]
