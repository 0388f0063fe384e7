export { type EditorOptions, type EditorServer, serveEditor } from './server/serve'
