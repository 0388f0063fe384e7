import { pixelsPerMetre } from '@farfield/base'
import type { Population } from '@farfield/collective'
import type { Living } from '@farfield/living'
import { columnsOf, Position, storageOf } from '@farfield/soa'
import { COLORS } from '../colors'
import type { Context } from '../context'
import type { Pen } from '../scene/pen'
import { type Chart, DENIALS, reachOf, type Subject, type Table, TRANSITIONS } from '../subject'
import { DoingsWatch } from './doings'
import type { Entities } from './entities'
import { describeGroup, flip } from './group-report'
import { describeChange } from './kept'
import { describeLeaf } from './leaf-report'
import { foldingKnobs, goesByPixels, noteOnRules, observerTable, roomOf } from './observers'

const MEMENTOS: Chart = { title: 'Memento bytes', rank: 4, isStacked: true }
/** The most collectives and leaves that a frame visits. */
const MOST_SURVEYED = 9000
const LEAST_PIXELS = 6
/** Where the census stops counting them. */
const MOST_DENIED = 10_000

function ledgerOf(population: Population): Table[] {
  const census = population.census()
  const rows = (...keys: (keyof typeof census)[]) => keys.map((key) => [key, census[key]])
  const accounts = Object.entries(population.ledger())
  const causes = Object.keys(accounts[0]?.[1] ?? {}) as (keyof (typeof accounts)[0][1])[]
  const sums = accounts.map(([, account]) => causes.reduce((sum, cause) => sum + (account[cause] ?? 0), 0))
  const byCause = causes.map((cause) => [cause, ...accounts.map(([, account]) => account[cause])])
  const denied = [census.denied < MOST_DENIED ? 'denied' : 'denied, at least', census.denied]
  const limits = [
    ['budget', population.budget],
    ['room in the world', roomOf(population, census.live)],
  ]
  return [
    { title: 'initial + born − retired', rows: rows('initial', 'born', 'retired', 'total') },
    { title: '= implicit + live + folded + dead', rows: rows('implicit', 'live', 'folded', 'dead') },
    { title: 'Budget', rows: [...limits, ...rows('peakLive'), denied, ...rows('pinned')] },
    observerTable(population),
    { title: 'Folding', rows: rows('unfolds', 'folds', 'mementoBytes', 'pagedBytes') },
    {
      title: 'Conserved, by cause',
      head: accounts.map(([name]) => name),
      rows: accounts.length > 0 ? [...byCause, ['net', ...sums]] : [],
    },
  ]
}

export function watchPopulation(
  name: string,
  population: Population,
  living: Living | undefined,
  entities: Entities,
  context: Context,
): Subject {
  const { journal, stops, eye } = context
  const chart: Chart = { title: `Leaves · ${name}`, rank: 2 }
  const prefix = name === 'population' ? '' : `${name} `
  const live = new Map<number, { reference: number; radius?: number }>()
  /** A collective is opened if its radius covers this many pixels. It rises while there are too many. */
  let leastPixels = LEAST_PIXELS
  const doings = living && new DoingsWatch(living)
  let chosenGroup: number | undefined

  function adopt(entity: number): number {
    const reference = population.referenceTo(entity)
    live.set(entity, { reference })
    entities.leaves.add(entity)
    return reference
  }

  const deviation = storageOf(population.world).components.find((component) => component.name === 'Deviation')
  for (const entity of deviation ? entities.having(deviation) : []) {
    try {
      adopt(entity)
    } catch {
      // It is another population's.
    }
  }
  stops.push(
    () => doings?.follow(undefined),
    population.onUnfold((entity) => journal.add(population, adopt(entity), `unfolded as entity ${entity}`)),
    population.onExit((entity, reason) => {
      const leaf = live.get(entity)
      if (leaf && reason !== 'died') journal.add(population, leaf.reference, reason, false, entity)
      live.delete(entity)
      entities.leaves.delete(entity)
    }),
    population.onEffect(({ reference, kind, kept, entity }, after) =>
      journal.add(population, reference, describeChange(population, kind, kept, after), false, entity),
    ),
    population.onArrive((reference) => journal.add(population, reference, 'arrived')),
    population.onDeath(({ reference, entity }) => journal.add(population, reference, 'died', false, entity)),
    population.onForget((reference) => journal.add(population, reference, 'memento dropped')),
  )

  function radiusOf(leaf: { reference: number; radius?: number }): number {
    leaf.radius ??= population.explain(leaf.reference).kind.radius
    return leaf.radius
  }

  function rangeOf(pixels: number): number {
    if (eye?.projection !== 'perspective' || pixels <= 0) return 0
    return (2 * population.kinds[0].radius * pixelsPerMetre(eye)) / pixels
  }

  /** A rule's range is unknown, but the leaves that it has made live give its scale. */
  function reach(): number {
    if (goesByPixels(population)) return rangeOf(population.unfold.exit)
    const { x, z } = columnsOf(population.world, Position)
    const places = Array.from(live.keys(), (entity) => ({ x: x[entity], z: z[entity] }))
    return reachOf(eye, places)
  }

  function survey(pen: Pen): void {
    const [showsBounds, showsGhosts] = [pen.shows('bounds'), pen.shows('ghosts')]
    let count = 0
    population.survey(pen.view, context.displayed(), {
      region(x, y, z, radius) {
        const isOpened = ++count < MOST_SURVEYED && pen.pixelsOf(x, y, z, radius) > 2 * leastPixels
        if (showsBounds && !isOpened) {
          pen.use(COLORS.faint)
          pen.sphere(x, y, z, radius, 0.6)
        }
        return isOpened
      },
      collective({ reference, kind, pose, live }, isDenied) {
        const pixels = pen.pixelsOf(pose.x, pose.y, pose.z, pose.radius)
        const isOpened = ++count < MOST_SURVEYED && pixels > leastPixels
        if (showsBounds && count < MOST_SURVEYED) {
          if (isDenied) pen.use(COLORS.denied, 'denied', 'minor')
          else pen.use(live > 0 ? COLORS.live : COLORS.implicit, undefined, 'minor')
          // Large spheres overlap everything, so they fade.
          const alpha = isDenied || live > 0 ? 0.55 : Math.min(0.35, 9 / pixels)
          pen.sphere(pose.x, pose.y, pose.z, pose.radius, alpha)
          // One that fills the picture has no outline, and would take every click.
          if (kind.member === kind.leaf && pixels < pen.view.height / 2)
            pen.target(flip(reference), pose.x, pose.y, pose.z, pose.radius)
        }
        return isOpened
      },
      leaf(reference, state, x, y, z, radius) {
        if (++count > MOST_SURVEYED * 2 || !showsGhosts) return
        pen.use(COLORS[state], state, 'hollow')
        pen.mark(reference, x, y, z, radius)
      },
    })
    if (count > MOST_SURVEYED * 0.9) leastPixels *= 1.25
    else if (count < MOST_SURVEYED * 0.4) leastPixels = Math.max(LEAST_PIXELS, leastPixels / 1.1)
  }

  return {
    name,
    reach,
    measure(plot) {
      const census = population.census()
      plot(chart, 'live', census.live, COLORS.live)
      plot(chart, 'folded', census.folded, COLORS.folded)
      plot(chart, 'dead', census.dead, COLORS.dead)
      const room = roomOf(population, census.live)
      plot(chart, 'budget', population.budget, COLORS.accent)
      if (room < population.budget) plot(chart, 'room in world', room, COLORS.denied)
      plot(TRANSITIONS, `${prefix}unfolds`, census.unfolds, COLORS.live)
      plot(TRANSITIONS, `${prefix}folds`, census.folds, COLORS.folded)
      plot(MEMENTOS, `${prefix}in memory`, census.mementoBytes - census.pagedBytes, COLORS.folded)
      if (population.chunks) plot(MEMENTOS, `${prefix}in pages`, census.pagedBytes, COLORS.awake)
      plot(DENIALS, room < population.budget ? `${prefix}world is full` : name, census.denied, COLORS.denied)
    },
    visitLeaves(view, visit) {
      let count = 0
      const hasRoom = (): boolean => ++count <= MOST_SURVEYED
      for (const leaf of live.values()) {
        const at = hasRoom() && population.locate(leaf.reference, context.displayed())?.position
        if (at) visit(at.x, at.y, at.z, radiusOf(leaf))
      }
      population.survey(view, context.displayed(), {
        region: hasRoom,
        collective: hasRoom,
        leaf: (_, __, x, y, z, radius) => hasRoom() && visit(x, y, z, radius),
      })
    },
    layers: {
      ranges(pen) {
        const { enter, exit } = population.unfold
        if (goesByPixels(population)) pen.range({ enter: rangeOf(enter), exit: rangeOf(exit) }, COLORS.folded, 'unfold')
      },
      // One survey draws both.
      bounds: survey,
      ghosts: (pen) => pen.shows('bounds') || survey(pen),
      route: doings && ((pen) => chosenGroup === undefined || doings.draw(pen, chosenGroup, context.displayed())),
      things(pen) {
        for (const [entity, leaf] of live) {
          if (pen.isFull) return
          entities.mark(pen, leaf.reference, entity, radiusOf(leaf))
        }
      },
    },
    describe(id) {
      if (Number(id) >= 0) return describeLeaf(population, Number(id), entities, journal)
      const group = flip(Number(id))
      const report = describeGroup(population, group)
      return doings?.describe(group, report) ?? report
    },
    follow(id) {
      chosenGroup = Number(id) < 0 ? flip(Number(id)) : undefined
      doings?.follow(chosenGroup)
    },
    finder: {
      hint: 'An address',
      find(text) {
        const reference = population.referenceTo(text)
        if (population.group(reference)) return flip(reference)
        // This refuses a collective that is gone.
        population.explain(reference)
        return reference
      },
    },
    ledger: () => ledgerOf(population),
    knobs: () => foldingKnobs(population, roomOf(population, live.size)),
    caveat: () => noteOnRules(population),
  }
}
