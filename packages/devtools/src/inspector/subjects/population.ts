import { checkInteger, pixelsPerMetre } from '@farfield/base'
import type { Population } from '@farfield/collective'
import { storageOf } from '@farfield/soa'
import { COLORS } from '../colors'
import { formatValue } from '../format'
import type { Pen } from '../scene/pen'
import type { Context } from '../session'
import { type Chart, DENIALS, type Knob, type Subject, type Table, TRANSITIONS } from '../subject'
import type { Entities } from './entities'
import { describeLeaf } from './leaf-report'

const MEMENTOS: Chart = { title: 'Memento bytes', rank: 4, isStacked: true }
/** The most collectives and leaves that a frame visits. */
const MOST_SURVEYED = 9000
const LEAST_PIXELS = 6

function ledgerOf(population: Population): Table[] {
  const census = population.census()
  const rows = (...keys: (keyof typeof census)[]) => keys.map((key) => [key, census[key]])
  const accounts = Object.entries(population.ledger())
  const causes = Object.keys(accounts[0]?.[1] ?? {}) as (keyof (typeof accounts)[0][1])[]
  const sums = accounts.map(([, account]) => causes.reduce((sum, cause) => sum + account[cause], 0))
  const byCause = causes.map((cause) => [cause, ...accounts.map(([, account]) => account[cause])])
  return [
    { title: 'initial + born − retired', rows: rows('initial', 'born', 'retired', 'total') },
    { title: '= implicit + live + folded + dead', rows: rows('implicit', 'live', 'folded', 'dead') },
    { title: 'Budget', rows: [['budget', population.budget], ...rows('peakLive', 'denied', 'pinned')] },
    { title: 'Folding', rows: rows('unfolds', 'folds', 'mementoBytes', 'pagedBytes') },
    {
      title: 'Conserved, by cause',
      head: accounts.map(([name]) => name),
      rows: accounts.length > 0 ? [...byCause, ['net', ...sums]] : [],
    },
  ]
}

function knobsOf(population: Population): Knob[] {
  const knob = (label: string, ...names: ('enter' | 'exit' | 'unseen' | 'dwell' | 'margin' | 'perStep')[]): Knob => ({
    owner: population,
    label,
    names,
    isWhole: names[0] === 'perStep',
    get: () => names.map((name) => population.unfold[name]),
    set: (values) => population.retune(Object.fromEntries(names.map((name, i) => [name, values[i]]))),
  })
  const budget: Knob = {
    owner: population,
    label: 'Most live',
    names: ['budget'],
    isWhole: true,
    get: () => [population.budget],
    set([count]) {
      population.budget = checkInteger('The budget', count, 0, Number.MAX_SAFE_INTEGER)
    },
  }
  return [
    knob('Unfold at, in pixels', 'enter', 'exit'),
    budget,
    knob('Weight when unseen', 'unseen'),
    knob('Dwell, in seconds', 'dwell'),
    knob('Margin', 'margin'),
    knob('Most changes a step', 'perStep'),
  ]
}

export function watchPopulation(name: string, population: Population, entities: Entities, context: Context): Subject {
  const { journal, stops, eye } = context
  const chart: Chart = { title: `Leaves · ${name}`, rank: 2 }
  const prefix = name === 'population' ? '' : `${name} `
  const live = new Map<number, { reference: number; radius?: number }>()
  /** A collective is opened if its radius covers this many pixels. It rises while there are too many. */
  let leastPixels = LEAST_PIXELS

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
    population.onUnfold((entity) => journal.add(population, adopt(entity), `unfolded as entity ${entity}`)),
    population.onExit((entity, reason) => {
      const leaf = live.get(entity)
      if (leaf && reason !== 'died') journal.add(population, leaf.reference, reason, false, entity)
      live.delete(entity)
      entities.leaves.delete(entity)
    }),
    population.onEffect((before, kept) => {
      const changes = Object.entries(kept)
        .filter(([key, value]) => String(value) !== String(before.kept[key]))
        .map(([key, value]) => `${key} ${formatValue(before.kept[key])} → ${formatValue(value)}`)
      journal.add(population, before.reference, changes.join(', ') || 'touched', false, before.entity)
    }),
    population.onDeath(({ reference, entity }) => journal.add(population, reference, 'died', false, entity)),
    population.onForget((reference) => journal.add(population, reference, 'memento dropped')),
  )

  function rangeOf(pixels: number): number {
    if (eye?.projection !== 'perspective' || pixels <= 0) return 0
    return (2 * population.kinds[0].radius * pixelsPerMetre(eye)) / pixels
  }

  function survey(pen: Pen): void {
    const [showsBounds, showsGhosts] = [pen.shows('bounds'), pen.shows('ghosts')]
    let count = 0
    population.survey(pen.view, context.displayed(), {
      collective({ pose, live }, isDenied) {
        const pixels = pen.pixelsOf(pose.x, pose.y, pose.z, pose.radius)
        const isOpened = ++count < MOST_SURVEYED && pixels > leastPixels
        if (showsBounds && count < MOST_SURVEYED) {
          if (isDenied) pen.use(COLORS.denied, 'denied')
          else pen.use(live > 0 ? COLORS.live : COLORS.implicit)
          // Large spheres overlap everything, so they fade.
          const alpha = isDenied || live > 0 ? 0.55 : Math.min(0.35, 9 / pixels)
          pen.sphere(pose.x, pose.y, pose.z, pose.radius, alpha)
        }
        return isOpened
      },
      leaf(reference, state, x, y, z, radius) {
        if (++count > MOST_SURVEYED * 2 || !showsGhosts) return
        pen.use(COLORS[state], state, 'hollow')
        pen.mark(subject, reference, x, y, z, radius)
      },
    })
    if (count > MOST_SURVEYED * 0.9) leastPixels *= 1.25
    else if (count < MOST_SURVEYED * 0.4) leastPixels = Math.max(LEAST_PIXELS, leastPixels / 1.1)
  }

  const subject: Subject = {
    name,
    layers: ['things', 'ghosts', 'bounds', 'ranges'],
    reach: () => rangeOf(population.unfold.exit),
    measure(plot) {
      const census = population.census()
      plot(chart, 'live', census.live, COLORS.live)
      plot(chart, 'folded', census.folded, COLORS.folded)
      plot(chart, 'dead', census.dead, COLORS.dead)
      plot(chart, 'budget', population.budget, COLORS.accent)
      plot(TRANSITIONS, `${prefix}unfolds`, census.unfolds, COLORS.live)
      plot(TRANSITIONS, `${prefix}folds`, census.folds, COLORS.folded)
      plot(MEMENTOS, `${prefix}in memory`, census.mementoBytes - census.pagedBytes, COLORS.folded)
      if (population.chunks) plot(MEMENTOS, `${prefix}in pages`, census.pagedBytes, COLORS.awake)
      plot(DENIALS, name, census.denied, COLORS.denied)
    },
    draw(pen) {
      const { enter, exit } = population.unfold
      if (eye) pen.range(eye, { enter: rangeOf(enter), exit: rangeOf(exit) }, COLORS.folded, 'unfold')
      if (pen.shows('bounds') || pen.shows('ghosts')) survey(pen)
      for (const [entity, leaf] of pen.shows('things') ? live : []) {
        if (pen.isFull) return
        leaf.radius ??= population.explain(leaf.reference).kind.radius
        entities.mark(pen, subject, leaf.reference, entity, leaf.radius)
      }
    },
    describe: (reference) => describeLeaf(population, Number(reference), entities, journal),
    finder: { hint: 'An address', find: (text) => population.referenceTo(text) },
    ledger: () => ledgerOf(population),
    knobs: () => knobsOf(population),
  }
  return subject
}
