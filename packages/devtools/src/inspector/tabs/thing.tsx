import { useRef, useState } from 'preact/hooks'
import { Button, Choice, Problem, refusalOf } from '../../shared/widgets'
import { formatNumber, formatSeconds } from '../format'
import type { Id, Report, Subject, Thing, Verdict } from '../subject'
import { tableOf } from './tables'

function gaugeOf({ axis, value, enter, exit }: NonNullable<Verdict['gauge']>, color: string) {
  const [low, high] = [Math.min(enter, exit), Math.max(enter, exit)]
  const shown = Number.isFinite(value) ? value : high * 2
  const [from, to] = [Math.min(0, low * 1.3, shown * 1.1), Math.max(high * 1.3, shown * 1.1) || 1]
  const shareOf = (span: number): string => `${(100 * span) / (to - from)}%`
  return (
    <div class="gauge">
      <div class="track">
        <i class="band" style={{ left: shareOf(low - from), width: shareOf(high - low) }} />
        <i class="needle" style={{ left: shareOf(shown - from), background: color }} />
      </div>
      <span>{`${axis} ${formatNumber(value)}`}</span>
      <span class="dim">{`enter ${formatNumber(enter)} · exit ${formatNumber(exit)}`}</span>
    </div>
  )
}

function reportOf({ title, address, verdicts, tables = [], history, isHistoryLast }: Report, choose: (id: Id) => void) {
  const rows = history?.map(([time, text]) => [formatSeconds(time), text]) ?? []
  const past = history
    ? [{ title: 'History', rows: rows.length > 0 ? rows : [['No change since the inspector opened', '']] }]
    : []
  return (
    <>
      <h2>{title}</h2>
      <code class="address">{address}</code>
      {verdicts.map(({ state, color, why, gauge }) => (
        <div class="verdict">
          <p>
            <b class="badge" style={{ color }}>
              {state}
            </b>
            {why}
          </p>
          {gauge && !Number.isNaN(gauge.value) && gaugeOf(gauge, color)}
        </div>
      ))}
      {(isHistoryLast ? [...tables, ...past] : [...past, ...tables]).map((table) => tableOf(table, choose))}
    </>
  )
}

function Finder({ subjects, choose }: { subjects: readonly Subject[]; choose(thing: Thing): void }) {
  const many = subjects.filter(({ finder }) => finder?.hint)
  const singles = subjects.filter(({ finder }) => finder && !finder.hint)
  const text = useRef<HTMLInputElement>(null)
  const [name, setName] = useState('')
  const [problem, setProblem] = useState('')
  const place = many.find((subject) => subject.name === name) ?? many[0]

  function find(subject: Subject, event: Event): void {
    event.preventDefault()
    setProblem(refusalOf(() => choose({ subject, id: subject.finder?.find(text.current?.value.trim() ?? '') ?? 0 })))
  }

  return (
    <section hidden={many.length + singles.length === 0}>
      {singles.length > 0 && (
        <div class="chips">
          {singles.map((subject) => (
            <Button key={subject.name} onClick={(event) => find(subject, event)}>
              {subject.name}
            </Button>
          ))}
        </div>
      )}
      {place && (
        <form class="row" onSubmit={(event) => find(place, event)}>
          <Choice label="Where to look" options={many.map(({ name }) => name)} value={place.name} pick={setName} />
          <input
            ref={text}
            type="search"
            aria-label="What to find"
            placeholder={place.finder?.hint}
            required
            spellcheck={false}
          />
          <button type="submit">Find</button>
        </form>
      )}
      <Problem text={problem} />
    </section>
  )
}

export function thingOf(subjects: readonly Subject[], chosen: Thing | undefined, choose: (thing: Thing) => void) {
  const report = chosen?.subject.describe?.(chosen.id)
  const canClick = subjects.some(({ layers, describe }) => describe && Object.values(layers ?? {}).some(Boolean))
  return (
    <>
      <Finder subjects={subjects} choose={choose} />
      <section class="report">
        {chosen && report ? (
          reportOf(report, (id) => choose({ subject: chosen.subject, id }))
        ) : (
          <p class="dim">{canClick ? 'Switch to Pick or Detach, and click a thing.' : 'Choose one above.'}</p>
        )}
      </section>
    </>
  )
}
