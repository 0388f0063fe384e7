export const LAYERS = [
  'frustum',
  'ranges',
  'things',
  'ghosts',
  'hidden',
  'bounds',
  'route',
  'cells',
  'portals',
  'chunks',
] as const
export type Layer = (typeof LAYERS)[number]
