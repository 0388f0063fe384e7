// The twin is in buckets.ts.

const ABSENT: u32 = 255

export function moveBatch(
  ids: usize,
  targets: usize,
  count: u32,
  levels: usize,
  slots: usize,
  counts: usize,
  places: usize,
  stride: u32,
): void {
  for (let i: u32 = 0; i < count; i++) {
    const id = load<u32>(ids + (i << 2))
    const to: u32 = load<u8>(targets + i)
    const from: u32 = load<u8>(levels + id)
    if (from === to) continue
    const gap = load<u32>(places + (id << 2))
    const waiting = load<u32>(counts + (to << 2))
    if (from !== ABSENT) {
      const staying = load<u32>(counts + (from << 2)) - 1
      const last = load<u32>(slots + ((from * stride + staying) << 2))
      store<u32>(counts + (from << 2), staying)
      store<u32>(slots + (gap << 2), last)
      store<u32>(places + (last << 2), gap)
    }
    const place = to * stride + waiting
    store<u32>(counts + (to << 2), waiting + 1)
    store<u32>(places + (id << 2), place)
    store<u32>(slots + (place << 2), id)
    store<u8>(levels + id, to)
  }
}
