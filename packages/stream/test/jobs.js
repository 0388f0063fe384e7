// Both ends of a test that runs on worker threads and on Web Workers.

export const handlerWith = (crash) => (input, job) => {
  if (input === 'throw') throw new RangeError('No such chunk')
  if (input === 'function') return () => {}
  if (input === 'spin') for (;;);
  if (input === 'crash') return new Promise(() => setTimeout(crash))
  if (input === 'wait') return new Promise((resolve) => job.signal.addEventListener('abort', () => resolve()))
  if (input === 'state') return { jobs, keptBytes: last?.byteLength }
  jobs++
  last = input.map((value) => value * 2)
  job.transfer.push(last.buffer)
  return last
}
let jobs = 0
let last

export async function exercise(createWorkerPool, spawn, spawnBroken) {
  let spawned = 0
  const counted = () => ++spawned && spawn()
  const pool = createWorkerPool({ spawn: counted, size: 1, graceMilliseconds: 500 })
  const outcome = (promise) => promise.then(String, (error) => `${error.name}: ${error.message}`)
  const cancelled = (input) => {
    const controller = new AbortController()
    const result = outcome(pool.run(input, { signal: controller.signal }))
    controller.abort(new Error('Not wanted'))
    return result
  }
  const input = Float32Array.of(1, 2)
  const seen = { doubled: await outcome(pool.run(input, { transfer: [input.buffer] })), sentBytes: input.byteLength }
  seen.thrown = await outcome(pool.run('throw'))
  seen.uncloneable = [await outcome(pool.run('function')), await outcome(pool.run(() => {}))]
  seen.cancelled = await Promise.all([cancelled('wait'), cancelled(Float32Array.of(1))])
  seen.state = await pool.run('state')
  seen.spawnedBeforeCrash = spawned
  seen.crash = await Promise.all([outcome(pool.run('crash')), outcome(pool.run(Float32Array.of(4)))])
  seen.spin = await Promise.all([cancelled('spin'), outcome(pool.run(Float32Array.of(5)))])
  seen.spawned = spawned
  const left = [outcome(pool.run('wait')), outcome(pool.run('wait'))]
  pool.dispose()
  seen.disposed = await Promise.all([...left, outcome(pool.run('wait'))])

  const wide = createWorkerPool({ spawn: counted, size: 3 })
  seen.many = await Promise.all(Array.from({ length: 20 }, (_, i) => wide.run(Float32Array.of(i)).then(Number)))
  seen.spawnedForMany = spawned - seen.spawned
  wide.dispose()
  const broken = createWorkerPool({ spawn: spawnBroken })
  seen.broken = await Promise.all([1, 2, 3].map(() => outcome(broken.run('state'))))
  broken.dispose()
  return seen
}
