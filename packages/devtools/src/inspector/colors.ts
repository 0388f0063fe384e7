export const COLORS = {
  live: '#5ee6a0',
  folded: '#c792ff',
  implicit: '#7f95b5',
  denied: '#ff5d73',
  dead: '#566072',
  waiting: '#ffd166',
  awake: '#5ab8ff',
  faint: '#3a4659',
  accent: '#ffab40',
  plain: '#c9d4e3',
}

const BY_LEVEL = ['#5ee6a0', '#ffd166', '#5ab8ff', '#ff9f68', '#f78fd0', '#7fe3e0', '#b5c95a', '#9d9bff']

export const colorOfLevel = (level: number): string => BY_LEVEL[level % BY_LEVEL.length]

/** Steps of the golden angle keep neighbours apart, however many there are. */
export const colorOfSeries = (index: number): string => `hsl(${(205 + index * 137.5) % 360} 72% 66%)`
