import { fill, h } from '../../dom'
import type { Subject, Table } from '../subject'
import { renderTable, whenChanged } from '../widgets'
import type { Tab } from './tab'

export function createLedger(subjects: readonly Subject[]): Tab {
  const element = h('div')
  const show = whenChanged((ledgers: [string, Table[]][]) =>
    fill(
      element,
      ledgers.map(([name, tables]) => h('section', {}, h('h2', {}, name), tables.map(renderTable))),
    ),
  )
  return { element, update: () => show(subjects.map(({ name, ledger }) => [name, ledger?.() ?? []])) }
}
