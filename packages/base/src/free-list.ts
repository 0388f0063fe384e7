/** First-fit allocation of byte ranges. Neighbouring gaps merge, so freeing everything leaves one gap. */
export class FreeList {
  private readonly gaps: { start: number; end: number }[]

  constructor(start: number, end: number) {
    this.gaps = [{ start, end }]
  }

  /** The start of `size` free bytes, or -1. */
  take(size: number): number {
    const index = this.gaps.findIndex((gap) => gap.end - gap.start >= size)
    if (index < 0) return -1
    const gap = this.gaps[index]
    gap.start += size
    if (gap.start === gap.end) this.gaps.splice(index, 1)
    return gap.start - size
  }

  give(start: number, size: number): void {
    const freed = { start, end: start + size }
    let index = this.gaps.findLastIndex((gap) => gap.end <= start) + 1
    if (this.gaps[index]?.start === freed.end) freed.end = this.gaps.splice(index, 1)[0].end
    if (this.gaps[index - 1]?.end === start) freed.start = this.gaps.splice(--index, 1)[0].start
    this.gaps.splice(index, 0, freed)
  }
}
