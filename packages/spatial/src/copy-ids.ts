/** From this many ids, one bulk copy beats a loop. */
const BULK_COPY = 256

/** Copies as many of `count` ids as fit, and returns `count`. */
export function copyIds(found: Uint32Array, count: number, out: Uint32Array): number {
  const fitting = Math.min(count, out.length)
  if (fitting >= BULK_COPY) out.set(found.subarray(0, fitting))
  else for (let i = 0; i < fitting; i++) out[i] = found[i]
  return count
}
