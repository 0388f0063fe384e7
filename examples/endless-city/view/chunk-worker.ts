import { type ChunkId, serveJobs } from '@farfield/stream'
import { buildChunk } from './chunk-mesh'

serveJobs(({ seed, chunk }: { seed: number; chunk: ChunkId }, { transfer }) => {
  const mesh = buildChunk(seed, chunk)
  transfer.push(...Object.values(mesh).map(({ buffer }) => buffer as ArrayBuffer))
  return mesh
})
