export { type EditedGame, type KeptGame, keepThroughEdits } from './keep-through-edits'
