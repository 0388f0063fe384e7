import { button, fill, h } from '../../dom'
import { formatNumber, formatSeconds } from '../format'
import type { Gauge, Report, Subject, Thing, Verdict } from '../subject'
import { attempt, renderTable, setText, styled, whenChanged } from '../widgets'
import type { Tab } from './tab'

function renderGauge({ axis, value, enter, exit }: Gauge, color: string): HTMLElement | undefined {
  if (Number.isNaN(value)) return undefined
  const [low, high] = [Math.min(enter, exit), Math.max(enter, exit)]
  const shown = Number.isFinite(value) ? value : high * 2
  const [from, to] = [Math.min(0, low * 1.3, shown * 1.1), Math.max(high * 1.3, shown * 1.1) || 1]
  const shareOf = (at: number): number => (100 * (at - from)) / (to - from)
  return h(
    'div',
    { className: 'gauge' },
    h(
      'div',
      { className: 'track' },
      styled(h('i', { className: 'band' }), { left: `${shareOf(low)}%`, width: `${shareOf(high) - shareOf(low)}%` }),
      styled(h('i', { className: 'needle' }), { left: `${shareOf(shown)}%`, background: color }),
    ),
    h('span', {}, `${axis} ${formatNumber(value)}`),
    h('span', { className: 'dim' }, `enter ${formatNumber(enter)} · exit ${formatNumber(exit)}`),
  )
}

const renderVerdict = ({ state, color, why, gauge }: Verdict): HTMLElement =>
  h(
    'div',
    { className: 'verdict' },
    h('p', {}, styled(h('b', { className: 'badge' }, state), { color }), why),
    gauge && renderGauge(gauge, color),
  )

function renderReport({ verdicts, tables, history }: Report): (HTMLElement | undefined)[] {
  const rows = history?.map(([time, text]) => [formatSeconds(time), text]) ?? []
  const past = history && {
    title: 'History',
    rows: rows.length > 0 ? rows : [['No change since the inspector opened', '']],
  }
  return [...verdicts.map(renderVerdict), ...[...(past ? [past] : []), ...tables].map(renderTable)]
}

function createFinder(subjects: readonly Subject[], choose: (thing: Thing) => void): HTMLElement {
  const many = subjects.filter(({ finder }) => finder?.hint)
  const singles = subjects.filter(({ finder }) => finder && !finder.hint)
  const problem = h('p', { className: 'problem', role: 'alert' })
  const kind = h(
    'select',
    { ariaLabel: 'Where to look' },
    many.map(({ name }) => h('option', {}, name)),
  )
  const text = h('input', { type: 'search', ariaLabel: 'What to find', required: true, spellcheck: false })
  const form = h('form', { className: 'row' }, kind, text, h('button', {}, 'Find'))
  const find = (subject: Subject): boolean =>
    attempt(problem, () => choose({ subject, id: subject.finder?.find(text.value.trim()) ?? 0 }))
  const showHint = (): void => {
    text.placeholder = many[kind.selectedIndex]?.finder?.hint ?? ''
  }
  kind.onchange = showHint
  showHint()
  form.onsubmit = (event) => {
    event.preventDefault()
    find(many[kind.selectedIndex])
  }
  const chips = h(
    'div',
    { className: 'chips' },
    singles.map((subject) => button(subject.name, () => find(subject))),
  )
  return h(
    'section',
    { hidden: many.length + singles.length === 0 },
    singles.length > 0 && chips,
    many.length > 0 && form,
    problem,
  )
}

export function createThingTab(
  subjects: readonly Subject[],
  chosen: () => Thing | undefined,
  choose: (thing: Thing) => void,
): Tab {
  const [title, address, body] = [h('h2'), h('code', { className: 'address' }), h('div')]
  const canClick = subjects.some(({ layers, describe }) => describe && layers?.length)
  const hint = canClick ? 'Switch to Pick or Detach, and click a thing.' : 'Choose one above.'
  const show = whenChanged((report: Report | undefined) => {
    setText(title, report?.title ?? '')
    setText(address, report?.address ?? '')
    fill(body, report ? renderReport(report) : h('p', { className: 'dim' }, hint))
  })
  const element = h(
    'div',
    {},
    createFinder(subjects, choose),
    h('section', { className: 'report' }, title, address, body),
  )
  return {
    element,
    update() {
      const thing = chosen()
      show(thing?.subject.describe?.(thing.id))
    },
  }
}
