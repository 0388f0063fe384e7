// The twin is in enclose.ts. node.ts describes a node.

export function enclose(rows: usize, ids: usize, nodes: usize, index: u32): void {
  const node = nodes + index * 576
  for (let child: u32 = 0; child < 8; child++) {
    const word = node + (child << 2)
    const at = node + (child << 3)
    const below = load<u32>(word, 448)
    let lowXY = f64x2.splat(f64.POSITIVE_INFINITY)
    let lowZR = lowXY
    let highXY = f64x2.splat(f64.NEGATIVE_INFINITY)
    let highZR = f64x2.replace_lane(highXY, 1, load<u32>(word, 512) ? 0 : f64.NaN)
    let lowestId = i32.MAX_VALUE
    if (below) {
      for (let i: u32 = 0; i < 8; i++) {
        const from = nodes + below * 576 + (i << 3)
        lowXY = f64x2.pmin(lowXY, f64x2(load<f64>(from), load<f64>(from, 64)))
        lowZR = f64x2.pmin(lowZR, v128.load64_splat(from, 128))
        highXY = f64x2.pmax(highXY, f64x2(load<f64>(from, 192), load<f64>(from, 256)))
        highZR = f64x2.pmax(highZR, f64x2(load<f64>(from, 320), load<f64>(from, 384)))
        lowestId = min(lowestId, load<i32>(nodes + below * 576 + (i << 2), 544))
      }
    } else {
      for (let row = load<u32>(word, 480); row < load<u32>(word, 512); row++) {
        const xy = v128.load(rows + (row << 5))
        const zr = v128.load(rows + (row << 5), 16)
        lowXY = f64x2.pmin(lowXY, xy)
        lowZR = f64x2.pmin(lowZR, zr)
        highXY = f64x2.pmax(highXY, xy)
        highZR = f64x2.pmax(highZR, zr)
        lowestId = min(lowestId, load<i32>(ids + (row << 2)))
      }
    }
    store<f64>(at, f64x2.extract_lane(lowXY, 0))
    store<f64>(at, f64x2.extract_lane(lowXY, 1), 64)
    store<f64>(at, f64x2.extract_lane(lowZR, 0), 128)
    store<f64>(at, f64x2.extract_lane(highXY, 0), 192)
    store<f64>(at, f64x2.extract_lane(highXY, 1), 256)
    store<f64>(at, f64x2.extract_lane(highZR, 0), 320)
    store<f64>(at, f64x2.extract_lane(highZR, 1), 384)
    store<i32>(word, lowestId, 544)
  }
}
