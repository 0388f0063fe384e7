import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'

/** Of the heap and all buffers, after a collection. */
export function bytesInUse(): number {
  setFlagsFromString('--expose-gc')
  const collect = runInNewContext('gc') as () => void
  for (let i = 0; i < 3; i++) collect()
  return process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers
}
