import { FarfieldError } from '@farfield/base'

/** What is wrong with a model. `readModel` puts the file's name in front. */
export class Refusal extends FarfieldError {
  /** `place` is `:line:column`, where there is one. */
  constructor(
    message: string,
    readonly place = '',
  ) {
    super(message)
  }
}

export function refuse(cause: string): never {
  throw new Refusal(cause)
}

/** A value from the file, short enough for a message. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value) ?? 'missing'
  return text.length > 200 ? `${text.slice(0, 200)}…` : text
}
