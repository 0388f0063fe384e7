import { FarfieldError } from '@farfield/base'

const LEAST_CROWD = 256

/** The texts that string columns hold codes for. No code is used twice, so a stale one can't read as another text. */
export class Strings {
  private readonly texts = new Map([[0, '']])
  private readonly codes = new Map([['', 0]])
  private readonly lent = new Set<number>()
  private next = 1
  private crowd = LEAST_CROWD

  get isCrowded(): boolean {
    return this.lent.size >= this.crowd
  }

  textOf(code: number): string | undefined {
    return this.texts.get(code)
  }

  intern(text: string): number {
    const code = this.lend(text)
    this.lent.delete(code)
    return code
  }

  lend(text: string): number {
    const known = this.codes.get(text)
    if (known !== undefined) return known
    if (this.next > 0xffffffff)
      throw new FarfieldError('All 2³² string codes are used. Save, and load into a new world.')
    this.codes.set(text, this.next)
    this.texts.set(this.next, text)
    this.lent.add(this.next)
    return this.next++
  }

  reclaim(columns: readonly Uint32Array[]): void {
    const unused = new Set(this.lent)
    for (const column of columns) for (const code of column) unused.delete(code)
    for (const code of unused) {
      this.codes.delete(this.texts.get(code) as string)
      this.texts.delete(code)
      this.lent.delete(code)
    }
    this.crowd = 2 * this.lent.size + LEAST_CROWD
  }
}
