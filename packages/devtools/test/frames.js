// Runs in a page: frames that a test turns by hand.
export const requests = new Map()
let milliseconds = 0
let lastRequest = 0
window.requestAnimationFrame = (callback) => {
  requests.set(++lastRequest, callback)
  return lastRequest
}
window.cancelAnimationFrame = (request) => requests.delete(request)

/** Each frame is a tenth of a second. */
export async function frames(count, play = () => window.game.step(0.1, window.player?.())) {
  for (let i = 0; i < count; i++) {
    play()
    milliseconds += 100
    const due = [...requests.values()]
    requests.clear()
    for (const callback of due) callback(milliseconds)
    // Chunks load in microtasks.
    await new Promise((resume) => setTimeout(resume))
  }
}
