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

/** What the file has and the model leaves out, as sentences. */
export class Warnings {
  private readonly sentences = new Set<string>()

  add(sentence: string): void {
    this.sentences.add(sentence)
  }

  /** Turns a refusal into a warning, for a part that the model can do without. */
  excuse(error: unknown, outcome: string): undefined {
    if (!(error instanceof FarfieldError)) throw error
    this.add(`${error.message} ${outcome}`)
  }

  list(): string[] {
    const all = [...this.sentences]
    return all.length > 21 ? [...all.slice(0, 20), `There are ${all.length - 20} more warnings.`] : all
  }
}
