import type { Subject } from '../subject'
import { tableOf } from './table'

export const ledgerOf = (subjects: readonly Subject[]) =>
  subjects.map(({ name, ledger }) => (
    <section key={name}>
      <h2>{name}</h2>
      {ledger?.().map(tableOf)}
    </section>
  ))
