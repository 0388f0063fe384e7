// Brings running actors up to date with new files. A value that still is what the old files said takes what the new ones
// say, and any other is play state. An override is the same in both, so it stays.
import type { Column } from '@farfield/base'
import {
  attach,
  type Component,
  type ComponentValues,
  columnsOf,
  despawn,
  detach,
  entityOf,
  type Handle,
  handleOf,
  has,
  queryOf,
  stringOf,
  updateTransforms,
  type World,
} from '@farfield/soa'
import { completeAll, type Edition } from './catalog'
import { columnsOfField, stored } from './fields'
import { type ActorPose, AT_REST, moved, type PoseColumns } from './pose'
import type { CompiledRow, Rows } from './row'
import { LoadedLayout, Spawned } from './spawned'
import { type Batch, PLACEMENT, placeOf, type Spawner } from './spawner'

type Held = readonly (number | bigint)[]

export interface Running extends Batch {
  readonly handles: Map<string, Handle>
}

export function batchOfLayout(world: World, entity: number): Running {
  const { file, origin, seed } = columnsOf(world, LoadedLayout)
  return {
    source: file[entity],
    isFromLayout: true,
    origin: { ...AT_REST, x: origin.x[entity], y: origin.y[entity], z: origin.z[entity] },
    owner: handleOf(world, entity),
    seed: seed[entity] < 0 ? undefined : seed[entity],
    handles: new Map(),
  }
}

/** By owner. */
export function runningBatches(spawner: Spawner): Map<Handle, Running> {
  const { world, spawned, poses } = spawner
  const loaded = Array.from(queryOf(world, [LoadedLayout]).ids(), (entity) => batchOfLayout(world, entity))
  const batches = new Map(loaded.map((batch) => [batch.owner, batch]))
  for (const entity of queryOf(world, [Spawned]).ids()) {
    const owner = spawner.ownerOf(entity)
    if (!batches.has(owner) && !spawned.isFromLayout[entity]) {
      const root = entityOf(world, owner) || entity
      // A generated leaf drew its values before it had a place.
      const origin = spawned.owner[root] === 0 ? AT_REST : poses.read(root)
      batches.set(owner, {
        source: spawned.source[entity],
        isFromLayout: false,
        origin,
        owner,
        seed: spawned.seed[root],
        handles: new Map(),
      })
    }
    batches.get(owner)?.handles.set(stringOf(world, spawned.id[entity]), handleOf(world, entity))
  }
  return batches
}

/** The columns are one value, such as a vector, so they change together or not at all. */
function merge(entity: number, columns: readonly Column[], before: Held, after: Held): void {
  const isAsItWas = columns.every((column, i) => {
    const was = column instanceof Float32Array ? Math.fround(Number(before[i])) : before[i]
    return column[entity] === was || Object.is(column[entity], was)
  })
  for (let i = 0; i < columns.length && isAsItWas; i++) columns[i][entity] = after[i]
}

function mergePose(
  entity: number,
  { position, orientation, scale }: PoseColumns,
  before: ActorPose,
  after: ActorPose,
): void {
  const mergeKeys = (columns: Column[], ...keys: (keyof ActorPose)[]) =>
    merge(
      entity,
      columns,
      keys.map((key) => before[key]),
      keys.map((key) => after[key]),
    )
  mergeKeys(Object.values(position), 'x', 'y', 'z')
  mergeKeys(Object.values(orientation), 'qx', 'qy', 'qz', 'qw')
  mergeKeys([scale], 'scale')
}

function mergeValues(world: World, entity: number, before: ComponentValues | undefined, after: ComponentValues): void {
  const { component } = after
  for (const name of new Set([...(before?.values.keys() ?? []), ...after.values.keys()])) {
    const field = component.fields[name]
    const [was, is] = [before, after].map((filled) =>
      (filled?.values.get(name) ?? field.encode(field.default, name)).map((value) => stored(world, value)),
    )
    merge(entity, columnsOfField(world, component, name), was, is)
  }
}

function mergeLinks(world: World, entity: number, before: CompiledRow, after: CompiledRow, { handles }: Running): void {
  for (const { component, links } of after.bound) {
    const oldLinks = before.bound.find((bound) => bound.component === component)?.links ?? []
    for (const name of new Set([...oldLinks, ...links].map(({ field }) => field))) {
      const [was, is] = [oldLinks, links].map((list) => list.find(({ field }) => field === name)?.target)
      const handleNamed = (id: string | undefined) => (id === undefined ? 0 : (handles.get(id) ?? 0))
      const [column] = columnsOfField(world, component, name)
      const isAsItWas = entityOf(world, Number(column[entity])) === entityOf(world, handleNamed(was))
      if (was !== is && isAsItWas) column[entity] = handleNamed(is)
    }
  }
}

/** The steps that bring one actor up to date. Each may call listeners, which may remove it. */
export function stepsFor(spawner: Spawner, batch: Running, before: CompiledRow, after: CompiledRow): (() => void)[] {
  const { world } = spawner
  const handle = batch.handles.get(after.actor.id) ?? 0
  const seed = spawner.spawned.seed[entityOf(world, handle)]
  const [was, is] = [before, after].map((row) => row.parts({ seed, place: placeOf(row, batch) }))
  const partIn = (parts: ComponentValues[], component: Component) => parts.find((part) => part.component === component)
  const steps: ((entity: number) => void)[] = [
    (entity) => {
      spawner.spawned.edition[entity] = after.edition
      if (after.parent) mergePose(entity, spawner.locals, before.local, after.local)
      else {
        // A template's root was not moved by its origin, but put there.
        const shift = batch.isFromLayout ? batch.origin : AT_REST
        mergePose(entity, spawner.poses, moved(before.pose, shift), moved(after.pose, shift))
      }
    },
    ...is.map((part) => (entity: number) => {
      const old = partIn(was, part.component)
      if (has(world, entity, part.component)) mergeValues(world, entity, old, part)
      else if (!old) attach(world, entity, part)
    }),
    (entity) => mergeLinks(world, entity, before, after, batch),
    ...was
      .filter(({ component }) => !partIn(is, component) && !PLACEMENT.includes(component))
      .map(
        ({ component }) =>
          (entity: number) =>
            detach(world, entity, component),
      ),
  ]
  return steps.map((step) => () => entityOf(world, handle) && step(entityOf(world, handle)))
}

/** New in the files, and not the child of one that is gone. What died in play stays dead. */
function newcomersOf({ handles }: Running, before: Rows, after: Rows): CompiledRow[] {
  const added = new Set<CompiledRow>()
  for (const [id, row] of after) {
    if (!before.has(id) && (!row.parent || added.has(row.parent) || handles.has(row.parent.actor.id))) added.add(row)
  }
  return [...added]
}

/** Throws if there is no room. Otherwise it returns what makes the change. */
export function planReload(spawner: Spawner, old: Edition, next: Edition): () => void {
  const { world } = spawner
  const changes = [...runningBatches(spawner).values()].flatMap((batch) => {
    const source = stringOf(world, batch.source)
    const [before, after] = [old, next].map((edition) => edition.rowsOf(source, batch.isFromLayout))
    // What was made from a file that is gone stays as it is.
    if (!before || !after) return []
    for (const row of after.values()) spawner.planOf(row)
    const gone = [...batch.handles].filter(([id]) => !after.has(id)).map(([, handle]) => handle)
    return { batch, before, after, gone, added: newcomersOf(batch, before, after) }
  })
  spawner.checkRoom(changes.reduce((sum, { added, gone }) => sum + added.length - gone.length, 0))

  const remove = (handle: Handle) => () => entityOf(world, handle) && despawn(world, entityOf(world, handle))
  const update =
    ({ batch, before, after, added }: (typeof changes)[number]) =>
    () => {
      const steps = [...batch.handles.keys()].flatMap((id) => {
        const [was, is] = [before.get(id), after.get(id)]
        return was && is ? stepsFor(spawner, batch, was, is) : []
      })
      for (const row of added) spawner.add(spawner.planOf(row), batch)
      spawner.link(new Map(added.map((row) => [row.actor.id, row])), batch)
      completeAll(steps)
    }
  return () =>
    completeAll([
      ...changes.flatMap(({ gone }) => gone.map(remove)),
      ...changes.map(update),
      () => changes.some(({ after }) => [...after.values()].some(({ parent }) => parent)) && updateTransforms(world),
      () => spawner.finish(),
    ])
}
