export { openEditor } from './open'
export type { Play } from './play'
