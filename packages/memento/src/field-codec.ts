import { checkInteger, FarfieldError } from '@farfield/base'
import type { BitReader, BitWriter } from './bit-stream'
import { type AnyFidelity, codeOf, type Fidelity, type ListFidelity, type TextFidelity, valueAt } from './fidelity'

export interface FieldCodec<Value = unknown> {
  /** What a value comes back as. That is `generated` itself if nothing needs storing. */
  settle(value: Value, generated: Value | undefined): Value
  write(writer: BitWriter, settled: Value): void
  read(reader: BitReader): Value
}

function numberCodec(name: string, fidelity: Fidelity): FieldCodec<number> {
  const { min, max, tolerance, bits } = fidelity
  const what = `The kept field "${name}"`
  return {
    settle(value, generated = Number.NaN) {
      if (value === generated) return generated
      if (tolerance === 0) return checkInteger(what, value, min, max)
      // A value may have been through an f32 column.
      if (value === Math.fround(generated)) return generated
      if (value === Math.fround(max)) return max
      if (typeof value !== 'number' || !(value >= min - tolerance && value <= max + tolerance)) {
        throw new FarfieldError(`${what} must be from ${min} to ${max}, but is ${value}.`)
      }
      const stored = valueAt(fidelity, codeOf(fidelity, Math.max(value, min)))
      // A value that came from the grid stays there. Otherwise a second fold could slide it to the generated one.
      const wasStored = value === stored || value === Math.fround(stored)
      return !wasStored && Math.abs(value - generated) <= tolerance ? generated : stored
    },
    write: (writer, value) => writer.write(codeOf(fidelity, value), bits),
    read: (reader) => valueAt(fidelity, reader.read(bits)),
  }
}

function checkLength(name: string, length: number, maxLength: number): number {
  if (length <= maxLength) return length
  throw new FarfieldError(`The kept field "${name}" has a length of ${length}, past its maxLength of ${maxLength}.`)
}

const isSameList = (a: readonly number[], b: readonly number[] | undefined): b is readonly number[] =>
  a.length === b?.length && a.every((value, i) => value === b[i])

function listCodec(name: string, { item, maxLength }: ListFidelity): FieldCodec<readonly number[]> {
  // With items of no bits, a few bytes could unpack into huge lists.
  const items = numberCodec(name, { ...item, bits: Math.max(item.bits, 1) })
  return {
    settle(list, generated) {
      if (!Array.isArray(list)) throw new FarfieldError(`The kept field "${name}" must be a list, but is ${list}.`)
      if (isSameList(list, generated)) return generated
      checkLength(name, list.length, maxLength)
      const settled = Array.from(list, (value) => items.settle(value, undefined))
      return isSameList(settled, generated) ? generated : settled
    },
    write(writer, list) {
      writer.writeCount(list.length)
      for (const value of list) items.write(writer, value)
    },
    read: (reader) =>
      Array.from({ length: checkLength(name, reader.readCount(), maxLength) }, () => items.read(reader)),
  }
}

function textCodec(name: string, { maxLength }: TextFidelity): FieldCodec<string> {
  return {
    settle(value) {
      if (typeof value !== 'string') throw new FarfieldError(`The kept field "${name}" must be text, but is ${value}.`)
      checkLength(name, value.length, maxLength)
      return value
    },
    write(writer, value) {
      const isWide = /[^\0-\x7f]/.test(value)
      writer.writeCount(value.length)
      writer.write(Number(isWide), 1)
      for (let i = 0; i < value.length; i++) writer.write(value.charCodeAt(i), isWide ? 16 : 7)
    },
    read(reader) {
      const length = checkLength(name, reader.readCount(), maxLength)
      const bits = reader.read(1) ? 16 : 7
      return Array.from({ length }, () => String.fromCharCode(reader.read(bits))).join('')
    },
  }
}

export function codecFor(name: string, fidelity: AnyFidelity): FieldCodec {
  if (!('item' in fidelity)) return numberCodec(name, fidelity)
  return fidelity.item === 'text' ? textCodec(name, fidelity) : listCodec(name, fidelity)
}
