import { Button } from '../../shared/widgets'
import { formatValue } from '../format'
import { type Id, Link, type Subject, type Table } from '../subject'

const cellOf = (cell: unknown, choose?: (id: Id) => void) =>
  cell instanceof Link ? (
    <td>
      {cell.before}
      <Button class="link" onClick={() => choose?.(cell.id)}>
        {cell.text}
      </Button>
    </td>
  ) : (
    <td>{formatValue(cell)}</td>
  )

export const tableOf = ({ title, head = [], rows }: Table, choose?: (id: Id) => void) =>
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
          <tr>{row.map((cell) => cellOf(cell, choose))}</tr>
        ))}
      </tbody>
    </table>
  )

export const ledgerOf = (subjects: readonly Subject[]) =>
  subjects.map(({ name, ledger }) => (
    <section key={name}>
      <h2>{name}</h2>
      {ledger?.().map((table) => tableOf(table))}
    </section>
  ))
