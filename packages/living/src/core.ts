// Puts the parts together. Each takes only those before it, and the few that must call a later one are given a function.
import { checkInteger, checkPositive, FarfieldError } from '@farfield/base'
import type { Population } from '@farfield/collective'
import type { Tending } from '@farfield/collective/tending'
import type { EncounterRule, LivingRule, TickRule } from './definitions/rules'
import type { LivingOptions } from './living'
import { Entrances } from './members/entrances'
import { Seating } from './members/seating'
import { StandIns } from './members/stand-ins'
import { Turnover } from './members/turnover'
import { Contacts } from './motion/contacts'
import { Parties } from './motion/parties'
import { Travel } from './motion/travel'
import { Acts } from './rules/acts'
import { Calendar } from './rules/calendar'
import { Encounters } from './rules/encounters'
import { History } from './rules/history'
import { Sheets } from './sheets/sheets'
import { Chunks } from './stored/chunks'

/** A cell is this many times the longest range of an encounter, unless the game says otherwise. */
const RANGES_A_CELL = 25

export const ofType = <Type extends LivingRule['type']>(rules: readonly LivingRule[], type: Type) =>
  rules.filter((rule): rule is LivingRule & { type: Type } => rule.type === type)

function checkRules({ chunked }: Tending, ticks: readonly TickRule[], encounters: readonly EncounterRule[]): void {
  const titles = [
    ...ticks.map(({ kind, name }) => `rules of ${kind.name} are named "${name}"`),
    ...encounters.map(({ name }) => `encounters are named "${name}"`),
  ]
  const twice = titles.find((title, i) => titles.indexOf(title) < i)
  if (twice) throw new FarfieldError(`Two ${twice}. Rename one.`)
  const rule =
    ticks.find(({ kind, local }) => !local && chunked.includes(kind)) ??
    encounters.find(({ kinds }) => kinds.some((kind) => chunked.includes(kind)))
  if (rule)
    throw new FarfieldError(
      `"${rule.name}" is for a kind that is in chunks, which may have only local rules. Anything else would happen only where someone is near.`,
    )
}

export function createCore(population: Population, tending: Tending, options: LivingOptions) {
  const { plane = 'xz', entrance } = options
  const rules = (options.rules ?? []).flat()
  const [ticks, meetings] = [ofType(rules, 'tick'), ofType(rules, 'encounter')]
  checkRules(tending, ticks, meetings)
  if (plane !== 'xz' && plane !== 'xy') throw new FarfieldError(`A plane must be 'xz' or 'xy', but is ${plane}.`)
  const range = Math.max(0, ...meetings.map(({ within }) => within))
  const cellSize = checkPositive('The cellSize', options.cellSize ?? (RANGES_A_CELL * range || 1000))
  const notes = checkInteger('The number of notes', options.notes ?? 1000, 0, Number.MAX_SAFE_INTEGER)

  const sheets = new Sheets(tending, { cellSize, isUpright: plane === 'xy' }, population.textOf)
  for (const rule of rules) for (const kind of 'kinds' in rule ? rule.kinds : [rule.kind]) sheets.formOf(kind)
  const history = new History(notes, (error) =>
    tending.report(String(error), 'It was thrown by a listener of onEvent.', error),
  )
  const seating = new Seating(tending)
  const entrances = new Entrances(tending, entrance)
  const standIns = new StandIns(tending, sheets, seating, entrances)
  const turnover = new Turnover(tending, sheets, seating, standIns, entrances)
  const travel = new Travel(sheets)
  const contacts = new Contacts(sheets, meetings)
  const parties = new Parties(tending, sheets, travel, history)
  const stage = { population, tending, sheets, seating, standIns, turnover, parties, contacts, history }
  const acts = new Acts(stage)
  const calendar = new Calendar(ticks, sheets, acts, entrances, history)
  const encounters = new Encounters(stage, acts)
  const chunks = new Chunks(population, tending, sheets, calendar)

  travel.onStretch = (sheet, row, time, from, to) => contacts.sweep(sheet, row, time, from, to)
  parties.onEnding = (party, time) => encounters.leave(party, time)
  acts.wake = standIns.wake = chunks.wake
  return { ...stage, rules, entrances, travel, acts, calendar, encounters, chunks }
}

export type Core = ReturnType<typeof createCore>
