import { formatValue } from '../format'
import type { Subject, Table } from '../subject'

export const tableOf = ({ title, head = [], rows }: Table) =>
  rows.length > 0 && (
    <table>
      <tbody>
        <tr>
          <th colSpan={head.length > 0 ? 1 : 2}>{title}</th>
          {head.map((name) => (
            <th>{name}</th>
          ))}
        </tr>
        {rows.map((row) => (
          <tr>
            {row.map((cell) => (
              <td>{formatValue(cell)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )

export const ledgerOf = (subjects: readonly Subject[]) =>
  subjects.map(({ name, ledger }) => (
    <section key={name}>
      <h2>{name}</h2>
      {ledger?.().map(tableOf)}
    </section>
  ))
