/**
 * Calls `frame` once per displayed frame, with the seconds since the last. Returns a function that stops it.
 * The loop goes on after `frame` throws, and the browser reports the error.
 */
export function startLoop(frame: (dt: number) => void): () => void {
  if (typeof requestAnimationFrame !== 'function') {
    throw new Error('startLoop needs requestAnimationFrame. Outside a browser, call step from a timer of your own.')
  }
  let previous: number | undefined
  let request = requestAnimationFrame(onFrame)

  function onFrame(milliseconds: number): void {
    request = requestAnimationFrame(onFrame)
    const dt = Math.max(0, milliseconds - (previous ?? milliseconds)) / 1000
    previous = milliseconds
    frame(dt)
  }

  return () => cancelAnimationFrame(request)
}
