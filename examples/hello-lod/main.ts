import { defineCollective, defineEffect, defineLeaf, Listed } from '@farfield/collective'
import { addInspector } from '@farfield/devtools'
import { exact } from '@farfield/memento'
import { createSimulation } from '@farfield/simulation'
import { columnsOf, createTable, defineComponent, field, Orientation, Position } from '@farfield/soa'
import { createGlider } from '../shared/glider'
import { showFigures } from '../shared/page'

const Leaves = defineComponent('Leaves', { gold: field.bool() })
const Tree = defineLeaf({ name: 'tree', radius: 4, kept: Leaves, memento: { gold: exact(0, 1) } })
const Grove = defineCollective({
  name: 'grove',
  member: Tree,
  count: 100,
  traits: (_, { at: [x, z], slot }) => ({ x: x + (slot % 10) * 100, z: z + Math.floor(slot / 10) * 100, radius: 62 }),
  advance: (place, _time, pose) => Object.assign(pose, place),
  generate: (draw) => ({ offset: draw('place').inDisc(62) }),
})
const Wood = defineCollective({
  name: 'wood',
  member: Grove,
  count: 100,
  traits: (_, { at: [x, z] }) => ({ x: x + 450, z: z + 450, radius: 700 }),
  advance: (bounds, _time, pose) => Object.assign(pose, bounds),
})
const gild = defineEffect(Tree, 'gild', (tree) => {
  tree.gold = 1
})

// Groves become entities while their trees are large on the screen. A touched tree is remembered after that.
const { view, glider, fly } = createGlider()
const population = { kinds: [Wood], seed: 1, budget: 1500, unfold: { enter: 36, exit: 32 }, effects: [gild] }
const { population: trees, scheduler, addSystem, step } = createSimulation({ views: [view], population })
for (let x = -5000; x < 5000; x += 1000) for (let z = -5000; z < 5000; z += 1000) trees.addRoot(Wood, [x, z])
addSystem(() => trees.sendWithin(glider, 22, gild), { name: 'gild' })
addInspector({ scheduler, trees, view })
// Every tree in view is drawn, whether it is implicit, live or folded.
const shown = createTable([Position, Orientation, Listed, Leaves], { capacity: 30_000 })
const [{ status }, { gold }] = [columnsOf(shown, Listed), columnsOf(shown, Leaves)]
const instances = { position: columnsOf(shown, Position), color: new Uint32Array(shown.capacity) }
const COLORS = { plain: [0x7f9fc0, 0x4fb848], gold: [0, 0xffc93c, 0xe0583a] } // By status.
fly((dt, drawTrees) => {
  step(dt)
  trees.list(view, scheduler.time.displayed, shown)
  for (let i = 0; i < shown.count; i++) instances.color[i] = COLORS[gold[i] ? 'gold' : 'plain'][status[i]]
  drawTrees(instances, shown)
  showFigures(trees.census())
})
