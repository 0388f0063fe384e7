import { checkInteger, FarfieldError } from '@farfield/base'
import { BitReader, BitWriter } from './bit-stream'
import { codeOf, type Fidelity, valueAt } from './fidelity'

/** The kept state of a collective's members. Field f of member m is at `m × fields + f`. */
export interface Members {
  readonly isDead: Uint8Array
  readonly values: Float64Array
  /** What generation gives, which is never stored. */
  readonly generated: Float64Array
}

/** Packs what differs from generation. docs/formats.md gives the layout. */
export interface MementoCodec<Name extends string = string> {
  readonly names: readonly Name[]
  /** What a field's value comes back as: the generated value if it is within tolerance, or else a grid value. */
  settle(field: number, value: number, generated: number): number
  /** Returns no bytes if nothing was touched. */
  pack(members: Members): Uint8Array
  /** Sets `isDead` and `values` from `generated` and the bytes. If the bytes are bad, it changes nothing. */
  unpack(bytes: Uint8Array, members: Members): void
}

export function defineMemento<Name extends string>(fields: Readonly<Record<Name, Fidelity>>): MementoCodec<Name> {
  const names = Object.keys(fields) as Name[]
  const fidelities = names.map((name) => fields[name])
  const stride = names.length

  function settle(field: number, value: number, generated: number): number {
    if (value === generated) return generated
    const fidelity = fidelities[field]
    const { min, max, tolerance } = fidelity
    if (tolerance === 0) return checkInteger(`The kept field "${names[field]}"`, value, min, max)
    // A value may have been through an f32 column.
    if (value === Math.fround(generated)) return generated
    if (value === Math.fround(max)) return max
    if (!(value >= min - tolerance && value <= max + tolerance)) {
      throw new FarfieldError(`The kept field "${names[field]}" must be from ${min} to ${max}, but is ${value}.`)
    }
    const stored = valueAt(fidelity, codeOf(fidelity, Math.max(value, min)))
    // A value that came from the grid stays there. Otherwise a second fold could slide it to the generated one.
    const wasStored = value === stored || value === Math.fround(stored)
    return !wasStored && Math.abs(value - generated) <= tolerance ? generated : stored
  }

  function pack({ isDead, values, generated }: Members): Uint8Array {
    const settled = values.map((value, at) =>
      isDead[Math.floor(at / stride)] ? value : settle(at % stride, value, generated[at]),
    )
    const isChanged = (member: number, field: number): boolean =>
      settled[member * stride + field] !== generated[member * stride + field]
    const touched = [...isDead.keys()].filter(
      (member) => isDead[member] || names.some((_, field) => isChanged(member, field)),
    )
    const writer = new BitWriter()
    if (touched.length > 0) writer.writeCount(touched.length - 1)
    touched.forEach((member, i) => {
      writer.writeCount(member - (touched[i - 1] ?? -1) - 1)
      writer.write(isDead[member] ? 1 : 0, 1)
      for (let field = 0; field < stride && !isDead[member]; field++) {
        const fidelity = fidelities[field]
        const value = settled[member * stride + field]
        writer.write(isChanged(member, field) ? 1 : 0, 1)
        if (isChanged(member, field)) writer.write(codeOf(fidelity, value), fidelity.bits)
      }
    })
    return writer.finish()
  }

  function unpack(bytes: Uint8Array, members: Members): void {
    const isDead = new Uint8Array(members.isDead.length)
    const values = members.generated.slice()
    const reader = new BitReader(bytes)
    for (let left = bytes.length > 0 ? reader.readCount() + 1 : 0, member = -1; left > 0; left--) {
      member += reader.readCount() + 1
      if (member >= isDead.length)
        throw new FarfieldError(`A memento names member ${member}, but there are ${isDead.length}.`)
      isDead[member] = reader.read(1)
      for (let field = 0; field < stride && !isDead[member]; field++) {
        if (reader.read(1))
          values[member * stride + field] = valueAt(fidelities[field], reader.read(fidelities[field].bits))
      }
    }
    members.isDead.set(isDead)
    members.values.set(values)
  }

  return { names, settle, pack, unpack }
}
