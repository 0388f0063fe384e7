// What the chosen settlement or party is doing. Nothing here looks at any other, however many there are.
import type { Point } from '@farfield/base'
import type { Doings, Living, LivingEvent, OngoingEncounter, Stop } from '@farfield/living'
import { along } from '../../shared/vectors'
import { COLORS } from '../colors'
import { formatNumber, formatSeconds, formatValue } from '../format'
import type { Pen } from '../scene/pen'
import type { Link, Report, Table, Verdict } from '../subject'
import { flip, linkTo } from './group-report'

const MOST_ROWS = 40
const MOST_STOPS_LISTED = 8
const MOST_STOPS_DRAWN = 2000
const MOST_ENCOUNTERS = 8

const pointOf = ({ x, y, z }: Point): string => `(${[x, y, z].map(formatNumber).join(', ')})`

const otherIn = ({ a, b }: OngoingEncounter, group: number): number => (a === group ? b : a)

const names = (event: LivingEvent, group: number): boolean =>
  event.group === group || ('other' in event && event.other === group)

/** Plain data by path, such as `sides.0.wounds`. A list of plain values is one row. */
function* flatten(value: unknown, path: string[]): Generator<[string, unknown]> {
  const isNested = (each: unknown): each is object => typeof each === 'object' && each !== null
  const list = ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value
  if (!isNested(list) || (Array.isArray(list) && !list.some(isNested))) yield [path.join('.') || 'state', list]
  else for (const [key, part] of Object.entries(list)) yield* flatten(part, [...path, key])
}

function stateRows(state: unknown): unknown[][] {
  const rows: unknown[][] = []
  for (const row of state === undefined ? [] : flatten(state, [])) {
    if (rows.length === MOST_ROWS) return [...rows, ['and more', '']]
    rows.push(row)
  }
  return rows
}

function routeTable(position: Point, ahead: readonly Stop[]): Table {
  const rows = ahead.map((stop) => [formatSeconds(stop.time), pointOf(stop)])
  const skipped = rows.length - MOST_STOPS_LISTED
  if (skipped > 1) rows.splice(MOST_STOPS_LISTED - 1, skipped, ['…', `${formatNumber(skipped)} more stops`])
  return { title: ahead.length > 0 ? 'Route' : 'Place', rows: [['now', pointOf(position)], ...rows] }
}

/** The picture may be up to a step behind. */
function placeAt({ position, route: [from, to] }: Doings, time: number): Point {
  if (!to) return position
  const share = Math.min(Math.max((time - from.time) / (to.time - from.time), 0), 1) || 0
  return along(from, along(to, from, -1), share)
}

function verdictsOn({ route, encounters }: Doings): Verdict[] {
  const [end, count] = [route.at(-1), encounters.length]
  const engaged = `It is in ${count === 1 ? 'an encounter' : `${formatNumber(count)} encounters`}.`
  return [
    ...(end ? [{ state: 'travelling', color: COLORS.awake, why: `It arrives at ${formatSeconds(end.time)}.` }] : []),
    ...(count > 0 ? [{ state: 'engaged', color: COLORS.denied, why: engaged }] : []),
  ]
}

export class DoingsWatch {
  private heard: LivingEvent[] = []
  private stop: (() => void) | undefined

  constructor(private readonly living: Living) {}

  /** A living world makes its events only while someone listens, so this does so only while a collective is chosen. */
  follow(group: number | undefined): void {
    this.stop?.()
    this.heard = []
    this.stop =
      group === undefined
        ? undefined
        : this.living.onEvent((event) => {
            if (names(event, group) && this.heard.push(event) > MOST_ROWS) this.heard.shift()
          })
  }

  /** Adds to what the population says of it. */
  describe(group: number, report: Report): Report {
    const { living } = this
    const doings = living.inspect(group)
    const notes = doings?.notes ?? living.notes().filter((note) => names(note, group))
    const events = [...new Set([...notes, ...this.heard])].sort((a, b) => a.time - b.time).slice(-MOST_ROWS)
    const lines = events.reverse().map((event) => [event.time, this.tell(event, group)] as const)
    const history = lines.length > 0 ? lines : undefined
    if (!doings) return { ...report, history }
    const encounters = doings.encounters.slice(0, MOST_ENCOUNTERS).map((encounter) => ({
      title: `Encounter · ${encounter.name}`,
      rows: [
        ['with', linkTo(living.population, otherIn(encounter, group))],
        ['this is side', encounter.a === group ? 'a' : 'b'],
        ['since', formatSeconds(encounter.since)],
        ...stateRows(encounter.state),
      ],
    }))
    return {
      ...report,
      verdicts: [...report.verdicts, ...verdictsOn(doings)],
      tables: [...(report.tables ?? []), routeTable(doings.position, doings.route.slice(1)), ...encounters],
      history,
      isHistoryLast: true,
    }
  }

  draw(pen: Pen, group: number, time: number): void {
    const doings = this.living.inspect(group)
    if (!doings) return
    const { route, encounters, kind } = doings
    const position = placeAt(doings, time)
    const points = [position, ...route.slice(1, MOST_STOPS_DRAWN)]
    pen.use(COLORS.awake, route.length > 0 ? 'route' : undefined, 'minor')
    // The survey may have passed over it, as part of a block that is small on the screen.
    pen.target(flip(group), position.x, position.y, position.z, kind.radius)
    for (let i = 1; i < points.length; i++) {
      pen.polygon([points[i - 1], points[i]], 1)
      pen.sphere(points[i].x, points[i].y, points[i].z, 0, 1)
    }
    for (const end of route.slice(-1)) pen.label(end, `arrives at ${formatSeconds(end.time)}`)
    for (const encounter of encounters.slice(0, MOST_ENCOUNTERS)) {
      const other = this.living.inspect(otherIn(encounter, group))
      if (!other) continue
      pen.use(COLORS.denied, 'encounter')
      pen.polygon([position, placeAt(other, time)], 1)
      pen.label(placeAt(other, time), formatValue(encounter.name))
    }
  }

  private tell(event: LivingEvent, group: number): string | Link {
    const withOther = (text: string, other: number): Link =>
      linkTo(this.living.population, event.group === group ? other : event.group, `${formatValue(text)} `)
    switch (event.type) {
      case 'note': {
        const text = event.amount === 0 ? event.what : `${event.what} ${formatNumber(event.amount)}`
        if (event.group !== group) return withOther(`${text}, noted by`, event.other)
        if (event.other < 0) return text
        // A note may name a leaf, or a collective that is gone.
        if (this.living.population.group(event.other)) return withOther(`${text}, with`, event.other)
        return `${text}, with ${this.living.population.textOf(event.other)}`
      }
      case 'route':
        return event.stops.length > 1 ? `set out for ${pointOf(event.stops[event.stops.length - 1])}` : 'halted'
      case 'meeting':
        return withOther(`${event.encounter}: met`, event.other)
      case 'parting':
        return withOther(`${event.encounter}: parted from`, event.other)
      default:
        return { founding: 'founded', arrival: 'arrived', disbanding: 'disbanded' }[event.type]
    }
  }
}
