import { findParts, type ProxyTree, type View } from '@farfield/base'
import type { Population } from '@farfield/collective'
import type { Living } from '@farfield/living'
import type { Levels, SingleLevel } from '@farfield/lod'
import type { Scheduler } from '@farfield/scheduler'
import type { World } from '@farfield/soa'
import type { AwakeCells, CellLayout, Cells, DoorSight, PortalCuller, ProxyWalk } from '@farfield/spatial'
import type { FoundCells, Occluder } from '@farfield/spatial/occlusion'
import type { Stream } from '@farfield/stream'
import type { Context } from './context'
import type { Inspected } from './inspected'
import { Journal } from './journal'
import { Recording } from './recording'
import type { Subject } from './subject'
import { watchBudget } from './subjects/budget'
import { areFound, watchCells, watchPortals } from './subjects/cells'
import { watchChunks } from './subjects/chunks'
import { Entities, watchEntities } from './subjects/entities'
import { watchLevels, watchSingleLevel } from './subjects/levels'
import { watchOcclusion } from './subjects/occlusion'
import { watchPopulation } from './subjects/population'
import { watchProxies } from './subjects/proxies'
import { watchSystems } from './subjects/systems'
import { watchViews } from './subjects/views'

export type Session = ReturnType<typeof startSession>

const SECONDS_A_SAMPLE = 0.1

/** Listens to one game until `stop`. It only reads, so the game plays as it would have. */
export function startSession(game: Inspected) {
  const find = findParts(game)
  const first = <T>(kind: Parameters<typeof find>[0]): T | undefined => find<T>(kind)[0]?.[1]
  const scheduler = first<Scheduler<string>>('scheduler')
  const startedAt = performance.now()
  const now = (): number => scheduler?.time.now ?? (performance.now() - startedAt) / 1000
  const views = find<View>('view')
  const camera = (views.find(([name]) => name === 'camera') ?? views[0])?.[1]
  const eye = views.find(([, view]) => view !== camera)?.[1] ?? camera
  const journal = new Journal(now)
  const context: Context = { journal, stops: [], displayed: () => scheduler?.time.displayed ?? 0, eye }

  // Only the lod plugin's levels are known to be by entity.
  const plugin = scheduler?.plugins.find(({ name }) => name === 'lod')
  const byEntity = plugin && 'levels' in plugin ? (plugin.levels as Levels) : undefined
  const ladders = find<Levels | SingleLevel>('levels')
  if (byEntity && !ladders.some(([, levels]) => levels === byEntity)) ladders.push(['lod', byEntity])
  const budgets = new Map(ladders.flatMap(([name, of]) => ('budget' in of && of.budget ? [[of.budget, name]] : [])))
  const populations = find<Population>('population')
  const world = first<World>('world') ?? populations[0]?.[1].world
  const entities = world && new Entities(world, byEntity, context)
  const cells = first<Cells>('cells')
  const found: FoundCells | undefined = areFound(cells) ? cells : undefined
  const occluder = first<Occluder>('occluder')
  const layout = cells?.layout ?? first<CellLayout>('cellLayout')
  const indoors = layout && {
    layout,
    cells,
    awake: first<AwakeCells>('awakeCells'),
    doorSight: first<DoorSight>('doorSight'),
    culler: first<PortalCuller>('portalCuller') ?? found,
  }
  const [tree, walk] = [first<ProxyTree>('proxyTree'), first<ProxyWalk>('proxyWalk')]

  const subjects: Subject[] = [
    scheduler && watchSystems(scheduler, context),
    ...find<Stream>('stream').map(([name, stream]) => watchChunks(name, stream, context)),
    ...(indoors ? [watchCells(indoors, context), watchPortals(indoors)] : []),
    tree && walk && watchProxies(tree, walk, context),
    ...populations.map(([name, population]) => {
      const own = population.world === world ? entities : undefined
      const living = find<Living>('living').find(([, each]) => each.population === population)?.[1]
      return watchPopulation(
        name,
        population,
        living,
        own ?? new Entities(population.world, undefined, context),
        context,
      )
    }),
    entities && watchEntities(entities, context),
    ...ladders.map(([name, levels]) =>
      'counts' in levels
        ? watchLevels(name, levels, levels === byEntity ? 'entities' : game.placeOf?.[name], context)
        : watchSingleLevel(name, levels, context),
    ),
    ...[...budgets].map(([budget, name]) => watchBudget(name, budget)),
    camera && watchViews(views, camera),
  ].filter((subject) => subject !== undefined)
  if (camera && (occluder || found)) subjects.push(watchOcclusion({ occluder, cells: found }, camera, [...subjects]))

  const recording = new Recording()
  return {
    scheduler,
    camera,
    eye,
    subjects,
    recording,
    /** Returns whether it took one. While the game is paused, each step gets its own. */
    sample(isPaused: boolean): boolean {
      const gap = Math.abs(now() - (recording.samples.at(-1)?.time ?? Number.NEGATIVE_INFINITY))
      if (gap === 0 || (gap < SECONDS_A_SAMPLE - 1e-6 && !isPaused)) return false
      recording.add(subjects, now(), scheduler?.time.steps ?? 0)
      return true
    },
    stop(): void {
      for (const stop of context.stops.splice(0)) stop()
    },
  }
}
