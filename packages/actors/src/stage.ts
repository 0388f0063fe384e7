import { checkInteger, checkNumber, FarfieldError, type Point } from '@farfield/base'
import { seedOf } from '@farfield/memento'
import {
  columnsOf,
  despawn,
  entityOf,
  type Handle,
  handleOf,
  has,
  intern,
  Parent,
  queryOf,
  spawn,
  stringOf,
  type World,
} from '@farfield/soa'
import { type Catalog, CatalogState, completeAll, type Follower } from './catalog'
import { Folding, type FoldingPopulation } from './folding'
import type { Actor } from './library'
import { type ActorPose, copyPose } from './pose'
import { batchOfLayout, planReload } from './reload'
import type { CompiledRow } from './row'
import { LoadedLayout, Spawned } from './spawned'
import { type Batch, hasLinks, Spawner } from './spawner'

/** The actors of one world. */
export interface Stage {
  /** Spawns a template with its children, and returns the root. What the pose leaves out is the template's. */
  spawn(template: string, options?: Partial<ActorPose> & { seed?: number }): number
  /**
   * Spawns `count` of a template, and returns their roots. `place` may change each root's pose. Root i draws with the
   * seed `seedOf(seed, i)`.
   */
  spawnMany(
    template: string,
    count: number,
    options?: { place?(pose: ActorPose, i: number): void; seed?: number },
  ): Int32Array
  /**
   * Spawns the actors of a layout, given its name or its file, moved by x, y and z. Returns the handle of one more
   * entity, which has `LoadedLayout` and stands for this load.
   */
  load(layout: string, options?: Partial<Point> & { seed?: number }): Handle
  /** Removes what is left of a load. It searches every actor. */
  unload(load: Handle): void
  /** Removes an actor, and those of its children that it still has. It searches every actor. */
  remove(entity: number): void
  /**
   * Returns the entity with this id in a layout, or 0. Pass a load, or the handle of a template's root, to look only
   * there. It searches every actor, so keep the result.
   */
  find(id: string, within?: Handle): number
  /** Lists the entities that have a tag. It searches every actor, so keep the result. */
  tagged(tag: string): number[]
  /**
   * Returns what the files say of an entity: its id, template, tags and attributes. It is undefined if the entity isn't
   * from the files.
   */
  actorOf(entity: number): Actor | undefined
  /**
   * Lets actors be a population's leaves. Their children go as they fold. It returns a system, to run before the game's
   * own, which gives those that have just unfolded their children, and whatever has changed in the files meanwhile.
   */
  foldWith(population: FoldingPopulation): () => void
  /** Stops following the catalog and any populations. The entities stay. Call it before you dispose of the world. */
  dispose(): void
}

const POSE_KEYS = ['x', 'y', 'z', 'qx', 'qy', 'qz', 'qw', 'scale'] as const

const checkSeed = (seed: number | undefined): number | undefined =>
  seed === undefined ? undefined : checkInteger('A seed', seed, -0x80000000, 0xffffffff) >>> 0

class StageState implements Stage {
  private readonly spawner: Spawner
  private readonly foldings: Folding[] = []
  private readonly follow: Follower = (before, after) => {
    const reload = planReload(this.spawner, before, after)
    return () => {
      for (const { editions } of this.foldings) editions.push(after)
      reload()
    }
  }

  constructor(
    private readonly world: World,
    private readonly catalog: CatalogState,
    seed: number,
  ) {
    this.spawner = new Spawner(world, seed)
    catalog.followers.add(this.follow)
  }

  spawn(template: string, options: Partial<ActorPose> & { seed?: number } = {}): number {
    const seed = checkSeed(options.seed)
    const place = (pose: ActorPose): void => {
      for (const key of POSE_KEYS) pose[key] = checkNumber(key, options[key] ?? pose[key])
    }
    return this.spawnEach(template, 1, place, () => seed)[0]
  }

  spawnMany(template: string, count: number, { place, seed }: Parameters<Stage['spawnMany']>[2] = {}): Int32Array {
    checkInteger('The number to spawn', count, 0, Number.MAX_SAFE_INTEGER)
    checkSeed(seed)
    return this.spawnEach(template, count, place, (i) => (seed === undefined ? undefined : seedOf(seed, i)))
  }

  load(layout: string, { x = 0, y = 0, z = 0, seed }: Partial<Point> & { seed?: number } = {}): Handle {
    const { world, spawner } = this
    const { file, rows } = this.catalog.edition.layout(layout)
    const origin = [checkNumber('x', x), checkNumber('y', y), checkNumber('z', z)] as const
    spawner.checkRoom(rows.size + 1)
    const plans = Array.from(rows.values(), (row) => spawner.planOf(row))
    const batch = batchOfLayout(world, spawn(world, LoadedLayout.with({ file, origin, seed: checkSeed(seed) })))
    for (const plan of plans) spawner.add(plan, batch)
    spawner.link(rows, batch)
    spawner.finish()
    return batch.owner
  }

  unload(load: Handle): void {
    const entity = entityOf(this.world, load)
    if (!has(this.world, entity, LoadedLayout))
      throw new FarfieldError(`${load} is not a load, or was unloaded already.`)
    this.removeAll([...this.actors().filter((actor) => this.spawner.spawned.owner[actor] === load), entity])
  }

  remove(entity: number): void {
    this.removeAll([entity, ...this.descendantsOf(entity)])
  }

  find(id: string, within?: Handle): number {
    const { spawned } = this.spawner
    const isThere = (entity: number) =>
      within === undefined ? spawned.isFromLayout[entity] === 1 : this.spawner.ownerOf(entity) === within
    return this.actors().find((entity) => isThere(entity) && stringOf(this.world, spawned.id[entity]) === id) ?? 0
  }

  tagged(tag: string): number[] {
    return [...this.actors().filter((entity) => this.actorOf(entity)?.tags.includes(tag))]
  }

  actorOf(entity: number): Actor | undefined {
    return this.rowOf(entity)?.actor
  }

  foldWith(population: FoldingPopulation): () => void {
    const removeChildren = (entity: number): void => this.removeAll(this.descendantsOf(entity))
    const folding = new Folding(this.spawner, [this.catalog.edition], population, removeChildren)
    this.foldings.push(folding)
    return folding.restore
  }

  dispose(): void {
    for (const folding of this.foldings.splice(0)) folding.stop()
    this.catalog.followers.delete(this.follow)
  }

  private actors(): Int32Array {
    return queryOf(this.world, [Spawned]).ids()
  }

  private descendantsOf(entity: number): number[] {
    const { owner, id } = this.spawner.spawned
    const ids = new Set(this.rowOf(entity)?.descendants.map(({ actor }) => intern(this.world, actor.id)))
    const found: number[] = []
    const family = ids.size > 0 ? this.spawner.ownerOf(entity) : 0
    const actors = ids.size > 0 ? this.actors() : new Int32Array(0)
    // A family's ids were interned together, so their range rules out nearly every other actor at once.
    let [least, most] = [Number.MAX_SAFE_INTEGER, 0]
    for (const own of ids) [least, most] = [Math.min(least, own), Math.max(most, own)]
    for (let i = 0; i < actors.length; i++) {
      const other = actors[i]
      if (id[other] >= least && id[other] <= most && owner[other] === family && ids.has(id[other])) found.push(other)
    }
    return this.stillBelow(entity, found)
  }

  /** Play may have dropped a child, or given it to another. Its own children then go with it. */
  private stillBelow(entity: number, family: readonly number[]): number[] {
    const { world } = this
    const parentOf = (child: number): number =>
      has(world, child, Parent) ? entityOf(world, columnsOf(world, Parent).entity[child]) : 0
    const below = new Set([entity])
    for (let size = 0; size < below.size; ) {
      size = below.size
      for (const child of family) if (below.has(parentOf(child))) below.add(child)
    }
    return family.filter((child) => below.has(child))
  }

  private rowOf(entity: number): CompiledRow | undefined {
    const { world } = this
    if (!has(world, entity, Spawned)) return undefined
    const { source, id, isFromLayout } = this.spawner.spawned
    return this.catalog.edition
      .rowsOf(stringOf(world, source[entity]), isFromLayout[entity] === 1)
      ?.get(stringOf(world, id[entity]))
  }

  /** By handle, since a listener may remove one and reuse its id. */
  private removeAll(entities: readonly number[]): void {
    const { world } = this
    const handles = entities.map((entity) => handleOf(world, entity))
    completeAll(handles.map((handle) => () => entityOf(world, handle) && despawn(world, entityOf(world, handle))))
  }

  private spawnEach(
    template: string,
    count: number,
    place: ((pose: ActorPose, i: number) => void) | undefined,
    seedFor: (i: number) => number | undefined,
  ): Int32Array {
    const { spawner } = this
    const rows = this.catalog.edition.template(template)
    spawner.checkRoom(count * rows.size)
    const [root, ...children] = Array.from(rows.values(), (row) => spawner.planOf(row))
    const start = root.row.pose
    const pose = { ...start }
    const handles = children.length > 0 || hasLinks(root.row) ? new Map<string, Handle>() : undefined
    const batch: Batch = {
      source: intern(this.world, template),
      isFromLayout: false,
      origin: pose,
      owner: 0,
      seed: 0,
      handles,
    }
    const entities = new Int32Array(count)
    for (let i = 0; i < count; i++) {
      place?.(copyPose(pose, start), i)
      batch.seed = seedFor(i)
      entities[i] = spawner.add(root, batch)
      for (let j = 0; j < children.length; j++) spawner.add(children[j], batch)
      spawner.link(rows, batch)
    }
    spawner.finish()
    return entities
  }
}

/**
 * Creates a stage, which spawns a catalog's actors in a world and keeps them up to date. `seed` is what actors draw
 * with when they are spawned without one, and is 0 by default.
 */
export function createStage(world: World, catalog: Catalog, { seed = 0 }: { seed?: number } = {}): Stage {
  if (!(catalog instanceof CatalogState)) throw new FarfieldError('createStage takes a catalog from createCatalog.')
  return new StageState(world, catalog, checkNumber('A seed', seed))
}
