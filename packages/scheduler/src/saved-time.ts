import type { SchedulerState } from './scheduler'

export function saveTime({ hertz, owed, time }: SchedulerState) {
  return { format: 'scheduler', version: 1, hertz, steps: time.steps, owed, dropped: time.dropped }
}

export function loadTime(state: SchedulerState, saved: unknown): void {
  const data: Record<string, unknown> = Object(saved)
  function read(key: string, wanted: string, isRight: (value: number) => boolean): number {
    const value = data[key]
    if (typeof value === 'number' && Number.isFinite(value) && isRight(value)) return value
    throw new RangeError(
      `In the saved scheduler, ${key} must be ${wanted}, but is ${JSON.stringify(value) ?? 'missing'}.`,
    )
  }
  if (state.isStepping) throw new Error('Save and load between steps, not from inside a system.')
  if (data.format !== 'scheduler') throw new RangeError('In the saved scheduler, format must be "scheduler".')
  read('version', '1, the newest that this Farfield reads', (version) => version === 1)
  const hertz = read('hertz', 'above 0', (value) => value > 0)
  // At another rate, time goes on from the first step that is no earlier, so that no clock is ahead of it.
  const atThisRate = (steps: number): number =>
    hertz === state.hertz ? steps : Math.ceil((steps * state.hertz) / hertz)
  const isCount = (value: number): boolean => Number.isSafeInteger(value) && value >= 0
  const steps = read(
    'steps',
    'a whole number that this rate can count to',
    (value) => isCount(value) && isCount(atThisRate(value)),
  )
  const owed = read('owed', 'a number above -1', (value) => value > -1)
  const dropped = read('dropped', 'at least 0', (value) => value >= 0)

  const { time } = state
  time.steps = atThisRate(steps)
  time.now = time.steps / state.hertz
  time.dropped = dropped
  state.owed = owed
  updateDisplayed(state)
}

export function updateDisplayed({ time, owed, hertz }: SchedulerState): void {
  time.blend = Math.min(Math.max(owed, 0), 1)
  time.displayed = Math.max(0, (time.steps - 1 + time.blend) / hertz)
}
