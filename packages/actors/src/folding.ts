// Actors that are leaves. The population keeps an actor's own components. Its children, and whatever the files have
// said since it folded, are put back here.
import { despawn, detach, entityOf, type Handle, handleOf, has, stringOf } from '@farfield/soa'
import { completeAll, type Edition } from './catalog'
import { type Running, runningBatches, stepsFor } from './reload'
import { Spawned } from './spawned'
import type { Spawner } from './spawner'

/** What a stage needs of a population. One from `@farfield/collective` fits. */
export interface FoldingPopulation {
  onUnfold(listener: (entity: number, isLoaded: boolean) => void): () => void
  onExit(listener: (entity: number) => void): () => void
}

export class Folding {
  private readonly arrivals: Handle[] = []
  private readonly stops: (() => void)[]

  constructor(
    private readonly spawner: Spawner,
    /** Oldest first. The last is the present one. */
    readonly editions: Edition[],
    population: FoldingPopulation,
    removeChildren: (entity: number) => void,
  ) {
    this.stops = [
      // A leaf doesn't keep what a listener attaches as it unfolds, so the work waits for `restore`.
      population.onUnfold((entity, isLoaded) => {
        if (!isLoaded) this.arrivals.push(handleOf(spawner.world, entity))
      }),
      population.onExit(removeChildren),
    ]
  }

  readonly restore = (): void => {
    if (this.arrivals.length === 0) return
    const { spawner } = this
    const batches = runningBatches(spawner)
    const steps = this.arrivals.splice(0).map((handle) => () => {
      const entity = entityOf(spawner.world, handle)
      const batch = has(spawner.world, entity, Spawned) && batches.get(spawner.ownerOf(entity))
      if (batch) this.restoreOne(entity, batch)
    })
    completeAll([...steps, () => spawner.finish()])
  }

  stop(): void {
    for (const stop of this.stops) stop()
  }

  private restoreOne(entity: number, batch: Running): void {
    const { spawner, editions } = this
    const { world, spawned } = spawner
    const [source, id] = [stringOf(world, batch.source), stringOf(world, spawned.id[entity])]
    // A save may name an edition of an earlier run, whose files are taken to be those that this run began with.
    const first = editions.findIndex(({ number }) => number === spawned.edition[entity])
    const history = editions.slice(Math.max(first, 0)).map((edition) => edition.rowsOf(source, batch.isFromLayout))
    // If it was taken out of its layout and put back, the layout has spawned another in its place.
    if (history.some((rows) => rows && !rows.has(id))) {
      // Without its row, it takes none of that other's children with it.
      detach(world, entity, Spawned)
      despawn(world, entity)
      return
    }
    batch.handles.set(id, handleOf(world, entity))
    const rows = history.flatMap((each) => each?.get(id) ?? [])
    const missing = rows.at(-1)?.descendants.filter(({ actor }) => !batch.handles.has(actor.id)) ?? []
    spawner.checkRoom(missing.length)
    for (const row of missing) spawner.add(spawner.planOf(row), batch)
    spawner.link(new Map(missing.map((row) => [row.actor.id, row])), batch)
    completeAll(rows.slice(1).flatMap((after, i) => stepsFor(spawner, batch, rows[i], after)))
  }
}
