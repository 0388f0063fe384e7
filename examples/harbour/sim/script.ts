import type { Input } from './player'

/** The scripted player's input. He bowls all round him, walks on, and takes the ferry every 15 s. */
export function inputAt(step: number, hertz: number): Input {
  const seconds = (step / hertz) % 15
  if (seconds < Math.PI) return { turn: 1, bowls: step % hertz === 0 }
  return { ahead: Number(seconds > 5 && seconds < 8), ferries: step % (15 * hertz) === 14 * hertz }
}
