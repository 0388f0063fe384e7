/**
 * Calls `tick` at a fixed rate, with the seconds that have passed on the monotonic clock. Those are always whole periods,
 * so that a timer's jitter never turns two even steps into none and two. Returns the function that stops it.
 */
export function startTicking(hertz: number, tick: (dt: number) => void): () => void {
  const [start, period] = [performance.now(), 1000 / hertz]
  let done = 0
  let timer = setTimeout(run, period)

  function run(): void {
    const elapsed = performance.now() - start
    const due = Math.floor(elapsed / period)
    // It is set first, so that `tick` may stop it.
    timer = setTimeout(run, Math.ceil((due + 1) * period - elapsed))
    if (due === done) return
    const dt = (due - done) / hertz
    done = due
    tick(dt)
  }
  return () => clearTimeout(timer)
}
