import { expect, test } from 'vitest'
import { filledLevels, nearLadder } from './support.js'

test('resize visits each id once, even if a listener undoes its work', () => {
  const levels = filledLevels(nearLadder([10]), 0, { capacity: 3 })
  let undone = 0
  const stop = levels.onEnter((id) => id === 1 && ++undone < 99 && levels.delete(1))
  levels.resize(3)
  expect([undone, ...levels.level]).toEqual([1, 1, 255, 1])
  stop()
  levels.resize(3)
  expect([...levels.level]).toEqual([1, 1, 1])
  levels.onExit((id) => id === 2 && ++undone < 99 && levels.add(2))
  levels.resize(0)
  expect([undone, ...levels.level]).toEqual([2, 255, 255, 1])
})
